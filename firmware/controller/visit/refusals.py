"""Why not, and what to do next."""

from typing import Any

from firmware.controller.context import Context
from firmware.controller.game import Game
from firmware.money.records import Mode
from hal.interfaces import Ability


def takes_coins(context: Context) -> bool:
    return Ability.TAKES_COINS in context.config.abilities


def least_stake(game: Game[Any], context: Context) -> int | None:
    """The smallest stake that this visitor is offered at the game, if any."""
    return next(iter(game.stakes(context.for_game(game))), None)


def _may_begin_free_play(context: Context) -> bool:
    cashier = context.cashier
    return context.config.money.has_bankk and cashier.purse.mode is not Mode.FREE and not cashier.has_credit


def how_to_add_money(context: Context, cost: int = 0) -> str:
    """Says how to come by money, or by enough of it for a stake of `cost`."""
    words = context.words
    if _may_begin_free_play(context):
        if takes_coins(context):
            return words.say("Press 1 to check your Bankk® balance and 2 to transfer, or insert a coin.")
        return words.say("Press 1 to check your Bankk® balance and 2 to transfer.")
    if context.cashier.purse.mode is Mode.FREE and context.bankk:
        return words.say("Press 2 on the main menu to transfer funds.")
    if not takes_coins(context):
        return words.say("Ask at the bar.")
    if context.cashier.has_credit and cost > context.balance:
        coins = -((context.balance - cost) // context.config.money.coin_value)
        return words.plural("Insert {n} more coin.", "Insert {n} more coins.", coins)
    return words.say("Insert a coin.")


def refuse_if_broke(context: Context) -> str:
    """Once the money has been played down below every stake, only Leave is left."""
    visit, words = context.visit, context.words
    if not visit.has_staked or visit.playing or _may_begin_free_play(context):
        return ""
    is_free = context.cashier.purse.mode is Mode.FREE
    games = (game for game in context.offered_games if not (is_free and game.for_coins) or game is context.game)
    stakes = filter(None, (least_stake(game, context) for game in games))
    if context.balance + (context.bankk if is_free else 0) >= min(stakes, default=0):
        return ""
    if takes_coins(context):
        return words.say(
            "There is not enough left for the smallest stake. Press 4 to leave, or insert coins to play on."
        )
    return words.say("There is not enough left for the smallest stake. Press 4 to leave.")


def refuse_check(context: Context) -> str:
    if context.cashier.has_credit:
        return context.words.say("Free play waits until your credit is spent. Play it, or press 4 to cash it out.")
    return refuse_if_broke(context)


def refuse_transfer(context: Context) -> str:
    if refusal := refuse_check(context):
        return refusal
    if context.cashier.purse.mode is not Mode.FREE:
        return context.words.say("You must check your Bankk® balance before you transfer. Press 1.")
    return "" if context.bankk else context.words.say("The Bankk® is empty. Press 3 to play with your game balance.")


def refuse_game(game: Game[Any], context: Context) -> str:
    """Why a game cannot be chosen: coin play has no stake at it, and it is not free."""
    if context.cashier.purse.mode is None and context.config.money.has_bankk:
        return ""  # free play may yet begin
    seen_by_game = context.for_game(game)
    return (
        ""
        if game.stakes(seen_by_game) or game.has_other_tables
        else game.refusal(seen_by_game, game.cost(seen_by_game))
    )


def refuse_play(game: Game[Any], context: Context) -> str:
    if broke := refuse_if_broke(context):
        return broke
    words, seen_by_game = context.words, context.for_game(game)
    cost = game.cost(seen_by_game)
    if cost and context.balance == 0 and context.cashier.visit.is_empty:
        return f"{words.say('There is no money in the game yet.')} {how_to_add_money(context)}"
    if refusal := game.refusal(seen_by_game, cost):
        return refusal
    if context.balance >= cost:
        return ""
    amounts = {"balance": words.money(context.balance), "cost": words.money(cost)}
    if context.balance < (least_stake(game, context) or cost):
        return f"{words.say('{balance} cannot cover the {cost} stake.', **amounts)} {how_to_add_money(context, cost)}"
    if context.state.visit == game.setup_state:
        return words.say("{balance} cannot cover {cost}. Stake less, or add money.", **amounts)
    return words.say("{balance} cannot cover {cost}. Stake less under Games, or add money.", **amounts)
