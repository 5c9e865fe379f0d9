"""The cabinet's Strategy lab: built-in strategies at one table, with figures after each batch."""

from collections.abc import Iterator

import numpy as np

from firmware.games.blackjack.advice import Tally, Trial
from firmware.lab.engine_batch import EngineBatch
from firmware.lab.experiment import Experiment, Gambler
from firmware.lab.messages import StartTrial
from firmware.lab.results import figures
from firmware.lab.strategies import built_in

WATCHED_ROUNDS = 10_000_000
UNWATCHED_ROUNDS = 100_000
_FIRST_BATCH = 20
_ENGINE_STEP = 1000  # so that the worker soon hears its next request
_GROWTH = 1.2


def play_trial(request: StartTrial) -> Iterator[Trial]:
    players = tuple(Gambler(built_in(name, request.rules)) for name in request.strategies)
    # These load LLVM, so they wait until the solver has given its memory back.
    from firmware.lab.kernel.batch import KernelBatch, KernelSetup
    from firmware.lab.kernel.machine_code import is_compiled

    # The compiler needs more memory than a small Pi can spare beside a visitor, so until `prepare` the engine deals.
    is_slow = request.watched and not is_compiled()
    rounds = WATCHED_ROUNDS if request.watched and not is_slow else UNWATCHED_ROUNDS
    experiment = Experiment(request.rules, players, rounds, request.seed)
    seeds = np.random.SeedSequence(abs(request.seed))
    table = EngineBatch(experiment, seeds) if is_slow else KernelBatch(KernelSetup(experiment), seeds, rounds)
    played, largest_step = 0, _ENGINE_STEP if is_slow else rounds
    while played < rounds:
        target = min(rounds, played + largest_step, max(_FIRST_BATCH, round(played * _GROWTH)))
        table.play(target - played)
        played = target
        yield Trial(tuple(map(_tally, request.strategies, table.sums)), running=played < rounds)


def _tally(strategy: str, sums: np.ndarray) -> Tally:
    found = figures(sums)
    return Tally(strategy, **{name: getattr(found, name) for name in Tally.__struct_fields__[1:]})
