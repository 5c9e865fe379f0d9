"""Whether a long life slows the cabinet down or makes it grow."""

import os
from collections.abc import Callable
from itertools import cycle
from time import perf_counter

from firmware.controller.controller import LEVER_REST
from firmware.controller.states import RESULT
from firmware.money.ledger import Count
from firmware.owner.bench import processes
from firmware.owner.bench.rig import Figures, Rig, fund, percentile, play
from firmware.runtime.simulated import SimulatedCabinet
from firmware.ui.screen.screen import Screen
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
        with rig.simulation(books) as simulation:
            fund(simulation)
            _fill(simulation, rounds)
    starts = processes.race(rig, *(processes.sim_command(rig, books) for books in ("empty", "large")))
    with rig.simulation("empty") as empty, rig.simulation("large") as large:
        spins = _by_turns(_spin, empty, large)
        for simulation in (empty, large):
            play(simulation, "key")
        meters = _by_turns(_open_meters, empty, large)
    timed = {"start": starts, "round": spins, "meters": meters}
    return {"books": {name: {"empty_ms": few, "large_ms": many} for name, (few, many) in timed.items()}}


def memory(rig: Rig) -> Figures:
    """Playing and drawing a hundred thousand rounds..."""
    screen, readings = Screen(rig.size), []
    with rig.simulation("memory") as simulation:
        fund(simulation)
        sessions, share = cycle(_SESSIONS), PLAYED_ROUNDS // _CHECKPOINTS
        for checkpoint in range(1, _CHECKPOINTS + 1):
            while (played := simulation.loop.cabinet.saved.meters.total(Count.ROUNDS)) < checkpoint * share:
                set_up, rounds = next(sessions)
                play(simulation, set_up)
                for _ in range(min(rounds, checkpoint * share - played)):
                    _play_round(simulation, screen)
            readings.append(processes.mebibytes(os.getpid(), "VmRSS"))
    return {"memory_mib": readings}


def _fill(simulation: SimulatedCabinet, rounds: int) -> None:
    """Stores real spins, many to a commit."""
    for _ in range(rounds // _ROUNDS_A_COMMIT):
        for _ in range(_ROUNDS_A_COMMIT):
            simulation.controller.visit.rounds.start(simulation.controller.games.chosen)
        simulation.loop.step()


def _by_turns(trial: Callable[[SimulatedCabinet], float], *stages: SimulatedCabinet) -> list[float]:
    times = [[trial(simulation) for simulation in stages] for _ in range(_TRIALS)]
    return [percentile(taken, 50) for taken in zip(*times, strict=True)]


def _answer(simulation: SimulatedCabinet, event: Event) -> float:
    """The seconds from an event to its commit and its view."""
    began = perf_counter()
    simulation.loop.inbox.put(event)
    simulation.loop.step()
    return perf_counter() - began


def _spin(simulation: SimulatedCabinet) -> float:
    simulation.rest()
    return _answer(simulation, LeverPulled())


def _open_meters(simulation: SimulatedCabinet) -> float:
    taken = _answer(simulation, _button(simulation, "meters"))
    _answer(simulation, _button(simulation, "back"))
    return taken


def _button(simulation: SimulatedCabinet, option: str) -> ButtonPressed:
    return ButtonPressed([key and key.id for key in simulation.view.keys].index(option) + 1)


def _play_round(simulation: SimulatedCabinet, screen: Screen) -> None:
    """Skips each animation after one frame of it."""
    move: Event = LeverPulled()
    while True:
        _answer(simulation, move)
        screen.draw(simulation.view, simulation.now)
        if simulation.view.motion:
            _answer(simulation, LeverPulled())
            simulation.run_for(LEVER_REST + 0.01)
            screen.draw(simulation.view, simulation.now)
        if simulation.view.state == RESULT:
            return
        move = _button(
            simulation, next(each for each in ("decline", "stand", "play") if each in simulation.view.options)
        )
