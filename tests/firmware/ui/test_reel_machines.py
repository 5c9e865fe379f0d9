"""The look of the reel machines, an owner's most awkward one among them."""

import math

import pytest

from firmware.controller.settings import load_config
from firmware.runtime.simulated import open_simulation
from firmware.ui.games.reels.signals import SIGNALS
from firmware.ui.screen.screen import Screen
from tests.support.visitor import NoLab, Visitor

pytestmark = pytest.mark.screen

NAMES = ["W" * 24, "7", "r7", "w7", "李", "émigré", "[b]", "diamond", "blank", "bell"]
REEL = "{" + ", ".join(f'"{name}" = 9' for name in NAMES) + "}"
LINES = [f"{name} {name} {last}" for name in NAMES for last in (name, "any", "reds")]
COINS = [[tier] * 4 + [10 * tier + place] for place in range(len(NAMES)) for tier in (3, 1, 2)]
PAYS = (f'{{line = "{line}", coins = {COINS[row]}}}' for row, line in enumerate(LINES))
AWKWARD = f"""
[reels.machines.odd]
title = "{"W" * 24}"
reels = [{REEL}, {REEL}, {REEL}]
groups.reds = ["r7", "w7"]
pays = [{", ".join(PAYS)}]
"""


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    (folder / "odd.toml").write_text(AWKWARD, encoding="utf-8")
    with open_simulation(load_config(folder / "odd.toml"), folder / "books", 1, NoLab()) as simulation:
        simulation.rest()
        return Visitor(simulation)("game reels machine=odd coins=5").simulation.view


@pytest.mark.parametrize("size", [(480, 320), (720, 1280)])
def test_every_pay_of_a_long_paytable_comes_into_view(awkward, size):
    screen, seen = Screen(size), set()
    for seconds in range(0, 20, 5):
        screen.draw(awkward, seconds, settled=True)
        assert all(box.contains(line) for _, box, lines in screen.writings for line in lines)
        seen |= {writing.fitted.lines[0] for writing in screen.writings}
    assert {str(coins[-1]) for coins in COINS} <= seen


@pytest.mark.parametrize("name", ["snacks", "sevens", "moon"])
def test_leds_of_one_colour_tell_a_machines_symbols_apart(cabinet, name):
    scene = cabinet("money.top_prize=none")(f"game reels machine={name}").simulation.view.page.scene
    strip, shapes = scene.glass.strips[0], set()
    for symbol in set(strip):
        shown = type(scene)(scene.glass, (strip.index(symbol), 0, 0), scene.previous, (), 1)
        shapes.add(tuple(pixel != ord(".") for pixel in SIGNALS.leds(shown, math.inf)))
    assert len(shapes) == len(set(strip))
