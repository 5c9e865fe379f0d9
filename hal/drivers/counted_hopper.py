"""What motor hoppers and stroke dispensers share: they remember nothing, so we count for them."""

import threading
from collections.abc import Callable, Iterator
from math import inf
from typing import Annotated

from msgspec import Meta

from hal.drivers.clock import Clock
from hal.drivers.driver import Conflict, PinUse
from hal.drivers.lines import Input, PinFactory
from hal.drivers.switches import PressFilter
from hal.events import CoinsOut, Doubt, Fault, FaultChanged, HopperMark, HopperReady, Reason, StrayCoins
from hal.interfaces import MAX_DISPENSE, Emit, Ticket
from hal.settings import HopperSettings, Milliseconds, OptionalPin, Pin

SENSOR_RELEASE = 0.01
FASTEST_COINS = 0.05  # no hopper pays 20 coins a second, so closer pulses are chatter
_HIGH_AT_BOOT = {*range(9), 14, 15}  # these read high, or float, while the Pi boots


class SensorSettings(HopperSettings, frozen=True):
    """The keys of [hopper] for an exit sensor, wherever it is wired."""

    sensor_active_low: bool
    min_pulse_ms: Milliseconds
    blocked_ms: Milliseconds
    max_overrun: Annotated[int, Meta(ge=0, le=10)]


class PoweredSettings(SensorSettings, frozen=True):
    """The keys of [hopper] for a motor or a coil that one pin switches on."""

    motor_pin: Pin
    sensor_pin: OptionalPin


