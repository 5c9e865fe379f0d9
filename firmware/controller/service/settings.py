"""The settings on the buttons. The pages are drawn from the settings' own types."""

from collections.abc import Callable
from functools import partial

from firmware.cabinet.commands import ChangeSettings
from firmware.cabinet.effects import Difference, form_of
from firmware.cabinet.house_rules import HouseRules
from firmware.config.changes import (
    Entry,
    changeable,
    changeable_entries,
    entry_at,
    happy_hour_changes,
    same_value,
    text_of,
    toml_item,
)
from firmware.config.schema import Config
from firmware.config.stack import FIXED_IN_HAPPY_HOUR
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens, back_row
from firmware.controller.questions import Answer, Number
from firmware.controller.service.clerk import Clerk
from firmware.controller.service.effects import ChangeDialogue
from firmware.controller.service.setting_dials import Dial
from firmware.controller.states import SERVICE
from firmware.controller.view import Page, Table
from firmware.words import phrase
from firmware.words import settings as setting_words

SETTINGS, CHANGED, HAPPY_HOUR = "service.settings", "service.changed", "service.happy-hour"
PER_PAGE = 4
LONGEST_VALUE = 30


class KeyList:
    """A list of settings' keys, four to a page, each on a button."""

    def __init__(self, dialogue: Dialogue, keys: Callable[[], list[str]]) -> None:
        self._dialogue, self._keys = dialogue, keys

    def on_page(self) -> list[str]:
        keys = self._keys()
        first = self._dialogue.current(range(0, len(keys) or 1, PER_PAGE))
        return keys[first : first + PER_PAGE]

    # fmt: off
    def rows(self, screen: str, pick: Callable[[str], None]) -> list[Row]:
        return [
            *(Row((screen,), f"item-{place + 1}", button=place + 1, label=partial(self._label, place),
                  action=partial(self._pick, place, pick), offered=partial(self._is_filled, place))
              for place in range(PER_PAGE)),
            Row((screen,), "next", button=5, label=phrase("Next page"), action=self._dialogue.turn_page,
                offered=lambda: len(self._keys()) > PER_PAGE),
        ]
    # fmt: on

    def _is_filled(self, place: int) -> bool:
        return place < len(self.on_page())

    def _label(self, place: int) -> str:
        return setting_words.label(self._dialogue.words, self.on_page()[place])

    def _pick(self, place: int, pick: Callable[[str], None]) -> None:
        pick(self.on_page()[place])


