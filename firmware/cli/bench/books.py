"""Whether a long life slows the cabinet down or makes it grow."""

import os
from collections.abc import Callable
from itertools import cycle
from time import perf_counter

from firmware.cli.bench import processes
from firmware.cli.bench.rig import Figures, Rig, fund, percentile, play
from firmware.controller.controller import LEVER_REST
from firmware.controller.states import RESULT
from firmware.money.ledger import Count
from firmware.script.stage import Stage
from firmware.ui.screen import Screen
from hal.events import ButtonPressed, Event, LeverPulled

STORED_ROUNDS = 1_000_000
PLAYED_ROUNDS = 100_000
_ROUNDS_A_COMMIT = 2_000
_TRIALS = 200
_CHECKPOINTS = 10
_SESSIONS = (("game slots", 140), ("game blackjack", 50), ("game tenzi dice=2 stake=5", 10))  # with their rounds


def large_books(rig: Rig) -> Figures:
    """Filling the books with a million rounds..."""
    for books, rounds in (("empty", 0), ("large", STORED_ROUNDS)):
        with rig.stage(books) as stage:
            fund(stage)
            _fill(stage, rounds)
    starts = processes.race(rig, *(processes.to_first_frame(rig, books) for books in ("empty", "large")))
    with rig.stage("empty") as empty, rig.stage("large") as large:
        spins = _by_turns(_spin, empty, large)
        for stage in (empty, large):
            play(stage, "key")
        meters = _by_turns(_open_meters, empty, large)
    timed = {"start": starts, "round": spins, "meters": meters}
    return {"books": {name: {"empty_ms": few, "large_ms": many} for name, (few, many) in timed.items()}}


def memory(rig: Rig) -> Figures:
    """Playing and drawing a hundred thousand rounds..."""
    screen, readings = Screen(rig.size), []
    with rig.stage("memory") as stage:
        fund(stage)
        sessions, share = cycle(_SESSIONS), PLAYED_ROUNDS // _CHECKPOINTS
        for checkpoint in range(1, _CHECKPOINTS + 1):
            while (played := stage.context.saved.meters.total(Count.ROUNDS)) < checkpoint * share:
                set_up, rounds = next(sessions)
                play(stage, set_up)
                for _ in range(min(rounds, checkpoint * share - played)):
                    _play_round(stage, screen)
            readings.append(processes.mebibytes(os.getpid(), "VmRSS"))
    return {"memory_mib": readings}


def _fill(stage: Stage, rounds: int) -> None:
    """Real spins, but many to a commit."""
    for _ in range(rounds // _ROUNDS_A_COMMIT):
        for _ in range(_ROUNDS_A_COMMIT):
            stage.context.game.start(stage.context)
        stage.loop.step()


def _by_turns(trial: Callable[[Stage], float], *stages: Stage) -> list[float]:
    times = [[trial(stage) for stage in stages] for _ in range(_TRIALS)]
    return [percentile(taken, 50) for taken in zip(*times, strict=True)]


def _answer(stage: Stage, event: Event) -> float:
    """The seconds from an event to its commit and its view."""
    began = perf_counter()
    stage.loop.inbox.put(event)
    stage.loop.step()
    return perf_counter() - began


def _spin(stage: Stage) -> float:
    stage.rest()
    return _answer(stage, LeverPulled())


def _open_meters(stage: Stage) -> float:
    taken = _answer(stage, _button(stage, "meters"))
    _answer(stage, _button(stage, "back"))
    return taken


def _button(stage: Stage, option: str) -> ButtonPressed:
    return ButtonPressed([key and key.id for key in stage.view.keys].index(option) + 1)


def _play_round(stage: Stage, screen: Screen) -> None:
    """Skips each animation after one frame of it."""
    move: Event = LeverPulled()
    while True:
        _answer(stage, move)
        screen.draw(stage.view, stage.now)
        if stage.view.motion:
            _answer(stage, LeverPulled())
            stage.run_for(LEVER_REST + 0.01)
            screen.draw(stage.view, stage.now)
        if stage.view.state == RESULT:
            return
        move = _button(stage, next(each for each in ("decline", "stand", "play") if each in stage.view.options))
