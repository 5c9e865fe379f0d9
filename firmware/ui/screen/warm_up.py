"""Draws the art ahead of need, a piece in each idle frame, so that no game stutters the first time."""

from collections.abc import Iterator

from pygame import Surface

from firmware.controller.scenes import PICTURES
from firmware.ui.screen.art import cards, dice, symbols, tokens
from firmware.ui.screen.paint import Size
from firmware.ui.screen.sheet import scale_for

_DECK = 52


def warm_up(size: Size) -> Iterator[Surface]:
    unit = scale_for(size)
    yield from (symbols.symbol(unit, name) for name in PICTURES)
    yield from (tokens.coin(unit, turn) for turn in range(tokens.TURNS))
    yield from (dice.tumbling(unit, step) for step in range(dice.TUMBLES))
    for face in range(1, 7):
        yield dice.die(unit, face, held=True)
        yield from (dice.askew(unit, face, tilt) for tilt in dice.TILTS)
    yield cards.back(unit)
    yield from (cards.front(unit, card) for card in range(_DECK))
    for kind in range(tokens.CONFETTI_KINDS):
        yield from (tokens.confetti(unit, turn, kind) for turn in range(tokens.TURNS))
