"""Nothing flashes more than three times a second.

As in WCAG 2.3.1, a flash is a pair of opposing changes of 10% in relative luminance. It counts where a quarter of a
ninth of the screen flashes together. The bulbs are smaller than that, so they are checked spot by spot.
"""

import numpy as np
import pygame
import pytest

from firmware.controller.flows.slots import Reels
from firmware.controller.scenes import Marquee
from firmware.controller.view import Outcome
from firmware.ui.screen.screen import Screen
from tests.firmware.ui.views import view

pytestmark = pytest.mark.screen

RATE = 60
SIZE, GRID = (800, 480), (120, 72)
LIMIT = 1 / 36


def luminance(surface):
    small = pygame.image.tobytes(pygame.transform.smoothscale(surface, GRID), "RGB")
    return (np.frombuffer(small, np.uint8).reshape(-1, 3) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)


def share_that_flashes(frames):
    """Of the screen, at the worst moment."""
    extreme, rising, turns = frames[0], np.zeros(len(frames[0])), []
    for frame in frames:
        change = frame - extreme
        turned = (abs(change) >= 0.1) & (np.sign(change) != rising) & (np.minimum(frame, extreme) < 0.8)
        rising = np.where(turned, np.sign(change), rising)
        extreme = np.where(turned | (change * rising > 0), frame, extreme)
        turns.append(turned * rising)
    turns = np.array(turns)
    so_far = np.cumsum(turns != 0, axis=0)
    too_fast = (so_far[RATE:] - so_far[:-RATE]) // 2 > 3
    together = turns[RATE:] + turns[RATE - 1 : -1]  # within two frames
    return max((too_fast & (together * way > 0)).mean(axis=1).max() for way in (1, -1))


def film(moes, seconds, every_frame=lambda tick: None):
    screen, frames = Screen(SIZE), []
    for tick in range(int(seconds * RATE)):
        every_frame(tick)
        moes.simulation.run_for(1 / RATE)
        changed = screen.draw(moes.simulation.view, moes.simulation.now)
        frames.append(luminance(screen.surface) if changed else frames[-1])
    return frames


@pytest.mark.parametrize(("hertz", "flashes"), [(3, False), (5, True)])
def test_the_measure_tells_a_strobe_from_a_blink(hertz, flashes):
    frames = [np.full(4, tick * 2 * hertz // RATE % 2 * 0.5) for tick in range(2 * RATE)]
    assert bool(share_that_flashes(frames) > LIMIT) is flashes


@pytest.mark.parametrize(
    ("settings", "steps"),
    [
        ((), "rig reels 4 4 4"),
        (("slots.faces=digits", "slots.symbols=8"), "rig reels 1 1 1"),
        (("slots.faces=letters", "slots.symbols=3"), "game slots spins=2"),
        ((), "game tenzi stake=5; rig dice" + " 6" * 10),
        ((), "game reels machine=moon coins=3; rig line moon moon moon"),
        (("money.top_prize=none",), "coin 3; game reels machine=moon coins=3; rig line moon moon moon"),
        ((), "game blackjack; rig cards A 9 K 7"),
    ],
)
def test_a_round_and_its_celebration(cabinet, settings, steps):
    moes = cabinet(*settings).fund()(steps)
    moes.cabinet.lever.tap()
    assert share_that_flashes(film(moes, 12.5 if "coin 3" in steps else 6.5)) < LIMIT


@pytest.mark.parametrize("game", ["slots", "tenzi"])
def test_mashing_the_lever_cannot_make_a_strobe(moes, game):
    moes.fund()(f"game {game}")
    for gap in (7, 33):
        frames = film(moes, 3, lambda tick, gap=gap: tick % gap or moes.cabinet.lever.tap())
        assert share_that_flashes(frames) < LIMIT


def test_a_payout_and_a_tilt(moes):
    moes.win_30()("fault jam 20").cabinet.buttons[3].tap()
    assert share_that_flashes(film(moes, 8)) < LIMIT


@pytest.mark.parametrize("scene", [Marquee(), Reels((1, 1, 1), (1, 1, 1), 4, "pictures")])
def test_no_bulb_blinks_too_fast(scene):
    screen, frames = Screen(SIZE), []
    shown = view(scene, outcome=Outcome(3000, 500, at=0) if isinstance(scene, Reels) else None)
    for tick in range(2 * RATE):
        screen.draw(shown, tick / RATE)
        frames.append(luminance(screen.surface.subsurface((300, 60, 200, 24))))
    assert np.ptp(frames, axis=0).max() > 0.3
    assert share_that_flashes(frames) == 0
