"""Small things: coins, chips, bulbs, screws and icons."""

import math
from functools import lru_cache

from pygame import Surface
from pygame.transform import rotozoom

from firmware.ui.screen.paint import blended, centre_on, halo, pixels, round_corners, tinted
from firmware.ui.screen.palette import AMBER, BRASS, CONFETTI, CREAM, CRIMSON, DIM, GILT, GOLD, INK, RUBY, WHITE
from firmware.ui.screen.pen import Pen, arc, path, rounded, star

TURNS = 8  # pictures in half a turn of a coin
CONFETTI_KINDS = len(CONFETTI)
_OLD_GOLD = (168, 100, 14)
_LETTER_M = path("-17,16 -17,-16 0,6 17,-16 17,16")


@lru_cache(maxsize=3 * TURNS)
def coin(unit: float, turn: int) -> Surface:
    pen = Pen(unit * 0.56)
    flat = max(0.12, abs(math.cos(math.pi * turn / TURNS)))
    thickness = 9 * (1 - flat) + 3
    pen.fill(arc((50, 50 + thickness / 2), 45, 45 * flat), _OLD_GOLD, outline=2, ink=(84, 44, 8))
    top = 50 - thickness / 2
    pen.fill(arc((50, top), 45, 45 * flat), *GILT)
    pen.fill(arc((50, top), 35, 35 * flat), *reversed(GILT))
    pen.line([(50 + x, top + y * flat) for x, y in _LETTER_M], 3 + 5 * flat, _OLD_GOLD)
    return pen.picture()


@lru_cache(maxsize=CONFETTI_KINDS * TURNS)
def confetti(unit: float, turn: int, kind: int) -> Surface:
    pen = Pen(unit * 0.44, ground=WHITE)
    pen.fill(star((50, 52), 48, 22), WHITE)
    return rotozoom(tinted(pen.picture(), (WHITE, *[CONFETTI[kind]] * 2)), 72 * turn / TURNS, 1)


@lru_cache(maxsize=4)
def chip(unit: float) -> Surface:
    pen = Pen(unit * 0.32)
    pen.fill(arc((50, 50), 46, 46), *RUBY, outline=3)
    for angle in range(0, 360, 60):
        pen.fill(arc((50, 50), 46, 46, angle, angle + 26) + arc((50, 50), 33, 33, angle + 26, angle), CREAM)
    pen.line(arc((50, 50), 23, 23), 4, CREAM)
    return pen.picture()


@lru_cache(maxsize=4)
def bulb(unit: float, lit: bool) -> Surface:
    pen = Pen(unit * 0.18)
    pen.fill(arc((50, 50), 48, 48), *BRASS)
    pen.fill(arc((50, 50), 38, 38), *((WHITE, (255, 232, 150)) if lit else ((150, 96, 44), (70, 36, 18))))
    # A dark bulb goes over a lit one, so it brings a shadow to put out the glow.
    spot = round_corners(blended(pixels(unit, (22, 22)), (WHITE,)), 11 * unit)
    light = halo(spot, AMBER if lit else (64, 10, 22), 10 * unit)
    if not lit:
        light.blit(light.copy(), (0, 0))
    centre_on(light, pen.picture())
    return light


@lru_cache(maxsize=2)
def screw(unit: float) -> Surface:
    pen = Pen(unit * 0.13)
    pen.fill(arc((50, 50), 48, 48), *BRASS)
    pen.line(path("22,70 78,30"), 14, INK)
    return pen.picture()


@lru_cache(maxsize=2)
def padlock(unit: float) -> Surface:
    pen = Pen(unit * 0.24)
    pen.line([(30, 50), *arc((50, 32), 20, 22, 180, 360), (70, 50)], 12, DIM)
    pen.fill(rounded(14, 44, 72, 50, 10), DIM, outline=4)
    pen.line(path("50,62 50,76"), 12, INK)
    return pen.picture()


@lru_cache(maxsize=2)
def warning(unit: float) -> Surface:
    pen = Pen(unit * 0.48, ground=CRIMSON)
    pen.fill(path("50,12 92,86 8,86"), CRIMSON, outline=7, ink=CRIMSON)
    pen.line(path("50,34 50,60"), 11, WHITE)
    pen.dot((50, 77), 6.5, WHITE)
    return pen.picture()


@lru_cache(maxsize=2)
def lever(unit: float) -> Surface:
    pen = Pen(unit * 0.44)
    pen.line(path("26,86 46,28"), 10, (226, 226, 232))
    pen.fill(arc((26, 96), 22, 22, 180, 360), *GILT)
    pen.fill(arc((47, 23), 19, 19), *RUBY, outline=2.5, ink=CREAM)
    pen.dot((41, 16), 5, WHITE)
    pen.line(path("84,38 84,72"), 9, GOLD)
    pen.fill(path("69,68 99,68 84,92"), GOLD)
    return pen.picture()
