"""Dialling an answer with the buttons. A prompt lies over the screen that opened it, until OK or Back."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Generic, TypeVar

from firmware.cabinet.saved import RECENT_NAMES
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens
from firmware.controller.questions import Choice, Confirm, Name, Number, Prompt, letter_groups
from firmware.controller.scenes import Dial
from firmware.controller.states import CLOSED, Layer, Signal
from firmware.controller.view import BUTTONS, Page, Sound, Table
from firmware.text import MAX_ANSWER
from firmware.words import phrase

MAX_DIALLED = 999_999_999
ROWS_AT_ONCE = 4
LONGEST_ON_A_BUTTON, SHORTENED_TO = 8, 5  # letters in a word
QUESTIONS = (Number.state, Name.state, Choice.state, Confirm.state)

Q = TypeVar("Q", Number, Name, Choice, Confirm)

_button = partial(Row, button=ANY_FREE)


def prompt_screens(
    dialogue: Dialogue,
    recent_names: Callable[[], list[str]] = list,
    remember_name: Callable[[str], None] = lambda _: None,
) -> list[Screens]:
    """Returns the screens behind `Dialogue.ask`. A visitor's name is remembered, and offered to the next."""

    def prompt() -> Prompt:
        assert dialogue.navigation.asked
        return dialogue.navigation.asked

    def accept() -> None:
        asked = prompt()
        answer = asked.value.strip() if isinstance(asked.value, str) else asked.value
        if isinstance(asked.question, Name) and asked.edited and not dialogue.state.service:
            remember_name(str(answer))
        asked.accept(answer)

    # fmt: off
    common = Screens({}, (
        Row((Layer.VISIT, Layer.SERVICE), "asked", on=Signal.ASKED, action=lambda: prompt().question.state,
            targets=QUESTIONS),
        _button(QUESTIONS, "ok", lever=True, label=phrase("OK"), action=accept, targets=(CLOSED,),
                refusal=lambda: prompt().question.problem(prompt().value, dialogue.words)),
        _button(QUESTIONS, "back", label=phrase("Back"), targets=(CLOSED,)),
    ))
    # fmt: on
    dials = _NumberDial(dialogue), _NameDial(dialogue, recent_names, accept), _ChoiceDial(dialogue), _YesDial(dialogue)
    return [*(dial.screens() for dial in dials), common]


def read_typed(dialogue: Dialogue, text: str) -> str | None:
    """Returns the row that a typed line stands for: Back if it is empty, OK if it will do. Otherwise shows why not."""
    prompt, words = dialogue.navigation.prompt, dialogue.words
    if prompt is None or dialogue.state.screen not in QUESTIONS:
        return None
    try:
        if len(text) > MAX_ANSWER:
            raise ValueError(
                words.say("That line is too long. An answer has at most {most} characters.", most=MAX_ANSWER)
            )
        if not text.strip():
            return "back"
        value = prompt.question.parse(text, words)
        if problem := prompt.question.problem(value, words):
            raise ValueError(problem)
    except ValueError as error:
        dialogue.notify(str(error))
        dialogue.presentation.sound(Sound.REFUSAL)
        return None
    prompt.value, prompt.edited = value, True
    return "ok"


class _Dial(Generic[Q]):
    """The screen for one kind of question.

    With fewer than six buttons, OK is on Play's button and the way out on Leave's, so the labels still make sense.
    """

    kind: type[Q]

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._is_crowded = dialogue.panel.buttons < BUTTONS

    @property
    def _prompt(self) -> Prompt:
        assert self._dialogue.navigation.asked
        return self._dialogue.navigation.asked

    @property
    def _question(self) -> Q:
        assert isinstance(self._prompt.question, self.kind)
        return self._prompt.question

    def _turn(self, places: int) -> None:
        self._prompt.position += places

    def _layout(self) -> tuple[str, ...]:
        return ("previous next ok back" if self._is_crowded else "previous next - - ok back",)


