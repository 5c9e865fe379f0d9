"""A reel machine as one kind of play offers it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from msgspec.structs import replace

from firmware.controller.flows.reels.scene import Glass
from firmware.games.coin_rule import CoinRule
from firmware.games.reels import odds
from firmware.games.reels.machine import Jackpot, Machine
from firmware.games.reels.strips import strip


@dataclass
class Offer:
    """A machine, with the bets and the jackpot that may be played for. Free play has no `rule`, and no jackpot."""

    name: str
    machine: Machine
    rule: CoinRule | None

    @cached_property
    def max_bet(self) -> int:
        """In coins; 0 if the machine is not on offer."""
        return max(takewhile(self._is_allowed, self.machine.bets), default=0)

    @property
    def jackpot(self) -> Jackpot | None:
        return self.machine.jackpot if self.rule and self.max_bet == self.machine.max_bet else None

    @cached_property
    def glass(self) -> Glass:
        machine = self.machine
        pays = tuple(replace(pay, coins=pay.coins[: self.max_bet]) for pay in machine.pays)
        groups, strips = tuple(machine.groups.items()), tuple(map(strip, machine.stops))
        return Glass(self.name, machine.title or self.name, pays, groups, machine.wild, strips)

    @cached_property
    def figures(self) -> dict[int, tuple[float, float]]:
        """For each bet, the percentage returned and the spins to a pay."""
        figures = {}
        for bet in range(1, self.max_bet + 1):
            listed = odds.outcomes(self.machine, bet)
            percent = odds.return_percent(self.machine, bet) if self.jackpot else listed.return_percent
            figures[bet] = float(percent), float(1 / listed.hit_rate)
        return figures

    @cached_property
    def best_pay(self) -> int:
        """The most coins that a bet on offer pays, where there is no jackpot."""
        return max(odds.outcomes(self.machine, self.max_bet).chances) + self.max_bet

    def _is_allowed(self, bet: int) -> bool:
        return self.rule is None or self.rule.allows([(odds.best_pay(self.machine, bet) - bet) * self.rule.coin_value])
