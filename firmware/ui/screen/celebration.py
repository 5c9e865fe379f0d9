"""A win's amount in neon, and a fountain in proportion to it."""

import random
from functools import cache
from typing import NamedTuple

from pygame import Rect

from firmware.controller.view import View
from firmware.ui.moments import Cheer, cheer
from firmware.ui.screen.art import tokens
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import columns
from firmware.ui.screen.lettering import Style
from firmware.ui.screen.palette import AMBER, LIME
from firmware.ui.screen.sheet import Sheet
from firmware.ui.screen.typefaces import SCRIPT

FLIGHT_SECONDS = 1.65
_GRAVITY = 1500
_RADIUS = 30
_PIECES = {Cheer.SMALL: 4, Cheer.GOOD: 16, Cheer.BIG: 56}
_PIECES_A_SECOND = 28
_WORDS = {Cheer.SMALL: "Win", Cheer.GOOD: "Winner!", Cheer.BIG: "Big win!"}


class _Toss(NamedTuple):
    """The launch of one coin."""

    delay: float
    left: float  # of the middle, as a share of the board's width
    sideways: float
    upward: float


def shows_amount(view: View) -> bool:
    return bool(cheer(view.outcome) and view.outcome and view.outcome.net)


def draw(canvas: Canvas) -> None:
    outcome = canvas.view.outcome
    level = cheer(outcome)
    if outcome is None or not level or canvas.view.page.scene is None:
        return
    board, floor = canvas.layout.board, canvas.layout.counter_top
    above_the_counter = Rect(0, 0, canvas.layout.whole.width, floor)
    lasts = _PIECES[level] / _PIECES_A_SECOND + FLIGHT_SECONDS
    seconds = lasts * canvas.progress(outcome.at, lasts)
    for number, (delay, left, sideways, upward) in enumerate(_tosses(level)):
        flown = seconds - delay
        height = upward * flown - _GRAVITY * flown * flown / 2
        if height > 0:
            turn = int(number + flown * 14) % tokens.TURNS
            piece = (
                tokens.coin(canvas.unit, turn)
                if outcome.net
                else tokens.confetti(canvas.unit, turn, number % tokens.CONFETTI_KINDS)
            )
            place = (board.centerx + left * board.width + sideways * flown, floor + _RADIUS - height)
            canvas.put(piece, place, clip=above_the_counter if height < 2 * _RADIUS else None)
    if shows_amount(canvas.view) and not (canvas.layout.upright and canvas.view.notice):
        canvas.overlay(_amount, level, outcome.net)


def _amount(sheet: Sheet, level: Cheer, net: int) -> None:
    layout = sheet.layout
    left, *_, right = columns(layout.caption.inflate(-24, 0), 6)
    if layout.upright:  # the caption has no room to spare, so it takes the place of the visit's time and net
        left, right = columns(layout.session.inflate(-24, 0), 2)
    sheet.write(_WORDS[level], left, Style(46, AMBER, face=SCRIPT, lit=True))
    sheet.write(f"+{sheet.words.short_money(net)}", right, Style(54, LIME, lit=True))


@cache
def _tosses(level: Cheer) -> list[_Toss]:
    """From both ends of the bar, so that the result in the middle stays in sight."""
    spread = random.Random(level).uniform
    return [
        _Toss(
            delay=number / _PIECES_A_SECOND,
            left=side * spread(0.34, 0.48),
            sideways=-side * spread(-50, 80 * level),
            upward=spread(600, 700) + spread(70, 170) * level,
        )
        for number, side in zip(range(_PIECES[level]), (-1, 1) * _PIECES[level], strict=False)
    ]
