"""The list of games as posters on the wall. Each has the number of the button that chooses it."""

from collections.abc import Sequence
from itertools import cycle

from pygame import Rect

from firmware.controller.view import Key, Table
from firmware.ui.registry import declared
from firmware.ui.screen.art import tokens
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import Layout, centred, grid
from firmware.ui.screen.lettering import LEFT, Style
from firmware.ui.screen.palette import AMBER, CYAN, DIM, GLASS, INK, IRON, LIME, PINK, TAN, Colour, Finish, finish_of
from firmware.ui.screen.sheet import Area, Sheet, area
from firmware.ui.screen.typefaces import SCRIPT

_COLOURS = (PINK, CYAN, LIME, AMBER)
_EMBLEM = (210, 180)
_NUMBER = (76, 60)


def draw(canvas: Canvas, games: Table) -> None:
    """Gives a poster to each game that has a button now. The others share the poster of the More button."""
    buttons = {key.id: (number, key) for number, key in enumerate(canvas.view.keys, 1) if key}
    listed = list(zip(games.options, games.rows, strict=True))
    posters = [(game, title, summary) for game, (title, summary) in listed if game in buttons]
    others = tuple((game, title) for game, (title, _) in listed if game not in buttons)
    has_more = bool(others) and "more" in buttons
    boxes, finish = _boxes(canvas.layout, len(posters) + has_more), finish_of(canvas.view.balances.mode)
    for box, colour, (game, title, summary) in zip(boxes, cycle(_COLOURS), posters):
        number, key = buttons[game]
        canvas.scenery(_poster, area(box), colour if key.lit else DIM, game, title, summary)
        canvas.scenery(_number, area(box), number, key, finish)
    if has_more:
        number, key = buttons["more"]
        canvas.scenery(_more, area(boxes[-1]), key.label, others)
        canvas.scenery(_number, area(boxes[-1]), number, key, finish)


def _boxes(layout: Layout, count: int) -> Sequence[Rect]:
    if not count:
        return []
    wall = layout.board.inflate(0, -16)
    if layout.upright:
        return grid(centred((wall.width, min(wall.height, 320 * count)), wall.center), count, 1, 16)
    return grid(centred((min(wall.width, 380 * count), wall.height), wall.center), count, count, 18)


def _number_place(layout: Layout, poster: Rect) -> Rect:
    if layout.upright:
        return centred(_NUMBER, (poster.left + 14 + _NUMBER[0] // 2, poster.centery))
    return centred(_NUMBER, (poster.centerx, poster.bottom - 12 - _NUMBER[1] // 2))


def _number(sheet: Sheet, poster: Area, number: int, key: Key, finish: Finish) -> None:
    """A small copy of the key."""
    box = _number_place(sheet.layout, Rect(poster))
    sheet.panel(box, finish.lamp if key.lit else GLASS, finish.rim if key.lit else IRON, radius=16)
    sheet.write(str(number), box, Style(46, INK if key.lit else DIM))


def _frame(sheet: Sheet, box: Rect, colour: Colour) -> Rect:
    """Draws an empty poster, and returns the room that its number leaves."""
    sheet.panel(box, (tuple(part // 4 for part in colour), *GLASS), (colour,), edge=3, radius=20)
    room, number = box.inflate(-20, -12), _number_place(sheet.layout, box)
    if sheet.layout.upright:
        return Rect(number.right + 8, room.top, room.right - number.right - 8, room.height)
    return Rect(room.topleft, (room.width, number.top - room.top - 4))


def _poster(sheet: Sheet, place: Area, colour: Colour, game: str, title: str, summary: str) -> None:
    room = _frame(sheet, Rect(place), colour)
    if sheet.layout.upright:
        picture = Rect(room.topleft, (180, room.height))
        name, text = grid(Rect(picture.right + 8, room.top, room.width - 188, room.height), 2, 1)
    else:
        name = Rect(room.topleft, (room.width, 84))
        picture, text = grid(Rect(room.x, name.bottom, room.w, room.h - name.h), 2, 1)
    _emblem(sheet, game, picture)
    sheet.write(title, name, Style(54, colour, face=SCRIPT, lit=True))
    sheet.write(summary, text, Style(36))


def _more(sheet: Sheet, place: Area, label: str, games: tuple[tuple[str, str], ...]) -> None:
    room = _frame(sheet, Rect(place), TAN)
    if not sheet.layout.upright:
        sheet.write(label, Rect(room.topleft, (room.width, 64)), Style(40, TAN, face=SCRIPT))
        room = Rect(room.x, room.y + 64, room.w, room.h - 64)
    across = 2 if sheet.layout.upright and len(games) > 2 else 1
    for (game, title), row in zip(games, grid(room, len(games), across), strict=True):
        side = min(row.height, 64)
        _emblem(sheet, game, Rect(row.topleft, (side, row.height)))
        sheet.write(title, Rect(row.x + side + 6, row.y, row.w - side - 6, row.h), Style(32, align=LEFT))


def _emblem(sheet: Sheet, game: str, box: Rect) -> None:
    emblem = sheet.zoomed(min(1.25, box.width / _EMBLEM[0], box.height / _EMBLEM[1]), box.center)
    if look := declared("look").get(game):
        look.poster(emblem, 0, 0)
    else:
        emblem.put(tokens.coin(emblem.unit * 2.6, 0), (0, 0))
