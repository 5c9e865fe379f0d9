"""Solutions from the cache, or else from the solver."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from firmware.games.blackjack.rules import Rules
from firmware.lab import cache
from firmware.lab.count import Count, ShoeCount
from firmware.lab.indices import Indices
from firmware.lab.ramp import Ramp, usual_ramp
from firmware.lab.round_results import result_chances
from firmware.lab.solution import ShoeFacts, Solution, cache_key, essentials
from firmware.lab.solver.indices import find_indices
from firmware.lab.solver.solve import shoe_facts, solve

T = TypeVar("T")

INDICES_VERSION = 2  # raise it when the way of finding them changes


def solution_for(rules: Rules) -> Solution:
    return _cached(cache_key(rules, Solution), Solution, lambda: solve(essentials(rules)))


def indices_for(rules: Rules, count: Count, ramp: Ramp | None = None) -> Indices:
    """A count's index plays. The ramp decides only their gains, and so their order."""
    bets = ramp or usual_ramp(ShoeCount(count, rules))
    tags = tuple(map(float, count.tags))
    key = f"{cache_key(rules, Indices)} {INDICES_VERSION} {rules.cards_before_shuffle} {rules.insurance} {tags} {bets}"
    return _cached(key, Indices, lambda: find_indices(rules, count, bets, solution_for(rules).chart))


def shoe_facts_for(rules: Rules) -> ShoeFacts:
    return _cached(cache_key(rules, ShoeFacts), ShoeFacts, lambda: shoe_facts(rules, solution_for(rules).chart))


def result_chances_for(rules: Rules) -> dict[str, float]:
    dealt = replace(essentials(rules), cut_card="auto")  # shuffling every round is slow, and barely changes the shape
    return _cached(cache_key(rules, dict), dict[str, float], lambda: result_chances(dealt, solution_for(rules)))


def _cached(key: str, kind: type[T], work_out: Callable[[], T]) -> T:
    folder = cache.cache_folder()
    answer = cache.load(folder, key, kind)
    if answer is None:
        answer = work_out()
        cache.store(folder, key, answer)
    return answer
