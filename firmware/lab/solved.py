"""Solutions from the cache, or else from the solver."""

from collections.abc import Callable
from typing import TypeVar

from firmware.games.blackjack.rules import Rules
from firmware.lab import cache
from firmware.lab.solution import CountCharts, Solution, cache_key, essentials
from firmware.lab.solver.solve import solve, solve_counts

T = TypeVar("T")


def solution_for(rules: Rules) -> Solution:
    return _cached(rules, Solution, solve)


def count_charts_for(rules: Rules) -> CountCharts:
    return _cached(rules, CountCharts, solve_counts)


def _cached(rules: Rules, kind: type[T], work_out: Callable[[Rules], T]) -> T:
    folder, key = cache.cache_folder(), cache_key(rules, kind)
    answer = cache.load(folder, key, kind)
    if answer is None:
        answer = work_out(essentials(rules))
        cache.store(folder, key, answer)
    return answer
