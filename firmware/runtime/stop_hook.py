"""Leaves the hardware harmless after any stop. By then config.toml may be broken, so the last wiring is kept."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import msgspec

from firmware.errors import MoesError
from hal.drivers.cctalk.port import open_port
from hal.drivers.cctalk.probe import Probe
from hal.drivers.pi import lower_coin_outputs
from hal.drivers.registry import fitted, hardware_type
from hal.interfaces import HardwareError
from hal.settings import HardwareSettings

_NAME = "last-wiring.json"

log = logging.getLogger(__name__)


def make_harmless(read_settings: Callable[[], HardwareSettings], data: Path) -> None:
    wirings = [*filter(None, [_recall_wiring(data)])]
    try:
        if (configured := _hardware_of(read_settings())) not in wirings:
            wirings.append(configured)
    except MoesError as error:
        if not wirings:
            raise
        log.warning("%s\nUsing the wiring that the cabinet last ran with.", error)
    failures = []
    for step in _stopping_steps(wirings):
        try:
            step()
        except HardwareError as error:
            failures.append(str(error))
    if failures:
        raise MoesError(" ".join(dict.fromkeys(failures)))


def remember_wiring(data: Path, settings: HardwareSettings) -> None:
    if _recall_wiring(data) != _hardware_of(settings):
        with suppress(OSError):
            (data / _NAME).write_bytes(msgspec.json.encode(_hardware_of(settings)))


def _recall_wiring(data: Path) -> HardwareSettings | None:
    try:
        return msgspec.json.decode((data / _NAME).read_bytes(), type=hardware_type())
    except (OSError, msgspec.DecodeError):
        return None


def _hardware_of(settings: HardwareSettings) -> HardwareSettings:
    return hardware_type()(*(getattr(settings, name) for name in HardwareSettings.__struct_fields__))


def _stopping_steps(wirings: list[HardwareSettings]) -> Iterator[Callable[[], None]]:
    """The most urgent first: the pins, then the hopper, then the acceptor."""
    yield from (partial(lower_coin_outputs, wiring) for wiring in wirings)
    for wiring in wirings:
        with closing(Probe(wiring.cctalk, partial(open_port, wiring.cctalk.port))) as probe:
            yield from (partial(driver.stop, probe) for driver in reversed(fitted(wiring)))
