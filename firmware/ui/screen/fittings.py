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
from firmware.ui.screen.typefaces import SCRIPT

COUNT_UP_SECONDS = 0.7
_TITLE_COLOURS = {Mood.ATTRACT: CYAN, Mood.VISIT: PINK, Mood.TILT: RED, Mood.SERVICE: AMBER}


def draw(canvas: Canvas) -> None:
    view = canvas.view
    title = Style(54, _TITLE_COLOURS[view.mood], face=SCRIPT, lit=True)
    canvas.write(view.page.title, layout.TITLE_BESIDE_NOTICE if view.notice else layout.TITLE, title)
    if view.notice:
        _notice(canvas, view.notice)
    *meters, lever = layout.columns(layout.METERS, 4, gap=12)
    _meters(canvas, meters)
    _lever(canvas, lever, view.lever)
    for number, (box, key) in enumerate(
        zip(layout.columns(layout.KEYS, BUTTONS, 12), view.keys, strict=True), 1
    ):
        _key(canvas, box, number, key)


def caption(canvas: Canvas) -> None:
    """The lines under a scene."""
    box = layout.CAPTION.inflate(-400 if canvas.view.outcome else -20, 0)
    match canvas.view.page.lines:
        case (only,):
            canvas.write(only, box, Style(40))
        case (first, *rest):
            canvas.write(first, Rect(box.x, box.y, box.w, 39), Style(32))
            canvas.write(" ".join(rest), Rect(box.x, box.y + 38, box.w, 32), Style(26, TAN))


def _notice(canvas: Canvas, notice: str) -> None:
    box = layout.NOTICE.move(0, -8 * (1 - ease_out(canvas.entrance(notice, 0.2))))
    canvas.panel(box, IVORY, RUBY, edge=4)
    canvas.put(tokens.warning(canvas.unit), (box.left + 38, box.centery))
    canvas.write(notice, Rect(box.x + 72, box.y + 5, box.w - 84, box.h - 10), Style(32, INK, LEFT))


def _meters(canvas: Canvas, boxes: list[Rect]) -> None:
    balances = canvas.view.balances

    def counted(name: str, cents: int) -> str:
        return dollars(round(canvas.rise(name, cents, COUNT_UP_SECONDS, first=0)))

    readings = (
        ("BANKK®", 78, "– – –" if balances.bankk is None else counted("bankk", balances.bankk), CREAM),
        ("GAME", 58, counted("game", balances.game), GOLD),
        ("LEAVE PAYS", 58, plural(balances.leave_coins, "coin"), CREAM),
    )
    for box, (name, name_width, reading, colour) in zip(boxes, readings, strict=True):
        canvas.panel(box, GLASS)
        canvas.write(name, Rect(box.x + 13, box.y + 3, name_width, box.h - 6), Style(20, TAN, LEFT))
        room = Rect(box.x + name_width + 17, box.y + 5, box.w - name_width - 30, box.h - 10)
        canvas.write(reading, room, Style(36, colour, RIGHT))


def _lever(canvas: Canvas, box: Rect, lever: Key | None) -> None:
    lit = bool(lever and lever.lit)
    canvas.panel(box, LEATHER if lit else GLASS, BRASS if lit else IRON)
    canvas.put(tokens.lever(canvas.unit), (box.x + 30, box.centery), opacity=1 if lit else 0.35)
    if lever:
        room = Rect(box.x + 56, box.y + 3, box.w - 56 - (10 if lit else 32), box.h - 6)
        canvas.write(f"Pull: {lever.label}", room, Style(29, WHITE if lit else DIM))
        if not lit:
            canvas.put(tokens.padlock(canvas.unit), (box.right - 19, box.centery))


def _key(canvas: Canvas, box: Rect, number: int, key: Key | None) -> None:
    """A lit key is dark on bright. An unlit one is the reverse, and wears a padlock."""
    lit = bool(key and key.lit)
    if lit:
        canvas.put(glow(canvas.unit, box.size, (*AMBER, 170), 12), box.center)
    rim = BRASS if lit else IRON
    canvas.panel(box, LAMP if lit else GLASS, rim, edge=4, radius=16)
    badge = Rect(0, 0, 44, 30)
    badge.center = (box.centerx, box.top + 2)
    canvas.panel(badge, LEATHER if lit else GLASS, rim, edge=2, radius=15)
    canvas.write(str(number), badge, Style(24, WHITE if lit else DIM))
    if key:
        canvas.write(key.label, Rect(box.x + 9, box.y + 17, box.w - 18, 59), Style(32, INK if lit else DIM))
        if not lit:
            canvas.put(tokens.padlock(canvas.unit), (badge.right + 16, box.top + 2))
