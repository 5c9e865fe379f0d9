"""That `moes bench` measures what it says. How fast this computer is does not come into it."""

import sys

import pytest

from firmware.money.ledger import Count
from firmware.owner.bench import books, drawing, processes, verdicts
from firmware.owner.bench.rig import Rig, percentile
from tests.support.visitor import NoLab

pytestmark = pytest.mark.screen

QUICK = {
    "blit_ms": 0.1,
    "frame_p99_ms": 1.2,
    "heaviest_animation": "slots",
    "input_p99_ms": 17,
    "start_ms": 600,
    "import_ms": 400,
}


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return Rig(tmp_path, (800, 480), seed=1, lab=NoLab())


def rounds_in(rig, name):
    with rig.simulation(name) as simulation:
        return simulation.loop.cabinet.saved.meters.total(Count.ROUNDS)


def test_a_percentile_is_by_nearest_rank():
    seconds = [milliseconds / 1000 for milliseconds in range(200, 0, -1)]
    assert (percentile(seconds, 50), percentile(seconds, 99)) == (100, 198)


def test_a_missed_target_is_reported_as_missed():
    judged = verdicts.judge(QUICK)
    assert {each.name: each.met for each in judged} == {"frame": False, "input": True, "start": True}
    assert "12.0 blits 8 NO" in " ".join(verdicts.table(judged).split())


@pytest.mark.skipif(sys.platform != "linux", reason="the slow measures read /proc")
def test_every_measure_runs_on_a_small_scale(rig, monkeypatch):
    for module, smaller in (
        (drawing, {"_REPEATS": 1, "_PRESSES": 20, "_IDLE_FRAMES": 1}),
        (books, {"STORED_ROUNDS": 2000, "PLAYED_ROUNDS": 210, "_TRIALS": 2}),
        (processes, {"_STARTS": 1, "_SETTLE_SECONDS": 0, "_ATTRACT_SECONDS": 0.1}),
    ):
        for name, value in smaller.items():
            monkeypatch.setattr(module, name, value)
    figures = {}
    for measure in (
        drawing.frames,
        drawing.inputs,
        processes.start,
        processes.attract,
        books.large_books,
        books.memory,
    ):
        figures |= measure(rig)
    assert all(animation["frames"] > 100 for animation in figures["animations"].values())
    assert [rounds_in(rig, name) for name in ("frames", "empty", "large", "memory")] == [5, 2, 2002, 210]
    assert len(verdicts.judge(figures)) == 9
