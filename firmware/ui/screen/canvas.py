"""One frame, as a list of pictures and where they go.

Drawings work in layout units on a 1200x720 sheet, which is scaled and centred to suit the screen.
They ask the canvas about time, and so it learns when the next frame is due.
"""

import math
from collections.abc import Hashable
from typing import NamedTuple

from pygame import Rect, Surface

from firmware.controller.view import View
from firmware.ui.moments import elapsed
from firmware.ui.screen.lettering import Fitted, Style, fit, letters
from firmware.ui.screen.paint import Size, plate
from firmware.ui.screen.palette import BRASS, Blend
from firmware.ui.screen.pen import Point
from firmware.ui.screen.shaping import line_height

SHEET = Rect(0, 0, 1200, 720)
FRAME = 1 / 60


class Sprite(NamedTuple):
    image: Surface
    corner: tuple[int, int]
    area: tuple[int, int, int, int]  # the pixels that it may touch
    alpha: int


class Writing(NamedTuple):
    """Text as it was laid out, in pixels."""

    fitted: Fitted
    box: Rect
    lines: list[Rect]


class Glide(NamedTuple):
    start: float
    origin: float
    target: float


def scale_for(size: Size) -> float:
    return min(size[0] / SHEET.width, size[1] / SHEET.height)


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 3


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Canvas:
    def __init__(self, size: Size, view: View, now: float, last: "Canvas | None") -> None:
        """Without a `last` frame to move on from, everything is drawn where it will settle."""
        self.view, self.now = view, now
        self.unit = scale_for(size)
        self.sprites: list[Sprite] = []
        self.writings: list[Writing] = []
        self.due = math.inf
        self._origin = (size[0] - SHEET.width * self.unit) / 2, (size[1] - SHEET.height * self.unit) / 2
        self._glides: dict[Hashable, Glide] = {}
        self._last_glides = last._glides if last else None

    def put(self, image: Surface, centre: Point, *, clip: Rect | None = None, opacity: float = 1) -> None:
        width, height = image.get_size()
        left = round(self._origin[0] + centre[0] * self.unit - width / 2)
        top = round(self._origin[1] + centre[1] * self.unit - height / 2)
        area = Rect(left, top, width, height)
        if clip:
            area = area.clip(self._in_pixels(clip))
        if area and opacity > 0:
            self.sprites.append(
                Sprite(image, (left, top), (area.x, area.y, area.w, area.h), round(255 * opacity))
            )

    def panel(self, box: Rect, fill: Blend, rim: Blend = BRASS, edge: float = 3, radius: float = 12) -> None:
        self.put(plate(self.unit, box.size, fill, rim, edge, radius), (box.x + box.w / 2, box.y + box.h / 2))

    def write(self, text: str, box: Rect, style: Style, *, opacity: float = 1) -> None:
        if not text:
            return
        fitted = fit(text, box.size, style.size, style.face)
        room = self._in_pixels(box)
        pitch = int(int(fitted.size * self.unit) * line_height(style.face))
        top = room.top + (room.height - pitch * len(fitted.lines)) // 2
        placed = []
        for row, line in enumerate(fitted.lines):
            image, size = letters(self.unit, line, style._replace(size=fitted.size), room.width)
            placed.append(
                Rect((room.left + int((room.width - size[0]) * style.align), top + row * pitch), size)
            )
            area = image.get_rect(center=placed[-1].center)
            self.sprites.append(
                Sprite(image, area.topleft, (area.x, area.y, area.w, area.h), round(255 * opacity))
            )
        self.writings.append(Writing(fitted, room, placed))

    @property
    def seconds(self) -> float:
        """Into the view's motion; infinite at rest."""
        return elapsed(self.view, self.now)

    def during(self, start: float, seconds: float) -> float:
        """From 0 to 1 over that part of the view's motion."""
        return self.progress(self.view.motion.start + start, seconds) if self.view.motion else 1.0

    def progress(self, start: float, seconds: float) -> float:
        """From 0 to 1, starting at that time on the clock."""
        if self.now >= start + seconds:
            return 1.0
        self.due = min(self.due, max(start, self.now + FRAME))
        return (self.now - start) / seconds if self.now > start else 0.0

    def beat(self, seconds: float) -> int:
        """A count that goes up that often."""
        count = math.floor(self.now / seconds + 1e-6)
        self.due = min(self.due, (count + 1) * seconds)
        return count

    def entrance(self, name: Hashable, seconds: float) -> float:
        """From 0 to 1, starting with the first of an unbroken run of frames that ask by this name."""
        return self.rise(name, 1, seconds, first=0)

    def rise(self, name: Hashable, target: float, seconds: float, *, first: float | None = None) -> float:
        """A value that climbs to its target over that time, but falls at once."""
        glide = Glide(-math.inf, target, target)
        if self._last_glides is not None:
            glide = self._last_glides.get(name, glide if first is None else Glide(self.now, first, target))
        share = self.progress(glide.start, seconds)
        value = glide.target if share == 1 else glide.origin + (glide.target - glide.origin) * share
        if target != glide.target:
            glide = Glide(self.now, value, target) if target > value else Glide(-math.inf, target, target)
            self.progress(glide.start, seconds)
        self._glides[name] = glide
        return min(value, target)

    def _in_pixels(self, box: Rect) -> Rect:
        left, right = (round(self._origin[0] + x * self.unit) for x in (box.left, box.right))
        top, bottom = (round(self._origin[1] + y * self.unit) for y in (box.top, box.bottom))
        return Rect(left, top, right - left, bottom - top)
