"""What happens when nobody touches the cabinet."""

from math import ceil, inf

from firmware.controller.context import Context
from firmware.controller.machine import Transition, TransitionTable
from firmware.controller.states import ATTRACT, GOODBYE, LOCKED, PAYING, TILT, Layer, Signal
from firmware.controller.visit.leave import leave
from firmware.money.records import Ending

SERVICE_SECONDS = 300.0
_NEVER_IDLE = (ATTRACT, TILT, PAYING, GOODBYE)


def _holds_cash(context: Context) -> bool:
    """Cash credit never times out: it waits on the meter."""
    return context.config.money.cash and bool(context.balance or context.cashier.purse.staked)


def _open_to_anyone(context: Context) -> None:
    """Whoever comes next has not played that credit down. A free game is given up."""
    visit = context.visit
    visit.has_staked, visit.minutes, visit.reminded_at, visit.net_before = False, 0, 0, context.cashier.visit.net
    visit.has_result &= not visit.playing


def _time_out(context: Context) -> str:
    return leave(context, Ending.IDLE)


# fmt: off
TABLE = TransitionTable[Context](
    {},
    (
        Transition((Layer.SERVICE,), "idle", on=Signal.IDLE, targets=(LOCKED,)),
        Transition((Layer.VISIT,), "idle with cash", on=Signal.IDLE, action=_open_to_anyone, targets=(ATTRACT,),
                   offered=_holds_cash),
        Transition((Layer.VISIT,), "idle", on=Signal.IDLE, action=_time_out, targets=(PAYING, GOODBYE)),
    ),
)
# fmt: on


class IdleTimer:
    """The time since the cabinet was last touched. It warns, and then sends `Signal.IDLE`."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.touch()

    def touch(self) -> None:
        self._touched_at = self._context.now

    def tick(self) -> None:
        context = self._context
        if context.presentation.motion or context.state.screen in _NEVER_IDLE:
            self.touch()
        elif context.now >= self._deadline:
            context.presentation.notice = ""
            context.navigation.signals.append(Signal.IDLE)

    @property
    def wake_at(self) -> float:
        if left := self._seconds_to_leave:
            return self._deadline - (left - 1)  # the countdown shows each second
        return self._deadline - self._warning_seconds

    @property
    def warning(self) -> str:
        left = self._seconds_to_leave
        return f"Still there? Press any button, or you will leave in {left} s." if left else ""

    @property
    def _warning_seconds(self) -> int:
        context = self._context
        return 0 if context.state.service or _holds_cash(context) else context.config.visit.warning_seconds

    @property
    def _deadline(self) -> float:
        context = self._context
        if context.state.service:
            return self._touched_at + SERVICE_SECONDS
        if context.state.screen in _NEVER_IDLE or (_holds_cash(context) and context.cashier.purse.staked):
            return inf
        if context.visit.restored_at_step == context.cashier.visit.steps:
            return inf  # a restore pays nothing by itself
        return self._touched_at + context.config.visit.idle_seconds + self._warning_seconds

    @property
    def _seconds_to_leave(self) -> int:
        """0 until the warning is up."""
        # Rounded, so that waking exactly on a second does not find a hair of it left.
        left = round(self._deadline - self._context.now, 6)
        return max(1, ceil(left)) if self._warning_seconds and left <= self._warning_seconds else 0
