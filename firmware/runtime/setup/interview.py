"""Puts the set-up's questions on the button engine, one at a time, and waits for each answer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from firmware.controller.dialogue import Dialogue
from firmware.controller.engine import Engine
from firmware.controller.machine import ANY_FREE, Row, Screens
from firmware.controller.states import STARTING
from firmware.controller.view import Page, View
from firmware.runtime.real_time import Time
from firmware.runtime.setup.listener import Listener, Press
from firmware.words import Words
from hal.events import ButtonPressed
from hal.settings import Panel

PATIENCE_SECONDS = 300.0
FEWEST_BUTTONS = 4
_NAP = 0.03


class AbandonedError(Exception):
    """Nobody answered, or the cabinet is being stopped."""


class Option(NamedTuple):
    """An answer on a button. Its label is a `phrase`, or a name that needs no translation."""

    id: str
    label: str
    button: int = ANY_FREE


class Interview:
    """The set-up's side of the conversation. `show` presents a view, and says whether to go on."""

    def __init__(self, listener: Listener, clock: Time, words: Words, show: Callable[[View], bool]) -> None:
        self._listener, self._clock, self.words, self._show = listener, clock, words, show
        self.buttons: list[Press] = []
        """Those learned so far, from the left."""
        self._options: Sequence[Option] = ()
        self._dialogue = self._new_dialogue()
        self.tell(Page(words.say("Set-up")))

    def tell(self, page: Page, options: Sequence[Option] = ()) -> None:
        """Shows a page. The same options again stay on the same page of buttons."""
        if options != self._options or self._dialogue.panel != self._panel:
            self._options, self._dialogue = options, self._new_dialogue()
        self._dialogue.notify("")
        self._chosen: list[str] = []
        rows = [
            Row(
                (STARTING,), each.id, label=each.label, button=each.button, action=partial(self._chosen.append, each.id)
            )
            for each in options
        ]
        self._engine = Engine(self._dialogue, [Screens({STARTING: lambda: page}, rows)])

    def choose(self, page: Page, *options: Option) -> str:
        """Returns the id of the option whose button is pressed."""
        self.tell(page, options)
        self.forget_presses()
        while not self._chosen:
            if (press := self._await_press()) in self.buttons:
                self._press(press)
        return self._chosen[0]

    def agree(self, page: Page, no: str, yes: str) -> bool:
        """Asks a question with two answers, on buttons 1 and 4."""
        return self.choose(page, Option("no", no, 1), Option("yes", yes, 4)) == "yes"

    def learn(self, page: Page, refusal: Callable[[Press], str], skip: str = "") -> Press | None:
        """Returns the next press that is not refused; or None for button 1, if `skip` gives it a label."""
        self.tell(page, [Option("skip", skip, 1)] if skip else [])
        self.forget_presses()
        while True:
            press = self._await_press()
            if skip and press == self.buttons[0]:
                return None
            if not (reason := refusal(press)):
                return press
            self._dialogue.notify(reason)

    def pause(self, seconds: float) -> None:
        """Keeps the page alive while something else is waited for."""
        until = self._clock.now() + seconds
        while True:
            if not self._show(replace(self._engine.view(), state="setup")):
                raise AbandonedError
            self._clock.sleep(min(_NAP, until - self._clock.now()))
            if self._clock.now() >= until:
                return

    def forget_presses(self) -> None:
        """Drops the presses from before a question, which are no answer to it."""
        self._listener.presses.clear()

    def next_press(self, seconds: float) -> Press | None:
        """Waits for any switch. Returns None once `seconds` have passed."""
        began = self._clock.now()
        while not self._listener.presses:
            if self._clock.now() - began >= seconds:
                return None
            self.pause(_NAP)
        return self._listener.presses.popleft()

    @property
    def _panel(self) -> Panel:
        return Panel(max(FEWEST_BUTTONS, len(self.buttons)), lever=False, key=False, door=False, lamps=False)

    def _new_dialogue(self) -> Dialogue:
        return Dialogue(self._panel, self.words, self._clock.now())

    def _press(self, press: Press) -> None:
        now = self._clock.now()
        self._engine.handle(ButtonPressed(self.buttons.index(press) + 1), now, now)

    def _await_press(self) -> Press:
        if not (press := self.next_press(PATIENCE_SECONDS)):
            raise AbandonedError
        return press