class CountedHopper:
    """A ticket's count, kept by the exit sensor's pulses. Subclasses move the coins."""

    def __init__(
        self, settings: SensorSettings, sensor_pin: OptionalPin, factory: PinFactory, clock: Clock, emit: Emit
    ) -> None:
        self._settings, self._clock, self._emit = settings, clock, emit
        self._ticket: Ticket | None = None
        self._fault: Fault | None = None
        self._last_ticket = self._paid = self._timer = 0
        self._since_pulse = inf  # by the kernel's timestamps, which a late thread cannot bunch up
        self._stopped = True
        self._blocked = self._chattering = False
        self._sensor = None if sensor_pin == "none" else Input(factory, clock, sensor_pin, settings.sensor_active_low)
        self._lock = self._sensor.lock if self._sensor else threading.RLock()
        if self._sensor:
            self._sensor.listen(self._on_edge)
            self._coins = PressFilter(self._sensor, settings.min_pulse_ms / 1000, SENSOR_RELEASE, self._on_pulse)

    def start(self, unfinished: Ticket | None) -> None:
        self._watch_exit()
        if unfinished:
            unseen = max(0, unfinished.coins - unfinished.paid)
            self._doubt(unseen or 1, Reason.STOPPED_MID_PAYOUT)
            with self._lock:
                # The ticket stays open for a moment, since one of its coins may still be falling.
                self._ticket, self._last_ticket, self._paid = unfinished, unfinished.number, unfinished.paid
                self._halt(Fault.HOPPER_COUNT if unseen else None)

    def prepare(self) -> None:
        self._emit(HopperReady(HopperMark()))

    def dispense(self, ticket: Ticket) -> None:
        assert 0 < ticket.coins <= MAX_DISPENSE
        with self._lock:
            if ticket.number <= self._last_ticket:
                return
            assert self._ticket is None, "one dispense at a time"
            self._ticket, self._last_ticket = ticket, ticket.number
            self._paid, self._fault, self._stopped = 0, None, False
            self._begin()

    def stop(self) -> None:
        with self._lock:
            if not self._stopped:
                self._halt(None)

    def _begin(self) -> None:
        raise NotImplementedError

    def _carry_on(self) -> None:
        """A coin has been counted, and more are due."""

    def _switch_off(self) -> float:
        """Returns the seconds until the mechanism is at rest."""
        raise NotImplementedError

    def _on_edge(self, active: bool, elapsed: float) -> None:
        self._since_pulse += elapsed
        if active:
            self._watch_exit()
        elif self._blocked:
            self._blocked = False
            self._emit(FaultChanged(Fault.HOPPER_BLOCKED, False))

    def _watch_exit(self) -> None:
        if self._sensor:
            self._sensor.if_still(True, self._settings.blocked_ms / 1000, self._on_blocked)

    def _on_pulse(self) -> None:
        was_chattering, self._chattering = self._chattering, self._since_pulse < FASTEST_COINS
        self._since_pulse = 0.0
        if not self._chattering:
            self._on_coin()
        elif not was_chattering:
            self._halt(Fault.HOPPER_COUNT)
            self._doubt(2, Reason.SENSOR_CHATTERED)

    def _on_coin(self) -> None:
        if not self._ticket:
            self._switch_off()
            self._emit(StrayCoins(1))
            return
        self._paid += 1
        if self._paid > self._ticket.coins + self._settings.max_overrun:
            self._halt(Fault.HOPPER_RUNAWAY)
            self._report_end()
            return
        if self._stopped or self._paid >= self._ticket.coins:
            self._halt(None)
        else:
            self._carry_on()
        self._emit(CoinsOut(self._ticket.number, self._paid))

    def _on_stall(self) -> None:
        self._halt(Fault.HOPPER_STALLED)
        if self._ticket:
            self._doubt(self._ticket.coins - self._paid, Reason.NO_COIN_SEEN)

    def _on_blocked(self) -> None:
        self._blocked = True
        self._doubt(1, Reason.EXIT_BLOCKED)
        self._halt(Fault.HOPPER_BLOCKED)
        self._emit(FaultChanged(Fault.HOPPER_BLOCKED, True))

    def _halt(self, fault: Fault | None) -> None:
        still_moving = self._switch_off()
        if self._ticket:
            self._stopped, self._fault = True, self._fault or fault
            self._set_timer(still_moving + self._settings.settle_ms / 1000, self._report_end)

    def _report_end(self) -> None:
        assert self._stopped
        if self._ticket:
            self._emit(CoinsOut(self._ticket.number, self._paid, True, self._fault))
        self._ticket = None

    def _set_timer(self, seconds: float, action: Callable[[], None]) -> None:
        """There is one such timer: setting it cancels the one before."""
        self._timer = timer = self._timer + 1
        self._later(seconds, lambda: action() if self._timer == timer else None)

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        def locked() -> None:
            with self._lock:
                action()

        self._clock.call_later(seconds, locked)

    def _doubt(self, coins: int, reason: Reason) -> None:
        self._emit(Doubt("hopper", coins, reason))


def power_pin(settings: PoweredSettings, owner: str, load: str) -> PinUse:
    through, held_low = "10 kΩ to ground, time limit, driver", f"holds the {owner.lower()}'s {load} off"
    part = f"{owner}'s {load}"
    return PinUse("hopper.motor_pin", settings.motor_pin, part, through, "coins", "output", held_low=held_low)


def sensor_pins(settings: SensorSettings, owner: str, key: str = "sensor_pin") -> list[PinUse]:
    if (gpio := getattr(settings, key)) == "none":
        return []
    sensor = PinUse(f"hopper.{key}", gpio, f"{owner}'s exit sensor", "optocoupler", "coins", "input")
    return [sensor._replace(active_low=settings.sensor_active_low, polarity_setting="sensor_active_low")]


def unsafe_at_boot(settings: PoweredSettings) -> Iterator[Conflict]:
    if settings.motor_pin in _HIGH_AT_BOOT:
        yield Conflict(
            "hopper.motor_pin",
            "GPIO {pin} is unsafe: it can go high while the Pi boots, and run the motor or burn out the solenoid. "
            "Use 17, or 22 to 27.",
            {"pin": settings.motor_pin},
        )
