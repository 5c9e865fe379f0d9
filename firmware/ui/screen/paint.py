"""Materials: blends, brass-rimmed plates and neon."""

from collections.abc import Hashable
from functools import lru_cache

import pygame
from cachetools import LRUCache, cached
from pygame import Surface
from pygame.transform import smoothscale

from firmware.ui.screen.palette import BRASS, WHITE, Blend, Colour

Size = tuple[int, int]


def kept(mebibytes: float) -> LRUCache[Hashable, Surface]:
    """Returns a cache for the latest pictures of one kind, where they differ too much in size to be counted."""
    return LRUCache(mebibytes * 2**20, getsizeof=lambda picture: 4 * picture.get_width() * picture.get_height())


def pixels(unit: float, size: tuple[float, float]) -> Size:
    return max(1, round(size[0] * unit)), max(1, round(size[1] * unit))


def clear(size: Size, colour: Colour = (0, 0, 0)) -> Surface:
    """A transparent surface. Its hidden colour is what soft edges fade into."""
    surface = Surface(size, pygame.SRCALPHA)
    if any(colour):
        surface.fill((*colour[:3], 0))
    return surface


def blended(size: Size, blend: Blend) -> Surface:
    if len(blend) == 1:
        plain = clear(size)
        plain.fill(blend[0])
        return plain
    stops = clear((1, len(blend)))
    for row, colour in enumerate(blend):
        stops.set_at((0, row), colour)
    return pygame.transform.scale(smoothscale(stops, (1, size[1])), size)


def tinted(shape: Surface, blend: Blend) -> Surface:
    """A white shape in other colours."""
    paint = blended(shape.get_size(), blend)
    paint.blit(shape, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return paint


def centre_on(surface: Surface, image: Surface, offset: tuple[float, float] = (0, 0)) -> None:
    surface.blit(image, image.get_rect(center=surface.get_rect().center).move(offset))


@lru_cache(maxsize=32)
def _disc(radius: int) -> Surface:
    large = clear((radius * 8, radius * 8), WHITE)
    pygame.draw.circle(large, WHITE, (radius * 4, radius * 4), radius * 4)
    return smoothscale(large, (radius * 2, radius * 2))


def round_corners(surface: Surface, radius: float) -> Surface:
    width, height = surface.get_size()
    cut = max(1, min(round(radius), width // 2, height // 2))
    for right in (0, 1):
        for low in (0, 1):
            corner = (right * (width - cut), low * (height - cut))
            surface.blit(_disc(cut), corner, (right * cut, low * cut, cut, cut), pygame.BLEND_RGBA_MULT)
    return surface


@cached(kept(5))
def plate(unit: float, size: Size, fill: Blend, rim: Blend = BRASS, edge: float = 3, radius: float = 12) -> Surface:
    """A rounded plate with a rim. Between its ends each row is of one colour, and is filled at once."""
    width, height = pixels(unit, size)
    inset = max(1, round(edge * unit))
    end = max(inset, round(radius * unit)) + 1
    narrow = min(width, 2 * end + 1)
    ends = round_corners(blended((narrow, height), rim), radius * unit)
    face = blended((narrow - 2 * inset, height - 2 * inset), fill)
    ends.blit(round_corners(face, radius * unit - inset), (inset, inset))
    if narrow == width:
        return ends
    surface = clear((width, height))
    for y in range(height):
        surface.fill(ends.get_at((end, y)), (end, y, width - 2 * end, 1))
    surface.blit(ends, (0, 0), (0, 0, end, height), pygame.BLEND_RGBA_MAX)
    surface.blit(ends, (width - end, 0), (end + 1, 0, end, height), pygame.BLEND_RGBA_MAX)
    return surface


def halo(shape: Surface, colour: Colour, reach: float) -> Surface:
    """The light that a white shape throws, `reach` pixels all round."""
    step = max(1.0, reach / 3)
    small = smoothscale(shape, pixels(1 / step, shape.get_size()))
    width, height = small.get_width() + 6, small.get_height() + 6
    spread = clear((width, height), WHITE)
    small.set_alpha(30)
    spread.blits([(small, (3 + x, 3 + y)) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) < 4], False)
    across, down = shape.get_width() / small.get_width(), shape.get_height() / small.get_height()
    # Enlarging drops the last row and column of the source, so they are only there to be dropped.
    padded = clear((width + 1, height + 1), WHITE)
    padded.blit(spread, (0, 0))
    light = smoothscale(tinted(padded, (colour,)), (round(width * across), round(height * down)))
    light.scroll(round(across / 2), round(down / 2))
    return light


def neon(shape: Surface, colour: Colour, reach: float) -> Surface:
    """A white shape as a lit tube: white-hot within, coloured at the glass, glowing on the wall."""
    sign = halo(shape, (*colour, 215), reach)
    wall = max(1, round(reach / 12))
    glass = clear((shape.get_width() + 2 * wall, shape.get_height() + 2 * wall), WHITE)
    for corner in ((0, wall), (2 * wall, wall), (wall, 0), (wall, 2 * wall)):
        glass.blit(shape, corner, special_flags=pygame.BLEND_RGBA_MAX)
    centre_on(sign, tinted(glass, (colour,)))
    centre_on(sign, tinted(shape, (tuple((part + 4 * 255) // 5 for part in colour),)))
    return sign


@cached(kept(2))
def glow(unit: float, size: Size, colour: Colour, reach: float) -> Surface:
    """The light, or the shadow, round a plate."""
    return halo(round_corners(blended(pixels(unit, size), (WHITE,)), 14 * unit), colour, reach * unit)
