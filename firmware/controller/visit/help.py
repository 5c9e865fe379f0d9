"""The help pages: each game's rules, and how the money works for this visitor."""

from collections.abc import Iterator

from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens
from firmware.controller.states import GAMES, HELP
from firmware.controller.view import Page
from firmware.controller.visit.games import Games
from firmware.money.cashier import Cashier
from firmware.money.records import Mode
from firmware.words import phrase


class HelpScreen:
    """Pages through the chosen game, then the money, then the other games."""

    def __init__(self, dialogue: Dialogue, cashier: Cashier, games: Games, takes_coins: bool) -> None:
        self._dialogue, self._cashier, self._games, self._takes_coins = dialogue, cashier, games, takes_coins

    def screens(self) -> Screens:
        rows = (
            Row((GAMES,), "help", button=ANY_FREE, label=phrase("Help"), targets=(HELP,)),
            Row((HELP,), "help", button=6, label=phrase("More help"), action=self._dialogue.turn_page),
        )
        return Screens({HELP: self._page}, rows)

    def _page(self) -> Page:
        chosen = self._games.chosen
        game = self._dialogue.current([chosen, None, *(each for each in self._games.offered if each is not chosen)])
        return game.rules_page(self._games.context(game)) if game else self._money_page()

    def _money_page(self) -> Page:
        money, words, mode = self._cashier.settings, self._dialogue.words, self._cashier.purse.mode
        lines: list[str] = []
        if money.has_bankk and mode is not Mode.COINS:
            lines += self._free_play()
        if mode is Mode.FREE:
            if self._takes_coins:
                lines.append(words.say("A coin ends free play, and your prize joins it as credit."))
        elif self._takes_coins or mode is Mode.COINS or not money.has_bankk:
            lines += self._coin_play()
        if money.cash:
            lines.append(words.say("Credit never times out. Less than a coin stays on the meter."))
        else:
            lines.append(words.say("Coins have no cash value. If you walk away, you are cashed out."))
        return Page(words.say("How the money works"), tuple(lines))

    def _free_play(self) -> Iterator[str]:
        money, words, limit = self._cashier.settings, self._dialogue.words, self._cashier.prize_terms.limit
        low, high = map(words.short_money, money.bankk)
        coin = words.short_money(money.coin_value)
        yield words.say("Free play: the Bankk® gives you {low} to {high} of play money.", low=low, high=high)
        yield words.say("Check it (1), transfer some to the game (2), then play (3).")
        if limit == 0:
            yield words.say("The house has no prizes to give just now, so free play is for fun.")
        elif limit is None:
            yield words.say("Leave (4) pays a coin for each {coin} that you win.", coin=coin)
        else:
            yield words.say(
                "Leave (4) pays a coin for each {coin} won, up to {coins}.", coin=coin, coins=words.coins(limit)
            )

    def _coin_play(self) -> Iterator[str]:
        money, words = self._cashier.settings, self._dialogue.words
        coin = words.short_money(money.coin_value)
        yield words.say("Coin play: a coin is {coin} of credit, and Leave (4) pays it all.", coin=coin)
        if money.top_prize != "none":
            yield words.say("No stake is offered that could win more than {coins}.", coins=words.coins(money.top_prize))
        if money.has_bankk and self._cashier.purse.mode is Mode.COINS:
            yield words.say("Once your credit is spent, Check (1) begins free play.")
