"""The LED reels: a chain of MAX7219 modules on SPI."""

from typing import Annotated

from msgspec import Meta

from hal.drivers import spi
from hal.drivers.driver import Connection
from hal.settings import LedSettings

DECODE, BRIGHTNESS, SCAN_LIMIT, POWER, ALL_LIT = 0x09, 0x0A, 0x0B, 0x0C, 0x0F


class Max7219Settings(LedSettings, frozen=True):
    """The keys of [leds] for MAX7219 modules."""

    spi_hz: Annotated[int, Meta(ge=10_000, le=10_000_000)]


class Max7219Reels(spi.SpiReels[Max7219Settings]):
    """Reels of one colour, on MAX7219 modules. Only the registers that change are sent."""

    def __init__(self, settings: Max7219Settings, connection: Connection) -> None:
        self._registers: dict[int, bytes] = {}
        super().__init__(settings, connection, settings.spi_hz)

    def _send_all(self) -> None:
        self._registers.clear()
        self._send_changes()
        controls = {ALL_LIT: 0, DECODE: 0, SCAN_LIMIT: 7, BRIGHTNESS: self._settings.brightness, POWER: 1}
        for register, value in controls.items():
            self._send(register, bytes([value]) * self._settings.modules)

    def _send_changes(self) -> None:
        for register, rows in enumerate(zip(*self._modules(), strict=True), 1):
            self._send(register, bytes(sum(0x80 >> x for x, pixel in enumerate(row) if any(pixel)) for row in rows))

    def _send(self, register: int, values: bytes) -> None:
        if self._registers.get(register) != values:
            self._registers[register] = values
            self._transfer(bytes(byte for value in values for byte in (register, value)))


class Max7219Driver(spi.SpiLedDriver):
    """`leds.driver = "max7219"`."""

    declares = Max7219Settings
    own: Max7219Settings

    def signals(self) -> dict[str, int]:
        return {"DIN": spi.DATA, "CLK": spi.CLOCK, "CS": spi.SELECTS[self.own.spi_device]}

    def connect(self, connection: Connection) -> Max7219Reels:
        return Max7219Reels(self.own, connection)
