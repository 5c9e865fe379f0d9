"""The paytable, with the bet's column and the winning row lit."""

import random

from pygame import Rect

from firmware.controller.flows.reels.scene import Glass
from firmware.games.reels.machine import ANY, BLANK, Pay
from firmware.money.records import Mode
from firmware.ui.games.reels import symbols
from firmware.ui.games.reels.themes import theme_of
from firmware.ui.screen.art import tokens
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import columns, grid
from firmware.ui.screen.lettering import Style
from firmware.ui.screen.paint import glow
from firmware.ui.screen.palette import CREAM, GOLD, INK, IVORY, LAMP, TAN, WHITE
from firmware.ui.screen.pen import Pen, star
from firmware.ui.screen.sheet import Area, Sheet, area

_LEAST_ROW, _MOST_ROW = 34, 64
_PAGE_SECONDS = 5.0
_GREY = (96, 78, 66)


def draw(canvas: Canvas, box: Rect, glass: Glass, bet: int, jackpot_row: int | None, winning_row: int | None) -> None:
    """Draws the paytable. One too long for the box turns its pages, but stays on a win."""
    pages = -(-len(glass.pays) // max(1, (box.height - 16) // _LEAST_ROW - 1))
    rows = -(-len(glass.pays) // pages)
    page = winning_row // rows if winning_row is not None else canvas.beat(_PAGE_SECONDS) % pages if pages > 1 else 0
    shown = range(page * rows, min(len(glass.pays), (page + 1) * rows))
    is_free = canvas.view.balances.mode is Mode.FREE
    canvas.scenery(_table, area(box), glass, rows, shown, bet, jackpot_row, winning_row, is_free)


def _table(
    sheet: Sheet,
    where: Area,
    glass: Glass,
    rows: int,
    shown: range,
    bet: int,
    jackpot: int | None,
    won: int | None,
    is_free: bool,
) -> None:
    box, theme, bets = Rect(where), theme_of(glass), len(glass.pays[0].coins)
    sheet.put(glow(sheet.unit, box.size, (*theme.neon, 120), 10), box.center)
    sheet.panel(box, theme.glass, theme.rim, edge=4, radius=20)
    if theme.stars:
        _stars(sheet, box.inflate(-24, -24))
    inside = box.inflate(-24, -16)
    inside.inflate_ip(0, min(0, (rows + 1) * _MOST_ROW - inside.height))
    heading, *lines = grid(inside, rows + 1, 1)
    split = max(176, min(inside.width - 104 * bets, 400 if glass.groups else 240))

    def cells(line: Rect) -> list[Rect]:
        return columns(Rect(line.left + split, line.top, line.width - split, line.height), bets)

    sheet.panel(cells(heading)[bet - 1].union(cells(lines[-1])[bet - 1]).inflate(-2, 2), LAMP, (WHITE, GOLD), edge=2)
    _legend(sheet, Rect(heading.topleft, (split - 8, heading.height)), glass)
    for coins, cell in enumerate(cells(heading), 1):
        unit = sheet.unit * cell.height / 76
        sheet.put(tokens.chip(unit * 1.6) if is_free else tokens.coin(unit, 0), (cell.centerx + 15, cell.centery))
        sheet.write(str(coins), Rect(cell.centerx - 30, cell.top, 28, cell.height), _style(coins == bet, theme.neon))
    for row, line in zip(shown, lines, strict=False):
        if row == won:
            sheet.panel(line.inflate(10, 2), ((*theme.neon, 255),), (WHITE,), edge=3, radius=8)
        _line(sheet, Rect(line.left, line.top + 2, split - 8, line.height - 4), glass.pays[row], glass)
        for coins, (pay, cell) in enumerate(zip(glass.pays[row].coins, cells(line), strict=True), 1):
            text = sheet.words.number(pay) if pay else "–"
            if row == jackpot and coins == bets:
                text = sheet.words.say("JACKPOT")
            sheet.write(text, cell.inflate(-8, 0), _style(coins == bet or row == won, CREAM))


def _style(lit: bool, colour: tuple[int, ...]) -> Style:
    return Style(36, INK if lit else colour)


def _legend(sheet: Sheet, box: Rect, glass: Glass) -> None:
    if wild := glass.wild:
        sheet.put(symbols.small(sheet.unit, wild.symbol, box.height), (box.left + box.height // 2 + 4, box.centery))
        beside = Rect(box.left + box.height + 8, box.top, box.width - box.height - 8, box.height)
        name = sheet.words.say("WILD")
        sheet.write(f"{name} ×{wild.times}" if wild.times > 1 else name, beside, Style(32, GOLD))
    else:
        sheet.write(sheet.words.say("Pays for"), box, Style(26, TAN))


def _line(sheet: Sheet, box: Rect, pay: Pay, glass: Glass) -> None:
    """A pay's symbols, on a strip of the reels' own paper."""
    sheet.panel(box, IVORY, IVORY, edge=1, radius=7)
    say = sheet.words.say
    names, places, groups = pay.words, columns(box.inflate(-8, 0), len(pay.words)), dict(glass.groups)
    if len(set(names)) == 1 and names[0] in groups:
        group = names[0]
        sheet.write(f"3 × {group}" if ANY in group else say("any 3 {group}", group=say(group)), box, Style(29, INK))
        return
    if pay.any_order and ANY in names:
        names = [name for name in names if name != ANY]
        places = columns(Rect(box.left + 4, box.top, min(box.height, 38) * len(names), box.height), max(1, len(names)))
        rest = Rect(places[-1].topright, (box.right - places[-1].right, box.height))
        sheet.write(say("anywhere"), rest, Style(24, _GREY))
    elif pay.any_order:
        *places, rest = columns(box.inflate(-8, 0), len(names) + 1)
        sheet.write(say("mix"), rest, Style(22, _GREY))
    for name, place in zip(names, places, strict=False):
        if name in (ANY, BLANK) or name in groups:
            sheet.write({ANY: say("any"), BLANK: say("blank")}.get(name, say(name)), place, Style(24, _GREY))
        else:
            sheet.put(symbols.small(sheet.unit, name, min(place.width, place.height + 2)), place.center)


def _stars(sheet: Sheet, box: Rect) -> None:
    chance = random.Random(5)
    pen = Pen(sheet.unit / 10)
    pen.fill(star((50, 50), 48, 14, 4), (110, 140, 230))
    twinkle = pen.picture()
    for _ in range(30):
        sheet.put(twinkle, (chance.uniform(box.left, box.right), chance.uniform(box.top, box.bottom)))
