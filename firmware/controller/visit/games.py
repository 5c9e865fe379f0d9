"""The games that the cabinet has, under the settings in force."""

from collections.abc import Iterator
from typing import Any

from firmware.cabinet.cabinet import Cabinet
from firmware.controller.dialogue import Dialogue
from firmware.controller.game import Advisor, Game, GameContext
from firmware.controller.machine import DesignError
from firmware.controller.settings import GameTypes


class Games:
    """Every game, which of them the visitor has chosen, and the context that each plays in."""

    def __init__(self, kinds: GameTypes, dialogue: Dialogue, cabinet: Cabinet, advisor: Advisor) -> None:
        if len({kind.id for kind in kinds}) < len(kinds):
            raise DesignError("two games have the same id")
        self._kinds, self._dialogue, self._cabinet, self._advisor = kinds, dialogue, cabinet, advisor
        self.rebuild()

    def rebuild(self) -> None:
        """Builds the games again, after a change of the settings."""
        self._by_id = {kind.id: kind(self._cabinet.config) for kind in self._kinds}

    def __iter__(self) -> Iterator[Game[Any]]:
        return iter(self._by_id.values())

    def named(self, game_id: str) -> Game[Any] | None:
        return self._by_id.get(game_id)

    def at(self, screen: str) -> Game[Any] | None:
        """Returns the game that is under way on that screen."""
        return next((game for game in self if screen in game.screens), None)

    @property
    def offered(self) -> list[Game[Any]]:
        """Those that are switched on; or, for an entrant, the tournament's alone."""
        state = self._cabinet.saved.tournaments
        if state.running and state.entrant and (game := self.named(state.running.game)):
            return [game]
        return [game for game in self if game.enabled]

    @property
    def chosen(self) -> Game[Any]:
        """The one that Play starts."""
        chosen = self.named(self._cabinet.saved.visit.game or self._cabinet.config.visit.first_game)
        offered = self.offered
        return chosen if chosen and chosen in offered else offered[0]

    @property
    def last_played(self) -> Game[Any] | None:
        last = self._cabinet.saved.last
        return self.named(last.game) if last else None

    @property
    def screens(self) -> tuple[str, ...]:
        """Every screen that belongs to a game."""
        return tuple(screen for game in self for screen in (*game.screens, game.setup_state))

    def choose(self, game: Game[Any]) -> None:
        if game.takes_over_play:
            self._cabinet.saved.visit.game = game.id

    def context(self, game: Game[Any]) -> GameContext:
        """Returns all that the game is allowed to reach."""
        cabinet = self._cabinet
        return GameContext(
            game, cabinet.chance, self._advisor, self._dialogue, cabinet.saved, cabinet.ledger, cabinet.cashier
        )

    def cost(self, game: Game[Any]) -> int:
        return game.cost(self.context(game))

    def set_stake(self, game: Game[Any], cents: int) -> None:
        """Changes the game's `stake_setting` so that a round costs that much."""
        context = self.context(game)
        answer = int(game.chosen(context, game.stake_setting))
        context.keep_answer(game.stake_setting, answer * cents // game.cost(context))

    def play_label(self, game: Game[Any]) -> str:
        """Returns what Play says for the game. It names no stake that is not on offer."""
        context = self.context(game)
        if game.cost(context) and not game.stakes(context):
            return self._dialogue.words.say("Play")
        return game.play_label(context)

    def least_stake(self, game: Game[Any]) -> int:
        """Returns the smallest stake that this visitor is offered at the game, or 0 if there is none."""
        return next(iter(game.stakes(self.context(game))), 0)
