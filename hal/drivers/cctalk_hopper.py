"""A ccTalk hopper, paid exactly once: mark its total, send one dispense, and believe only the total."""

from collections import deque
from collections.abc import Container, Iterator
from typing import Literal

from hal.drivers.cctalk.bus import BUS_SETTINGS, Bus
from hal.drivers.cctalk.discovery import HOPPER
from hal.drivers.cctalk.frames import ACK, SERIAL, STOPPED, TEXT, Command
from hal.drivers.cctalk.hopper_verdict import LOCKS, MOST_STRAY, Flags, Verdict, coins_since, judge
from hal.drivers.cctalk.link import Link
from hal.drivers.cctalk.probe import Identity, Probe
from hal.drivers.clock import Clock, Task, start_task
from hal.drivers.driver import BusDevice, Connection, Driver
from hal.events import (
    Caution,
    CautionChanged,
    CoinsOut,
    Doubt,
    Fault,
    FaultChanged,
    HopperMark,
    HopperReady,
    Notice,
    Reason,
    StrayCoins,
)
from hal.interfaces import MAX_DISPENSE, Ability, Emit, HardwareError, Hopper, Ticket
from hal.settings import Address, HopperSettings

ENABLE, DISABLE = b"\xa5", b"\x00"
ZEROS = bytes(8)
POLL_SECONDS = 0.1
IDLE_SECONDS, HEALTH_SECONDS = 1.0, 5.0
BELOW_LOW_MARK, ABOVE_HIGH_MARK, HAS_LOW_SENSOR = 1 << 0, 1 << 1, 1 << 4
FLAG_SIZES = (1, 2, 3)
HUNG_SECONDS = 30.0  # a hopper gives up by itself well before this


class CctalkHopperSettings(HopperSettings, frozen=True):
    """The keys of [hopper] for a ccTalk hopper."""

    address: Address
    form: Literal["auto", "zeros", "serial"]


