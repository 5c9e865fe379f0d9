"""Joins each game to the machine, if it keeps the contract."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from firmware.controller.dialogue import Dialogue
from firmware.controller.game import Game, GameContext, Setting
from firmware.controller.machine import ANY_FREE, DesignError, Row, Screens, Transition, back_row, no_action
from firmware.controller.states import GAMES, REMINDER, RESULT, Layer, layer_of
from firmware.controller.visit.advice import Advice
from firmware.controller.visit.games import Games
from firmware.controller.visit.leave import LeaveScreens
from firmware.controller.visit.lever import Lever
from firmware.controller.visit.rounds import Rounds

T = TypeVar("T")


class GameScreens:
    """One game's set-up screen, and its own screens and rows, each given the game's context."""

    def __init__(
        self,
        game: Game[Any],
        dialogue: Dialogue,
        games: Games,
        rounds: Rounds,
        advice: Advice,
        lever: Lever,
        leave: LeaveScreens,
    ) -> None:
        _check_contract(game)
        self._game, self._dialogue, self._games = game, dialogue, games
        self._rounds, self._advice, self._lever, self._leave = rounds, advice, lever, leave

    # fmt: off
    def screens(self) -> Screens:
        game, setup = self._game, self._game.setup_state
        pages = {setup: self._given(game.setup_page)} | dict.fromkeys(game.screens, self._given(game.page))
        after_play = (*game.screens, setup, *((RESULT, REMINDER) if game.takes_over_play else ()))
        return Screens(pages, (
            Row((GAMES,), game.id, button=ANY_FREE, label=game.title, action=self._choose, targets=(setup,),
                offered=lambda: game in self._games.offered, refusal=partial(self._advice.refuse_game, game)),
            Row((setup,), "play", button=3, label=partial(self._games.play_label, game), targets=after_play,
                action=partial(self._rounds.start, game), refusal=partial(self._advice.refuse_play, game)),
            self._lever.row((setup,), lambda: game, after_play),
            self._leave.row((setup, *game.screens)),
            back_row((setup,), GAMES),
            *(Row((setup,), each.id, button=ANY_FREE, label=partial(self._setting_label, each.id),
                  action=partial(self._ask, each.id))
              for each in game.settings(self._context) if not (each.asked_first or each.stepped)),
            *map(self._own_row, game.transitions()),
        ))
    # fmt: on

    @property
    def _context(self) -> GameContext:
        return self._games.context(self._game)

    def _given(self, function: Callable[[GameContext], T]) -> Callable[[], T]:
        return lambda: function(self._context)

    def _own_row(self, row: Transition[GameContext]) -> Row:
        def act() -> str:
            return self._rounds.checked(self._game, row.run(self._context) or self._dialogue.state.visit)

        return replace(
            cast(Row, row),
            action=act,
            label=row.label if isinstance(row.label, str) else self._given(row.label),
            offered=self._given(row.offered),
            refusal=self._given(row.refusal),
        )

    def _choose(self) -> None:
        self._games.choose(self._game)
        for setting in self._game.settings(self._context):
            if setting.asked_first:
                self._ask(setting.id)

    def _setting(self, setting_id: str) -> Setting:
        return next(each for each in self._game.settings(self._context) if each.id == setting_id)

    def _ask(self, setting_id: str) -> None:
        answer = self._game.chosen(self._context, setting_id)
        self._dialogue.ask(self._setting(setting_id).question, answer, partial(self._context.keep_answer, setting_id))

    def _setting_label(self, setting_id: str) -> str:
        setting, answer = self._setting(setting_id), self._game.chosen(self._context, setting_id)
        return f"{setting.label}: {setting.question.show(answer, self._dialogue.words)}"


def _check_contract(game: Game[Any]) -> None:
    """Refuses what can be told without playing. The machine itself refuses two rows on one button."""
    own = (*game.screens, game.setup_state)
    for screen in own:
        if not screen.startswith(f"{game.id}.") or layer_of(screen) is not Layer.VISIT:
            raise DesignError(f"{game.id} cannot have the screen {screen}: name it {game.id}.something")
    if game.phases and type(game).finish is Game.finish:
        raise DesignError(f"{game.id} has phases but no finish(), so Leave would abandon its round unsettled")
    for row in game.transitions():
        if row.on or not set(row.sources) <= set(own) or not set(row.targets) <= {*own, RESULT}:
            raise DesignError(f"{game.id}'s row {row.id} may only lead from its own screens, to them or to RESULT")
        leaves_a_phase = set(row.sources) & set(game.phases) and set(row.targets) - set(game.phases)
        if leaves_a_phase and row.action is no_action:
            raise DesignError(f"{game.id}'s row {row.id} has no action, so it would abandon the round unsettled")
