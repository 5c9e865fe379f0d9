"""What is on every screen: the title, the notice, the meters, the lever's plate and the keys."""

from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from pygame import Rect

from firmware.controller.view import Key, Mood, Session
from firmware.ui.moments import HOPPER_LOW
from firmware.ui.screen import palette
from firmware.ui.screen.art import signs, tokens
from firmware.ui.screen.canvas import Canvas, ease_out
from firmware.ui.screen.celebration import shows_amount
from firmware.ui.screen.layout import Layout, centred, columns, grid
from firmware.ui.screen.lettering import CENTRE, LEFT, RIGHT, Style
from firmware.ui.screen.paint import glow
from firmware.ui.screen.palette import AMBER, BRASS, CREAM, DIM, GLASS, GOLD, INK, IRON, LEATHER, TAN, WHITE, Colour
from firmware.ui.screen.shaping import width
from firmware.ui.screen.sheet import Area, Sheet
from firmware.ui.screen.typefaces import PLAIN, SCRIPT
from firmware.ui.words import limit_words

COUNT_UP_SECONDS = 0.7
_NOTE_SIZE = 24
_UNKNOWN = "– – –"
_TITLE_COLOURS = {Mood.ATTRACT: palette.CYAN, Mood.VISIT: palette.PINK, Mood.TILT: palette.RED, Mood.SERVICE: AMBER}


class _Meter(NamedTuple):
    """A reading on the counter, with its name and perhaps a note under that."""

    place: Area
    name: str
    note: str = ""
    colour: Colour = CREAM

    @property
    def name_size(self) -> int:
        return 24 if self.place[3] >= 62 else 20

    @property
    def name_width(self) -> int:
        return int(max(width(self.name, PLAIN) * self.name_size, width(self.note, PLAIN) * _NOTE_SIZE)) + 2


def draw(canvas: Canvas) -> None:
    view, balances, layout = canvas.view, canvas.view.balances, canvas.layout
    canvas.scenery(_title, view.page.title, view.mood, beside_notice=bool(view.notice))
    for at, key in enumerate(view.keys):
        canvas.scenery(_key, at, len(view.keys), key)
    if view.notice:
        raised = round(8 * (1 - ease_out(canvas.entrance(view.notice, 0.2))))
        canvas.overlay(_notice, view.notice, raised, warns=view.mood is not Mood.SERVICE)
    elif view.session and not (layout.upright and shows_amount(view)):
        canvas.scenery(_session, view.session)
    if HOPPER_LOW in view.warnings:
        canvas.scenery(_low_hopper)

    places = iter(_meter_places(layout, balances.has_bankk, view.has_lever))
    if balances.has_bankk:
        _balance(canvas, _Meter(next(places), "BANKK®"), balances.bankk)
    _balance(canvas, _Meter(next(places), "GAME", colour=GOLD), balances.game if balances.known else None)
    leave = _Meter(next(places), "LEAVE PAYS", limit_words(balances))
    canvas.scenery(_casing, leave)
    canvas.scenery(_reading, leave, canvas.words.coins(balances.leave_coins) if balances.known else _UNKNOWN)
    if view.has_lever:
        canvas.scenery(_lever, next(places), view.lever)


