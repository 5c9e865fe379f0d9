"""Where things go on the 1200x720 sheet."""

from pygame import Rect

SHEET = Rect(0, 0, 1200, 720)
TITLE = Rect(30, 2, 1140, 84)
TITLE_BESIDE_NOTICE = Rect(20, 2, 330, 84)
NOTICE = Rect(366, 8, 818, 74)
BOARD = Rect(16, 90, 1168, 450)
STAGE = Rect(16, 90, 1168, 384)
CAPTION = Rect(16, 476, 1168, 70)
COUNTER_TOP = 548
METERS = Rect(12, 562, 1176, 54)
KEYS = Rect(12, 632, 1176, 82)


def columns(box: Rect, count: int, gap: int = 0) -> list[Rect]:
    width = (box.width - gap * (count - 1)) // count
    return [Rect(box.left + at * (width + gap), box.top, width, box.height) for at in range(count)]
