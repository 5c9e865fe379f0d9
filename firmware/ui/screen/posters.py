"""The list of games as posters on the wall, each with the number of its button."""

from collections.abc import Callable

from pygame import Rect
from pygame.transform import rotozoom

from firmware.controller.view import Key, Table
from firmware.games.blackjack.cards import parse
from firmware.ui.screen import fittings
from firmware.ui.screen.art import cards, dice, symbols
from firmware.ui.screen.layout import BOARD, columns
from firmware.ui.screen.lettering import Style
from firmware.ui.screen.paint import glow
from firmware.ui.screen.palette import AMBER, CYAN, GILT, GLASS, IVORY, LIME, PINK, RUBY, Colour
from firmware.ui.screen.sheet import Sheet
from firmware.ui.screen.typefaces import SCRIPT

MOST = 4
_WIDTH = 292
_COLOURS = (PINK, CYAN, LIME, AMBER)


def draw(sheet: Sheet, games: Table, keys: tuple[Key | None, ...]) -> None:
    wall = BOARD.inflate(_WIDTH * len(games.rows) - BOARD.width, -24)
    buttons = {key.label: (number, key.id) for number, key in enumerate(keys, 1) if key}
    for box, colour, (title, summary) in zip(columns(wall, len(games.rows), 20), _COLOURS, games.rows, strict=False):
        number, game = buttons.get(title, (0, ""))
        _frame(sheet, box, colour)
        _EMBLEMS.get(game, _star)(sheet, box.centerx, box.top + 112)
        sheet.write(title, Rect(box.x + 10, box.y + 204, box.w - 20, 72), Style(46, colour, face=SCRIPT, lit=True))
        sheet.write(summary, Rect(box.x + 16, box.y + 280, box.w - 32, 112), Style(29))
        if number:
            fittings.badge(sheet, (box.centerx, box.bottom - 4), number, lit=True)


def _frame(sheet: Sheet, box: Rect, colour: Colour) -> None:
    sheet.put(glow(sheet.unit, box.size, (*colour, 150), 14), box.center)
    shade = tuple(part // 4 for part in colour)
    sheet.panel(box, (shade, *GLASS), (colour,), edge=3, radius=20)


def _reel_faces(sheet: Sheet, x: int, y: int) -> None:
    sheet.put(symbols.symbol(sheet.unit, "seven"), (x - 36, y - 6))
    sheet.put(rotozoom(symbols.symbol(sheet.unit, "cherry"), 0, 0.72), (x + 56, y + 26))


def _dice(sheet: Sheet, x: int, y: int) -> None:
    sheet.put(dice.tumbling(sheet.unit, 3), (x - 46, y - 16))
    sheet.put(rotozoom(dice.die(sheet.unit, 6, held=True), -14, 1), (x + 52, y + 28))


def _blackjack(sheet: Sheet, x: int, y: int) -> None:
    for name, side in (("As", -1), ("Kh", 1)):
        sheet.put(rotozoom(cards.front(sheet.unit, parse(name)[0]), -11 * side, 1), (x + 36 * side, y))


def _bars(sheet: Sheet, x: int, y: int) -> None:
    for at, (height, blend) in enumerate(((70, RUBY), (108, IVORY), (150, GILT))):
        sheet.panel(Rect(x - 84 + 58 * at, y + 74 - height, 50, height), blend, blend, edge=1, radius=7)


def _star(sheet: Sheet, x: int, y: int) -> None:
    sheet.put(symbols.symbol(sheet.unit, "star"), (x, y))


_EMBLEMS: dict[str, Callable[[Sheet, int, int], None]] = {
    "slots": _reel_faces,
    "tenzi": _dice,
    "blackjack": _blackjack,
    "lab": _bars,
}
