"""A drawing for each kind of scene: the cabinet's own, and the games'."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pygame import Rect, Surface

from firmware.controller.scenes import Dial, LedTest, Marquee, PairingCode, Payout, Prize, Scene
from firmware.controller.view import Bar
from firmware.ui.led_glyphs import COLOURS, ROWS
from firmware.ui.leds import led_picture
from firmware.ui.registry import declared
from firmware.ui.screen import board, pairing, payout, showcase
from firmware.ui.screen.art import signs
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import centred
from firmware.ui.screen.lettering import Style
from firmware.ui.screen.paint import pixels
from firmware.ui.screen.palette import AMBER, INK, LAMP, PINK, TAN, WHITE, Colour
from firmware.ui.screen.pen import Pen
from firmware.ui.screen.sheet import Area, Sheet, area
from firmware.ui.screen.typefaces import SCRIPT

Drawing = Callable[[Canvas, Any], None]
_PITCH = 38


def _marquee(canvas: Canvas, _marquee: Marquee) -> None:
    canvas.scenery(_name, area(showcase.draw(canvas, chasing=True)), canvas.view.bar.name, canvas.view.bar.logo)


def _name(sheet: Sheet, window: Area, name: str, logo_file: str) -> None:
    room = Rect(window).inflate(-40, -30)
    if logo_file and (picture := signs.logo(logo_file, pixels(sheet.unit, (room.width, room.height * 0.68)))):
        sheet.put(picture, (room.centerx, room.top + room.height * 0.34))
        room = Rect(room.x, room.bottom - room.height * 0.3, room.width, room.height * 0.3)
    elif name == Bar().name:
        sheet.put(signs.house_sign(sheet.unit * min(room.width / 620, room.height / 280)), room.center)
        return
    sheet.write(name, room, Style(190, PINK, face=SCRIPT, lit=True))


def _dial(canvas: Canvas, dial: Dial) -> None:
    canvas.scenery(_answer, area(showcase.draw(canvas)), dial)


def _answer(sheet: Sheet, window: Area, dial: Dial) -> None:
    room = centred((window[2] - 48, 230), Rect(window).center)
    if dial.next_letter:
        tile = Rect(room.right - 130, room.top + 50, 130, 156)
        sheet.write(sheet.words.say("NEXT"), Rect(tile.x, room.top + 8, tile.w, 40), Style(32, TAN))
        sheet.panel(tile, LAMP)
        letter = sheet.words.say("space") if dial.next_letter == " " else dial.next_letter
        sheet.write(letter, tile.inflate(-14, -10), Style(120, INK))
        room.width -= tile.width + 20
    sheet.write(dial.value, room, Style(190, AMBER, lit=True))


def _led_test(canvas: Canvas, _test: LedTest) -> None:
    """What the LED reels should be showing, dot for dot."""
    canvas.scenery(_modules, led_picture(canvas.view, canvas.now))


def _modules(sheet: Sheet, frame: bytes) -> None:
    stage = sheet.layout.stage
    board.draw(sheet, stage)
    panel = sheet.zoomed(min(1.1, stage.width / (29 * _PITCH)), stage.center)
    for at, letter in enumerate(frame.decode()):
        module, row, column = at // ROWS**2, at // ROWS % ROWS, at % ROWS
        x = ((module - 1) * (ROWS + 1) + column - 3.5) * _PITCH
        panel.put(_dot(panel.unit, COLOURS.get(letter)), (x, (row - 3.5) * _PITCH))


@lru_cache(maxsize=5)
def _dot(unit: float, colour: Colour | None) -> Surface:
    pen = Pen(unit * _PITCH / 100)
    pen.dot((50, 50), 44 if colour else 26, colour or (58, 48, 50))
    if colour:
        pen.dot((50, 50), 18, WHITE)
    return pen.picture()


_OWN_DRAWINGS: dict[type[Scene], Drawing] = {
    Marquee: _marquee,
    Dial: _dial,
    Payout: payout.draw,
    Prize: payout.draw_prize,
    PairingCode: pairing.draw,
    LedTest: _led_test,
}


def drawing_for(scene: Scene | None) -> Drawing | None:
    """Returns the function that draws a scene, if any. The games' looks are loaded when first needed."""
    if scene is None:
        return None
    if type(scene) in _OWN_DRAWINGS:
        return _OWN_DRAWINGS[type(scene)]
    return next((look.draw for look in declared("look").values() if look.scene is type(scene)), None)
