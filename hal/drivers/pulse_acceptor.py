"""A coin acceptor that signals each coin as pulses on one line."""

from collections import deque
from dataclasses import dataclass, field

from hal.drivers.clock import Clock
from hal.drivers.lines import Input, Output, PinFactory
from hal.events import AcceptorMark, CoinLineEdge, Doubt, Fault, FaultChanged, PulseTrain
from hal.interfaces import Emit
from hal.settings import AcceptorSettings

SPIKE_MS = 3.0  # a level that lasts less than this is noise on top of the level around it
CHATTER_SPIKES, CHATTER_MS = 40, 500.0  # this many spikes in so short a time are a fault
CHATTER_SCRAPS = 3  # so are this many pulses or gaps that are too long for noise and too short for a coin


@dataclass
class Train:
    widths: list[float] = field(default_factory=list)
    scraps: int = 0
    overlong: int = 0
    noisy: bool = False
    reported: int = 0

    @property
    def garbled(self) -> bool:
        # An acceptor's pulses are all one width, so uneven ones beside a scrap are not from a coin.
        uneven = bool(self.widths) and max(self.widths) > 2 * min(self.widths)
        return self.noisy or self.scraps >= CHATTER_SCRAPS or (self.scraps > 0 and uneven)


class PulseAcceptor:
    def __init__(self, settings: AcceptorSettings, factory: PinFactory, clock: Clock, emit: Emit) -> None:
        self._settings, self._emit = settings, emit
        self._line = Input(factory, clock, settings.pin, settings.active_low)
        self._gate = None if settings.accept_pin == "none" else Output(factory, settings.accept_pin)
        self._listening = self._welcome = self._raw_edges = False
        self._faults: set[Fault] = set()
        self._train = Train()
        self._spike_times: deque[float] = deque(maxlen=CHATTER_SPIKES)
        self._line_ms = 0.0
        self._raw_active = False
        # The level with spikes taken out, and how long it has lasted up to the latest edge.
        self._in_pulse, self._level_ms = False, float("inf")
        self._line.listen(self._on_edge)

    def start(self, mark: AcceptorMark | None) -> None:
        self._line.later(self._settings.warm_up_ms / 1000, self._listen)

    def accept(self, welcome: bool, stored: AcceptorMark | None) -> None:
        with self._line.lock:
            self._welcome = welcome
            if self._gate:
                self._gate.set(welcome and self._listening)

    def watch(self, raw_edges: bool) -> None:
        self._raw_edges = raw_edges

    def _listen(self) -> None:
        self._listening = True
        self._raw_active = self._line.active
        self.accept(self._welcome, None)
        self._await_quiet()

    def _on_edge(self, active: bool, elapsed: float) -> None:
        # Rounded, so that a pulse of exactly the limit is not lost to floating point.
        lasted_ms = round(min(elapsed, 3600.0) * 1000, 3)
        if self._raw_edges:
            self._emit(CoinLineEdge(active, lasted_ms))
        if not self._listening:
            return
        self._add_level(self._raw_active, lasted_ms)
        self._raw_active = active
        if not active:
            self._set_fault(Fault.COIN_LINE_STUCK, False)
        self._report_progress()
        self._await_quiet()

    def _add_level(self, active: bool, lasted_ms: float) -> None:
        self._line_ms += lasted_ms
        if lasted_ms < SPIKE_MS:
            self._spike_times.append(self._line_ms)
            full = len(self._spike_times) == CHATTER_SPIKES
            self._train.noisy |= full and self._line_ms - self._spike_times[0] <= CHATTER_MS
        elif active != self._in_pulse:
            self._close_level()
        self._level_ms += lasted_ms

    def _close_level(self) -> None:
        if self._level_ms < self._settings.min_pulse_ms:
            self._train.scraps += 1
        elif self._in_good_pulse:
            self._train.widths.append(self._level_ms)
        elif self._in_pulse:
            self._train.overlong += 1
        self._in_pulse, self._level_ms = not self._in_pulse, 0.0

    @property
    def _in_good_pulse(self) -> bool:
        return self._in_pulse and self._settings.min_pulse_ms <= self._level_ms <= self._settings.max_pulse_ms

    def _report_progress(self) -> None:
        train = self._train
        pulses = 0 if train.garbled else len(train.widths) + self._in_good_pulse
        if pulses != train.reported:
            train.reported = pulses
            self._emit(PulseTrain(pulses, ended=False))
        if train.garbled:
            self._set_fault(Fault.COIN_LINE_CHATTER, True)

    def _await_quiet(self) -> None:
        if self._raw_active:
            self._line.if_still(True, self._settings.stuck_ms / 1000, self._on_stuck)
            return
        # Spikes must not hold a train open, unless they are the fault that has to die down.
        quiet_ms = 0.0 if self._in_pulse or self._train.garbled else self._level_ms
        self._line.if_still(False, max(self._settings.train_gap_ms - quiet_ms, 10.0) / 1000, self._on_quiet)

    def _on_stuck(self) -> None:
        self._set_fault(Fault.COIN_LINE_STUCK, True)
        self._end_train()

    def _on_quiet(self) -> None:
        self._end_train()
        self._set_fault(Fault.COIN_LINE_CHATTER, False)

    def _end_train(self) -> None:
        if self._in_pulse:
            self._close_level()
        self._report_progress()
        train, self._train, self._level_ms = self._train, Train(), float("inf")
        unread = train.overlong + (len(train.widths) if train.garbled else 0)
        if unread:
            reason = "The coin line chattered" if train.garbled else "A pulse on the coin line was too long"
            self._emit(Doubt("acceptor", unread, f"{reason}, so it was not credited."))
        if train.reported:
            self._emit(PulseTrain(train.reported, ended=True))

    def _set_fault(self, fault: Fault, present: bool) -> None:
        if present != (fault in self._faults):
            self._faults ^= {fault}
            self._emit(FaultChanged(fault, present))
