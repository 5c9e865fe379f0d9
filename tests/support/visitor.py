"""Tests act as a visitor would: they write script steps and read the state that scripts see."""

import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from firmware.controller.settings import load_config
from firmware.games.blackjack.advice import Trial
from firmware.money.database import connect
from firmware.money.ledger import Note
from firmware.runtime.simulated import open_simulation
from firmware.script.player import Player
from firmware.script.state import state_of
from firmware.words.log import log_line

ROOT = Path(__file__).parents[2]
CASH = ("money.cash=true", "money.bankk=[0,0]", "slots.triple=15")


class NoLab:
    """A lab that never answers, as in the first seconds after a start."""

    version = 0
    busy = True
    strategies = ("basic", "dealer")

    def solved(self, rules):
        return None

    def work_out(self, function, question):
        return function(question)

    def forecast(self, config, habits):
        return None

    def trial(self):
        return Trial(running=True)

    def start_trial(self, rules, strategies, seed):
        pass

    def stop_trial(self):
        pass

    def close(self):
        pass


class Visitor:
    def __init__(self, simulation, folder=None):
        self.simulation, self.cabinet, self.folder = simulation, simulation.cabinet, folder
        self._player = Player(simulation, print, None)

    @classmethod
    @contextmanager
    def arrive(cls, folder, settings, seed, advisor, **options):
        with open_simulation(load_config(None, settings), folder, seed, advisor, **options) as simulation:
            simulation.rest()
            yield cls(simulation, folder)

    def __call__(self, steps):
        """Plays steps that are separated by semicolons."""
        self._player.play(steps.replace(";", "\n"))
        return self

    def __getattr__(self, field):
        return state_of(self.simulation)[field]

    @property
    def meters(self):
        return self.simulation.loop.cabinet.saved.meters

    def fund(self, dollars=100, bankk=500):
        return self(f"rig bankk {bankk}; choose check; choose transfer; enter {dollars}")

    def win_30(self):
        """Leave would now pay thirty coins."""
        return self.fund()("rig reels 2 2 2; pull")

    def query(self, sql):
        with closing(connect(self.simulation.loop.books.folder.books)) as books:
            return books.execute(sql).fetchall()

    def logged(self, kind):
        rows = self.query(f"SELECT kind, code, coins, text, facts FROM log WHERE kind = '{kind}' ORDER BY seq")
        return [log_line(Note(*row[:4], json.loads(row[4] or "{}")), self.simulation.view.words) for row in rows]


def run_moes(*arguments, stdin="", cwd=None, **environment):
    """Runs the real command, with no display."""
    inherited = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
    inherited["SSH_CONNECTION"] = "a test"  # how Windows and macOS come to have no display
    done = subprocess.run(
        [sys.executable, "-m", "firmware", *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd or ROOT / "tests",
        env=inherited | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | environment,
        timeout=240,
        check=False,
    )
    done.stdout, done.stderr = (each.decode().replace(os.linesep, "\n") for each in (done.stdout, done.stderr))
    assert "Traceback" not in done.stderr, done.stderr
    return done
