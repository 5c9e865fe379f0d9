"""WS2812 panels on the SPI bus's data pin. They know nothing of SPI, and only measure its pulses."""

import math
import re
from functools import cache

from hal.drivers.ws2812 import Ws2812Settings
from sim.chassis import Chassis, Colour
from sim.led_mounting import as_seen

# From the WS2812B's data sheets, old and new: what all of them read as a 0, a 1 and the end of a picture.
# They look at the line once after it rises, so a pulse that is too long is a 1 as well.
ZERO_US, ONE_US, LATCH_US = (0.25, 0.38), (0.65, math.inf), 280
MILLIAMPS_EACH_COLOUR, MILLIAMPS_EACH_CHIP = 20.0, 1.0
DAZZLING = 100  # the level that looks as bright as a screen can show


class VirtualWs2812Panels:
    """A chain of 8x8 panels, wired and mounted in the way that the settings make up for."""

    def __init__(self, chassis: Chassis) -> None:
        self._settings = Ws2812Settings.within(chassis.settings.leds)
        chassis.header.spi_sinks[self._settings.spi_device] = self.transfer
        self.power_cycle()

    def power_cycle(self) -> None:
        self.levels = bytes(3 * 64 * self._settings.modules)  # as sent, the nearest LED's first

    @property
    def milliamps(self) -> float:
        return sum(self.levels) / 255 * MILLIAMPS_EACH_COLOUR + len(self.levels) / 3 * MILLIAMPS_EACH_CHIP

    def transfer(self, data: bytes, hertz: int) -> None:
        """A picture shows once the line has rested. A pulse that is neither a 0 nor a 1 spoils it."""
        line, us = f"{int.from_bytes(data):0{8 * len(data)}b}", 1e6 / hertz
        lengths = {"0": ZERO_US, "1": ONE_US}
        bits = {"1" * n: bit for bit, (low, high) in lengths.items() for n in range(1, 17) if low <= n * us <= high}
        for picture in line.split("0" * round(LATCH_US / us))[:-1]:
            read = "".join(bits.get(pulse, "?") for pulse in re.findall("1+", picture))
            if read and "?" not in read and len(read) % 24 == 0:
                levels = int(read, 2).to_bytes(len(read) // 8)[: len(self.levels)]
                self.levels = levels + self.levels[len(levels) :]

    def colours(self, position: int) -> list[list[Colour]]:
        settings = self._settings
        first = 64 * (position if settings.reverse else settings.modules - 1 - position)

        def colour(x: int, y: int) -> Colour:
            led = first + 8 * y + (7 - x if settings.serpentine and y % 2 else x)
            red, green, blue = (self.levels[3 * led + settings.colour_order.index(name)] for name in "rgb")
            return _apparent(red), _apparent(green), _apparent(blue)

        return as_seen(settings, colour)

    def lit(self, position: int) -> list[list[bool]]:
        return [[any(colour) for colour in row] for row in self.colours(position)]


@cache
def _apparent(level: int) -> int:
    """An LED's light is in proportion to its level, and a screen's is not."""
    return round(255 * math.pow(min(1, level / DAZZLING), 1 / 2.2))
