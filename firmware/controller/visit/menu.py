"""The main menu, and the screens that it leads to."""

from collections.abc import Iterator
from functools import partial

from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens, back_row
from firmware.controller.questions import CENT_STEPS, Number
from firmware.controller.scenes import Dial, Marquee, Payout
from firmware.controller.states import BALANCE, GAMES, GOODBYE, HELP, MENU, REMINDER, RESULT, WITH_MAIN_MENU
from firmware.controller.view import Page, Table
from firmware.controller.visit import boards
from firmware.controller.visit.advice import USUAL_TRANSFER, Advice
from firmware.controller.visit.games import Games
from firmware.controller.visit.leave import LeaveScreens
from firmware.controller.visit.lever import Lever
from firmware.controller.visit.modes import Modes
from firmware.controller.visit.rounds import Rounds
from firmware.money.cashier import Cashier
from firmware.words import phrase


class MainMenu:
    """Check, Transfer, Play, Leave, Games and Help, which are the same six buttons on every screen between rounds."""

    def __init__(
        self,
        dialogue: Dialogue,
        cashier: Cashier,
        games: Games,
        advice: Advice,
        modes: Modes,
        rounds: Rounds,
        lever: Lever,
        leave: LeaveScreens,
        scores: boards.ScoreScreens,
    ) -> None:
        self._dialogue, self._cashier, self._games, self._advice = dialogue, cashier, games, advice
        self._modes, self._rounds, self._lever, self._leave = modes, rounds, lever, leave
        self._scores = scores

    # fmt: off
    def screens(self) -> Screens:
        games, advice = self._games, self._advice
        pages = {MENU: self._menu_page, BALANCE: self._balance_page, GAMES: self._games_page, RESULT: self._result_page}
        after_play = (RESULT, REMINDER, *games.screens)
        needs_screen = partial(Row, offered=lambda: advice.has_screen, refusal=advice.refuse_if_broke)
        return Screens(pages, (
            Row(WITH_MAIN_MENU, "check", button=1, label=phrase("Check Bankk® balance"), targets=(BALANCE,),
                action=self._modes.begin_free_play, offered=self._has_bankk, refusal=advice.refuse_check),
            Row(WITH_MAIN_MENU, "transfer", button=2, label=phrase("Transfer funds to game"), targets=(BALANCE,),
                action=self._ask_transfer, offered=self._has_bankk, refusal=advice.refuse_transfer),
            Row(WITH_MAIN_MENU, "play", button=3, label=self._play_label, targets=after_play,
                action=lambda: self._rounds.start(games.chosen), refusal=lambda: advice.refuse_play(games.chosen)),
            self._lever.row((*WITH_MAIN_MENU, GAMES), advice.lever_game, after_play),
            self._leave.row((*WITH_MAIN_MENU, GAMES)),
            needs_screen(WITH_MAIN_MENU, "games", button=5, label=phrase("Games"), targets=(GAMES,)),
            needs_screen(tuple(each for each in WITH_MAIN_MENU if each != HELP), "help", button=6,
                         label=phrase("Help"), targets=(HELP,)),
            back_row((GAMES,), MENU),
        ), dict.fromkeys(WITH_MAIN_MENU, self._layout))
    # fmt: on

    def previews(self) -> Iterator[Page]:
        """Yields the pages that a visitor is likely to see, for the screen to get ready while it is idle."""
        yield from (self._balance_page(), Page("", scene=Dial("0")), self._games_page(), self._menu_page())
        for game in self._games.offered:
            yield from game.attract_pages(self._games.context(game))
        yield Page("", scene=Payout(1, 1))

    def _has_bankk(self) -> bool:
        return self._cashier.settings.has_bankk

    def _play_label(self) -> str:
        """The lever says which game it plays. Where there is none, Play's button says it."""
        game = self._games.chosen
        return self._dialogue.words.say("Play") if self._dialogue.panel.lever else self._games.play_label(game)

    def _layout(self) -> tuple[str, ...]:
        """Places the six options on four buttons. Games and Help borrow the place of Check when it can be spared."""
        if self._dialogue.panel.buttons > 4 or not self._has_bankk():
            return ()
        if self._dialogue.state.visit == GOODBYE and self._scores.may_sign():
            return ("check sign play leave",)
        extra = "offer" if self._advice.affordable_game() else "help"
        if self._advice.has_screen and self._dialogue.state.visit == BALANCE:
            return "other transfer play leave", f"check games {extra} leave"
        if self._advice.has_screen and self._cashier.has_credit:
            return "games other play leave", f"check transfer {extra} other"
        return ("check transfer play leave",)

    def _ask_transfer(self) -> None:
        words, bankk = self._dialogue.words, self._cashier.bankk
        question = Number(
            words.say("Transfer how much?"),
            1,
            bankk,
            CENT_STEPS,
            money=True,
            hint=words.say("The Bankk® holds {amount}.", amount=words.money(bankk)),
            too_high=words.say("The Bankk® holds {amount}, no more. Ask for less.", amount=words.money(bankk)),
            quick=True,
        )
        self._dialogue.ask(question, min(USUAL_TRANSFER, bankk), self._cashier.transfer)

    def _menu_page(self) -> Page:
        return Page(self._dialogue.words.say("What'll it be?"), (self._advice.next_step(),), scene=Marquee())

    def _balance_page(self) -> Page:
        words = self._dialogue.words
        rows = (
            (words.say("Bankk® balance"), words.money(self._cashier.bankk)),
            (words.say("Game balance"), words.money(self._cashier.purse.balance)),
        )
        return Page(words.say("Your play money"), (self._advice.next_step(),), Table(rows))

    def _games_page(self) -> Page:
        words, rows = self._dialogue.words, {}
        for game in self._games.offered:
            summary = phrase("Not offered for coins.") if self._advice.refuse_game(game) else game.summary
            rows[game.id] = words.say(game.title), words.say(summary)
        rows[boards.SCORES] = words.say(boards.TITLE), words.say(boards.SUMMARY)
        return Page(words.say("Games"), table=Table(tuple(rows.values()), options=tuple(rows)))

    def _result_page(self) -> Page:
        game = self._games.last_played
        return game.page(self._games.context(game)) if game else self._menu_page()
