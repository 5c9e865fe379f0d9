"""A motor hopper: coins leave while its pin is high, and each pulses the exit sensor."""

from functools import partial

from hal.drivers.motor_hopper import MotorSettings
from sim.chassis import Chassis
from sim.clock import Timers
from sim.coin_supply import COIN_SECONDS

PULSE_SECONDS = 0.03
CUBE_REVERSES_AFTER = 1.5


class VirtualMotorHopper:
    """A hopper with no logic of its own. A jammed Cube reverses, which gives a false pulse."""

    def __init__(self, chassis: Chassis) -> None:
        hopper = MotorSettings.within(chassis.settings.hopper)
        self._supply, self._motor = chassis.supply, chassis.header.pin(hopper.motor_pin)
        self.sensor = chassis.contact(hopper.sensor_pin, hopper.sensor_active_low)
        self.coin_seconds = COIN_SECONDS
        self._gives_false_pulse = chassis.hopper_model("nri", "cube") == "cube"
        self._turning, self._coasting = Timers(chassis.clock), Timers(chassis.clock)
        self._motor.on_output = self._on_motor

    @property
    def running(self) -> bool:
        return self._motor.output_high

    def power_cycle(self) -> None:
        self._turning.cancel_all()
        self._coasting.cancel_all()
        self.sensor.set(False)

    def _on_motor(self, on: bool) -> None:
        self._turning.cancel_all()
        if on:
            self._turning.call_later(self.coin_seconds, self._turn)
            self._turning.call_later(COIN_SECONDS / 2, self._supply.fire_due_faults)
        else:
            for extra in range(self._supply.take_overrun()):
                self._coasting.call_later((extra + 1) * COIN_SECONDS, self._eject)

    def _turn(self) -> None:
        if self._supply.jammed and self._gives_false_pulse:
            self._turning.call_later(CUBE_REVERSES_AFTER, self._pulse)
            return
        self._turning.call_later(self.coin_seconds, self._turn)
        self._eject()

    def _eject(self) -> None:
        if self._supply.eject(asked=self.running):
            self._pulse()
            self._coasting.call_later(2 * PULSE_SECONDS, self._supply.fire_due_faults)

    def _pulse(self) -> None:
        self._coasting.call_later(PULSE_SECONDS, partial(self.sensor.set, False))
        self.sensor.set(True)
