"""A coin acceptor that signals each coin as pulses on one line."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from hal.coin_values import cheapest_coins
from hal.drivers.clock import Clock
from hal.drivers.driver import Conflict, Connection, Driver, PinUse
from hal.drivers.lines import Input, Output, PinFactory
from hal.drivers.pulse_train import PulseSettings, Train
from hal.events import AcceptorMark, CoinLineEdge, Doubt, Fault, FaultChanged, PulsesMeasured, PulseTrain, Reason
from hal.interfaces import Ability, Acceptor, Emit
from hal.settings import AcceptorSettings

NARROWER, WIDER = 0.75, 1.5  # the margins round a measured width; makers allow themselves 20%


class PulseAcceptor:
    """An acceptor's coin line, read as trains of pulses, and its gate if it has one."""

    def __init__(
        self, settings: PulseSettings, factory: PinFactory, clock: Clock, emit: Emit, *, is_switch: bool = False
    ) -> None:
        self._settings, self._emit, self._is_switch = settings, emit, is_switch
        self._line = Input(factory, clock, settings.pin, settings.active_low)
        self._gate = None if settings.accept_pin == "none" else Output(factory, settings.accept_pin)
        self._listening = self._welcome = self._raw_edges = self._active = self._just_ended = False
        self._valued_by_length = bool(settings.channel_values)
        self._faults: set[Fault] = set()
        self._train = self._new_train()
        self._measured: list[float] = []  # the shortest and longest pulse of this coin test
        self._reported = self._left_over = 0
        self._line.listen(self._on_edge)

    def start(self, mark: AcceptorMark | None) -> None:
        self._line.later(self._settings.warm_up_ms / 1000, self._listen)

    def accept(self, welcome: bool, stored: AcceptorMark | None) -> None:
        with self._line.lock:
            self._welcome = welcome
            if self._gate:
                self._gate.set(welcome and self._listening)

    def watch(self, raw_edges: bool) -> None:
        with self._line.lock:
            self._raw_edges = raw_edges
            if not raw_edges:
                self._measured = []

    def adjust(self, settings: AcceptorSettings) -> None:
        new = PulseSettings.within(settings)
        with self._line.lock:
            self._settings = replace(self._settings, min_pulse_ms=new.min_pulse_ms, max_pulse_ms=new.max_pulse_ms)
            self._train.set_limits(self._settings)

    def _new_train(self, pulses: int = 0) -> Train:
        return Train(self._settings, from_switch=self._is_switch, pulses=pulses)

    def _listen(self) -> None:
        self._listening, self._active = True, self._line.active
        self.accept(self._welcome, None)
        self._await_quiet()

    def _on_edge(self, active: bool, elapsed: float) -> None:
        # Rounded, so that a pulse of exactly the limit is not lost to floating point.
        lasted_ms = round(min(elapsed, 3600.0) * 1000, 3)
        if self._raw_edges:
            self._emit(CoinLineEdge(active, lasted_ms))
        if not self._listening:
            return
        if self._left_over and lasted_ms < self._settings.train_gap_ms:
            # The train only seemed to end, because this edge was delivered late.
            self._train = self._new_train(self._left_over)
        elif self._valued_by_length and self._just_ended and lasted_ms < self._settings.train_gap_ms:
            self._emit(Doubt("acceptor", 1, Reason.TRAIN_SPLIT))
        self._left_over, self._just_ended = 0, False
        self._train.add(self._active, lasted_ms)
        self._active = active
        if not active:
            self._set_fault(Fault.COIN_LINE_STUCK, False)
        self._report_progress()
        self._await_quiet()

    def _report_progress(self) -> None:
        if self._train.pulses != self._reported:
            self._reported = self._train.pulses
            self._emit(PulseTrain(self._reported, ended=False))
        if self._train.garbled:
            self._set_fault(Fault.COIN_LINE_CHATTER, True)

    def _await_quiet(self) -> None:
        if self._active:
            self._line.if_still(True, self._settings.stuck_ms / 1000, self._on_stuck)
            return
        # Spikes must not hold a coin back, but a train of nothing else has to last long enough to be judged.
        train = self._train
        quiet_ms = 0.0 if train.garbled or train.gap_ms == inf else train.gap_ms
        self._line.if_still(False, max(self._settings.train_gap_ms - quiet_ms, 10.0) / 1000, self._on_quiet)

    def _on_stuck(self) -> None:
        self._set_fault(Fault.COIN_LINE_STUCK, True)
        self._end_train()

    def _on_quiet(self) -> None:
        self._end_train()
        self._set_fault(Fault.COIN_LINE_CHATTER, False)

    def _end_train(self) -> None:
        train = self._train
        train.close_pulse()
        self._report_progress()
        self._report_uncredited(train)
        if self._raw_edges and train.measured and not self._is_switch:
            self._report_widths(train.measured)
        if self._reported:
            self._emit(PulseTrain(self._reported, ended=True))
        # A train that has been credited by its length is spent, and cannot be taken up again.
        self._left_over = 0 if self._valued_by_length else self._reported % self._settings.pulses_per_coin
        self._just_ended = bool(self._reported)
        self._train, self._reported = self._new_train(), 0

    def _report_uncredited(self, train: Train) -> None:
        if train.garbled:
            if unread := train.good + train.too_long + train.too_short:
                self._emit(Doubt("acceptor", unread, Reason.LINE_CHATTERED))
            return
        if train.too_long:
            self._emit(Doubt("acceptor", train.too_long, Reason.PULSE_TOO_LONG))
        if train.too_short:
            self._emit(Doubt("acceptor", train.too_short, Reason.PULSE_TOO_SHORT))

    def _report_widths(self, widths: list[float]) -> None:
        shortest, longest = min(widths + self._measured), max(widths + self._measured)
        self._measured = [shortest, longest]
        most = min(round(longest * WIDER, 1), self._settings.stuck_ms)
        least = min(round(shortest * NARROWER, 1), most)
        self._emit(PulsesMeasured(shortest, longest, least, most))

    def _set_fault(self, fault: Fault, present: bool) -> None:
        if present != (fault in self._faults):
            self._faults ^= {fault}
            self._emit(FaultChanged(fault, present))


