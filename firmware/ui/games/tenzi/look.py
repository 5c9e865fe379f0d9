"""The dice table: a throw tumbles in, and the dice that match slide down to the rack."""

import math
import random
from functools import lru_cache

from pygame import Rect
from pygame.transform import rotozoom

from firmware.controller.flows.tenzi import Throw
from firmware.games.tenzi.dice import NAMES
from firmware.ui.games.tenzi import dice
from firmware.ui.moments import cheer
from firmware.ui.screen.art.room import baize
from firmware.ui.screen.canvas import Canvas, Look, between, ease_out
from firmware.ui.screen.layout import Layout, centred, grid
from firmware.ui.screen.lettering import Style
from firmware.ui.screen.palette import AMBER, CONFETTI, DIM, GLASS, GOLD, IRON, TAN
from firmware.ui.screen.pen import Point
from firmware.ui.screen.sheet import Sheet
from firmware.ui.screen.typefaces import SCRIPT

_BLUE_BAIZE = (22, 78, 128)
_RACK_PITCH = 108
_SLIDE_SECONDS = 0.3


def draw(canvas: Canvas, throw: Throw) -> None:
    rolled = canvas.during(0, throw.lands) if throw.thrown else 1.0
    target = throw.target if rolled == 1 or throw.held_before else None
    say = canvas.words.say
    counters = (say("PLAYER"), say("HELD")) if throw.players else (say("THROW"), say("TARGET"))
    canvas.scenery(_table, throw.size, counters)
    if target:
        canvas.scenery(_racked, throw.size, target, throw.held_before)
    if throw.players:
        canvas.scenery(_standings, throw, landed=rolled == 1)
    else:
        canvas.result_boxes = [*_counters(canvas.layout), _shelf(canvas.layout, throw.size)]
        canvas.scenery(_score, throw.throws, target)
    rack = _rack(canvas.layout, throw.size)
    waiting = tuple(at % 6 + 1 for at in range(throw.size - throw.held_before))
    faces = throw.thrown or waiting
    free = iter(rack[throw.held_before :])
    slid = _slid(canvas, throw)
    lying, matching = [], []
    for at, (face, (place, tilt)) in enumerate(
        zip(faces, _scatter(canvas.layout, len(faces), throw.throws), strict=True)
    ):
        if rolled < 1:
            _tumble(canvas, at, place, rolled)
        elif throw.thrown and face == throw.target and slid > 0:
            matching.append((face, between(place, next(free), ease_out(slid))))
        else:
            lying.append((face, tilt, place))
    canvas.scenery(_lying, tuple(lying), faint=not throw.thrown)
    if cheer(canvas.view.outcome) and throw.held == throw.size:
        canvas.overlay(_call, f"{NAMES[throw.size]}!")
    for face, place in matching:
        canvas.put(dice.die(canvas.unit, face, held=True), place)


def _lying(sheet: Sheet, spots: tuple[tuple[int, int, Point], ...], faint: bool) -> None:
    for face, tilt, place in spots:
        sheet.put(dice.askew(sheet.unit, face, tilt), place, opacity=0.5 if faint else 1)


def _slid(canvas: Canvas, throw: Throw) -> float:
    """Returns how far the matching dice have slid. They go last, which leaves a moment to read the throw."""
    end = canvas.view.motion.seconds if canvas.view.motion else 0.0
    start = max(throw.lands, end - _SLIDE_SECONDS)
    return canvas.during(start, end - start)


def _call(sheet: Sheet, call: str) -> None:
    sheet.write(call, _cloth(sheet.layout), Style(150, AMBER, face=SCRIPT, lit=True))


def _counters(layout: Layout) -> list[Rect]:
    """The boxes for the number of throws and for the target."""
    stage = layout.stage
    return [Rect(x, stage.top + 26, 150, 156 if layout.upright else 180) for x in (stage.left + 30, stage.right - 180)]


def _shelf(layout: Layout, size: int) -> Rect:
    rows = 2 if layout.upright and size > 5 else 1
    shelf = Rect(0, 0, math.ceil(size / rows) * _RACK_PITCH + 16, rows * 100 + 14)
    shelf.midbottom = layout.stage.centerx, layout.stage.bottom - 22
    return shelf


