"""Opens the Raspberry Pi's own pins, SPI bus and serial adapter, or says why it cannot. Nothing falls back."""

import os
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hal.drivers.cctalk.port import Port, open_port
from hal.drivers.lines import Output, PinFactory
from hal.interfaces import HardwareError
from hal.settings import HardwareSettings

Lgpio = Any  # the module, which exists only on a Pi

DEV = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
STOP_THE_SERVICE = "If the cabinet is already running, stop it with 'sudo systemctl stop moes'."
_CHIP_NUMBERS = range(64)
_GET_LGPIO = (
    "On a Pi, run 'sudo bash systemd/install.sh', which installs the OS package python3-lgpio. "
    "On any other computer, play with 'moes sim'."
)


@dataclass(frozen=True)
class Wires:
    pins: PinFactory
    open_port: Callable[[], Port]
    edges_alive: Callable[[], bool] = lambda: True
    """Whether the thread that delivers the pins' edges still runs."""


def open_wires(settings: HardwareSettings) -> Wires:
    lgpio = import_lgpio()
    factory = claim_pins(lgpio, settings)
    if settings.leds.driver != "none":
        check_spi(settings.leds.spi_device)
        _try_spi(factory, settings.leds.spi_device)
    if settings.uses_cctalk:
        open_adapter(settings.cctalk.port).close()
    return Wires(factory, partial(open_port, settings.cctalk.port), lgpio._notify_thread.is_alive)


def claim_pins(lgpio: Lgpio, settings: HardwareSettings) -> PinFactory:
    factory = _open_factory(lgpio)
    # The outputs that move coins come first: after a crash they may still be high.
    for pin in coin_outputs(settings):
        with suppress(lgpio.error):
            Output(factory, pin)
    for key, pin in settings.pins_in_use():
        try:
            factory.pin(pin)
        except lgpio.error as error:
            raise HardwareError(
                f"GPIO {pin} ({key}) cannot be claimed: {error}. {STOP_THE_SERVICE} Otherwise choose another pin, "
                "or switch off what uses it (I2C, 1-Wire or an overlay) in /boot/firmware/config.txt."
            ) from None
    return factory


def coin_outputs(settings: HardwareSettings) -> list[int]:
    """The pins that run the motor or let coins in."""
    return [pin for key, pin in settings.pins_in_use() if key in ("hopper.motor_pin", "acceptor.accept_pin")]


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
    for chip in sorted(DEV.glob("gpiochip*")):
        _check_access(chip, "gpio")
    raise HardwareError(
        f"No GPIO chip here belongs to a Raspberry Pi's header ({', '.join(HEADER_LABELS)}). "
        "The cabinet needs a Pi 4 or 5. On any other computer, play with 'moes sim'."
    )


def check_spi(chip_select: int) -> None:
    device = DEV / f"spidev0.{chip_select}"
    if not device.exists():
        raise HardwareError(
            f"SPI is off, so the LED reels cannot work: there is no {device}. Put dtparam=spi=on in "
            '/boot/firmware/config.txt and reboot, or set leds.driver = "none".'
        )
    _check_access(device, "spi")


def open_adapter(port: str) -> Port:
    try:
        return open_port(port)
    except OSError as error:
        cure = "Plug it in, or name it in the setting cctalk.port."
        if "Permission denied" in str(error):
            cure = _join("dialout")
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
        raise HardwareError(f"The GPIO chip cannot be used: {error}. The cabinet needs a Pi 4 or 5.") from None
    return factory


def _try_spi(factory: PinFactory, chip_select: int) -> None:
    """gpiozero would only warn, and then clock each bit out by hand, holding up the coin devices."""
    from gpiozero import SPISoftwareFallback

    try:
        with warnings.catch_warnings(action="error", category=SPISoftwareFallback):
            factory.spi(port=0, device=chip_select).close()
    except SPISoftwareFallback as error:
        raise HardwareError(
            f"The LED reels' SPI bus cannot be opened ({str(error).splitlines()[0]}). Remove any other SPI overlay "
            'from /boot/firmware/config.txt and reboot, or set leds.driver = "none".'
        ) from None


def _check_access(device: Path, group: str) -> None:
    if not os.access(device, os.R_OK | os.W_OK):
        raise HardwareError(f"This user may not open {device}. {_join(group)}")


def _join(group: str) -> str:
    return f"Use sudo, or run 'sudo adduser $USER {group}' and log in again."
