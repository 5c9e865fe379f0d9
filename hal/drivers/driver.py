"""What every driver declares, so that nothing else needs to know it by name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from hal.drivers.cctalk.bus import Bus
from hal.drivers.cctalk.discovery import Kind
from hal.drivers.cctalk.port import Port
from hal.drivers.cctalk.probe import Identity, Probe
from hal.drivers.clock import Clock
from hal.drivers.lines import PinFactory
from hal.drivers.pwm import Pwm, open_pwm
from hal.drivers.spidev import Spi, open_spi
from hal.drivers.usb.evdev import EvdevPorts, InputPorts
from hal.events import Fault, Notice
from hal.interfaces import Ability, Emit
from hal.settings import HardwareSettings, Section

Device = TypeVar("Device", covariant=True)
Role = Literal["switch", "lamp", "leds", "coins"]


@dataclass(frozen=True)
class Wires:
    """The computer's connections to the parts, real or virtual."""

    pins: PinFactory
    open_port: Callable[[], Port]
    edges_alive: Callable[[], bool] = lambda: True
    """Whether the thread that delivers the pins' edges still runs."""
    usb: InputPorts = field(default_factory=EvdevPorts)
    open_pwm: Callable[[int], Pwm] = open_pwm
    open_spi: Callable[[int, int], Spi] = open_spi


class Connection(NamedTuple):
    """What a running device is given: its wires, the shared ccTalk bus, the time, and a way to report."""

    wires: Wires
    bus: Bus
    clock: Clock
    emit: Emit


class PinUse(NamedTuple):
    """One GPIO pin that a part is wired to."""

    setting: str
    gpio: int
    part: str
    through: str  # the circuit between the pin and the part
    role: Role
    mode: Literal["input", "output", "kernel"]  # the kernel drives the SPI and PWM pins, so we never claim them
    active_low: bool = True
    polarity_setting: str = ""
    held_low: str = ""  # for an output that moves coins: what holding it low does. Boot and the stop hook both do it


class KeyUse(NamedTuple):
    """One key of a USB encoder or keyboard that a part is wired to."""

    setting: str
    key: str
    part: str


class BusDevice(NamedTuple):
    """A part on the ccTalk bus."""

    part: str
    address: int
    kind: Kind


class Conflict(NamedTuple):
    """A setting that cannot work, and a sentence that names the cure. Each fact has a `{place}` in it."""

    setting: str
    problem: str
    facts: Mapping[str, object] = {}


class Driver(Generic[Device]):
    """One choice of `driver` in a section of the settings. This base is the choice "none": no device at all."""

    declares: type[Section] = Section
    """Its own keys in its section. The registry makes the section out of what its drivers declare."""
    also_reads: tuple[str, ...] = ()
    """The keys that it uses of sections which it shares, such as "cctalk.port"."""

    def __init__(self, section: str, settings: HardwareSettings) -> None:
        self.section, self.settings = section, settings
        self.own: Any = self.declares.within(getattr(settings, section))

    @property
    def reads(self) -> set[str]:
        """The dotted keys that have an effect while this driver is fitted."""
        return {f"{self.section}.{key}" for key in ("driver", *self.declares.__struct_fields__)} | {*self.also_reads}

    @property
    def title(self) -> str:
        return self.section.title()

    def abilities(self) -> Ability:
        return Ability(0)

    def pins(self) -> Sequence[PinUse]:
        return ()

    def keys(self) -> Sequence[KeyUse]:
        return ()

    def bus_device(self) -> BusDevice | None:
        return None

    def boot_lines(self) -> dict[str, str]:
        """Lines for /boot/firmware/config.txt, each with its purpose. Pins that are `held_low` need none here."""
        return {}

    def conflicts(self) -> Iterator[Conflict]:
        return iter(())

    def out_of_order(self, *keys: str) -> Iterator[Conflict]:
        """Yields a conflict for each of its own keys that is more than the next."""
        for smaller, larger in pairwise(keys):
            if getattr(self.own, smaller) > getattr(self.own, larger):
                other = {"other": f"{self.section}.{larger}"}
                yield Conflict(f"{self.section}.{smaller}", "it is more than {other}. Change one of them.", other)

    def advice(self) -> Iterator[Conflict]:
        """Settings that work, but that the owner may come to regret."""
        return iter(())

    def check_host(self) -> str:
        """Raises HardwareError if this computer cannot run the part. Otherwise says what was found, if anything.

        The doctor asks too, so it must disturb no running cabinet.
        """
        return ""

    def examine(self, probe: Probe, identity: Identity) -> Iterator[Fault | Notice]:
        """Asks a ccTalk device how it is, and changes nothing."""
        return iter(())

    def connect(self, connection: Connection) -> Device | None:
        return None

    def stop(self, probe: Probe) -> None:
        """Leaves the part harmless while no cabinet runs, or raises HardwareError. Its pins are already low."""
