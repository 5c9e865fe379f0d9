"""Where each part of the cabinet is, in a design that is scaled to fit the window."""

from pygame import Rect

SLOT = Rect(30, 164, 192, 226)
KEY = Rect(30, 400, 192, 130)
DOOR = Rect(30, 540, 192, 190)

_SMALLEST = 0.3

Size = tuple[int, int]


class Design:
    """The cabinet's front, built round its screen: wide or upright. Without one, the LED reels take its place."""

    def __init__(self, screen: Size, has_screen: bool = True) -> None:
        self.has_screen, self.upright = has_screen, screen[1] > screen[0]
        self.bay = bay = Rect(248, 172, *((720, 1280) if self.upright else (1280, 720)))
        self._glass_width = Rect((0, 0), screen).fit(bay).width
        self.whole = Rect(0, 0, bay.right + 152, bay.bottom + 138)
        self.body = Rect(14, 8, bay.right + 16, bay.bottom + 84)
        self.crown = Rect(30, 20, bay.right - 16, 134)
        self.deck = Rect(236, bay.bottom + 14, bay.width + 24, 68)
        self.lever = Rect(bay.right + 30, bay.centery - 382, 122, 640)
        self.tray = Rect(30, bay.bottom - 152, 192, 232)
        self.legend = Rect(14, bay.bottom + 96, self.whole.width - 28, 40)
        if has_screen:
            self.leds = [Rect((560 if self.upright else 704) + 128 * place, 31, 112, 112) for place in range(3)]
        else:
            side = (bay.width - 80) // 24 * 8
            self.leds = [Rect(bay.left + 24 + (side + 16) * place, bay.top + 70, side, side) for place in range(3)]

    def buttons(self, count: int) -> list[Rect]:
        """Returns the buttons' boxes, each under its label."""
        pitch = self._glass_width * 0.98 / count
        width, left = min(180, int(pitch)), self.bay.centerx - pitch * count / 2
        return [Rect(round(left + pitch * (at + 0.5) - width / 2), self.deck.top + 3, width, 62) for at in range(count)]


class Plan:
    """A design in a window of one size."""

    def __init__(self, design: Design, window: Size) -> None:
        self.design, whole = design, design.whole
        self.unit = max(_SMALLEST, min(window[0] / whole.width, window[1] / whole.height))
        self._left = (window[0] - whole.width * self.unit) / 2
        self._top = (window[1] - whole.height * self.unit) / 2

    def pixels(self, box: Rect) -> Rect:
        corner = round(self._left + box.x * self.unit), round(self._top + box.y * self.unit)
        return Rect(corner, (round(box.w * self.unit), round(box.h * self.unit)))

    def in_design(self, pixel: Size) -> tuple[float, float]:
        return (pixel[0] - self._left) / self.unit, (pixel[1] - self._top) / self.unit


def window_for(screen: Size) -> Size:
    """The window in which a screen of this size appears pixel for pixel."""
    design = Design(screen)
    unit = max(screen[0] / design.bay.width, screen[1] / design.bay.height)
    return round(design.whole.width * unit), round(design.whole.height * unit)
