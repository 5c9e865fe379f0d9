"""`moes sim` itself in a virtual X server, worked by real key presses and clicks.

This runs in real time, so it waits for what the books say rather than for a fixed while.
"""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest

from firmware.money.database import connect
from firmware.runtime.window import OPENED
from sim.window import plan
from tests.support.visitor import ROOT

pytestmark = [
    pytest.mark.screen,
    pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"),
]
PATIENCE = 60


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Sim:
    def __init__(self, process, environment, books):
        self.process, self._environment, self._books = process, environment, books
        self.window = self.until(lambda: self.xdotool("search", "--onlyvisible", "--pid", process.pid))
        self.xdotool("mousemove", "--window", self.window, 5, 5, "windowfocus", "--sync", self.window)

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(command, env=self._environment, capture_output=True, text=True, timeout=PATIENCE)
        return done.stdout.strip()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (answer := condition()):
            assert time.monotonic() < deadline
            with suppress(subprocess.TimeoutExpired):
                pytest.fail(f"moes sim ended with {self.process.wait(0.05)}: {self.process.stderr.read()}")
        return answer

    def moved(self, movement):
        with suppress(sqlite3.Error), closing(connect(self._books / "books.sqlite")) as books:
            return books.execute("SELECT sum(cents) FROM entries WHERE movement = ?", (movement,)).fetchone()[0]

    def ending(self):
        output, errors = self.process.communicate(timeout=PATIENCE)
        return self.process.returncode, output, "Traceback" in errors


@pytest.fixture
def sim(display, tmp_path):
    inherited = {key: value for key, value in os.environ.items() if key not in ("SDL_VIDEODRIVER", "WAYLAND_DISPLAY")}
    environment = inherited | {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "firmware", "sim", "--data", tmp_path, "--seed", "1"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, cwd=tmp_path, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            yield Sim(process, environment, tmp_path)
        finally:
            process.kill()


def test_keys_and_clicks_play_a_spin_in_a_resized_window(sim):
    sim.xdotool("key", "1")
    sim.until(lambda: sim.moved("gift"))
    sim.xdotool("key", "--delay", 400, "2", "5")
    assert sim.until(lambda: sim.moved("transfer")) == 2000
    sim.xdotool("windowsize", "--sync", sim.window, 900, 700)
    design = plan.Design((1280, 720))
    lever = plan.Plan(design, (900, 700)).pixels(design.lever).center

    def pulled():
        sim.xdotool("mousemove", "--window", sim.window, *lever, "click", 1)
        return sim.moved("stake")

    assert sim.until(pulled) == 500
    sim.xdotool("key", "Escape")
    assert sim.ending() == (0, OPENED + "\n", False)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_closes_it_cleanly(sim, ending):
    sim.xdotool("key", "1")
    sim.until(lambda: sim.moved("gift"))
    sim.process.send_signal(ending)
    assert sim.ending() == (0, OPENED + "\n", False)
