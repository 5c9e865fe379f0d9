"""The Locked screen, for books that cannot be opened. Behind the key, it copies them or restores a backup."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any

import msgspec
from msgspec.structs import replace

from firmware.controller.host import BackupFacts, Host
from firmware.controller.machine import Machine, Navigation, Transition, TransitionTable
from firmware.controller.presenter import locked_view
from firmware.controller.saved import Saved
from firmware.controller.scenes import Dial
from firmware.controller.service.pin import DIGITS, FREE_TRIES, LENGTH, wait_after
from firmware.controller.service.stick import backup_page
from firmware.controller.states import LOCKED, STARTING, Layer, Signal
from firmware.controller.view import Key, Mood, Page, View
from firmware.errors import MoesError
from firmware.text import plural, printable
from firmware.words import Words
from hal import events
from hal.settings import Panel

MENU, WORKING, FOUND, PIN = "service.rescue", "service.working", "service.backup", "service.pin"
UNTOUCHED_SECONDS = 120.0
_MENU_PAGE = Page(
    "Attendant",
    ("If the card is full or read-only, copy the books to a stick.", "If they are damaged or gone, restore a backup."),
)


@dataclass
class Guard:
    """What stands in for the key. A stranger's stick must not bring its own PIN, so the card's comes first."""

    pin_on_card: str
    wrong_tries: int
    remember: Callable[[int], None]  # the wrong tries, through a restart


class Rescue:
    """A small machine that needs no books."""

    def __init__(self, trouble: str, panel: Panel, host: Host, guard: Guard, now: float) -> None:
        self._trouble, self._panel, self._host, self._guard = trouble, panel, host, guard
        self._now = self._wrong_at = now
        self._notice = self._digits = ""
        self._skipped = 0
        self._backup: BackupFacts | None = None
        self._job: Future[Any] = Future()
        self._guarded: Callable[[], str] = self._copy
        self._navigation = Navigation()
        self._machine = Machine([self._table()], self._navigation, panel, None)

    def handle(self, event: events.Event, now: float) -> None:
        self._now, row = now, None
        if isinstance(event, events.KeyTurned):
            row = self._machine.listener(Signal.KEY)
        elif isinstance(event, events.ButtonPressed):
            row = self._machine.buttons()[event.number - 1]
        if row:
            self._notice = row.refusal(None)
            if not self._notice:
                self._machine.fire(row, now)

    def tick(self, now: float) -> None:
        self._now, row = now, self._machine.timer()
        if row and now >= self._navigation.entered_at + (row.after or 0):
            self._machine.fire(row, now)

    def view(self) -> View:
        screen = self._navigation.state.screen
        keys = tuple(row and Key(row.id, row.label_in(None, Words()), lit=True) for row in self._machine.buttons())
        view = replace(locked_view(self._machine.pages[screen](None)), keys=keys, notice=self._notice)
        return view if screen == STARTING else replace(view, state=screen, mood=Mood.SERVICE)

    def _copy(self) -> str:
        self._job = self._host.copy_books()
        return WORKING

    def _fetch(self, older: bool, _: None) -> None:
        self._skipped = self._skipped + 1 if older else 0
        self._job = self._host.fetch_backup(self._skipped)

    def _restore(self) -> str:
        self._job = self._host.restore()
        return WORKING

    def _finish(self, _: None) -> str:
        try:
            self._backup = self._job.result()
        except MoesError as error:
            self._notice = printable(str(error))
            return MENU
        self._notice = "" if self._backup else "Done."
        return FOUND if self._backup else MENU

    def _found_page(self, _: None) -> Page:
        assert self._backup
        return backup_page(self._backup, None)

    def _pin(self) -> str:
        if self._panel.key:
            return ""
        in_backup = msgspec.json.decode(self._backup.state, type=Saved).pin.digits if self._backup else ""
        return self._guard.pin_on_card or in_backup

    def _refuse_while_locked_out(self, _: None) -> str:
        tries = self._guard.wrong_tries
        left = self._wrong_at + wait_after(tries) - self._now if tries >= FREE_TRIES and self._pin() else 0
        return f"Too many wrong PINs. Try again in {plural(ceil(left / 60), 'minute')}." if left > 0 else ""

    def _behind_pin(self, action: Callable[[], str], _: None) -> str:
        self._digits, self._guarded = "", action
        return PIN if self._pin() else action()

    def _enter(self, digit: str, _: None) -> str:
        self._digits += digit
        if len(self._digits) < LENGTH:
            return PIN
        right = self._digits == self._pin()
        self._guard.wrong_tries, self._wrong_at = 0 if right else self._guard.wrong_tries + 1, self._now
        self._guard.remember(self._guard.wrong_tries)
        self._notice = "" if right else "Wrong PIN."
        return self._guarded() if right else LOCKED

    def _table(self) -> TransitionTable[None]:
        pages: dict[str, Callable[[None], Page]] = {
            STARTING: lambda _: Page("Locked", (self._trouble, "Please call the attendant.")),
            MENU: lambda _: _MENU_PAGE,
            WORKING: lambda _: Page("One moment", ("Leave the stick in.",)),
            FOUND: self._found_page,
            PIN: lambda _: Page("PIN", scene=Dial(("*" * len(self._digits)).ljust(LENGTH, "-"))),
        }
        # fmt: off
        return TransitionTable(pages, (
            Transition((STARTING,), "key", on=Signal.KEY, targets=(MENU,)),
            Transition((STARTING,), "attendant", button=1, label="Attendant", targets=(MENU,),
                       offered=lambda _: not self._panel.key),
            Transition((MENU,), "export", button=1, label="Copy to the stick", targets=(PIN, WORKING),
                       action=partial(self._behind_pin, self._copy), refusal=self._refuse_while_locked_out),
            Transition((MENU,), "restore", button=2, label="Restore a backup", action=partial(self._fetch, False),
                       targets=(WORKING,)),
            Transition((WORKING,), "done", after=0, action=self._finish, targets=(FOUND, MENU),
                       offered=lambda _: self._job.done()),
            Transition((FOUND,), "older", button=1, label="An older one", action=partial(self._fetch, True),
                       targets=(WORKING,)),
            Transition((FOUND,), "ok", button=3, label="Restore it", action=partial(self._behind_pin, self._restore),
                       targets=(PIN, WORKING), refusal=self._refuse_while_locked_out),
            Transition((MENU, FOUND), "back", button=4, label="Back", targets=(LOCKED,)),
            *(Transition((PIN,), f"digit-{digit}", button=int(digit), label=digit, action=partial(self._enter, digit),
                         targets=(PIN, WORKING, LOCKED)) for digit in DIGITS),
            Transition((MENU, FOUND, PIN), "time passes", after=UNTOUCHED_SECONDS, targets=(LOCKED,)),
            Transition((Layer.SERVICE,), "key", on=Signal.KEY, targets=(LOCKED,)),
        ))
        # fmt: on
