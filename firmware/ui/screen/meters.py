"""The row above the keys: the visitor's money, and what the lever does."""

from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from pygame import Rect

from firmware.controller.view import Balances, Key
from firmware.money.records import Mode
from firmware.ui.screen.art import tokens
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import Layout, grid
from firmware.ui.screen.lettering import LEFT, RIGHT, Style
from firmware.ui.screen.palette import BRASS, CREAM, DIM, GLASS, GOLD, IRON, LEATHER, WHITE, Colour, Finish, finish_of
from firmware.ui.screen.shaping import width
from firmware.ui.screen.sheet import Area, Sheet
from firmware.ui.screen.typefaces import PLAIN
from firmware.ui.words import leave_pays
from firmware.words import Words

COUNT_UP_SECONDS = 0.7
_UNKNOWN = "– – –"
_LABEL_SIZE = 24
_LEVER_SHARE = 11


class _Meter(NamedTuple):
    """A reading on the counter, with its name and perhaps a note under that."""

    share: int  # of the row's width
    name: str
    reading: int | str  # cents count up as they rise
    note: str = ""
    colour: Colour = CREAM


def draw(canvas: Canvas) -> None:
    view, words = canvas.view, canvas.words
    meters = _free_play(view.balances, words) if view.balances.mode is Mode.FREE else _credit(view.balances, words)
    shares = [meter.share for meter in meters]
    if view.has_lever:
        shares.append(_LEVER_SHARE)
    places = _places(canvas.layout, tuple(shares))
    for meter, place in zip(meters, places, strict=False):
        _meter(canvas, meter, place)
    if view.has_lever:
        canvas.scenery(_lever, places[-1], view.lever)


def _free_play(balances: Balances, words: Words) -> list[_Meter]:
    if balances.rounds_left is not None:
        stack = _Meter(12, words.say("TOURNAMENT"), balances.game, words.say("play money"), WHITE)
        return [stack, _Meter(10, words.say("ROUNDS LEFT"), words.number(balances.rounds_left), colour=GOLD)]
    if balances.waiting:
        first = _Meter(9, words.say("COINS IN"), balances.waiting, colour=GOLD)
    else:
        first = _Meter(9, "BANKK®", _UNKNOWN if balances.bankk is None else balances.bankk)
    money = _Meter(12, words.say("FREE PLAY"), balances.game, words.say("play money"), WHITE)
    if balances.for_fun:
        return [first, money, _Meter(12, words.say("NO PRIZE"), words.say("Just for fun"))]
    limit = ""
    if balances.limit_coins is not None:
        limit = words.say("at most {limit}", limit=words.number(balances.limit_coins))
    return [first, money, _Meter(12, words.say("PRIZE"), words.coins(balances.prize_coins), limit, GOLD)]


def _credit(balances: Balances, words: Words) -> list[_Meter]:
    note = leave_pays(balances, words) if balances.game else ""
    return [_Meter(14, words.say("CREDIT"), balances.game if balances.known else _UNKNOWN, note, GOLD)]


@lru_cache(maxsize=4)
def _places(layout: Layout, shares: tuple[int, ...]) -> list[Area]:
    """Shares out one row; or, upright, two."""
    half = (len(shares) + 1) // 2
    rows = [shares[:half], shares[half:]] if layout.upright and len(shares) > 1 else [shares]
    places = []
    for parts, row in zip(rows, grid(layout.meters, len(rows), 1, gap=8), strict=True):
        edges = [row.left + (row.width + 10) * part // sum(parts) for part in accumulate(parts, initial=0)]
        places += [(left, row.top, right - left - 10, row.height) for left, right in pairwise(edges)]
    return places


def _meter(canvas: Canvas, meter: _Meter, place: Area) -> None:
    widest = max(width(meter.name, PLAIN), width(meter.note, PLAIN))
    labels = min(int(widest * _LABEL_SIZE) + 2, place[2] // 2)
    canvas.scenery(_casing, place, labels, meter.name, meter.note, finish_of(canvas.view.balances.mode))
    if isinstance(meter.reading, str):
        canvas.scenery(_reading, place, labels, meter.reading, meter.colour)
    elif (counted := round(canvas.rise(meter.name, meter.reading, COUNT_UP_SECONDS))) == meter.reading:
        canvas.scenery(_reading, place, labels, canvas.words.money(counted), meter.colour)
    else:
        _reading(canvas, place, labels, canvas.words.money(counted), meter.colour)


def _casing(sheet: Sheet, place: Area, labels: int, name: str, note: str, finish: Finish) -> None:
    box = Rect(place)
    sheet.panel(box, GLASS, finish.rim)
    lower = Rect(box.x + 12, box.centery - 2, labels, 29)
    upper = Rect(lower.x, box.y + 2, labels, lower.y - box.y - 2 if note else box.h - 4)
    sheet.write(name, upper, Style(_LABEL_SIZE, finish.label, LEFT))
    sheet.write(note, lower, Style(_LABEL_SIZE, CREAM, LEFT))


def _reading(sheet: Sheet, place: Area, labels: int, reading: str, colour: Colour) -> None:
    box = Rect(place)
    room = Rect(box.x + labels + 18, 0, box.w - labels - 30, min(box.h, 56))
    room.centery = box.centery
    sheet.write(reading, room, Style(46 if box.w > 400 else 36, colour, RIGHT))


def _lever(sheet: Sheet, place: Area, lever: Key | None) -> None:
    box, lit = Rect(place), bool(lever and lever.lit)
    sheet.panel(box, LEATHER if lit else GLASS, BRASS if lit else IRON)
    sheet.put(tokens.lever(sheet.unit), (box.x + 30, box.centery), opacity=1 if lit else 0.35)
    if not lever:
        return
    pull = sheet.words.say("PULL")
    verb = Rect(box.x + 54, box.y, int(width(pull, PLAIN) * 20) + 2, box.h)
    sheet.write(pull, verb, Style(20, GOLD if lit else DIM, LEFT))
    room = Rect(verb.right + 4, box.y + 2, box.right - verb.right - (14 if lit else 36), box.h - 4)
    sheet.write(lever.label, room, Style(36, WHITE if lit else DIM))
    if not lit:
        sheet.put(tokens.padlock(sheet.unit), (box.right - 19, box.centery))
