"""Tells a coin's pulses from noise, by their lengths alone."""

from collections import deque
from math import inf
from typing import Annotated

from msgspec import Meta

from hal.coin_values import PulseValues
from hal.settings import Milliseconds, OptionalPin, Pin

SPIKE_MS = 3.0  # a level that lasts less than this is noise on top of the level around it
CHATTER_SPIKES, CHATTER_MS = 40, 500.0  # this many spikes in so short a time are a fault
CHATTER_SCRAPS = 3  # so are this many pulses or gaps that are too long for noise and too short for a coin
SHORTEST_GAP_MS = 10.0  # a shorter gap is a dropout within one pulse
SHORTEST_PERIOD_MS = 35.0  # from one pulse's start to the next; mains hum is at 10 to 20
SHORTEST_MEASURED_MS = 6.0  # the settings allow no narrower pulse, once a margin is left
MOST_MEASURED = 50  # no coin has more pulses


class TrainSettings(PulseValues, frozen=True):
    """The keys of [acceptor] for timing pulses, from a coin switch or from an acceptor."""

    min_pulse_ms: Annotated[float, Meta(ge=4, le=500)]
    train_gap_ms: Milliseconds
    stuck_ms: Milliseconds
    warm_up_ms: Annotated[float, Meta(ge=0, le=10_000)]


class PulseSettings(TrainSettings, frozen=True):
    """The keys of [acceptor] for an acceptor whose coin line is on a pin."""

    max_pulse_ms: Milliseconds
    pin: Pin
    active_low: bool
    accept_pin: OptionalPin


class Spread:
    """The range of some lengths."""

    def __init__(self) -> None:
        self._least, self._most = inf, 0.0

    def add(self, milliseconds: float) -> None:
        self._least, self._most = min(self._least, milliseconds), max(self._most, milliseconds)

    @property
    def uneven(self) -> bool:
        return self._most > 2 * self._least


class Train:
    """The pulses on the coin line since it was last quiet.

    An acceptor times its pulses, so they must be even. A switch stays closed for as long as a coin takes to pass it.
    """

    def __init__(self, settings: PulseSettings, *, from_switch: bool, pulses: int = 0) -> None:
        self._from_switch = from_switch
        self.set_limits(settings)
        self.good, self.too_long, self.too_short = pulses, 0, 0
        self.measured: list[float] = []  # the width of each pulse, whether it counted or not
        self.gap_ms = inf  # idle since the latest pulse, spikes included
        self._pulse_ms = 0.0  # the latest pulse, which a dropout may yet prove unfinished
        self._scraps, self._noisy = 0, False
        self._widths, self._gaps = Spread(), Spread()
        self._elapsed_ms = 0.0
        self._spikes: deque[float] = deque(maxlen=CHATTER_SPIKES)

    def set_limits(self, settings: PulseSettings) -> None:
        self._shortest = settings.min_pulse_ms
        self._longest = settings.stuck_ms if self._from_switch else settings.max_pulse_ms
        self._shortest_gap = min(self._shortest, SHORTEST_GAP_MS)

    @property
    def garbled(self) -> bool:
        if self._noisy or self._scraps >= CHATTER_SCRAPS:
            return True
        # Uneven pulses with anything else amiss are not from an acceptor.
        amiss = self._scraps > 0 or self._gaps.uneven
        return amiss and self._widths.uneven and not self._from_switch

    @property
    def pulses(self) -> int:
        """What the train is worth so far."""
        return 0 if self.garbled else self.good + (self._shortest <= self._pulse_ms <= self._longest)

    def add(self, active: bool, lasted_ms: float) -> None:
        """Takes a level that has just ended."""
        self._elapsed_ms += lasted_ms
        if lasted_ms < SPIKE_MS:
            self._spikes.append(self._elapsed_ms)
            self._noisy |= len(self._spikes) == CHATTER_SPIKES and self._elapsed_ms - self._spikes[0] <= CHATTER_MS
            active = self.gap_ms == 0
        if not active:
            self.gap_ms += lasted_ms
            return
        if self.gap_ms >= self._shortest_gap:
            if self._pulse_ms >= self._shortest:
                self._gaps.add(self.gap_ms)
                self._scraps += self._pulse_ms + self.gap_ms < SHORTEST_PERIOD_MS
            self.close_pulse()
        elif self.gap_ms:
            self._scraps += 1
            self._pulse_ms += self.gap_ms
        self._pulse_ms, self.gap_ms = round(self._pulse_ms + lasted_ms, 3), 0.0

    def close_pulse(self) -> None:
        width, self._pulse_ms = self._pulse_ms, 0.0
        if width >= SHORTEST_MEASURED_MS and len(self.measured) < MOST_MEASURED:
            self.measured.append(width)
        if width > self._longest:
            self.too_long += 1
        elif width >= self._shortest:
            self.good += 1
            self._widths.add(width)
        elif width:
            self._scraps += 1
            self.too_short += width >= self._shortest_gap
