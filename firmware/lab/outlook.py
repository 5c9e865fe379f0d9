"""What a way of playing is worth to someone who keeps at it: by the hour, as a SCORE, and in bankroll."""

from math import hypot, log, sqrt
from typing import NamedTuple

import numpy as np

from firmware.lab.experiment import Stakes
from firmware.lab.kernel.layout import Record

ERRORS_IN_95_PERCENT = 1.959964
BLOCK_ROUNDS, MOST_BLOCKS = 1000, 200


class Outlook(NamedTuple):
    """A seat's long run. Margins are for 95%, and None stands for what the rounds played cannot tell."""

    win_per_hour_cents: int
    win_per_hour_margin_cents: int
    sd_per_hour_cents: int
    sd_per_hour_margin_cents: int | None = None
    score: float | None = None
    score_margin: float | None = None
    n0: float | None = None
    n0_margin: float | None = None
    needed_bankroll_cents: int | None = None
    needed_bankroll_margin_cents: int | None = None


def outlook(sums: Record, block_squares: Record, stakes: Stakes) -> Outlook:
    """Works out a seat's long run from its sums.

    Big bets come in runs, so the error of the deviation shows only in how blocks of rounds differ. `block_squares`
    are the sums of squared nets in the first few blocks.
    """
    rounds, pace = int(sums["rounds"].sum()), stakes.rounds_per_hour
    mean = int(sums["net"].sum()) / rounds
    variance = max(float(sums["net_squared"].sum()) - rounds * mean**2, 0) / max(rounds - 1, 1)
    mean_margin = ERRORS_IN_95_PERCENT * sqrt(variance / rounds)
    found = Outlook(round(pace * mean), round(pace * mean_margin), round(sqrt(pace * variance)))
    if not variance:
        return found
    ratio = abs(mean) / sqrt(variance)
    found = found._replace(score=1e6 * ratio**2, n0=ratio**-2 if mean else None)
    if mean > 0:
        found = found._replace(needed_bankroll_cents=round(bankroll_for(mean, variance, stakes.risk_percent)))
    if len(block_squares) < 2:
        return found
    variance_margin = ERRORS_IN_95_PERCENT * float(np.std(block_squares, ddof=1)) / sqrt(BLOCK_ROUNDS * rounds)
    share = variance_margin / variance
    ratio_margin = hypot(mean_margin, mean * share / 2) / sqrt(variance)
    # Squares and inverses make an interval lopsided, so each margin is that of its longer side.
    found = found._replace(
        sd_per_hour_margin_cents=round(sqrt(pace * variance) * share / 2),
        score_margin=1e6 * ((ratio + ratio_margin) ** 2 - ratio**2),
        n0_margin=(ratio - ratio_margin) ** -2 - ratio**-2 if ratio > ratio_margin else None,
    )
    if found.needed_bankroll_cents and (doubt := hypot(mean_margin / mean, share)) < 1:
        found = found._replace(needed_bankroll_margin_cents=round(found.needed_bankroll_cents * doubt / (1 - doubt)))
    return found


def bankroll_for(mean: float, variance: float, risk_percent: float) -> float:
    """The money that a winning player, who never resizes the bets, has this risk of ever losing."""
    return -variance * log(risk_percent / 100) / (2 * mean)
