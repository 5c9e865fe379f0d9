"""What the screen says of the limits on a visit's payout, so that none comes as a surprise."""

from msgspec.structs import replace

from firmware.controller.context import Context
from firmware.controller.states import GOODBYE, PAYING
from firmware.controller.view import Balances
from firmware.money.purses import Purses, Winnings
from firmware.text import plural


def balances(context: Context, hide_result: bool) -> Balances:
    cashier, purses = context.cashier, context.cashier.purses
    if hide_result:
        own, gift = context.presentation.unshown_win
        purses = replace(purses, own=purses.own - own, gift=purses.gift - gift)
    return Balances(
        context.bankk if context.visit.checked else None,
        purses.balance,
        purses.coins_due(cashier.limits),
        context.config.money.has_bankk,
        limit_coins=_most_coins(context, purses),
    )


def notice(context: Context) -> str:
    cashier, purses = context.cashier, context.cashier.purses
    if context.state.visit in (PAYING, GOODBYE):
        return ""
    most = _most_coins(context, purses)
    if purses.staked:
        # A double that has to borrow from the Bankk's money puts the whole round under the pool.
        raised = _most_coins(context, purses.stake(min(purses.balance, purses.staked)))
        if (
            raised is not None
            and raised != most
            and raised * cashier.settings.coin_value < purses.own + 4 * purses.staked
        ):
            return f"Raising this bet would use Bankk® money, and limit the visit to {plural(raised, 'coin')}."
    elif cashier.limits.pool == 0 and (purses.gift or (context.bankk and not purses.own)):
        return "The house has no more prizes to give just now, so Bankk® play is for fun."
    elif cashier.coins_due == most:
        return f"Playing this cannot add to your {plural(most, 'coin')}. Press 4 to cash out."
    return ""


def _most_coins(context: Context, purses: Purses) -> int | None:
    """After the round in progress, or else the one that the lever would start."""
    limits = context.cashier.limits
    if (limits.cap is None and limits.pool is None) or not (purses.balance or purses.staked):
        return None
    game = context.game_at(context.visit.playing) or context.game
    seen_by_game = context.for_game(game)
    if not purses.staked:
        purses = purses.stake(min(game.cost(seen_by_game), purses.balance))
    return purses.most_coins(seen_by_game.winnings if purses.own_staked else Winnings.GIFT, limits)
