"""What happens to a visit from outside: a restart, a coin, a tilt, and the attendant ending it."""

from collections.abc import Iterable
from typing import Any

from firmware.controller.coins.tilts import tilt_page
from firmware.controller.context import Context
from firmware.controller.game import Game
from firmware.controller.machine import Transition, TransitionTable
from firmware.controller.saved import Pin
from firmware.controller.states import (
    ATTRACT,
    CLEARED,
    GOODBYE,
    MENU,
    PAYING,
    RESULT,
    STARTING,
    TILT,
    Layer,
    Signal,
)
from firmware.controller.view import Page
from firmware.controller.visit.farewell import waiting_claim
from firmware.controller.visit.leave import leave_row, void_round


def _resume(context: Context) -> str:
    saved, visit = context.saved, context.visit
    if context.config.panel.key:
        saved.pin = Pin()  # so that fitting a key for one start rescues a forgotten PIN
    context.intake.resume()
    context.payouts.resume()
    if game := context.game_at(visit.playing):
        # Version 0.1 stored no terms, so its run of spins may belong to a game that is now off, and unchecked.
        if visit.playing in game.phases or game.enabled:
            return visit.playing
    elif context.cashier.purse.staked:
        void_round(context)
    if not saved.in_visit:
        unseen_claim = saved.farewell and waiting_claim(context)
        return PAYING if context.payouts.owed or saved.visitors_ticket else GOODBYE if unseen_claim else ATTRACT
    return RESULT if visit.has_result else MENU


def _tilt_page(context: Context) -> Page:
    doubtful = any(each.owed for each in context.payouts.doubtful)
    return tilt_page(context.saved.tilts, context.payouts.owed, context.balance, doubtful, context.cashier.purse.staked)


# fmt: off
def table(games: Iterable[Game[Any]]) -> TransitionTable[Context]:
    under_way = (screen for game in games for screen in game.screens)
    return TransitionTable(
        {STARTING: lambda _: Page("Starting"), TILT: _tilt_page},
        (
            Transition((STARTING,), "resume", on=Signal.STARTED, action=_resume,
                       targets=(ATTRACT, MENU, RESULT, PAYING, GOODBYE, *under_way)),
            Transition((ATTRACT, GOODBYE), "coin", on=Signal.COIN, targets=(MENU,)),
            Transition((Layer.VISIT,), "paid by hand", on=Signal.SENT_AWAY, targets=(PAYING,)),
            Transition((Layer.VISIT,), "fault", on=Signal.CHANGED, targets=(TILT,),
                       offered=lambda c: c.saved.tilts and not c.state.tilt),
            Transition((TILT,), "no tilt left", on=Signal.CHANGED, targets=(CLEARED,),
                       offered=lambda c: not c.saved.tilts),
            leave_row((TILT,), offered=lambda c: c.saved.in_visit),
        ),
    )
# fmt: on