class SettingScreens:
    """Browses the usual settings, or the happy hour's, group by group, and dials a new value for one."""

    def __init__(self, dialogue: Dialogue, rules: HouseRules, changes: ChangeDialogue) -> None:
        self._dialogue, self._rules, self._changes = dialogue, rules, changes
        self.list = KeyList(dialogue, self._items)
        self.browse()

    # fmt: off
    def screens(self) -> Screens:
        return Screens({SETTINGS: self._page}, (
            Row((SERVICE,), "settings", button=ANY_FREE, label=phrase("Settings"), action=self.browse,
                targets=(SETTINGS,)),
            *self.list.rows(SETTINGS, self._open),
            Row((SETTINGS,), "back", button=6, label=phrase("Back"), action=self._go_up,
                targets=(SETTINGS, SERVICE, HAPPY_HOUR)),
        ))
    # fmt: on

    def browse(self, group: str = "", happy_hour: bool = False) -> None:
        """Starts at a group of keys, above which Back leaves these pages."""
        self._group, self._top, self._happy_hour = group, group, happy_hour
        self._listed_for: Config | None = None
        self._listed: dict[str, Entry] = {}

    def dialable(self) -> dict[str, Entry]:
        """Returns the settings that the buttons can change, by key."""
        rules = self._rules
        if self._listed_for is not rules.usual:  # every label of every view asks
            config, fixed = (rules.in_happy_hour, FIXED_IN_HAPPY_HOUR) if self._happy_hour else (rules.usual, ())
            found = (entry for entry in changeable_entries(config) if not entry.key.startswith(fixed))
            self._listed = {entry.key: entry for entry in found if self.dial(entry).questions}
            self._listed_for = rules.usual
        return self._listed

    def dial(self, entry: Entry) -> Dial:
        return Dial(entry, self._rules.config, self._dialogue.words)

    def set_happy_hour(self, lines: list[str]) -> None:
        words = self._dialogue.words
        title = words.say("In {name}", name=words.say(self._rules.usual.happy_hour.name))
        self._changes.confirm(title, {"happy_hour.changes": toml_item(lines).as_string()})

    def _items(self) -> list[str]:
        """Returns the keys and groups of keys within the group that is open."""
        prefix = f"{self._group}." if self._group else ""
        inside = (key.removeprefix(prefix) for key in self.dialable() if key.startswith(prefix))
        names = list(dict.fromkeys(key.partition(".")[0] for key in inside))
        if not self._group:
            names.sort(key=[each.partition(".")[0] for each in changeable(self._rules.config)].index)
        return [prefix + name for name in names]

    def _page(self) -> Page:
        rules, settings, words = self._rules, self.dialable(), self._dialogue.words
        changes = happy_hour_changes(rules.usual) if self._happy_hour else rules.changes
        rows = []
        for key in self.list.on_page():
            entry = settings.get(key) or settings.get(f"{key}.enabled")
            value = setting_words.value(words, entry.text, form_of(entry))[:LONGEST_VALUE] if entry else "..."
            is_changed = any(f"{each}.".startswith(f"{key}.") for each in changes)
            rows.append((setting_words.label(words, key), value, words.say("changed") if is_changed else ""))
        title = words.say(rules.usual.happy_hour.name) if self._happy_hour else words.say("Settings")
        place = ", ".join(setting_words.label(words, name) for name in self._group.split("."))
        return Page(f"{title}: {place}" if place else title, table=Table(tuple(rows)))

    def _open(self, key: str) -> None:
        if entry := self.dialable().get(key):
            self._ask(entry, [])
        else:
            self._group = key
            self._dialogue.first_page()

    def _go_up(self) -> str:
        if self._group == self._top:
            return HAPPY_HOUR if self._happy_hour or self._top else SERVICE
        self._group = self._group.rpartition(".")[0]
        return SETTINGS

    def _ask(self, entry: Entry, given: list[Answer]) -> None:
        """Asks the setting's questions in turn. `given` are the answers so far."""
        dial = self.dial(entry)
        if len(given) < len(dial.questions):
            start = dial.answers(entry.value)[len(given)]
            self._dialogue.ask(dial.questions[len(given)], start, lambda answer: self._ask(entry, [*given, answer]))
        else:
            self._change(entry, dial.dialled(given))

    def _change(self, entry: Entry, text: str) -> None:
        words, usual = self._dialogue.words, self._rules.usual
        if text == entry.text:
            self._dialogue.notify(words.say("Nothing was changed."))
        elif self._happy_hour:
            changes = happy_hour_changes(usual) | {entry.key: text}
            unusual = (key for key in changes if not same_value(changes[key], text_of(usual, key)))
            self.set_happy_hour([f"{key}={changes[key]}" for key in unusual])
        else:
            self._changes.confirm(words.say("Change it?"), {entry.key: text})


class ChangedScreens:
    """The settings that differ from the file, each of which can be put back, and the volume."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, rules: HouseRules, changes: ChangeDialogue) -> None:
        self._dialogue, self._clerk, self._rules, self._changes = dialogue, clerk, rules, changes
        self._list = KeyList(dialogue, lambda: list(rules.changes))

    # fmt: off
    def screens(self) -> Screens:
        return Screens({CHANGED: self._page}, (
            Row((SERVICE,), "volume", button=ANY_FREE, label=phrase("Volume"), action=self._ask_volume),
            Row((SERVICE,), "changed", button=ANY_FREE, label=phrase("Changed settings"), targets=(CHANGED,)),
            *self._list.rows(CHANGED, self._put_back),
            Row((CHANGED,), "all", lever=True, label=phrase("Put all back"),
                action=lambda: self._put_back(*self._rules.changes), offered=lambda: len(self._rules.changes) > 1),
            back_row((CHANGED,), SERVICE),
        ))
    # fmt: on

    def _page(self) -> Page:
        rules, words = self._rules, self._dialogue.words
        title = words.say("Changed settings")
        rows = tuple(setting_words.row(words, self._difference(key)) for key in self._list.on_page())
        if not rows:
            return Page(title, (words.say("Every setting is as the file has it."),))
        line = words.say("Choose one to put it back.")
        if problem := rules.held_back:
            line = setting_words.problem(words, problem.key, problem.sentence)
        return Page(title, (line,), Table(rows, (words.say("Setting"), words.say("The file"), words.say("The menu"))))

    def _difference(self, key: str) -> Difference:
        rules = self._rules
        return Difference(key, text_of(rules.file, key), rules.changes[key], form_of(entry_at(rules.usual, key)))

    def _put_back(self, *keys: str) -> None:
        self._changes.confirm(self._dialogue.words.say("Put back?"), self._rules.put_back(list(keys)))

    def _ask_volume(self) -> None:
        words = self._dialogue.words

        def keep(volume: int) -> None:
            self._clerk.give(ChangeSettings({"sound.volume": str(volume)}), then=lambda: None)

        question = Number(words.say("Volume"), 1, 10, (1,), zero=words.say("Mute"))
        self._dialogue.ask(question, self._rules.config.sound.volume, keep)
