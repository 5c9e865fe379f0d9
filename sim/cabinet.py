"""The whole virtual cabinet: everything on the far side of the Pi's wires."""

from hal.settings import HardwareSettings
from sim.bowl import Bowl
from sim.cctalk.acceptor import VirtualCctalkAcceptor
from sim.cctalk.device import VirtualCctalkDevice
from sim.cctalk.hopper import VirtualCctalkHopper
from sim.cctalk.wire import VirtualWire
from sim.clock import VirtualClock
from sim.contact import Contact
from sim.max7219 import VirtualMax7219Chain
from sim.motor_hopper import VirtualMotorHopper
from sim.pins import VirtualHeader
from sim.pulse_acceptor import VirtualPulseAcceptor

HOPPER_FAULTS = ("jam", "empty", "reset", "cut", "overrun")


class PowerCut(BaseException):
    """Raised wherever the power fails. It is no Exception, so that no firmware can catch it and go on."""


def cut_power() -> None:
    raise PowerCut


class VirtualCabinet:
    def __init__(self, settings: HardwareSettings) -> None:
        self.settings = settings
        self.clock = VirtualClock()
        self.header = VirtualHeader(self.clock)
        pins = settings.pins
        self.lever, self.key = self._contact(pins.lever), self._contact(pins.key)
        self.buttons = [self._contact(pin) for pin in pins.buttons]
        self._door = None if pins.door == "none" else self._contact(pins.door)
        self.set_door(is_open=False)
        self.leds = VirtualMax7219Chain(settings.leds)
        self.header.spi_sinks[settings.leds.spi_device] = self.leds.transfer
        self.bowl = Bowl(settings.sim.hopper_coins)
        self.acceptor = self._fit_acceptor()
        self.hopper = self._fit_hopper()
        on_bus = [device for device in (self.acceptor, self.hopper) if isinstance(device, VirtualCctalkDevice)]
        self.wire = VirtualWire(self.clock, on_bus, echo=settings.cctalk.echo is not False)
        self.coins_taken = self.coins_returned = 0

    @property
    def lamps(self) -> list[bool]:
        return [self.header.pin(pin).output_high for pin in self.settings.pins.lamps]

    @property
    def coin_line(self) -> Contact | None:
        return self.acceptor.line if isinstance(self.acceptor, VirtualPulseAcceptor) else None

    @property
    def busy_until(self) -> float:
        """When the presses and pulses that have been started will be over."""
        return max(each.busy_until for each in (self.lever, self.key, self.coin_line, *self.buttons) if each)

    def set_door(self, *, is_open: bool) -> None:
        self.door_open = is_open
        if self._door:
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
        mishaps = {
            "jam": self.bowl.jam,
            "empty": self.bowl.run_dry,
            "reset": self._dip_supply,
            "cut": cut_power,
        }
        self.bowl.after(coins, mishaps[fault])

    def mend(self) -> None:
        """What an attendant does by hand: unjam, refill, replug and shut the door."""
        self.bowl.mend()
        self.wire.mend()
        self.set_door(is_open=False)

    def power_cycle(self) -> None:
        self.header.close()
        self.leds.power_cycle()
        for device in self.wire.devices:
            device.power_cycle()
        if isinstance(self.hopper, VirtualMotorHopper):
            self.hopper.power_cycle()

    def _dip_supply(self) -> None:
        if isinstance(self.hopper, VirtualCctalkHopper):
            self.hopper.power_cycle()

    def _contact(self, pin: int, active_low: bool = True) -> Contact:
        return Contact(self.clock, self.header.pin(pin), active_low)

    def _fit_acceptor(self) -> VirtualCctalkAcceptor | VirtualPulseAcceptor | None:
        acceptor, crc = self.settings.acceptor, self.settings.cctalk.checksum == "crc16"
        if acceptor.driver == "cctalk":
            return VirtualCctalkAcceptor(self.settings.sim.acceptor_model, self.clock, acceptor.address, crc)
        if acceptor.driver == "pulse":
            relay = None if acceptor.accept_pin == "none" else self.header.pin(acceptor.accept_pin)
            line = self._contact(acceptor.pin, acceptor.active_low)
            return VirtualPulseAcceptor(line, relay, acceptor.pulses_per_coin)
        return None

    def _fit_hopper(self) -> VirtualCctalkHopper | VirtualMotorHopper | None:
        hopper, model = self.settings.hopper, self.settings.sim.hopper_model
        if hopper.driver == "cctalk":
            crc = self.settings.cctalk.checksum == "crc16"
            return VirtualCctalkHopper(model, self.bowl, self.clock, hopper.address, crc)
        if hopper.driver == "motor":
            sensor = self._contact(hopper.sensor_pin, hopper.sensor_active_low)
            return VirtualMotorHopper(model, self.bowl, self.clock, self.header.pin(hopper.motor_pin), sensor)
        return None
