"""How a setting is dialled on the buttons, by its type alone."""

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any

from msgspec import inspect as kinds

from firmware.cabinet.effects import form_of
from firmware.config.changes import Entry, as_toml, options
from firmware.config.schema import Config
from firmware.config.values import Hint, arguments, choices, is_amount, kind_of, literals
from firmware.controller.questions import Answer, Choice, Name, Number, Question
from firmware.words import Words
from firmware.words import settings as setting_words


@dataclass(frozen=True)
class Tenths(Number):
    """A question whose answer has one decimal. It is dialled in tenths."""

    def show(self, value: int, words: Words) -> str:
        return f"{value / 10:g}"

    def parse(self, text: str, words: Words) -> int:
        try:
            tenths = 10 * Decimal(text.strip().removesuffix("%")[:12])
            if 0 <= tenths < 10**9 and tenths == int(tenths):
                return int(tenths)
        except InvalidOperation:
            pass
        raise ValueError(words.say("Use a number with at most one decimal."))


class Dial:
    """The questions that change one setting. There are none where buttons will not do, such as for a paytable."""

    def __init__(self, entry: Entry, config: Config, words: Words) -> None:
        self._entry, self._words = entry, words
        self._options = {self._shown(value): value for value in options(entry, config)}
        self.questions = self._questions()

    def answers(self, value: Any) -> list[Answer]:
        """Returns what would be dialled to give this value."""
        return list(map(self._answer, self.questions, value if isinstance(value, tuple) else [value]))

    def dialled(self, given: list[Answer]) -> str:
        """Returns the value that these answers give, as TOML."""
        values = tuple(map(self._value, self.questions, given))
        return as_toml(values if len(values) > 1 else values[0], self._entry.hint)

    def _questions(self) -> list[Question]:
        entry, words, kind = self._entry, self._words, kind_of(self._entry.hint)
        title, meaning = setting_words.label(words, entry.key), setting_words.meaning(words, entry.key)
        if self._options:
            return [Choice(title, tuple(self._options), lambda _: (meaning,) if meaning else ())]
        if isinstance(kind, kinds.StrType) and not kind.pattern and kind.min_length and kind.max_length:
            return [Name(title, kind.max_length)]
        titles, hint = [title], entry.hint
        if isinstance(kind, kinds.CollectionType) and kind.min_length == kind.max_length == 2:
            titles = [words.say("{setting}: least", setting=title), words.say("{setting}: most", setting=title)]
            hint = arguments(entry.hint)[0]
        return [number for each in titles if (number := self._number(each, hint, meaning))]

    def _number(self, title: str, hint: Hint, meaning: str) -> Number | None:
        """Makes the dial of a number, which may have a word such as "none" beyond its highest."""
        number, *others = choices(hint)
        if len(literals(hint)) != len(others):
            return None
        match kind_of(number):
            case kinds.IntType(ge=int(low), le=int(high), multiple_of=multiple):
                sizes = (100, 1000, 10_000, 10, 1) if is_amount(number) else (1, 10, 100, 1000)
                steps = tuple(size for size in sizes if size <= max(1, high) and size % (multiple or 1) == 0)
                beyond = self._shown(literals(hint)[0]) if others else ""
                return Number(title, low, high, steps, is_amount(number), meaning, beyond=beyond)
            case kinds.FloatType(ge=low, le=high) if low is not None and high is not None:
                return Tenths(title, round(10 * low), round(10 * high), (10, 1), hint=meaning)
        return None

    def _answer(self, question: Question, value: Any) -> Answer:
        if not isinstance(question, Number):
            return self._shown(value)
        if isinstance(value, str):
            return question.high + 1
        return round(10 * value) if isinstance(question, Tenths) else int(value)

    def _value(self, question: Question, answer: Answer) -> Any:
        if not isinstance(question, Number):
            return self._options.get(str(answer), answer)
        if int(answer) > question.high:
            return literals(self._entry.hint)[0]
        return int(answer) / 10 if isinstance(question, Tenths) else answer

    def _shown(self, value: Any) -> str:
        return setting_words.value(self._words, as_toml(value, self._entry.hint), form_of(self._entry))
