"""A reel machine: its paytable, its reels and its jackpot meter."""

from pygame import Rect

from firmware.controller.flows.reels.scene import Meter, ReelMachine
from firmware.controller.view import Mood
from firmware.ui.games.reels import paytable
from firmware.ui.games.reels.signals import reels_of
from firmware.ui.games.reels.symbols import symbol
from firmware.ui.games.reels.themes import Theme, theme_of
from firmware.ui.moments import cheer
from firmware.ui.screen import drums, showcase
from firmware.ui.screen.canvas import Canvas, Look
from firmware.ui.screen.lettering import LEFT, RIGHT, Style
from firmware.ui.screen.palette import GLASS, GOLD
from firmware.ui.screen.sheet import Area, Sheet, area
from firmware.ui.screen.typefaces import SCRIPT

_METER_HEIGHT, _GAP = 72, 10
_COUNT_SECONDS = 1.0


def draw(canvas: Canvas, scene: ReelMachine) -> None:
    stage, theme, jackpot = canvas.layout.stage.inflate(0, -6), theme_of(scene.glass), scene.jackpot
    if canvas.layout.upright:
        table = Rect(stage.topleft, (stage.width, stage.height * (43 if jackpot else 50) // 100))
        case = Rect(stage.left, table.bottom + _GAP, stage.width, stage.height - table.height - _GAP)
    else:
        table = Rect(stage.topleft, (stage.width * 46 // 100, stage.height))
        case = Rect(table.right + _GAP, stage.top, stage.width - table.width - _GAP, stage.height)
    if jackpot:
        _meter(canvas, Rect(case.topleft, (case.width, _METER_HEIGHT - 6)), jackpot, theme)
        case = Rect(case.left, case.top + _METER_HEIGHT, case.width, case.height - _METER_HEIGHT)
    # A pay of no more than the bet is no win, and nothing lights for it.
    win = scene.win if cheer(canvas.view.outcome) else None
    paytable.draw(canvas, table, scene.glass, scene.bet, jackpot.row if jackpot else None, win.row if win else None)
    window = showcase.draw(canvas, case, leather=theme.case)
    drums.draw(canvas, window, reels_of(scene), symbol, scene.paying_reels if win else ())


def _meter(canvas: Canvas, box: Rect, jackpot: Meter, theme: Theme) -> None:
    """Draws the jackpot's meter. In attract mode it counts up through all that it has grown."""
    amount = jackpot.amount
    if canvas.view.mood is Mood.ATTRACT and amount > jackpot.start:
        amount = round(canvas.rise("jackpot", amount, _COUNT_SECONDS, first=jackpot.start))
    canvas.scenery(_meter_plate, area(box), theme)
    figures = Rect(box.centerx - 50, box.top, box.width // 2 + 20, box.height)
    canvas.write(canvas.words.money(amount), figures, Style(54, GOLD, RIGHT))


def _meter_plate(sheet: Sheet, where: Area, theme: Theme) -> None:
    box = Rect(where)
    sheet.panel(box, GLASS, theme.rim, edge=4, radius=20)
    name = Rect(box.left + 30, box.top - 4, box.width // 2 - 80, box.height + 4)
    sheet.write(sheet.words.say("Jackpot"), name, Style(40, theme.neon, LEFT, SCRIPT, lit=True))


def _poster(sheet: Sheet, x: int, y: int) -> None:
    for name, zoom, across, down in (("bar3", 0.56, -58, 30), ("pizza", 0.56, 60, 36), ("moon", 0.8, 0, -18)):
        sheet.put(symbol(sheet.unit * zoom, name), (x + across, y + down))


LOOK = Look(ReelMachine, draw, _poster)
