"""Undoing one of the attendant's latest entries."""

from firmware.cabinet.commands import Undo
from firmware.cabinet.entries import Entries
from firmware.cabinet.saved import Entry
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens, back_row
from firmware.controller.service.clerk import Clerk
from firmware.controller.service.coins import COINS
from firmware.controller.states import Signal
from firmware.controller.view import Page
from firmware.words import phrase
from firmware.words.log import entry_line

UNDO = "service.undo"


class UndoScreens:
    """Shows the entries that can be undone, the latest first."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, entries: Entries) -> None:
        self._dialogue, self._clerk, self._entries = dialogue, clerk, entries
        self._shown: Entry | None = None  # not a place in the list, which a phone's entry would shift

    # fmt: off
    def screens(self) -> Screens:
        here = (UNDO,)
        return Screens({UNDO: self._page}, (
            Row((COINS,), "undo", button=5, label=phrase("Undo"), action=self._show_latest, targets=here,
                offered=lambda: self._entries.undoable),
            Row(here, "older", button=1, label=phrase("An older one"), action=self._show_older,
                offered=lambda: len(self._entries.undoable) > 1),
            Row(here, "ok", button=ANY_FREE, label=phrase("Undo it"), action=self._undo,
                refusal=lambda: self._clerk.refusal(Undo(self._entry.number))),
            Row(here, "undone", on=Signal.DONE, targets=(COINS,)),
            back_row(here, COINS),
        ), {UNDO: lambda: ("older - ok back" if self._dialogue.panel.buttons < 6 else "older - - - ok back",)})
    # fmt: on

    @property
    def _entry(self) -> Entry:
        assert self._shown
        return self._shown

    def _page(self) -> Page:
        words = self._dialogue.words
        after = self._clerk.refusal(Undo(self._entry.number)) or words.say("The log keeps it, with its reversal.")
        return Page(words.say("Undo this entry?"), (entry_line(self._entry, words), after))

    def _show_latest(self) -> None:
        self._shown = self._entries.undoable[0]

    def _show_older(self) -> None:
        entries = self._entries.undoable
        self._shown = next((each for each in entries if each.number < self._entry.number), entries[0])

    def _undo(self) -> None:
        def done() -> None:
            self._dialogue.notify(self._dialogue.words.say("Undone."))
            self._dialogue.signal(Signal.DONE)

        self._clerk.give(Undo(self._entry.number), then=done)
