"""Shows what a change of settings would do, and asks whether to make it."""

from firmware.config.changes import Changes
from firmware.controller.context import Context
from firmware.controller.questions import Confirm
from firmware.words import settings as setting_words
from hal.events import Fault

MOST_LINES = 3


def confirm_changes(context: Context, title: str, changes: Changes, source: str, remark: str = "") -> None:
    rules, words = context.house_rules, context.words

    def make(_answer: object) -> None:
        rules.change(changes, source)
        rules.keep_time(context.host.local_time())
        waits = context.saved.in_visit
        context.presentation.notice = words.say("Saved, from the next visit on.") if waits else words.say("Saved.")

    def refusal() -> str:
        lifts_door_rule = rules.usual.service.test_needs_door and "service.test_needs_door" in changes
        if lifts_door_rule and context.config.panel.door and Fault.DOOR_OPEN not in context.tilts.conditions:
            return words.say("Open the door first.")
        problem = rules.problem(changes)
        return setting_words.problem(words, problem.key, problem.sentence) if problem else ""

    def lines() -> tuple[str, ...]:
        if problem := refusal():
            return (problem,)
        effects = [setting_words.effect(words, effect) for effect in rules.preview(changes).effects]
        return tuple([remark, *effects] if remark else effects)[:MOST_LINES]

    rows = tuple(setting_words.row(words, difference) for difference in rules.preview(changes).differences)
    headings = words.say("Setting"), words.say("Now"), words.say("Then")
    context.ask(Confirm(title, lines, rows, headings, refusal), "yes", make)
