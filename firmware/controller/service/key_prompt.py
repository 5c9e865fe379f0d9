"""The prompt that asks for the key, or the PIN, before something that only its holder may do."""

from collections.abc import Callable, Iterable

from firmware.cabinet.lock import Lock
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens, back_row
from firmware.controller.service.pin_pad import GIVE_UP_SECONDS, PinPad
from firmware.controller.states import CLOSED, Layer, Signal
from firmware.controller.view import Page

KEY_PROMPT = "prompt.key"
MOST_LINES = 2


class KeyPrompt:
    """Holds an action back until the key is turned. A turn here does not close the service menu."""

    def __init__(self, dialogue: Dialogue, lock: Lock, try_pin: Callable[[str], bool]) -> None:
        self._dialogue = dialogue
        self._pad = PinPad(dialogue, lock, try_pin, KEY_PROMPT, CLOSED)
        self._action: Callable[[], None] = lambda: None
        self._what: tuple[str, ...] = ()

    def ask(self, action: Callable[[], None], what: Iterable[str] = ()) -> None:
        """Opens the prompt. It says `what` the action does, since a stranger may have left it waiting for the key."""
        self._action, self._what = action, tuple(what)[:MOST_LINES]
        self._pad.begin()
        self._dialogue.signal(Signal.KEY_WANTED)

    def screens(self) -> Screens:
        here = (KEY_PROMPT,)
        rows = [
            Row((Layer.SERVICE,), "key wanted", on=Signal.KEY_WANTED, targets=here),
            Row(here, "key", on=Signal.KEY, action=lambda: self._action(), targets=(CLOSED,)),
        ]
        if not self._dialogue.panel.key:
            return Screens({KEY_PROMPT: lambda: self._pad.page(self._what)}, [*rows, *self._pad.rows()])
        give_up = Row(here, "time passes", after=GIVE_UP_SECONDS, targets=(CLOSED,))
        return Screens({KEY_PROMPT: self._page}, [*rows, give_up, back_row(here, CLOSED)])

    def _page(self) -> Page:
        words = self._dialogue.words
        how = words.say("Turn the key to do this. If you did not ask for it, press Back.")
        return Page(words.say("Turn the key"), (*self._what, how))
