"""Composes each frame, and repaints only where it differs from the last."""

from collections.abc import Iterable, Iterator

from pygame import SRCALPHA, Rect, Surface

from firmware.controller.view import Page, View
from firmware.ui.moments import win_at
from firmware.ui.screen import board, celebration, meters, panels, posters, scenes
from firmware.ui.screen.art.room import room
from firmware.ui.screen.canvas import FRAME, Canvas
from firmware.ui.screen.paint import Size
from firmware.ui.screen.palette import finish_of
from firmware.ui.screen.sheet import Sheet, Sprite, Writing
from firmware.ui.screen.warm_up import warm_up

LONGEST_REST = 1.0


class Screen:
    """The cabinet's picture, in three layers: the room, the scenery on it, and what moves in front."""

    def __init__(self, size: Size) -> None:
        self._room = room(size)
        self._scenery = self._room.copy()
        self.surface = self._room.copy()
        self._canvas: Canvas | None = None
        self._warming: Iterator[object] = iter(())
        self._warm = False

    def draw(self, view: View, now: float, *, settled: bool = False) -> list[Rect]:
        """Returns the areas that changed. `settled` finishes counting and fading at once, for a picture."""
        last = self._canvas
        if last and not settled and last.now <= now < last.due - FRAME / 2 and last.view == view:
            self._warm = next(self._warming, None) is None
            return []
        canvas = self._canvas = Canvas(self.surface.get_size(), view, now, None if settled else last)
        _compose(canvas)
        backdrops, sprites = (last.backdrops, last.sprites) if last else ([], [])
        changed = []
        if backdrops != canvas.backdrops:
            scenery = _sprites(canvas.backdrops)
            changed = _repaint(self._scenery, _differences(_sprites(backdrops), scenery), self._room, scenery)
        changed += _differences(sprites, canvas.sprites)
        return _repaint(self.surface, changed if last else [self.surface.get_rect()], self._scenery, canvas.sprites)

    def prepare(self, pages: Iterable[Page]) -> None:
        """After the first frame: spends idle frames on getting these pages, and the games' art, ready."""
        assert self._canvas is not None
        self._warming, self._warm = warm_up(self._canvas, pages, _compose), False

    def next_frame(self, now: float) -> float:
        """When to draw again, unless the view changes first."""
        if self._canvas is None:
            return now
        return max(now, min(self._canvas.due, now + (LONGEST_REST if self._warm else FRAME)))

    @property
    def writings(self) -> list[Writing]:
        """The text of the last frame, and where it went."""
        sheets = [*self._canvas.backdrops, self._canvas] if self._canvas else []
        return [writing for sheet in sheets for writing in sheet.writings]


def _differences(before: list[Sprite], after: list[Sprite]) -> list[Rect]:
    """Returns the areas of the sprites that have come or gone."""
    return [Rect(area) for _, area, _ in set(before).symmetric_difference(after)]


def _repaint(surface: Surface, areas: list[Rect], background: Surface, sprites: list[Sprite]) -> list[Rect]:
    """Paints the background and then the sprites, but only in those areas. Returns what it has painted."""
    whole, places = surface.get_rect(), [Rect(area) for _, area, _ in sprites]
    lowest: Sprite = (background, (0, 0, *whole.size), (0, 0, *whole.size))
    patches = _merged([area.clip(whole) for area in areas])
    for patch in patches:
        layers = [lowest]
        for index in patch.collidelistall(places):
            if places[index].contains(patch) and not sprites[index][0].get_flags() & SRCALPHA:
                layers.clear()  # it hides everything behind it
            layers.append(sprites[index])
        surface.set_clip(patch)
        surface.blits(layers, False)
    surface.set_clip(None)
    return patches


def _sprites(sheets: list[Sheet]) -> list[Sprite]:
    return [sprite for sheet in sheets for sprite in sheet.sprites]


def _compose(canvas: Canvas) -> None:
    page, win = canvas.view.page, win_at(canvas.view, canvas.now)
    if win and page.scene and celebration.takes_the_screen(win):
        celebration.draw_jackpot(canvas, win)
        return
    canvas.scenery(panels.counter, finish_of(canvas.view.balances.mode))
    if drawing := scenes.drawing_for(page.scene):
        drawing(canvas, page.scene)
        celebration.draw_foot(canvas, win)
    else:
        _without_scene(canvas)
    panels.header(canvas)


def _without_scene(canvas: Canvas) -> None:
    page = canvas.view.page
    if page.table and page.table.options:
        posters.draw(canvas, page.table)
    else:
        lines = (*page.scene.describe(canvas.words), *page.lines) if page.scene else page.lines
        canvas.scenery(board.page, lines, page.table, canvas.view.mood)
    meters.draw(canvas)
    panels.keys(canvas)


def _merged(areas: list[Rect]) -> list[Rect]:
    """The same ground, in rectangles that do not overlap."""
    merged: list[Rect] = []
    for area in filter(None, areas):
        while (index := area.collidelist(merged)) >= 0:
            area = area.union(merged.pop(index))
        merged.append(area)
    return merged
