"""The firmware running in the virtual cabinet, in virtual time, through power cuts."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from firmware.config.schema import Config
from firmware.config.stack import Stack
from firmware.controller.controller import Controller
from firmware.controller.flows import GAMES
from firmware.controller.game import Advisor
from firmware.controller.loop import Inbox, Loop
from firmware.controller.settings import GameTypes
from firmware.controller.start import start_controller
from firmware.controller.view import View
from firmware.money.records import PayoutRecord
from firmware.runtime.host import SimulatedComputer
from firmware.runtime.outages import Crash, FallibleBooks, Outages
from firmware.runtime.rigging import RiggedChance
from firmware.ui.lamps import lit_lamps
from firmware.ui.leds import LedDisplay
from firmware.words.errors import error_line
from hal.drivers.pulse_train import TrainSettings
from hal.drivers.registry import connect
from sim.cabinet import PowerCut, VirtualCabinet
from sim.cctalk.hopper import VirtualCctalkHopper
from sim.clock import Timers

# Long enough for the coin acceptor to be polled, and to be told whether coins are welcome.
SETTLE_SECONDS = 0.45
BOOT_SECONDS = 1.2
WAKEFUL_SECONDS = 600


class SimulatedCabinet:
    """The firmware running in a virtual cabinet, which can lose its power and start again."""

    def __init__(
        self,
        settings: Stack,
        cabinet: VirtualCabinet,
        chance: RiggedChance,
        boot: Callable[[Stack, Timers, Outages], Loop],
    ) -> None:
        self.settings, self.cabinet, self.chance, self._boot = settings, cabinet, chance, boot
        self.on_view: Callable[[View], None] | None = None
        """Sees every view that the firmware shows."""
        self.outages = Outages(cabinet)
        self.leds = LedDisplay(self.config.screen.enabled)
        self.starts = self.power_cuts = 0
        self._pi = Timers(cabinet.clock)
        self._start()
        self._ejected_before = self.loop.cabinet.saved.meters.coins_ejected
        self._trays: dict[int, int] = {}  # by payout
        self._filling, self._in_trays = 0, 0
        self._watch_trays()
        self.run_for(0)

    @property
    def config(self) -> Config:
        """The settings that it starts with."""
        return self.settings.config

    @property
    def view(self) -> View:
        return self.loop.view

    @property
    def controller(self) -> Controller:
        return self.loop.controller

    @property
    def host(self) -> SimulatedComputer:
        assert isinstance(self.loop.cabinet.host, SimulatedComputer)
        return self.loop.cabinet.host

    @property
    def now(self) -> float:
        return self.cabinet.clock.now()

    @property
    def uncounted_coins(self) -> int:
        """What has left the hopper in this run, beyond what the books say."""
        return self.cabinet.bowl.tray - (self.loop.cabinet.saved.meters.coins_ejected - self._ejected_before)

    def coins_in_tray(self, payout: PayoutRecord) -> int:
        """What someone who counted that payout's tray would find."""
        self._watch_trays()
        return self._trays.get(payout.number, payout.in_tray)

    def wait(self, seconds: float) -> None:
        """Past the first ten minutes, a resting cabinet runs for only one second in each minute."""
        until = self.now + seconds
        self.run_for(min(seconds, WAKEFUL_SECONDS))
        while until - self.now > WAKEFUL_SECONDS:
            if self.loop.at_rest and self.cabinet.busy_until < self.now:
                self.cabinet.clock.jump(59)
            self.run_for(1)
        self.run_for(max(0.0, until - self.now))

    def run_for(self, seconds: float) -> None:
        until = self.now + seconds
        while self._run_once(until):
            pass

    def await_release(self) -> None:
        """Runs until what has been pressed is released, and the firmware has had its turn."""
        self.run_for(max(self.cabinet.busy_until, self._stalled_until, self.now) - self.now)

    def rest(self) -> None:
        """Runs until gestures, animations and payouts are over."""
        # A pulse acceptor's coin is only credited once its line has been quiet for a while.
        quiet = SETTLE_SECONDS + (
            TrainSettings.within(self.config.acceptor).train_gap_ms / 1000 if self.cabinet.coin_line else 0
        )
        while True:
            self.await_release()
            self.run_for(max(0.0, self._ready_at - self.now))
            while not self.loop.at_rest:
                self._run_once(self.now + 1)
            starts = self.starts
            self.run_for(quiet)
            if self.loop.at_rest and self.starts == starts:
                return

    def cut(self) -> None:
        """Power fails for the Pi and the devices, then returns."""
        self.close()
        self.power_cuts += 1
        self.cabinet.power_cycle()
        self._start()

    def crash(self) -> None:
        """The firmware dies and is started again. The devices live on."""
        self.close()
        self.cabinet.header.release_all_pins()
        self._start()

    def stall(self, seconds: float) -> None:
        """The loop hangs, as on a slow card. The drivers' thread runs on."""
        self._stalled_until = self.now + seconds

    def show_leds(self) -> None:
        """Brings the LED reels and the buttons' lamps up to this moment."""
        self.loop.devices.lamps.light(lit_lamps(self.view, self.now))
        if self.loop.devices.reels:
            self.loop.devices.reels.show(self.leds.frame(self.view, self.now))
            self.run_for(0)

    def sign_off(self) -> None:
        """Ends the run in order, unless a planned outage gets there first."""
        with suppress(PowerCut, Crash):
            self.loop.sign_off()

    def close(self) -> None:
        self._pi.cancel_all()
        self.loop.books.close()

    def _run_once(self, until: float) -> bool:
        """Does the next thing that is due by `until`, and says whether there was one."""
        try:
            if self.now >= self._stalled_until and self.loop.due:
                self.loop.step()
                self._watch_trays()
                if self.on_view:
                    self.on_view(self.view)
                return True
            wake_at = self._stalled_until if self.now < self._stalled_until else self.loop.wake_at
            return self.cabinet.clock.step(min(until, wake_at)) or wake_at <= until
        except PowerCut:
            self.cut()
        except Crash:
            self.crash()
        return True

    def _watch_trays(self) -> None:
        """Puts the coins that have really fallen since the last look down to the payout that was at the tray."""
        if self._filling:
            self._trays[self._filling] += self.cabinet.bowl.tray - self._in_trays
        payout, self._in_trays = self.loop.cabinet.payouts.at_tray(self.now), self.cabinet.bowl.tray
        self._filling = payout.number if payout and payout.visit else 0
        self._trays.setdefault(self._filling, payout.in_tray if payout else 0)

    def _start(self) -> None:
        self._stalled_until = 0.0
        warm_up = TrainSettings.within(self.config.acceptor).warm_up_ms / 1000 if self.cabinet.coin_line else 0
        self._ready_at = self.now + max(BOOT_SECONDS, warm_up)
        self.starts += 1
        self.loop = self._boot(self.settings, self._pi, self.outages)


