"""The bar itself: a brick wall under coloured lamps, the counter, and green baize."""

import math
import random
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2
from pygame.transform import smoothscale

from firmware.ui.screen.layout import layout_for
from firmware.ui.screen.paint import Size, blended, centre_on, pixels, plate, round_corners
from firmware.ui.screen.palette import BRASS, Colour

# Each lamp: where it hangs and how far it reaches, as shares of the wall, and its colour.
_LAMPS = (
    (0.5, 0.0, 0.36, (110, 40, 84)),
    (0.02, 0.45, 0.26, (130, 84, 40)),
    (0.98, 0.45, 0.26, (24, 96, 170)),
)
_WOOD = ((118, 62, 30), (70, 32, 16), (44, 18, 10), (26, 10, 8))
_RAIL = ((74, 36, 20), (132, 72, 36), (84, 40, 20), (58, 26, 14), (34, 14, 10))


def room(size: Size) -> Surface:
    unit = layout_for(size).unit
    width, height = size
    top = round(layout_for(size).counter_top * unit)
    surface = Surface(size, 0, 32)
    _bricks(surface, top, unit)
    _multiply(surface, _lamplight((width, top)))
    counter = blended((width, height - top), _WOOD)
    _multiply(counter, smoothscale(_speckle((10, 90), 70), counter.get_size()))
    surface.blit(counter, (0, top))
    surface.blit(blended((width, round(6 * unit)), BRASS), (0, top))
    surface.blit(blended((width, round(70 * unit)), ((0, 0, 0, 0), (0, 0, 0, 170))), (0, top - round(70 * unit)))
    return surface


@lru_cache(maxsize=2)
def baize(unit: float, size: Size, colour: Colour) -> Surface:
    """A gaming table with a wooden rail, lit from above."""
    table = plate(unit, size, BRASS, _RAIL, edge=10, radius=44).copy()
    light = Surface((25, 13), 0, 32)
    for x in range(25):
        for y in range(13):
            strength = 1.1 - 0.5 * ((x - 12) / 12) ** 2 - 0.22 * ((y - 6) / 6) ** 2
            light.set_at((x, y), [int(part * strength) for part in colour])
    cloth = blended(pixels(unit, (size[0] - 26, size[1] - 26)), (colour,))
    cloth.blit(smoothscale(light, cloth.get_size()), (0, 0))
    _roughen(cloth, 20)
    centre_on(table, round_corners(cloth, 31 * unit))
    return table


@lru_cache(maxsize=1)
def sunburst(size: Size) -> Surface:
    """Rays from the middle of the screen, for a jackpot."""
    small = Surface(pixels(0.5, size), 0, 32)
    small.fill((96, 8, 56))
    middle, ray = Vector2(small.get_rect().center), Vector2(max(size), 0)
    for angle in range(0, 360, 20):
        pygame.draw.polygon(small, (150, 20, 56), (middle, middle + ray.rotate(angle), middle + ray.rotate(angle + 10)))
    _multiply(small, blended(small.get_size(), ((90, 80, 150), (230, 230, 230), (230, 230, 230), (90, 80, 150))))
    return smoothscale(small, size)


def _bricks(wall: Surface, height: int, unit: float) -> None:
    chance = random.Random(4)
    wall.fill((52, 44, 48))
    across, down = pixels(unit, (92, 34))
    joint = max(2, round(3 * unit))
    for row, top in enumerate(range(height - down, -down, -down)):
        for left in range(-(row % 2) * across // 2 - across // 4, wall.get_width(), across):
            shade = chance.uniform(0.68, 1)
            face = (200 * shade, chance.uniform(108, 126) * shade, 104 * shade)
            brick = Rect(left, top, across - joint, down - joint).clip(wall.get_rect())
            wall.fill([int(part * 1.22) for part in face], brick)
            wall.fill([int(part) for part in face], brick.move(0, joint // 2).clip(brick))
    _roughen(wall, 44)


def _lamplight(size: Size) -> Surface:
    across, down = 33, 15
    light = Surface((across, down), 0, 32)
    for x in range(across):
        for y in range(down):
            total = [34.0, 30.0, 44.0]
            for left, top, reach, colour in _LAMPS:
                distance = math.hypot(x / (across - 1) - left, (y / (down - 1) - top) * 0.55)
                strength = math.exp(-((distance / reach) ** 2) * 1.6)
                total = [part + strength * more for part, more in zip(total, colour, strict=True)]
            light.set_at((x, y), [min(255, int(part)) for part in total])
    return smoothscale(light, size)


def _speckle(size: Size, depth: int) -> Surface:
    """White, with each pixel darkened at random by up to `depth`."""
    shades = bytes(255 - value * depth // 255 for value in range(256))
    greys = random.Random(depth).randbytes(size[0] * size[1]).translate(shades)
    channels = bytearray(b"\xff" * 4 * len(greys))
    for channel in range(3):
        channels[channel::4] = greys
    surface = Surface(size, pygame.SRCALPHA)
    surface.blit(pygame.image.frombuffer(channels, size, "RGBA"), (0, 0))
    return surface


def _roughen(surface: Surface, depth: int) -> None:
    side = 160
    tile = _speckle((side, side), depth)
    for left in range(0, surface.get_width(), side):
        for top in range(0, surface.get_height(), side):
            _multiply(surface, tile, (left, top))


def _multiply(surface: Surface, shade: Surface, corner: Size = (0, 0)) -> None:
    surface.blit(shade, corner, special_flags=pygame.BLEND_RGB_MULT)
