"""Opens the Raspberry Pi's own pins and serial adapter, or says why it cannot. Nothing falls back."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

from hal.drivers import host, registry
from hal.drivers.cctalk.port import Port, open_port
from hal.drivers.driver import Wires
from hal.drivers.host import STOP_THE_SERVICE
from hal.drivers.lines import Output, PinFactory
from hal.interfaces import HardwareError
from hal.settings import HardwareSettings

Lgpio = Any  # the module, which exists only on a Pi

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_CHIP_NUMBERS = range(64)
_WITHOUT_PINS = "On any other computer, use USB parts ('moes init --preset no-soldering'), or play with 'moes sim'."
_GET_LGPIO = (
    f"On a Pi, run 'sudo bash systemd/install.sh', which installs the OS package python3-lgpio. {_WITHOUT_PINS}"
)


def open_wires(settings: HardwareSettings) -> Wires:
    wires = Wires(None, partial(open_port, settings.cctalk.port))
    if registry.pins_in_use(settings):
        lgpio = import_lgpio()
        wires = replace(wires, pins=claim_pins(lgpio, settings), edges_alive=lgpio._notify_thread.is_alive)
    for driver in registry.fitted(settings):
        driver.check_host()
    if registry.bus_devices(settings):
        open_adapter(settings.cctalk.port).close()
    return wires


@contextmanager
def open_unknown_wires(settings: HardwareSettings) -> Iterator[Wires]:
    """For the set-up: the header if this computer has one, with no pin claimed. All are let go afterwards."""
    wires = Wires(None, partial(open_port, settings.cctalk.port))
    with suppress(HardwareError):
        wires = replace(wires, pins=_open_factory(import_lgpio()))
    try:
        yield wires
    finally:
        if wires.pins:
            wires.pins.close()


def claim_pins(lgpio: Lgpio, settings: HardwareSettings) -> PinFactory:
    factory = _open_factory(lgpio)
    # The outputs that move coins come first: after a crash they may still be high.
    for pin in registry.coin_outputs(settings):
        with suppress(lgpio.error):
            Output(factory, pin.gpio)
    for pin in registry.pins_in_use(settings):
        try:
            if pin.mode != "kernel":
                factory.pin(pin.gpio)
        except lgpio.error as error:
            raise HardwareError(
                f"GPIO {pin.gpio} ({pin.setting}) cannot be claimed: {error}. {STOP_THE_SERVICE} Otherwise choose "
                "another pin, or switch off what uses it (I2C, 1-Wire or an overlay) in /boot/firmware/config.txt."
            ) from None
    return factory


def lower_coin_outputs(settings: HardwareSettings) -> None:
    """Straight through lgpio, which loads faster than gpiozero. The pull-down holds once the pin is released."""
    if not (outputs := registry.coin_outputs(settings)):
        return
    lgpio = import_lgpio()
    handle, refused = lgpio.gpiochip_open(find_chip(lgpio)), []
    for pin in outputs:
        try:
            lgpio.gpio_claim_output(handle, pin.gpio, 0, lgpio.SET_PULL_DOWN)
        except lgpio.error as error:
            refused.append(f"GPIO {pin.gpio} cannot be switched off: {error}.")
    lgpio.gpiochip_close(handle)
    if refused:
        raise HardwareError(" ".join([*refused, STOP_THE_SERVICE]))


def import_lgpio() -> Lgpio:
    """The import makes a FIFO in the working directory. It keeps both ends open, so the name need not last."""
    os.environ.pop("LG_WD", None)  # lgpio would move there, and stay
    try:
        with TemporaryDirectory(prefix="moes-") as scratch:
            home = os.getcwd()
            os.chdir(scratch)
            try:
                import lgpio
            finally:
                with suppress(OSError):  # sudo can start us in a folder that we may not enter
                    os.chdir(home)
    except ImportError as error:
        raise HardwareError(f"The GPIO library lgpio cannot be loaded ({error}). {_GET_LGPIO}") from None
    except OSError as error:
        raise HardwareError(
            f"The GPIO library lgpio cannot make its FIFO ({error}). Set TMPDIR to a folder that you can write to."
        ) from None
    if not hasattr(lgpio, "gpiochip_open"):
        raise HardwareError(
            f"The installed lgpio is an empty placeholder. Remove it with 'pip uninstall lgpio'. {_GET_LGPIO}"
        )
    return lgpio


def find_chip(lgpio: Lgpio) -> int:
    """By its label, since kernel updates have changed its number."""
    for number in _CHIP_NUMBERS:
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            try:
                if lgpio.gpio_get_chip_info(handle)[3] in HEADER_LABELS:
                    return number
            finally:
                lgpio.gpiochip_close(handle)
    for chip in sorted(host.DEV.glob("gpiochip*")):
        host.check_access(chip, "gpio")
    raise HardwareError(
        f"No GPIO chip here belongs to a Raspberry Pi's header ({', '.join(HEADER_LABELS)}). "
        f"The cabinet needs a Pi 3, 4, 5 or Zero 2 W. {_WITHOUT_PINS}"
    )


def open_adapter(port: str) -> Port:
    try:
        return open_port(port)
    except OSError as error:
        cure = "Plug it in, or name it in the setting cctalk.port."
        if "Permission denied" in str(error):
            cure = host.join_group("dialout")
        elif "lock" in str(error):
            cure = STOP_THE_SERVICE
        raise HardwareError(f"The ccTalk serial adapter cannot be opened: {error}. {cure}") from None


def _open_factory(lgpio: Lgpio) -> PinFactory:
    from gpiozero import GPIOZeroError
    from gpiozero.pins.lgpio import LGPIOFactory

    try:
        factory = LGPIOFactory(chip=find_chip(lgpio))
        _ = factory.board_info
    except (lgpio.error, GPIOZeroError) as error:
        raise HardwareError(f"The GPIO chip cannot be used: {error}. The cabinet needs a Raspberry Pi.") from None
    return factory
