"""Boils the worth of every exact hand down to a chart by totals."""

from collections import defaultdict

import numpy as np
from msgspec.structs import replace

from firmware.games.blackjack.engine import Move
from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import (
    CARD_LIMITS,
    PAIR_ROWS,
    RESCUE_ROWS,
    TOTAL_ROWS,
    Chart,
    columns_for,
    first_choice,
    is_pair,
    rows_of,
)
from firmware.lab.shapes import DOUBLE, HIT, MOVES, SPLIT, STAND, SURRENDER
from firmware.lab.solver.dealer import VALUES, Floats
from firmware.lab.solver.position import Position, Worth

_RARELY = 1e-7  # the weight of a hand that the chart never reaches, so that its cell is still sensible
_MOST_PASSES = 12


class ChartMaker:
    """Finds the best chart for one position."""

    def __init__(self, rules: Rules, position: Position, start_chances: Floats) -> None:
        self._rules, self._position, self._hands = rules, position, position.hands
        self._columns = columns_for(rules)
        self._into_columns = start_chances[:, None] * np.eye(len(self._columns))[position.column]
        self._limits = CARD_LIMITS if rules.bonus_21 or rules.double_any_cards or rules.charlie else ""
        self._shapes_by_row = defaultdict(list)
        for shape, hand in enumerate(self._hands.examples):
            if len(hand.cards) >= 2:
                self._shapes_by_row[rows_of(hand)[-1]].append(shape)
        # Pairs have rows of their own.
        pairs = np.array([is_pair(hand.cards) for hand in self._hands.examples])[self._hands.shape]
        self._say = np.where(pairs, _RARELY, 1)[:, None]

    def by_totals(self) -> Chart:
        """A chart with no pair rows. Cells depend on each other, so it is refined until it stops changing."""
        worth, chart = self._position.worth(), Chart(self._columns, {})
        for _ in range(_MOST_PASSES):
            previous, chart = chart, self._refined(worth)
            if chart == previous:
                break
            worth = self._position.worth(self._position.policy_of(chart))
        return chart

    def with_pairs(self, chart: Chart, splits: Floats) -> Chart:
        of_move = self._position.worth(self._position.policy_of(chart), splits).of_move
        dealt = self._position.dealt() + _RARELY
        rows = {}
        for row, value in zip(PAIR_ROWS, (*VALUES[1:], 1), strict=True):
            pair = self._hands.pair(value)
            scores = (of_move[:, pair] * dealt[pair]) @ self._into_columns
            scores[~self._hands.allowed[:, pair]] = -np.inf
            rows[row] = tuple(map(_pair_code, scores.T))
        order = [row for row in (*TOTAL_ROWS, *PAIR_ROWS, *RESCUE_ROWS) if row in rows or row in chart.rows]
        return Chart(self._columns, {row: (chart.rows | rows)[row] for row in order})

    def _refined(self, worth: Worth) -> Chart:
        moves = worth.policy.moves
        held = self._position.reach(np.where(moves == HIT, 1, _RARELY) * self._say) * self._say
        scores = self._by_shape(np.nan_to_num(worth.of_move, neginf=0) * held)
        rows = {row: self._total_row(self._shapes_by_row[row], scores) for row in TOTAL_ROWS}
        if self._rules.double_rescue:
            rows |= self._rescue_rows(held * np.where(moves == DOUBLE, 1, _RARELY))
        return Chart(self._columns, rows)

    def _by_shape(self, weighted: Floats) -> Floats:
        """Adds hands up into shapes and starts into columns, along the last two axes."""
        members = np.eye(len(self._hands.examples))[:, self._hands.shape]
        sums: Floats = members @ (weighted @ self._into_columns)
        return sums

    def _total_row(self, shapes: list[int], scores: Floats) -> tuple[str, ...]:
        """Finds one total's cells. As in published charts, hit or stand is settled over all of its hands."""
        hands = [(each, len(self._hands.examples[each].cards), self._hands.choices[each]) for each in shapes]

        # Of codes that play alike, the best does not say "hit" for a 21, which stands by itself.
        charlie = self._rules.charlie or np.inf
        standing = {size for _, size, choices in hands if choices == (Move.STAND,) and size < charlie}

        def best(codes: list[str], column: int) -> str:
            def score(code: str) -> tuple[float, int]:
                worth = sum(
                    scores[MOVES.index(first_choice((code,), size, choices)), shape, column]
                    for shape, size, choices in hands
                )
                return worth, -sum(first_choice((code,), size, (Move.HIT,)) is Move.HIT for size in standing)

            return max(codes, key=score)

        def cell(column: int) -> str:
            plain = best(["S", "H", *(f"S{limit}" for limit in self._limits)], column)
            otherwise = plain.lower()
            doubles = [f"D{otherwise}", *(f"D{otherwise[0]}{limit}" for limit in self._limits)]
            return best([plain, f"R{otherwise}", *doubles], column)

        return tuple(map(cell, range(len(self._columns))))

    def _rescue_rows(self, doubling: Floats) -> dict[str, tuple[str, ...]]:
        position, hands = self._position, self._hands
        gains = self._by_shape(position.after_one_card(doubling) * position.showdown.rescue_gain)
        rows = np.array([rows_of(replace(hand, doubled=True))[0] for hand in hands.examples])
        return {row: tuple("Rs" if gain > 0 else "S" for gain in gains[rows == row].sum(axis=0)) for row in RESCUE_ROWS}


def _pair_code(scores: Floats) -> str:
    letters = {STAND: "S", HIT: "H", SPLIT: "P", DOUBLE: "D", SURRENDER: "R"}
    best = max(letters, key=scores.__getitem__)
    fallbacks = {DOUBLE: (STAND, HIT), SURRENDER: (STAND, HIT, SPLIT)}.get(best)
    return letters[best] + (letters[max(fallbacks, key=scores.__getitem__)].lower() if fallbacks else "")
