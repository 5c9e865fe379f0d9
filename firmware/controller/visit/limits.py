"""What the meters show, and what the screen says of free play's limit, so that it comes as no surprise."""

from msgspec.structs import replace

from firmware.controller.context import Context
from firmware.controller.states import GOODBYE, MENU, PAYING, RESULT
from firmware.controller.view import Balances
from firmware.money.records import Mode


def balances(context: Context, hide_result: bool) -> Balances:
    purse, terms, outcome = context.cashier.purse, context.cashier.prize_terms, context.presentation.outcome
    if hide_result and outcome:
        purse = replace(purse, balance=max(0, purse.balance - outcome.wagered - outcome.net))
    is_free = purse.mode is Mode.FREE
    return Balances(
        bankk=context.bankk if is_free else None,
        game=purse.balance,
        leave_coins=purse.coins_due(terms),
        has_bankk=context.config.money.has_bankk,
        mode=purse.mode,
        prize_coins=purse.prize(terms),
        limit_coins=terms.limit if is_free else None,
        waiting=purse.waiting,
    )


def notice(context: Context) -> str:
    purse, terms, words = context.cashier.purse, context.cashier.prize_terms, context.words
    if purse.mode is None or context.state.visit in (PAYING, GOODBYE):
        return ""
    if purse.mode is Mode.COINS:
        return _why_coin_play(context)
    if purse.waiting:
        return words.say(
            "Your {amount} is safe. It joins your credit when this round ends.", amount=words.short_money(purse.waiting)
        )
    if purse.staked:
        return ""
    if terms.limit == 0:
        return words.say("The house has no prizes to give just now, so free play is for fun.")
    if purse.prize(terms) == terms.limit:
        return words.say("Your prize is at its limit of {coins}. Press 4 to cash out.", coins=words.coins(terms.limit))
    return ""


def _why_coin_play(context: Context) -> str:
    words, prize = context.words, context.visit.free_prize
    if prize is None or context.state.screen not in (MENU, RESULT):
        return ""
    if prize == 0:
        return words.say("Free play is over, and the play money has gone.")
    return words.say("Free play is over. Its prize of {coins} is now in your credit.", coins=words.coins(prize))
