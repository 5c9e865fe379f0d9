"""What the visitor gets: coins dropping into the tray as the hopper counts them, or a prize from the bar."""

import random
from functools import cache

from pygame import Rect

from firmware.controller.scenes import Payout, Prize
from firmware.ui.screen import board, showcase
from firmware.ui.screen.art import tokens
from firmware.ui.screen.canvas import Canvas, between
from firmware.ui.screen.layout import Layout, centred
from firmware.ui.screen.lettering import Style
from firmware.ui.screen.palette import BRASS, CREAM, GLASS, GOLD, IRON, LEATHER, LIME
from firmware.ui.screen.pen import Point
from firmware.ui.screen.sheet import Area, Sheet, area

# The tray is drawn round (0, 0), and zoomed to fit.
_CASE = Rect(-280, -225, 560, 450)
_RECESS = Rect(_CASE.left + 24, _CASE.top + 24, _CASE.width - 48, _CASE.height - 68)
_CHUTE = Rect(_CASE.centerx - 60, _RECESS.top + 16, 120, 30)
_LIP = Rect(_CASE.left + 14, _CASE.bottom - 60, _CASE.width - 28, 46)
_TRAY_LIGHT = ((4, 2, 6), (20, 12, 16), (84, 50, 22))
_DROP_SECONDS = 0.3
_IN_THE_AIR = 4  # at most
_HEAP = 90  # coins that can be seen; later ones land on top of these


def draw(canvas: Canvas, payout: Payout) -> None:
    newest = range(max(0, payout.paid - _IN_THE_AIR), payout.paid)
    canvas.scenery(_tray, min(newest.start, _HEAP))
    canvas.scenery(_total, canvas.lines[0] if canvas.lines else "", payout)
    canvas.scenery(_receipt, canvas.lines[1:])
    canvas.lines = ()
    tray = _zoomed(canvas)
    for number in newest:
        _coin(tray, number, canvas.entrance(("coin", number), _DROP_SECONDS))
    tray.panel(_LIP, BRASS, IRON, edge=2, radius=16)


def draw_prize(canvas: Canvas, prize: Prize) -> None:
    canvas.scenery(_prize, area(showcase.draw(canvas, chasing=True)), prize)


def _prize(sheet: Sheet, window: Area, prize: Prize) -> None:
    """The amount, on a bed of coins, over the number that claims it."""
    room = Rect(window).inflate(-40, -12)
    for at, x in enumerate(range(room.left + 30, room.right - 20, 34)):
        sheet.put(tokens.coin(sheet.unit * 1.3, 3 - at % 2), (x, room.bottom - 14 - 13 * (at * 7 % 3)))
    room.height -= 64
    if prize.claim:
        claim = Rect(room.x, room.bottom - room.h * 2 // 5, room.w, room.h * 2 // 5)
        sheet.write(sheet.words.say("Claim {number}", number=prize.claim), claim, Style(96, LIME, lit=True))
        room.height -= claim.height
    sheet.write(sheet.words.coins(prize.coins), room, Style(190, GOLD, lit=True))


def _places(layout: Layout) -> tuple[Rect, Rect, Rect]:
    """The boxes for the tray, the total and the receipt."""
    x, y, width, height = layout.board.inflate(0, -8)
    if layout.upright:
        tray = centred((340, 273), (x + width // 2, y + 338))
        return tray, Rect(x, y, width, 190), Rect(x, y + 486, width, height - 486)
    return (
        Rect(x, y, 560, height),
        Rect(x + 574, y, width - 574, 190),
        Rect(x + 574, y + 202, width - 574, height - 202),
    )


def _zoomed(sheet: Sheet) -> Sheet:
    box = _places(sheet.layout)[0]
    return sheet.zoomed(box.width / _CASE.width, box.center)


def _tray(sheet: Sheet, coins: int) -> None:
    sheet = _zoomed(sheet)
    sheet.panel(_CASE, LEATHER, edge=4, radius=26)
    sheet.panel(_RECESS, _TRAY_LIGHT, IRON, edge=4, radius=30)
    sheet.panel(_CHUTE, ((0, 0, 0),), edge=5)
    for number in range(coins):
        _coin(sheet, number, 1)


def _coin(sheet: Sheet, number: int, fallen: float) -> None:
    rest = _heap()[number if number < _HEAP else _HEAP - 1 - number % 12]
    x, _ = between(_CHUTE.center, rest, fallen)
    _, y = between(_CHUTE.center, rest, fallen * fallen)
    turn = 3 - number % 2 if fallen == 1 else int(number + fallen * 6) % tokens.TURNS
    sheet.put(tokens.coin(sheet.unit * 1.3, turn), (x, y))


def _total(sheet: Sheet, what_you_get: str, payout: Payout) -> None:
    """Draws the page's first line large, and under it how much is in the tray."""
    box = _places(sheet.layout)[1]
    sheet.panel(box, GLASS)
    room = box.inflate(-32, -14)
    sheet.write(what_you_get, Rect(room.topleft, (room.w, room.h - 48)), Style(96, GOLD))
    sheet.write(payout.describe(sheet.words)[0], Rect(room.x, room.bottom - 48, room.w, 48), Style(36, CREAM))


def _receipt(sheet: Sheet, lines: tuple[str, ...]) -> None:
    board.draw(sheet, _places(sheet.layout)[2], lines)


@cache
def _heap() -> list[Point]:
    """Resting places, filled from the middle of the tray outwards and upwards."""
    jitter = random.Random(1).uniform
    spots = [(column * 52 + row % 2 * 26, row * 15) for row in range(16) for column in range(-4, 5 - row % 2)]
    spots.sort(key=lambda spot: abs(spot[0]) * 0.45 + spot[1])
    return [(_CASE.centerx + x + jitter(-9, 9), _LIP.top - 14 - y + jitter(-3, 3)) for x, y in spots[:_HEAP]]