@contextmanager
def open_simulation(
    settings: Stack | Config, data: Path, seed: int | None, advisor: Advisor, game_types: GameTypes = GAMES
) -> Iterator[SimulatedCabinet]:
    """The firmware in a virtual cabinet that has just been switched on."""
    stack = Stack.of(settings)
    config = stack.config
    cabinet, chance = VirtualCabinet(config), RiggedChance(seed)
    host = SimulatedComputer(config, data, cabinet.clock.now, _start_again)

    def boot(stack: Stack, clock: Timers, outages: Outages) -> Loop:
        trouble = host.restorer.finish()
        books = FallibleBooks(data, outages, host.wall_time)
        try:
            controller = start_controller(stack, books, chance, advisor, host, clock.now(), game_types)
            if trouble:
                controller.dialogue.notify(error_line(trouble, controller.dialogue.words))
            inbox = Inbox(clock.now)
            return Loop(controller, books, connect(stack.config, cabinet.wires, clock, inbox.put), inbox, advisor)
        except BaseException:
            books.close()
            raise

    with closing(SimulatedCabinet(stack, cabinet, chance, boot)) as simulation:
        if isinstance(cabinet.hopper, VirtualCctalkHopper):
            _remember_total(cabinet.hopper, data / "virtual-hopper")
        yield simulation
        simulation.sign_off()


def _start_again() -> None:
    raise Crash


def _remember_total(hopper: VirtualCctalkHopper, path: Path) -> None:
    """A real hopper keeps its total without power, and a payout that is resumed relies on it."""

    def write(total: int) -> None:
        with suppress(OSError), path.open("r+b" if path.exists() else "wb") as file:
            file.write(total.to_bytes(3, "little"))

    with suppress(OSError):
        hopper.total = int.from_bytes(path.read_bytes()[:3], "little")
    hopper.on_total = write
