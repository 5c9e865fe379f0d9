"""The controls and the coin switch, on a USB encoder or a keyboard."""

from collections.abc import Iterator
from contextlib import closing
from typing import TypeVar

from msgspec.structs import asdict

from hal.drivers import host
from hal.drivers.driver import Conflict, Connection, Driver, KeyUse, PinUse
from hal.drivers.gpio_controls import lamp_conflicts, lamp_uses
from hal.drivers.pulse_acceptor import PulseAcceptor, merged_train_advice
from hal.drivers.pulse_train import PulseSettings, TrainSettings
from hal.drivers.switches import Switches, switch_list
from hal.drivers.usb.encoder import Encoder, plain_name, serves
from hal.drivers.usb.evdev import EvdevPorts, InputPorts
from hal.drivers.usb.keys import code_of
from hal.events import Fault, FaultChanged
from hal.interfaces import Ability, Acceptor, HardwareError, Lamps

Device = TypeVar("Device", covariant=True)


class _UsbDriver(Driver[Device]):
    """A part that is wired to keys."""

    def codes(self) -> dict[str, int]:
        """By setting."""
        return {use.setting: code_of(use.key) or 0 for use in self.keys()}

    def conflicts(self) -> Iterator[Conflict]:
        for use in self.keys():
            if code_of(use.key) is None:
                names = '"a", "1", "space", "leftctrl", "joy1" to "joy16", or "code 300"'
                yield Conflict(
                    use.setting,
                    "there is no key '{name}'. Use a name such as {names}.",
                    {"name": use.key, "names": names},
                )

    def check_host(self) -> str:
        return self.find(EvdevPorts())

    def find(self, ports: InputPorts) -> str:
        """Says which devices have the keys, or raises HardwareError."""
        wanted, missing = self.settings.controls.device, self.codes()
        found, others, denied = [], [], False
        for plug in ports.plugged_in():
            try:
                with closing(ports.open(plug)) as device:
                    if serves(device, wanted, self.codes().values()):
                        found.append(plain_name(device.name))
                        missing = {setting: code for setting, code in missing.items() if code not in device.keys}
                    elif device.keys:
                        others.append(plain_name(device.name))
            except OSError as error:
                denied |= isinstance(error, PermissionError)
        if not missing:
            return f"It is read from {' and '.join(dict.fromkeys(found))}."
        if denied:
            raise HardwareError(f"This user may not read the USB controls in /dev/input. {host.join_group('input')}")
        named = "" if wanted == "auto" else f" called '{wanted}'"
        seen = f" Plugged in are: {', '.join(dict.fromkeys(found + others))}." if found or others else ""
        raise HardwareError(
            f"No USB encoder or keyboard{named} has the key of {next(iter(missing))}.{seen} "
            "Plug it in, or run 'sudo moes setup' to learn the keys again."
        )

    def _encoder(self, connection: Connection, fault: Fault, typed: list[int], latched: list[int]) -> Encoder:
        return Encoder(
            connection.wires.usb,
            connection.clock,
            self.settings.controls.device,
            self.codes().values(),
            typed=typed,
            latched=latched,
            on_link=lambda linked: connection.emit(FaultChanged(fault, not linked)),
        )


class UsbControlsDriver(_UsbDriver[Lamps]):
    """`controls.driver = "usb"`."""

    also_reads = (
        *(f"controls.{key}" for key in ("device", "lever", "buttons", "door", "key", "lamps")),
        *("pins.lamps", "pins.press_ms", "pins.release_ms"),
    )

    @property
    def title(self) -> str:
        return "USB controls"

    def abilities(self) -> Ability:
        return Ability.HAS_USB_CONTROLS

    def keys(self) -> list[KeyUse]:
        return [KeyUse(f"controls.{name}", key, part) for name, key, part in switch_list(self.settings.controls)]

    def pins(self) -> list[PinUse]:
        return lamp_uses(self.settings)

    def conflicts(self) -> Iterator[Conflict]:
        yield from super().conflicts()
        yield from lamp_conflicts(self.settings)
        if self.settings.controls.lamps and not self.settings.lamp_pins:
            yield Conflict("controls.lamps", 'pins.lamps is "none". Give the lamps their pins, or set this to false.')

    def connect(self, connection: Connection) -> Switches:
        codes = {setting.removeprefix("controls."): code for setting, code in self.codes().items()}
        door = [code for name, code in codes.items() if name == "door"]
        encoder = self._encoder(connection, Fault.CONTROLS_LINK, [*{*codes.values()} - {*door}], door)
        return Switches(self.settings, encoder, codes, connection)


class UsbCoinDriver(_UsbDriver[Acceptor]):
    """`acceptor.driver = "usb"`: a coin mechanism's switch, or a pulse acceptor's line. Nothing can block its coins."""

    declares, also_reads = TrainSettings, ("controls.coin", "controls.device")
    own: TrainSettings

    @property
    def title(self) -> str:
        return "Coin switch"

    def abilities(self) -> Ability:
        return Ability.TAKES_COINS | Ability.HAS_COIN_LINE

    def keys(self) -> list[KeyUse]:
        return [KeyUse("controls.coin", self.settings.controls.coin, "Coin switch")]

    def conflicts(self) -> Iterator[Conflict]:
        yield from super().conflicts()
        yield from self.out_of_order("min_pulse_ms", "stuck_ms")

    def advice(self) -> Iterator[Conflict]:
        return merged_train_advice(self.own)

    def connect(self, connection: Connection) -> PulseAcceptor:
        (code,) = self.codes().values()
        line = PulseSettings(
            **asdict(self.own), max_pulse_ms=self.own.stuck_ms, pin=code, active_low=True, accept_pin="none"
        )
        encoder = self._encoder(connection, Fault.ACCEPTOR_LINK, [], [])
        return PulseAcceptor(line, encoder, connection.clock, connection.emit, is_switch=True)
