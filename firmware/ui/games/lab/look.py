"""Strategies side by side: a bar of wins, pushes and losses for each, and the house's edge."""

from pygame import Rect

from firmware.controller.flows.blackjack.strategy_lab import Tallies
from firmware.games.blackjack.advice import Tally
from firmware.ui.screen import board
from firmware.ui.screen.canvas import Look
from firmware.ui.screen.layout import centred, grid
from firmware.ui.screen.lettering import CENTRE, LEFT, RIGHT, Style
from firmware.ui.screen.palette import CREAM, GILT, GOLD, IVORY, RUBY, TAN
from firmware.ui.screen.sheet import Sheet
from firmware.words import phrase

_SHARES = (
    (phrase("Wins"), LEFT, ((110, 226, 130), (30, 140, 70))),
    (phrase("Pushes"), CENTRE, (CREAM, TAN)),
    (phrase("Loses"), RIGHT, RUBY),
)


def _chart(sheet: Sheet, tallies: Tallies) -> None:
    stage, count = sheet.layout.stage, len(tallies.tallies) + 1
    board.draw(sheet, stage)
    pitch = min(150 if sheet.layout.upright else 96, (stage.height - 30) // count)
    heading, *rows = grid(centred((stage.width - 80, pitch * count), stage.center), count, 1)
    name, bar, edge = _cells(sheet, heading)
    sheet.write(sheet.words.say("Strategy"), name, Style(29, GOLD, LEFT))
    sheet.write(sheet.words.say("House edge"), edge, Style(29, GOLD, RIGHT))
    for share, align, _ in _SHARES:
        sheet.write(sheet.words.say(share), bar, Style(29, GOLD, align))
    for tally, row in zip(tallies.tallies, rows, strict=True):
        _row(sheet, tally, *_cells(sheet, row))


def _cells(sheet: Sheet, row: Rect) -> tuple[Rect, Rect, Rect]:
    """The boxes for a name, its bar and its edge. Upright, the bar goes under the other two."""
    x, y, width, _ = row
    if sheet.layout.upright:
        return Rect(x, y, width - 260, 48), Rect(x, y + 48, width, 60), Rect(row.right - 260, y, 260, 48)
    return Rect(x, y, 250, 60), Rect(x + 260, y, width - 540, 60), Rect(row.right - 260, y, 260, 60)


def _row(sheet: Sheet, tally: Tally, name: Rect, bar: Rect, edge: Rect) -> None:
    words = sheet.words
    sheet.write(words.say(tally.strategy), name, Style(40, CREAM, LEFT))
    error = words.number(tally.standard_error_percent, 2)
    sheet.write(f"{words.number(tally.house_edge_percent, 2)}% ± {error}", edge, Style(40, CREAM, RIGHT))
    left = bar.left
    percents = (tally.win_percent, tally.push_percent, tally.loss_percent)
    for percent, (_, align, blend) in zip(percents, _SHARES, strict=True):
        sheet.write(f"{words.number(percent, 1)}%", Rect(bar.topleft, (bar.width, 36)), Style(29, CREAM, align))
        length = round(bar.width * percent / 100)
        if length > 8:
            sheet.panel(Rect(left, bar.top + 38, length - 3, 22), blend, blend, edge=1, radius=5)
        left += length


def _poster(sheet: Sheet, x: int, y: int) -> None:
    for at, (height, blend) in enumerate(((70, RUBY), (108, IVORY), (150, GILT))):
        sheet.panel(Rect(x - 84 + 58 * at, y + 74 - height, 50, height), blend, blend, edge=1, radius=7)


LOOK = Look(Tallies, lambda canvas, tallies: canvas.scenery(_chart, tallies), _poster)
