"""Home-made dispensers that push one coin out of a tube with each stroke of a solenoid or a servo."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Annotated, NamedTuple

from msgspec import Meta

from hal.drivers import host, pwm
from hal.drivers.cctalk.probe import Probe
from hal.drivers.counted_hopper import (
    CountedHopper,
    PoweredSettings,
    SensorSettings,
    power_pin,
    sensor_pins,
    unsafe_at_boot,
)
from hal.drivers.driver import Conflict, Connection, Driver, PinUse
from hal.drivers.lines import Output
from hal.events import Fault, Reason
from hal.interfaces import Ability, HardwareError, Hopper, Ticket
from hal.settings import HopperSettings, OptionalPin, Pin

SOLENOID_REST = 3  # times its stroke: coils for intermittent use are rated for being on a quarter of the time
SERVO_PERIOD_NS = 20_000_000


ServoPulse = Annotated[int, Meta(ge=500, le=2500)]


class SolenoidSettings(PoweredSettings, frozen=True):
    """The keys of [hopper] for a solenoid."""

    solenoid_ms: Annotated[float, Meta(ge=20, le=500)]


class ServoSettings(SensorSettings, frozen=True):
    """The keys of [hopper] for a servo."""

    servo_pin: Pin
    servo_sensor_pin: OptionalPin
    servo_ms: Annotated[float, Meta(ge=100, le=2000)]
    servo_rest_us: ServoPulse
    servo_push_us: ServoPulse


class Stroke(NamedTuple):
    """How to push a coin out, go back and let go, and how long the first two take."""

    push: Callable[[], None]
    push_seconds: float
    go_back: Callable[[], None]
    back_seconds: float
    let_go: Callable[[], None] = lambda: None


class StrokeDispenser(CountedHopper):
    """A slide that takes the bottom coin of a tube. Without an exit sensor, each stroke counts as a coin.

    A stroke that has begun is always finished, since half of one would leave its coin in doubt.
    """

    def __init__(
        self, settings: SensorSettings, stroke: Stroke, sensor_pin: OptionalPin, connection: Connection
    ) -> None:
        self._stroke = stroke
        self._moving = False
        self._rests_at = 0.0
        self._misses = self._paid_before_stroke = 0
        super().__init__(settings, sensor_pin, connection.wires.pins, connection.clock, connection.emit)

    def start(self, unfinished: Ticket | None) -> None:
        with self._lock:
            self._go_back()  # a crash may have left it anywhere
        super().start(unfinished)

    def _begin(self) -> None:
        self._misses = 0
        if not self._moving:
            self._push()
        else:
            self._paid_before_stroke = -1  # it is coming home, which is no miss

    def _switch_off(self) -> float:
        return max(0.0, self._rests_at - self._clock.now())

    def _push(self) -> None:
        if self._blocked:
            self._halt(Fault.HOPPER_BLOCKED)
            return
        assert self._ticket
        assert self._paid < self._ticket.coins
        assert not self._moving
        stroke, self._paid_before_stroke = self._stroke, self._paid
        self._moving, self._rests_at = True, self._clock.now() + stroke.push_seconds + stroke.back_seconds
        stroke.push()
        self._later(stroke.push_seconds, self._on_pushed)

    def _on_pushed(self) -> None:
        self._go_back()
        if not self._sensor:
            self._on_coin()

    def _go_back(self) -> None:
        self._moving, self._rests_at = True, self._clock.now() + self._stroke.back_seconds
        self._stroke.go_back()
        self._later(self._stroke.back_seconds, self._on_back)

    def _on_back(self) -> None:
        self._moving = False
        self._stroke.let_go()
        if not self._stopped:
            # A coin that has not been seen may still be falling.
            unseen = self._paid == self._paid_before_stroke
            self._set_timer(self._settings.settle_ms / 1000 if unseen else 0.0, self._go_on)

    def _go_on(self) -> None:
        if self._paid != self._paid_before_stroke:
            self._misses = 0
        else:
            self._misses += 1
            if self._misses >= self._settings.attempts:
                self._doubt(self._misses, Reason.STROKES_UNSEEN)
                self._halt(Fault.HOPPER_STALLED)
                return
        self._push()

    def _report_end(self) -> None:
        if self._ticket and self._paid and not self._sensor:
            self._doubt(self._paid, Reason.STROKES_COUNTED)
        super()._report_end()


class _DispenserDriver(Driver[Hopper]):
    """What the two dispensers' drivers share."""

    @property
    def _has_sensor(self) -> bool:
        return any(pin.mode == "input" for pin in self.pins())

    @property
    def reads(self) -> set[str]:
        sensors_keys = {*SensorSettings.__struct_fields__} - {*HopperSettings.__struct_fields__}
        return super().reads if self._has_sensor else super().reads - {f"hopper.{key}" for key in sensors_keys}

    def abilities(self) -> Ability:
        return Ability.PAYS_COINS | (Ability.SEES_COINS_LEAVE if self._has_sensor else Ability(0))


