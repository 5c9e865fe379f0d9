"""What a person does at the cabinet: read the screen, and press what it says."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from firmware.controller import states
from firmware.controller.questions import Answer, Choice, Name, Number, Question
from firmware.controller.scenes import Dial
from firmware.controller.view import Key, Mood
from firmware.errors import MoesError
from firmware.text import parse_cents, quoted, suggestion
from hal.events import Typed

if TYPE_CHECKING:
    from firmware.script.stage import Stage

MAIN_MENU = ("check", "transfer", "play", "leave", "games", "help")
MOST_PRESSES = 2000
MENDING_SECONDS = 3.0


class StepError(MoesError):
    """The step cannot be done."""


def find(stage: "Stage", option: str) -> tuple[int, Key] | None:
    """The button labelled for an option, lit or not."""
    return next(((at, key) for at, key in enumerate(stage.view.keys) if key and key.id == option), None)


def press(stage: "Stage", option: str) -> None:
    """Presses without waiting for what it sets going."""
    view = stage.view
    if found := find(stage, option):
        contact = stage.cabinet.buttons[found[0]]
    elif view.lever and view.lever.id == option:
        contact = stage.cabinet.lever
    else:
        there = ", ".join(key.id for key in view.keys if key) or "none"
        raise StepError(f"no button is labelled for {quoted(option)} on '{view.page.title}'. There are: {there}.")
    contact.tap()
    stage.await_hands()


def choose(stage: "Stage", option: str) -> None:
    """Backs out to the main menu first, if that is where the option is."""
    while option in MAIN_MENU and not find(stage, option) and find(stage, "back") and stage.view.mood is Mood.VISIT:
        press(stage, "back")
    if stage.view.state == states.GAMES:
        for _ in stage.context.games:
            if not find(stage, option) and find(stage, "more"):
                press(stage, "more")
    press(stage, option)


def type_answer(stage: "Stage", text: str) -> None:
    stage.loop.inbox.put(Typed(text))
    stage.await_hands()


def enter(stage: "Stage", text: str) -> None:
    """Dials an answer at the open prompt, and confirms it. The cabinet may still refuse it."""
    question = _question(stage)
    try:
        answer = question.parse(text)
    except ValueError as error:
        raise StepError(f"{quoted(text)} cannot be dialled. {error}") from None
    if isinstance(question, Name) and question.problem(str(answer)):
        type_answer(stage, text)
    else:
        dial(stage, answer)


def dial(stage: "Stage", answer: Answer) -> None:
    question = _question(stage)
    if isinstance(question, Number):
        _dial_number(stage, question, int(answer))
    elif isinstance(question, Choice):
        if problem := question.problem(str(answer)):
            raise StepError(f"{quoted(str(answer))}: {problem}")
        while stage.context.prompt and stage.context.prompt.value != answer:
            press(stage, "next")
    elif not set(str(answer)) <= set(Name.letters):
        # The dial has only capitals, so other names come as they would at the console.
        type_answer(stage, str(answer))
        return
    else:
        _dial_name(stage, str(answer))
    press(stage, "ok")


def set_up_game(stage: "Stage", game_id: str, wishes: Mapping[str, str]) -> None:
    """Ends on the game's set-up screen. What is not wished for goes back to its default."""
    context = stage.context
    game = context.games.get(game_id)
    if game is None or not game.enabled:
        known = [each.id for each in context.offered_games]
        raise StepError(f"no game {quoted(game_id)} is enabled. {suggestion(game_id, known)}")
    settings = {setting.id: setting for setting in game.settings(context)}
    for unknown in wishes.keys() - settings.keys():
        raise StepError(f"{game_id} has no setting {quoted(unknown)}. {suggestion(unknown, settings)}")
    if stage.view.state != states.GAMES:
        choose(stage, "games")
    if stage.view.state != states.GAMES:
        raise StepError(stage.view.notice)
    choose(stage, game_id)
    for setting in sorted(settings.values(), key=lambda each: not each.asked_first):
        if not setting.asked_first:
            if setting.id not in wishes and game.chosen(context, setting.id) == setting.default:
                continue
            press(stage, setting.id)
        if setting.id in wishes:
            enter(stage, wishes[setting.id])
        else:
            dial(stage, setting.default)
        if stage.view.question:
            raise StepError(f"{setting.id}: {stage.view.notice}")


def attend(stage: "Stage") -> None:
    """Mends the hardware, then clears the tilt as a careful attendant would: counting the tray if asked to."""
    stage.cabinet.mend()
    lock_up(stage)
    stage.run_for(MENDING_SECONDS if stage.context.saved.tilts else 0.2)
    if stage.view.mood is not Mood.TILT:
        return
    stage.cabinet.key.tap()
    stage.await_hands()
    if find(stage, "correct"):
        press(stage, "correct")
        dial(stage, stage.coins_in_tray)
    if "handpay" in stage.context.saved.tilts and "handpay" in stage.view.options:
        press(stage, "handpay")
        press(stage, "ok")
    if "resume" in stage.view.options:
        press(stage, "resume")
    lock_up(stage)


def lock_up(stage: "Stage") -> None:
    """Closes the service menu, if it is open."""
    while stage.view.state == states.SWITCH_TEST:  # it would count the key, and ends by itself
        stage.run_for(1)
    if stage.view.mood is Mood.SERVICE:
        stage.cabinet.key.tap()
        stage.await_hands()


def _question(stage: "Stage") -> Question:
    if not stage.view.question or stage.context.prompt is None:
        raise StepError(f"no prompt is open on '{stage.view.page.title}'. {stage.view.notice}".strip())
    return stage.context.prompt.question


def _dialled(stage: "Stage") -> Dial:
    scene = stage.view.page.scene
    if not isinstance(scene, Dial):
        raise StepError("the prompt closed while it was being dialled.")
    return scene


def _hundredths(shown: str) -> int:
    """Reads `$12.50`, `+ 10` or `Free` off the screen."""
    return parse_cents(shown.removeprefix("+")) if shown[-1].isdigit() else 0


def _dial_number(stage: "Stage", question: Number, number: int) -> None:
    target = number if question.money else 100 * number

    def step() -> int:
        found = find(stage, "more")
        return _hundredths(found[1].label) if found else 0

    def gap() -> int:
        return target - _hundredths(_dialled(stage).value)

    steps = [step()]
    while gap() and find(stage, "step"):
        press(stage, "step")
        if step() in steps:
            break
        steps.append(step())
    if abs(gap()) > MOST_PRESSES * max(steps):
        raise StepError("that is too large to dial.")
    for size in sorted(steps, reverse=True):
        while abs(gap()) >= size and step() != size:
            press(stage, "step")
        for _ in range(gap() // size):
            if gap() >= size:  # a dial jumps from zero to its minimum
                press(stage, "more")
        for _ in range(-gap() // size):
            press(stage, "less")
    if gap():
        raise StepError(f"the buttons cannot dial that. {question.problem(number)}")


def _dial_name(stage: "Stage", name: str) -> None:
    if _dialled(stage).value == name:
        return
    for letter in name:
        while (showing := _dialled(stage).next_letter.replace("_", " ")) != letter:
            press(stage, "next" if Name.letters.index(showing) < Name.letters.index(letter) else "previous")
        press(stage, "add")
