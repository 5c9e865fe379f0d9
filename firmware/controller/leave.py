"""Closing a visit."""

from firmware.controller.context import Context
from firmware.controller.game import net_sentence
from firmware.controller.saved import Payment, Visit
from firmware.controller.states import GOODBYE, PAYING
from firmware.controller.tilts import Tilt, raise_tilt
from firmware.money.ledger import Count, Movement
from firmware.text import dollars, plural

LEAVE_LABEL = "Leave (cash out)"


def leave(context: Context) -> str:
    """Finishes the round, reports both balances, and turns what the rule allows into coins owed."""
    saved, money, ledger = context.saved, context.config.money, context.ledger
    if context.screen == GOODBYE and context.visit == Visit():
        return GOODBYE  # a second press must not wipe the report
    last_round = _finish_round(context)
    bankk, game = context.bankk, context.balance
    coins = context.leave_coins(game)
    balances = f"Game balance {dollars(game)}."
    if context.visit.checked:
        balances = f"Bankk® balance {dollars(bankk)}. {balances}"
    remarks = [*last_round, _reckoning(context, game, coins)]
    remarks += [line for each in context.games.values() for line in each.farewell(context)]

    ledger.move(Movement.CASH_OUT, coins * money.coin_value)
    ledger.move(Movement.GIFT_RETURNED, bankk)
    if not money.cash:
        ledger.move(Movement.FORFEIT, context.balance)
    if context.visit != Visit():
        saved.meters.add(Count.VISITS, 1)
        ledger.note("leave", "", balances, coins)
    saved.visit = Visit()
    if not saved.payment.owed:
        saved.payment = Payment()
    saved.payment.report = balances, " ".join(remarks)
    saved.payment.owed += coins
    context.prompt = context.motion = context.outcome = None
    context.deaf_until = context.now
    if money.cash and coins > money.handpay_above:
        raise_tilt(context, Tilt.HANDPAY)
    return PAYING if saved.payment.owed else GOODBYE


def _finish_round(context: Context) -> list[str]:
    game = next((game for game in context.games.values() if context.visit.playing in game.phases), None)
    if game is None:
        return []
    staked = context.visit.wagered
    game.finish(context)
    return [f"Last round: {net_sentence(context.saved.last.net)}"] if staked and context.saved.last else []


def _reckoning(context: Context, game: int, coins: int) -> str:
    money, transferred = context.config.money, context.visit.transferred
    paid = f"That pays {plural(coins, 'coin')}" if coins else "No coins are due"
    left = max(0, game - transferred) - coins * money.coin_value
    if money.cash and left:
        return f"{paid}; {dollars(left)} stays on the meter."
    if left >= money.coin_value:
        return f"{paid}, the most for one visit."
    return f"{paid}: the {dollars(transferred)} from the Bankk® goes back." if transferred else f"{paid}."
