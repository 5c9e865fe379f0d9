"""How many pixels to draw for a screen."""

import math

Size = tuple[int, int]

_MOST_PIXELS = 1366 * 768  # a screen up to this is drawn pixel for pixel
_SCALED_PIXELS = 1280 * 720  # a larger one gets this many, which the graphics chip scales up
_LEAST_LONG_SIDE, _LEAST_SHORT_SIDE = 480, 320


def size_for(screen: Size) -> Size:
    """The size to draw at: the screen's own, or the same shape with no more pixels than a Pi draws smoothly."""
    width, height = screen
    scale = 1.0 if width * height <= _MOST_PIXELS else math.sqrt(_SCALED_PIXELS / (width * height))
    scale = max(scale, _LEAST_SHORT_SIDE / min(screen), _LEAST_LONG_SIDE / max(screen))
    return round(width * scale), round(height * scale)


def suits(size: Size, screen: Size) -> bool:
    """Whether a picture of this size fills the screen, and need not be shrunk if that can be helped."""
    same_shape = math.isclose(size[0] / size[1], screen[0] / screen[1], rel_tol=0.01)
    return same_shape and size[0] <= max(screen[0], size_for(screen)[0])
