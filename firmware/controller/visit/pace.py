"""Helps a visitor to keep track: the visit's time and net result, the reminder, and the slowest pace."""

from collections.abc import Iterable
from typing import Any

from firmware.controller.context import Context
from firmware.controller.game import Game
from firmware.controller.machine import Transition, TransitionTable
from firmware.controller.states import ATTRACT, REMINDER, RESULT
from firmware.controller.view import Page, Session
from firmware.controller.visit.games import start_round
from firmware.controller.visit.leave import leave_row
from firmware.controller.visit.refusals import refuse_play
from firmware.text import dollars, plural


class Pacer:
    """The visit's own clock. It counts whole minutes into the books, so a restart loses less than one."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._minute_began = self._round_began = context.now

    def tick(self) -> None:
        context, state = self._context, self._context.state
        if not context.saved.in_visit or state.visit == ATTRACT or state.tilt or state.service:
            self._minute_began = context.now
        elif minutes := int((context.now - self._minute_began) // 60):
            context.visit.minutes += minutes
            self._minute_began += 60 * minutes

    def before_row(self) -> None:
        if not self._context.cashier.purse.staked:
            self._round_began = self._context.now

    def after_row(self) -> None:
        """Once a staked round has ended, the buttons wait until it has taken its least time."""
        presentation = self._context.presentation
        if presentation.outcome and presentation.outcome.stake:
            presentation.hold_until(self._round_began + self._context.config.visit.round_seconds)


def session(context: Context, hide_result: bool) -> Session | None:
    visit, outcome = context.visit, context.presentation.outcome
    if not visit.has_staked:
        return None
    return Session(visit.minutes, _net(context) - (outcome.net if outcome and hide_result else 0))


def _net(context: Context) -> int:
    return context.cashier.visit.net - context.visit.net_before


def _reminder(context: Context) -> Page:
    net, played = _net(context), plural(context.visit.minutes, "minute")
    standing = f"{dollars(abs(net))} {'up' if net > 0 else 'down'}" if net else "even"
    return Page("Time for a break?", (f"You have played for {played}.", f"You are {standing}."))


def _play_on(context: Context) -> str:
    context.visit.reminded_at = context.visit.minutes
    return start_round(context.game, context)


# fmt: off
def table(games: Iterable[Game[Any]]) -> TransitionTable[Context]:
    """Playing on is not on the lever or on Play's button, so that it cannot be answered out of habit."""
    under_way = (screen for game in games for screen in (*game.screens, game.setup_state))
    return TransitionTable(
        {REMINDER: _reminder},
        (
            Transition((REMINDER,), "play-on", button=1, label="Play on", action=_play_on,
                       targets=(RESULT, *under_way), refusal=lambda c: refuse_play(c.game, c)),
            leave_row((REMINDER,)),
        ),
    )
# fmt: on
