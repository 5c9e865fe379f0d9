"""Plays experiments under a progress bar."""

from collections.abc import Sequence
from itertools import accumulate
from time import perf_counter

from msgspec import Struct

from firmware.errors import MoesError
from firmware.lab.experiment import Experiment
from firmware.lab.pool import WorkerPool
from firmware.lab.results import Totals
from firmware.lab.show import counted
from firmware.lab.simulate import play, warm_up
from firmware.output.terminal import progress_bar


class Played(Struct, frozen=True):
    """What a run got through, and how long it took."""

    totals: list[Totals]  # for the experiments that got as far as a round
    seconds: float
    interrupted: bool

    @property
    def rounds(self) -> int:
        return sum(each.rounds for each in self.totals)

    def facts(self, seed: int) -> dict[str, object]:
        return {"seed": seed, "rounds": self.rounds, "seconds": self.seconds, "interrupted": self.interrupted}

    def summary(self, seed: int) -> str:
        stopped = "Stopped early. " if self.interrupted else ""
        return f"{stopped}{counted(self.rounds, 'round')} in {self.seconds:.2f} s, seed {seed}"


def play_with_progress(experiments: Sequence[Experiment], pool: WorkerPool) -> Played:
    """Plays experiments. Ctrl-C ends play, and keeps the batches that were complete."""
    totals: dict[int, Totals] = {}
    interrupted, started = False, perf_counter()
    try:
        with progress_bar() as bar:
            task = bar.add_task("Getting ready", total=None)
            warm_up(experiments[0], pool)
            before = list(accumulate((each.rounds for each in experiments), initial=0))
            bar.reset(task, description="Playing", total=before[-1])
            started = perf_counter()
            for place, so_far in play(experiments, pool):
                totals[place] = so_far
                bar.update(task, completed=before[place] + so_far.rounds)
    except KeyboardInterrupt:
        interrupted = True
    if not totals:
        raise MoesError("Stopped before any round was played.")
    return Played(list(totals.values()), perf_counter() - started, interrupted)
