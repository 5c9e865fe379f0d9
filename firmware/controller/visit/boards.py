"""The best scores as visitors see them: under Games, in attract mode, and to sign at the end of a visit."""

from collections.abc import Iterable
from functools import partial

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.scores import UNSIGNED, Board
from firmware.controller.dialogue import Dialogue
from firmware.controller.game import BIGGEST_WINS
from firmware.controller.machine import ANY_FREE, Row, Screens, back_row
from firmware.controller.questions import Name
from firmware.controller.scores import score_table
from firmware.controller.states import GAMES, GOODBYE
from firmware.controller.tournament_pages import past_winners_page
from firmware.controller.view import Page
from firmware.controller.visit.games import Games
from firmware.controller.visit.leave import LeaveScreens
from firmware.games.boards import Period, Place, Standing
from firmware.words import phrase

SCORES = "scores"
TITLE, SUMMARY = phrase("Best scores"), phrase("Tonight, this week and of all time.")


class ScoreScreens:
    """The boards, and the invitation to sign one."""

    def __init__(self, dialogue: Dialogue, cabinet: Cabinet, games: Games, leave: LeaveScreens) -> None:
        self._dialogue, self._games, self._leave = dialogue, games, leave
        self._scores, self._cashier = cabinet.saved.scores, cabinet.cashier
        self._tournaments = cabinet.saved.tournaments
        self._has_screen = cabinet.config.screen.enabled

    # fmt: off
    def screens(self) -> Screens:
        here, turn_page = (SCORES,), self._dialogue.turn_page
        return Screens({SCORES: self._page}, (
            Row((GAMES,), SCORES, button=ANY_FREE, label=TITLE, targets=here),
            Row(here, "previous", button=1, label=phrase("Previous"), action=partial(turn_page, -1)),
            Row(here, "next", button=2, lever=True, label=phrase("Next"), action=turn_page),
            Row(here, "sign", button=3, label=self._sign_label, action=self._sign, offered=self._unsigned),
            self._leave.row(here),
            back_row(here, GAMES),
            Row((GOODBYE,), "sign", button=6, instead_of="help", label=self._sign_label, action=self._sign,
                offered=self.may_sign),
        ))
    # fmt: on

    def may_sign(self) -> bool:
        return self._has_screen and self._unsigned() is not None

    def slides(self, boards: Iterable[Board]) -> list[list[Page]]:
        """Returns, for each board that has anyone on it, a page for each period."""
        pages = ([page for period in Period if (page := self._board_page(board, period))] for board in boards)
        return [each for each in pages if each]

    def _boards(self) -> list[Board]:
        return [*BIGGEST_WINS.values(), *(board for game in self._games.offered for board in game.boards())]

    def _board_page(self, board: Board, period: Period) -> Page | None:
        words = self._dialogue.words
        table = score_table(self._scores, board, period, words)
        return Page(words.say(board.title), table=table) if table else None

    def _page(self) -> Page:
        words, pages = self._dialogue.words, [page for slide in self.slides(self._boards()) for page in slide]
        if past_winners := past_winners_page(self._tournaments, words):
            pages.append(past_winners)
        empty = Page(words.say(TITLE), (words.say("Nobody is on the boards yet. Be the first!"),))
        return self._dialogue.current(pages or [empty])

    def _unsigned(self) -> Standing | None:
        """Returns the proudest place that the visitor holds under no name. They may sign until the goodbye has gone."""
        scores, visit = self._scores, self._cashier.visit.number
        has_just_left = scores.visit == visit - 1 and self._dialogue.state.visit == GOODBYE
        if scores.visit != visit and not has_just_left:
            return None
        standings = (
            scores.standing(board, Place("", scores.unsigned[board.id]), ignoring=UNSIGNED)
            for board in self._boards()
            if board.id in scores.unsigned
        )
        return min(filter(None, standings), key=lambda standing: standing.place, default=None)

    def _sign_label(self) -> str:
        standing = self._unsigned()
        return self._dialogue.words.say("You're number {place}! Sign", place=standing.place) if standing else ""

    def _sign(self) -> None:
        question = Name(self._dialogue.words.say("What's your name?"))
        self._dialogue.ask(question, UNSIGNED, partial(self._scores.sign, boards=self._boards()))
