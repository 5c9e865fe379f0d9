"""All that the soak knows of the firmware's insides. Everything else is script steps, views, rows and devices."""

import io
import sqlite3
from contextlib import contextmanager, redirect_stdout
from unittest.mock import patch

import msgspec

from firmware.cabinet import house_rules
from firmware.cli import backups
from firmware.controller.flows import GAMES
from firmware.controller.settings import load_settings
from firmware.games.coin_rule import CoinRule
from firmware.games.reels import mistakes, odds
from firmware.runtime.actions import is_offered
from hal.drivers import registry

GAME_IDS = tuple(game.id for game in GAMES)
_CHECKED_MACHINES = {}


@contextmanager
def remembering_the_settings():
    """Each start works out the same things from the same settings, which would be half of a soak's time.

    Only pure functions are remembered, and nothing that reads the books.
    """

    def by_identity(*arguments):
        return tuple(each if isinstance(each, str | int) else id(each) for each in arguments)

    def by_the_extremes(rule, table, results):
        return rule, table, *(tuple(results(stake)) for stake in (table.start, table.stop))

    with (
        _remembered(mistakes, "check", repr, _CHECKED_MACHINES),
        _remembered(registry, "abilities", by_identity, {}),
        _remembered(odds, "best_pay", by_identity, {}),
        _remembered(house_rules, "differences", by_identity, {}),
        _remembered(house_rules, "text_of", by_identity, {}),
        _remembered(house_rules, "same_value", by_identity, {}),
        _remembered(CoinRule, "stakes", by_the_extremes, {}),
    ):
        yield


def _remembered(owner, name, key_of, answers):
    function = getattr(owner, name)

    def remembered(*arguments):
        if (key := key_of(*arguments)) not in answers:
            answers[key] = function(*arguments), arguments  # which keeps their identities from being used again
        return answers[key][0]

    return patch.object(owner, name, remembered)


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
        return msgspec.json.decode(self.query("SELECT body FROM state")[0]["body"])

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
