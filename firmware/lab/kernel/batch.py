"""A table that the kernel deals."""

import numpy as np
from numba import boolean

from firmware.lab.count import COUNTS
from firmware.lab.experiment import Experiment
from firmware.lab.kernel.betting import new_seats
from firmware.lab.kernel.jit import entry
from firmware.lab.kernel.layout import OUTCOMES, SUMS, Record
from firmware.lab.kernel.play import play_rounds
from firmware.lab.kernel.shoe import new_shoes
from firmware.lab.kernel.solo import SHOES, play_solo
from firmware.lab.kernel.tables import tables_for


class KernelSetup:
    """The tables of one experiment, which are slow to build, and which any number of games can share."""

    def __init__(self, experiment: Experiment) -> None:
        tables = tables_for(experiment.rules, experiment.count if experiment.keeps_count else None)
        self.table = tables.table
        self.plans = tables.plans([player.strategy for player in experiment.players])
        self.seats = new_seats(experiment)
        player, *others = experiment.players
        forgets = player.betting in ("flat", "ramp") and experiment.stakes.bankroll is None
        self.is_solo = forgets and not others and bool(player.strategy.chart)

    def new_batch(self, seeds: np.random.SeedSequence) -> "KernelBatch":
        return KernelBatch(self, seeds)


class KernelBatch:
    """One batch of an experiment, dealt by the kernel."""

    def __init__(self, setup: KernelSetup, seeds: np.random.SeedSequence) -> None:
        self._setup, self._played = setup, 0
        self._outcomes: Record = np.zeros(OUTCOMES + 1, np.uint32)
        self.shoes = new_shoes(setup.table, seeds, SHOES if setup.is_solo else 1)
        self.seats = setup.seats.copy()
        self.sums: Record = np.zeros((len(self.seats), len(COUNTS)), SUMS)

    def play(self, rounds: int) -> None:
        setup = self._setup
        _play(setup.table, setup.plans, self.shoes, self.seats, self.sums, self._outcomes, self._played, rounds)
        self._played += rounds


@entry
def _play(
    table: Record, plans: Record, shoes: Record, seats: Record, sums: Record, outcomes: Record, played: int, rounds: int
) -> None:
    """One entry serves every game, so the kernel is compiled only once."""
    if len(shoes) == SHOES:
        play_solo(table, plans, shoes, seats, sums, outcomes, played, rounds)
    else:
        play_rounds(table, plans, shoes[0], seats, sums, rounds, boolean(False))
