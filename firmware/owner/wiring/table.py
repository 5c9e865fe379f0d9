"""The pin table."""

from msgspec import Struct

from hal.drivers import registry
from hal.drivers.driver import Role
from hal.settings import HardwareSettings

# The 40-pin header, from pin 1: a GPIO number, or a supply.
# fmt: off
HEADER: tuple[int | str, ...] = (
    "3.3 V", "5 V", 2, "5 V", 3, "Ground", 4, 14, "Ground", 15,
    17, 18, 27, "Ground", 22, 23, "3.3 V", 24, 10, "Ground",
    9, 25, 11, 8, "Ground", 7, 0, 1, 5, "Ground",
    6, 12, 13, "Ground", 19, 16, 26, 20, "Ground", 21,
)
# fmt: on


class Wire(Struct, frozen=True):
    """One row of the pin table."""

    part: str
    gpio: int
    header_pin: int
    through: str
    setting: str
    role: Role


class BusDevice(Struct, frozen=True):
    """A part on the ccTalk bus, as the table lists it."""

    part: str
    address: int


def wires(settings: HardwareSettings) -> list[Wire]:
    return [
        Wire(pin.part, pin.gpio, header_pin(pin.gpio), pin.through, pin.setting.partition("[")[0], pin.role)
        for pin in registry.pins_in_use(settings)
        if pin.through
    ]


def bus_devices(settings: HardwareSettings) -> list[BusDevice]:
    return [BusDevice(device.part, device.address) for device in registry.bus_devices(settings).values()]


def header_pin(gpio: int) -> int:
    return HEADER.index(gpio) + 1
