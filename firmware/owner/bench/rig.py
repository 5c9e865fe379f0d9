"""What the measures share."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from firmware.controller.game import Advisor
from firmware.controller.settings import load_config
from firmware.runtime.simulated import SimulatedCabinet, open_simulation
from firmware.runtime.window import save_shot
from firmware.script.player import Player

Figures = dict[str, object]
_DEEP_POCKETS = (
    "money.bankk=[1000000,1000000]",
    "money.gift_pool=none",
    "money.prize_cap=none",
    "money.top_prize=none",
)


@dataclass(frozen=True)
class Rig:
    """The folder, screen size, seed and lab that every measure uses."""

    folder: Path
    size: tuple[int, int]
    seed: int
    lab: Advisor

    @property
    def screen_setting(self) -> str:
        return f"screen.size={list(self.size)}"

    @contextmanager
    def simulation(self, books: str) -> Iterator[SimulatedCabinet]:
        """The default cabinet on the books of that name."""
        config = load_config(None, (self.screen_setting, *_DEEP_POCKETS))
        with open_simulation(config, self.folder / books, self.seed, self.lab) as simulation:
            simulation.rest()
            yield simulation


def play(simulation: SimulatedCabinet, *steps: str) -> None:
    Player(simulation, print, save_shot).play("\n".join(steps))


def fund(simulation: SimulatedCabinet) -> None:
    play(simulation, "choose check", "choose transfer", "choose most", "choose ok")


def percentile(seconds: Sequence[float], percent: float) -> float:
    """Returns a percentile in milliseconds, by nearest rank."""
    return round(1000 * sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1], 4)