class CctalkHopper:
    """A hopper on the ccTalk bus. One task does its jobs in turn, and between them watches it at rest."""

    def __init__(self, settings: CctalkHopperSettings, bus: Bus, clock: Clock, emit: Emit) -> None:
        self._settings, self._bus, self._clock, self._emit = settings, bus, clock, emit
        self._link = Link(Fault.HOPPER_LINK, clock, emit)
        self._jobs: deque[Task[object]] = deque()
        self._product, self._serial = "", b""
        self._last_ticket = self._refusals = 0
        self._locks: set[Fault] | None = None  # unknown at first, so that the first answer clears a stored tilt
        self._incidents: list[Reason] = []
        self._low: bool | None = None
        self._health_due = 0.0
        self._stopping = False
        self._idle_total: int | None = None

    def start(self, unfinished: Ticket | None) -> None:
        if unfinished:
            self._last_ticket = unfinished.number
            self._jobs.append(self._follow(unfinished))
        start_task(self._clock, self._run())

    def prepare(self) -> None:
        self._jobs.append(self._prepare())

    def dispense(self, ticket: Ticket) -> None:
        assert 0 < ticket.coins <= MAX_DISPENSE
        if ticket.number > self._last_ticket:
            self._last_ticket, self._stopping = ticket.number, False
            self._jobs.append(self._dispense(ticket))

    def stop(self) -> None:
        self._stopping = True

    def _run(self) -> Task[None]:
        check_at = 0.0
        while True:
            if self._jobs:
                yield from self._jobs.popleft()
            elif self._clock.now() >= check_at:
                if self._locks or self._clock.now() >= self._health_due:
                    yield from self._check_health()
                yield from self._check_idle_total()
                check_at = self._clock.now() + IDLE_SECONDS
            else:
                yield POLL_SECONDS

    def _prepare(self) -> Task[None]:
        # The previous dispense is on disk by now, so a reset destroys no evidence.
        yield from self._check_idle_total()
        if (yield from self._flags()) & Flags.NEEDS_RESET:
            yield from self._ask(Command.RESET)
            yield POLL_SECONDS
        while (yield from self._status())[1]:
            yield from self._ask(Command.EMERGENCY_STOP, sizes=STOPPED)
            yield self._settings.settle_ms / 1000
        yield from self._check_idle_total()
        mark = yield from self._read_mark()
        fault = (yield from self._flags()).fault or min(self._locks or (), default=None)
        self._emit(HopperReady(mark, None if fault is Fault.HOPPER_EMPTY else fault))

    def _dispense(self, ticket: Ticket) -> Task[None]:
        yield from self._ask(Command.ENABLE_HOPPER, ENABLE)
        # Makers want different bytes before the count, so each refusal moves on to the next form.
        forms = {"zeros": [ZEROS], "serial": list(dict.fromkeys((self._serial, self._serial[:3])))}
        prefixes = forms.get(self._settings.form, forms["zeros"] + forms["serial"])
        prefix = prefixes[self._refusals % len(prefixes)]
        if prefix == ZEROS:
            # An SCH2 refuses unless it was asked for a key first; other models ignore the question.
            yield from self._bus.ask(self._settings.address, Command.CIPHER_KEY, sizes=(8,), tries=1)
        reply, order = None, prefix + bytes([ticket.coins])
        if not self._stopping:
            reply = yield from self._bus.exchange(self._settings.address, Command.DISPENSE, order)
        verdict = yield from self._follow(ticket, accepted=reply is not None and reply.header == ACK)
        if not verdict.paid and not verdict.fault and not self._stopping:
            self._refusals += 1

    def _follow(self, ticket: Ticket, accepted: bool = False) -> Task[Verdict]:
        seen = ticket.paid
        while True:
            seen = yield from self._await_standstill(ticket, seen)
            before = yield from self._total()
            yield self._settings.settle_ms / 1000
            after = yield from self._read_mark()
            # Two equal totals also rule out a stray reply of the same length.
            if after.total == before and not (yield from self._status())[1]:
                break
            if coins_since(ticket.mark.total, after.total) > ticket.coins:
                yield from self._halt()
        verdict = judge(ticket, seen, after, (yield from self._flags()), accepted=accepted, stopped=self._stopping)
        yield from self._ask(Command.ENABLE_HOPPER, DISABLE)
        assert verdict.paid >= 0
        self._idle_total, self._health_due = after.total, 0.0
        if verdict.doubt:
            self._emit(Doubt("hopper", verdict.doubtful_coins, verdict.doubt))
        self._emit(CoinsOut(ticket.number, verdict.paid, True, verdict.fault))
        return verdict

    def _await_standstill(self, ticket: Ticket, seen: int) -> Task[int]:
        last_coin, hung = self._clock.now(), False
        while True:
            # The total is read first: if the hopper is still paying after that, no power failure has corrupted it.
            paid = coins_since(ticket.mark.total, (yield from self._total()))
            if not (yield from self._status())[1]:
                break
            if seen < paid <= ticket.coins:
                seen, last_coin = paid, self._clock.now()
                self._emit(CoinsOut(ticket.number, paid))
            if not hung and self._clock.now() - last_coin > HUNG_SECONDS:
                hung = True
                self._emit(FaultChanged(Fault.HOPPER_JAM, True))
            if self._stopping or hung or paid > ticket.coins:
                yield from self._halt()
            yield POLL_SECONDS
        if hung:
            self._emit(FaultChanged(Fault.HOPPER_JAM, False))
        return seen

    def _check_idle_total(self) -> Task[None]:
        total = yield from self._total()
        if self._idle_total is not None and total != self._idle_total:
            yield from self._halt()
            total = yield from self._total()
            corrupt = (yield from self._flags()) & Flags.BAD_MEMORY
            if 0 < coins_since(self._idle_total, total) <= MOST_STRAY and not corrupt:
                self._emit(StrayCoins(coins_since(self._idle_total, total)))
        self._idle_total = total

    def _check_health(self) -> Task[None]:
        self._health_due = self._clock.now() + HEALTH_SECONDS
        yield from self._flags(identify=True)  # it may have been exchanged
        level = yield from self._bus.ask(self._settings.address, Command.COIN_LEVEL, sizes=(1,), tries=1)
        if level and level[0] & HAS_LOW_SENSOR:
            # Both marks at once, which a real hopper has been seen to report, means neither.
            low = level[0] & (BELOW_LOW_MARK | ABOVE_HIGH_MARK) == BELOW_LOW_MARK
            if low != self._low:
                self._low = low
                self._emit(CautionChanged(Caution.HOPPER_LOW, low))

    def _halt(self) -> Task[None]:
        yield from self._ask(Command.EMERGENCY_STOP, sizes=STOPPED)
        yield from self._ask(Command.ENABLE_HOPPER, DISABLE)

    def _read_mark(self) -> Task[HopperMark]:
        self._serial = yield from self._read(Command.SERIAL_NUMBER, SERIAL)
        counter, _, last_paid, _ = yield from self._status()
        return HopperMark(int.from_bytes(self._serial, "little"), (yield from self._total()), counter, last_paid)

    def _status(self) -> Task[bytes]:
        """Event counter, coins remaining, last paid, last unpaid."""
        return self._read(Command.HOPPER_STATUS, (4,))

    def _total(self) -> Task[int]:
        return int.from_bytes((yield from self._read(Command.TOTAL_PAID, (3,))), "little")

    def _flags(self, *, identify: bool = False) -> Task[Flags]:
        """Every reading passes through here, so that nothing is reset before it has been reported."""
        data = yield from self._read(Command.HOPPER_FLAGS, FLAG_SIZES)
        if (identify or not self._product) and (product := (yield from self._ask(Command.PRODUCT, sizes=TEXT))):
            self._product = product.decode("ascii", errors="replace")
        flags = _read_flags(data, self._product, self._settings)
        for reason in flags.incidents:
            if reason not in self._incidents:
                self._emit(Notice("hopper", reason))
        for fault in LOCKS.values() if self._locks is None else sorted(self._locks ^ flags.locks):
            self._emit(FaultChanged(fault, fault in flags.locks))
        self._incidents, self._locks = flags.incidents, flags.locks
        return flags

    def _read(self, command: Command, sizes: Container[int]) -> Task[bytes]:
        """Asks until it is answered: without the registers, nothing about a payout can be known."""
        while (data := (yield from self._ask(command, sizes=sizes))) is None:
            self._link.silent()
            if self._stopping:
                yield from self._bus.exchange(self._settings.address, Command.EMERGENCY_STOP)
            yield POLL_SECONDS
        self._link.answered()
        return data

    def _ask(self, command: Command, data: bytes = b"", sizes: Container[int] = (0,)) -> Task[bytes | None]:
        return self._bus.ask(self._settings.address, command, data, sizes, tries=2)


