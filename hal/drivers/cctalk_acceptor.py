"""A ccTalk coin acceptor: reads its event buffer, and tells it when coins are welcome."""

import logging
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hal.drivers.cctalk.bus import BUS_SETTINGS, Bus
from hal.drivers.cctalk.coin_list import CHANNELS, CoinList, read_coin_list
from hal.drivers.cctalk.discovery import ACCEPTOR
from hal.drivers.cctalk.frames import SERIAL, Command
from hal.drivers.cctalk.link import Link
from hal.drivers.cctalk.probe import Identity, Probe
from hal.drivers.clock import Clock, Task, start_task
from hal.drivers.driver import BusDevice, Conflict, Connection, Driver
from hal.events import AcceptorMark, Caution, CautionChanged, CoinsIn, Doubt, Fault, FaultChanged, Notice, Reason
from hal.interfaces import Ability, Acceptor, Emit
from hal.settings import AcceptorSettings, Address

BUFFER = 5
POLL_SECONDS = 0.1
RESEND_SECONDS = 2.0  # a reset while the counter is still 0 is invisible, and it disables every coin
MASTER_TRIES, MASTER_RETRY_SECONDS = 3, 30.0
# Error codes, by the specification's part 3, table 2.
COIN_MAY_BE_KEPT = {*range(4, 8), *range(16, 22), 23, 27, 28, 31, 34, 35, 36, 39, 40}
MECHANISM_STUCK = {14, 15, 26, 29, 30, 32}

log = logging.getLogger(__name__)


class News(NamedTuple):
    """What an acceptor has done since it was last polled."""

    events: list[tuple[int, int]]  # oldest first: (channel, sorter path) or (0, error code)
    lost: int
    was_reset: bool


def read_news(old: AcceptorMark, new: AcceptorMark) -> News:
    """What happened between two readings of the buffer."""
    count = (new.counter - old.counter) % 255 if old.counter else new.counter
    follows_on = count < BUFFER and old.events.startswith(new.events[2 * count :])
    nearly_empty = new.counter < BUFFER and not any(new.events[2 * new.counter :])
    was_reset = old.counter != 0 and (new.counter == 0 or (nearly_empty and not follows_on))
    if was_reset:
        count = new.counter
    pairs = list(zip(new.events[::2], new.events[1::2], strict=True))
    return News(pairs[:count][::-1], max(0, count - BUFFER), was_reset)


class CctalkAcceptorSettings(AcceptorSettings, frozen=True):
    """The keys of [acceptor] for a ccTalk acceptor."""

    address: Address


