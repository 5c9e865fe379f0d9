"""A switch or an open-collector output on one pin."""

from collections.abc import Sequence
from functools import partial

from sim.clock import VirtualClock
from sim.pins import VirtualPin

BOUNCE_MS = (0.4, 0.3, 0.9, 0.2)


class Contact:
    def __init__(self, clock: VirtualClock, pin: VirtualPin, active_low: bool = True) -> None:
        self._clock, self._pin, self._active_low = clock, pin, active_low
        self.active = False
        self.busy_until = 0.0

    def set(self, active: bool) -> None:
        self.active = active
        self._pin.drive(not self._active_low if active else None)

    def play(self, milliseconds: Sequence[float], rest_ms: float = 0.0) -> None:
        """Active, idle, active, ... for these times, after what is already playing. It ends idle."""
        now = self._clock.now()
        at = max(now, self.busy_until)
        for index, lasts in enumerate(milliseconds):
            self._clock.call_later(at - now, partial(self.set, index % 2 == 0))
            at += lasts / 1000
        self._clock.call_later(at - now, partial(self.set, False))
        self.busy_until = at + rest_ms / 1000

    def tap(self, milliseconds: float = 60.0) -> None:
        """A person's press: the contacts bounce as they close and as they open."""
        self.play((*BOUNCE_MS, milliseconds, *BOUNCE_MS), rest_ms=40.0)
