"""What a person does at the cabinet: read the screen, and press what it says."""

from collections.abc import Mapping
from typing import Any

from firmware.controller import states
from firmware.controller.engine import LONG_PRESS
from firmware.controller.game import Game
from firmware.controller.questions import Answer, Choice, Confirm, Name, Number, Prompt
from firmware.controller.service import pin
from firmware.controller.service.key_prompt import KEY_PROMPT
from firmware.controller.view import Key, Mood
from firmware.errors import MoesError
from firmware.runtime.simulated import SimulatedCabinet
from firmware.text import quoted, suggestion
from hal.events import Fault, Typed
from hal.interfaces import Ability
from sim.contact import Contact

MAIN_MENU = ("check", "transfer", "play", "leave", "games", "help")
MOST_PRESSES = 2000
MENDING_SECONDS = 3.0
PIN = "123412"  # what a simulated attendant chooses


class StepError(MoesError):
    """The step cannot be done."""


def find(simulation: SimulatedCabinet, option: str) -> tuple[int, Key] | None:
    """The button labelled for an option now, lit or not."""
    return next(((at, key) for at, key in enumerate(simulation.view.keys) if key and key.id == option), None)


def is_offered(simulation: SimulatedCabinet, option: str) -> bool:
    """Whether the option is on a button, now or after More."""
    pages = simulation.controller.machine.button_pages()
    return bool(find(simulation, option)) or any(row.id == option for page in pages for row in page.values())


def press(simulation: SimulatedCabinet, option: str) -> None:
    """Presses, after More if need be, without waiting for what it sets going."""
    machine, lever = simulation.controller.machine, simulation.view.lever
    if lever and lever.id == option and not find(simulation, option):
        _tap(simulation, simulation.cabinet.lever)
        return
    for _ in machine.button_pages() if is_offered(simulation, option) else ():
        more = [at for at, row in enumerate(machine.buttons()) if row and machine.turns_buttons(row)]
        if more and not find(simulation, option):
            _tap(simulation, simulation.cabinet.buttons[more[0]])
    if not (found := find(simulation, option)):
        there = ", ".join(key.id for key in simulation.view.keys if key) or "none"
        title = simulation.view.page.title
        raise StepError(f"no button is labelled for {quoted(option)} on '{title}'. There are: {there}.")
    _tap(simulation, simulation.cabinet.buttons[found[0]])


def choose(simulation: SimulatedCabinet, option: str) -> None:
    """Goes to the main menu first, if that is where the option is."""
    while option in MAIN_MENU and not is_offered(simulation, option) and simulation.view.mood is Mood.VISIT:
        if not is_offered(simulation, "back"):
            break
        press(simulation, "back")
    if option == "help" and not is_offered(simulation, option) and is_offered(simulation, "games"):
        press(simulation, "games")  # a shortcut has taken its place
    if option in ("games", "help") and not is_offered(simulation, option) and "check" in simulation.view.options:
        press(simulation, "check")  # with four buttons they are behind the balance
    press(simulation, option)


def hold(simulation: SimulatedCabinet, button: int, seconds: float) -> None:
    contact = simulation.cabinet.buttons[button - 1]
    contact.hold()
    simulation.run_for(seconds)
    contact.release()
    simulation.await_release()


def turn_key(simulation: SimulatedCabinet) -> None:
    """Opens or closes the service menu, or confirms what waits for the key. With no key, that takes the PIN."""
    if simulation.config.panel.key:
        _tap(simulation, simulation.cabinet.key)
    elif simulation.view.state == KEY_PROMPT:
        _enter_pin(simulation)
    elif simulation.view.mood is Mood.SERVICE:
        _walk_out(simulation)
    else:
        if find(simulation, "attendant"):
            press(simulation, "attendant")
        else:
            hold(simulation, 1, LONG_PRESS + 0.1)
        _enter_pin(simulation)


def _enter_pin(simulation: SimulatedCabinet) -> None:
    """Enters the PIN if the pad is up, or chooses one if that is asked for."""
    digits = 2 * PIN if simulation.view.state == pin.CHOOSE else simulation.loop.cabinet.saved.pin.digits
    if find(simulation, "digit-1"):
        for digit in digits:
            press(simulation, f"digit-{digit}")


