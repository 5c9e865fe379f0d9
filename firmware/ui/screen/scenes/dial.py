"""An answer being dialled, in a lit window."""

from pygame import Rect

from firmware.controller.scenes import Dial
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import STAGE
from firmware.ui.screen.lettering import Style
from firmware.ui.screen.palette import AMBER, GLASS, INK, LAMP, LEATHER, TAN
from firmware.ui.screen.scenes import trimmings

_CASE = STAGE.inflate(-388, -100)
_WINDOW = _CASE.inflate(-76, -76)


def draw(canvas: Canvas, dial: Dial) -> None:
    trimmings.wall_signs(canvas)
    canvas.panel(_CASE, LEATHER, edge=4, radius=26)
    canvas.panel(_WINDOW, GLASS)
    trimmings.bulbs(canvas, _CASE.inflate(-42, -42), chasing=False)
    room = _WINDOW.inflate(-48, -24)
    if dial.next_letter:
        tile = Rect(room.right - 110, room.top + 40, 110, 132)
        canvas.write("NEXT", Rect(tile.x, room.top + 4, tile.w, 32), Style(26, TAN))
        canvas.panel(tile, LAMP)
        canvas.write(dial.next_letter.replace(" ", "space"), tile.inflate(-14, -10), Style(96, INK))
        room.width -= tile.width + 20
    canvas.write(dial.value, room, Style(120, AMBER, lit=True))
