"""All that a visitor sees and hears of the real cabinet: lamps, LED reels, screen and loudspeaker."""

from collections.abc import Callable, Iterable
from typing import Protocol

from firmware.config.schema import Config
from firmware.controller.view import BUTTONS, Page, View
from firmware.ui.lamps import lit_lamps
from firmware.ui.leds import LedDisplay
from hal.interfaces import BLANK_FRAME, Devices

# The longest sleep while something moves, and at rest. The LEDs, the sound and the lab's answers have no alarm.
MOVING_NAP, RESTING_NAP = 1 / 60, 0.1


class Monitor(Protocol):
    """The screen and the loudspeaker."""

    closed: bool

    def show(self, view: View, now: float) -> float:
        """Returns when to call again."""

    def prepare(self, pages: Iterable[Page]) -> None: ...

    def close(self) -> None: ...


OpenMonitor = Callable[[Config], Monitor]


def full_screen(config: Config) -> Monitor:
    """Opens the real screen and loudspeaker. pygame is slow to load, so that waits until here."""
    from firmware.runtime.monitor import FullScreen, SoundOnly

    return FullScreen(config.screen, config.sound) if config.screen.enabled else SoundOnly(config.sound)


class Front:
    """Shows each view on whichever outputs are fitted."""

    def __init__(self, devices: Devices, has_screen: bool) -> None:
        self._devices, self._leds = devices, LedDisplay(has_screen)
        self.monitor: Monitor | None = None

    @property
    def closed(self) -> bool:
        """Whether somebody has closed the screen's window."""
        return bool(self.monitor and self.monitor.closed)

    def show(self, view: View, now: float) -> float:
        """Returns when to call again."""
        self._devices.lamps.light(lit_lamps(view, now))
        if self._devices.reels:
            self._devices.reels.show(self._leds.frame(view, now))
        due = now + (MOVING_NAP if view.motion or self._leds.moving else RESTING_NAP)
        if self.monitor:
            due = min(due, self.monitor.show(view, now))
        return due

    def prepare(self, pages: Iterable[Page]) -> None:
        """Draws ahead what may soon be shown."""
        if self.monitor:
            self.monitor.prepare(pages)

    def go_dark(self) -> None:
        self._devices.lamps.light((False,) * BUTTONS)
        if self._devices.reels:
            self._devices.reels.show(BLANK_FRAME)
