"""The money rule: what Leave pays."""

from firmware.config.schema import MoneySettings


def coins_due(money: MoneySettings, game: int, transferred: int, inserted: int) -> int:
    """Whole coins for a game balance, so that no gift from the Bankk reaches the hopper. Amounts are cents."""
    coins = max(0, game - transferred) // money.coin_value
    return coins if money.cash else min(coins, inserted // money.coin_value + money.prize_cap)
