"""The Locked screen, for books that cannot be opened. Behind the key, it copies them or restores a backup."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from firmware.cabinet.host import Host
from firmware.cabinet.lock import FREE_TRIES, Lock
from firmware.cabinet.saved import Pin
from firmware.controller.dialogue import Dialogue
from firmware.controller.engine import Engine
from firmware.controller.machine import Row, Screens, back_row
from firmware.controller.service.key_prompt import KeyPrompt
from firmware.controller.service.restore import BACKUP, RestoreScreens
from firmware.controller.service.waiting import WORKING, Waiting
from firmware.controller.states import LOCKED, STARTING, TILT, Layer, Signal
from firmware.controller.view import Mood, Page, View
from firmware.words import Words, phrase
from hal.settings import Panel

MENU = "service.rescue"
UNTOUCHED_SECONDS = 120.0


@dataclass
class Guard:
    """What stands in for the key: the PIN on the card. A stranger's stick cannot bring its own."""

    pin_on_card: str
    wrong_tries: int
    remember: Callable[[int], None]  # the wrong tries, through a restart


class Rescue(Engine):
    """The button engine with a few screens on it that need no books."""

    def __init__(self, trouble: str, panel: Panel, words: Words, host: Host, guard: Guard, now: float) -> None:
        dialogue = Dialogue(panel, words, now)
        self._trouble, self._host, self._guard = trouble, host, guard
        self._lock = Lock(Pin(guard.pin_on_card, guard.wrong_tries, guard.wrong_tries >= FREE_TRIES), now)
        self._key_prompt, self._waiting = KeyPrompt(dialogue, self._lock, self._try_pin), Waiting(dialogue)
        backups = RestoreScreens(dialogue, host, self._waiting, None, lambda: self._behind_pin(self._restore))
        parts = self._key_prompt.screens(), self._waiting.screens(MENU, BACKUP), backups.screens(MENU, button=2)
        super().__init__(dialogue, (self._screens(panel), *parts))

    def view(self) -> View:
        view = super().view()
        return replace(view, state=TILT, mood=Mood.TILT) if view.state == STARTING else view

    # fmt: off
    def _screens(self, panel: Panel) -> Screens:
        return Screens({STARTING: self._locked_page, MENU: self._menu_page}, (
            Row((STARTING,), "key", on=Signal.KEY, targets=(MENU,)),
            Row((STARTING,), "attendant", button=1, label=phrase("Attendant"), targets=(MENU,),
                offered=lambda: not panel.key),
            Row((MENU,), "export", button=1, label=phrase("Copy to the stick"),
                action=lambda: self._behind_pin(self._copy)),
            back_row((MENU,), LOCKED),
            Row((MENU, BACKUP), "time passes", after=UNTOUCHED_SECONDS, targets=(LOCKED,)),
            Row((Layer.SERVICE,), "key", on=Signal.KEY, targets=(LOCKED,)),
        ))
    # fmt: on

    def _locked_page(self) -> Page:
        words = self.dialogue.words
        return Page(words.say("Locked"), (self._trouble, words.say("Please call the attendant.")))

    def _menu_page(self) -> Page:
        words = self.dialogue.words
        lines = (
            words.say("If the card is full or read-only, copy the books to a stick."),
            words.say("If they are damaged or gone, restore a backup."),
        )
        return Page(words.say("Attendant"), lines)

    def _behind_pin(self, action: Callable[[], None]) -> None:
        """With a key, the menu is behind it already. A card that has lost its PIN has nothing to ask for."""
        if self.dialogue.panel.key or not self._lock.has_pin:
            action()
        else:
            self._key_prompt.ask(action)

    def _try_pin(self, digits: str) -> bool:
        is_right = self._lock.try_pin(digits, self.dialogue.now)
        self._guard.remember(self._lock.wrong_tries)
        return is_right

    def _copy(self) -> None:
        self._waiting.wait_for(self._host.copy_books, lambda _: self.dialogue.notify(self.dialogue.words.say("Done.")))

    def _restore(self) -> None:
        self._waiting.wait_for(self._host.restore, lambda _: WORKING)
