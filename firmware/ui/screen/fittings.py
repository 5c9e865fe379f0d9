"""What is on every screen: the title, the notice, the meters, the lever's plate and the six keys."""

from pygame import Rect

from firmware.controller.view import BUTTONS, Key, Mood
from firmware.text import dollars, plural
from firmware.ui.screen import layout
from firmware.ui.screen.art import tokens
from firmware.ui.screen.canvas import Canvas, ease_out
from firmware.ui.screen.lettering import LEFT, RIGHT, Style
from firmware.ui.screen.paint import glow
from firmware.ui.screen.palette import (
    AMBER,
    BRASS,
    CREAM,
    CYAN,
    DIM,
    GLASS,
    GOLD,
    INK,
    IRON,
    IVORY,
    LAMP,
    LEATHER,
    PINK,
    RED,
    RUBY,
    TAN,
    WHITE,
)
from firmware.ui.screen.sheet import Sheet
from firmware.ui.screen.typefaces import SCRIPT

COUNT_UP_SECONDS = 0.7
_TITLE_COLOURS = {Mood.ATTRACT: CYAN, Mood.VISIT: PINK, Mood.TILT: RED, Mood.SERVICE: AMBER}
*_METERS, _LEVER = layout.columns(layout.METERS, 4, gap=12)
_METER_NAMES = (("BANKK®", 78), ("GAME", 58), ("LEAVE PAYS", 58))  # each with its width


def draw(canvas: Canvas) -> None:
    view, balances = canvas.view, canvas.view.balances
    canvas.scenery(_title, view.page.title, view.mood, beside_notice=bool(view.notice))
    canvas.scenery(_meters)
    canvas.scenery(_lever, view.lever)
    canvas.scenery(_keys, view.keys)
    if view.notice:
        canvas.prop(_notice, view.notice, round(8 * (1 - ease_out(canvas.entrance(view.notice, 0.2)))))
    for meter, cents in enumerate((balances.bankk, balances.game)):
        counted = None if cents is None else round(canvas.rise(meter, cents, COUNT_UP_SECONDS, first=0))
        if counted is None or counted == cents:
            canvas.scenery(_reading, meter, "– – –" if cents is None else dollars(cents))
        else:
            _reading(canvas, meter, dollars(counted))
    canvas.scenery(_reading, 2, plural(balances.leave_coins, "coin"))


def caption(sheet: Sheet, lines: tuple[str, ...], narrow: bool) -> None:
    """The lines under a scene."""
    box = layout.CAPTION.inflate(-400 if narrow else -20, 0)
    match lines:
        case (only,):
            sheet.write(only, box, Style(40))
        case (first, *rest):
            sheet.write(first, Rect(box.x, box.y, box.w, 39), Style(32))
            sheet.write(" ".join(rest), Rect(box.x, box.y + 38, box.w, 32), Style(26, TAN))


def _title(sheet: Sheet, title: str, mood: Mood, beside_notice: bool) -> None:
    style = Style(54, _TITLE_COLOURS[mood], face=SCRIPT, lit=True)
    sheet.write(title, layout.TITLE_BESIDE_NOTICE if beside_notice else layout.TITLE, style)


def _notice(sheet: Sheet, notice: str, raised: int) -> None:
    box = layout.NOTICE.move(0, -raised)
    sheet.panel(box, IVORY, RUBY, edge=4)
    sheet.put(tokens.warning(sheet.unit), (box.left + 38, box.centery))
    sheet.write(notice, Rect(box.x + 72, box.y + 5, box.w - 84, box.h - 10), Style(32, INK, LEFT))


def _meters(sheet: Sheet) -> None:
    for box, (name, width) in zip(_METERS, _METER_NAMES, strict=True):
        sheet.panel(box, GLASS)
        sheet.write(name, Rect(box.x + 13, box.y + 3, width, box.h - 6), Style(20, TAN, LEFT))


def _reading(sheet: Sheet, meter: int, reading: str) -> None:
    box, (name, width) = _METERS[meter], _METER_NAMES[meter]
    room = Rect(box.x + width + 17, box.y + 5, box.w - width - 30, box.h - 10)
    sheet.write(reading, room, Style(36, GOLD if name == "GAME" else CREAM, RIGHT))


def _lever(sheet: Sheet, lever: Key | None) -> None:
    box, lit = _LEVER, bool(lever and lever.lit)
    sheet.panel(box, LEATHER if lit else GLASS, BRASS if lit else IRON)
    sheet.put(tokens.lever(sheet.unit), (box.x + 30, box.centery), opacity=1 if lit else 0.35)
    if lever:
        room = Rect(box.x + 56, box.y + 3, box.w - 56 - (10 if lit else 32), box.h - 6)
        sheet.write(f"Pull: {lever.label}", room, Style(29, WHITE if lit else DIM))
        if not lit:
            sheet.put(tokens.padlock(sheet.unit), (box.right - 19, box.centery))


def _keys(sheet: Sheet, keys: tuple[Key | None, ...]) -> None:
    for at, (box, key) in enumerate(zip(layout.columns(layout.KEYS, BUTTONS, 12), keys, strict=True)):
        _key(sheet, box, at + 1, key)


def _key(sheet: Sheet, box: Rect, number: int, key: Key | None) -> None:
    """A lit key is dark on bright. An unlit one is the reverse, and wears a padlock."""
    lit = bool(key and key.lit)
    if lit:
        sheet.put(glow(sheet.unit, box.size, (*AMBER, 170), 12), box.center)
    rim = BRASS if lit else IRON
    sheet.panel(box, LAMP if lit else GLASS, rim, edge=4, radius=16)
    badge = Rect(0, 0, 44, 30)
    badge.center = (box.centerx, box.top + 2)
    sheet.panel(badge, LEATHER if lit else GLASS, rim, edge=2, radius=15)
    sheet.write(str(number), badge, Style(24, WHITE if lit else DIM))
    if key:
        sheet.write(key.label, Rect(box.x + 9, box.y + 17, box.w - 18, 59), Style(32, INK if lit else DIM))
        if not lit:
            sheet.put(tokens.padlock(sheet.unit), (badge.right + 16, box.top + 2))
