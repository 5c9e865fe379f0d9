"""Leave: closing a visit, and what the screen says afterwards."""

from collections.abc import Callable, Iterator

from firmware.cabinet.cabinet import Cabinet
from firmware.controller.dialogue import Dialogue
from firmware.controller.game import net_sentence
from firmware.controller.machine import Row, Screens
from firmware.controller.scenes import Payout, Prize, Scene
from firmware.controller.states import ATTRACT, GOODBYE, MENU, PAYING, Layer, Signal
from firmware.controller.view import Page
from firmware.controller.visit.games import Games
from firmware.money.cashier import Receipt
from firmware.money.records import Ending, Mode, PayoutRecord
from firmware.words import Words

GOODBYE_SECONDS, CLAIM_SECONDS = 15.0, 60.0


class LeaveScreens:
    """The end of a visit. Every screen of the visit borrows its `row`."""

    def __init__(self, dialogue: Dialogue, cabinet: Cabinet, games: Games) -> None:
        self._dialogue, self._cabinet, self._saved, self._games = dialogue, cabinet, cabinet.saved, games

    # fmt: off
    def screens(self) -> Screens:
        return Screens({PAYING: self._page, GOODBYE: self._page}, (
            Row((Layer.VISIT,), "paid by hand", on=Signal.SENT_AWAY, action=self._say_goodbye, targets=(PAYING,)),
            Row((PAYING,), "all paid", after=0, targets=(GOODBYE,),
                offered=lambda: not self._saved.owed_now and not self._saved.ticket),
            Row((GOODBYE,), "time passes", after=GOODBYE_SECONDS, action=self._move_on, targets=(ATTRACT, MENU),
                offered=lambda: not self.waiting_claim()),
            Row((GOODBYE,), "claim noted", after=CLAIM_SECONDS, action=self._move_on, targets=(ATTRACT, MENU)),
        ))
    # fmt: on

    def row(self, sources: tuple[str, ...], offered: Callable[[], object] = lambda: True) -> Row:
        return Row(sources, "leave", (PAYING, GOODBYE), self.leave, self._label, button=4, offered=offered)

    def _label(self) -> str:
        words = self._dialogue.words
        return words.say("End my turn") if self._saved.tournaments.entrant else words.say("Leave (cash out)")

    def leave(self, ending: Ending = Ending.LEFT) -> str:
        """Finishes the round, and has the cabinet pay what the visit is due."""
        if self._dialogue.state.visit == GOODBYE and not self._saved.in_visit:
            return GOODBYE  # a second press must not wipe the report
        had_stake = self._cabinet.cashier.purse.staked > 0
        self._finish_round()
        remarks = self._games_farewells()
        self._cabinet.end_visit(ending, had_stake, remarks)
        self._dialogue.presentation.cut_short(self._dialogue.now)
        return PAYING if self._saved.owed_now else GOODBYE

    def waiting_claim(self) -> PayoutRecord | None:
        """Returns the claim of the visitor who left last, while it is unpaid."""
        payout = self._latest_payout()
        return payout if payout and payout.claim and payout.owed else None

    def _finish_round(self) -> None:
        playing = self._saved.visit.playing
        if (game := self._games.at(playing)) and playing in game.phases:
            game.finish(self._games.context(game))
            assert not self._cabinet.cashier.purse.staked, f"{game.id} did not settle its round"

    def _games_farewells(self) -> tuple[str, ...]:
        """Has each game forget the visitor, and returns their last words."""
        return tuple(line for game in self._games for line in game.farewell(self._games.context(game)))

    def _say_goodbye(self) -> None:
        self._games_farewells()
        self._dialogue.presentation.cut_short(self._dialogue.now)

    def _move_on(self) -> str:
        self._saved.farewell = None  # so that a restart shows nobody else its claim's number
        return MENU if self._saved.in_visit and self._cabinet.cashier.purse.balance else ATTRACT

    def _latest_payout(self) -> PayoutRecord | None:
        farewell, cashier = self._saved.farewell, self._cabinet.cashier
        visit = farewell.receipt.visit if farewell else cashier.visit.number - 1
        return next((each for each in cashier.payouts.records if each.visit == visit), None)

    def _page(self) -> Page:
        """Says first what the visitor gets, then why, and last the balances."""
        words, payout, farewell = self._dialogue.words, self._latest_payout(), self._saved.farewell
        title = words.say("Thanks for coming to {bar}", bar=self._cabinet.config.bar.name)
        if self._saved.owed_now:
            title = words.say("Paying out")
        scene: Scene | None = Payout(payout.coins_out, payout.owed) if payout else None
        first = _what_you_get(farewell.receipt, words) if farewell else ""
        remarks = [*_reasons(farewell.receipt, words), *farewell.remarks] if farewell else []
        if claim := self.waiting_claim():
            title, scene = words.say("Claim {claim}", claim=claim.claim), Prize(claim.owed, str(claim.claim))
            coins = words.coins(claim.owed)
            first = words.say("Tell the bar the number {claim} to collect {coins}.", claim=claim.claim, coins=coins)
        elif payout and payout.doubtful:
            remarks = [words.say("If your tray is short, tell the attendant.")]
        if farewell and farewell.finished_round and self._saved.last and (game := self._games.last_played):
            scene = game.page(self._games.context(game)).scene or scene
            last_round = words.say("Last round: {result}", result=net_sentence(self._saved.last.net, words))
            first = f"{first} {last_round}"
        balances = _balances(farewell.receipt, words) if farewell else ""
        return Page(title, tuple(filter(None, (first, " ".join(remarks), balances))), scene=scene)


def _what_you_get(receipt: Receipt, words: Words) -> str:
    if receipt.coins:
        return words.plural("You get {n} coin.", "You get {n} coins.", receipt.coins)
    return words.say("No coins are due.")


def _balances(receipt: Receipt, words: Words) -> str:
    bankk, game = words.money(receipt.bankk), words.money(receipt.balance)
    if receipt.mode is Mode.FREE:
        return words.say("Bankk® balance {bankk}. Game balance {game}.", bankk=bankk, game=game)
    return words.say("Game balance {game}.", game=game)


def _reasons(receipt: Receipt, words: Words) -> Iterator[str]:
    """Says why the coins are fewer than the balance, if they are."""
    if receipt.over_cap and receipt.coins:
        yield words.say("That is the most for one visit.")
    elif receipt.over_cap:
        yield words.say("This cabinet gives no prizes.")
    elif receipt.over_pool:
        yield words.say("The house has no more prizes to give for now.")
    elif receipt.given_back:
        yield words.say("The {transfer} from the Bankk® goes back.", transfer=words.money(receipt.given_back))
    if receipt.change and receipt.keeps_change:
        yield words.say("{amount} stays on the meter.", amount=words.money(receipt.change))
    elif receipt.change:
        yield words.say("The odd {amount} is less than a coin.", amount=words.money(receipt.change))
