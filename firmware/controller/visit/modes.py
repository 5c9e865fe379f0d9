"""Changing between free play and coin play."""

from collections.abc import Iterable
from typing import Any

from firmware.controller.context import Context
from firmware.controller.game import Game
from firmware.controller.machine import Transition, TransitionTable
from firmware.controller.states import BALANCE, CLOSED, MENU, RESULT, Layer, Signal
from firmware.money.records import Mode


def begin_free_play(context: Context) -> None:
    """Draws the Bankk's gift, unless free play has begun already."""
    if context.cashier.purse.mode is not Mode.FREE:
        low, high = context.config.money.bankk
        context.cashier.begin_free_play(100 * context.chance.between("bankk", low // 100, high // 100))
        _restart_tally(context)


def _coin_is_due(context: Context) -> bool:
    """Whether a coin waits, and the round that it waited for is over and has been shown."""
    purse = context.cashier.purse
    return purse.waiting > 0 and not purse.staked and not context.presentation.motion


def _begin_coin_play(context: Context) -> None:
    context.visit.free_prize = context.cashier.end_free_play()
    _restart_tally(context)


def _restart_tally(context: Context) -> None:
    """The net result on the screen never adds play money to credit."""
    context.visit.net_before = context.cashier.visit.net


# fmt: off
def table(games: Iterable[Game[Any]]) -> TransitionTable[Context]:
    """Whatever was set going with play money stops first: an open question, or a run of spins."""
    runs = tuple(screen for game in games if game.smallest_stake for screen in game.pauses)
    return TransitionTable(
        {},
        (
            Transition((Layer.PROMPT,), "coin ends free play", on=Signal.CHANGED, targets=(CLOSED,),
                       offered=lambda c: _coin_is_due(c) and not c.state.service),
            Transition(runs, "coin ends free play", on=Signal.CHANGED, targets=(RESULT,), offered=_coin_is_due),
            Transition((BALANCE,), "coin ends free play", on=Signal.CHANGED, targets=(MENU,), offered=_coin_is_due),
            Transition((Layer.VISIT,), "coin ends free play", on=Signal.CHANGED, action=_begin_coin_play,
                       offered=_coin_is_due),
        ),
    )
# fmt: on
