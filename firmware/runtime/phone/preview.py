"""What a change that was typed on a phone would do, with the lab's nights before and after it."""

import time
from collections.abc import Iterator
from typing import Protocol

from firmware.cabinet.effects import games_changed
from firmware.cabinet.house_rules import HouseRules
from firmware.cabinet.overview import Overview
from firmware.config.schema import Config
from firmware.config.stack import Source, Stack
from firmware.config.values import SettingError
from firmware.errors import MoesError
from firmware.money.forecast import Forecast, Forecaster, Habits
from firmware.phone.protocol import Preview
from firmware.runtime.phone.settings import row, typed_changes
from firmware.runtime.phone.status import words_for
from firmware.words import Words
from firmware.words import settings as wording

LAB_SECONDS = 15


class Lab(Forecaster, Protocol):
    """The lab, which answers in its own time."""

    @property
    def busy(self) -> bool: ...


def preview(typed: dict[str, str], rules: HouseRules, lab: Lab, overview: Overview) -> Preview:
    """Raises MoesError for a change that the cabinet would refuse."""
    words, before = words_for(overview), overview.settings
    try:
        changes = typed_changes(typed, before)
        after = Stack.of(before).with_changes(Source.OWNER, changes).config
    except SettingError as error:
        raise MoesError(wording.problem(words, error.key, error.sentence)) from None
    if not changes:
        raise MoesError("Those settings are in force already.")

    def ask() -> tuple[list[str], SettingError | None]:
        effects = [wording.effect(words, each) for each in rules.preview(changes).effects]
        return [*effects, *_nights(before, after, lab, words)], rules.problem(changes)

    ask()  # sets the lab to work on what it does not know yet
    until = time.monotonic() + LAB_SECONDS
    while lab.busy and time.monotonic() < until:
        time.sleep(0.1)
    effects, problem = ask()
    if problem:
        raise MoesError(wording.problem(words, problem.key, problem.sentence))
    return Preview(changes, tuple(row(each, words) for each in rules.preview(changes).differences), tuple(effects))


def _nights(before: Config, after: Config, lab: Lab, words: Words) -> Iterator[str]:
    if before.money != after.money or games_changed(before, after):
        now, then = (lab.forecast(config, Habits()) for config in (before, after))
        if now and then:
            yield (
                f"In simulated nights of about {then.visits:.0f} visits, the cabinet would {_outcome(then, words)} "
                f"on average, where now it would {_outcome(now, words)}. One night in 100 would cost "
                f"{words.coins(then.bad_night_coins)}, where now it costs {words.number(now.bad_night_coins)}."
            )


def _outcome(nights: Forecast, words: Words) -> str:
    coins = round(nights.takings_coins)
    return f"{'keep' if coins >= 0 else 'lose'} {words.coins(abs(coins))}"
