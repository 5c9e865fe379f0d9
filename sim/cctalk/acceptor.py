"""A ccTalk coin acceptor."""

from hal.drivers.cctalk_acceptor import CctalkAcceptorSettings
from sim.cctalk.device import VirtualCctalkDevice, next_event
from sim.chassis import Chassis

WATCHDOG_SECONDS = 1.0
INHIBITED = 2
COIN_SETS = {"tokens": ("TK001A",), "euros": ("EU005A", "EU010A", "EU020A", "EU050A", "EU100A", "EU200A")}


class VirtualCctalkAcceptor(VirtualCctalkDevice):
    """A ccTalk coin acceptor. The SR3 and the X6 lack the master switch; the X6 logs a dummy event at reset."""

    def __init__(self, chassis: Chassis) -> None:
        model, crc = chassis.settings.sim.acceptor_model, chassis.settings.cctalk.checksum == "crc16"
        super().__init__(
            chassis.clock,
            CctalkAcceptorSettings.within(chassis.settings.acceptor).address,
            crc,
            "Coin Acceptor",
            model.upper(),
        )
        self.coin_ids = list(COIN_SETS[chassis.settings.sim.acceptor_coins])
        self.credits_by_value = False
        self._model = model
        self.handlers |= {
            184: lambda data: dict(enumerate(self.coin_ids, 1)).get(data[0], "......").encode(),
            213: lambda _: bytes([self.credits_by_value]),
            229: self._on_poll,
            230: lambda _: self._mask.to_bytes(2, "little"),
            231: self._on_mask,
        }
        if model == "sr5":
            self.handlers[228] = self._on_master
        self.reset()

    @property
    def accepting(self) -> bool:
        """One that ignores the master switch's command stands for a model that has no such switch."""
        return self._polled_lately and self._mask != 0 and (self._master or 228 in self.ignored)

    @property
    def _polled_lately(self) -> bool:
        return self.timers.now() - self._last_poll <= WATCHDOG_SECONDS

    def reset(self) -> None:
        super().reset()
        self.counter, self._events = 0, bytes(10)
        self._mask, self._master, self._last_poll = 0, self._model != "sr5", float("-inf")
        if self._model == "x6":
            self.log_event(0, 0)

    def mend(self) -> None:
        self._master |= 228 in self.ignored
        super().mend()

    def insert(self, channel: int = 1, *, forced: bool = False) -> bool:
        """A forced coin was past the gate when it closed."""
        taken = forced or (self.accepting and bool(self._mask >> channel - 1 & 1))
        if taken:
            self.log_event(channel, 1)
        elif self._polled_lately:
            self.log_event(0, INHIBITED)
        return taken

    def log_event(self, channel: int, detail: int) -> None:
        self.counter = next_event(self.counter)
        self._events = bytes([channel, detail]) + self._events[:8]

    def _on_poll(self, _data: bytes) -> bytes:
        self._last_poll = self.timers.now()
        return bytes([self.counter]) + self._events

    def _on_mask(self, data: bytes) -> bytes:
        self._mask = int.from_bytes(data[:2], "little")
        return b""

    def _on_master(self, data: bytes) -> bytes:
        self._master = data == b"\x01"
        return b""
