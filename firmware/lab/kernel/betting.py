"""Bets, bankrolls and sums. A betting system is a ladder of bets, and the rung that each result leads to."""

import numpy as np

from firmware.lab.experiment import Experiment
from firmware.lab.kernel import inlined
from firmware.lab.kernel.layout import PAYOFF_BITS, RUNGS, SEAT, Record, uint64
from firmware.lab.shapes import DEALER_BLACKJACK

BOTTOMLESS = 2**62
_PAROLI_WINS = 3


def new_seats(experiment: Experiment) -> Record:
    stakes = experiment.stakes
    seats: Record = np.zeros(len(experiment.players), SEAT)
    seats["bankroll"] = seats["funds"] = stakes.bankroll or BOTTOMLESS
    seats["session"] = seats["session_left"] = stakes.session
    seats["least"] = seats["bet"] = stakes.bet
    for seat, player in zip(seats, experiment.players, strict=True):
        seat["ladder"] = np.minimum(stakes.bet * _multiples(player.betting, experiment), stakes.max_bet)
        seat["rung_after"][:, :3] = [_next_rungs(player.betting, rung) for rung in range(RUNGS)]
    return seats


def _multiples(betting: str, experiment: Experiment) -> Record:
    if betting == "ramp":
        return np.array(experiment.ramp.multiples)[:, None]
    return 2 ** np.arange(RUNGS)


def _next_rungs(betting: str, rung: int) -> tuple[int, int, int]:
    """After a loss, a push and a win."""
    if betting == "martingale":
        return min(rung + 1, RUNGS - 1), rung, 0
    if betting == "paroli":
        return 0, rung, (rung + 1) % _PAROLI_WINS
    return 0, 0, 0


@inlined
def place_bet(seat: Record, count: int) -> None:
    seat.bet = seat.ladder[uint64(count), uint64(seat.rung)]
    if seat.bet > seat.funds:
        seat.bet = seat.funds - seat.funds % 100


@inlined
def hand_net(table: Record, bet: int, ending: int, dealer_end: int) -> int:
    net: int = bet * table.payoff[uint64(ending), uint64(dealer_end)] >> PAYOFF_BITS
    return net


@inlined
def insurance_net(insurance: int, dealer_end: int) -> int:
    return insurance * (2 if dealer_end == DEALER_BLACKJACK else -1)


@inlined
def tally(sums: Record, bet: int, net: int, times: int) -> None:
    sums.rounds += times
    sums.sat_out += times * (bet == 0)
    sums.wins += times * (net > 0)
    sums.losses += times * (net < 0)
    sums.net += times * net
    sums.bet += times * bet
    sums.net_squared += float(times * net) * float(net)
    sums.bet_squared += float(times * bet) * float(bet)
    sums.net_times_bet += float(times * net) * float(bet)


@inlined
def settle(seat: Record, net: int) -> None:
    """Takes a round's result into the seat's betting system and its bankroll."""
    seat.rung = seat.rung_after[uint64(seat.rung), uint64(1 + (net > 0) - (net < 0))]
    pay(seat, net)


@inlined
def pay(seat: Record, net: int) -> None:
    """Adds to the bankroll. A ruined player buys in again, so the table stays full, but the session counts as lost."""
    seat.funds += net
    if seat.funds < seat.least:
        seat.ruined, seat.funds, seat.rung = 1, seat.bankroll, 0
    seat.session_left -= 1
    if seat.session_left == 0:
        seat.sessions += 1
        seat.ruins += seat.ruined
        seat.ruined, seat.funds, seat.rung, seat.session_left = 0, seat.bankroll, 0, seat.session
