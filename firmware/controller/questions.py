"""The three things that a person can be asked for: a number, a name, or one of a list."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, ClassVar, Protocol

from firmware.config.schema import MAX_NAME
from firmware.controller.view import Table
from firmware.text import parse_cents, printable, short_dollars, suggestion

Answer = int | str

CENT_STEPS = (1000, 10000, 100, 10, 1)


class Question(Protocol):
    """Something to ask, with the answers that will do."""

    state: ClassVar[str]

    @property
    def title(self) -> str: ...

    def show(self, value: Any) -> str: ...

    def parse(self, text: str) -> Answer:
        """Raises ValueError with a reason fit to show."""

    def problem(self, value: Any) -> str:
        """Why this answer will not do, and what would; or nothing."""

    def how_to_type(self, value: Any) -> tuple[str, ...]:
        """All that someone at a keyboard is told, since they have no dial."""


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

    def show(self, value: int) -> str:
        if value == 0 and self.zero:
            return self.zero
        if value > self.high and self.beyond:
            return self.beyond
        return short_dollars(value) if self.money else str(value)

    def parse(self, text: str) -> int:
        if self.zero and text.strip().lower() == self.zero.lower():
            return 0
        if self.beyond and text.strip().lower() == self.beyond:
            return self.high + 1
        if self.money:
            return parse_cents(text)
        if not re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3}", text.strip()):
            raise ValueError(f"That is not a whole number. {self._range}")
        return int(text.replace(",", ""))

    def problem(self, value: int) -> str:
        if (value == 0 and self.zero) or (value > self.high and self.beyond):
            return ""
        if value > self.high:
            return self.too_high or f"{self.show(value)} is too much. {self._range}"
        if value < self.low:
            return f"{self.show(value)} is too little. {self._range}"
        return f"Use steps of {self.show(min(self.steps))}. {self._range}" if value % min(self.steps) else ""

    def how_to_type(self, value: int) -> tuple[str, ...]:
        answers = ("an amount" if self.money else "a number", self.zero, "or nothing to go back")
        return self.hint or self._range, f"Type {', '.join(filter(None, answers))}."

    @property
    def _range(self) -> str:
        return f"Choose from {self.show(self.low)} to {self.show(self.high)}."


@dataclass(frozen=True)
class Name:
    """A question whose answer is a player's name."""

    state: ClassVar[str] = "prompt.name"
    letters: ClassVar[str] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789ÁÄÇÉÈÍÑÓÖØÚÜ-. "

    title: str
    longest: int = MAX_NAME

    def show(self, value: str) -> str:
        return value

    def parse(self, text: str) -> str:
        # Whole escape sequences go, or their tails would be left in the name.
        return printable(re.sub(r"(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*", "", text))

    def problem(self, value: str) -> str:
        if len(value) > self.longest:
            return f"That name is too long. Use at most {self.longest} characters."
        return "" if value.strip(" \u200c\u200d") else "A name needs at least one letter."

    def how_to_type(self, value: str) -> tuple[str, ...]:
        return (f"Type a name, or nothing to play as {value}.",)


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

    def show(self, value: str) -> str:
        return value

    def parse(self, text: str) -> str:
        answers = {str(number): choice for number, choice in enumerate(self.choices, 1)}
        answers |= {choice.lower(): choice for choice in self.choices}
        return answers.get(text.strip().lower(), printable(text))

    def problem(self, value: str) -> str:
        return "" if value in self.choices else f"That is not on the list. {suggestion(value, self.choices)}"

    def how_to_type(self, value: str) -> tuple[str, ...]:
        numbered = (f"  {number} {choice}" for number, choice in enumerate(self.choices, 1))
        return *numbered, "Type a number or a name, or nothing to go back."


@dataclass(frozen=True)
class Confirm:
    """A question whose answer is yes. Back is no."""

    state: ClassVar[str] = "prompt.confirm"

    title: str
    lines: Callable[[], tuple[str, ...]]
    rows: tuple[tuple[str, ...], ...] = ()
    headings: tuple[str, ...] = ()
    refusal: Callable[[], str] = str

    def show(self, value: str) -> str:
        return value

    def parse(self, text: str) -> str:
        return text.strip().lower()

    def problem(self, value: str) -> str:
        return self.refusal() if value in ("yes", "y", "ok") else "Type yes, or nothing to go back."

    def how_to_type(self, value: str) -> tuple[str, ...]:
        return *("  ".join(row) for row in self.rows), *self.lines(), "Type yes, or nothing to go back."
