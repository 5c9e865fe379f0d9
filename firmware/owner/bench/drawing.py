"""The time to draw a frame, and to answer a press."""

import random
from contextlib import closing
from statistics import fmean
from time import perf_counter

import pygame

from firmware.owner.bench.rig import Figures, Rig, fund, percentile, play
from firmware.runtime.window import Window
from firmware.ui.display import open_cabinet_display
from firmware.ui.screen.canvas import FRAME
from firmware.ui.screen.screen import Screen

_IDLE_FRAMES = 300  # the first seconds after a start, in which art and sounds are made ready
_REPEATS = 8
_PRESSES = 1000
_KEYS = (*range(pygame.K_1, pygame.K_7), pygame.K_SPACE, pygame.K_SPACE)
# Each is one pull, rigged to end in the largest celebration that its game has.
_ANIMATIONS = {
    "slots": ("game slots", "rig reels 4 4 4"),
    "tenzi": ("game tenzi dice=10 stake=5", "rig dice" + " 6" * 10),
    "blackjack": ("game blackjack", "rig cards A 9 K 7"),
    "reels": ("game reels machine=moon coins=3", "rig line moon moon moon"),
    "jackpot": ("coin 3\ngame reels machine=moon coins=3", "rig line moon moon moon"),
}


def frames(rig: Rig) -> Figures:
    """Drawing each game's biggest win..."""
    display, screen = open_cabinet_display(rig.size), Screen(rig.size)
    blits: list[float] = []
    drawn: dict[str, list[float]] = {game: [] for game in _ANIMATIONS}
    with rig.simulation("frames") as simulation:
        screen.draw(simulation.view, simulation.now)
        screen.prepare(simulation.controller.visit.menu.previews())
        for _ in range(_IDLE_FRAMES):
            screen.draw(simulation.view, simulation.now)
        fund(simulation)
        for game, (set_up, rigging) in _ANIMATIONS.items():
            play(simulation, set_up)
            for _ in range(_REPEATS):
                play(simulation, rigging)
                screen.draw(simulation.view, simulation.now, settled=True)
                simulation.cabinet.lever.tap()
                for _ in range(round(13 / FRAME)):
                    simulation.run_for(FRAME)
                    began = perf_counter()
                    changed = screen.draw(simulation.view, simulation.now)
                    between = perf_counter()
                    if changed:
                        display.blit(screen.surface, (0, 0))
                        blits.append(perf_counter() - between)
                        drawn[game].append(between - began)
    pygame.display.quit()
    heaviest = max(drawn, key=lambda game: fmean(drawn[game]))
    return {
        "blit_ms": percentile(blits, 50),
        "frame_p99_ms": percentile(drawn[heaviest], 99),
        "heaviest_animation": heaviest,
        "animations": {
            game: {"frames": len(times), "median_ms": percentile(times, 50), "p99_ms": percentile(times, 99)}
            for game, times in drawn.items()
        },
    }


def inputs(rig: Rig) -> Figures:
    """Pressing buttons and pulling the lever at random..."""
    chance = random.Random(rig.seed)
    delays = []
    with rig.simulation("inputs") as simulation, closing(Window(simulation)) as window:
        for _ in range(_IDLE_FRAMES):
            window.frame(FRAME)
        for _ in range(_PRESSES):
            simulation.rest()
            if simulation.view.balances.bankk is None:
                fund(simulation)
            window.frame(0)
            # The key goes down anywhere between two looks at the events. Waiting is counted in virtual time.
            delay, cue, nap = chance.uniform(0, window.poll), simulation.view.cue, 0.0
            key = chance.choice(_KEYS)
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.event.Event(kind, key=key, scancode=0, mod=0))
            while simulation.view.cue == cue:
                began = perf_counter()
                window.frame(nap)
                worked = perf_counter() - began
                # As in the window's own loop, the next frame is due a nap after this one began.
                nap = max(window.nap, worked) if simulation.view.cue == cue else worked
                delay += nap
            delays.append(delay)
    return {"input_p99_ms": percentile(delays, 99), "input_median_ms": percentile(delays, 50)}
