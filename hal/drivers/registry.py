"""Every driver, and what the fitted ones add up to."""

from collections.abc import Iterator, Mapping
from functools import cache, reduce
from operator import or_
from typing import Any, Literal, TypeVar, cast, get_type_hints

from msgspec import defstruct
from msgspec.structs import asdict, fields

from hal.drivers.cctalk.bus import Bus
from hal.drivers.cctalk_acceptor import CctalkAcceptorDriver
from hal.drivers.cctalk_hopper import CctalkHopperDriver
from hal.drivers.claim import ClaimDriver
from hal.drivers.clock import Clock
from hal.drivers.dispensers import ServoDriver, SolenoidDriver
from hal.drivers.driver import BusDevice, Conflict, Connection, Driver, KeyUse, PinUse, Wires
from hal.drivers.gpio_controls import GpioControlsDriver
from hal.drivers.max7219 import Max7219Driver
from hal.drivers.motor_hopper import MotorHopperDriver
from hal.drivers.pulse_acceptor import PulseAcceptorDriver
from hal.drivers.usb.keys import code_of
from hal.drivers.usb_controls import UsbCoinDriver, UsbControlsDriver
from hal.drivers.ws2812 import Ws2812Driver
from hal.interfaces import Ability, Acceptor, Devices, Emit, Hopper, Lamps, Reels
from hal.settings import HardwareSettings, Section

Device = TypeVar("Device")
Choices = Mapping[str, type[Driver[Device]]]

CONTROLS: Choices[Lamps] = {"gpio": GpioControlsDriver, "usb": UsbControlsDriver}
ACCEPTORS: Choices[Acceptor] = {
    "cctalk": CctalkAcceptorDriver,
    "pulse": PulseAcceptorDriver,
    "usb": UsbCoinDriver,
    "none": Driver,
}
HOPPERS: Choices[Hopper] = {
    "cctalk": CctalkHopperDriver,
    "motor": MotorHopperDriver,
    "solenoid": SolenoidDriver,
    "servo": ServoDriver,
    "claim": ClaimDriver,
    "none": Driver,
}
LEDS: Choices[Reels] = {"max7219": Max7219Driver, "ws2812": Ws2812Driver, "none": Driver}
SECTIONS: dict[str, Choices[Any]] = {"controls": CONTROLS, "acceptor": ACCEPTORS, "hopper": HOPPERS, "leds": LEDS}

_PULLED_UP = (2, 3)


@cache
def section_types() -> dict[str, type[Section]]:
    """Returns the type of each section that drivers share. It has the keys of them all."""
    types = {}
    for name in ("leds", "acceptor", "hopper"):
        drivers, shared = SECTIONS[name], get_type_hints(HardwareSettings)[name]
        keys = {key.name: key.type for driver in drivers.values() for key in fields(driver.declares)}
        keys["driver"] = Literal[tuple(drivers)]
        types[name] = cast(type[Section], defstruct(shared.__name__, keys.items(), bases=(shared,), frozen=True))
    return types


@cache
def hardware_type() -> type[HardwareSettings]:
    """Returns the type of the hardware's settings, with every driver's keys."""
    complete = defstruct("HardwareSettings", section_types().items(), bases=(HardwareSettings,), frozen=True)
    return cast(type[HardwareSettings], complete)


def fitted(settings: HardwareSettings) -> list[Driver[Any]]:
    return [_choose(choices, section, settings) for section, choices in SECTIONS.items()]


def connect(settings: HardwareSettings, wires: Wires, clock: Clock, emit: Emit) -> Devices:
    """Puts the fitted drivers on a set of wires, real or virtual."""
    connection = Connection(wires, Bus(settings.cctalk, wires.open_port, clock), clock, emit)
    # The hopper comes first: after a crash, its motor's pin may still be high.
    hopper = _choose(HOPPERS, "hopper", settings).connect(connection)
    acceptor = _choose(ACCEPTORS, "acceptor", settings).connect(connection)
    reels = _choose(LEDS, "leds", settings).connect(connection)
    lamps = _choose(CONTROLS, "controls", settings).connect(connection)
    assert lamps, "every cabinet has controls"
    return Devices(lamps, reels, acceptor, hopper)


