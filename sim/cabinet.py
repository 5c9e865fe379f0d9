"""The whole virtual cabinet: everything on the far side of the Pi's wires."""

from hal.drivers.driver import Wires
from hal.settings import HardwareSettings
from sim import twins
from sim.cctalk.device import VirtualCctalkDevice
from sim.cctalk.hopper import VirtualCctalkHopper
from sim.cctalk.wire import VirtualWire
from sim.chassis import Chassis
from sim.clock import VirtualClock
from sim.coin_supply import CoinSupply
from sim.contact import Contact
from sim.encoder import VirtualEncoder
from sim.pins import VirtualHeader
from sim.pulse_acceptor import VirtualPulseAcceptor

HOPPER_FAULTS = ("jam", "empty", "reset", "cut", "overrun")


class PowerCut(BaseException):
    """A power failure, raised wherever it strikes. It is no Exception, so that no firmware can catch it and go on."""


def cut_power() -> None:
    raise PowerCut


class VirtualCabinet:
    """The twins of the fitted parts, and what a visitor or an attendant can do to them."""

    def __init__(self, settings: HardwareSettings) -> None:
        self.settings = settings
        self.clock = VirtualClock()
        self.header = VirtualHeader(self.clock)
        self.bowl = CoinSupply(settings.sim.hopper_coins)
        self.encoder = VirtualEncoder(self.clock, settings.controls.device)
        chassis, switches = Chassis(settings, self.clock, self.header, self.bowl, self.encoder), settings.switches
        self.lever, self.key, self._door = map(chassis.contact, (switches.lever, switches.key, switches.door))
        self.buttons = [*map(chassis.contact, switches.buttons)]
        self.set_door(is_open=False)
        self.encoder.poll()
        self.leds = twins.LEDS[settings.leds.driver](chassis)
        self.acceptor = twins.ACCEPTORS[settings.acceptor.driver](chassis)
        self.hopper = twins.HOPPERS[settings.hopper.driver](chassis)
        coin_devices: list[object] = [self.acceptor, self.hopper]
        on_bus = [device for device in coin_devices if isinstance(device, VirtualCctalkDevice)]
        self.wire = VirtualWire(self.clock, on_bus, echo=settings.cctalk.echo is not False)
        self.wires = Wires(
            self.header,
            self.wire.open,
            usb=self.encoder,
            open_pwm=self.header.pwm_sinks.__getitem__,
            open_spi=self.header.open_spi,
        )
        self.coins_taken = self.coins_returned = 0

    @property
    def lamps(self) -> list[bool]:
        """For each button, whether it is lit."""
        return [self.header.pin(pin).output_high for pin in self.settings.lamp_pins] or [False] * len(self.buttons)

    @property
    def coin_line(self) -> Contact | None:
        return self.acceptor.line if isinstance(self.acceptor, VirtualPulseAcceptor) else None

    @property
    def busy_until(self) -> float:
        """When the presses and pulses that have been started will be over."""
        return max(each.busy_until for each in (self.lever, self.key, self.coin_line, *self.buttons) if each)

    def set_door(self, *, is_open: bool) -> None:
        self.door_open = is_open
        self._door.set(not is_open)

    def insert_coin(self, channel: int = 1, *, forced: bool = False) -> bool:
        """Whether the acceptor kept it."""
        taken = self.acceptor is not None and self.acceptor.insert(channel, forced=forced)
        self.coins_taken += taken
        self.coins_returned += not taken
        return taken

    def plan_hopper_fault(self, fault: str, coins: int) -> None:
        """One of HOPPER_FAULTS, after (or for an overrun, by) this many coins."""
        if fault == "overrun":
            self.bowl.overrun(coins)
            return
        actions = {
            "jam": self.bowl.jam,
            "empty": self.bowl.run_dry,
            "reset": self._dip_supply,
            "cut": cut_power,
        }
        self.bowl.after(coins, actions[fault])

    def mend(self) -> None:
        """What an attendant does by hand: unjam, refill, replug and shut the door."""
        self.bowl.mend()
        self.wire.mend()
        self.encoder.plugged = True
        self.set_door(is_open=False)

    def power_cycle(self) -> None:
        self.header.close()
        self.encoder.readers.clear()
        self.leds.power_cycle()
        for device in self.wire.devices:
            device.power_cycle()
        if self.hopper and not isinstance(self.hopper, VirtualCctalkDevice):
            self.hopper.power_cycle()

    def _dip_supply(self) -> None:
        if isinstance(self.hopper, VirtualCctalkHopper):
            self.hopper.power_cycle()
