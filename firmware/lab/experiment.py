"""What to simulate, as plain data that can be sent to another process or machine."""

from msgspec import Struct

from firmware.errors import UsageError
from firmware.games.blackjack.engine import MAX_SEATS
from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import Chart
from firmware.lab.count import COUNTS, HI_LO, Count, ShoeCount
from firmware.lab.indices import Indices, chart_at
from firmware.lab.ramp import Ramp, usual_ramp
from firmware.words import Words

STRATEGIES = ("basic", "hi-lo", "never-bust", "dealer", "random")  # those that the cabinet offers
BETTING = ("flat", "martingale", "paroli", "ramp", "own")


class Program(Struct, frozen=True):
    """A user's Python class. The source travels with it, so a cluster needs no copy of the file."""

    path: str
    source: str
    class_name: str
    plays: bool = False
    bets: bool = False


class Strategy(Struct, frozen=True):
    """A way to play hands: by its chart and any indices, or else by its program, or else at random."""

    name: str
    chart: Chart | None = None
    indices: Indices = Indices()
    count: Count | None = None  # the one that the indices are in
    program: Program | None = None
    exact_edge_percent: float | None = None  # off a fresh shoe, for a class that was turned into a chart

    def charts(self) -> list[Chart]:
        """Its chart; or, if it has index plays, a chart for each of COUNTS."""
        if not (self.chart and self.indices.plays):
            return [self.chart] if self.chart else []
        changes, charts = {COUNTS[0], *(play.index for play in self.indices.plays)}, list[Chart]()
        for count in COUNTS:
            charts.append(chart_at(self.chart, self.indices.plays, count) if count in changes else charts[-1])
        return charts


class Gambler(Struct, frozen=True):
    """Who sits in one seat: how they play and how they bet."""

    strategy: Strategy
    betting: str = "flat"

    def __post_init__(self) -> None:
        if self.betting == "own" and not (self.strategy.program and self.strategy.program.bets):
            raise UsageError(
                f"--betting own needs a Python class with a method decide_bet(self, table), "
                f"and {self.strategy.name} is not one."
            )

    @property
    def counts(self) -> bool:
        return bool(self.strategy.count) or self.betting in ("ramp", "own")


class Stakes(Struct, frozen=True):
    """The table's limits and the players' money, in cents."""

    bet: int = 500
    max_bet: int = 10_000
    bankroll: int | None = None
    session: int = 1000  # rounds that a bankroll has to last
    ramp: Ramp | None = None  # or else the usual one for the count
    rounds_per_hour: int = 100
    risk_percent: float = 5  # of ever losing the bankroll that is recommended
    currency: str = "$"

    @property
    def words(self) -> Words:
        return Words(currency=self.currency)


class Experiment(Struct, frozen=True):
    """One table to simulate, with all that decides its result."""

    rules: Rules
    players: tuple[Gambler, ...]
    rounds: int
    seed: int
    stakes: Stakes = Stakes()
    by_count: bool = False
    chosen_count: Count | None = None

    def __post_init__(self) -> None:
        if not 1 <= len(self.players) <= MAX_SEATS:
            raise UsageError(f"A table seats 1 to {MAX_SEATS} strategies, not {len(self.players)}.")
        for strategy in (player.strategy for player in self.players):
            if strategy.count and strategy.count != self.count:
                raise UsageError(
                    f"A table has one count, and {strategy.name} uses {strategy.count.name}, not {self.count.name}. "
                    "To compare counts, give each its own --strategy in `moes lab sweep`, without --count."
                )

    @property
    def count(self) -> Count:
        return next(filter(None, (self.chosen_count, *(player.strategy.count for player in self.players))), HI_LO)

    @property
    def shoe_count(self) -> ShoeCount:
        return ShoeCount(self.count, self.rules)

    @property
    def ramp(self) -> Ramp:
        return self.stakes.ramp or usual_ramp(self.shoe_count)

    @property
    def keeps_count(self) -> bool:
        return self.by_count or bool(self.chosen_count) or any(player.counts for player in self.players)

    @property
    def has_program(self) -> bool:
        return any(player.strategy.program for player in self.players)