def _walk_out(simulation: SimulatedCabinet) -> None:
    while simulation.view.mood is Mood.SERVICE:
        ways = ("back",) if simulation.view.question else ("exit", "back")
        if way := next((each for each in ways if is_offered(simulation, each)), None):
            press(simulation, way)
        else:
            simulation.run_for(1)  # it ends by itself


def _tap(simulation: SimulatedCabinet, contact: Contact) -> None:
    contact.tap()
    simulation.await_release()


def type_answer(simulation: SimulatedCabinet, text: str) -> None:
    simulation.loop.inbox.put(Typed(text))
    simulation.await_release()


def enter(simulation: SimulatedCabinet, text: str) -> None:
    """Dials an answer at the open prompt, and confirms it. The cabinet may still refuse it."""
    question = _prompt(simulation).question
    try:
        answer = question.parse(text, simulation.view.words)
    except ValueError as error:
        raise StepError(f"{quoted(text)} cannot be dialled. {error}") from None
    if isinstance(question, Name) and question.problem(str(answer), simulation.view.words):
        type_answer(simulation, text)
    else:
        dial(simulation, answer)


def dial(simulation: SimulatedCabinet, answer: Answer) -> None:
    question = _prompt(simulation).question
    if isinstance(question, Number):
        _dial_number(simulation, question, int(answer))
    elif isinstance(question, Choice):
        if problem := question.problem(str(answer), simulation.view.words):
            raise StepError(f"{quoted(str(answer))}: {problem}")
        while (
            simulation.controller.dialogue.navigation.prompt
            and simulation.controller.dialogue.navigation.prompt.value != answer
        ):
            press(simulation, "next")
    elif not set(str(answer)) <= set(Name.letters):
        # The dial has only capitals, so other names come as they would at the console.
        type_answer(simulation, str(answer))
        return
    else:
        _dial_name(simulation, str(answer))
    press(simulation, "ok")


def set_up_game(simulation: SimulatedCabinet, game_id: str, wishes: Mapping[str, str]) -> None:
    """Ends on the game's set-up screen. What is not wished for goes back to its default."""
    games = simulation.controller.games
    game = games.named(game_id)
    if game is None or not game.enabled:
        known = [each.id for each in games.offered]
        raise StepError(f"no game {quoted(game_id)} is enabled. {suggestion(game_id, known)}")
    settings = {setting.id: setting for setting in game.settings(games.context(game))}
    for unknown in wishes.keys() - settings.keys():
        raise StepError(f"{game_id} has no setting {quoted(unknown)}. {suggestion(unknown, settings)}")
    if simulation.view.state != states.GAMES:
        choose(simulation, "games")
    if simulation.view.state != states.GAMES:
        raise StepError(simulation.view.notice)
    choose(simulation, game_id)
    if simulation.view.state == states.GAMES:
        raise StepError(simulation.view.notice)
    for setting_id in sorted(settings, key=lambda each: not settings[each].asked_first):
        # An earlier answer can change what a later one may be.
        setting = next(each for each in game.settings(games.context(game)) if each.id == setting_id)
        if setting.stepped:
            _step_to(simulation, game, setting.id, wishes.get(setting.id))
            continue
        if not setting.asked_first:
            if setting.id not in wishes and game.chosen(games.context(game), setting.id) == setting.default:
                continue
            press(simulation, setting.id)
        # A power cut can give a press to another screen.
        if (asked := _prompt(simulation).question.title) != setting.question.title:
            raise StepError(f"{setting.id}: '{asked}' is asked instead.")
        if setting.id in wishes:
            enter(simulation, wishes[setting.id])
        else:
            dial(simulation, setting.default)
        if simulation.view.question:
            raise StepError(f"{setting.id}: {simulation.view.notice}")


def _step_to(simulation: SimulatedCabinet, game: Game[Any], setting_id: str, wish: str | None) -> None:
    """Presses a setting's button until it has come round to the wish, or without one to the default."""
    context = simulation.controller.games.context(game)
    setting = next(each for each in game.settings(context) if each.id == setting_id)
    try:
        answer = setting.default if wish is None else setting.question.parse(wish, context.words)
    except ValueError as error:
        raise StepError(f"{setting_id}: {error}") from None
    if problem := setting.question.problem(answer, context.words):
        raise StepError(f"{setting_id}: {problem}")
    for _ in range(MOST_PRESSES):
        if game.chosen(simulation.controller.games.context(game), setting_id) == answer:
            return
        press(simulation, setting_id)
    raise StepError(f"{setting_id}: {simulation.view.notice}")


