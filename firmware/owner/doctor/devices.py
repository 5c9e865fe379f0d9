"""The pins, the LED bus and the coin devices."""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from firmware.cabinet.intake import notice_note
from firmware.config.load import hardware_advice
from firmware.owner.doctor.finding import Finding, attempt
from firmware.owner.wiring.table import header_pin
from firmware.words import Words
from firmware.words.log import log_line
from firmware.words.tilts import MEANINGS
from hal.drivers import pi, registry
from hal.drivers.cctalk.discovery import OpenProbe, find
from hal.drivers.cctalk.port import find_port, open_port
from hal.drivers.cctalk.probe import Probe
from hal.drivers.driver import BusDevice, Driver
from hal.drivers.lines import PinFactory
from hal.events import Fault, Notice
from hal.interfaces import Ability, HardwareError
from hal.settings import HardwareSettings

_IN_USE = "The running cabinet has them. Use its service menu's tests, or first run 'sudo systemctl stop moes'."


def examine(settings: HardwareSettings, *, in_use: bool) -> Iterator[Finding]:
    yield from (Finding("Settings", "warning", f"{setting}: {words}") for setting, words in hardware_advice(settings))
    abilities = registry.abilities(settings)
    if Ability.TAKES_COINS in abilities and Ability.BLOCKS_COINS not in abilities:
        yield Finding("Acceptor", "ok", "Nothing can block its coins, so they are taken and credited even in a tilt.")
    if registry.pins_in_use(settings):
        yield from _examine_pins(settings, in_use)
    for driver in registry.fitted(settings):
        try:
            if found := driver.check_host():
                yield Finding(driver.title, "ok", found)
        except HardwareError as error:
            yield Finding(driver.title, "problem", str(error))
    if not registry.bus_devices(settings):
        return
    adapter = attempt("ccTalk adapter", partial(_check_adapter, settings.cctalk.port, in_use))
    yield adapter
    if in_use:
        yield Finding("Coin devices", "skipped", _IN_USE)
    elif adapter.state == "ok":
        yield from coin_devices(settings, lambda link: Probe(link, partial(open_port, link.port)))


def _examine_pins(settings: HardwareSettings, in_use: bool) -> Iterator[Finding]:
    chip = attempt("GPIO", lambda: f"The header is gpiochip{pi.find_chip(pi.import_lgpio())}.")
    yield chip
    if in_use:
        yield Finding("Pins", "skipped", _IN_USE)
    elif chip.state == "ok":
        try:
            yield from resting_levels(settings, pi.claim_pins(pi.import_lgpio(), settings))
        except HardwareError as error:
            yield Finding("Pins", "problem", str(error))


def resting_levels(settings: HardwareSettings, pins: PinFactory) -> Iterator[Finding]:
    """No input should be active while nobody touches the cabinet."""
    stuck = []
    for use in (use for use in registry.pins_in_use(settings) if use.mode == "input"):
        pin, where = pins.pin(use.gpio), f"GPIO {use.gpio}, header pin {header_pin(use.gpio)}"
        pin.input_with_pull("up" if use.active_low else "down")
        if use.setting == "pins.door":
            if pin.state:
                yield Finding("Door", "warning", f"It reads as open. If it is shut, check its switch ({where}).")
        elif bool(pin.state) != use.active_low:
            cure = f"the setting {use.polarity_setting}" if use.polarity_setting else "that it is normally open"
            stuck.append(f"{use.part} is active at rest ({where}): check its wires, and {cure}.")
    yield Finding("Pins", "problem" if stuck else "ok", " ".join(stuck) or "All are free, and no input is stuck.")


def coin_devices(settings: HardwareSettings, open_probe: OpenProbe) -> Iterator[Finding]:
    for driver, device in registry.bus_devices(settings).items():
        yield _examine_device(driver, device, open_probe)


def _examine_device(driver: Driver[object], device: BusDevice, open_probe: OpenProbe) -> Finding:
    address = device.address
    with closing(open_probe(driver.settings.cctalk)) as probe:
        found = probe.identify(address)
        troubles = list(driver.examine(probe, found)) if found and device.kind.describes(found) else None
    if not found or troubles is None:
        what = f"Address {address} belongs to a '{found.category}'." if found else f"Address {address} is silent."
        return Finding(driver.title, "problem", f"{what} {_search(driver, device, open_probe)}")
    name = f"{found.maker} {found.product}"
    if faults := [MEANINGS[each] for each in troubles if isinstance(each, Fault)]:
        words = " ".join(f"{fault.trouble} {fault.cure}" for fault in faults)
        return Finding(driver.title, "problem", f"{name} reports a fault. {words}")
    notices = [log_line(notice_note(each), Words()) for each in troubles if isinstance(each, Notice)]
    words = " ".join((f"{name} answers at address {address}.", *notices))
    return Finding(driver.title, "warning" if notices else "ok", words)


def _search(driver: Driver[object], device: BusDevice, open_probe: OpenProbe) -> str:
    section = driver.section
    if found := find(device.kind, open_probe, driver.settings.cctalk):
        return (
            f"The {section} answers with these settings, so use them: {section}.address = {found.address}, "
            f'cctalk.checksum = "{found.link.checksum}", cctalk.echo = "auto".'
        )
    return f"No {section} answers at any usual address. Check its power, its data wire and the shared ground."


def _check_adapter(port: str, in_use: bool) -> str:
    try:
        name = find_port(port)
    except OSError:
        name = ""
    # Opening one that is not there disturbs nobody, and gives the message.
    if not (in_use and os.path.exists(name)):
        pi.open_adapter(port).close()
    return f"It is {name}."
