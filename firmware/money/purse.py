"""The money rule: one balance, in free play or in coin play, and what Leave pays for it. docs/coins.md states it."""

from typing import NamedTuple

from msgspec import Struct

from firmware.money.records import Mode


class PrizeTerms(NamedTuple):
    """What turns free play's winnings into a prize."""

    coin_value: int
    limit: int | None  # coins; None if there is none


class Purse(Struct, frozen=True, omit_defaults=True):
    """A visitor's money, in cents: play money in free play, and otherwise their own credit."""

    mode: Mode | None = None
    balance: int = 0
    staked: int = 0  # on the open round, and no longer in the balance
    transferred: int = 0  # from the Bankk, in this free play
    waiting: int = 0  # coins and credits that came during free play, and that will end it
    for_fun: bool = False  # free play that can win no prize, whatever the settings allow

    def __post_init__(self) -> None:
        if min(self.balance, self.staked, self.transferred, self.waiting) < 0:
            raise ValueError(f"the purse would be overdrawn: {self}")

    def prize(self, terms: PrizeTerms) -> int:
        """The coins that free play has won so far."""
        if self.mode is not Mode.FREE:
            return 0
        won = max(0, self.balance - self.transferred) // terms.coin_value
        return won if terms.limit is None else min(won, terms.limit)

    def credit(self, terms: PrizeTerms) -> int:
        """The cents that are the visitor's own, or would be if free play ended now."""
        if self.mode is Mode.FREE:
            return self.prize(terms) * terms.coin_value + self.waiting
        return self.balance

    def coins_due(self, terms: PrizeTerms) -> int:
        """What Leave would pay."""
        return self.credit(terms) // terms.coin_value