class SolenoidDriver(_DispenserDriver):
    """`hopper.driver = "solenoid"`."""

    declares = SolenoidSettings
    own: SolenoidSettings

    def pins(self) -> list[PinUse]:
        hopper = self.own
        return [power_pin(hopper, "Dispenser", "solenoid"), *sensor_pins(hopper, "Dispenser")]

    def conflicts(self) -> Iterator[Conflict]:
        yield from unsafe_at_boot(self.own)
        yield from self.out_of_order("min_pulse_ms", "blocked_ms")

    def connect(self, connection: Connection) -> StrokeDispenser:
        hopper = self.own
        coil, seconds = Output(connection.wires.pins, hopper.motor_pin), hopper.solenoid_ms / 1000
        stroke = Stroke(partial(coil.set, True), seconds, partial(coil.set, False), SOLENOID_REST * seconds)
        return StrokeDispenser(hopper, stroke, hopper.sensor_pin, connection)


class ServoDriver(_DispenserDriver):
    """`hopper.driver = "servo"`. Between strokes it gets no pulses, so that it neither hums nor strains."""

    title = "Dispenser"
    declares = ServoSettings
    own: ServoSettings

    def pins(self) -> list[PinUse]:
        hopper = self.own
        servo = PinUse("hopper.servo_pin", hopper.servo_pin, "Dispenser's servo", "1 kΩ in series", "coins", "kernel")
        return [servo, *sensor_pins(hopper, "Dispenser", "servo_sensor_pin")]

    def boot_lines(self) -> dict[str, str]:
        return {
            # The screen's overlay has a parameter `audio` too, and while it is the latest it would take the next line.
            "dtoverlay=": "makes the next line about the Pi itself, and not about HDMI",
            "dtparam=audio=off": "switches off the headphone socket, which would take the servo's PWM",
            pwm.overlay(self.own.servo_pin): "gives the servo steady pulses",
        }

    def conflicts(self) -> Iterator[Conflict]:
        hopper = self.own
        yield from self.out_of_order("min_pulse_ms", "blocked_ms")
        if hopper.servo_pin not in pwm.PINS:
            yield Conflict(
                "hopper.servo_pin", "GPIO {pin} has no hardware PWM. Use 12, 13, 18 or 19.", {"pin": hopper.servo_pin}
            )
        if abs(hopper.servo_push_us - hopper.servo_rest_us) < 100:
            yield Conflict("hopper.servo_push_us", "the servo would hardly move. Set it further from servo_rest_us.")

    def check_host(self) -> str:
        pwm.find_channel(self.own.servo_pin)
        if "bcm2835 Headphones" in host.read("proc/asound/cards"):
            raise HardwareError(
                "The headphone socket is on, and its sound would take the servo's PWM. Run the installer, and reboot."
            )
        return "Its PWM is on. A servo cannot answer, so try it in the service menu's hopper test."

    def connect(self, connection: Connection) -> StrokeDispenser:
        hopper = self.own
        write, seconds = connection.wires.open_pwm(hopper.servo_pin), hopper.servo_ms / 1000
        with suppress(HardwareError):  # the kernel takes no pulse longer than the period, and nothing without one
            write("duty_cycle", 0)
        write("period", SERVO_PERIOD_NS)

        def turn(microseconds: int) -> None:
            write("duty_cycle", 1000 * microseconds)
            write("enable", 1)

        push, go_back = partial(turn, hopper.servo_push_us), partial(turn, hopper.servo_rest_us)
        stroke = Stroke(push, seconds, go_back, seconds, let_go=partial(write, "duty_cycle", 0))
        return StrokeDispenser(hopper, stroke, hopper.servo_sensor_pin, connection)

    def stop(self, probe: Probe) -> None:
        pwm.silence(self.own.servo_pin)
