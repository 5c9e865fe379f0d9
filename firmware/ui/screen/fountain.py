"""What a win throws into the air: coins in coin play, and confetti where the money is not real."""

import random
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pygame import Rect

from firmware.money.records import Mode
from firmware.ui.moments import TIMINGS, Cheer, Win
from firmware.ui.screen.art import tokens
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import centred

_GRAVITY = 1500
_SIDE = 64  # of the square that holds a piece
_LONGEST_FLIGHT = 1.9  # seconds
_PIECES = {Cheer.SMALL: 6, Cheer.BIG: 36, Cheer.HUGE: 80, Cheer.JACKPOT: 170}


class _Toss(NamedTuple):
    """The launch of one piece."""

    delay: float
    left: float  # of the middle, as a share of the board's width
    sideways: float
    upward: float


def draw(canvas: Canvas, win: Win, floor: int, behind: Sequence[Rect]) -> None:
    """Throws pieces up from that height. They pass behind those boxes, and behind all that is put on the canvas."""
    canvas.progress(win.began, win.timing.ends)  # so that every frame is drawn
    in_front, canvas.sprites = canvas.sprites, []
    board, is_money = canvas.layout.board, win.cents and canvas.view.balances.mode is not Mode.FREE
    below = Rect(0, floor, canvas.layout.whole.width, 2 * _SIDE)
    for number, (delay, left, sideways, upward) in enumerate(_tosses(win.level)):
        flown = win.seconds - delay
        if flown <= 0:
            break
        height = upward * flown - _GRAVITY * flown * flown / 2
        if height <= 0:
            continue
        turn = int(number + flown * 14) % tokens.TURNS
        kind = number % tokens.CONFETTI_KINDS
        piece = tokens.coin(canvas.unit, turn) if is_money else tokens.confetti(canvas.unit, turn, kind)
        place = board.centerx + left * board.width + sideways * flown, floor + _SIDE // 2 - height
        square = centred((_SIDE, _SIDE), place)
        for part in _outside(square, (below, *behind)):
            canvas.put(piece, place, clip=None if part is square else part)
    canvas.sprites += in_front


def _outside(area: Rect, boxes: Sequence[Rect]) -> list[Rect]:
    """Returns the parts of an area that none of the boxes covers."""
    index = area.collidelist(boxes)
    if index < 0:
        return [area]
    hidden = area.clip(boxes[index])
    around = (
        Rect(area.left, area.top, area.width, hidden.top - area.top),
        Rect(area.left, hidden.bottom, area.width, area.bottom - hidden.bottom),
        Rect(area.left, hidden.top, hidden.left - area.left, hidden.height),
        Rect(hidden.right, hidden.top, area.right - hidden.right, hidden.height),
    )
    return [part for side in around if side for part in _outside(side, boxes[index + 1 :])]


@cache
def _tosses(level: Cheer) -> list[_Toss]:
    """Returns the launches in order, from each end of the bar by turns."""
    spread, count = random.Random(level).uniform, _PIECES[level]
    throwing = max(0.3, TIMINGS[level].ends - _LONGEST_FLIGHT)
    tosses = []
    for number in range(count):
        side = 1 if number % 2 else -1
        inward = spread(-50, 40 * level) if level < Cheer.JACKPOT else spread(-40, 150)
        upward = spread(600, 900) if level is Cheer.SMALL else spread(650, _GRAVITY * _LONGEST_FLIGHT / 2)
        tosses.append(_Toss(throwing * number / count, side * spread(0.36, 0.49), -side * inward, upward))
    return tosses
