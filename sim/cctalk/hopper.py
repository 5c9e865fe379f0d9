"""A ccTalk hopper, in several makers' model."""

from collections.abc import Callable
from dataclasses import dataclass

from hal.drivers.cctalk_hopper import CctalkHopperSettings
from sim.cctalk.device import NAK, VirtualCctalkDevice, next_event
from sim.chassis import Chassis
from sim.coin_supply import COIN_SECONDS

OVERCURRENT, TIMEOUT, POWERED_UP, DISABLED = 1 << 0, 1 << 1, 1 << 6, 1 << 7
SINGLE_COIN, TOTAL_CHECKSUM, PIN_SET, POWER_LOST = 1 << 9, 1 << 10, 1 << 15, 1 << 16
LOW_COINS = 20
GIVES_UP_JAMMED, GIVES_UP_EMPTY = 1.5, 5.0


@dataclass(frozen=True)
class Model:
    """The ways in which one maker's hopper differs from another's."""

    product: str
    flag_bytes: int
    takes_serial: bool = False
    needs_key_request: bool = False
    counts_refusals: bool = True
    bare_ack: bool = False
    stop_zeroes_counter: bool = False
    stop_resets: bool = False  # only while it is paying


MODELS = {
    "sch2": Model("SCH2-NOENCRYPT", flag_bytes=2, needs_key_request=True, stop_resets=True),
    "sch3": Model("SCH3", flag_bytes=3, needs_key_request=True),
    "flow": Model("FLOW", flag_bytes=2, takes_serial=True),
    "alberici": Model("ALBERICI", flag_bytes=1, counts_refusals=False, bare_ack=True, stop_zeroes_counter=True),
}


class VirtualCctalkHopper(VirtualCctalkDevice):
    """A hopper that is told a number of coins, counts them out itself, and keeps a running total."""

    def __init__(self, chassis: Chassis) -> None:
        settings = chassis.settings
        self.model, self._supply = MODELS[chassis.hopper_model(*MODELS)], chassis.supply
        crc = settings.cctalk.checksum == "crc16"
        super().__init__(
            chassis.clock, CctalkHopperSettings.within(settings.hopper).address, crc, "Payout", self.model.product
        )
        self.lasting_flags = 0  # such as PIN_SET, which no reset clears
        self.total = self._remaining = self._paid = self._unpaid = 0
        self.on_total: Callable[[int], None] | None = None  # lets the total outlast the simulator's process
        self.keeps_total = True  # the makers of the Flow and the Alberici do not say
        self.handlers |= {
            163: self._on_flags,
            164: self._on_enable,
            166: lambda _: bytes([self._counter, self._remaining, min(self._paid, 255), self._unpaid]),
            167: self._on_dispense,
            168: lambda _: self.total.to_bytes(3, "little"),
            172: self._on_stop,
            217: lambda _: bytes([0x10 | (self._supply.coins < LOW_COINS)]),
        }
        if not self.model.takes_serial:
            self.handlers |= {160: self._on_key_request, 161: lambda _: b""}
        self.power_cycle()

    @property
    def running(self) -> bool:
        return self._remaining > 0

    def reset(self) -> None:
        super().reset()
        self._unpaid = self._remaining or self._unpaid
        self._counter = self._remaining = self.flags = 0
        self._enabled = self._key_requested = False
        if not self.keeps_total:
            self.total = 0

    def power_cycle(self) -> None:
        was_paying, self._unpaid = self.running, 0
        self.reset()
        self.flags = POWERED_UP | (POWER_LOST if was_paying else 0)

    def lose_power_mid_write(self, error: int) -> None:
        """The SCH2 saves its total as its power fails. If that goes wrong, only a flag says so."""
        self.power_cycle()
        self.total = (self.total + error) % 2**24
        self.flags |= TOTAL_CHECKSUM

    def spill(self) -> None:
        """One coin leaves, asked for or not."""
        if self._supply.eject(asked=self.running):
            self.total = (self.total + 1) % 2**24
            self._paid += 1
            if self.on_total:
                self.on_total(self.total)

    def _on_flags(self, _data: bytes) -> bytes:
        flags = self.flags | self.lasting_flags | (0 if self._enabled else DISABLED)
        return flags.to_bytes(3, "little")[: self.model.flag_bytes]

    def _on_enable(self, data: bytes) -> bytes:
        self._enabled = data == b"\xa5"
        return b""

    def _on_key_request(self, _data: bytes) -> bytes:
        self._key_requested = True
        return bytes(range(8))

    def _on_dispense(self, data: bytes) -> bytes | None:
        model, flags = self.model, self.flags | self.lasting_flags
        serial = self.serial.to_bytes(self.serial_size, "little")
        prefix_ok = data[:-1] == serial if model.takes_serial else len(data) == 9
        key_ok, self._key_requested = self._key_requested or not model.needs_key_request, False
        latched = flags & ~(TIMEOUT | POWERED_UP | SINGLE_COIN | TOTAL_CHECKSUM) & (1 << 8 * model.flag_bytes) - 1
        count_ok = data[-1] == 1 if flags & SINGLE_COIN else data[-1] > 0
        accepted = prefix_ok and key_ok and count_ok and self._enabled and not latched and not self.running
        if accepted or model.counts_refusals:
            self._counter = next_event(self._counter)
        if not accepted:
            return NAK
        self._remaining, self._paid, self._unpaid = data[-1], 0, 0
        self.timers.call_later(COIN_SECONDS / 2, self._supply.fire_due_faults)
        self.timers.call_later(COIN_SECONDS, self._turn)
        return b"" if model.bare_ack else bytes([self._counter])

    def _turn(self) -> None:
        if self._supply.jammed:
            self.timers.call_later(GIVES_UP_JAMMED, lambda: self._halt(OVERCURRENT))
        elif not self._supply.coins:
            self.timers.call_later(GIVES_UP_EMPTY, lambda: self._halt(TIMEOUT))
        else:
            self.spill()
            self._remaining -= 1
            if self._remaining:
                self.timers.call_later(COIN_SECONDS, self._turn)
            else:
                self._halt()
            self._supply.fire_due_faults()

    def _on_stop(self, _data: bytes) -> bytes:
        unpaid = self._remaining
        if self.running:
            if self.model.stop_resets:
                self.reset()
            self._halt()
            self._unpaid = unpaid
            # The coin that was already on its way.
            self.timers.call_later(COIN_SECONDS / 2, self.spill)
        if self.model.stop_zeroes_counter:
            self._counter = 0
        return bytes([unpaid])

    def _halt(self, flag: int = 0) -> None:
        self.timers.cancel_all()
        self._unpaid, self._remaining = self._remaining, 0
        self.flags |= flag
        for extra in range(self._supply.take_overrun()):
            self.timers.call_later((extra + 1) * COIN_SECONDS, self.spill)