class CctalkAcceptor:
    """A coin acceptor on the ccTalk bus. It lets in no coin whose value is unknown."""

    def __init__(self, settings: CctalkAcceptorSettings, bus: Bus, clock: Clock, emit: Emit) -> None:
        self._bus, self._clock, self._emit = bus, clock, emit
        self._address = settings.address
        self._values = settings.channel_values
        self._coins: CoinList | None = None
        self._coins_are_stale = True
        self._link = Link(Fault.ACCEPTOR_LINK, clock, emit)
        self._mark: AcceptorMark | None = None
        self._stored: AcceptorMark | None = None
        self._serial: int | None = None
        self._welcome = self._baseline_stored = self._was_enabled = False
        self._mask_sent: int | None = None
        self._resend_at = self._retry_master_at = 0.0
        self._master_misses = 0

    def start(self, mark: AcceptorMark | None) -> None:
        self._mark = self._stored = mark
        start_task(self._clock, self._run())

    def accept(self, welcome: bool, stored: AcceptorMark | None) -> None:
        self._welcome, self._stored = welcome, stored

    def watch(self, raw_edges: bool) -> None:
        """A bus has no edges to show."""

    def adjust(self, settings: AcceptorSettings) -> None:
        """A bus has no pulses to time."""

    def _run(self) -> Task[None]:
        while True:
            if (yield from self._poll()) and (yield from self._send_mask()):
                self._link.answered()
            else:
                self._link.silent()
                self._serial = self._mask_sent = None
                self._coins_are_stale |= bool(self._link.lost)
            yield POLL_SECONDS

    def _poll(self) -> Task[bool]:
        data = yield from self._bus.ask(self._address, Command.COIN_EVENTS, sizes=(11,), tries=2)
        if data is None:
            return False
        if self._serial is None:
            serial = yield from self._bus.ask(self._address, Command.SERIAL_NUMBER, sizes=SERIAL, tries=2)
            self._serial, self._master_misses = int.from_bytes(serial or b"", "little"), 0
        old, new = self._mark, AcceptorMark(self._serial, data[0], data[1:])
        # What a strange acceptor's buffer holds is from before our time.
        is_known = old and not (old.serial and new.serial and old.serial != new.serial)
        news = read_news(old, new) if old and is_known else None
        self._coins_are_stale |= news is None or news.was_reset
        if self._coins_are_stale and not (yield from self._list_coins()):
            return False
        self._mark = new
        if news is None:
            self._start_afresh()
            self._emit(CoinsIn((), new))
        elif new != old:
            self._report(news, new)
        return True

    def _list_coins(self) -> Task[bool]:
        """Done whenever the acceptor may have been exchanged or reprogrammed."""
        coins = yield from read_coin_list(self._bus, self._address)
        if coins is None:
            return False
        if coins != self._coins:
            self._emit(FaultChanged(Fault.ACCEPTOR_MODE, coins.credits_by_value))
            self._emit(CautionChanged(Caution.COIN_VALUES, bool(coins.unpriced(self._values))))
            for notice in _notices(coins, self._values):
                self._emit(notice)
        self._coins, self._coins_are_stale = coins, False
        return True

    def _start_afresh(self) -> None:
        self._baseline_stored, self._mask_sent, self._master_misses = False, None, 0

    def _report(self, news: News, mark: AcceptorMark) -> None:
        if news.was_reset:
            self._start_afresh()
            # Found at start, this is most often the nightly switch-off: it is logged, but meters no coin.
            self._emit(Doubt("acceptor", int(self._was_enabled), Reason.ACCEPTOR_RESTARTED))
        if news.lost:
            self._emit(Doubt("acceptor", news.lost, Reason.EVENTS_LOST))
        for code in (code for channel, code in news.events if channel == 0 and code):
            log.info("The acceptor reports error %d", code)
            if code in COIN_MAY_BE_KEPT:
                self._emit(Doubt("acceptor", 1, Reason.COIN_MAY_BE_KEPT, code))
            elif code in MECHANISM_STUCK:
                # It never says when the trouble is over, so that is left to the attendant.
                self._emit(FaultChanged(Fault.ACCEPTOR_JAM, True))
                self._emit(FaultChanged(Fault.ACCEPTOR_JAM, False))
        assert self._coins
        credits = []
        for channel in (channel for channel, _ in news.events if channel):
            if self._coins.has_value(channel, self._values):
                credits.append(channel)
            else:
                self._emit(Doubt("acceptor", 1, Reason.COIN_WITHOUT_VALUE, channel))
        self._emit(CoinsIn(tuple(credits), mark))

    def _send_mask(self) -> Task[bool]:
        # Coins counted from a baseline that is not on disk could be missed after a restart.
        self._baseline_stored |= self._stored == self._mark
        assert self._coins
        mask = self._coins.mask(self._values) if self._welcome and self._baseline_stored else 0
        if mask == self._mask_sent and self._clock.now() < self._resend_at:
            return True
        if (yield from self._bus.ask(self._address, Command.ACCEPT_CHANNELS, mask.to_bytes(2, "little"))) is None:
            return False
        self._was_enabled = mask != 0
        self._mask_sent, self._resend_at = mask, self._clock.now() + RESEND_SECONDS
        # Some models lack the master switch, so it is only ever turned on, and the mask does the blocking.
        if mask and (self._master_misses < MASTER_TRIES or self._clock.now() >= self._retry_master_at):
            self._retry_master_at = self._clock.now() + MASTER_RETRY_SECONDS
            answer = yield from self._bus.ask(self._address, Command.MASTER_ACCEPT, b"\x01", tries=1)
            self._master_misses = self._master_misses + 1 if answer is None else 0
            if answer is None:
                self._resend_at = 0.0
        return True


def _notices(coins: CoinList, values: Mapping[int, int]) -> Iterator[Notice]:
    if not coins.listed:
        yield Notice("acceptor", Reason.COINS_UNLISTED)
    if unpriced := coins.unpriced(values):
        yield Notice("acceptor", Reason.COINS_UNPRICED, coin_ids=unpriced)


class CctalkAcceptorDriver(Driver[Acceptor]):
    """`acceptor.driver = "cctalk"`."""

    declares, also_reads = CctalkAcceptorSettings, BUS_SETTINGS
    own: CctalkAcceptorSettings

    def abilities(self) -> Ability:
        return Ability.TAKES_COINS | Ability.BLOCKS_COINS

    def bus_device(self) -> BusDevice:
        return BusDevice("Coin acceptor", self.own.address, ACCEPTOR)

    def conflicts(self) -> Iterator[Conflict]:
        for channel in sorted(self.own.channel_values.keys() - CHANNELS):
            yield Conflict(
                "acceptor.channel_values", "there is no channel {channel}. Use 1 to 16.", {"channel": channel}
            )

    def examine(self, probe: Probe, identity: Identity) -> Iterator[Fault | Notice]:
        acceptor = self.own
        if coins := probe.finish(read_coin_list(probe.bus, acceptor.address)):
            yield from [Fault.ACCEPTOR_MODE] if coins.credits_by_value else _notices(coins, acceptor.channel_values)

    def connect(self, connection: Connection) -> CctalkAcceptor:
        return CctalkAcceptor(self.own, connection.bus, connection.clock, connection.emit)

    def stop(self, probe: Probe) -> None:
        probe.ask(self.own.address, Command.ACCEPT_CHANNELS, bytes(2))
