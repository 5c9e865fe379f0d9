"""What frames every page: the title, the notice, the kind of play, the counter and the keys."""

from pygame import Rect

from firmware.controller.scenes import Prize
from firmware.controller.view import Key, Mood, Session
from firmware.money.records import Mode
from firmware.ui.moments import HOPPER_LOW, is_refusal
from firmware.ui.screen import palette
from firmware.ui.screen.art import signs, tokens
from firmware.ui.screen.canvas import Canvas, ease_out
from firmware.ui.screen.layout import centred, columns, grid
from firmware.ui.screen.lettering import LEFT, Style
from firmware.ui.screen.paint import glow
from firmware.ui.screen.palette import (
    AMBER,
    BRASS,
    DIM,
    GLASS,
    INK,
    IRON,
    LEATHER,
    TAN,
    WHITE,
    Colour,
    Finish,
    finish_of,
)
from firmware.ui.screen.sheet import Area, Sheet
from firmware.ui.screen.typefaces import SCRIPT

_TITLE_COLOURS = {Mood.ATTRACT: palette.CYAN, Mood.VISIT: palette.PINK, Mood.TILT: palette.RED, Mood.SERVICE: AMBER}


def header(canvas: Canvas) -> None:
    view = canvas.view
    colour = palette.GOLD if isinstance(view.page.scene, Prize) else _TITLE_COLOURS[view.mood]
    canvas.scenery(_title, view.page.title, colour, beside_notice=bool(view.notice))
    if view.notice:
        raised = round(8 * (1 - ease_out(canvas.entrance(view.notice, 0.2))))
        canvas.overlay(_notice, view.notice, raised, warns=is_refusal(view))
    elif view.session:
        canvas.scenery(_session, view.session)
    if view.balances.mode and view.mood is Mood.VISIT and not view.notice:
        canvas.scenery(_kind_of_play, view.balances.mode, beside_warning=HOPPER_LOW in view.warnings)
    if HOPPER_LOW in view.warnings:
        canvas.scenery(_low_hopper)


def counter(sheet: Sheet, finish: Finish) -> None:
    """Lays a cloth over the room's wooden counter, if the kind of play has one."""
    if finish.cloth:
        whole, top = sheet.layout.whole, sheet.layout.counter_top
        sheet.panel(Rect(-20, top, whole.width + 40, whole.height - top + 20), finish.cloth, finish.rim, edge=5)


def keys(canvas: Canvas) -> None:
    view = canvas.view
    for at, key in enumerate(view.keys):
        canvas.scenery(_key, at, len(view.keys), key, finish_of(view.balances.mode))


def caption(sheet: Sheet, lines: tuple[str, ...], place: Area) -> None:
    """The lines under a scene. The first is the largest."""
    box = Rect(place)
    match lines:
        case (only,):
            sheet.write(only, box, Style(40))
        case (first, *rest):
            split = box.height // 2 if sheet.layout.upright else box.height * 5 // 9
            sheet.write(first, Rect(box.x, box.y, box.w, split), Style(36))
            sheet.write(" ".join(rest), Rect(box.x, box.y + split, box.w, box.h - split), Style(29, TAN))


def _badge(sheet: Sheet, centre: tuple[int, int], number: int, lit: bool) -> None:
    """A button's number."""
    box = centred((44, 30), centre)
    sheet.panel(box, LEATHER if lit else GLASS, BRASS if lit else IRON, edge=2, radius=15)
    sheet.write(str(number), box, Style(24, WHITE if lit else DIM))


def _title(sheet: Sheet, title: str, colour: Colour, beside_notice: bool) -> None:
    box = sheet.layout.title_beside_notice if beside_notice else sheet.layout.title
    sheet.write(title, box, Style(46, colour, face=SCRIPT, lit=True))


def _notice(sheet: Sheet, notice: str, raised: int, warns: bool) -> None:
    """Draws a notice, with a warning sign if it is a refusal."""
    box = sheet.layout.notice.move(0, -raised)
    sheet.panel(box, palette.IVORY, palette.RUBY if warns else BRASS, edge=4)
    if warns:
        sheet.put(tokens.warning(sheet.unit), (box.left + 36, box.centery))
    margin = 66 if warns else 14
    sheet.write(notice, Rect(box.x + margin, box.y + 2, box.w - margin - 10, box.h - 4), Style(32, INK, LEFT))


def _session(sheet: Sheet, session: Session) -> None:
    words = sheet.words
    time = words.say("Here {minutes} min", minutes=words.number(session.minutes))
    net = words.say("Net {amount}", amount=words.signed_money(session.net))
    for text, box in zip((time, net), grid(sheet.layout.session, 2, 1), strict=True):
        sheet.write(text, box, Style(32, TAN, LEFT))


def _kind_of_play(sheet: Sheet, mode: Mode, beside_warning: bool) -> None:
    box, finish = sheet.layout.kind_of_play.copy(), finish_of(mode)
    if beside_warning and not sheet.layout.upright:
        box.width -= sheet.layout.warning.width
    sheet.panel(box, GLASS, finish.rim, radius=26)
    name = sheet.words.say("FREE PLAY") if mode is Mode.FREE else sheet.words.say("COIN PLAY")
    sheet.write(name, box.inflate(-24, -4), Style(36, finish.neon, lit=True))


def _low_hopper(sheet: Sheet) -> None:
    """Draws an empty mug. To a visitor it is one more neon sign, and the staff know what it means."""
    sheet.put(signs.wall_sign(sheet.unit * 0.36, "empty mug"), sheet.layout.warning.center)


def _key(sheet: Sheet, at: int, count: int, key: Key | None, finish: Finish) -> None:
    """Draws a button's label. A lit key is dark on bright. An unlit one is the reverse, and wears a padlock."""
    box, lit = columns(sheet.layout.keys, count, 6 if sheet.layout.upright else 12)[at], bool(key and key.lit)
    if lit:
        sheet.put(glow(sheet.unit, box.size, (*finish.neon, 170), 12), box.center)
    sheet.panel(box, finish.lamp if lit else GLASS, finish.rim if lit else IRON, edge=4, radius=16)
    _badge(sheet, (box.centerx, box.top + 1), at + 1, lit)
    if key:
        sheet.write(key.label, Rect(box.x + 7, box.y + 16, box.w - 14, box.h - 21), Style(36, INK if lit else DIM))
        if not lit:
            sheet.put(tokens.padlock(sheet.unit), (box.centerx + 38, box.top + 1))