def _read_flags(data: bytes, product: str, settings: CctalkHopperSettings) -> Flags:
    """The SCH2 has no flag for encryption: only its name shows it. An owner who has set the form knows better."""
    encrypted = product.strip() == "SCH2" and settings.form == "auto"
    return Flags.read(data, product) | (Flags.ENCRYPTED if encrypted else 0)


class CctalkHopperDriver(Driver[Hopper]):
    """`hopper.driver = "cctalk"`."""

    declares, also_reads = CctalkHopperSettings, BUS_SETTINGS
    own: CctalkHopperSettings

    def abilities(self) -> Ability:
        return Ability.PAYS_COINS | Ability.SEES_COINS_LEAVE | Ability.COUNTS_FOR_ITSELF

    def bus_device(self) -> BusDevice:
        return BusDevice("Coin hopper", self.own.address, HOPPER)

    def examine(self, probe: Probe, identity: Identity) -> Iterator[Fault | Notice]:
        hopper = self.own
        data = probe.ask(hopper.address, Command.HOPPER_FLAGS, sizes=FLAG_SIZES)
        flags = _read_flags(data or b"", identity.product, hopper)
        yield from sorted(flags.locks) or filter(None, [flags.fault])

    def connect(self, connection: Connection) -> CctalkHopper:
        return CctalkHopper(self.own, connection.bus, connection.clock, connection.emit)

    def stop(self, probe: Probe) -> None:
        address = self.own.address
        stopped = probe.ask(address, Command.EMERGENCY_STOP, sizes=STOPPED)
        probe.ask(address, Command.ENABLE_HOPPER, DISABLE)
        if stopped is None:
            raise HardwareError("The ccTalk hopper did not answer the stop. If it is running, switch its power off.")
