"""Hears a switch wherever it may be wired: on any free pin, or on any key of any USB device."""

from collections import deque
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from hal.drivers import registry
from hal.drivers.clock import Clock
from hal.drivers.counted_hopper import PoweredSettings
from hal.drivers.driver import Wires
from hal.drivers.lines import Input
from hal.drivers.pulse_train import PulseSettings
from hal.drivers.switches import PressFilter
from hal.drivers.usb.encoder import Encoder, plain_name
from hal.drivers.usb.keys import KEY_COUNT, name_of
from hal.settings import HardwareSettings

# Longer than in play: a wrong pin that is learned from noise would stay wrong.
PRESS_SECONDS, RELEASE_SECONDS = 0.015, 0.1
_BUSES = {0, 1, *range(7, 12), 14, 15}  # the HAT's memory, SPI and the serial console
_NOT_SWITCHES = {116, *range(0x110, 0x120), *range(0x140, 0x150)}  # the power button, mice and touchpads


class Press(NamedTuple):
    """A switch that has closed."""

    place: int | str  # a GPIO number, or a key's name
    device: str = ""  # the USB device's name


def free_pins(settings: HardwareSettings) -> set[int]:
    """Even a pull-up could start a motor, so the pins of coin devices are left alone, fitted or not."""
    uses = registry.pins_in_use(settings)
    switches = {use.gpio for use in uses if use.role == "switch"}
    others = {use.gpio for use in uses if use.role != "lamp"}
    outputs = {PoweredSettings.within(settings.hopper).motor_pin, PulseSettings.within(settings.acceptor).accept_pin}
    return set(range(28)) - _BUSES - others - outputs | switches


class Listener:
    """Every pin is an input here. None is ever driven."""

    def __init__(self, settings: HardwareSettings, wires: Wires, clock: Clock) -> None:
        self.presses: deque[Press] = deque()
        self._filters = []
        for pin in free_pins(settings) if wires.pins else ():
            with suppress(Exception):  # lgpio's own error, for a pin that an overlay has taken
                line = Input(wires.pins, clock, pin)
                heard = partial(self.presses.append, Press(pin))
                self._filters.append(PressFilter(line, PRESS_SECONDS, RELEASE_SECONDS, heard))
        has_pins, codes = bool(self._filters), set(range(1, KEY_COUNT)) - _NOT_SWITCHES
        self._encoder = Encoder(wires.usb, clock, "auto", codes, typed=codes)
        self.hears_anything = has_pins or self._encoder.has_a_device
        for code in codes:
            line = Input(self._encoder, clock, code)
            self._filters.append(PressFilter(line, PRESS_SECONDS, RELEASE_SECONDS, partial(self._on_key, code)))

    def close(self) -> None:
        self._encoder.close()

    def _on_key(self, code: int) -> None:
        self.presses.append(Press(name_of(code), plain_name(self._encoder.last_heard)[:255]))
