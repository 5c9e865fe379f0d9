import numpy as np
import pytest

from firmware.lab.count import COUNTS
from firmware.lab.kernel.betting import new_seats, place_bet, settle, tally
from firmware.lab.kernel.layout import SUMS
from firmware.lab.results import figures
from firmware.lab.simulate import session_paths
from tests.firmware.lab.support import experiment, results

NETS = {"W": 1, "L": -1, "P": 0}


def bets_for(betting, outcomes, counts=None, **stakes):
    """The dollars bet on each round, and the seat and its sums after the last."""
    seat = new_seats(experiment(seats=[f"dealer {betting}"], **stakes)).view(np.recarray)[0]
    sums, bets = np.zeros(1, SUMS).view(np.recarray), []
    for outcome, count in zip(outcomes, counts or [0] * len(outcomes), strict=True):
        place_bet(seat, COUNTS.index(count))
        bets.append(seat.bet // 100)
        tally(sums[0], seat.bet, seat.bet * NETS[outcome], 1)
        settle(seat, int(seat.bet * NETS[outcome]))
    return bets, seat, sums


@pytest.mark.parametrize(
    ("betting", "outcomes", "bets"),
    [
        ("flat", "LWWP", [5, 5, 5, 5]),
        ("martingale", "LLPLWL", [5, 10, 20, 20, 40, 5]),
        ("martingale", "L" * 20 + "WL", [5, 10, 20, 40, 80, *[100] * 16, 5]),
        ("paroli", "WPWWWLW", [5, 10, 10, 20, 5, 10, 5]),
    ],
)
def test_progressions(betting, outcomes, bets):
    assert bets_for(betting, outcomes)[0] == bets


def test_the_ramp_follows_the_count_up_to_the_table_limit():
    counts = [-8, 0, 1, 2, 3, 4, 5, 8]
    assert bets_for("ramp", "WLWLWLWL", counts, max_bet=5000)[0] == [5, 5, 5, 10, 20, 40, 50, 50]


def test_a_bankroll_limits_the_bet_and_ruin_counts_once_a_session():
    bets, seat, _ = bets_for("martingale", "LLLLLL" + "WWWWWW" + "L", bankroll=2200, session=6)
    assert bets[:7] == [5, 10, 7, 5, 10, 7, 5]
    assert (seat["sessions"], seat["ruins"]) == (2, 1)


def test_the_figures_of_a_few_rounds():
    _, _, sums = bets_for("martingale", "LLWP")
    nets, bets = np.array([-5, -10, 20, 0]), np.array([5, 10, 20, 5])
    found = figures(sums)
    assert (found.win_percent, found.loss_percent, found.push_percent) == (25, 50, 25)
    assert (found.net_cents, found.house_edge_percent) == (500, -12.5)
    assert found.sd_per_round == pytest.approx(nets.std(ddof=1) / bets.mean())
    assert found.standard_error_percent == pytest.approx(100 * (nets - bets / 8).std(ddof=1) / 2 / bets.mean())


@pytest.mark.parametrize("seat", ["basic", "basic martingale", "basic ramp"])
def test_the_standard_error_matches_the_scatter_between_seeds(seat):
    runs = [results(experiment(seats=[seat], rounds=20_000, seed=seed))[0] for seed in range(100)]
    scatter = np.std([run.house_edge_percent for run in runs], ddof=1)
    assert scatter == pytest.approx(np.mean([run.standard_error_percent for run in runs]), rel=0.2)


@pytest.mark.parametrize(("seat", "bankroll"), [("basic martingale", 20_000), ("basic", 8000)])
def test_the_plotted_paths_are_the_sessions_that_were_counted(seat, bankroll):
    wanted = experiment(seats=[seat], rounds=4000, bankroll=bankroll, session=200)
    (played,) = results(wanted)
    ends = [nets[0][-1] for _, nets in session_paths(wanted)]
    assert len(ends) == played.sessions == 20
    assert 0 < ends.count(-bankroll) == played.risk_of_ruin_percent / 5 < 20
