"""Every hand that a player can hold without busting, and what the rules say about each."""

from collections.abc import Hashable
from functools import cache, lru_cache, reduce
from itertools import product
from math import perm, prod

import numpy as np
from msgspec.structs import replace

from firmware.games.blackjack.cards import RANKS, SUIT_LETTERS
from firmware.games.blackjack.engine import Hand, Move, allowed_moves
from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import Chart
from firmware.lab.shapes import MOVES, cards_worth, payoffs, shape, suits_matter
from firmware.lab.solver.dealer import VALUES, Floats, Ints, Values, value_counts

BUST = -1


class Hands:
    """The hands that grow from nothing, or from one card of a split pair. The first is that root."""

    def __init__(self, rules: Rules, split_value: int | None = None) -> None:
        root = () if split_value is None else (split_value,)
        self.is_split = bool(root)
        drawn, self.counts, self.after = _family(root)
        self.size = self.counts.sum(axis=1)
        hard_total = self.counts @ np.array(VALUES)
        self.by_rising_total = [np.flatnonzero(hard_total == total) for total in np.unique(hard_total)]
        examples: dict[Hashable, tuple[int, Hand]] = {}
        hands = (Hand(cards_worth(root + values), split=bool(root)) for values in drawn)
        self.shape = np.array([examples.setdefault(shape(rules, h), (len(examples), h))[0] for h in hands])
        self.examples = [hand for _, hand in examples.values()]
        # Splitting again is left to the caller, so a split hand counts as the last that the rules allow.
        held = rules.split_to_hands if root else 1
        self.choices = [_choices(rules, hand, held) for hand in self.examples]
        self.allowed = np.array([[move in each for each in self.choices] for move in MOVES])[:, self.shape]
        self.may_rescue = np.array(
            [bool(allowed_moves(rules, replace(hand, doubled=True), held)) for hand in self.examples]
        )[self.shape]
        self.stood, self.surrendered, self.doubled, self.rescued = (
            np.array(
                [
                    _mean_payoffs(rules, replace(hand, doubled=doubled, surrendered=surrendered))
                    for hand in self.examples
                ]
            )[self.shape]
            for doubled, surrendered in product((False, True), repeat=2)
        )

    def place(self, values: Values) -> int:
        """The place of the hand that these cards make when added to the root."""
        return int(reduce(lambda hand, value: self.after[hand, value - 1], values, 0))

    def pair(self, value: int) -> int:
        return self.place((value,) if self.is_split else (value, value))

    def chart_moves(self, chart: Chart) -> Ints:
        """A chart's moves by hand and column, as places in MOVES."""
        moves = [
            [MOVES.index(move) for move in chart.moves(hand, choices)]
            if len(choices) > 1
            else [MOVES.index(choices[0])] * len(chart.columns)
            for hand, choices in zip(self.examples, self.choices, strict=True)
        ]
        return self._by_hand(moves)

    def chart_rescues(self, chart: Chart) -> Ints:
        """By hand and column: 1 where the chart gives up a doubled hand."""
        doubled = (replace(hand, doubled=True) for hand in self.examples)
        moves = [chart.moves(hand, (Move.STAND, Move.SURRENDER)) for hand in doubled]
        return self._by_hand([[int(move is Move.SURRENDER) for move in row] for row in moves])

    def _by_hand(self, by_shape: list[list[int]]) -> Ints:
        rows: Ints = np.array(by_shape)[self.shape]
        return rows


hands_for = lru_cache(maxsize=len(VALUES) + 1)(Hands)


@cache
def _family(root: Values) -> tuple[list[Values], Ints, Ints]:
    """The cards added to `root`, each hand's value counts, and where each further card leads."""
    drawn: list[Values] = [()]
    places: dict[Values, int] = {}

    def place(hand: Values) -> int:
        if sum(root + hand) > 21:
            return BUST
        if hand not in places:
            places[hand] = len(drawn)
            drawn.append(hand)
        return places[hand]

    after = [[place(tuple(sorted((*hand, value)))) for value in VALUES] for hand in drawn]
    return drawn, value_counts([root + hand for hand in drawn]), np.array(after)


def _choices(rules: Rules, hand: Hand, held: int) -> tuple[Move, ...]:
    return (Move.HIT,) if len(hand.cards) < 2 else allowed_moves(rules, hand, held) or (Move.STAND,)


def _mean_payoffs(rules: Rules, hand: Hand) -> Floats:
    """A hand's payoffs. The solver does not see suits, so a bonus that depends on them is worth its mean."""
    if len(hand.cards) != 3 or not suits_matter(rules, hand.cards):
        return np.array(payoffs(rules, hand), float)
    results, weights = [], []
    for suits in product(range(len(SUIT_LETTERS)), repeat=3):
        cards = [card + len(RANKS) * suit for card, suit in zip(hand.cards, suits, strict=True)]
        results.append(payoffs(rules, replace(hand, cards=cards)))
        weights.append(prod(perm(rules.decks, cards.count(card)) for card in set(cards)))
    mean: Floats = np.average(np.array(results, float), axis=0, weights=weights)
    return mean