def abilities(settings: HardwareSettings) -> Ability:
    return reduce(or_, (driver.abilities() for driver in fitted(settings)))


def pins_in_use(settings: HardwareSettings) -> list[PinUse]:
    return [pin for driver in fitted(settings) for pin in driver.pins()]


def keys_in_use(settings: HardwareSettings) -> list[KeyUse]:
    return [key for driver in fitted(settings) for key in driver.keys()]  # noqa: SIM118


def coin_outputs(settings: HardwareSettings) -> list[PinUse]:
    """The pins that move coins, the hopper's first."""
    return [pin for pin in reversed(pins_in_use(settings)) if pin.held_low]


def bus_devices(settings: HardwareSettings) -> dict[Driver[Any], BusDevice]:
    return {driver: device for driver in fitted(settings) if (device := driver.bus_device())}


def boot_lines(settings: HardwareSettings) -> dict[str, str]:
    """What /boot/firmware/config.txt needs, each line with its purpose."""
    taken = {pin.gpio for pin in pins_in_use(settings)}
    if not taken:
        return {}
    lines = {"dtparam=strict_gpiod": "lets go of a crashed program's outputs"}
    for driver in fitted(settings):
        lines |= driver.boot_lines()
    # Also with another hopper, since a motor is often wired before the settings are changed.
    spare = [pin for pin in MotorHopperDriver("hopper", settings).pins() if pin.held_low and pin.gpio not in taken]
    return lines | {
        f"gpio={pin.gpio}=op,dl": f"{pin.held_low} while the Pi boots" for pin in spare + coin_outputs(settings)
    }


def conflicts(settings: HardwareSettings) -> Iterator[Conflict]:
    """The settings that cannot work with these parts."""
    for driver in fitted(settings):
        yield from driver.conflicts()
    users: dict[int, str] = {}
    for pin in sorted(pins_in_use(settings), key=lambda pin: pin.mode != "kernel"):
        if pin.gpio in users:
            taken = {"pin": pin.gpio, "other": users[pin.gpio]}
            yield Conflict(pin.setting, "GPIO {pin} is already used by {other}. Give one of them another pin.", taken)
        if pin.gpio in _PULLED_UP and not pin.active_low:
            yield Conflict(
                pin.setting,
                "GPIO {pin} has a fixed pull-up, so it cannot idle low. Use another pin.",
                {"pin": pin.gpio},
            )
        users[pin.gpio] = f"the {pin.part}" if pin.mode == "kernel" else pin.setting
    keys: dict[int | None, str] = {}
    for use in keys_in_use(settings):
        if (user := keys.setdefault(code_of(use.key), use.setting)) != use.setting:
            yield Conflict(
                use.setting,
                "the key '{name}' is already used by {other}. Give one of them another key.",
                {"name": use.key, "other": user},
            )
    addresses = [device.address for device in bus_devices(settings).values()]
    if len(set(addresses)) < len(addresses):
        yield Conflict("hopper.address", "the acceptor has the same address. Hoppers usually have 3.")


def advice(settings: HardwareSettings, shipped: HardwareSettings) -> Iterator[Conflict]:
    """What the owner should be told of settings that work. One that still has its shipped value may go unread."""
    read: set[str] = set()
    for driver in fitted(settings):
        yield from driver.advice()
        read |= driver.reads
    for section in (*SECTIONS, "pins", "cctalk"):
        chosen = (
            f"{section}.driver is {getattr(settings, section).driver}" if section in SECTIONS else "no part uses it"
        )
        for key, value in asdict(getattr(settings, section)).items():
            if value != getattr(getattr(shipped, section), key) and f"{section}.{key}" not in read:
                yield Conflict(f"{section}.{key}", f"it has no effect, since {chosen}.")


def _choose(choices: Choices[Device], section: str, settings: HardwareSettings) -> Driver[Device]:
    return choices[getattr(settings, section).driver](section, settings)