def attend(simulation: SimulatedCabinet) -> None:
    """Mends the hardware and clears the tilt as a careful attendant would. Starts over if the power fails."""
    simulation.outages.fail_writes(0)
    starts = None
    while starts != simulation.starts:
        starts = simulation.starts
        try:
            _attend_once(simulation)
        except StepError:
            if starts == simulation.starts:
                raise


def _attend_once(simulation: SimulatedCabinet) -> None:
    simulation.cabinet.mend()
    lock_up(simulation)
    simulation.run_for(MENDING_SECONDS if simulation.loop.cabinet.saved.tilts else 0.2)
    if simulation.view.mood is not Mood.TILT:
        return
    turn_key(simulation)
    for payout in simulation.loop.cabinet.payouts.doubtful:
        if _is_lit(simulation, "correct"):
            press(simulation, "correct")
            dial(simulation, simulation.coins_in_tray(payout))
            confirm(simulation)
    _record_hopper_level(simulation)
    while "handpay" in simulation.loop.cabinet.saved.tilts and _is_lit(simulation, "handpay"):
        press(simulation, "handpay")
        press(simulation, "ok")
        confirm(simulation)
    if _is_lit(simulation, "resume"):
        press(simulation, "resume")
    lock_up(simulation)


def _record_hopper_level(simulation: SimulatedCabinet) -> None:
    """A dispenser with no sensor pays only what the books say it holds, so its tube is counted when it runs out."""
    cabinet = simulation.loop.cabinet
    if Fault.HOPPER_EMPTY in cabinet.tilts.codes and Ability.SEES_COINS_LEAVE not in cabinet.config.abilities:
        for option in ("service", "coins", "count"):
            press(simulation, option)
        dial(simulation, simulation.cabinet.bowl.coins)
        confirm(simulation)
        press(simulation, "back")
        press(simulation, "exit")


def confirm(simulation: SimulatedCabinet) -> None:
    """Says yes if the cabinet asks whether an entry is right, and turns the key if it asks for that."""
    if simulation.view.state == Confirm.state:
        press(simulation, "ok")
    if simulation.view.state == KEY_PROMPT:
        turn_key(simulation)


def _is_lit(simulation: SimulatedCabinet, option: str) -> bool:
    machine = simulation.controller.machine
    return is_offered(simulation, option) and not machine.row(option).refusal()


def lock_up(simulation: SimulatedCabinet) -> None:
    """Closes the service menu, if it is open."""
    while simulation.view.state in (states.SWITCH_TEST, KEY_PROMPT):  # they would take the key, and end by themselves
        simulation.run_for(1)
    if simulation.view.mood is Mood.SERVICE:
        turn_key(simulation)


def _prompt(simulation: SimulatedCabinet) -> Prompt:
    if not simulation.view.question or simulation.controller.dialogue.navigation.prompt is None:
        raise StepError(f"no prompt is open on '{simulation.view.page.title}'. {simulation.view.notice}".strip())
    return simulation.controller.dialogue.navigation.prompt


def _dial_number(simulation: SimulatedCabinet, question: Number, number: int) -> None:
    def step() -> int:
        return question.steps[_prompt(simulation).position % len(question.steps)]

    def gap() -> int:
        return number - int(_prompt(simulation).value)

    if question.beyond and number > question.high:
        press(simulation, "most")
        return
    if question.beyond and int(_prompt(simulation).value) > question.high:
        press(simulation, "less")
    if abs(gap()) > MOST_PRESSES * max(question.steps):
        raise StepError("that is too large to dial.")
    for size in sorted(question.steps, reverse=True):
        while abs(gap()) >= size and step() != size:
            press(simulation, "step")
        for _ in range(gap() // size):
            if gap() >= size:  # a dial jumps from zero to its minimum
                press(simulation, "more")
        for _ in range(-gap() // size):
            press(simulation, "less")
    if gap():
        raise StepError(f"the buttons cannot dial that. {question.problem(number, simulation.view.words)}")


def _dial_name(simulation: SimulatedCabinet, name: str) -> None:
    if _prompt(simulation).value == name:
        return
    for letter in name:
        while gap := Name.letters.index(letter) - _prompt(simulation).position % len(Name.letters):
            press(simulation, "next" if gap > 0 else "previous")
        press(simulation, "add")
