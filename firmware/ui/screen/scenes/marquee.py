"""The bar's name in lights."""

from firmware.controller.scenes import Marquee
from firmware.ui.screen import showcase
from firmware.ui.screen.art import signs
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.sheet import Sheet


def draw(canvas: Canvas, _marquee: Marquee) -> None:
    showcase.draw(canvas, chasing=True)
    canvas.scenery(_name)


def _name(sheet: Sheet) -> None:
    sheet.put(signs.house_sign(sheet.unit), showcase.WINDOW.center)
