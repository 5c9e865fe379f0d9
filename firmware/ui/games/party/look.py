"""Who buys the round, in large letters, beside the tally. The game itself is played on Tenzi's own table."""

from pygame import Rect
from pygame.transform import rotozoom

from firmware.controller.flows.tenzi_party import Standing, WhoBuys
from firmware.ui.games.slots.symbols import symbol
from firmware.ui.games.tenzi import dice
from firmware.ui.screen import showcase
from firmware.ui.screen.canvas import Canvas, Look
from firmware.ui.screen.layout import centred, columns, grid
from firmware.ui.screen.lettering import LEFT, Style
from firmware.ui.screen.palette import AMBER, CONFETTI, CREAM, PINK, SLATE, TAN
from firmware.ui.screen.sheet import Area, Sheet, area
from firmware.ui.screen.typefaces import SCRIPT

_GAP, _TALLEST_ROW = 10, 76


def draw(canvas: Canvas, scene: WhoBuys) -> None:
    stage = canvas.layout.stage.inflate(0, -6)
    if canvas.layout.upright:
        sign = Rect(stage.topleft, (stage.width, stage.height * 60 // 100))
        slate = Rect(stage.left, sign.bottom + _GAP, stage.width, stage.height - sign.height - _GAP)
    else:
        sign = Rect(stage.topleft, (stage.width * 62 // 100, stage.height))
        slate = Rect(sign.right + _GAP, stage.top, stage.width - sign.width - _GAP, stage.height)
    canvas.scenery(_buyers, area(showcase.draw(canvas, sign, chasing=True)), scene.buyers)
    canvas.scenery(_tally, area(slate), scene.standings)


def _buyers(sheet: Sheet, window: Area, buyers: tuple[str, ...]) -> None:
    room = Rect(window).inflate(-36, -24)
    names = Rect(room.topleft, (room.width, room.height * 70 // 100))
    for name, box in zip(buyers, grid(names, len(buyers), 1), strict=True):
        sheet.write(name, box, Style(190, AMBER, lit=True))
    verdict = sheet.words.say("buys the round!") if len(buyers) == 1 else sheet.words.say("split the round!")
    sheet.write(
        verdict,
        Rect(names.bottomleft, (room.width, room.height - names.height)),
        Style(76, PINK, face=SCRIPT, lit=True),
    )


def _tally(sheet: Sheet, where: Area, standings: tuple[Standing, ...]) -> None:
    box, rows = Rect(where), len(standings) + 1
    sheet.panel(box, SLATE, edge=6, radius=20)
    inside = centred((box.width - 44, min(box.height - 24, rows * _TALLEST_ROW)), box.center)
    heading, *lines = grid(inside, rows, 1)
    for title, cell in zip((sheet.words.say("Won"), sheet.words.say("Last")), _cells(heading)[1:], strict=True):
        sheet.write(title, cell, Style(32, TAN))
    for standing, line, colour in zip(standings, lines, CONFETTI, strict=False):
        name, won, last = _cells(line)
        sheet.write(standing.name, name, Style(46, colour, LEFT))
        sheet.write(str(standing.won), won, Style(46, CREAM))
        sheet.write(str(standing.last), last, Style(46, CREAM))


def _cells(line: Rect) -> list[Rect]:
    name, figures = columns(line, 2)
    return [name, *columns(figures, 2, gap=6)]


def _poster(sheet: Sheet, x: int, y: int) -> None:
    sheet.put(rotozoom(symbol(sheet.unit, "mug"), 10, 0.9), (x - 26, y - 8))
    sheet.put(rotozoom(dice.die(sheet.unit, 4, held=True), -14, 0.85), (x + 56, y + 40))


LOOK = Look(WhoBuys, draw, _poster)
