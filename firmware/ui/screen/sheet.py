"""A list of pictures and where they go.

Drawings work in layout units, and find their room in `layout`.
"""

from copy import copy
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface
from pygame.mask import from_surface
from pygame.transform import scale

from firmware.ui.screen.layout import layout_for
from firmware.ui.screen.lettering import Fitted, Style, figure, fit, letters
from firmware.ui.screen.paint import Size, plate
from firmware.ui.screen.palette import BRASS, Blend
from firmware.ui.screen.pen import Point
from firmware.ui.screen.shaping import line_height
from firmware.words import Words

Area = tuple[int, int, int, int]
Sprite = tuple[Surface, Area, Area]
"""A picture, the pixels that it covers, and the part of it that goes there: what `Surface.blits` takes."""

_FADES = 8
_WIDEST_PLATE, _NARROW_PLATE = 210, 128  # a quarter of the narrow one must hold any corner


class Writing(NamedTuple):
    """Text as it was laid out, in pixels."""

    fitted: Fitted
    box: Rect
    lines: list[Rect]


def area(box: Rect) -> Area:
    """A box as a fact for `Canvas.scenery`, which cannot take a Rect."""
    return box.x, box.y, box.w, box.h


class Sheet:
    """A list of pictures and texts, placed in layout units."""

    def __init__(self, size: Size, words: Words) -> None:
        self.size, self.layout, self.words = size, layout_for(size), words
        self.unit = self.layout.unit
        self.sprites: list[Sprite] = []
        self.writings: list[Writing] = []
        self._left = self._top = 0.0

    def zoomed(self, zoom: float, origin: Point) -> "Sheet":
        """The same sheet in larger or smaller units, with (0, 0) at that point."""
        inner = copy(self)
        inner._left, inner._top = self._left + origin[0] * self.unit, self._top + origin[1] * self.unit
        inner.unit = self.unit * zoom
        return inner

    def put(self, image: Surface, centre: Point, *, clip: Rect | None = None, opacity: float = 1) -> None:
        width, height = image.get_size()
        left = int(self._left + centre[0] * self.unit - width / 2 + 0.5)
        top = int(self._top + centre[1] * self.unit - height / 2 + 0.5)
        image = image if opacity == 1 else _faded(image, round(opacity * _FADES))
        if clip is None:
            self.sprites.append((image, (left, top, width, height), (0, 0, width, height)))
            return
        x, y, width, height = self._in_pixels(clip).clip(left, top, width, height)
        if width and height:
            self.sprites.append((image, (x, y, width, height), (x - left, y - top, width, height)))

    def panel(self, box: Rect, fill: Blend, rim: Blend = BRASS, edge: float = 3, radius: float = 12) -> None:
        if box.width <= _WIDEST_PLATE:
            self.put(plate(self.unit, box.size, fill, rim, edge, radius), (box.x + box.w / 2, box.y + box.h / 2))
            return
        # A wide one is the two ends of a narrow one with its middle repeated, which saves megabytes.
        image, whole = plate(self.unit, (_NARROW_PLATE, box.height), fill, rim, edge, radius), self._in_pixels(box)
        width, height = image.get_size()
        end = width // 4
        middle, last = _middle(image), whole.right - end
        step = middle.get_width()
        pieces = [(middle, x, 0, min(step, last - x)) for x in range(whole.x + end, last, step)]
        for piece, x, source, across in ((image, whole.x, 0, end), *pieces, (image, last, width - end, end)):
            self.sprites.append((piece, (x, whole.y, across, height), (source, 0, across, height)))

    def write(self, text: str, box: Rect, style: Style) -> None:
        if not text:
            return
        fitted = fit(text, box.size, style.size, style.face)
        room = self._in_pixels(box)
        pitch = int(int(fitted.size * self.unit) * line_height(style.face))
        top = room.top + (room.height - pitch * len(fitted.lines)) // 2
        placed = []
        for row, line in enumerate(fitted.lines):
            image, size = letters(self.unit, line, style._replace(size=fitted.size), room.width)
            placed.append(Rect((room.left + int((room.width - size[0]) * style.align), top + row * pitch), size))
            x, y, width, height = image.get_rect(center=placed[-1].center)
            self.sprites.append((image, (x, y, width, height), (0, 0, width, height)))
        self.writings.append(Writing(fitted, room, placed))

    def write_figures(self, text: str, longest: str, box: Rect, style: Style) -> None:
        """Writes a count that changes with each frame, at the size that fits `longest`, from letters that are kept."""
        size = fit(longest, (box.width * 9 // 10, box.height), style.size, style.face).size
        images = [figure(self.unit, character, style._replace(size=size)) for character in text]
        room = self._in_pixels(box)
        line = Rect(0, 0, sum(image.get_width() for image in images), int(size * self.unit * line_height(style.face)))
        line.center, left = room.center, room.centerx - line.width // 2
        for image in images:
            width, height = image.get_size()
            self.sprites.append((image, (left, line.centery - height // 2, width, height), (0, 0, width, height)))
            left += width
        self.writings.append(Writing(Fitted((text,), size, True), room, [line]))

    def _in_pixels(self, box: Rect) -> Rect:
        unit = self.unit
        left, top = int(self._left + box.x * unit + 0.5), int(self._top + box.y * unit + 0.5)
        right, bottom = int(self._left + box.right * unit + 0.5), int(self._top + box.bottom * unit + 0.5)
        return Rect(left, top, right - left, bottom - top)


@lru_cache(maxsize=12)
def _middle(narrow: Surface) -> Surface:
    """A plate without its ends. One that hides what is behind it has no alpha, and is copied rather than blended."""
    width, height = narrow.get_size()
    column = narrow.subsurface(width // 2, 0, 1, height)
    if from_surface(column, 254).count() == height:
        solid = Surface((1, height), 0, 32)
        solid.blit(column, (0, 0))
        column = solid
    return scale(column, (width, height))


@lru_cache(maxsize=32)
def _faded(image: Surface, level: int) -> Surface:
    faded = image.copy()
    faded.set_alpha(255 * level // _FADES)
    return faded
