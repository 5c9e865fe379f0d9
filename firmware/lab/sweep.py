"""A grid of rules, strategies and betting systems, each at a table of its own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import prod

from msgspec import Struct

from firmware.errors import UsageError
from firmware.games.blackjack.rules import Rules
from firmware.lab.count import Count
from firmware.lab.experiment import Strategy
from firmware.lab.pool import WorkerPool
from firmware.lab.strategies import find_strategy, is_built_in

MAX_POINTS = 1000

Change = tuple[str, str]  # a rule's key, and its value as typed


class GridPoint(Struct, frozen=True):
    """One point of the grid."""

    variant: str
    changed: tuple[str, ...]  # the keys of the rules that the grid sets
    rules: Rules
    strategy: str
    betting: str  # empty for the strategy's default

    @property
    def changed_rules(self) -> dict[str, object]:
        return {key: getattr(self.rules, key) for key in self.changed}

    def names(self) -> list[str]:
        values = (str(value).lower() for value in self.changed_rules.values())
        return [self.variant, *values, self.strategy, self.betting]

    def label(self) -> str:
        prefixes = ("", *(f"{key}=" for key in self.changed), "", "")
        return ", ".join(map(str.__add__, prefixes, self.names()))


def grid(
    variants: Mapping[str, Rules],
    changes: Sequence[Change],
    change: Callable[[Rules, Sequence[Change]], Rules],
    strategies: Sequence[str],
    bettings: Sequence[str],
) -> list[GridPoint]:
    """Lists every combination. A rule takes several values as `decks=1,2,6`, or by being repeated."""
    axes: dict[str, list[Change]] = {}
    for key, values in changes:
        axes.setdefault(key, []).extend((key, each.strip()) for each in values.split(","))
    size = prod(map(len, (variants, *axes.values(), strategies, bettings)))
    if size > MAX_POINTS:
        raise UsageError(f"That grid has {size:,} combinations, and the limit is {MAX_POINTS:,}. Split it up.")
    return [
        GridPoint(variant, tuple(axes), change(rules, chosen), strategy, betting)
        for variant, rules in variants.items()
        for chosen in product(*axes.values())
        for strategy in strategies
        for betting in bettings
    ]


def find_strategies(points: Sequence[GridPoint], count: Count | None, pool: WorkerPool) -> Iterator[Strategy]:
    """Yields each point's strategy. Files are read here, and first; solving is shared among the pool."""
    wanted = dict.fromkeys((point.strategy, point.rules, count) for point in points)
    found = {call: find_strategy(*call) for call in wanted if not is_built_in(call[0])}
    solved = pool.map(find_strategy, [call for call in wanted if call not in found])
    for point in points:
        call = (point.strategy, point.rules, count)
        if call not in found:
            found[call] = next(solved)
        yield found[call]
