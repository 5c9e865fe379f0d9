"""A hopper that is only a motor and an exit sensor."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from hal.drivers.clock import Clock
from hal.drivers.counted_hopper import CountedHopper, PoweredSettings, power_pin, sensor_pins, unsafe_at_boot
from hal.drivers.driver import Conflict, Connection, Driver, PinUse
from hal.drivers.lines import Output, PinFactory
from hal.events import Fault, Reason
from hal.interfaces import Ability, Emit, Hopper

SPIKE_PAUSE = 0.05


class MotorSettings(PoweredSettings, frozen=True):
    """The keys of [hopper] for a motor hopper."""

    empty_seconds: Annotated[float, Meta(ge=1, le=60)]
    coin_gap_ms: Annotated[float, Meta(ge=100, le=60_000)]


class MotorHopper(CountedHopper):
    """A motor that runs until the last coin is in the exit."""

    _settings: MotorSettings

    def __init__(self, settings: MotorSettings, factory: PinFactory, clock: Clock, emit: Emit) -> None:
        self._motor = Output(factory, settings.motor_pin)
        self._last_coin = 0.0
        super().__init__(settings, settings.sensor_pin, factory, clock, emit)

    def _begin(self) -> None:
        self._last_coin = self._clock.now()
        self._carry_on()

    def _carry_on(self) -> None:
        if self._blocked:
            self._halt(Fault.HOPPER_BLOCKED)
            return
        assert not self._stopped, "the motor runs only for a ticket"
        self._motor.set(True)
        # Measured from the last coin, so that spikes cannot keep an empty hopper running.
        left = self._last_coin + self._settings.empty_seconds - self._clock.now()
        self._set_timer(max(0.0, left), self._on_stall)

    def _switch_off(self) -> float:
        self._motor.set(False)
        return 0.0

    def _on_edge(self, active: bool, elapsed: float) -> None:
        # The next coin is already moving, so the motor stops at the last coin's leading edge.
        if active and self._ticket and self._motor.on and self._paid + 1 >= self._ticket.coins:
            self._motor.set(False)
            self._set_timer(SPIKE_PAUSE + self._settings.min_pulse_ms / 1000, self._carry_on)
        super()._on_edge(active, elapsed)

    def _on_coin(self) -> None:
        pause, self._last_coin = self._clock.now() - self._last_coin, self._clock.now()
        # A hopper that reverses to clear a jam can give a false pulse.
        if self._ticket and pause > self._settings.coin_gap_ms / 1000:
            self._doubt(1, Reason.PULSE_AFTER_PAUSE)
        super()._on_coin()


class MotorHopperDriver(Driver[Hopper]):
    """`hopper.driver = "motor"`."""

    declares = MotorSettings
    own: MotorSettings

    def abilities(self) -> Ability:
        return Ability.PAYS_COINS | Ability.SEES_COINS_LEAVE

    def pins(self) -> list[PinUse]:
        return [power_pin(self.own, "Hopper", "motor"), *sensor_pins(self.own, "Hopper")]

    def conflicts(self) -> Iterator[Conflict]:
        yield from unsafe_at_boot(self.own)
        yield from self.out_of_order("min_pulse_ms", "blocked_ms")
        if self.own.sensor_pin == "none":
            yield Conflict("hopper.sensor_pin", "only its exit sensor can stop a motor hopper. Give it a pin.")

    def connect(self, connection: Connection) -> MotorHopper:
        return MotorHopper(self.own, connection.wires.pins, connection.clock, connection.emit)