@lru_cache(maxsize=4)
def _meter_places(layout: Layout, has_bankk: bool, has_lever: bool) -> list[Area]:
    """Leave's meter is the widest, as it has the limit to show. Upright, it starts a second row."""
    balances, others = [10] * (1 + has_bankk), [13, 10][: 1 + has_lever]
    rows = [balances, others] if layout.upright else [balances + others]
    places = []
    for shares, row in zip(rows, grid(layout.meters, len(rows), 1, gap=8), strict=True):
        edges = [row.left + (row.width + 10) * share // sum(shares) for share in accumulate(shares, initial=0)]
        places += [(left, row.top, right - left - 10, row.height) for left, right in pairwise(edges)]
    return places


def caption(sheet: Sheet, lines: tuple[str, ...], narrow: bool) -> None:
    """The lines under a scene. `narrow` leaves room on either side for a win."""
    box = sheet.layout.caption.inflate(-400 if narrow and not sheet.layout.upright else -40, 0)
    match lines:
        case (only,):
            sheet.write(only, box, Style(40))
        case (first, *rest):
            split = box.height // 2 if sheet.layout.upright else box.height * 5 // 9
            sheet.write(first, Rect(box.x, box.y, box.w, split), Style(36))
            sheet.write(" ".join(rest), Rect(box.x, box.y + split, box.w, box.h - split), Style(29, TAN))


def _title(sheet: Sheet, title: str, mood: Mood, beside_notice: bool) -> None:
    style = Style(46, _TITLE_COLOURS[mood], face=SCRIPT, lit=True)
    sheet.write(title, sheet.layout.title_beside_notice if beside_notice else sheet.layout.title, style)


def _notice(sheet: Sheet, notice: str, raised: int, warns: bool) -> None:
    """Most of the attendant's notices are good news, and need the room more than the warning sign."""
    box = sheet.layout.notice.move(0, -raised)
    sheet.panel(box, palette.IVORY, palette.RUBY if warns else BRASS, edge=4)
    if warns:
        sheet.put(tokens.warning(sheet.unit), (box.left + 36, box.centery))
    margin = 66 if warns else 14
    sheet.write(notice, Rect(box.x + margin, box.y + 2, box.w - margin - 10, box.h - 4), Style(32, INK, LEFT))


def _session(sheet: Sheet, session: Session) -> None:
    layout, words = sheet.layout, sheet.words
    boxes = columns(layout.session, 2) if layout.upright else grid(layout.session, 2, 1)
    time = words.say("Here {minutes} min", minutes=words.number(session.minutes))
    net = words.say("Net {amount}", amount=words.signed_money(session.net))
    for text, box in zip((time, net), boxes, strict=True):
        sheet.write(text, box, Style(32, TAN, CENTRE if layout.upright else LEFT))


def _low_hopper(sheet: Sheet) -> None:
    """To a visitor it is one more neon sign. The staff know what an empty mug means."""
    sheet.put(signs.wall_sign(sheet.unit * 0.36, "empty mug"), sheet.layout.warning.center)


def _balance(canvas: Canvas, meter: _Meter, cents: int | None) -> None:
    canvas.scenery(_casing, meter)
    if cents is None:
        canvas.scenery(_reading, meter, _UNKNOWN)
    elif (counted := round(canvas.rise(meter.name, cents, COUNT_UP_SECONDS, first=0))) == cents:
        canvas.scenery(_reading, meter, canvas.words.money(cents))
    else:
        _reading(canvas, meter, canvas.words.money(counted))


def _casing(sheet: Sheet, meter: _Meter) -> None:
    box = Rect(meter.place)
    sheet.panel(box, GLASS)
    note = Rect(box.x + 12, box.centery - 2, meter.name_width, 29)
    name = Rect(note.x, box.y + 2, note.w, note.y - box.y - 2 if meter.note else box.h - 4)
    sheet.write(meter.name, name, Style(meter.name_size, TAN, LEFT))
    sheet.write(meter.note, note, Style(_NOTE_SIZE, GOLD, LEFT))


def _reading(sheet: Sheet, meter: _Meter, reading: str) -> None:
    box = Rect(meter.place)
    room = Rect(box.x + meter.name_width + 18, 0, box.w - meter.name_width - 30, min(box.h - 6, 46))
    room.centery = box.centery
    sheet.write(reading, room, Style(36, meter.colour, RIGHT))


def _lever(sheet: Sheet, place: Area, lever: Key | None) -> None:
    box, lit = Rect(place), bool(lever and lever.lit)
    sheet.panel(box, LEATHER if lit else GLASS, BRASS if lit else IRON)
    sheet.put(tokens.lever(sheet.unit), (box.x + 30, box.centery), opacity=1 if lit else 0.35)
    if lever:
        room = Rect(box.x + 100, box.y + 2, box.w - 100 - (10 if lit else 32), box.h - 4)
        sheet.write("PULL", Rect(box.x + 54, box.y, 44, box.h), Style(20, GOLD if lit else DIM, LEFT))
        sheet.write(lever.label, room, Style(36, WHITE if lit else DIM))
        if not lit:
            sheet.put(tokens.padlock(sheet.unit), (box.right - 19, box.centery))


def badge(sheet: Sheet, centre: tuple[int, int], number: int, lit: bool) -> None:
    """A button's number."""
    box = centred((44, 30), centre)
    sheet.panel(box, LEATHER if lit else GLASS, BRASS if lit else IRON, edge=2, radius=15)
    sheet.write(str(number), box, Style(24, WHITE if lit else DIM))


def _key(sheet: Sheet, at: int, count: int, key: Key | None) -> None:
    """A lit key is dark on bright. An unlit one is the reverse, and wears a padlock."""
    box, lit = columns(sheet.layout.keys, count, 6 if sheet.layout.upright else 12)[at], bool(key and key.lit)
    if lit:
        sheet.put(glow(sheet.unit, box.size, (*AMBER, 170), 12), box.center)
    sheet.panel(box, palette.LAMP if lit else GLASS, BRASS if lit else IRON, edge=4, radius=16)
    badge(sheet, (box.centerx, box.top + 1), at + 1, lit)
    if key:
        sheet.write(key.label, Rect(box.x + 7, box.y + 16, box.w - 14, box.h - 21), Style(36, INK if lit else DIM))
        if not lit:
            sheet.put(tokens.padlock(sheet.unit), (box.centerx + 38, box.top + 1))
