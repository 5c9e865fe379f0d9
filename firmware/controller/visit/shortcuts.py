"""What the main menu offers in Help's place: a game that the visitor can afford, or a higher bet."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from firmware.controller.context import Context
from firmware.controller.game import Game, Shortcut
from firmware.controller.machine import ANY_FREE, Transition, TransitionTable
from firmware.controller.states import ATTRACT, BALANCE, GAMES, HELP, MENU, RESULT
from firmware.controller.visit.refusals import least_stake


def affordable_game(context: Context) -> Game[Any] | None:
    """For a visitor whose coins will not stretch to the chosen game, one that takes them."""
    balance = context.balance
    if not context.config.screen.enabled or not context.cashier.has_credit:
        return None

    def is_affordable(game: Game[Any]) -> bool:
        return 0 < (least_stake(game, context) or 0) <= balance

    return None if is_affordable(context.game) else next(filter(is_affordable, context.offered_games), None)


def _offer_label(context: Context) -> str:
    game, words = affordable_game(context), context.words
    return f"{words.say(game.title)}: {words.short_money(least_stake(game, context) or 0)}" if game else ""


def _take_offer(context: Context) -> str:
    game = affordable_game(context)
    assert game
    context.visit.game = game.id
    return game.setup_state


def _raise(context: Context) -> Shortcut | None:
    game, last = context.game, context.saved.last
    just_played = last is not None and last.game == game.id and not affordable_game(context)
    return game.next_stake(context.for_game(game)) if just_played else None


def _raise_label(context: Context) -> str:
    shortcut = _raise(context)
    return shortcut.label if shortcut else ""


def _take_raise(context: Context) -> None:
    shortcut = _raise(context)
    assert shortcut
    context.for_game(context.game).keep_answer(shortcut.setting_id, shortcut.answer)


# fmt: off
def table(games: Iterable[Game[Any]]) -> TransitionTable[Context]:
    shortcut = partial(Transition[Context], button=6, instead_of="help")
    return TransitionTable(
        {},
        (
            shortcut((ATTRACT, MENU, BALANCE, RESULT), "offer", label=_offer_label, action=_take_offer,
                     offered=affordable_game, targets=tuple(game.setup_state for game in games)),
            shortcut((RESULT,), "next-bet", label=_raise_label, action=_take_raise, offered=_raise),
            Transition((GAMES,), "help", button=ANY_FREE, label="Help", targets=(HELP,)),
        ),
    )
# fmt: on
