"""What the LED reels should be showing, dot for dot."""

from functools import lru_cache

from pygame import Surface

from firmware.controller.scenes import LedTest
from firmware.ui.leds import ROWS, led_frame
from firmware.ui.screen import board
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import STAGE
from firmware.ui.screen.palette import RED
from firmware.ui.screen.pen import Pen
from firmware.ui.screen.sheet import Sheet

_PITCH = 38


def draw(canvas: Canvas, _test: LedTest) -> None:
    canvas.scenery(_modules, led_frame(canvas.view, canvas.now))


def _modules(sheet: Sheet, frame: bytes) -> None:
    board.draw(sheet, STAGE)
    for at, bits in enumerate(frame):
        module, row = divmod(at, ROWS)
        for column in range(ROWS):
            x = STAGE.centerx + ((module - 1) * (ROWS + 1) + column - 3.5) * _PITCH
            sheet.put(_dot(sheet.unit, bool(bits << column & 0x80)), (x, STAGE.centery + (row - 3.5) * _PITCH))


@lru_cache(maxsize=2)
def _dot(unit: float, lit: bool) -> Surface:
    pen = Pen(unit * _PITCH / 100)
    pen.dot((50, 50), 44 if lit else 26, RED if lit else (58, 48, 50))
    if lit:
        pen.dot((50, 50), 24, (255, 190, 160))
    return pen.picture()
