"""The exact worth of splitting, and resplitting, for a player who plays each of the hands the same way.

Cards that one hand draws do not change what another is worth on average. What does is the run of second cards
that decided how many hands there are: each was a pair card or was not. "Was not" is "any card" less "a pair
card", so every term reduces to one hand played from a shoe that lacks a few more pair cards.
"""

from collections import Counter
from functools import cache
from math import comb

import numpy as np

from firmware.games.blackjack.engine import Hand, Move, allowed_moves
from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import Chart
from firmware.lab.shapes import cards_worth
from firmware.lab.solver.dealer import VALUES, Floats, Ints
from firmware.lab.solver.hands import hands_for
from firmware.lab.solver.position import Policy, Position


class Split:
    """The split of one pair, from a shoe that still holds the pair and the dealer's cards."""

    def __init__(self, rules: Rules, value: int, shoe: Ints) -> None:
        may_resplit = Move.SPLIT in allowed_moves(rules, Hand(cards_worth((value, value)), split=True), 2)
        self._value, self._most_hands = value, rules.split_to_hands if may_resplit else 2
        deepest = max(gone for _, gone in _terms(self._most_hands))
        one_card = (np.array(VALUES) == value).astype(np.intp)
        self._positions = [
            Position(rules, hands_for(rules, value), np.maximum(shoe - (1 + gone) * one_card, 0))
            for gone in range(deepest + 1)
        ]

    def by_chart(self, chart: Chart) -> Floats:
        """The worth of the split by start, when each hand is played by a chart."""
        return self._by_most_hands(self._positions[0].policy_of(chart))[-1]

    def at_best(self) -> Floats:
        """The same, when each hand is played by its own cards and the pair that it came from."""
        best: Floats = np.max(self._by_most_hands(self._positions[0].worth().policy), axis=0)
        return best

    def net_by_next_card(self, chart: Chart, chances: Floats) -> Floats:
        """The net of splitting with these `chances` (by start), shared out as `Position.net_by_next_card` does."""
        policy, terms = self._positions[0].policy_of(chart), _terms(self._most_hands)
        nets = np.zeros(len(VALUES))
        for gone, position in enumerate(self._positions):
            entering = np.zeros(policy.moves.shape)
            entering[0] = chances * (terms[True, gone] + terms[False, gone])
            chances = chances * self._pair_chance(position)
            entering[position.hands.pair(self._value)] = -chances * terms[False, gone]
            nets += position.net_by_next_card(policy, entering)
        return nets

    def _pair_chance(self, position: Position) -> Floats:
        chances: Floats = position.draw_chances(np.array([0]))[0, self._value - 1]
        return chances

    def _by_most_hands(self, policy: Policy) -> list[Floats]:
        parts = {}
        run_chance: Floats = np.ones(1)
        for gone, position in enumerate(self._positions):
            of_hand = position.worth(policy).of_hand
            parts[True, gone] = run_chance * of_hand[0]
            run_chance = run_chance * self._pair_chance(position)
            parts[False, gone] = parts[True, gone] - run_chance * of_hand[position.hands.pair(self._value)]
        return [
            np.sum([times * parts[term] for term, times in _terms(most).items()], axis=0)
            for most in range(2, self._most_hands + 1)
        ]


@cache
def _terms(most_hands: int) -> Counter[tuple[bool, int]]:
    """How often to count a hand, by whether its second card may pair it and how many pair cards are gone."""
    terms: Counter[tuple[bool, int]] = Counter()

    def add(hands: int, may_pair: bool, pair_cards: int, other_cards: int) -> None:
        for more in range(other_cards + 1):
            terms[may_pair, pair_cards + more] += hands * (-1) ** more * comb(other_cards, more)

    def deal(hands: int, complete: int) -> None:
        if complete < hands < most_hands:
            deal(hands + 1, complete)
            deal(hands, complete + 1)
            return
        add(complete, False, hands - 2, complete - 1)
        if complete < hands:
            add(hands - complete, True, hands - 2, complete)

    deal(2, 0)
    return terms
