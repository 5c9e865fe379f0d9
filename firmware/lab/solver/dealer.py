"""The exact chance of each way that the dealer can finish, for thousands of shoes at once.

The chance of drawing given cards in a given order does not depend on the order, and its logarithm is a sum
with one term for each card. So the work is two matrix products with an exponential between them.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from firmware.games.blackjack.engine import dealer_hits
from firmware.games.blackjack.rules import Rules
from firmware.lab.shapes import DEALER_ENDS, cards_worth, dealer_end

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Values = tuple[int, ...]  # the values of some cards, in rising order

VALUES = range(1, 11)
_SHOES_AT_ONCE = 48  # keeps the work in the processor's cache
_NEXT_TO_NOTHING = 1e-40  # stands for a card that has run out, since zero has no logarithm


def value_counts(hands: list[Values]) -> Ints:
    """How many cards of each value every hand holds."""
    return np.array([[hand.count(value) for value in VALUES] for hand in hands])


class Dealer:
    """Every way that the dealer can draw. A `start` is what the player sees: one card, or both if exposed."""

    def __init__(self, rules: Rules) -> None:
        self.starts = list(combinations_with_replacement(VALUES, 2 if rules.dealer_cards_up else 1))
        self.start_counts = value_counts(self.starts)
        self._start_orders = np.array([len(set(start)) for start in self.starts])
        orders = _orders_by_final_hand(rules, self.starts)
        by_end: list[list[Values]] = [[] for _ in DEALER_ENDS]
        for final in orders:
            by_end[dealer_end(cards_worth(final))].append(final)
        self._finals = _Draws([final for finals in by_end for final in finals])
        self._openings = _Draws(self.starts)
        self._end_limits = np.cumsum([len(finals) for finals in by_end])[:-1]
        self._orders = [
            np.array([[orders[final][start] for start in range(len(self.starts))] for final in finals], float)
            for finals in by_end
        ]

    def start_chances(self, shoe: Ints) -> Floats:
        chances: Floats = self._openings.chances(shoe[None])[0] * self._start_orders
        return chances

    def end_chances(self, shoes: Ints) -> Floats:
        """The chance of each end, by shoe and start. Each shoe still holds the start's cards."""
        blocks = np.array_split(shoes, len(shoes) // _SHOES_AT_ONCE + 1)
        chances: Floats = np.concatenate(list(map(self._with_start, blocks)))
        return chances / self._openings.chances(shoes)[..., None]

    def mean_by_next_card(self, shoes: Ints, amounts: Floats) -> Floats:
        """The sum of `amounts` (by shoe, start and end) times their chances, by the card that would come next."""
        sums, finals = np.zeros(len(VALUES)), self._finals.counts
        amounts = amounts / self._openings.chances(shoes)[..., None]
        for first in range(0, len(shoes), _SHOES_AT_ONCE):
            block, paid = shoes[first : first + _SHOES_AT_ONCE], amounts[first : first + _SHOES_AT_ONCE]
            shares = np.hstack([paid[..., end] @ orders.T for end, orders in enumerate(self._orders)])
            shares *= self._finals.chances(block) / np.maximum(block.sum(axis=1)[:, None] - finals.sum(axis=1), 1)
            sums += shares.sum(axis=1) @ block - shares.sum(axis=0) @ finals
        return sums

    def _with_start(self, shoes: Ints) -> Floats:
        by_end = np.split(self._finals.chances(shoes), self._end_limits, axis=1)
        return np.stack([finals @ orders for finals, orders in zip(by_end, self._orders, strict=True)], axis=2)


@lru_cache(maxsize=4)
def dealer_for(rules: Rules) -> Dealer:
    return Dealer(rules)


class _Draws:
    """Some hands, laid out so that one matrix product gives their chances from many shoes."""

    def __init__(self, hands: list[Values]) -> None:
        self.counts = value_counts(hands)
        # The last column counts cards of any value: it gives the denominators.
        counts = np.column_stack([self.counts, self.counts.sum(axis=1)])
        terms = [(column, gone) for column, most in enumerate(counts.max(axis=0)) for gone in range(most)]
        self._column, self._gone = np.array(terms).T
        self._divides = self._column == len(VALUES)
        self._uses = np.where(self._divides, -1.0, 1.0)[:, None] * (counts[:, self._column] > self._gone).T

    def chances(self, shoes: Ints) -> Floats:
        """By shoe and hand: the chance of drawing that hand in one particular order."""
        left = np.column_stack([shoes, shoes.sum(axis=1)])[:, self._column] - self._gone
        logs: Floats = np.log(np.maximum(left, np.where(self._divides, 1, _NEXT_TO_NOTHING))) @ self._uses
        return np.exp(logs, out=logs)


def _orders_by_final_hand(rules: Rules, starts: list[Values]) -> dict[Values, Counter[int]]:
    """In how many orders the dealer can draw to each final hand from each start."""
    finals = {}
    drawing = {start: Counter({index: 1}) for index, start in enumerate(starts)}
    while drawing:
        longer: dict[Values, Counter[int]] = defaultdict(Counter)
        for hand, orders in drawing.items():
            if dealer_hits(rules, cards_worth(hand)):
                for value in VALUES:
                    longer[tuple(sorted((*hand, value)))].update(orders)
            else:
                finals[hand] = orders
        drawing = longer
    return finals
