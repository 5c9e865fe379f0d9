"""The way into the set-up, which the real cabinet runs in place of the controller."""

from firmware.cabinet import commands
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens, back_row
from firmware.controller.service.clerk import Clerk
from firmware.controller.states import SERVICE, Signal
from firmware.controller.view import Page
from firmware.words import phrase

SETUP = "service.setup"
SETUP_CHOSEN = "service.setup-chosen"
"""The real cabinet restarts into the set-up as soon as it has shown this screen."""


class SetupScreens:
    """Says what the set-up does, and starts it."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk) -> None:
        self._dialogue, self._clerk = dialogue, clerk

    # fmt: off
    def screens(self) -> Screens:
        return Screens({SETUP: self._setup_page, SETUP_CHOSEN: self._setup_chosen_page}, (
            Row((SERVICE,), "setup", button=ANY_FREE, label=phrase("Set-up"), targets=(SETUP,)),
            Row((SETUP,), "start", button=1, label=phrase("Start"), action=self._start_setup,
                refusal=lambda: self._clerk.refusal(commands.StartSetup())),
            Row((SETUP,), "started", on=Signal.DONE, targets=(SETUP_CHOSEN,)),
            back_row((SETUP,), SERVICE),
            Row((SETUP_CHOSEN,), "time passes", after=5.0, targets=(SERVICE,)),
        ))
    # fmt: on

    def _setup_page(self) -> Page:
        words = self._dialogue.words
        line = words.say("The cabinet restarts, and learns its buttons, coin devices and LEDs again.")
        return Page(words.say("Set-up"), (line,))

    def _setup_chosen_page(self) -> Page:
        words = self._dialogue.words
        line = words.say("A real cabinet restarts now. The simulator takes its parts from the settings.")
        return Page(words.say("Set-up"), (line,))

    def _start_setup(self) -> None:
        self._clerk.give(commands.StartSetup(), then=lambda: self._dialogue.signal(Signal.DONE))
