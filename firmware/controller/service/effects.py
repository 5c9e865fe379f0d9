"""Shows what a change of settings would do, and asks whether to make it."""

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import ChangeSettings
from firmware.config.changes import Changes
from firmware.controller.dialogue import Dialogue
from firmware.controller.questions import Confirm
from firmware.controller.service.clerk import Clerk
from firmware.words import settings as setting_words

MOST_LINES = 3


class ChangeDialogue:
    """The question that comes before every `ChangeSettings`."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet) -> None:
        self._dialogue, self._clerk, self._rules, self._saved = dialogue, clerk, cabinet.house_rules, cabinet.saved

    def confirm(self, title: str, changes: Changes, source: str = "menu", remark: str = "") -> None:
        words, command = self._dialogue.words, ChangeSettings(dict(changes), source)

        def refusal() -> str:
            return self._clerk.refusal(command)

        def lines() -> tuple[str, ...]:
            if problem := refusal():
                return (problem,)
            effects = [setting_words.effect(words, effect) for effect in self._rules.preview(changes).effects]
            return tuple([remark, *effects] if remark else effects)[:MOST_LINES]

        rows = tuple(setting_words.row(words, difference) for difference in self._rules.preview(changes).differences)
        headings = words.say("Setting"), words.say("Now"), words.say("Then")
        question = Confirm(title, lines, rows, headings, refusal)
        self._dialogue.ask(question, "yes", lambda _: self._clerk.give(command, then=self._say_saved))

    def _say_saved(self) -> None:
        words = self._dialogue.words
        self._dialogue.notify(
            words.say("Saved, from the next visit on.") if self._saved.in_visit else words.say("Saved.")
        )
