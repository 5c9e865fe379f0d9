"""Playing at the console: each answer works the simulated cabinet, and what it then shows is printed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TextIO

from firmware.controller import states
from firmware.controller.view import Mood, View
from firmware.errors import UsageError
from firmware.runtime import actions
from firmware.runtime.simulated import SimulatedCabinet
from firmware.text import MAX_ANSWER, quoted
from firmware.ui.console import menu_text, page_text

LONGEST_LINE, MOST_NULS = 2**20, 100
OTHER_ANSWERS = "Type a number from the menu, P to pull the lever, or C to insert a coin."


def converse(simulation: SimulatedCabinet, answers: TextIO, out: TextIO) -> None:
    """Ends when the visitor leaves. The end of the input, or Ctrl-C, is Leave."""
    conversation = _Conversation(simulation, out)
    try:
        conversation.run(answers)
    except UsageError:
        conversation.leave()
        raise


def _lines(stream: TextIO) -> Iterator[str]:
    """Yields each answer, cut just past the longest allowed. Raises UsageError for input that is no text."""
    unreadable = 0
    with suppress(KeyboardInterrupt):
        while line := stream.readline(LONGEST_LINE):
            unreadable += line.count("\0")
            if len(line) == LONGEST_LINE or unreadable > MOST_NULS:
                raise UsageError("Standard input is not text with one answer a line. Is it the right file?")
            yield line[: MAX_ANSWER + 2].rstrip("\r\n").lstrip("\ufeff")


def _option(view: View, word: str) -> str:
    """The option that a button's number or the start of its id means: `h` for hit, `sp` for split."""
    keys = {str(number): key.id for number, key in enumerate(view.keys, 1) if key}
    if word in keys.values() or not word:
        return word
    return keys.get(word) or next((option for option in keys.values() if option.startswith(word)), word)


class _Conversation:
    """One visit at the console."""

    def __init__(self, simulation: SimulatedCabinet, out: TextIO) -> None:
        self._simulation, self._out = simulation, out
        self._printed = ""
        self._has_left = False
        simulation.on_view = self._on_view

    def run(self, answers: TextIO) -> None:
        simulation = self._simulation
        self._show("")
        for line in _lines(answers):
            if not answers.isatty():
                self._say("")
            self._has_left |= _option(simulation.view, line.strip().lower()) == "leave"
            complaint = self._answer(line)
            simulation.rest()
            if simulation.view.state == states.GOODBYE and self._has_left:
                break
            self._show(complaint)
        else:
            self._say("")
            self.leave()
        self._say(page_text(simulation.view))

    def _answer(self, line: str) -> str:
        """Returns what is wrong with the answer, if it never reached the cabinet."""
        simulation, cabinet, word = self._simulation, self._simulation.cabinet, line.strip().lower()
        buttons = {str(number): button for number, button in enumerate(cabinet.buttons, 1)}
        contacts = buttons | {"p": cabinet.lever, "pull": cabinet.lever}
        if simulation.view.question:
            actions.type_answer(simulation, line)
        elif len(line) > MAX_ANSWER:
            return f"That line is too long. {OTHER_ANSWERS}"
        elif word in contacts:
            contacts[word].tap()
        elif word in ("c", "coin"):
            return "" if cabinet.insert_coin() else "The coin came back: the cabinet is not taking coins now."
        elif word == "key":
            actions.turn_key(simulation)
        elif word == "attend":
            actions.attend(simulation)
        else:
            try:
                actions.press(simulation, _option(simulation.view, word))
            except actions.StepError:
                return f"{quoted(line)} is not on the menu. {OTHER_ANSWERS}" if word else OTHER_ANSWERS
        return ""

    def leave(self) -> None:
        simulation = self._simulation
        actions.lock_up(simulation)
        with suppress(actions.StepError):
            actions.choose(simulation, "leave")
        simulation.rest()

    def _on_view(self, view: View) -> None:
        """Spins that follow one another are each printed as they stop."""
        if view.outcome and view.state != states.RESULT and page_text(view) != self._printed:
            self._print_page(view)

    def _show(self, complaint: str) -> None:
        view = self._simulation.view
        if page_text(view) != self._printed or not (complaint or view.notice):
            self._print_page(view)
        if complaint:
            self._say(f"! {complaint}")
        self._say(menu_text(view))
        if view.mood is Mood.TILT:
            self._say("  Type attend to mend the simulated cabinet and clear the tilt.")
        self._say("> ", end="")

    def _print_page(self, view: View) -> None:
        self._printed = page_text(view)
        self._say(self._printed)

    def _say(self, text: str, end: str = "\n") -> None:
        print(text, end=end, file=self._out, flush=True)
