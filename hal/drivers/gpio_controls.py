"""The controls on the Pi's own pins."""

from collections.abc import Iterator

from hal.drivers.driver import Conflict, Connection, Driver, PinUse
from hal.drivers.switches import Switches, switch_list
from hal.interfaces import Lamps
from hal.settings import HardwareSettings, PinSettings


class GpioControlsDriver(Driver[Lamps]):
    """`controls.driver = "gpio"`: the lever, the buttons and their lamps, the door and the key, each on a pin."""

    also_reads = tuple(f"pins.{key}" for key in PinSettings.__struct_fields__)

    def pins(self) -> list[PinUse]:
        switches = [
            PinUse(f"pins.{name}", int(gpio), part, "switch to ground", "switch", "input")
            for name, gpio, part in switch_list(self.settings.pins)
        ]
        last_button = self.settings.panel.lever + self.settings.panel.buttons
        return [*switches[:last_button], *lamp_uses(self.settings), *switches[last_button:]]

    def conflicts(self) -> Iterator[Conflict]:
        return lamp_conflicts(self.settings)

    def connect(self, connection: Connection) -> Switches:
        numbers = {name: int(gpio) for name, gpio, _ in switch_list(self.settings.pins)}
        return Switches(self.settings, connection.wires.pins, numbers, connection)


def lamp_conflicts(settings: HardwareSettings) -> Iterator[Conflict]:
    """Spare lamps do no harm: their pins are left alone."""
    lamps, buttons = len(settings.lamp_pins), settings.panel.buttons
    if 0 < lamps < buttons:
        yield Conflict(
            "pins.lamps",
            'there are {buttons} buttons and {lamps} lamps. Give each button a lamp, or set lamps = "none".',
            {"buttons": buttons, "lamps": lamps},
        )


def lamp_uses(settings: HardwareSettings) -> list[PinUse]:
    return [
        PinUse(f"pins.lamps[{number}]", gpio, f"Lamp {number}", "transistor driver", "lamp", "output")
        for number, gpio in enumerate(settings.lamp_pins, 1)
    ]
