"""The bar's name in lights."""

from firmware.controller.scenes import Marquee
from firmware.ui.screen.art import signs
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import STAGE
from firmware.ui.screen.palette import GLASS, LEATHER
from firmware.ui.screen.scenes import trimmings

_SIGN = STAGE.inflate(-388, -4)


def draw(canvas: Canvas, _marquee: Marquee) -> None:
    trimmings.wall_signs(canvas)
    canvas.panel(_SIGN, LEATHER, edge=4, radius=26)
    canvas.panel(_SIGN.inflate(-76, -76), GLASS)
    canvas.put(signs.house_sign(canvas.unit), _SIGN.center)
    trimmings.bulbs(canvas, _SIGN.inflate(-42, -42), chasing=True)
