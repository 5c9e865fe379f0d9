"""An answer being dialled, in a lit window."""

from pygame import Rect

from firmware.controller.scenes import Dial
from firmware.ui.screen import showcase
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.lettering import Style
from firmware.ui.screen.palette import AMBER, INK, LAMP, TAN
from firmware.ui.screen.sheet import Sheet


def draw(canvas: Canvas, dial: Dial) -> None:
    showcase.draw(canvas, chasing=False)
    canvas.scenery(_answer, dial)


def _answer(sheet: Sheet, dial: Dial) -> None:
    room = showcase.WINDOW.inflate(-48, -120)
    if dial.next_letter:
        tile = Rect(room.right - 110, room.top + 40, 110, 132)
        sheet.write("NEXT", Rect(tile.x, room.top + 4, tile.w, 32), Style(26, TAN))
        sheet.panel(tile, LAMP)
        sheet.write(dial.next_letter.replace(" ", "space"), tile.inflate(-14, -10), Style(96, INK))
        room.width -= tile.width + 20
    sheet.write(dial.value, room, Style(150, AMBER, lit=True))