def _rack(layout: Layout, size: int) -> list[Point]:
    shelf = _shelf(layout, size).inflate(-16, -14)
    return [cell.center for cell in grid(shelf, size, shelf.width // _RACK_PITCH)]


def _cloth(layout: Layout) -> Rect:
    """Where the dice land."""
    stage, counter = layout.stage, _counters(layout)[0]
    left, top = (stage.left + 24, counter.bottom) if layout.upright else (counter.right + 10, counter.top)
    return Rect(left, top, 2 * (stage.centerx - left), _shelf(layout, max(NAMES)).top - top)


def _table(sheet: Sheet, size: int, counters: tuple[str, str]) -> None:
    layout = sheet.layout
    sheet.put(baize(sheet.unit, layout.stage.size, _BLUE_BAIZE), layout.stage.center)
    for box, name in zip(_counters(layout), counters, strict=True):
        sheet.panel(box, GLASS)
        sheet.write(name, Rect(box.x, box.y + 6, box.w, 36), Style(29, TAN))
    sheet.panel(_shelf(layout, size), GLASS, radius=22)
    for x, y in _rack(layout, size):
        sheet.panel(centred((86, 86), (x - 1, y - 2)), GLASS, IRON, edge=2, radius=16)


def _readouts(layout: Layout) -> list[Rect]:
    return [Rect(box.x + 8, box.y + 40, box.w - 16, box.h - 40) for box in _counters(layout)]


def _standings(sheet: Sheet, throw: Throw, landed: bool) -> None:
    """Whose throw it is, and how far each player has got."""
    turn, table = _readouts(sheet.layout)
    sheet.write(str(throw.player), turn, Style(96, CONFETTI[throw.player - 1]))
    for (player, held), row in zip(throw.players, grid(table.inflate(0, -8), len(throw.players), 1), strict=True):
        shown = held if landed or player != throw.player else throw.held_before
        given = throw.names[player - 1] if throw.names else ""
        name = given[:3] or sheet.words.say("P{number}", number=player)
        sheet.write(f"{name}  {shown}/{throw.size}", row, Style(40, CONFETTI[player - 1]))


def _racked(sheet: Sheet, size: int, target: int, held: int) -> None:
    for place in _rack(sheet.layout, size)[:held]:
        sheet.put(dice.die(sheet.unit, target, held=True), place)


def _score(sheet: Sheet, throws: int, target: int | None) -> None:
    count, aim = _readouts(sheet.layout)
    sheet.write(str(throws), count, Style(96, GOLD))
    if target is None:
        sheet.write("?", aim, Style(76, DIM, face=SCRIPT))
    else:
        sheet.put(dice.die(sheet.unit, target, held=True), aim.center)


@lru_cache(maxsize=4)
def _scatter(layout: Layout, count: int, throws: int) -> list[tuple[Point, int]]:
    """Where each die comes to rest, and at what angle. No two touch."""
    chance, cloth = random.Random(throws), _cloth(layout)
    across = count if count <= 5 else math.ceil(count / 2)
    cells = grid(centred((min(cloth.width, 160 * across), min(cloth.height, 280)), cloth.center), count, across)
    play = [min(34, max(0, side - 110) / 2) for side in cells[0].size]
    return [
        ((x + chance.uniform(-1, 1) * play[0], y + chance.uniform(-1, 1) * play[1]), chance.choice(dice.TILTS))
        for x, y in (cell.center for cell in cells)
    ]


def _tumble(canvas: Canvas, number: int, place: Point, rolled: float) -> None:
    stage, travelled = canvas.layout.stage, ease_out(rolled)
    x, y = between((stage.centerx + 40 * (number % 5 - 2), stage.bottom + 80 + 50 * (number % 3)), place, travelled)
    bounce = 40 * abs(math.sin(math.pi * rolled * (2 + number % 2))) * (1 - rolled)
    step = int(number * 7 + rolled * (22 + 3 * (number % 4))) % dice.TUMBLES
    canvas.put(dice.tumbling(canvas.unit, step), (x, y - bounce), clip=stage.inflate(-28, -28))


def _poster(sheet: Sheet, x: int, y: int) -> None:
    sheet.put(dice.tumbling(sheet.unit, 3), (x - 46, y - 16))
    sheet.put(rotozoom(dice.die(sheet.unit, 6, held=True), -14, 1), (x + 52, y + 28))


LOOK = Look(Throw, draw, _poster, lambda layout: dice.every_picture(layout.unit))
