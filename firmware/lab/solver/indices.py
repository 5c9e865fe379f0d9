"""Finds the count at which each cell of a chart changes, and what the change is worth.

The unseen cards are a random part of the shoe, less the hand and the dealer's cards. On average they play as all of
that would, if it leaned to high or low cards as far as the count says. So a few leaning shoes are solved exactly, a
cubic is drawn through each move's worth, and that is averaged over the depths and running counts behind each count.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from firmware.games.blackjack.engine import Move
from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import PAIR_ROWS, TOTAL_ROWS, Chart, first_choice, rows_of
from firmware.lab.count import COUNTS, HIGHEST_COUNT, Count, ShoeCount
from firmware.lab.indices import TOTAL_OF_PAIR, IndexPlay, Indices, plays_as_its_total, with_move
from firmware.lab.ramp import Ramp
from firmware.lab.shapes import HIT, MOVES
from firmware.lab.solver.analysis import Analysis
from firmware.lab.solver.dealer import VALUES, Floats, Ints, dealer_for
from firmware.lab.solver.position import Position
from firmware.lab.solver.splits import Split

# A lean is how far the unseen cards' mean tag has fallen, in standard deviations of a tag. 0.22 is Hi-Lo's +10.
_WIDEST_LEAN = 0.22
_SOLVED_LEANS = np.array([-1, -0.4, 0.4, 1])  # as shares of the widest
_TRUSTED_LEAN = 1.25
_DEPTHS = 40
_CARDS_PER_ROUND = 5.4  # at a table for one
_RARELY = 1e-6  # the weight of what the cut card or the chart rules out, so that its index is still sensible
_INSURE = len(MOVES)


class _Weights(NamedTuple):
    """Mean powers of the lean, times their chance, by the tags on the table, the count in tenths, and the power."""

    flat: Floats
    ramped: Floats  # also times the bet


def find_indices(rules: Rules, count: Count, ramp: Ramp, basic: Chart) -> Indices:
    """Finds a count's index plays, best first."""
    finder = _IndexFinder(rules, count, ramp, basic)
    plays = [play for column in range(len(basic.columns)) for play in finder.plays(column)]
    return Indices(tuple(sorted(plays, key=lambda play: -play.gain_percent)), *finder.insurance())


