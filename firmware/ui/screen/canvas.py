"""One frame. Drawings ask it about time, and so it learns when the next frame is due."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Concatenate, NamedTuple, ParamSpec

from cachetools import LRUCache, cached
from pygame import Rect

from firmware.controller.scenes import Scene
from firmware.controller.view import View
from firmware.ui.moments import elapsed
from firmware.ui.screen.layout import Layout
from firmware.ui.screen.paint import Size
from firmware.ui.screen.pen import Point
from firmware.ui.screen.sheet import Sheet
from firmware.words import Words

FRAME = 1 / 60
_KEPT_SHEETS, _KEPT_SCREENS = 384, 3  # and screenfuls of lettering

_Facts = ParamSpec("_Facts")


class Glide(NamedTuple):
    """A value on its way from one level to another."""

    start: float
    origin: float
    target: float


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 3


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _weight(sheet: Sheet) -> float:
    """The share of the cache that a drawing takes. A page of words holds a megabyte of lettering."""
    lettering = sum(line.w * line.h for writing in sheet.writings for line in writing.lines)
    return max(1 / _KEPT_SHEETS, lettering / (_KEPT_SCREENS * sheet.size[0] * sheet.size[1]))


@cached(LRUCache(maxsize=1, getsizeof=_weight))
def _drawn(size: Size, words: Words, drawing: Callable[..., None], /, *facts: object, **named: object) -> Sheet:
    sheet = Sheet(size, words)
    drawing(sheet, *facts, **named)
    return sheet


class Canvas(Sheet):
    """One frame. What is put on it directly is painted afresh whenever any of it moves; scenery lies behind that."""

    def __init__(self, size: Size, view: View, now: float, last: "Canvas | None") -> None:
        """Starts a frame. Without a `last` one to move on from, everything is drawn where it will settle."""
        super().__init__(size, view.words)
        self.view, self.now = view, now
        self.backdrops: list[Sheet] = []
        self.lines = view.page.lines
        """What is left to be written under the scene."""
        self.result_boxes: list[Rect] = [self.layout.stage]
        """The scenery that a celebration must leave in sight. A drawing may narrow it down."""
        self.due = math.inf
        self._glides: dict[Hashable, Glide] = {}
        self._last_glides = last._glides if last else None

    def scenery(
        self, drawing: Callable[Concatenate[Sheet, _Facts], None], *facts: _Facts.args, **named: _Facts.kwargs
    ) -> None:
        """Adds a still drawing that depends on these facts alone. It costs nothing until they change."""
        self.backdrops.append(_drawn(self.size, self.words, drawing, *facts, **named))

    def overlay(
        self, drawing: Callable[Concatenate[Sheet, _Facts], None], *facts: _Facts.args, **named: _Facts.kwargs
    ) -> None:
        """Adds a drawing as `scenery` does, but in front of what has been put so far."""
        sheet = _drawn(self.size, self.words, drawing, *facts, **named)
        self.sprites += sheet.sprites
        self.writings += sheet.writings

    @property
    def seconds(self) -> float:
        """The time into the view's motion, which is infinite at rest."""
        return elapsed(self.view, self.now)

    def during(self, start: float, seconds: float) -> float:
        """Returns a share that runs from 0 to 1 over that part of the view's motion."""
        return self.progress(self.view.motion.start + start, seconds) if self.view.motion else 1.0

    def progress(self, start: float, seconds: float) -> float:
        """Returns a share that runs from 0 to 1, starting at that time on the clock."""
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
        """Returns a share that runs from 0 to 1, starting when frames begin to ask by this name."""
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


class Look(NamedTuple):
    """What a game gives the screen."""

    scene: type[Scene]
    draw: Callable[[Canvas, Any], None]
    poster: Callable[[Sheet, int, int], None]  # an emblem of up to 210 by 180, round that centre
    art: Callable[[Layout], Iterable[object]] = lambda _layout: ()  # pictures to draw ahead of need, one at a time
