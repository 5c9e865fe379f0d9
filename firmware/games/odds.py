"""The exact odds of a bet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

USUAL_PACE = {"spins": 600, "throws": 900, "hands": 200}
"""How many of each one player gets through in an hour."""


@dataclass(frozen=True)
class Outcomes:
    """Every result that a stake can have, with its chance."""

    stake: int
    chances: Mapping[int, Fraction]  # by net result, in cents

    @property
    def mean_net(self) -> Fraction:
        return sum((net * chance for net, chance in self.chances.items()), Fraction())

    @property
    def variance(self) -> Fraction:
        mean = self.mean_net
        return sum(((net - mean) ** 2 * chance for net, chance in self.chances.items()), Fraction())

    @property
    def return_percent(self) -> Fraction:
        return 100 + 100 * self.mean_net / self.stake

    @property
    def hit_rate(self) -> Fraction:
        """How often anything comes back."""
        return sum((chance for net, chance in self.chances.items() if net > -self.stake), Fraction())


@dataclass(frozen=True)
class Wager:
    """One form of a game at one stake, and how long a round of it takes."""

    outcomes: Outcomes
    action: Literal["spins", "throws", "hands"] = "spins"
    actions_a_round: float = 1.0
    answers: Mapping[str, int | str] = field(default_factory=dict)  # how the game is set up for it, by `Setting.id`
    jackpot: bool = False  # it can win one