def merged_train_advice(settings: AcceptorSettings) -> Iterator[Conflict]:
    table = {pulses: cents for pulses, cents in settings.channel_values.items() if cents}
    for pulses, cents in table.items():
        if sum(cheapest_coins(pulses, table)) < cents:
            risk = f"cheaper coins that are dropped in quickly can make {pulses} pulses, and pass for that coin."
            yield Conflict("acceptor.channel_values", f"{risk} Program the acceptor's pulses in proportion to value.")


class PulseAcceptorDriver(Driver[Acceptor]):
    """`acceptor.driver = "pulse"`."""

    declares = PulseSettings
    own: PulseSettings

    def abilities(self) -> Ability:
        gate = Ability(0) if self.own.accept_pin == "none" else Ability.BLOCKS_COINS
        return Ability.TAKES_COINS | Ability.HAS_COIN_LINE | gate

    def pins(self) -> list[PinUse]:
        acceptor = self.own
        line = PinUse("acceptor.pin", acceptor.pin, "Acceptor's coin line", "optocoupler", "coins", "input")
        pins = [line._replace(active_low=acceptor.active_low, polarity_setting="active_low")]
        if acceptor.accept_pin != "none":
            through = "10 kΩ to ground, optocoupler"
            gate = PinUse("acceptor.accept_pin", acceptor.accept_pin, "Acceptor's enable", through, "coins", "output")
            pins.append(gate._replace(held_low="blocks coins"))
        return pins

    def conflicts(self) -> Iterator[Conflict]:
        return self.out_of_order("min_pulse_ms", "max_pulse_ms", "stuck_ms")

    def advice(self) -> Iterator[Conflict]:
        return merged_train_advice(self.own)

    def connect(self, connection: Connection) -> PulseAcceptor:
        return PulseAcceptor(self.own, connection.wires.pins, connection.clock, connection.emit)
