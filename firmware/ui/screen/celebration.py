"""A win on the screen. A small one is named beside the caption, a larger one has a banner, and a jackpot has it all."""

from pygame import Rect

from firmware.money.records import Mode
from firmware.ui.moments import Cheer, Win, cheer
from firmware.ui.screen import fountain, meters, panels, showcase
from firmware.ui.screen.art.room import sunburst
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import Layout, centred, columns, grid
from firmware.ui.screen.lettering import Style
from firmware.ui.screen.palette import (
    AMBER,
    GLASS,
    GOLD,
    IRON,
    LEATHER,
    LIME,
    PINK,
    PURPLE,
    WHITE,
    Blend,
    Colour,
    finish_of,
)
from firmware.ui.screen.sheet import Area, Sheet, area
from firmware.ui.screen.typefaces import SCRIPT
from firmware.words import phrase

_RESULT_SECONDS = 1.5  # for which the result is seen, before a jackpot takes the screen
_HEADLINES = {
    Cheer.SMALL: phrase("Win"),
    Cheer.BIG: phrase("Big win!"),
    Cheer.HUGE: phrase("Huge win!"),
    Cheer.JACKPOT: phrase("Jackpot!"),
}


def takes_the_screen(win: Win) -> bool:
    return win.level is Cheer.JACKPOT and win.seconds >= _RESULT_SECONDS


def draw_jackpot(canvas: Canvas, win: Win) -> None:
    """Fills the whole screen."""
    whole = canvas.layout.whole
    headline, amount = grid(centred((whole.width - 140, min(whole.height - 140, 620)), whole.center), 2, 1)
    canvas.scenery(_sunburst)
    showcase.bulbs(canvas, whole.inflate(-56, -56), showcase.CIRCLING, zoom=1.6)
    canvas.scenery(_headline, _headline_of(canvas), area(headline), 190, GOLD)
    fountain.draw(canvas, win, whole.bottom, behind=())
    _count(canvas, win, amount, Style(190, WHITE))


def draw_foot(canvas: Canvas, win: Win | None) -> None:
    """Draws the caption, the meters and the keys, or as many of them as a win's banner leaves."""
    layout, outcome = canvas.layout, canvas.view.outcome
    if win and win.level > Cheer.SMALL and win.cents:
        _banner(canvas, win)
        if win.level is Cheer.BIG:
            panels.keys(canvas)
        return
    meters.draw(canvas)
    panels.keys(canvas)
    caption = layout.caption.inflate(-40, 0)
    if win:
        fountain.draw(canvas, win, layout.counter_top, canvas.result_boxes)
    write = canvas.overlay if win else canvas.scenery  # in front of the fountain
    if outcome and outcome.net and cheer(outcome):
        headline, caption, amount = _beside_caption(layout)
        write(_headline, _headline_of(canvas), area(headline), 46, AMBER)
        write(_amount, outcome.net, area(amount))
    write(panels.caption, canvas.lines, area(caption))


def _beside_caption(layout: Layout) -> tuple[Rect, Rect, Rect]:
    """Returns the boxes for a win's name, the caption and the amount."""
    room = layout.caption.inflate(-24, 0)
    if layout.upright:
        name, amount = grid(Rect(room.topleft, (190, room.height)), 2, 1)
        return name, Rect(room.left + 200, room.top, room.width - 200, room.height), amount
    name, *_, amount = columns(room, 6)
    return name, room.inflate(-2 * name.width - 8, 0), amount


def _banner(canvas: Canvas, win: Win) -> None:
    """Draws a win's banner. A big win's lies over the meters, and a greater one's over the keys too."""
    layout, is_big = canvas.layout, win.level is Cheer.BIG
    box = layout.caption.union(layout.meters if is_big else layout.keys).inflate(0, -2)
    canvas.scenery(_plate, area(box), LEATHER if is_big else PURPLE, finish_of(canvas.view.balances.mode).rim)
    if not is_big:
        showcase.bulbs(canvas, box.inflate(-36, -36), showcase.CIRCLING)
    headline, amount, caption = _on_banner(layout, box.inflate(-24, -20) if is_big else box.inflate(-72, -68))
    glass = amount.union(caption)
    canvas.scenery(_plate, area(glass), GLASS, IRON)
    canvas.scenery(panels.caption, canvas.lines, area(caption.inflate(-20, -6)))
    fountain.draw(canvas, win, box.bottom - 6, (glass, *canvas.result_boxes))
    canvas.overlay(_headline, _headline_of(canvas), area(headline), 96, AMBER if is_big else PINK)
    if canvas.view.balances.mode is Mode.FREE:
        amount.height -= 34
        canvas.scenery(_play_money, (amount.left, amount.bottom - 6, amount.width, 36))
        _count(canvas, win, amount, Style(120, WHITE))
    else:
        _count(canvas, win, amount, Style(120, GOLD))


def _on_banner(layout: Layout, room: Rect) -> tuple[Rect, Rect, Rect]:
    """Returns the boxes for a win's name, its amount and the caption."""
    if layout.upright:
        name = Rect(room.topleft, (room.w, room.h * 2 // 5))
        rest = Rect(name.bottomleft, (room.w, room.h - name.h))
    else:
        name = Rect(room.topleft, (room.w * 3 // 8, room.h))
        rest = Rect(name.topright, (room.w - name.w, room.h))
    amount = Rect(rest.topleft, (rest.w * 9 // 20, rest.h))
    return name, amount, Rect(amount.topright, (rest.w - amount.w, rest.h))


def _count(canvas: Canvas, win: Win, box: Rect, style: Style) -> None:
    money = canvas.words.short_money
    canvas.write_figures(money(win.counted), money(win.cents), box, style)


def _headline_of(canvas: Canvas) -> str:
    outcome = canvas.view.outcome
    return outcome.call if outcome and outcome.call else canvas.words.say(_HEADLINES[cheer(outcome)])


def _headline(sheet: Sheet, text: str, place: Area, size: int, colour: Colour) -> None:
    sheet.write(text, Rect(place), Style(size, colour, face=SCRIPT, lit=True))


def _amount(sheet: Sheet, cents: int, place: Area) -> None:
    sheet.write(f"+{sheet.words.short_money(cents)}", Rect(place), Style(54, LIME))


def _play_money(sheet: Sheet, place: Area) -> None:
    sheet.write(sheet.words.say("play money"), Rect(place), Style(29, finish_of(Mode.FREE).label))


def _plate(sheet: Sheet, place: Area, fill: Blend, rim: Blend) -> None:
    sheet.panel(Rect(place), fill, rim, edge=4, radius=24)


def _sunburst(sheet: Sheet) -> None:
    sheet.sprites.append((sunburst(sheet.size), (0, 0, *sheet.size), (0, 0, *sheet.size)))
