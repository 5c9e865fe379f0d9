"""What the measures share."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from firmware.cli.simulated import open_stage
from firmware.cli.window import save_shot
from firmware.config.load import load_config
from firmware.lab.client import LabClient
from firmware.script.player import Player
from firmware.script.stage import Stage

Figures = dict[str, object]
_DEEP_POCKETS = "money.bankk=[1000000,1000000]"


@dataclass(frozen=True)
class Rig:
    folder: Path
    size: tuple[int, int]
    seed: int

    @property
    def screen_setting(self) -> str:
        return f"screen.size={list(self.size)}"

    @contextmanager
    def stage(self, books: str) -> Iterator[Stage]:
        """The default cabinet on the books of that name."""
        lab = LabClient()
        lab.close()  # so that no solver competes for the processor
        config = load_config(None, (self.screen_setting, _DEEP_POCKETS))
        with open_stage(config, self.folder / books, self.seed, lab) as stage:
            stage.rest()
            yield stage


def play(stage: Stage, *steps: str) -> None:
    Player(stage, print, save_shot).play("\n".join(steps))


def fund(stage: Stage) -> None:
    play(stage, "choose check", "choose transfer", "choose most", "choose ok")


def percentile(seconds: Sequence[float], percent: float) -> float:
    """In milliseconds, by nearest rank."""
    return round(1000 * sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1], 4)
