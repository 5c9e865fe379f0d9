"""Where things go, in layout units. A wide screen is at least 1200x720 of them, and an upright one 720x1200."""

from functools import lru_cache

from pygame import Rect

_LONG, _SHORT = 1200, 720
_TALLEST_BOARD = 1000


class Layout:
    """The parts of a screen of one size. The keys lie along its bottom edge, next to the buttons."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.upright = size[1] > size[0]
        self.unit = min(min(size) / _SHORT, max(size) / _LONG)
        """Pixels to a layout unit."""
        self.whole = Rect(0, 0, int(size[0] / self.unit + 1e-6), int(size[1] / self.unit + 1e-6))
        width = min(self.whole.width, 960 if self.upright else 1280) - 24
        left = self.whole.centerx - width // 2

        # Small screens are the squarer ones, and need larger labels.
        spare = 0 if self.upright else min(80, self.whole.height - _SHORT)
        wide = 80 + spare // 2, 56 + spare // 5, 72, 72 + spare // 4
        keys, meters, header, caption = (132, 140, 168, 116) if self.upright else wide
        self.keys = Rect(left, self.whole.bottom - 4 - keys, width, keys)
        self.meters = Rect(left, self.keys.top - 15 - meters, width, meters)
        self.counter_top = self.meters.top - 11

        self.warning = Rect(left + width - 64, 4, 64, 64)
        if self.upright:
            self.title = self.title_beside_notice = Rect(left + 68, 0, width - 136, 72)
            self.notice, self.session = Rect(left, 72, width, 92), Rect(left + 12, 78, width // 2, 80)
            self.kind_of_play = Rect(left + width - 290, 86, 280, 64)
        else:
            self.title, self.title_beside_notice = Rect(left + 220, 0, width - 440, 72), Rect(left, 0, 310, 72)
            self.notice, self.session = Rect(left + 320, 2, width - 388, 68), Rect(left + 6, 2, 210, 68)
            self.kind_of_play = Rect(left + width - 214, 8, 214, 56)

        self.board = Rect(left, header, width, self.counter_top - 2 - header)
        """All the room between the title and the counter."""
        self.board.inflate_ip(0, min(0, _TALLEST_BOARD - self.board.height))
        self.stage = Rect(self.board.topleft, (width, self.board.height - caption))
        """The board, less the caption under a scene."""
        self.caption = Rect(self.stage.bottomleft, (width, caption))


layout_for = lru_cache(maxsize=8)(Layout)


def columns(box: Rect, count: int, gap: int = 0) -> list[Rect]:
    return grid(box, count, count, gap)


def grid(box: Rect, count: int, across: int, gap: int = 0) -> list[Rect]:
    """Equal cells, row by row."""
    down = -(-count // across)
    width, height = (box.width + gap) // across, (box.height + gap) // down
    return [
        Rect(box.left + at % across * width, box.top + at // across * height, width - gap, height - gap)
        for at in range(count)
    ]


def centred(size: tuple[float, float], centre: tuple[float, float]) -> Rect:
    return Rect((centre[0] - size[0] // 2, centre[1] - size[1] // 2), size)
