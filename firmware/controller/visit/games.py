"""Joins a game to the machine, if it keeps the contract."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from firmware.controller.context import Context
from firmware.controller.game import Game, GameContext, Setting
from firmware.controller.machine import ANY_FREE, DesignError, Transition, TransitionTable, no_action
from firmware.controller.states import GAMES, REMINDER, RESULT, Layer, layer_of
from firmware.controller.visit.leave import leave_row
from firmware.controller.visit.refusals import refuse_game, refuse_play

T = TypeVar("T")


def start_round(game: Game[Any], context: Context) -> str:
    """Unless a reminder is due, which comes first and stakes nothing."""
    visit, every = context.visit, context.config.visit.reminder_minutes
    if every and visit.minutes >= visit.reminded_at + every and game.cost(context.for_game(game)):
        return REMINDER
    return _stake_accounted_for(game, context, game.start(context.for_game(game)))


def _stake_accounted_for(game: Game[Any], context: Context, screen: str) -> str:
    """This fails before the commit, so the visitor's money stays as it was."""
    assert screen in game.phases or not context.cashier.purse.staked, f"{game.id} left its round unsettled"
    return screen


def _check(game: Game[Any]) -> None:
    """Refuses what can be told without playing. The machine itself refuses two rows on one button."""
    own = (*game.screens, game.setup_state)
    if stray := [each for each in own if not each.startswith(f"{game.id}.") or layer_of(each) is not Layer.VISIT]:
        raise DesignError(f"{game.id} cannot have the screen {stray[0]}: name it {game.id}.something")
    if game.phases and type(game).finish is Game.finish:
        raise DesignError(f"{game.id} has phases but no finish(), so Leave would abandon its round unsettled")
    for row in game.transitions():
        if row.on or not set(row.sources) <= set(own) or not set(row.targets) <= {*own, RESULT}:
            raise DesignError(f"{game.id}'s row {row.id} may only lead from its own screens, to them or to RESULT")
        if row.action is no_action and set(row.sources) & set(game.phases) and set(row.targets) - set(game.phases):
            raise DesignError(f"{game.id}'s row {row.id} has no action, so it would abandon the round unsettled")


def _narrowed(game: Game[Any], function: Callable[[GameContext], T]) -> Callable[[Context], T]:
    return lambda context: function(context.for_game(game))


def _own_row(game: Game[Any], row: Transition[GameContext]) -> Transition[Context]:
    def act(context: Context) -> str:
        return _stake_accounted_for(game, context, row.run(context.for_game(game)) or context.state.visit)

    return replace(
        cast(Transition[Context], row),
        action=act,
        label=row.label if isinstance(row.label, str) else _narrowed(game, row.label),
        offered=_narrowed(game, row.offered),
        refusal=_narrowed(game, row.refusal),
    )


def _choose(game: Game[Any], context: Context) -> None:
    if game.takes_over_play:
        context.visit.game = game.id
    for setting in game.settings(context.for_game(game)):
        if setting.asked_first:
            _ask(game, setting.id, context.for_game(game))


def _setting(game: Game[Any], setting_id: str, context: GameContext) -> Setting:
    return next(each for each in game.settings(context) if each.id == setting_id)


def _ask(game: Game[Any], setting_id: str, context: GameContext) -> None:
    question = _setting(game, setting_id, context).question
    context.ask(question, game.chosen(context, setting_id), partial(context.keep_answer, setting_id))


def _setting_label(game: Game[Any], setting_id: str, context: GameContext) -> str:
    setting = _setting(game, setting_id, context)
    return f"{setting.label}: {setting.question.show(game.chosen(context, setting_id))}"


# fmt: off
def game_table(game: Game[Any], context: Context) -> TransitionTable[Context]:
    _check(game)
    setup = game.setup_state
    settings = (
        Transition((setup,), each.id, button=ANY_FREE, action=partial(_ask, game, each.id),
                   label=partial(_setting_label, game, each.id))
        for each in game.settings(context.for_game(game)) if not (each.asked_first or each.stepped)
    )
    return TransitionTable(
        {setup: _narrowed(game, game.setup_page)} | dict.fromkeys(game.screens, _narrowed(game, game.page)),
        (
            Transition((GAMES,), game.id, button=ANY_FREE, label=game.title, action=partial(_choose, game),
                       targets=(setup,), offered=lambda _: game.enabled, refusal=partial(refuse_game, game)),
            Transition((setup,), "play", button=3, lever=True, label=_narrowed(game, game.play_label),
                       action=partial(start_round, game),
                       targets=(*game.screens, setup, *((RESULT, REMINDER) if game.takes_over_play else ())),
                       refusal=partial(refuse_play, game)),
            leave_row((setup, *game.screens)),
            Transition((setup,), "back", button=6, label="Back", targets=(GAMES,)),
            *(_own_row(game, row) for row in (*settings, *game.transitions())),
        ),
    )
# fmt: on
