"""The attendant's hand on the best scores: removing a name, and turning the boards over."""

from functools import partial

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import EmptyBoards, RemoveName
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens, back_row
from firmware.controller.questions import Choice
from firmware.controller.service.clerk import Clerk
from firmware.controller.states import SERVICE
from firmware.controller.view import Page
from firmware.games.boards import Period
from firmware.words import phrase

BOARDS = "service.boards"
_WHAT_GOES = {
    Period.TONIGHT: phrase("This empties tonight's best scores."),
    Period.WEEK: phrase("This empties this week's and tonight's best scores."),
    Period.ALL_TIME: phrase("This empties all the best scores."),
}


class BoardScreens:
    """The best scores, from behind the key."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet) -> None:
        self._dialogue, self._clerk, self._saved, self._host = dialogue, clerk, cabinet.saved, cabinet.host

    # fmt: off
    def screens(self) -> Screens:
        here = (BOARDS,)
        return Screens({BOARDS: self._page}, (
            Row((SERVICE,), "boards", button=ANY_FREE, label=phrase("Best scores"), targets=here),
            Row(here, "remove", button=1, label=phrase("Remove a name"), action=self._ask_name,
                refusal=lambda: "" if self._saved.names else self._dialogue.words.say("There are no names.")),
            Row(here, "new-night", button=2, label=phrase("New night"), action=partial(self._empty, Period.TONIGHT)),
            Row(here, "new-week", button=3, label=phrase("New week"), action=partial(self._empty, Period.WEEK)),
            Row(here, "empty", button=5, label=phrase("Empty all"), action=partial(self._empty, Period.ALL_TIME)),
            back_row(here, SERVICE),
        ))
    # fmt: on

    def _page(self) -> Page:
        words = self._dialogue.words
        known = words.plural("The cabinet knows {n} name.", "The cabinet knows {n} names.", len(self._saved.names))
        if self._host.local_time():
            turning = words.say("A new night starts at six each morning, and a new week on Monday.")
        else:
            turning = words.say("The clock is not set, so the boards turn over only when you do it here.")
        return Page(words.say("Best scores"), (known, turning))

    def _ask_name(self) -> None:
        question = Choice(self._dialogue.words.say("Remove which name?"), self._saved.names)
        self._dialogue.ask(question, question.choices[0], lambda name: self._clerk.give(RemoveName(name)))

    def _empty(self, period: Period) -> None:
        words = self._dialogue.words
        self._clerk.confirm(words.say("Empty the boards?"), (words.say(_WHAT_GOES[period]),), EmptyBoards(period))
