"""Solves a table: its best chart, and the house edge by that chart and by exact cards."""

import numpy as np

from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import UP_CARDS, Chart
from firmware.lab.solution import ShoeFacts, Solution
from firmware.lab.solver.analysis import Analysis
from firmware.lab.solver.charting import ChartMaker
from firmware.lab.solver.dealer import VALUES, Ints
from firmware.lab.solver.splits import Split

# Suits add 0.047 bets to a 6-7-8 and less to a 7-7-7, and three cards make one of those 0.41% of the time.
# That is 0.019 points for a player who drew to every one; split hands get a few more chances.
_ALL_THAT_SUITS_PAY = 0.025


def solve(rules: Rules, shoe: Ints | None = None) -> Solution:
    """Solves a table. `shoe` counts the cards of each value, aces first, and is a fresh one by default."""
    table = Analysis(rules, shoe)
    position = table.position
    maker = ChartMaker(rules, position, table.start_chances)
    chart = maker.by_totals()
    chart_splits, best_splits = np.zeros((2, *table.dealt.shape))
    for each in VALUES if rules.split_to_hands > 1 else ():
        # One at a time, unlike `Analysis.split`, to spare the cabinet's memory.
        split, pair = Split(rules, each, table.shoe), position.hands.pair(each)
        chart_splits[pair], best_splits[pair] = split.by_chart(chart), split.at_best()
    chart = maker.with_pairs(chart, chart_splits)
    by_chart = float(table.edges(position.worth(position.policy_of(chart), chart_splits)).sum())
    at_best = float(table.edges(position.worth(splits=best_splits)).sum())
    return Solution(by_chart, at_best, _allowance(rules, by_chart - at_best), chart)


def shoe_facts(rules: Rules, chart: Chart) -> ShoeFacts:
    table, ends = Analysis(rules), ("17", "18", "19", "20", "21", "bust", "blackjack")
    outcomes = (dict(zip(ends, row, strict=True)) for row in (100 * table.dealer_ends()).tolist())
    effects = np.roll(table.removal_effects(chart), -1).tolist()  # with the ace last
    return ShoeFacts(dict(zip(chart.columns, outcomes, strict=True)), dict(zip(UP_CARDS, effects, strict=True)))


def _allowance(rules: Rules, gain_from_exact_cards: float) -> float:
    """Covers what the best play found here ignores: the cards of the other split hands, and suits.

    The first is a few cards seen in a few rounds, so it is allowed all that exact cards gain in every round.
    """
    other_hands = max(gain_from_exact_cards, 0) if rules.split_to_hands > 1 else 0
    return other_hands + _ALL_THAT_SUITS_PAY * rules.bonus_21
