"""A bet's exact odds, with the best hold in every hand."""

from fractions import Fraction
from functools import cached_property

from firmware.games.odds import Outcomes
from firmware.games.poker import solver
from firmware.games.poker.hands import Hand, Pays


class BestPlay(Outcomes):
    """The outcomes of a bet. Their chances take five times as long to find as their mean, so they wait to be asked."""

    _pays: Pays

    def __init__(self, pays: Pays, stake: int) -> None:
        vars(self).update(stake=stake, _pays=pays)  # Outcomes is frozen

    @property
    def mean_net(self) -> Fraction:
        return (solver.return_percent(self._pays) / 100 - 1) * self.stake

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        by_hand = solver.chances(self._pays)
        by_net = {-self.stake: 1 - sum(by_hand.values(), Fraction())}
        for hand, pay in zip(Hand, self._pays, strict=True):
            net = (pay - 1) * self.stake
            by_net[net] = by_net.get(net, Fraction()) + by_hand[hand]
        return by_net