class _NumberDial(_Dial[Number]):
    """Counts up and down, in steps that can be made larger and smaller."""

    kind = Number

    # fmt: off
    def screens(self) -> Screens:
        here = (Number.state,)
        return Screens({Number.state: self._page}, (
            _button(here, "less", label=lambda: f"− {self._step_shown()}", action=partial(self._add_step, -1),
                    repeats=True),
            _button(here, "more", label=lambda: f"+ {self._step_shown()}", action=partial(self._add_step, 1),
                    repeats=True),
            _button(here, "five", label=partial(self._plus, 500), action=partial(self._add, 500), repeats=True),
            _button(here, "one", label=partial(self._plus, 100), action=partial(self._add, 100), repeats=True),
            _button(here, "step", label=self._step_label, action=self._next_step,
                    offered=lambda: len(self._question.steps) > 1),
            _button(here, "most", label=self._most_label, action=self._set_most),
        ), {Number.state: self._layout})
    # fmt: on

    def _page(self) -> Page:
        number = self._question
        dial = Dial(number.show(int(self._prompt.value), self._dialogue.words))
        return Page(number.title, (number.hint,) if number.hint else (), scene=dial)

    def _layout(self) -> tuple[str, ...]:
        if self._is_crowded:
            return "less more ok other back", "step most ok back"
        if self._question.quick:
            return "less more five one ok other", "less more step most ok back"
        return ("less more step most ok back",)

    def _step(self) -> int:
        steps = self._question.steps
        return steps[self._prompt.position % len(steps)]

    def _step_shown(self) -> str:
        words = self._dialogue.words
        return words.short_money(self._step()) if self._question.money else words.number(self._step())

    def _step_label(self) -> str:
        return self._dialogue.words.say("Step: {step}", step=self._step_shown())

    def _plus(self, cents: int) -> str:
        return f"+ {self._dialogue.words.short_money(cents)}"

    def _most_label(self) -> str:
        return self._question.beyond.capitalize() or self._dialogue.words.say("Most")

    def _add_step(self, sign: int) -> None:
        number, was = self._question, int(self._prompt.value)
        value = was + sign * self._step()
        if number.zero and 0 < value < number.low:
            value = number.low if sign > 0 else 0
        if number.beyond and was > number.high:
            value = number.low
        self._prompt.value = min(max(0, value), MAX_DIALLED)

    def _add(self, cents: int) -> None:
        self._prompt.value = min(int(self._prompt.value) + cents, MAX_DIALLED)

    def _next_step(self) -> None:
        self._turn(1)
        self._back_to_the_dial()

    def _set_most(self) -> None:
        number = self._question
        self._prompt.value = number.high + 1 if number.beyond else number.high
        self._back_to_the_dial()

    def _back_to_the_dial(self) -> None:
        if self._is_crowded:
            self._dialogue.navigation.button_page = 0


