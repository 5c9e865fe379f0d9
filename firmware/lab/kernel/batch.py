"""A table that the kernel deals."""

import numpy as np

from firmware.lab.count import COUNTS
from firmware.lab.experiment import Experiment
from firmware.lab.kernel.betting import new_seats
from firmware.lab.kernel.layout import OUTCOMES, SHOES, SUMS, Record
from firmware.lab.kernel.machine_code import kernel
from firmware.lab.kernel.shoe import new_shoes
from firmware.lab.kernel.tables import tables_for


class KernelSetup:
    """The tables of one experiment, which are slow to build, and which any number of batches can share."""

    def __init__(self, experiment: Experiment) -> None:
        tables = tables_for(experiment.rules, experiment.count if experiment.keeps_count else None)
        self.table, self.stakes = tables.table, experiment.stakes
        self.plans = tables.plans([player.strategy for player in experiment.players])
        self.seats = new_seats(experiment)
        player, *others = experiment.players
        self.is_solo = player.betting in ("flat", "ramp") and not others and bool(player.strategy.chart)
        self.kernel = kernel()


class KernelBatch:
    """One batch of an experiment, dealt by the kernel. Its first `sessions_shown` can be followed one by one."""

    def __init__(self, setup: KernelSetup, seeds: np.random.SeedSequence, rounds: int, sessions_shown: int = 0) -> None:
        self._setup, self._played, self._players = setup, 0, len(setup.seats)
        self._outcomes: Record = np.zeros(OUTCOMES + 1, np.uint32)
        self.shoes = new_shoes(setup.table, seeds, SHOES if setup.is_solo else 1)
        self.seats = np.tile(setup.seats, len(self.shoes))
        self.sums: Record = np.zeros((self._players, len(COUNTS)), SUMS)
        self.rounds_at_one_shoe = 0 if setup.is_solo else rounds
        if setup.is_solo and setup.stakes.bankroll:
            # The shoes must share the other whole sessions evenly, or some would be left unfinished.
            sessions = rounds // setup.stakes.session
            shared = max(sessions - sessions_shown, 0) // SHOES * SHOES
            self.rounds_at_one_shoe = (sessions - shared) * setup.stakes.session

    def play(self, rounds: int) -> None:
        at_one_shoe = min(rounds, max(self.rounds_at_one_shoe - self._played, 0))
        self._deal(self._players, at_one_shoe)
        self._deal(0, rounds - at_one_shoe)

    def total(self, field: str) -> Record:
        """Each player's sum of one of a seat's fields."""
        return self.seats[field].reshape(-1, self._players).sum(axis=0)

    def _deal(self, players: int, rounds: int) -> None:
        if rounds:
            arrays = (self._setup.table.base, self._setup.plans, self.shoes, self.seats, self.sums, self._outcomes)
            turn = self._played - self.rounds_at_one_shoe
            self._setup.kernel(*(each.ctypes.data for each in arrays), players, turn, rounds)
            self._played += rounds
