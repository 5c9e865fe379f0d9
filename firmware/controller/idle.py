"""What happens when nobody touches the cabinet."""

from math import ceil, inf

from firmware.controller import states
from firmware.controller.context import Context
from firmware.controller.leave import leave

SERVICE_SECONDS = 300.0
_NEVER_IDLE = (states.ATTRACT, states.TILT, states.PAYING, states.GOODBYE)


class IdleTimer:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.touch()

    def touch(self) -> None:
        self._touched_at = self._context.now

    def tick(self) -> None:
        context = self._context
        if context.motion or context.state in _NEVER_IDLE:
            self.touch()
        elif context.now >= self._deadline:
            self.touch()
            context.entered_at, context.notice, context.prompt = context.now, "", None
            if context.service:
                context.service = ""
            elif self._holds_cash:
                # Whoever comes next has not played that credit down, so everything is open to them.
                context.screen, context.visit.has_staked = states.ATTRACT, False
            else:
                context.screen = leave(context)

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
    def _holds_cash(self) -> bool:
        """Cash credit never times out: it waits on the meter."""
        context = self._context
        return context.config.money.cash and bool(context.balance or context.visit.wagered)

    @property
    def _warning_seconds(self) -> int:
        return 0 if self._context.service or self._holds_cash else self._context.config.visit.warning_seconds

    @property
    def _deadline(self) -> float:
        context = self._context
        if context.service:
            return self._touched_at + SERVICE_SECONDS
        if context.state in _NEVER_IDLE or (self._holds_cash and context.visit.playing):
            return inf
        return self._touched_at + context.config.visit.idle_seconds + self._warning_seconds

    @property
    def _seconds_to_leave(self) -> int:
        """0 until the warning is up."""
        # Rounded, so that waking exactly on a second does not find a hair of it left.
        left = round(self._deadline - self._context.now, 6)
        return max(1, ceil(left)) if self._warning_seconds and left <= self._warning_seconds else 0
