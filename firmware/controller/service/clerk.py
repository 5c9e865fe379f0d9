"""The service menu's way to the cabinet's desk."""

from collections.abc import Callable

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import Command
from firmware.cabinet.desk import Desk
from firmware.cabinet.orders import Done, Order, Refusal, Why
from firmware.controller.dialogue import Dialogue
from firmware.controller.questions import Confirm
from firmware.controller.service.key_prompt import KeyPrompt
from firmware.words.commands import command_lines
from firmware.words.log import log_line
from firmware.words.refusals import refusal_line


class Clerk:
    """Gives the attendant's commands, asks for the key where one needs it, and shows the answer."""

    def __init__(self, dialogue: Dialogue, cabinet: Cabinet, desk: Desk, key_prompt: KeyPrompt) -> None:
        self._dialogue, self._cabinet, self._desk, self._key_prompt = dialogue, cabinet, desk, key_prompt

    def refusal(self, command: Command) -> str:
        """Returns why the command would be refused, which keeps its button dark; or nothing."""
        refusal = self._desk.refusal(command)
        return refusal_line(refusal, self._dialogue.words) if refusal else ""

    def give(self, command: Command, then: Callable[[], None] | None = None) -> None:
        """Gives a command. Once it is done, the screen shows its line of the log, unless `then` takes over."""
        dialogue = self._dialogue
        match self._desk.give(Order(command)):
            case Refusal(Why.NEEDS_KEY):
                what = command_lines(command, self._cabinet.saved, self._cabinet.house_rules.usual, dialogue.words)
                self._key_prompt.ask(lambda: self.give(command, then), what)
            case Refusal() as refusal:
                dialogue.notify(refusal_line(refusal, dialogue.words))
            case Done() if then:
                then()
            case Done(notes) if notes:
                dialogue.notify(log_line(notes[0], dialogue.words))

    def confirm(
        self, title: str, lines: tuple[str, ...], command: Command, then: Callable[[], None] | None = None
    ) -> None:
        """Asks first, and gives the command on OK."""
        question = Confirm(title, lambda: lines, refusal=lambda: self.refusal(command))
        self._dialogue.ask(question, "yes", lambda _: self.give(command, then))
