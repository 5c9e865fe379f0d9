"""Tells a visitor what to do next, and why a button is dark."""

from typing import Any

from firmware.cabinet.cabinet import Cabinet
from firmware.controller.dialogue import Dialogue
from firmware.controller.game import Game
from firmware.controller.states import BALANCE
from firmware.controller.visit.games import Games
from firmware.money.records import Mode
from firmware.words import phrase
from hal.interfaces import Ability

USUAL_TRANSFER = 2000


class Advice:
    """Reads the visitor's money against the games' stakes. Each `refuse_` method returns a reason, or nothing."""

    def __init__(self, dialogue: Dialogue, cabinet: Cabinet, games: Games) -> None:
        self._dialogue, self._saved, self._cashier, self._games = dialogue, cabinet.saved, cabinet.cashier, games
        self.takes_coins = Ability.TAKES_COINS in cabinet.config.abilities
        self.has_screen = cabinet.config.screen.enabled

    def next_step(self) -> str:
        """Says the one thing that gets this visitor closer to a round of the chosen game."""
        game, words, has_credit = self._games.chosen, self._dialogue.words, self._cashier.has_credit
        cost = self._games.cost(game)
        if has_credit and (refusal := game.refusal(self._games.context(game), cost)):
            return refusal
        if self._balance >= cost:
            return self._how_to_play(game)
        if self._dialogue.panel.lever and (step := self._lever_step(game)):
            return step
        if not (has_credit and self.takes_coins):
            return self._how_to_add_money()
        coins, title = self._coins_short_of(cost), words.say(game.title)
        if not (other := self.affordable_game()):
            return words.plural(
                "Insert {n} more coin for {game}.", "Insert {n} more coins for {game}.", coins, game=title
            )
        return words.plural(
            "Insert {n} more coin for {game}, or play {other} for {stake}.",
            "Insert {n} more coins for {game}, or play {other} for {stake}.",
            coins,
            game=title,
            other=words.say(other.title),
            stake=words.short_money(self._games.least_stake(other)),
        )

    def affordable_game(self) -> Game[Any] | None:
        """Returns a game that takes this visitor's coins, if they will not stretch to the chosen one."""
        chosen = self._games.chosen
        if not (self.has_screen and self._cashier.has_credit and self._games.cost(chosen)) or self._can_afford(chosen):
            return None
        one_coin_games_first = sorted(self._games.offered, key=lambda game: not game.for_coins)
        return next(filter(self._can_afford, one_coin_games_first), None)

    def lever_game(self) -> Game[Any]:
        """Returns the game that the lever plays from the main menu: the chosen one, or one that the coins cover."""
        other = self.affordable_game()
        return other if other and self._games.cost(other) and not self.refuse_play(other) else self._games.chosen

    def needs_check(self, game: Game[Any]) -> bool:
        """Says whether the game needs money, and the way to some is to begin free play."""
        return self._may_begin_free_play and self._games.cost(game) > 0

    def transfer_for(self, game: Game[Any]) -> int:
        """Returns the cents that the lever would transfer for a round of the game, or 0 if a transfer is no help."""
        short, bankk = self._games.cost(game) - self._balance, self._cashier.bankk
        return min(max(USUAL_TRANSFER, short), bankk) if 0 < short <= bankk else 0

    def lower_stake(self, game: Game[Any]) -> int:
        """Returns the most that the money covers at the game, if it does not cover the chosen stake; or else 0."""
        if not game.stake_setting or self._games.cost(game) <= self._balance:
            return 0
        context = self._games.context(game)
        most = max((stake for stake in game.stakes(context) if stake <= self._balance), default=0)
        return 0 if game.refusal(context, most) else most

    def turn_is_over(self) -> bool:
        """Says whether an entrant in a tournament has run out of rounds, or of play money."""
        rounds_left = self._saved.tournaments.rounds_left(self._cashier)
        if rounds_left is None or self._saved.visit.playing:
            return False
        return rounds_left <= 0 or not self._can_afford(self._games.chosen)

    def refuse_if_broke(self) -> str:
        """Once the money has been played down below every stake, only Leave is left."""
        visit, words, games = self._saved.visit, self._dialogue.words, self._games
        if self.turn_is_over():
            return words.say("Your turn is over. Press 4 to see your place.")
        if not visit.has_staked or visit.playing or self._may_begin_free_play:
            return ""
        is_free = self._cashier.purse.mode is Mode.FREE
        playable = (game for game in games.offered if game is games.chosen or not (is_free and game.for_coins))
        smallest = min(filter(None, map(games.least_stake, playable)), default=0)
        if self._balance + self._cashier.bankk >= smallest:
            return ""
        if self.takes_coins:
            return words.say(
                "There is not enough left for the smallest stake. Press 4 to leave, or insert coins to play on."
            )
        return words.say("There is not enough left for the smallest stake. Press 4 to leave.")

    def refuse_check(self) -> str:
        if self._saved.tournaments.entrant or self._saved.awaits_entrant:
            return self._dialogue.words.say("There is no Bankk® during the tournament.")
        if self._cashier.has_credit:
            return self._dialogue.words.say(
                "Free play waits until your credit is spent. Play it, or press 4 to cash it out."
            )
        return self.refuse_if_broke()

    def refuse_transfer(self) -> str:
        words = self._dialogue.words
        if refusal := self.refuse_check():
            return refusal
        if self._cashier.purse.mode is not Mode.FREE:
            return words.say("You must check your Bankk® balance before you transfer. Press 1.")
        return "" if self._cashier.bankk else words.say("The Bankk® is empty. Press 3 to play with your game balance.")

    def refuse_game(self, game: Game[Any]) -> str:
        """A game cannot be chosen if coin play has no stake at it, and it is not free."""
        context = self._games.context(game)
        may_yet_be_free_play = self._cashier.purse.mode is None and self._cashier.settings.has_bankk
        if may_yet_be_free_play or game.stakes(context) or game.has_other_tables:
            return ""
        return game.refusal(context, game.cost(context))

    def refuse_play(self, game: Game[Any]) -> str:
        words, cost = self._dialogue.words, self._games.cost(game)
        if broke := self.refuse_if_broke():
            return broke
        if self._saved.awaits_entrant:
            return words.say("The tournament is next. One moment.")
        if self._saved.tournaments.entrant and not cost:
            return words.say("Choose a stake first.")
        if cost and self._balance == 0 and self._cashier.visit.is_empty:
            return f"{words.say('There is no money in the game yet.')} {self._how_to_add_money()}"
        if refusal := game.refusal(self._games.context(game), cost):
            return refusal
        if self._balance >= cost:
            return ""
        amounts = {"balance": words.money(self._balance), "cost": words.money(cost)}
        if not self._can_afford(game):
            return f"{words.say('{balance} cannot cover the {cost} stake.', **amounts)} {self._how_to_add_money(cost)}"
        if self._dialogue.state.visit == game.setup_state:
            return words.say("{balance} cannot cover {cost}. Stake less, or add money.", **amounts)
        return words.say("{balance} cannot cover {cost}. Stake less under Games, or add money.", **amounts)

    @property
    def _balance(self) -> int:
        return self._cashier.purse.balance

    @property
    def _may_begin_free_play(self) -> bool:
        cashier = self._cashier
        if self._saved.awaits_entrant:
            return False
        return cashier.settings.has_bankk and cashier.purse.mode is not Mode.FREE and not cashier.has_credit

    def _can_afford(self, game: Game[Any]) -> bool:
        return 0 < self._games.least_stake(game) <= self._balance

    def _coins_short_of(self, cost: int) -> int:
        whole, part = divmod(cost - self._balance, self._cashier.settings.coin_value)
        return whole + 1 if part else whole

    def _lever_step(self, game: Game[Any]) -> str:
        words = self._dialogue.words
        if self.needs_check(game) and self.takes_coins:
            return words.say("Pull the lever to play for free, or insert a coin.")
        if self.needs_check(game):
            return words.say("Pull the lever to play for free.")
        if cents := self.transfer_for(game):
            amount = words.short_money(cents)
            return words.say("Pull the lever to transfer {amount}, or press 2 for another amount.", amount=amount)
        if cents := self.lower_stake(game):
            return words.say("Pull the lever to lower the bet to {amount}.", amount=words.short_money(cents))
        return ""

    def _how_to_play(self, game: Game[Any]) -> str:
        panel, words = self._dialogue.panel, self._dialogue.words
        games_are_behind_check = (
            panel.buttons == 4 and self._cashier.settings.has_bankk and not self._cashier.has_credit
        )
        if not self.has_screen:
            with_lever, without = phrase("Pull the lever to play {game}."), phrase("Press 3 to play {game}.")
        elif games_are_behind_check and self._dialogue.state.visit != BALANCE:
            with_lever = phrase("Pull the lever to play {game}, or press {button} twice for other games.")
            without = phrase("Press 3 to play {game}, or press {button} twice for other games.")
        else:
            with_lever = phrase("Pull the lever to play {game}, or press {button} for other games.")
            without = phrase("Press 3 to play {game}, or press {button} for other games.")
        games_button = 5 if panel.buttons > 4 else 1
        return words.say(with_lever if panel.lever else without, game=words.say(game.title), button=games_button)

    def _how_to_add_money(self, cost: int = 0) -> str:
        """Says how to come by money, or by enough of it for a stake of `cost`."""
        words = self._dialogue.words
        if self._saved.tournaments.entrant:
            return words.say("Stake less.")
        if self._may_begin_free_play and self.takes_coins:
            return words.say("Press 1 to check your Bankk® balance and 2 to transfer, or insert a coin.")
        if self._may_begin_free_play:
            return words.say("Press 1 to check your Bankk® balance and 2 to transfer.")
        if self._cashier.bankk:
            return words.say("Press 2 on the main menu to transfer funds.")
        if not self.takes_coins:
            return words.say("Ask at the bar.")
        if self._cashier.has_credit and cost > self._balance:
            return words.plural("Insert {n} more coin.", "Insert {n} more coins.", self._coins_short_of(cost))
        return words.say("Insert a coin.")
