"""Stroke dispensers: a slide that takes the bottom coin of a tube out, and must go back for the next."""

from functools import partial

from hal.drivers.counted_hopper import SensorSettings
from hal.drivers.dispensers import ServoSettings, SolenoidSettings
from hal.drivers.pwm import Attribute
from hal.interfaces import HardwareError
from hal.settings import OptionalPin
from sim.chassis import Chassis
from sim.clock import Timers

FALL_SECONDS, PULSE_SECONDS, SLIP_SECONDS = 0.02, 0.03, 0.12
SOLENOID_TRAVEL, SERVO_TRAVEL = 0.03, 0.2
COIL_BURNS_AFTER = 10.0


class VirtualSlide:
    """The mechanism. A stroke that is too short, or that starts before the slide is back, brings no coin."""

    def __init__(self, chassis: Chassis, sensor_pin: OptionalPin, travel_seconds: float) -> None:
        self._supply, self.travel_seconds, self.fall_seconds = chassis.supply, travel_seconds, FALL_SECONDS
        chassis.hopper_model("a plain slide")
        active_low = SensorSettings.within(chassis.settings.hopper).sensor_active_low
        self.sensor = None if sensor_pin == "none" else chassis.contact(sensor_pin, active_low)
        self._travel, self._falling = Timers(chassis.clock), Timers(chassis.clock)
        self._loaded, self._last_exit = True, -1.0

    def power_cycle(self) -> None:
        self._travel.cancel_all()
        self._falling.cancel_all()
        if self.sensor:
            self.sensor.set(False)

    def _move(self, push: bool) -> None:
        self._travel.cancel_all()
        self._travel.call_later(self.travel_seconds, self._on_out if push else self._on_back)
        if push:
            self._travel.call_later(self.travel_seconds / 2, self._supply.fire_due_faults)

    def _on_back(self) -> None:
        self._loaded = True

    def _on_out(self) -> None:
        loaded, self._loaded = self._loaded, False
        if loaded:
            # Thin coins can leave several to a stroke.
            for extra in range(self._supply.take_overrun()):
                self._falling.call_later((extra + 1) * SLIP_SECONDS, partial(self._eject, asked=False))
            self._eject(asked=True)

    def _eject(self, *, asked: bool) -> None:
        if not self._supply.eject(asked=asked):
            return
        # Coins go down the chute in single file.
        now = self._falling.now()
        self._last_exit = max(now + self.fall_seconds, self._last_exit + 2 * PULSE_SECONDS)
        fall = self._last_exit - now
        if self.sensor:
            self._falling.call_later(fall, partial(self.sensor.set, True))
            self._falling.call_later(fall + PULSE_SECONDS, partial(self.sensor.set, False))
        self._falling.call_later(fall + 2 * PULSE_SECONDS, self._supply.fire_due_faults)


class VirtualSolenoidDispenser(VirtualSlide):
    """A slide that a coil pulls while its pin is high, and a spring returns. Left on, the coil burns out."""

    def __init__(self, chassis: Chassis) -> None:
        settings = SolenoidSettings.within(chassis.settings.hopper)
        super().__init__(chassis, settings.sensor_pin, SOLENOID_TRAVEL)
        self._pin = chassis.header.pin(settings.motor_pin)
        self._pin.on_output = self._on_coil
        self.burnt_out = False

    @property
    def running(self) -> bool:
        return self._pin.output_high

    def power_cycle(self) -> None:
        super().power_cycle()
        self._on_back()

    def _on_coil(self, on: bool) -> None:
        self._move(on and not self.burnt_out)
        if on:
            self._travel.call_later(COIL_BURNS_AFTER, partial(setattr, self, "burnt_out", True))


class VirtualServoDispenser(VirtualSlide):
    """A slide on a hobby servo, behind the kernel's PWM channel. Without pulses it stays where it is."""

    def __init__(self, chassis: Chassis) -> None:
        self._settings = ServoSettings.within(chassis.settings.hopper)
        super().__init__(chassis, self._settings.servo_sensor_pin, SERVO_TRAVEL)
        chassis.header.pwm_sinks[self._settings.servo_pin] = self.write
        self.power_cycle()

    @property
    def running(self) -> bool:
        channel = self.channel
        is_servo_signal = 10e6 <= channel["period"] <= 25e6 and 0.5e6 <= channel["duty_cycle"] <= 2.5e6
        return bool(channel["enable"] and is_servo_signal)

    def power_cycle(self) -> None:
        super().power_cycle()
        self.channel: dict[Attribute, int] = {"period": 0, "duty_cycle": 0, "enable": 0}
        self._target: int | None = None

    def write(self, attribute: Attribute, value: int) -> None:
        changed = self.channel | {attribute: value}
        if not changed["period"] or changed["duty_cycle"] > changed["period"]:
            raise HardwareError("Invalid argument")
        self.channel = changed
        target = changed["duty_cycle"] // 1000 if self.running else None
        if target != self._target:
            self._target = target
            self._travel.cancel_all()
            if target in (self._settings.servo_push_us, self._settings.servo_rest_us):
                self._move(target == self._settings.servo_push_us)
