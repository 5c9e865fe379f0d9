"""The ramp and least bet that win the most, for a bankroll, a spread and a risk of ruin."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from firmware.lab.count import COUNTS
from firmware.lab.experiment import Stakes
from firmware.lab.kernel.layout import Record
from firmware.lab.outlook import bankroll_for
from firmware.lab.ramp import Ramp

_SCALES = 600
_ERRORS_TO_BELIEVE = 4


class _Candidate(NamedTuple):
    """A ramp, with the mean and variance of a round in least bets."""

    multiples: Record
    mean: float
    variance: float


def best_stakes(flat: Record, bankroll: int, spread: int, sits_out: bool, limits: Stakes) -> Stakes | None:
    """Finds the best ramp from a flat bettor's sums by count. If none is within the risk, the safest that wins."""
    rounds, candidates = flat["rounds"].sum(), _candidates(flat, limits.bet, spread, sits_out)
    # The luck of a rare count must not pass for an edge.
    winners = [each for each in candidates if each.mean > _ERRORS_TO_BELIEVE * (each.variance / rounds) ** 0.5 > 0]
    if not winners:
        return None

    def affordable(each: _Candidate) -> int:
        bet = min(bankroll / bankroll_for(each.mean, each.variance, limits.risk_percent), limits.max_bet / spread)
        return 100 * int(bet // 100)

    within_risk = [each for each in winners if affordable(each) >= limits.bet]
    if within_risk:
        best = max(within_risk, key=lambda each: each.mean * affordable(each))
    else:
        best = max(winners, key=lambda each: each.mean / each.variance)
    multiples, bet = best.multiples.tolist(), max(affordable(best), limits.bet)
    steps = tuple(
        (count, now) for count, now, before in zip(COUNTS[1:], multiples[1:], multiples, strict=False) if now != before
    )
    return replace(limits, bet=bet, max_bet=bet * multiples[-1], ramp=Ramp(multiples[0], steps))


def risk_percent(bankroll: int, needed_bankroll: int | None, at_risk_percent: float) -> float:
    """The risk of ever losing `bankroll`, where `needed_bankroll` has the other risk."""
    return 100 * float((at_risk_percent / 100) ** (bankroll / needed_bankroll)) if needed_bankroll else 100


def _candidates(flat: Record, bet: int, spread: int, sits_out: bool) -> Iterator[_Candidate]:
    """Yields ramps that bet as Kelly says: by each count's edge over its variance, within the spread."""
    nets, squares = flat["net"] / bet, flat["net_squared"] / bet**2
    kelly, rounds = _rising_ratios(nets, squares), flat["rounds"].sum()
    for scale in np.geomspace(10, 2000 * spread, _SCALES):
        multiples = np.clip(np.rint(scale * kelly), 0 if sits_out else 1, spread).astype(int)
        mean = float(multiples @ nets / rounds)
        yield _Candidate(multiples, mean, max(float(multiples**2 @ squares / rounds) - mean**2, 0))


def _rising_ratios(tops: Record, bottoms: Record) -> Record:
    """Pools neighbouring counts until the ratios rise, so that the luck of a rare count makes no step of its own."""
    pools: list[tuple[float, float, int]] = []
    for top, bottom in zip(tops, bottoms, strict=True):
        width = 1
        while pools and pools[-1][0] * bottom >= top * pools[-1][1]:
            last = pools.pop()
            top, bottom, width = top + last[0], bottom + last[1], width + last[2]
        pools.append((top, bottom, width))
    return np.repeat([top / (bottom or 1) for top, bottom, _ in pools], [width for _, _, width in pools])
