"""The lever between rounds, which always does the next sensible thing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from firmware.controller.dialogue import Dialogue
from firmware.controller.game import Game
from firmware.controller.machine import Row
from firmware.controller.states import BALANCE
from firmware.controller.visit.advice import Advice
from firmware.controller.visit.games import Games
from firmware.controller.visit.modes import Modes
from firmware.controller.visit.rounds import Rounds
from firmware.money.cashier import Cashier


class Lever:
    """Checks the Bankk, transfers, lowers the bet or plays: whichever brings the visitor closest to a round."""

    def __init__(
        self, dialogue: Dialogue, cashier: Cashier, games: Games, advice: Advice, modes: Modes, rounds: Rounds
    ) -> None:
        self._dialogue, self._cashier, self._games = dialogue, cashier, games
        self._advice, self._modes, self._rounds = advice, modes, rounds

    def row(self, sources: tuple[str, ...], game: Callable[[], Game[Any]], targets: tuple[str, ...]) -> Row:
        """Returns the lever's row for screens from which `game` would be played. Play's button stays as it is."""
        return Row(
            sources,
            "lever",
            lever=True,
            label=partial(self._label, game),
            action=partial(self._pull, game),
            targets=(*targets, BALANCE),
            offered=lambda: self._dialogue.panel.lever,
            refusal=partial(self._refusal, game),
        )

    def _label(self, which: Callable[[], Game[Any]]) -> str:
        game, words = which(), self._dialogue.words
        if self._advice.refuse_if_broke():
            return words.say("Play")
        if self._advice.needs_check(game):
            return words.say("Play for free")
        if cents := self._advice.transfer_for(game):
            return words.say("Transfer {amount}", amount=words.short_money(cents))
        if cents := self._advice.lower_stake(game):
            return words.say("Bet {amount}", amount=words.short_money(cents))
        if game is not self._games.chosen and self._dialogue.state.visit != game.setup_state:
            return f"{words.say(game.title)}: {words.short_money(self._games.cost(game))}"
        return self._games.play_label(game)

    def _refusal(self, which: Callable[[], Game[Any]]) -> str:
        game, advice = which(), self._advice
        has_step_to_take = advice.needs_check(game) or advice.transfer_for(game) or advice.lower_stake(game)
        return advice.refuse_if_broke() if has_step_to_take else advice.refuse_play(game)

    def _pull(self, which: Callable[[], Game[Any]]) -> str:
        game = which()
        if self._advice.needs_check(game):
            self._modes.begin_free_play()
        elif cents := self._advice.transfer_for(game):
            self._cashier.transfer(cents)
        elif cents := self._advice.lower_stake(game):
            self._games.set_stake(game, cents)
        else:
            self._games.choose(game)
            return self._rounds.start(game)
        return game.setup_state if self._dialogue.state.visit == game.setup_state else BALANCE
