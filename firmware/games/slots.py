"""Three reels and their paytable."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product

from msgspec import Struct

from firmware.games.odds import Outcomes

REELS = 3

Reels = tuple[int, ...]


class Paytable(Struct, frozen=True):
    """In cents. The wins are net: the stake comes back with them."""

    stake: int
    triple: int
    pair: int
    symbols: int

    def net(self, reels: Reels) -> int:
        return {1: self.triple, 2: self.pair, 3: -self.stake}[len(set(reels))]

    def outcomes(self) -> Outcomes:
        nets = Counter(map(self.net, product(range(1, self.symbols + 1), repeat=REELS)))
        return Outcomes(self.stake, {net: Fraction(ways, nets.total()) for net, ways in nets.items()})


def spin(draw_face: Callable[[], int]) -> Reels:
    return tuple(draw_face() for _ in range(REELS))
