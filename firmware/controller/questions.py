"""What a person can be asked for: a number, a name, one of a list, or a yes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from math import ceil
from typing import Any, ClassVar, Protocol

from firmware.config.schema import MAX_NAME
from firmware.controller.view import Table
from firmware.text import printable
from firmware.words import Words
from firmware.words.typed import parse_cents, parse_count

Answer = int | str

CENT_STEPS = (1000, 10000, 100, 10, 1)


class Question(Protocol):
    """Something to ask, with the answers that will do."""

    state: ClassVar[str]

    @property
    def title(self) -> str: ...

    def show(self, value: Any, words: Words) -> str: ...

    def parse(self, text: str, words: Words) -> Answer:
        """Reads a typed answer. Raises ValueError with a reason fit to show."""

    def problem(self, value: Any, words: Words) -> str:
        """Returns why this answer will not do, and what would; or nothing."""

    def how_to_type(self, value: Any, words: Words) -> tuple[str, ...]:
        """Returns all that someone at a keyboard is told, since they have no dial."""


@dataclass
class Prompt:
    """A question that is being answered."""

    question: Question
    value: Answer
    accept: Callable[[Any], None]
    position: int = 0  # of the step, or of the letter to add
    edited: bool = False
    letters: str = ""  # the group that the next letter of a name is being picked from


@dataclass(frozen=True)
class Number:
    """A question whose answer is a count, or an amount in cents."""

    state: ClassVar[str] = "prompt.number"

    title: str
    low: int
    high: int
    steps: tuple[int, ...] = (1, 10)
    money: bool = False
    hint: str = ""
    zero: str = ""  # if given, 0 is allowed too, and goes by this name
    beyond: str = ""  # if given, one more than `high` is allowed too, and goes by this name
    too_high: str = ""
    quick: bool = False  # the dial opens with +$5 and +$1, and keeps Step and Most behind More

    def show(self, value: int, words: Words) -> str:
        if value == 0 and self.zero:
            return self.zero
        if value > self.high and self.beyond:
            return self.beyond
        return words.short_money(value) if self.money else str(value)

    def parse(self, text: str, words: Words) -> int:
        word = text.strip().lower()
        if self.zero and word == self.zero.lower():
            return 0
        if self.beyond and word == self.beyond.lower():
            return self.high + 1
        if self.money:
            return parse_cents(text, words)
        if (count := parse_count(text, words)) is None:
            raise ValueError(f"{words.say('That is not a whole number.')} {self._range(words)}")
        return count

    def problem(self, value: int, words: Words) -> str:
        if (value == 0 and self.zero) or (value > self.high and self.beyond):
            return ""
        if value > self.high and self.too_high:
            return self.too_high
        if value > self.high:
            fault = words.say("{answer} is too much.", answer=self.show(value, words))
        elif value < self.low:
            fault = words.say("{answer} is too little.", answer=self.show(value, words))
        elif value % min(self.steps):
            fault = words.say("Use steps of {step}.", step=self.show(min(self.steps), words))
        else:
            return ""
        return f"{fault} {self._range(words)}"

    def how_to_type(self, value: int, words: Words) -> tuple[str, ...]:
        if self.money and self.zero:
            how = words.say("Type an amount, {word}, or nothing to go back.", word=self.zero)
        elif self.money:
            how = words.say("Type an amount, or nothing to go back.")
        elif self.zero:
            how = words.say("Type a number, {word}, or nothing to go back.", word=self.zero)
        else:
            how = words.say("Type a number, or nothing to go back.")
        return self.hint or self._range(words), how

    def _range(self, words: Words) -> str:
        low, high = self.show(self.low, words), self.show(self.high, words)
        return words.say("Choose from {low} to {high}.", low=low, high=high)


@dataclass(frozen=True)
class Name:
    """A question whose answer is a player's name."""

    state: ClassVar[str] = "prompt.name"
    letters: ClassVar[str] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789ÁÄÇÉÈÍÑÓÖØÚÜ-. "

    title: str
    longest: int = MAX_NAME

    def show(self, value: str, words: Words) -> str:
        return value

    def parse(self, text: str, words: Words) -> str:
        # Whole escape sequences go, or their tails would be left in the name.
        return printable(re.sub(r"(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*", "", text))

    def problem(self, value: str, words: Words) -> str:
        if len(value) > self.longest:
            return words.say("That name is too long. Use at most {most} characters.", most=self.longest)
        return "" if value.strip(" \u200c\u200d") else words.say("A name needs at least one letter.")

    def how_to_type(self, value: str, words: Words) -> tuple[str, ...]:
        return (words.say("Type a name, or nothing to play as {name}.", name=value),)


def letter_groups(letters: str) -> list[str]:
    """Splits some of a name's letters, or all if none are given, among four buttons. A to Z take three presses."""
    if not letters:
        return [Name.letters[:7], Name.letters[7:14], Name.letters[14:21], Name.letters[21:]]
    if letters == Name.letters[21:]:
        return [letters[:2], letters[2:5], letters[5:15], letters[15:]]
    size = ceil(len(letters) / 4)
    return [letters[first : first + size] for first in range(0, len(letters), size)]


@dataclass(frozen=True)
class Choice:
    """A question whose answer is one of a list."""

    state: ClassVar[str] = "prompt.choice"

    title: str
    choices: Sequence[str]
    describe: Callable[[str], tuple[str, ...]] = lambda _: ()
    table: Callable[[str], Table | None] = lambda _: None  # shown under the description
    translated: bool = False  # the choices are ids, such as "classic", which the catalogue may have words for

    def show(self, value: str, words: Words) -> str:
        return words.say(value) if self.translated else value

    def parse(self, text: str, words: Words) -> str:
        answers = {str(number): choice for number, choice in enumerate(self.choices, 1)}
        answers |= {self.show(choice, words).lower(): choice for choice in self.choices}
        answers |= {choice.lower(): choice for choice in self.choices}
        return answers.get(text.strip().lower(), printable(text))

    def problem(self, value: str, words: Words) -> str:
        if value in self.choices:
            return ""
        if nearest := get_close_matches(value[:80].lower(), self.choices, n=1):
            return words.say("That is not on the list. Did you mean {choice}?", choice=nearest[0])
        return words.say("That is not on the list. The choices are: {choices}.", choices=", ".join(self.choices))

    def how_to_type(self, value: str, words: Words) -> tuple[str, ...]:
        numbered = (f"  {number} {self.show(choice, words)}" for number, choice in enumerate(self.choices, 1))
        return *numbered, words.say("Type a number or a name, or nothing to go back.")


@dataclass(frozen=True)
class Confirm:
    """A question whose answer is yes. Back is no."""

    state: ClassVar[str] = "prompt.confirm"

    title: str
    lines: Callable[[], tuple[str, ...]]
    rows: tuple[tuple[str, ...], ...] = ()
    headings: tuple[str, ...] = ()
    refusal: Callable[[], str] = str

    def show(self, value: str, words: Words) -> str:
        return value

    def parse(self, text: str, words: Words) -> str:
        return text.strip().lower()

    def problem(self, value: str, words: Words) -> str:
        is_yes = value in ("yes", "y", "ok", words.say("yes"))
        return self.refusal() if is_yes else words.say("Type yes, or nothing to go back.")

    def how_to_type(self, value: str, words: Words) -> tuple[str, ...]:
        return *("  ".join(row) for row in self.rows), *self.lines(), words.say("Type yes, or nothing to go back.")
