"""Paints on the window with materials that are handed in, so that the cabinet matches its own screen."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect, Surface

from sim.window.plan import Plan, Size

Colour = tuple[int, ...]
Blend = tuple[Colour, ...]

_NARROW = 200


@dataclass(frozen=True)
class Materials:
    """The makers of plates, glows and lettering, and their colours. Each takes the pixels to a design unit first."""

    plate: Callable[[float, Size, Blend, Blend, float, float], Surface]  # size, fill, rim, edge, radius
    glow: Callable[[float, Size, Colour, float], Surface]  # size, colour, reach
    text: Callable[[float, str, int, Colour], Surface]  # size, colour
    sign: Callable[[float], Surface]
    coin: Callable[[float, int], Surface]  # how far it is turned
    brass: Blend
    iron: Blend
    glass: Blend
    leather: Blend
    lamp: Blend
    ruby: Blend


@dataclass(frozen=True)
class Brush:
    """A painter on the window, which works in the design's units."""

    surface: Surface
    plan: Plan
    materials: Materials

    def put(self, image: Surface, centre: tuple[int, int]) -> None:
        self.surface.blit(image, image.get_rect(center=self.plan.pixels(Rect(centre, (0, 0))).topleft))

    def plate(self, box: Rect, fill: Blend, rim: Blend = (), edge: float = 3, radius: float = 12) -> None:
        """Paints a plate. A wide one is the two halves of a narrow one, with its middle column stretched."""
        size, place = (min(box.width, _NARROW), box.height), self.plan.pixels(box)
        image = self.materials.plate(self.plan.unit, size, fill, rim or self.materials.brass, edge, radius)
        half, height = image.get_width() // 2, image.get_height()
        middle = Rect(place.left + half, place.top, max(0, place.width - image.get_width()), 1)
        for row in range(height if middle else 0):
            self.surface.fill(image.get_at((half, row)), middle.move(0, row).clip(self.surface.get_rect()))
        self.surface.blit(image, place, (0, 0, half, height))
        self.surface.blit(image, middle.topright, (half, 0, half + 1, height))

    def disc(self, centre: tuple[int, int], radius: int, fill: Blend, rim: Blend = (), edge: float = 3) -> None:
        self.plate(around(centre, 2 * radius, 2 * radius), fill, rim, edge, radius)

    def glow(self, box: Rect, colour: Colour, reach: float) -> None:
        self.put(self.materials.glow(self.plan.unit, box.size, colour, reach), box.center)

    def text(self, words: str, centre: tuple[int, int], size: int, colour: Colour) -> None:
        self.put(self.materials.text(self.plan.unit, words, size, colour), centre)

    def text_from(self, words: str, start: tuple[int, int], size: int, colour: Colour) -> int:
        """Returns where the words end."""
        image = self.materials.text(self.plan.unit, words, size, colour)
        width = round(image.get_width() / self.plan.unit)
        self.put(image, (start[0] + width // 2, start[1]))
        return start[0] + width


def around(centre: tuple[int, int], width: int, height: int) -> Rect:
    return Rect(centre[0] - width // 2, centre[1] - height // 2, width, height)
