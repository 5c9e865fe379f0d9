"""The LED reels in colour: WS2812 panels, whose one data line is timed by the SPI bus."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta

from hal.drivers import host, spi
from hal.drivers.driver import Conflict, Connection
from hal.interfaces import Ability, HardwareError
from hal.settings import LedSettings

# Four SPI bits of 0.3 us make one of the LEDs' bits. Each ends low, so a pause between bytes changes none.
SPI_HERTZ, ZERO, ONE = 3_333_333, "1000", "1110"
LATCH = bytes(128)  # over 0.3 ms
MOST_MODULES = 5  # what fits in one transfer of the kernel's default 4,096 bytes
FULL_MILLIAMPS, DARK_MILLIAMPS = 20, 1  # one colour of one LED; one LED's own chip
GAMMA = 2.2

_SIGNALS = [int("".join((ZERO, ONE)[int(bit)] for bit in f"{level:08b}"), 2).to_bytes(4) for level in range(256)]


class Ws2812Settings(LedSettings, frozen=True):
    """The keys of [leds] for WS2812 panels."""

    serpentine: bool
    colour_order: Literal["grb", "rgb", "brg", "bgr", "gbr", "rbg"]
    max_milliamps: Annotated[int, Meta(ge=100, le=20_000)]


class Ws2812Reels(spi.SpiReels[Ws2812Settings]):
    """Reels on 8x8 WS2812 panels. A picture that would draw more than `leds.max_milliamps` is dimmed as a whole."""

    def __init__(self, settings: Ws2812Settings, connection: Connection) -> None:
        super().__init__(settings, connection, SPI_HERTZ)

    def _send_changes(self) -> None:
        settings = self._settings
        order = ["rgb".index(colour) for colour in settings.colour_order]
        budget = (settings.max_milliamps - _dark_milliamps(settings)) * 255 // FULL_MILLIAMPS
        # Unlike a shift register, the first LED keeps the first colour.
        rows = [row for module in reversed(self._modules()) for row in module]
        if settings.serpentine:
            rows[1::2] = [row[::-1] for row in rows[1::2]]
        levels = bytes(pixel[at] for row in rows for pixel in row for at in order).translate(
            _levels(settings.brightness)
        )
        if (wanted := sum(levels)) > budget:
            levels = bytes(level * budget // wanted for level in levels)
        assert sum(levels) <= budget
        # The line's level between transfers is not ours, so the first pulse gets a low before it too.
        self._transfer(b"".join((LATCH, *map(_SIGNALS.__getitem__, levels), LATCH)))


class Ws2812Driver(spi.SpiLedDriver):
    """`leds.driver = "ws2812"`."""

    declares = Ws2812Settings
    own: Ws2812Settings

    def abilities(self) -> Ability:
        return Ability.SHOWS_REELS | Ability.SHOWS_COLOUR

    def signals(self) -> dict[str, int]:
        return {"DIN": spi.DATA}

    def check_host(self) -> str:
        """An idle Pi slows its SPI bus. The panels then read every bit as a one, and no limit on current holds."""
        found = super().check_host()
        if spi.FIXED_CORE_CLOCK not in host.boot_settings() or host.reboot_is_due():
            raise HardwareError(
                f"The Pi did not start with {spi.FIXED_CORE_CLOCK}, so WS2812 panels could go full white and overload "
                "their supply. Run the installer, and reboot."
            )
        return found

    def conflicts(self) -> Iterator[Conflict]:
        leds = self.own
        if leds.modules > MOST_MODULES:
            yield Conflict(
                "leds.modules", "a chain of WS2812 panels can have at most {most}. Shorten it.", {"most": MOST_MODULES}
            )
        if leds.max_milliamps < (least := _dark_milliamps(leds) + 100):
            yield Conflict(
                "leds.max_milliamps",
                "these panels draw {dark} mA even when dark. Allow at least {least}, if their supply can give it.",
                {"dark": _dark_milliamps(leds), "least": least},
            )

    def connect(self, connection: Connection) -> Ws2812Reels:
        return Ws2812Reels(self.own, connection)


@cache
def _levels(brightness: int) -> bytes:
    """An LED's level for each of a screen's. Its light is in proportion to its level, and a screen's is not."""
    return bytes(round(255 * (brightness + 1) / 16 * (value / 255) ** GAMMA) for value in range(256))


def _dark_milliamps(settings: LedSettings) -> int:
    return 64 * settings.modules * DARK_MILLIAMPS
