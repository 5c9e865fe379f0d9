"""What a change that was typed on a phone would do."""

import json
import time
from typing import Protocol

from firmware.cabinet.house_rules import HouseRules
from firmware.cabinet.overview import Overview
from firmware.config.changes import happy_hour_changes
from firmware.config.values import SettingError
from firmware.errors import MoesError
from firmware.phone.protocol import Preview
from firmware.runtime.phone.settings import row, typed_changes
from firmware.runtime.phone.status import words_for
from firmware.words import settings as wording

LAB_SECONDS = 15


class Lab(Protocol):
    """The lab, which answers in its own time."""

    @property
    def busy(self) -> bool: ...


def preview(typed: dict[str, str], rules: HouseRules, lab: Lab, overview: Overview) -> Preview:
    """Raises MoesError for a change that the cabinet would refuse."""
    words = words_for(overview)
    try:
        changes = typed_changes(typed, overview.settings)
        if not changes:
            raise MoesError("Those settings are in force already.")
        rules.preview(changes)  # sets the lab to work on what it does not know yet
        until = time.monotonic() + LAB_SECONDS
        while lab.busy and time.monotonic() < until:
            time.sleep(0.1)
        if problem := rules.problem(changes):
            raise problem
    except SettingError as error:
        raise MoesError(wording.problem(words, error.key, error.sentence)) from None
    found = rules.preview(changes)
    effects = tuple(wording.effect(words, each) for each in found.effects)
    rows = tuple(row(each, words) for each in found.differences)
    return Preview(changes, _for_happy_hour(changes, rules), rows, effects)


def _for_happy_hour(changes: dict[str, str], rules: HouseRules) -> dict[str, str]:
    lines = [f"{key}={text}" for key, text in (happy_hour_changes(rules.usual) | changes).items()]
    change = {"happy_hour.changes": json.dumps(lines, ensure_ascii=False)}
    return {} if rules.problem(change) else change
