"""Exact answers about one shoe: what a move is worth, what a chart costs, and how the dealer finishes."""

from functools import cached_property

import numpy as np

from firmware.games.blackjack.cards import value
from firmware.games.blackjack.engine import Move
from firmware.games.blackjack.rules import Rules
from firmware.games.blackjack.shoe import full_shoe
from firmware.lab.chart import Chart, columns_for
from firmware.lab.shapes import DEALER_BLACKJACK, MOVES, SPLIT
from firmware.lab.solver.dealer import VALUES, Floats, Ints, Values, dealer_for
from firmware.lab.solver.hands import hands_for
from firmware.lab.solver.position import Policy, Position, Worth
from firmware.lab.solver.splits import Split


def fresh_shoe(rules: Rules) -> Ints:
    return np.bincount([value(card) - 1 for card in full_shoe(rules)])


class Analysis:
    """A table and a shoe, about to be dealt. Each part of the work is done when it is first needed.

    `shoe` counts the cards of each value, aces first. It still holds any cards that a question names.
    """

    def __init__(self, rules: Rules, shoe: Ints | None = None) -> None:
        self._rules, self._dealer = rules, dealer_for(rules)
        self.shoe = fresh_shoe(rules) if shoe is None else shoe
        self.position = Position(rules, hands_for(rules), self.shoe)
        self.start_chances = self._dealer.start_chances(self.shoe)
        self.dealt = self.position.dealt() * self.start_chances  # by hand and start
        self._into_columns = np.eye(len(columns_for(rules)))[self.position.column]
        self._splits: dict[int, Split] = {}

    def moves(self, cards: Values, dealer: Values) -> dict[Move, float]:
        """The expected net of each allowed move, in opening bets, with the best play after it.

        A dealer who peeks is known to have no blackjack, unless the hand could surrender early.
        """
        hands, showdown = self.position.hands, self.position.showdown
        hand, start = hands.place(cards), self._start(dealer)
        nets = self._best.of_move[:, hand, start].copy()
        if hands.allowed[SPLIT, hand]:
            nets[SPLIT] = self.split(cards[0]).at_best()[start]
        if self._rules.early_surrender and len(cards) == 2:
            nets += showdown.lost_to_peek[hand, start]
        else:
            nets /= showdown.goes_on[hand, start]
        return {move: float(nets[place]) for place, move in enumerate(MOVES) if hands.allowed[place, hand]}

    def chance(self, cards: Values, dealer: Values) -> float:
        """How often a round opens with the decision that `moves` describes, for a hand of two cards."""
        at = self.position.hands.place(cards), self._start(dealer)
        return float(self.dealt[at] * (1 if self._rules.early_surrender else self.position.showdown.goes_on[at]))

    def dealer_ends(self) -> Floats:
        """The chance of each end by column, for a dealer who draws to the finish whatever the players hold."""
        chances = self._dealer.end_chances(self.shoe[None])[0] * self.start_chances[:, None]
        if self._rules.dealer_cards_up:
            chances[:, DEALER_BLACKJACK] = 0  # it has no column
        by_column = self._into_columns.T @ chances
        shares: Floats = by_column / by_column.sum(axis=1, keepdims=True)
        return shares

    def split(self, card: int) -> Split:
        if card not in self._splits:
            self._splits[card] = Split(self._rules, card, self.shoe)
        return self._splits[card]

    def edges(self, worth: Worth) -> Floats:
        """What each column adds to the house edge, in percent."""
        nets = self.dealt * (worth.of_hand + self.position.showdown.lost_to_peek)
        edges: Floats = -100 * nets.sum(axis=0) @ self._into_columns
        return edges

    def chart_edges(self, chart: Chart) -> Floats:
        policy, splits = self.position.policy_of(chart), np.zeros_like(self.dealt)
        for card, pair in self._pairs_split(policy).items():
            splits[pair] = self.split(card).by_chart(chart)
        return self.edges(self.position.worth(policy, splits))

    def removal_effects(self, chart: Chart) -> Floats:
        """By value: the percentage points that a player of `chart` gains when one such card is taken out.

        A card taken out before the round might as well be the one that follows it, so one pass finds all ten.
        """
        policy = self.position.policy_of(chart)
        nets = self.position.net_by_next_card(policy, self.dealt)
        for card, pair in self._pairs_split(policy).items():
            nets += self.split(card).net_by_next_card(chart, self.dealt[pair] * (policy.moves[pair] == SPLIT))
        effects: Floats = 100 * (nets * self.shoe.sum() / np.maximum(self.shoe, 1) - nets.sum())
        return effects

    @cached_property
    def _best(self) -> Worth:
        return self.position.worth()

    def _start(self, dealer: Values) -> int:
        return self._dealer.starts.index(tuple(sorted(dealer)))

    def _pairs_split(self, policy: Policy) -> dict[int, int]:
        """The place of each pair that is ever split, by its cards' value."""
        pairs = {card: self.position.hands.pair(card) for card in VALUES}
        return {card: pair for card, pair in pairs.items() if (policy.moves[pair] == SPLIT).any()}
