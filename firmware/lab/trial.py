"""The cabinet's Strategy lab: built-in strategies at one table, with figures after each batch."""

from collections.abc import Iterator

import numpy as np

from firmware.games.blackjack.advice import Tally, Trial
from firmware.lab.experiment import Experiment, Gambler
from firmware.lab.kernel.batch import KernelSetup
from firmware.lab.messages import StartTrial
from firmware.lab.results import figures
from firmware.lab.strategies import built_in

WATCHED_ROUNDS = 10_000_000
UNWATCHED_ROUNDS = 100_000
_FIRST_BATCH = 20
_GROWTH = 1.2


def play_trial(request: StartTrial) -> Iterator[Trial]:
    players = tuple(Gambler(built_in(name, request.rules)) for name in request.strategies)
    rounds = WATCHED_ROUNDS if request.watched else UNWATCHED_ROUNDS
    setup = KernelSetup(Experiment(request.rules, players, rounds, request.seed))
    game = setup.new_batch(np.random.SeedSequence(abs(request.seed)))
    played = 0
    while played < rounds:
        target = min(rounds, max(_FIRST_BATCH, round(played * _GROWTH)))
        game.play(target - played)
        played = target
        yield Trial(tuple(map(_tally, request.strategies, game.sums)), running=played < rounds)


def _tally(strategy: str, sums: np.ndarray) -> Tally:
    found = figures(sums)
    return Tally(strategy, **{name: getattr(found, name) for name in Tally.__struct_fields__[1:]})
