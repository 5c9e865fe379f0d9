"""What the LED drivers share: the Pi's first SPI bus, and a chain of 8x8 modules on it."""

import logging
from functools import cache
from typing import Generic, TypeVar

from hal.drivers import host
from hal.drivers.driver import Connection, Driver, PinUse
from hal.interfaces import BLANK_FRAME, Ability, HardwareError, LedFrame, Reels
from hal.settings import LedSettings

DATA, CLOCK, SELECTS, UNUSED_INPUT = 10, 11, (8, 7), 9
_OR_NO_LEDS = 'and reboot, or set leds.driver = "none".'
REFRESH_SECONDS = 1.0
FIXED_CORE_CLOCK = "core_freq_fixed=1"

Chain = TypeVar("Chain", bound=LedSettings)

log = logging.getLogger(__name__)


@cache
def _places(mirror: bool, rotate: int) -> list[list[int]]:
    """For each of a module's own pixels, row by row, its place in the upright picture."""
    rows = [list(range(8 * row, 8 * row + 8))[:: -1 if mirror else 1] for row in range(8)]
    for _ in range(rotate // 90):
        rows = [list(column) for column in zip(*reversed(rows), strict=True)]
    return rows


class SpiReels(Generic[Chain]):
    """A chain of 8x8 LED modules. Noise upsets them and nothing can be read back, so all is sent again each second."""

    def __init__(self, settings: Chain, connection: Connection, hertz: int) -> None:
        self._settings, self._clock = settings, connection.clock
        try:
            self._spi = connection.wires.open_spi(settings.spi_device, hertz)
        except OSError as error:
            raise HardwareError(
                f"The LED reels' SPI bus cannot be opened ({error.strerror}). Remove any other SPI overlay from "
                f"/boot/firmware/config.txt {_OR_NO_LEDS}"
            ) from None
        self._frame = BLANK_FRAME
        self._failing = False
        self._clock.call_later(0, self._refresh)

    def show(self, frame: LedFrame) -> None:
        assert len(frame) == len(BLANK_FRAME)
        if frame != self._frame:
            self._frame = frame
            self._clock.call_later(0, self._send_changes)

    def adjust(self, settings: LedSettings) -> None:
        if (own := self._settings.within(settings)) != self._settings:
            self._settings = own
            self._clock.call_later(0, self._send_all)

    def _send_changes(self) -> None:
        raise NotImplementedError

    def _send_all(self) -> None:
        self._send_changes()

    def _refresh(self) -> None:
        self._send_all()
        self._clock.call_later(REFRESH_SECONDS, self._refresh)

    def _modules(self) -> list[list[list[bytes]]]:
        """Each module's own rows of pixels, starting with the module that is farthest from the input."""
        frame = self._frame.ljust(3 * 64 * self._settings.modules, b"\0")
        pixels = [frame[at : at + 3] for at in range(0, len(frame), 3)]
        firsts = range(0, len(pixels), 64)[:: -1 if self._settings.reverse else 1]
        places = _places(self._settings.mirror, self._settings.rotate)
        return [[[pixels[first + place] for place in row] for row in places] for first in firsts]

    def _transfer(self, data: bytes) -> None:
        try:
            self._spi.write(data)
        except OSError as error:
            # Dead LEDs must not stop the coin devices' thread.
            if not self._failing:
                log.warning("The LED reels cannot be written: %s", error)
            self._failing = True
        else:
            self._failing = False


class SpiLedDriver(Driver[Reels]):
    """The base of the drivers for LED reels on SPI0."""

    title = "LED reels"

    def abilities(self) -> Ability:
        return Ability.SHOWS_REELS

    def signals(self) -> dict[str, int]:
        """The bus's pins that are wired to the LEDs, by the names printed on them."""
        raise NotImplementedError

    def pins(self) -> list[PinUse]:
        """The kernel takes all five of the bus's pins. Those that lead nowhere go `through` nothing."""

        def use(gpio: int, name: str, through: str) -> PinUse:
            setting = "leds.spi_device" if name == "CS" else "leds.driver"
            return PinUse(setting, gpio, f"LED reels' {name}", through, "leds", "kernel")

        signals = self.signals()
        spare = [gpio for gpio in (DATA, CLOCK, *SELECTS, UNUSED_INPUT) if gpio not in signals.values()]
        wired = [use(gpio, name, "level shifter to 5 V") for name, gpio in signals.items()]
        return wired + [use(gpio, "SPI bus", "") for gpio in spare]

    def boot_lines(self) -> dict[str, str]:
        """Only WS2812 panels need the fixed clock. With it, the set-up can try either kind of LEDs."""
        return {
            "dtparam=spi=on": "switches on the LED reels' bus",
            FIXED_CORE_CLOCK: "keeps the speed of the LED reels' bus steady",
        }

    def check_host(self) -> str:
        device = host.DEV / f"spidev0.{self.settings.leds.spi_device}"
        if not device.exists():
            raise HardwareError(
                f"SPI is off, so the LED reels cannot work: there is no {device}. Put dtparam=spi=on in "
                f"/boot/firmware/config.txt {_OR_NO_LEDS}"
            )
        host.check_access(device, "spi")
        return "SPI is on. The modules cannot answer, so watch them in the service menu's LED test."
