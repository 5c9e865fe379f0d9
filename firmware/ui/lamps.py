"""Which of the buttons' lamps are lit."""

from firmware.controller.view import View
from firmware.ui.moments import Cheer, win_at

STEP_SECONDS = 0.25  # so no lamp flashes more than twice a second


def lit_lamps(view: View, now: float) -> tuple[bool, ...]:
    """Lights each button that can be used. During a win they dance, but a dark button stays dark."""
    usable = [bool(key and key.lit) for key in view.keys]
    if win := win_at(view, now):
        step = int(win.seconds / STEP_SECONDS)
        return tuple(lit and not _is_out(win.level, at, step) for at, lit in enumerate(usable))
    return tuple(usable)


def _is_out(level: Cheer, lamp: int, step: int) -> bool:
    match level:
        case Cheer.SMALL:  # one shadow passes along the row
            return lamp == step - 1
        case Cheer.BIG:  # a chase
            return lamp % 3 == step % 3
        case Cheer.HUGE:  # odd and even by turns
            return lamp % 2 == step % 2
        case _:  # all together
            return step % 2 == 1
