"""All that the soak knows of the firmware's insides. Everything else is script steps, views, rows and devices."""

import io
import json
import sqlite3
from contextlib import redirect_stdout
from unittest.mock import patch

from firmware.cli import backups
from firmware.controller.flows import GAMES
from firmware.controller.settings import load_settings
from firmware.games.reels import mistakes
from firmware.runtime.actions import is_offered

GAME_IDS = tuple(game.id for game in GAMES)
_GOOD_MACHINES = set()


def checking_each_machine_once():
    """Every start checks the reel machines' odds, which would be half of a soak's time and depends on nothing else."""
    check = mistakes.check

    def check_if_new(machine):
        if (key := repr(machine)) not in _GOOD_MACHINES:
            check(machine)
            _GOOD_MACHINES.add(key)

    return patch.object(mistakes, "check", check_if_new)


class Probe:
    """A simulated cabinet, and a reader of its books of our own."""

    def __init__(self, simulation, folder):
        self._simulation, self._folder = simulation, folder
        self._books = None

    @property
    def commits(self):
        return self._simulation.loop.books.commits

    @property
    def writes_fail(self):
        return self._simulation.loop.write_failing

    @property
    def in_visit(self):
        return self._simulation.loop.cabinet.saved.in_visit

    @property
    def latest_settings(self):
        """The file, with the owner's changes from the menu."""
        return self._simulation.loop.cabinet.house_rules.standing

    def meter_behind_the_view(self, name):
        """Whether or not it has been committed."""
        return self._simulation.loop.cabinet.saved.meters.lifetime.get(name, 0)

    def offers(self, option):
        return is_offered(self._simulation, option)

    def query(self, sql, *values):
        if not self._books:
            self._books = sqlite3.connect(self._folder / "books.sqlite", isolation_level=None)
            self._books.row_factory = sqlite3.Row
        return self._books.execute(sql, values).fetchall()

    def stored_state(self):
        return json.loads(self.query("SELECT body FROM state")[0]["body"])

    def close(self):
        if self._books:
            self._books.close()
        self._books = None

    def use_at_the_next_start(self, settings):
        self._simulation.settings = load_settings(None, settings)

    def back_up(self, path, settings):
        """`moes backup`, which audits the books first."""
        path.unlink(missing_ok=True)
        with redirect_stdout(io.StringIO()):
            backups.backup(path, overrides=list(settings), data=self._folder)

    def restore(self, path, settings, damaged):
        """Stops the firmware, runs `moes restore`, and starts it again."""
        self._simulation.close()
        self.close()
        if damaged:
            with (self._folder / "books.sqlite").open("r+b") as books:
                books.write(bytes(4096))
        with redirect_stdout(io.StringIO()):
            backups.restore(path, overrides=list(settings), data=self._folder)
        self._simulation.crash()
