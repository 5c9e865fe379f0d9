"""What each move is worth, for every hand against every start of the dealer's.

Where the dealer peeks, a value here counts only the rounds that go on, without dividing by their chance. The
moves of one hand share that factor, so they compare correctly, and no draw has to be conditioned on the peek.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import Chart, column_of, columns_for
from firmware.lab.shapes import DEALER_BLACKJACK, DOUBLE, HIT, MOVES, SPLIT, STAND, SURRENDER, cards_worth
from firmware.lab.solver.dealer import Floats, Ints, dealer_for
from firmware.lab.solver.hands import BUST, Hands


class Policy(NamedTuple):
    """A way of playing, by hand and start."""

    moves: Ints  # places in MOVES
    rescues: Ints  # 1 where a doubled hand is given up


class Worth(NamedTuple):
    """The expected nets under one policy, in opening bets."""

    of_move: Floats  # by move, hand and start
    of_hand: Floats  # by hand and start, played by the policy
    policy: Policy


class Showdown(NamedTuple):
    """What becomes of a hand that takes no more cards, by hand and start."""

    goes_on: Floats  # the chance that no peek ends the round
    lost_to_peek: Floats  # the net from the rounds that it does end
    stood: Floats
    surrendered: Floats
    doubled: Floats
    rescue_gain: Floats


class Position:
    """Some hands, drawn from a shoe that also holds the dealer's cards."""

    def __init__(self, rules: Rules, hands: Hands, shoe: Ints) -> None:
        self.hands, self._dealer, self._peeks = hands, dealer_for(rules), rules.dealer_peeks
        self._left = np.maximum(shoe - hands.counts, 0)
        self._possible = (hands.counts <= shoe).all(axis=1)
        # An exposed blackjack has no column, and needs none: nobody plays on.
        columns, labels = columns_for(rules), [column_of(cards_worth(each)) for each in self._dealer.starts]
        self.column = np.array([columns.index(label) if label in columns else 0 for label in labels])

    @cached_property
    def showdown(self) -> Showdown:
        """How each hand fares if it takes no more cards. Most of the solver's time goes here."""
        hands = self.hands
        ends = np.zeros((len(self._left), len(self.column), hands.stood.shape[1]))
        ends[self._possible] = self._dealer.end_chances(self._left[self._possible])
        ends[(self._left[:, None] < self._dealer.start_counts).any(axis=2)] = 0
        ended_early = ends[..., DEALER_BLACKJACK] * self._peeks
        ends[..., DEALER_BLACKJACK] -= ended_early
        stood, surrendered, doubled, rescued = (
            np.einsum("hse,he->hs", ends, payoffs)
            for payoffs in (hands.stood, hands.surrendered, hands.doubled, hands.rescued)
        )
        lost_to_peek = ended_early * hands.stood[:, None, DEALER_BLACKJACK]
        # Only an early surrender saves any of what the peek takes.
        surrendered += ended_early * hands.surrendered[:, None, DEALER_BLACKJACK] - lost_to_peek
        rescue_gain = (rescued - doubled) * hands.may_rescue[:, None]
        return Showdown(1 - ended_early, lost_to_peek, stood, surrendered, doubled, rescue_gain)

    def draw_chances(self, hands: Ints) -> Floats:
        """The chance of each next card, by hand, value and start."""
        left = np.maximum(self._left[hands, :, None] - self._dealer.start_counts.T, 0)
        chances: Floats = left / np.maximum(left.sum(axis=1, keepdims=True), 1)
        return chances

    def policy_of(self, chart: Chart) -> Policy:
        moves, rescues = self.hands.chart_moves(chart), self.hands.chart_rescues(chart)
        return Policy(moves[:, self.column], rescues[:, self.column])

    def worth(self, policy: Policy | None = None, splits: Floats | None = None) -> Worth:
        """Follows `policy`, or finds the best. `splits` is by hand and start; without it nobody splits."""
        end = self.showdown
        of_move = np.zeros((len(MOVES), *end.stood.shape))
        of_move[STAND], of_move[SURRENDER] = end.stood, end.surrendered
        of_move[SPLIT] = -np.inf if splits is None else splits
        moves = policy.moves if policy else np.zeros(end.stood.shape, np.intp)
        rescues = policy.rescues if policy else (end.rescue_gain > 0).astype(np.intp)
        doubled = end.doubled + rescues * end.rescue_gain
        of_hand = np.zeros_like(doubled)
        for level in reversed(self.hands.by_rising_total):
            after = self.hands.after[level]
            survives = self.draw_chances(level) * (after != BUST)[..., None]
            busts = end.goes_on[level] - (survives * end.goes_on[after]).sum(axis=1)
            of_move[HIT, level] = (survives * of_hand[after]).sum(axis=1) - busts
            of_move[DOUBLE, level] = (survives * doubled[after]).sum(axis=1) - 2 * busts
            if not policy:
                allowed = self.hands.allowed[:, level, None]
                moves[level] = np.where(allowed, of_move[:, level], -np.inf).argmax(axis=0)
            of_hand[level] = np.take_along_axis(of_move[:, level], moves[None, level], axis=0)[0]
        return Worth(of_move, of_hand, Policy(moves, rescues))

    def dealt(self) -> Floats:
        """By hand and start: the chance of being dealt that hand."""
        size = self.hands.size[:, None]
        chances: Floats = self.reach((size < 2) * np.ones(len(self.column))) * (size == 2)
        return chances

    def reach(self, draws: Floats, entering: Floats | None = None) -> Floats:
        """The chance of holding each hand against each start, when each draws a card with chance `draws`.

        Play begins at the root, or else at each hand with chance `entering`.
        """
        held = np.zeros((len(draws) + 1, draws.shape[1]))  # the extra row collects the busts
        if entering is None:
            held[0] = 1
        else:
            held[:-1] = entering
        for level in self.hands.by_rising_total:
            flow = (held[level] * draws[level])[:, None] * self.draw_chances(level)
            np.add.at(held, self.hands.after[level], flow)
        return held[:-1]

    def after_one_card(self, held: Floats) -> Floats:
        """The chance of holding each hand, once the hands `held` have each drawn a card."""
        drawing = np.flatnonzero(held.any(axis=1))
        after = np.zeros((len(held) + 1, held.shape[1]))
        np.add.at(after, self.hands.after[drawing], held[drawing, None] * self.draw_chances(drawing))
        return after[:-1]

    def net_by_next_card(self, policy: Policy, entering: Floats) -> Floats:
        """The net of the hands `entering`, less their splits, shared out by the first card that the round leaves."""
        hands, moves = self.hands, policy.moves
        held = self.reach(1.0 * (moves == HIT), entering)
        doubled = self.after_one_card(held * (moves == DOUBLE))
        # Bets are charged as they are made and paid back with the result, so a bust needs no entry.
        returns = (
            (held * (moves == STAND), hands.stood + 1),
            (held * (moves == SURRENDER), hands.surrendered + 1),
            (doubled * (1 - policy.rescues * hands.may_rescue[:, None]), hands.doubled + 2),
            (doubled * policy.rescues * hands.may_rescue[:, None], hands.rescued + 2),
        )
        bets = entering * (moves != SPLIT) + held * (moves == DOUBLE)
        nets = sum(chance[..., None] * paid[:, None] for chance, paid in returns) - bets[..., None]
        if self._peeks:
            lost = np.where(moves[..., None] == SURRENDER, hands.surrendered[:, None], hands.stood[:, None])
            nets[..., DEALER_BLACKJACK] = 0 if hands.is_split else entering * lost[..., DEALER_BLACKJACK]
        reached = nets.any(axis=(1, 2)) & self._possible
        return self._dealer.mean_by_next_card(self._left[reached], nets[reached])
