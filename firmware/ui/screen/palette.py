"""The bar's colours. A blend runs from top to bottom."""

from typing import NamedTuple

from firmware.money.records import Mode

Colour = tuple[int, ...]  # red, green, blue and perhaps alpha
Blend = tuple[Colour, ...]

WHITE = (255, 255, 255)
CREAM = (255, 243, 216)
TAN = (214, 184, 138)
DIM = (158, 138, 120)
INK = (38, 18, 16)
GOLD = (255, 205, 84)
CRIMSON = (200, 22, 40)

PINK = (255, 48, 130)
CYAN = (30, 205, 255)
AMBER = (255, 150, 24)
LIME = (70, 240, 110)
RED = (255, 44, 30)
CONFETTI = (PINK, CYAN, GOLD, LIME)

BRASS = ((255, 236, 170), (214, 160, 62), (150, 98, 30), (222, 174, 80), (120, 76, 24))
IRON = ((92, 72, 56), (48, 36, 30), (74, 56, 44))
GLASS = ((6, 4, 8), (26, 16, 22))
SLATE = ((24, 32, 36), (12, 16, 20))
LEATHER = ((128, 22, 36), (84, 12, 26), (48, 8, 18))
IVORY = ((255, 253, 244), (238, 226, 200))
LAMP = ((255, 246, 206), (255, 214, 104), (246, 164, 44))
GILT = ((255, 240, 160), (255, 196, 48), (214, 128, 16))
RUBY = ((255, 96, 84), (216, 24, 40), (140, 8, 28))
PURPLE = ((104, 28, 150), (58, 14, 98), (30, 8, 58))


class Finish(NamedTuple):
    """The colours of the counter, the meters and the keys, which tell one kind of play from the other."""

    lamp: Blend  # a lit key
    rim: Blend
    neon: Colour
    label: Colour
    cloth: Blend = ()  # over the counter


_WOOD_AND_GOLD = Finish(LAMP, BRASS, AMBER, TAN)
_BLUE_AND_SILVER = Finish(
    lamp=((236, 252, 255), (156, 228, 255), (72, 178, 244)),
    rim=((230, 250, 255), (110, 196, 236), (50, 116, 170), (130, 206, 240), (36, 88, 140)),
    neon=CYAN,
    label=(130, 222, 255),
    cloth=((20, 84, 160), (12, 48, 110), (6, 22, 62)),
)


def finish_of(mode: Mode | None) -> Finish:
    return _BLUE_AND_SILVER if mode is Mode.FREE else _WOOD_AND_GOLD
