"""Composes each frame, and repaints only where it differs from the last."""

from pygame import Rect, Surface

from firmware.controller.view import View
from firmware.ui.screen import board, celebration, fittings, scenes
from firmware.ui.screen.art.room import room
from firmware.ui.screen.canvas import FRAME, Canvas, Sprite, Writing
from firmware.ui.screen.paint import Size

LONGEST_REST = 1.0


class Screen:
    def __init__(self, size: Size) -> None:
        self.surface = Surface(size, 0, 32)
        self._room = room(size)
        self._canvas: Canvas | None = None

    def draw(self, view: View, now: float, *, settled: bool = False) -> list[Rect]:
        """Returns the areas that changed. `settled` finishes counting and fading at once, for a picture."""
        last = self._canvas
        if last and not settled and last.now <= now < last.due - FRAME / 2 and last.view == view:
            return []
        canvas = self._canvas = Canvas(self.surface.get_size(), view, now, None if settled else last)
        _compose(canvas)
        if last is None:
            changed = [self.surface.get_rect()]
        else:
            moved = set(last.sprites).symmetric_difference(canvas.sprites)
            changed = _merged([self.surface.get_rect().clip(area) for area in {each.area for each in moved}])
        self._repaint(changed, canvas.sprites)
        return changed

    def next_frame(self, now: float) -> float:
        """When to draw again, unless the view changes first."""
        return max(now, min(self._canvas.due, now + LONGEST_REST)) if self._canvas else now

    @property
    def writings(self) -> list[Writing]:
        """The text of the last frame, and where it went."""
        return self._canvas.writings if self._canvas else []

    def _repaint(self, changed: list[Rect], sprites: list[Sprite]) -> None:
        areas = [Rect(sprite.area) for sprite in sprites]
        for patch in changed:
            self.surface.blit(self._room, patch, patch)
            for index in patch.collidelistall(areas):
                image, (left, top), _, alpha = sprites[index]
                part = patch.clip(areas[index])
                if alpha < 255:
                    image.set_alpha(alpha)
                self.surface.blit(image, part, part.move(-left, -top))
                if alpha < 255:
                    image.set_alpha(255)


def _compose(canvas: Canvas) -> None:
    page = canvas.view.page
    if page.scene is None:
        board.draw(canvas, page.lines, page.table)
    elif type(page.scene) in scenes.DRAWINGS:
        scenes.DRAWINGS[type(page.scene)](canvas, page.scene)
        fittings.caption(canvas)
    else:
        board.draw(canvas, (*page.scene.words(), *page.lines), page.table)
    fittings.draw(canvas)
    celebration.draw(canvas)


def _merged(areas: list[Rect]) -> list[Rect]:
    """The same ground, in rectangles that do not overlap."""
    merged: list[Rect] = []
    for area in filter(None, areas):
        while (index := area.collidelist(merged)) >= 0:
            area = area.union(merged.pop(index))
        merged.append(area)
    return merged
