"""Turns running sums into the figures that are reported."""

from collections.abc import Sequence
from math import nan, sqrt

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict

from firmware.lab.count import HIGHEST_COUNT
from firmware.lab.experiment import Experiment
from firmware.lab.kernel.layout import Record
from firmware.lab.outlook import ERRORS_IN_95_PERCENT, MOST_BLOCKS, outlook


class Figures(Struct, frozen=True):
    """What some rounds came to. Shares are of the rounds that were bet on, and are NaN if none was."""

    rounds: int
    win_percent: float
    loss_percent: float
    push_percent: float
    house_edge_percent: float
    standard_error_percent: float
    margin_95_percent: float  # the confidence interval is the edge, give or take this
    sd_per_round: float  # in mean opening bets
    bet_cents: int  # all the opening bets
    net_cents: int


class CountResult(Figures, frozen=True):
    """The figures of the rounds that began at one count."""

    true_count: int
    share_percent: float


class SeatResult(Figures, frozen=True):
    """The figures of one seat."""

    strategy: str
    betting: str
    exact_house_edge_percent: float | None
    sessions: int
    risk_of_ruin_percent: float | None
    by_count: Sequence[CountResult]
    count: str | None
    sat_out_percent: float
    win_per_hour_cents: int  # from here on, as in Outlook
    win_per_hour_margin_cents: int
    sd_per_hour_cents: int
    sd_per_hour_margin_cents: int | None
    score: float | None
    score_margin: float | None
    n0: float | None
    n0_margin: float | None
    needed_bankroll_cents: int | None
    needed_bankroll_margin_cents: int | None


class Totals(Struct, frozen=True):
    """The sums of any number of batches, by seat. Frozen, so that Ctrl-C cannot catch one half added."""

    sums: Record
    sessions: Record
    ruins: Record
    block_squares: Record  # by seat and block, for `outlook`

    @property
    def rounds(self) -> int:
        return int(self.sums["rounds"][0].sum())

    def __add__(self, other: "Totals") -> "Totals":
        sums = self.sums.copy()
        for name in sums.dtype.names:
            sums[name] += other.sums[name]
        blocks = np.hstack([self.block_squares, other.block_squares])[:, :MOST_BLOCKS]
        return Totals(sums, self.sessions + other.sessions, self.ruins + other.ruins, blocks)

    def results(self, experiment: Experiment) -> list[SeatResult]:
        has_bankroll = experiment.stakes.bankroll is not None
        return [
            SeatResult(
                **asdict(figures(sums)),
                strategy=player.strategy.name,
                betting=player.betting,
                exact_house_edge_percent=player.strategy.exact_edge_percent,
                sessions=int(sessions) if has_bankroll else 0,
                risk_of_ruin_percent=float(100 * ruins / sessions) if has_bankroll and sessions else None,
                by_count=_by_count(sums, experiment.shoe_count.reported) if experiment.keeps_count else [],
                count=experiment.count.name if experiment.keeps_count else None,
                sat_out_percent=float(100 * sums["sat_out"].sum() / self.rounds),
                **outlook(sums, blocks, experiment.stakes)._asdict(),
            )
            for player, sums, sessions, ruins, blocks in zip(
                experiment.players, self.sums, self.sessions, self.ruins, self.block_squares, strict=True
            )
        ]


def figures(sums: Record) -> Figures:
    """Works out the figures of any array of SUMS that holds at least one round."""
    total = {name: sums[name].sum().item() for name in sums.dtype.names}
    dealt, wins, losses, net, bet = (total[name] for name in ("rounds", "wins", "losses", "net", "bet"))
    if not (rounds := dealt - total["sat_out"]):
        return Figures(dealt, nan, nan, nan, nan, nan, nan, nan, 0, 0)
    gain = net / bet
    # The edge is a ratio of two sums, so its error comes from how far each round's net is from gain × bet.
    strays = total["net_squared"] - 2 * gain * total["net_times_bet"] + gain**2 * total["bet_squared"]
    error = 100 * sqrt(max(strays, 0) * rounds / max(rounds - 1, 1)) / bet
    variance = (total["net_squared"] - net**2 / rounds) / max(rounds - 1, 1)
    return Figures(
        rounds=dealt,
        win_percent=100 * wins / rounds,
        loss_percent=100 * losses / rounds,
        push_percent=100 * (rounds - wins - losses) / rounds,
        house_edge_percent=-100 * net / bet,
        standard_error_percent=error,
        margin_95_percent=ERRORS_IN_95_PERCENT * error,
        sd_per_round=sqrt(max(variance, 0)) * rounds / bet,
        bet_cents=bet,
        net_cents=net,
    )


def _by_count(sums: Record, reported: range) -> list[CountResult]:
    """The figures at each count. The first and last rows also hold the counts beyond them."""
    rows = np.split(sums, np.array(reported[1:], int) + HIGHEST_COUNT)
    return [
        CountResult(**asdict(figures(row)), true_count=count, share_percent=float(100 * rounds / sums["rounds"].sum()))
        for count, row in zip(reported, rows, strict=True)
        if (rounds := row["rounds"].sum())
    ]
