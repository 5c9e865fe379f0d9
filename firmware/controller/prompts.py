"""Dialling an answer with six buttons. A prompt lies over the screen that opened it, until OK or Back."""

from functools import partial
from typing import TypeVar

from firmware.config.schema import MAX_NAME
from firmware.controller.context import Context, Prompt
from firmware.controller.machine import Table, Transition
from firmware.controller.questions import Answer, Choice, Name, Number
from firmware.controller.scenes import Dial
from firmware.controller.view import Page, Sound
from firmware.text import MAX_ANSWER, short_dollars

MAX_DIALLED = 999_999_999

Q = TypeVar("Q", Number, Name, Choice)


def _open(context: Context, kind: type[Q]) -> tuple[Prompt, Q]:
    prompt = context.prompt
    assert prompt is not None
    assert isinstance(prompt.question, kind)
    return prompt, prompt.question


def answer_typed(context: Context, prompt: Prompt, text: str) -> None:
    """An empty line is Back. Anything else is accepted, or gets a reason and another try."""
    try:
        if len(text) > MAX_ANSWER:
            raise ValueError(f"That line is too long. An answer has at most {MAX_ANSWER} characters.")
        if not text.strip():
            _close(context)
            return
        value = prompt.question.parse(text)
        if problem := prompt.question.problem(value):
            raise ValueError(problem)
    except ValueError as error:
        context.notice = str(error)
        context.sound(Sound.REFUSAL)
    else:
        _accept(context, value)


def _close(context: Context) -> None:
    context.prompt = None


def _accept(context: Context, value: Answer | None = None) -> None:
    prompt, context.prompt = context.prompt, None
    assert prompt is not None
    answer = prompt.value if value is None else value
    prompt.accept(answer.strip() if isinstance(answer, str) else answer)


def _problem(context: Context) -> str:
    assert context.prompt is not None
    return context.prompt.question.problem(context.prompt.value)


def _step(context: Context) -> int:
    prompt, number = _open(context, Number)
    return number.steps[prompt.position % len(number.steps)]


def _step_label(pattern: str, context: Context) -> str:
    step = _step(context)
    return pattern.format(short_dollars(step) if _open(context, Number)[1].money else f"{step:,}")


def _add_step(sign: int, context: Context) -> None:
    prompt, number = _open(context, Number)
    value = int(prompt.value) + sign * _step(context)
    if number.zero and 0 < value < number.low:
        value = number.low if sign > 0 else 0
    prompt.value = min(max(0, value), MAX_DIALLED)


def _set_most(context: Context) -> None:
    prompt, number = _open(context, Number)
    prompt.value = number.high


def _turn(places: int, context: Context) -> None:
    assert context.prompt is not None
    context.prompt.position += places


def _number_page(context: Context) -> Page:
    prompt, number = _open(context, Number)
    return Page(number.title, (number.hint,) if number.hint else (), scene=Dial(number.show(int(prompt.value))))


def _letter(context: Context) -> str:
    prompt, name = _open(context, Name)
    return name.letters[prompt.position % len(name.letters)]


def _add_letter(context: Context) -> None:
    prompt, _ = _open(context, Name)
    # The first letter replaces the suggested name, so that nobody has to erase it first.
    prompt.value = ((str(prompt.value) if prompt.edited else "") + _letter(context))[:MAX_NAME]
    prompt.edited = True


def _erase_letter(context: Context) -> None:
    prompt, _ = _open(context, Name)
    prompt.value, prompt.edited = str(prompt.value)[:-1], True


def _name_page(context: Context) -> Page:
    prompt, name = _open(context, Name)
    letter = _letter(context).replace(" ", "_")
    return Page(name.title, ("Spell a name, or press OK to keep this one.",), scene=Dial(str(prompt.value), letter))


def _next_choice(places: int, context: Context) -> None:
    prompt, choice = _open(context, Choice)
    prompt.value = choice.choices[(choice.choices.index(prompt.value) + places) % len(choice.choices)]


def _choice_page(context: Context) -> Page:
    prompt, choice = _open(context, Choice)
    if description := choice.describe(str(prompt.value)):
        return Page(f"{choice.title}: {prompt.value}", description)
    return Page(choice.title, scene=Dial(str(prompt.value)))


NUMBER, NAME, CHOICE = (Number.state,), (Name.state,), (Choice.state,)

# fmt: off
TABLE = Table(
    {Number.state: _number_page, Name.state: _name_page, Choice.state: _choice_page},
    (
        Transition(NUMBER, "less", (), partial(_add_step, -1), partial(_step_label, "− {}"), button=1),
        Transition(NUMBER, "more", (), partial(_add_step, 1), partial(_step_label, "+ {}"), button=2),
        Transition(NUMBER, "step", (), partial(_turn, 1), partial(_step_label, "Step: {}"), button=3,
                   offered=lambda context: len(_open(context, Number)[1].steps) > 1),
        Transition(NUMBER, "most", (), _set_most, "Most", button=4),
        Transition(NAME, "previous", (), partial(_turn, -1), "Previous letter", button=1),
        Transition(NAME, "next", (), partial(_turn, 1), "Next letter", button=2),
        Transition(NAME, "add", (), _add_letter, "Add letter", button=3),
        Transition(NAME, "erase", (), _erase_letter, "Erase", button=4),
        Transition(CHOICE, "previous", (), partial(_next_choice, -1), "Previous", button=1),
        Transition(CHOICE, "next", (), partial(_next_choice, 1), "Next", button=2),
        Transition(NUMBER + NAME + CHOICE, "ok", (), _accept, "OK", button=5, lever=True, refusal=_problem),
        Transition(NUMBER + NAME + CHOICE, "back", (), _close, "Back", button=6),
    ),
)
# fmt: on
