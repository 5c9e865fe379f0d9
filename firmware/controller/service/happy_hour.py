"""The happy hour: starting and stopping it, and the way to its settings."""

from functools import partial

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import SwitchHappyHour
from firmware.cabinet.effects import compare
from firmware.config.changes import entries
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens, back_row
from firmware.controller.service.clerk import Clerk
from firmware.controller.service.settings import HAPPY_HOUR, PER_PAGE, SETTINGS, SettingScreens
from firmware.controller.states import SERVICE
from firmware.controller.view import Page, Table
from firmware.words import phrase
from firmware.words import settings as setting_words


class HappyHourScreens:
    """Shows whether the happy hour is on, when it starts by itself, and what it changes."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet, settings: SettingScreens) -> None:
        self._dialogue, self._clerk, self._settings = dialogue, clerk, settings
        self._rules, self._state, self._host = cabinet.house_rules, cabinet.saved.owner, cabinet.host

    # fmt: off
    def screens(self) -> Screens:
        here, browse = (HAPPY_HOUR,), self._settings.browse
        return Screens({HAPPY_HOUR: self._page}, (
            Row((SERVICE,), "happy-hour", button=ANY_FREE, label=phrase("Happy hour"), targets=here),
            Row(here, "switch", button=1, label=self._switch_label, action=lambda: self._clerk.give(self._switch()),
                refusal=lambda: self._clerk.refusal(self._switch())),
            Row(here, "changes", button=2, label=phrase("What changes"), action=partial(browse, happy_hour=True),
                targets=(SETTINGS,)),
            Row(here, "timetable", button=3, label=phrase("Name and timetable"), action=partial(browse, "happy_hour"),
                targets=(SETTINGS,)),
            Row(here, "clear", button=4, label=phrase("Clear its changes"),
                action=partial(self._settings.set_happy_hour, []),
                offered=lambda: self._rules.usual.happy_hour.changes),
            back_row(here, SERVICE),
        ))
    # fmt: on

    def _switch(self) -> SwitchHappyHour:
        return SwitchHappyHour(on=not self._state.happy)

    def _switch_label(self) -> str:
        words = self._dialogue.words
        return words.say("Stop") if self._state.happy else words.say("Start now")

    def _page(self) -> Page:
        rules, state, words = self._rules, self._state, self._dialogue.words
        status = words.say("It is on.") if state.happy else words.say("It is off.")
        if state.happy and state.happy_minutes:
            status = words.plural("On, with {n} minute left.", "On, with {n} minutes left.", state.happy_minutes)
        rows = tuple(setting_words.row(words, each) for each in compare(rules.usual, rules.in_happy_hour)[:PER_PAGE])
        table = Table(rows, (words.say("Setting"), words.say("Usually"), words.say("Then"))) if rows else None
        return Page(words.say(rules.usual.happy_hour.name), (f"{status} {self._timetable()}",), table)

    def _timetable(self) -> str:
        happy_hour, words = self._rules.usual.happy_hour, self._dialogue.words
        days = [setting_words.label(words, entry.key) for entry in entries(happy_hour.days) if entry.value]
        if not days:
            return words.say("It has no timetable.")
        if self._host.local_time() is None:
            return words.say("The clock is not set, so it does not start by itself.")
        return words.plural(
            "{days} at {time}, for {n} minute.",
            "{days} at {time}, for {n} minutes.",
            happy_hour.minutes,
            days=", ".join(days),
            time=f"{happy_hour.start_hour:02}:{happy_hour.start_minute:02}",
        )