class _IndexFinder:
    """The worth of every move at every count, for one table and one count."""

    def __init__(self, rules: Rules, count: Count, ramp: Ramp, basic: Chart) -> None:
        self._rules, self._count, self._basic = rules, count, basic
        self._fresh, self._tags = Analysis(rules), np.array(count.tags)
        shoe, self._hands = self._fresh.shoe, self._fresh.position.hands
        centred = self._tags - np.average(self._tags, weights=shoe)
        self._tag_deviation = float(np.sqrt(np.average(centred**2, weights=shoe)))
        self._shrinkage = centred / self._tag_deviation
        # A leaning shoe must still hold a pair and a third such card for the dealer.
        self._widest = min(_WIDEST_LEAN, 0.99 / float(np.max(np.abs(self._shrinkage) / (1 - 3 / shoe))))
        most = round(5 * np.abs(self._tags).max() * count.steps_per_point)
        self._on_table = np.arange(-most, most + 1) / count.steps_per_point  # the sums of tags that are told apart
        self._cubics = self._fit_cubics()
        self._by_tenths = self._weights(ramp)
        self._by_count = _Weights(*(np.add.reduceat(each, range(0, each.shape[1], 10), 1) for each in self._by_tenths))
        chance, lean = self._by_count.flat[most, :, :2].T
        self._trusted = np.abs(lean) < 0.95 * _TRUSTED_LEAN * chance
        self._shapes: dict[str, list[int]] = defaultdict(list)
        for shape, hand in enumerate(self._hands.examples):
            if len(hand.cards) >= 2:
                self._shapes[rows_of(hand)[0]].append(shape)

    def plays(self, column: int) -> Iterator[IndexPlay]:
        flat, ramped = (
            np.tensordot(self._cubics[:_INSURE, :, column], each, ([2, 3], [0, 2])) for each in self._by_count
        )
        followers = {row: TOTAL_OF_PAIR[row] for row in PAIR_ROWS if plays_as_its_total(self._basic, row, column)}
        codes = {row: [cells[column]] * len(COUNTS) for row, cells in self._basic.rows.items()}
        for row in (*TOTAL_ROWS, *PAIR_ROWS):
            members = [row, *(pair for pair, total in followers.items() if total == row)]
            shapes = [shape for member in members for shape in self._shapes[member]]
            codes[row] = codes[followers.get(row, row)]
            questions = [move for move in reversed(MOVES[1:]) if move is not Move.SPLIT or row in PAIR_ROWS]
            for question in [Move.SPLIT] if row in followers else questions:
                if play := self._crossing(row, column, question, shapes, flat):
                    before, after = codes[row], list(map(play.applied, codes[row], COUNTS))
                    flat_gain, gain = (
                        (self._worth(after, shapes, each) - self._worth(before, shapes, each)).sum()
                        for each in (flat, ramped)
                    )
                    if flat_gain > 0:
                        codes[row] = after
                        yield replace(play, gain_percent=100 * float(gain))

    def insurance(self) -> tuple[float | None, float]:
        """The index and its gain."""
        if not self._rules.offers_insurance:
            return None, 0
        cubics = self._cubics[_INSURE].sum(axis=(0, 1))
        if self._count.imbalance:
            turn = self._turning_point(np.einsum("tp,tcp->c", cubics, self._by_count.flat))
            index = float(COUNTS[turn[0]]) if turn and turn[1] else None
        else:
            index = self._true_count_to_insure()
        if index is None:
            return None, 0
        insured = self._by_tenths.ramped[:, round(10 * (index + HIGHEST_COUNT)) :]
        return index, 100 * float(np.einsum("tp,tcp->", cubics, insured))

    def _true_count_to_insure(self) -> float | None:
        """Where a third of the unseen cards are tens. Their share is a straight line in the count."""
        shoe, tags = self._fresh.shoe, self._tags
        pack = shoe - (np.array(VALUES) == 1)
        tens, mean = pack[-1] / pack.sum(), np.average(tags, weights=pack)
        slope = tens * (mean - tags[-1]) / np.average((tags - mean) ** 2, weights=pack)
        if slope <= 0:
            return None
        index = round(float(52 * (np.average(tags, weights=shoe) - mean + (1 / 3 - tens) / slope)), 1) + 0.0
        return index if abs(index) <= HIGHEST_COUNT else None

    def _crossing(self, row: str, column: int, question: Move, shapes: list[int], worth: Floats) -> IndexPlay | None:
        choices = self._hands.choices
        asked = [shape for shape in shapes if question in choices[shape]]
        others = [move for move in MOVES[: MOVES.index(question)] if any(move in choices[shape] for shape in asked)]
        if not others:
            return None
        code = self._basic.rows[row][column]
        yes, *no = (
            self._worth([with_move(code, question, move)] * len(COUNTS), asked, worth) for move in (question, *others)
        )
        if not (turn := self._turning_point(yes - np.max(no, axis=0))):
            return None
        place, rises = turn
        other = others[np.argmax(no, axis=0)[place - 1 if rises else place]]
        above, below = (question, other) if rises else (other, question)
        return IndexPlay(row, self._basic.columns[column], COUNTS[place], above, below)

    def _turning_point(self, gains: Floats) -> tuple[int, bool] | None:
        """The place in COUNTS that best divides gains from losses, and whether the gains lie from there up."""
        below = np.concatenate([[0], np.cumsum(gains)])
        rises = bool(below[-1] - below.min() >= below.max())
        place = int(below.argmin() if rises else below.argmax())
        is_inside = 0 < place < len(COUNTS) and self._trusted[place - 1 : place + 1].all()
        return (place, rises) if is_inside and gains[place - 1] * gains[place] < 0 else None

    def _worth(self, codes: Sequence[str], shapes: list[int], worth: Floats) -> Floats:
        """By count: what these hands make in a round, when each count has its own cell."""
        hands, by_code = self._hands, {}
        for code in set(codes):
            moves = [first_choice((code,), len(hands.examples[each].cards), hands.choices[each]) for each in shapes]
            by_code[code] = worth[list(map(MOVES.index, moves)), shapes].sum(axis=0)
        return np.array([by_code[code][place] for place, code in enumerate(codes)])

    def _fit_cubics(self) -> Floats:
        """Worth times chance, by move, shape, column, the tags on the table, and power of the lean."""
        position, hands = self._fresh.position, self._hands
        draws = np.where(position.policy_of(self._basic).moves == HIT, 1, _RARELY)
        chances = position.reach(draws) * self._fresh.start_chances
        on_table = (hands.counts @ self._tags)[:, None] + dealer_for(self._rules).start_counts @ self._tags
        cell = (hands.shape[:, None], position.column, np.searchsorted(self._on_table[:-1], on_table))
        solved = np.zeros((len(hands.examples), len(self._basic.columns), len(self._on_table), _INSURE + 1, 4))
        # Resplits are slow to solve and add little, so they add what they do off a fresh shoe.
        shoe, split_once = self._fresh.shoe, replace(self._rules, split_to_hands=min(self._rules.split_to_hands, 2))
        resplits = 0 if self._rules == split_once else self._splits(self._rules, shoe) - self._splits(split_once, shoe)
        for place, lean in enumerate(self._widest * _SOLVED_LEANS):
            leaning = shoe * (1 - lean * self._shrinkage)  # the solver does not mind parts of cards
            worth = self._move_worth(leaning, self._splits(split_once, leaning) + resplits)
            np.add.at(solved[..., place], cell, np.moveaxis(worth * chances, 0, -1))
        cubics: Floats = np.moveaxis(solved @ np.linalg.inv(np.vander(_SOLVED_LEANS, increasing=True)).T, 3, 0)
        return cubics

    def _splits(self, rules: Rules, shoe: Ints) -> Floats:
        splits = np.zeros_like(self._fresh.dealt)
        for card in VALUES if rules.split_to_hands > 1 else ():
            splits[self._hands.pair(card)] = Split(rules, card, shoe).at_best()
        return splits

    def _move_worth(self, shoe: Ints, splits: Floats) -> Floats:
        """By move, then insuring, and by hand and start."""
        position, insuring = Position(self._rules, self._hands, shoe), np.zeros_like(splits)
        dealt = np.flatnonzero(self._hands.size == 2)
        insuring[dealt, 0] = (3 * position.draw_chances(dealt)[:, -1, 0] - 1) / 2
        return np.concatenate([position.worth(splits=splits).of_move, insuring[None]])

    def _weights(self, ramp: Ramp) -> _Weights:
        """How often each count is met, at which leans. The earlier rounds' running count is taken to be normal."""
        size, cut = self._rules.shoe_size, self._rules.cards_before_shuffle
        showing = 4 if self._rules.dealer_cards_up else 3
        pack, counter, multiples = size - showing, ShoeCount(self._count, self._rules), np.array(ramp.multiples)
        steps = self._count.steps_per_point
        reach = round(3 * self._tag_deviation * size**0.5 * steps)
        weights = _Weights(*np.zeros((2, len(self._on_table), 10 * len(COUNTS), 4)))
        on_table = self._on_table[:, None]
        for depth, share in _depths(cut, pack):
            expected = depth * (self._fresh.shoe @ self._tags - on_table) / pack
            earlier = (np.rint(expected * steps) + np.arange(-reach, reach + 1)) / steps
            variance = self._tag_deviation**2 * depth * (pack - depth) / (pack - 1)
            chances = np.exp(-((earlier - expected) ** 2) / (2 * variance)) if depth else 1.0 * (earlier == 0)
            chances *= share / chances.sum(axis=1, keepdims=True)
            lean = (earlier - expected) / (pack - depth) * pack / size / self._tag_deviation / self._widest
            powers = chances[..., None] * _powers(lean[..., None])
            cell = np.arange(len(on_table))[:, None], _place(counter.tenths(earlier + on_table, depth + showing))
            np.add.at(weights.flat, cell, powers)
            np.add.at(weights.ramped, cell, powers * multiples[_place(counter.tenths(earlier, depth)) // 10, None])
        return weights


def _depths(cut: int, pack: int) -> Iterator[tuple[int, float]]:
    """How many cards have gone before a round, and the share of rounds that begin so."""
    rounds = max(min(cut - 0.5, pack - 5) / _CARDS_PER_ROUND + 0.5, 1)
    yield 0, 1 / rounds
    for part in (np.arange(_DEPTHS) + 0.5) / _DEPTHS:
        yield round(_CARDS_PER_ROUND * (0.5 + part * (rounds - 1))), (1 - 1 / rounds) / _DEPTHS
        yield round(part * pack * 0.75), _RARELY / _DEPTHS


def _powers(lean: Floats) -> Floats:
    """The cubic's four terms, each going on in a straight line past the leans that it is trusted for."""
    near, power = np.clip(lean, -_TRUSTED_LEAN, _TRUSTED_LEAN), np.arange(4)
    terms: Floats = near**power + power * near ** np.maximum(power - 1, 0) * (lean - near)
    return terms


def _place(tenths: Floats) -> Ints:
    return np.clip(tenths + 10 * HIGHEST_COUNT, 0, 10 * len(COUNTS) - 1).astype(np.intp)
