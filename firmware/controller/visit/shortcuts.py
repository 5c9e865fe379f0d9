"""What the main menu offers in Help's place: a game that the visitor can afford, or a higher bet."""

from firmware.controller.dialogue import Dialogue
from firmware.controller.game import Shortcut
from firmware.controller.machine import Row, Screens
from firmware.controller.states import ATTRACT, BALANCE, MENU, RESULT
from firmware.controller.visit.advice import Advice
from firmware.controller.visit.games import Games


class Shortcuts:
    """The two rows that may take button 6."""

    def __init__(self, dialogue: Dialogue, games: Games, advice: Advice) -> None:
        self._dialogue, self._games, self._advice = dialogue, games, advice

    # fmt: off
    def screens(self) -> Screens:
        return Screens({}, (
            Row((ATTRACT, MENU, BALANCE, RESULT), "offer", button=6, instead_of="help", label=self._offer_label,
                action=self._take_offer, offered=self._advice.affordable_game,
                targets=tuple(game.setup_state for game in self._games)),
            Row((RESULT,), "next-bet", button=6, instead_of="help", label=self._next_bet_label,
                action=self._take_next_bet, offered=self._next_bet),
        ))
    # fmt: on

    def _offer_label(self) -> str:
        game, words = self._advice.affordable_game(), self._dialogue.words
        return f"{words.say(game.title)}: {words.short_money(self._games.least_stake(game))}" if game else ""

    def _take_offer(self) -> str:
        game = self._advice.affordable_game()
        assert game
        self._games.choose(game)
        return game.setup_state

    def _next_bet(self) -> Shortcut | None:
        game = self._games.chosen
        if game is not self._games.last_played or self._advice.affordable_game():
            return None
        return game.next_stake(self._games.context(game))

    def _next_bet_label(self) -> str:
        shortcut = self._next_bet()
        return shortcut.label if shortcut else ""

    def _take_next_bet(self) -> None:
        shortcut = self._next_bet()
        assert shortcut
        self._games.context(self._games.chosen).keep_answer(shortcut.setting_id, shortcut.answer)
