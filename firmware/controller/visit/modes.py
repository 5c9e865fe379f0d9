"""Free play and coin play: changing between them, and what the meters show of each."""

from msgspec.structs import replace

from firmware.cabinet.cabinet import Cabinet
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens
from firmware.controller.states import ATTRACT, BALANCE, CLOSED, GOODBYE, MENU, PAYING, RESULT, Layer, Signal
from firmware.controller.view import Balances
from firmware.controller.visit.games import Games
from firmware.money.records import Mode


class Modes:
    """Begins free play at Check, and ends it for a coin."""

    def __init__(self, dialogue: Dialogue, cabinet: Cabinet, games: Games) -> None:
        self._dialogue, self._games = dialogue, games
        self._saved, self._cashier, self._chance = cabinet.saved, cabinet.cashier, cabinet.chance

    # fmt: off
    def screens(self) -> Screens:
        """Whatever was set going with play money stops first: an open question, or a run of spins."""
        runs = tuple(screen for game in self._games if game.smallest_stake for screen in game.pauses)
        ends = "coin ends free play"
        return Screens({}, (
            Row((ATTRACT, GOODBYE), "coin", on=Signal.COIN, targets=(MENU,)),
            Row((Layer.PROMPT,), ends, on=Signal.CHANGED, targets=(CLOSED,),
                offered=lambda: self._coin_is_due() and not self._dialogue.state.service),
            Row(runs, ends, on=Signal.CHANGED, targets=(RESULT,), offered=self._coin_is_due),
            Row((BALANCE,), ends, on=Signal.CHANGED, targets=(MENU,), offered=self._coin_is_due),
            Row((Layer.VISIT,), ends, on=Signal.CHANGED, action=self._begin_coin_play, offered=self._coin_is_due),
        ))
    # fmt: on

    def begin_free_play(self) -> None:
        """Draws the Bankk's gift, unless free play has begun already."""
        if self._cashier.purse.mode is not Mode.FREE:
            low, high = self._cashier.settings.bankk
            self._cashier.begin_free_play(100 * self._chance.between("bankk", low // 100, high // 100))
            self._restart_tally()

    def balances(self, hide_result: bool) -> Balances:
        """Returns the meters. While a round is still moving they leave out what it has won."""
        purse, terms, outcome = self._cashier.purse, self._cashier.prize_terms, self._dialogue.presentation.outcome
        if hide_result and outcome:
            purse = replace(purse, balance=max(0, purse.balance - outcome.wagered - outcome.net))
        is_free = purse.mode is Mode.FREE
        return Balances(
            bankk=self._cashier.bankk if is_free else None,
            game=purse.balance,
            leave_coins=purse.coins_due(terms),
            has_bankk=self._cashier.settings.has_bankk,
            mode=purse.mode,
            prize_coins=purse.prize(terms),
            limit_coins=terms.limit if is_free else None,
            waiting=purse.waiting,
            rounds_left=self._saved.tournaments.rounds_left(self._cashier),
        )

    def notice(self) -> str:
        """Says what would otherwise surprise the visitor: a coin that waits, a limit reached, or free play's end."""
        purse, terms, words = self._cashier.purse, self._cashier.prize_terms, self._dialogue.words
        if purse.mode is None or self._dialogue.state.visit in (PAYING, GOODBYE):
            return ""
        if self._saved.tournaments.entrant:
            return ""
        if purse.mode is Mode.COINS:
            return self._why_coin_play()
        if purse.waiting:
            amount = words.short_money(purse.waiting)
            return words.say("Your {amount} is safe. It joins your credit when this round ends.", amount=amount)
        if purse.staked:
            return ""
        if terms.limit == 0:
            return words.say("The house has no prizes to give just now, so free play is for fun.")
        if purse.prize(terms) == terms.limit:
            return words.say(
                "Your prize is at its limit of {coins}. Press 4 to cash out.", coins=words.coins(terms.limit)
            )
        return ""

    def _why_coin_play(self) -> str:
        words, prize = self._dialogue.words, self._saved.visit.free_prize
        if prize is None or self._dialogue.state.screen not in (MENU, RESULT):
            return ""
        if prize == 0:
            return words.say("Free play is over, and the play money has gone.")
        return words.say("Free play is over. Its prize of {coins} is now in your credit.", coins=words.coins(prize))

    def _coin_is_due(self) -> bool:
        """Says whether a coin waits, and the round that it waited for is over and has been shown.

        In a tournament it waits for the whole turn.
        """
        purse = self._cashier.purse
        must_wait = purse.staked or self._dialogue.presentation.motion or self._saved.tournaments.entrant
        return purse.waiting > 0 and not must_wait

    def _begin_coin_play(self) -> None:
        self._saved.visit.free_prize = self._cashier.end_free_play()
        self._dialogue.presentation.outcome = None  # a win of play money must not be celebrated as credit
        self._restart_tally()

    def _restart_tally(self) -> None:
        """The net result on the screen never adds play money to credit."""
        self._saved.visit.net_before = self._cashier.visit.net
