"""Closing a visit."""

from collections.abc import Callable

from firmware.controller.context import Context
from firmware.controller.game import Settlement
from firmware.controller.machine import Transition
from firmware.controller.saved import Farewell, Visit
from firmware.controller.states import GOODBYE, PAYING
from firmware.money.records import Ending
from firmware.text import dollars, plural


def leave_row(sources: tuple[str, ...], offered: Callable[[Context], object] = lambda _: True) -> Transition[Context]:
    label = "Leave (cash out)"
    return Transition(sources, "leave", button=4, label=label, action=leave, targets=(PAYING, GOODBYE), offered=offered)


def leave(context: Context, ending: Ending = Ending.LEFT) -> str:
    """Finishes the round, and turns what the money rule allows into a payout."""
    saved, cashier = context.saved, context.cashier
    if context.state.visit == GOODBYE and not saved.in_visit:
        return GOODBYE  # a second press must not wipe the report
    finished = _finish_round(context)
    receipt, by_attendant = cashier.receipt(), _needs_attendant(context)
    remarks = tuple(line for each in context.games.values() for line in each.farewell(context.for_game(each)))
    saved.farewell = Farewell(receipt, finished, remarks)
    if saved.in_visit or receipt.coins:
        text = f"Visit {receipt.visit:,}: {dollars(receipt.balance)} came to {plural(receipt.coins, 'coin')}."
        context.ledger.note("leave", ending, text, receipt.coins)
        payout = cashier.cash_out(ending, saved.ticket_payout)
        if payout and by_attendant:
            context.payouts.send_to_attendant(payout)
        context.payouts.order()
    saved.visit = Visit()
    context.presentation.cut_short(context.now)
    return PAYING if context.payouts.owed else GOODBYE


def void_round(context: Context) -> None:
    """Gives back a stake whose round cannot go on: its game, or its screen, is gone."""
    game = context.game
    detail = ("The round could not be resumed, so its stake was given back.",)
    context.for_game(game).settle(game.id, Settlement(context.cashier.purse.staked, 0, detail, "void"))
    context.saved.last, context.visit.has_result, context.presentation.outcome = None, False, None


def _finish_round(context: Context) -> bool:
    """Whether there was one with money on it."""
    game, staked = context.game_at(context.visit.playing), context.cashier.purse.staked
    if game and context.visit.playing in game.phases:
        game.finish(context.for_game(game))
        assert not context.cashier.purse.staked, f"{game.id} did not settle its round"
    return staked > 0


def _needs_attendant(context: Context) -> bool:
    """Whether it is a cash prize too large for the hopper to pay."""
    money = context.config.money
    return money.cash and context.cashier.coins_due > money.handpay_above
