"""Plays experiments in batches. Each batch has its own seed, so it does not matter who plays it, or when."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import msgspec
import numpy as np

from firmware.lab.engine_batch import EngineBatch
from firmware.lab.experiment import Experiment
from firmware.lab.kernel.batch import KernelBatch, KernelSetup
from firmware.lab.kernel.layout import Record
from firmware.lab.outlook import BLOCK_ROUNDS, MOST_BLOCKS
from firmware.lab.pool import WorkerPool
from firmware.lab.results import Totals

Batch = KernelBatch | EngineBatch

# Changing these changes what a seed deals.
KERNEL_BATCH = 2_000_000
ENGINE_BATCH = 5_000
SESSIONS_SHOWN = 30

_PATH_POINTS = 250


def warm_up(experiment: Experiment, pool: WorkerPool) -> None:
    """Builds tables and loads machine code, so that a clock started now times only play."""
    call = (msgspec.json.encode(experiment), 0, 1)
    _play_batch(*call)
    for _ in pool.map(_play_batch, [call] * pool.size):
        pass


def play(experiments: Sequence[Experiment], pool: WorkerPool) -> Iterator[tuple[int, Totals]]:
    """After each batch, yields an experiment's place and its totals so far."""
    encoded = list(map(msgspec.json.encode, experiments))
    calls = ((encoded[place], batch, rounds) for place, batch, rounds in _batches(experiments))
    totals: dict[int, Totals] = {}
    for (place, _, _), more in zip(_batches(experiments), pool.map(_play_batch, calls), strict=True):
        totals[place] = totals[place] + more if place in totals else more
        yield place, totals[place]


def session_paths(experiment: Experiment) -> Iterator[tuple[list[int], Record]]:
    """Plays the first sessions again. Gives rounds into each, and every seat's net cents by then."""
    session, bankroll = min(experiment.stakes.session, experiment.rounds), experiment.stakes.bankroll
    marks = sorted({session * point // _PATH_POINTS for point in range(_PATH_POINTS + 1)})
    most, new_batch = SESSIONS_SHOWN, _batch_maker(msgspec.json.encode(experiment))
    for _, batch, rounds in _batches([experiment]):
        table = new_batch(batch, rounds)
        for _ in range(rounds // session):
            before, ruins = table.sums["net"].sum(axis=1), table.total("ruins")
            nets = []
            for step in np.diff(marks, prepend=0).tolist():
                table.play(step)
                ruined = table.total("ruins") + table.total("ruined") > ruins
                nets.append(np.where(ruined, -(bankroll or 0), table.sums["net"].sum(axis=1) - before))
            yield marks, np.array(nets).T
            if not (most := most - 1):
                return


def _batches(experiments: Sequence[Experiment]) -> Iterator[tuple[int, int, int]]:
    """The experiment's place, the batch's number, and its rounds. No session straddles two batches."""
    for place, experiment in enumerate(experiments):
        size = _batch_rounds(experiment)
        for batch, start in enumerate(range(0, experiment.rounds, size)):
            yield place, batch, min(size, experiment.rounds - start)


def _batch_rounds(experiment: Experiment) -> int:
    session = experiment.stakes.session
    return max((ENGINE_BATCH if experiment.has_program else KERNEL_BATCH) // session, 1) * session


def _play_batch(encoded: bytes, batch: int, rounds: int) -> Totals:
    table = _batch_maker(encoded)(batch, rounds)
    # The kernel's first batch holds all the blocks that are wanted.
    blocks = min(rounds // BLOCK_ROUNDS, MOST_BLOCKS) if batch == 0 or isinstance(table, EngineBatch) else 0
    squares = np.zeros((len(table.sums), blocks + 1))
    for block in range(blocks):
        table.play(BLOCK_ROUNDS)
        squares[:, block + 1] = table.sums["net_squared"].sum(axis=1)
    table.play(rounds - blocks * BLOCK_ROUNDS)
    return Totals(table.sums, table.total("sessions"), table.total("ruins"), np.diff(squares))


@lru_cache(maxsize=4)
def _batch_maker(encoded: bytes) -> Callable[[int, int], Batch]:
    experiment = msgspec.json.decode(encoded, type=Experiment)
    setup = None if experiment.has_program else KernelSetup(experiment)

    def new_batch(batch: int, rounds: int) -> Batch:
        seeds = np.random.SeedSequence(experiment.seed, spawn_key=(batch,))
        if not setup:
            return EngineBatch(experiment, seeds)
        earlier_sessions = batch * _batch_rounds(experiment) // experiment.stakes.session
        return KernelBatch(setup, seeds, rounds, max(SESSIONS_SHOWN - earlier_sessions, 0))

    return new_batch
