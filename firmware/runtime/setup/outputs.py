"""The screen and the LED reels while their settings are still being found."""

import logging
from collections.abc import Callable
from dataclasses import replace

from firmware.config.schema import Config
from firmware.controller.view import View
from firmware.errors import MoesError
from firmware.runtime.front import Monitor
from firmware.ui.leds import LedDisplay
from hal.drivers import registry
from hal.drivers.cctalk.bus import Bus
from hal.drivers.clock import Clock
from hal.drivers.driver import Connection, Wires
from hal.drivers.spidev import Spi
from hal.interfaces import BLANK_FRAME, HardwareError, Reels

log = logging.getLogger(__name__)


class _Lease:
    """The SPI bus and the clock, lent to one LED driver. Once it ends, that driver's timers and its bus are gone."""

    def __init__(self, wires: Wires, clock: Clock) -> None:
        self._wires, self._clock, self.now = wires, clock, clock.now
        self._buses: list[Spi] = []
        self._ended = False

    def open_spi(self, device: int, hertz: int) -> Spi:
        self._buses.append(self._wires.open_spi(device, hertz))
        return self._buses[-1]

    def call_later(self, seconds: float, action: Callable[[], None]) -> None:
        self._clock.call_later(seconds, lambda: None if self._ended else action())

    def end(self) -> None:
        self._ended = True
        for bus in self._buses:
            bus.close()


class Outputs:
    """Whichever of the screen and the LED reels can be opened."""

    def __init__(self, wires: Wires, clock: Clock, open_monitor: Callable[[Config], Monitor]) -> None:
        self._wires, self._clock, self._open_monitor = wires, clock, open_monitor
        self.monitor: Monitor | None = None
        self.reels: Reels | None = None
        self.has_screen = False
        self._lease, self._words = _Lease(wires, clock), LedDisplay(has_screen=False)

    def open_screen(self, config: Config) -> None:
        if self.monitor:
            self.monitor.close()
        try:
            self.monitor, self.has_screen = self._open_monitor(config), config.screen.enabled
        except MoesError as error:
            log.warning("%s", error)
            self.monitor, self.has_screen = None, False
        self._words = LedDisplay(self.has_screen)

    def open_reels(self, config: Config) -> str:
        """Returns why they cannot be opened, if so."""
        self._lease.end()
        self._lease, self.reels = _Lease(self._wires, self._clock), None
        if not self._wires.pins:
            return "This computer has no pins."
        driver = registry.LEDS[config.leds.driver]("leds", config)
        wires = replace(self._wires, open_spi=self._lease.open_spi)
        bus = Bus(config.cctalk, wires.open_port, self._lease)
        try:
            driver.check_host()
            self.reels = driver.connect(Connection(wires, bus, self._lease, lambda _: None))
        except HardwareError as error:
            return str(error)
        return ""

    def show(self, view: View) -> None:
        if self.reels:
            self.reels.show(self._words.frame(view, self._clock.now()))
        if self.monitor:
            self.monitor.show(view, self._clock.now())

    def blank(self) -> None:
        if self.reels:
            self.reels.show(BLANK_FRAME)

    def close(self) -> None:
        self._lease.end()
        if self.monitor:
            self.monitor.close()
