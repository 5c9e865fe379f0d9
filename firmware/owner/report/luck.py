"""Whether a game's takings are as near to its odds as luck allows."""

from dataclasses import dataclass
from math import sqrt
from typing import Literal

Verdict = Literal["no stakes", "no odds", "too few rounds", "luck", "pays too much", "pays too little"]

# In standard deviations. An owner reads many reports, so a narrower band would often cry wolf.
BAND = 3
FEWEST_ROUNDS = 100

# Adds up a group of rounds, in the order of RoundSums's fields. Where the books have no variance, a round's own squared
# miss stands in for it.
SUMS_SQL = """
    count(*), sum(wagered), sum(net),
    count(*) FILTER (WHERE expected_net IS NOT NULL AND wagered > 0),
    total(wagered) FILTER (WHERE expected_net IS NOT NULL),
    total(net) FILTER (WHERE expected_net IS NOT NULL),
    total(expected_net),
    total(variance) FILTER (WHERE expected_net IS NOT NULL),
    total((net - expected_net) * (net - expected_net)) FILTER (WHERE variance IS NULL)
"""


@dataclass
class RoundSums:
    """The sums of some rounds, in cents from the players' side. Only rounds whose odds were known are `judged`."""

    rounds: int = 0
    wagered: int = 0
    net: int = 0
    judged: int = 0
    judged_wagered: float = 0.0
    judged_net: float = 0.0
    expected_net: float = 0.0
    known_variance: float = 0.0
    observed_variance: float = 0.0

    def add(self, other: "RoundSums") -> None:
        for name, amount in vars(other).items():
            setattr(self, name, getattr(self, name) + amount)

    @property
    def band(self) -> float:
        return BAND * sqrt(self.known_variance + self.observed_variance)

    @property
    def verdict(self) -> Verdict:
        if not self.judged:
            return "no odds" if self.wagered else "no stakes"
        if self.judged < FEWEST_ROUNDS:
            return "too few rounds"
        excess = self.judged_net - self.expected_net
        if abs(excess) <= self.band:
            return "luck"
        return "pays too much" if excess > 0 else "pays too little"

    def percentages(self) -> tuple[float | None, float | None, float | None]:
        """The actual return, the theoretical return, and the band on either side of that."""
        if not self.judged:
            return 100 + 100 * self.net / self.wagered if self.wagered else None, None, None
        share = 100 / self.judged_wagered
        return 100 + share * self.judged_net, 100 + share * self.expected_net, share * self.band
