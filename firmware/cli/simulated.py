"""Wires the firmware to the simulated cabinet."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from firmware.config.schema import Config
from firmware.controller.advisor import Advisor
from firmware.controller.flows import GAMES
from firmware.controller.loop import Inbox, Loop
from firmware.controller.start import GameTypes, start_controller
from firmware.script.outages import FallibleBooks, Outages
from firmware.script.rigging import RiggedChance
from firmware.script.stage import Stage
from hal.drivers.connect import connect
from sim.cabinet import VirtualCabinet
from sim.cctalk.hopper import VirtualCctalkHopper
from sim.clock import Timers


@contextmanager
def open_stage(
    config: Config, data: Path, seed: int | None, advisor: Advisor, game_types: GameTypes = GAMES
) -> Iterator[Stage]:
    """The firmware in a virtual cabinet that has just been switched on."""
    cabinet, chance = VirtualCabinet(config), RiggedChance(seed)

    def boot(clock: Timers, outages: Outages) -> Loop:
        books = FallibleBooks(data, outages)
        try:
            controller = start_controller(config, books, chance, advisor, clock.now(), game_types)
            inbox = Inbox(clock.now)
            return Loop(controller, books, connect(config, cabinet.header, cabinet.wire.open, clock, inbox.put), inbox)
        except BaseException:
            books.close()
            raise

    with closing(Stage(config, cabinet, chance, boot)) as stage:
        if isinstance(cabinet.hopper, VirtualCctalkHopper):
            _remember_total(cabinet.hopper, data / "virtual-hopper")
        yield stage


def _remember_total(hopper: VirtualCctalkHopper, path: Path) -> None:
    """A real hopper keeps its total without power, and a payout that is resumed relies on it."""

    def write(total: int) -> None:
        with suppress(OSError), path.open("r+b" if path.exists() else "wb") as file:
            file.write(total.to_bytes(3, "little"))

    with suppress(OSError):
        hopper.total = int.from_bytes(path.read_bytes()[:3], "little")
    hopper.on_total = write
