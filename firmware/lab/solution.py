"""What the solver finds, as plain data that the cabinet can hold without loading the solver."""

from collections.abc import Collection
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from firmware.games.blackjack.engine import Move, Round
from firmware.games.blackjack.rules import Rules
from firmware.lab import cache
from firmware.lab.chart import Chart

SOLVER_VERSION = 2  # raise it when the solver's answers, or the structs here, change


class Solution(Struct, frozen=True):
    """A table's best chart, and its house edges off a fresh shoe."""

    house_edge_percent: float
    optimal_house_edge_percent: float
    error_percent: float
    chart: Chart

    @property
    def house_always_wins(self) -> bool:
        return self.optimal_house_edge_percent > self.error_percent

    def best_move(self, situation: Round, allowed: Collection[Move]) -> Move:
        return self.chart.best_move(situation, allowed)


class ShoeFacts(Struct, frozen=True):
    """What the cards of a fresh shoe do."""

    dealer_outcomes_percent: dict[str, dict[str, float]]  # by column, then by total, "bust" or "blackjack"
    removal_effects_percent: dict[str, float]  # by card: what the chart's player gains when one is taken out


def essentials(rules: Rules) -> Rules:
    """Drops the rules that change no solution. Insurance never pays off a fresh shoe."""
    return replace(rules, enabled=True, cut_card=0, insurance=False)


def cache_key(rules: Rules, kind: type) -> str:
    return f"{kind.__name__} {SOLVER_VERSION} {msgspec.json.encode(essentials(rules)).decode()}"


def stored_solution(rules: Rules, folder: Path) -> Solution | None:
    return cache.load(folder, cache_key(rules, Solution), Solution)
