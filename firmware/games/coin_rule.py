"""Which stakes coin play offers: those whose every result the tray can pay in full."""

from bisect import bisect_left
from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction

Results = Collection[int | Fraction]
"""The net results that a stake can have, in cents."""


@dataclass(frozen=True)
class CoinRule:
    """The owner's bounds on a stake of coin play."""

    coin_value: int
    top_prize: int | None  # coins
    whole_coins: bool  # tokens leave no change on the meter

    @property
    def unit(self) -> int:
        """The cents that every amount must be a multiple of."""
        return self.coin_value if self.whole_coins else 1

    def is_whole(self, results: Results) -> bool:
        return not self.whole_coins or all(net % self.coin_value == 0 for net in results)

    def wins_too_much(self, results: Results) -> bool:
        return self.top_prize is not None and max(results) > self.top_prize * self.coin_value

    def allows(self, results: Results | None) -> bool:
        """Whether a stake is offered. One whose results are not known passes only where there are no bounds."""
        if results is None:
            return self.top_prize is None and not self.whole_coins
        return self.is_whole(results) and not self.wins_too_much(results)

    def stakes(self, table: range, results: Callable[[int], Results]) -> range:
        """Those of a table's stakes that are offered, in a game whose results grow with the stake."""
        multiples = range(table.step, table.stop, table.step)
        step = next((stake for stake in multiples if self.is_whole(results(stake))), None)
        if step is None:
            return range(0)
        whole = range(table.start + -table.start % step, table.stop, step)
        return whole[: bisect_left(whole, True, key=lambda stake: self.wins_too_much(results(stake)))]