class _NameDial(_Dial[Name]):
    """Spells a name, by narrowing down groups of letters or by stepping through them, or picks a recent one."""

    kind = Name

    def __init__(self, dialogue: Dialogue, recent_names: Callable[[], list[str]], accept: Callable[[], None]) -> None:
        super().__init__(dialogue)
        self._recent_names, self._accept = recent_names, accept

    # fmt: off
    def screens(self) -> Screens:
        here = (Name.state,)
        return Screens({Name.state: self._page}, (
            *(_button(here, f"group-{n + 1}", label=partial(self._group_label, n), action=partial(self._pick_group, n),
                      offered=partial(self._group, n)) for n in range(4)),
            *(_button(here, f"recent-{n + 1}", label=partial(self._recent_label, n), targets=(CLOSED,),
                      action=partial(self._pick_recent, n), offered=partial(self._recent, n))
              for n in range(RECENT_NAMES)),
            _button(here, "spell", label=phrase("New name"), action=self._turn_to_spelling),
            _button(here, "previous", label=phrase("Previous letter"), action=partial(self._turn, -1), repeats=True),
            _button(here, "next", label=phrase("Next letter"), action=partial(self._turn, 1), repeats=True),
            _button(here, "add", label=phrase("Add letter"), action=lambda: self._add(self._letter())),
            _button(here, "erase", label=self._erase_label, action=self._erase),
        ), {Name.state: self._layout})
    # fmt: on

    def _page(self) -> Page:
        words, pages = self._dialogue.words, self._layout()
        buttons = pages[self._dialogue.navigation.button_page % len(pages)]
        if "recent" in buttons:
            hint, letter = words.say("Press your name, or spell a new one."), ""
        elif "add" in buttons:
            hint, letter = words.say("Spell a name, or press OK to keep this one."), self._letter().replace(" ", "_")
        else:
            hint, letter = words.say("Press the button that shows your next letter, or OK to keep this name."), ""
        return Page(self._question.title, (hint,), scene=Dial(str(self._prompt.value), letter))

    def _layout(self) -> tuple[str, ...]:
        if self._prompt.letters:
            return ("group-1 group-2 group-3 group-4 ok erase",)
        if self._is_crowded:
            return *self._name_pages(), "previous next add other ok", "erase back ok other"
        return (
            *self._name_pages(),
            "group-1 group-2 group-3 group-4 ok other",
            "erase - - other ok back",
            "previous next add other ok back",
        )

    def _name_pages(self) -> list[str]:
        """Returns the pages of recent names. They come first, so that a regular needs one press or two."""
        names = [f"recent-{index + 1}" for index in range(RECENT_NAMES) if self._recent(index)]
        if not names:
            return []
        on_first, on_others = (1, 3) if self._is_crowded else (3, 5)

        def places(first: int, count: int) -> str:
            return " ".join(name for name, _ in zip_longest(names[first : first + count], range(count), fillvalue="-"))

        others = (f"{places(first, on_others)} other" for first in range(on_first, len(names), on_others))
        return [f"{places(0, on_first)} spell ok other", *others]

    def _turn_to_spelling(self) -> None:
        self._dialogue.navigation.button_page = len(self._name_pages())

    def _letter(self) -> str:
        return Name.letters[self._prompt.position % len(Name.letters)]

    def _add(self, letter: str) -> None:
        prompt = self._prompt
        # The first letter replaces the suggested name, so that nobody has to erase it first.
        so_far = str(prompt.value) if prompt.edited else ""
        prompt.value, prompt.edited, prompt.letters = (so_far + letter)[: self._question.longest], True, ""

    def _group(self, index: int) -> str:
        groups = letter_groups(self._prompt.letters)
        return groups[index] if index < len(groups) else ""

    def _group_label(self, index: int) -> str:
        group = self._group(index).replace(" ", "_")
        return " ".join(group) if len(group) <= 7 else f"{' '.join(group[:5])} ..."

    def _pick_group(self, index: int) -> None:
        group = self._prompt.letters = self._group(index)
        if len(group) == 1:
            self._add(group)

    def _recent(self, index: int) -> str:
        names = self._recent_names()
        return names[index] if index < len(names) and not self._dialogue.state.service else ""

    def _recent_label(self, index: int) -> str:
        name = self._recent(index)
        fits = all(len(word) <= LONGEST_ON_A_BUTTON for word in name.split())
        return name if fits else f"{name[:SHORTENED_TO]}…"

    def _pick_recent(self, index: int) -> None:
        self._prompt.value, self._prompt.edited = self._recent(index), True
        self._accept()

    def _erase_label(self) -> str:
        words = self._dialogue.words
        return words.say("Undo") if self._prompt.letters else words.say("Erase")

    def _erase(self) -> None:
        prompt = self._prompt
        if not prompt.letters:
            prompt.value, prompt.edited = str(prompt.value)[:-1], True
        prompt.letters = ""
        self._turn_to_spelling()


class _ChoiceDial(_Dial[Choice]):
    """Steps through a list."""

    kind = Choice

    def screens(self) -> Screens:
        here = (Choice.state,)
        rows = (
            _button(here, "previous", label=phrase("Previous"), action=partial(self._step, -1), repeats=True),
            _button(here, "next", label=phrase("Next"), action=partial(self._step, 1), repeats=True),
        )
        return Screens({Choice.state: self._page}, rows, {Choice.state: self._layout})

    def _page(self) -> Page:
        choice, value = self._question, str(self._prompt.value)
        shown = choice.show(value, self._dialogue.words)
        if description := choice.describe(value):
            return Page(f"{choice.title}: {shown}", description, choice.table(value))
        return Page(choice.title, scene=Dial(shown))

    def _step(self, places: int) -> None:
        choices = self._question.choices
        self._prompt.value = choices[(choices.index(self._prompt.value) + places) % len(choices)]


class _YesDial(_Dial[Confirm]):
    """Shows what is to be confirmed, a few rows at a time."""

    kind = Confirm

    def screens(self) -> Screens:
        turn = _button(
            (Confirm.state,),
            "next",
            label=phrase("Next page"),
            action=partial(self._turn, 1),
            offered=lambda: len(self._question.rows) > ROWS_AT_ONCE,
        )
        return Screens({Confirm.state: self._page}, (turn,), {Confirm.state: self._layout})

    def _page(self) -> Page:
        confirm = self._question
        starts = range(0, len(confirm.rows) or 1, ROWS_AT_ONCE)
        first = starts[self._prompt.position % len(starts)]
        rows = confirm.rows[first : first + ROWS_AT_ONCE]
        return Page(confirm.title, confirm.lines(), Table(rows, confirm.headings) if rows else None)
