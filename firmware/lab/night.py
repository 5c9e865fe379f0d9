"""Simulates an owner's nights: visitors take turns at one cabinet, and share its pool and its hopper."""

from math import ceil
from typing import NamedTuple

import numpy as np

from firmware.games.odds import USUAL_PACE
from firmware.lab.offers import House
from firmware.lab.visits import Bets, Floats, Ints, Pace, Visits
from firmware.money.forecast import CoinGame, Forecast, Habits

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
_VISITS_AT_ONCE = 20_000  # bounds the memory


class Nights(NamedTuple):
    """Each night's totals. Amounts are coins."""

    visits: Floats
    rounds: Floats
    coins_in: Floats
    takings: Floats
    free_prizes: Floats
    asked_of_hopper: Floats
    hand_pays: Floats


def forecast(house: House, habits: Habits, nights: int, seed: int = 0, pace: Pace = USUAL_PACE) -> Forecast:
    """Plays nights, and sums them up."""
    return summary(play_nights(house, habits, nights, seed, pace), house, habits)


def play_nights(house: House, habits: Habits, nights: int, seed: int, pace: Pace = USUAL_PACE) -> Nights:
    chance, bets = np.random.default_rng(seed), [Bets(each, pace) for each in (house.usual, house.happy_hour) if each]
    at_once = ceil(_VISITS_AT_ONCE / max(habits.hours * habits.visitors_per_hour, 1))
    parts = (_play(house, bets, habits, min(at_once, nights - done), chance) for done in range(0, nights, at_once))
    return Nights(*np.hstack(list(parts)))


def summary(nights: Nights, house: House, habits: Habits) -> Forecast:
    takings = np.quantile(nights.takings, np.array(PERCENTILES) / 100, method="inverted_cdf").round().astype(int)
    return Forecast(
        habits=habits,
        nights=len(nights.takings),
        visits=float(nights.visits.mean()),
        rounds=float(nights.rounds.mean()),
        coins_in=float(nights.coins_in.mean()),
        takings_coins=float(nights.takings.mean()),
        takings_sd_coins=float(nights.takings.std()),
        takings_percentiles=dict(zip(PERCENTILES, takings.tolist(), strict=True)),
        house_loses_percent=100 * float(np.mean(nights.takings < 0)),
        bad_night_coins=max(0, -int(takings[0])),
        free_play_coins=float(nights.free_prizes.mean()),
        runs_dry_percent=100 * float(np.mean(nights.asked_of_hopper > habits.hopper)),
        hopper_needed_coins=int(np.quantile(nights.asked_of_hopper, 0.99, method="inverted_cdf")),
        hand_pays=float(nights.hand_pays.mean()),
        coin_games={
            game: CoinGame(len(bets), max(bet.outcomes.stake for bet in bets), any(bet.jackpot for bet in bets))
            for game, bets in house.usual.coin_play.items()
        },
    )


def _play(house: House, bets: list[Bets], habits: Habits, nights: int, chance: np.random.Generator) -> Nights:
    """Plays every visit first, since none depends on another, and then lets them come in turn."""
    arrivals = chance.poisson(habits.hours * habits.visitors_per_hour, nights)
    times = chance.uniform(0, habits.hours, (max(arrivals.max(), 1), nights))
    times[np.arange(len(times))[:, None] >= arrivals] = np.inf
    times.sort(axis=0)
    is_happy = times < house.happy_minutes / 60
    visits = Visits(*(np.zeros(times.shape, float if name == "hours" else int) for name in Visits._fields))
    for each, comes in zip(bets, (np.isfinite(times) & ~is_happy, is_happy), strict=False):
        for field, values in zip(visits, each.play(each.plan(int(comes.sum()), habits, chance), chance), strict=True):
            field[comes] = values
    return take_turns(house, habits, times, visits)


def take_turns(house: House, habits: Habits, arrivals: Floats, visits: Visits) -> Nights:
    """Totals nights whose visits are given by turn and night. A happy hour comes first.

    A visitor waits for the one before, and goes home unserved at closing time. The pool starts full.
    """
    totals = Nights(*np.zeros((len(Nights._fields), arrivals.shape[1])))
    free_at, pool_spent = np.zeros((2, arrivals.shape[1]))
    coin, terms = house.usual.money.coin_value, _Terms(house)
    for arrival, coins_in, credit, prize, rounds, hours in zip(arrivals, *visits, strict=True):
        start = np.maximum(arrival, free_at)
        plays = (start < habits.hours) & (rounds > 0)
        pool_size, pool_per_hour, handpay_above = terms.at(arrival)
        end = np.where(plays, start + hours, free_at)
        pool_spent = np.maximum(pool_spent - (end - free_at) * pool_per_hour, 0)
        won = plays * np.clip(np.floor(pool_size - pool_spent), 0, prize)
        pool_spent, free_at = pool_spent + won, end
        due: Ints = plays * (credit // coin + won)
        by_hand = (due > handpay_above) | (not house.has_hopper)
        totals.asked_of_hopper[:] += due * ~by_hand
        totals.hand_pays[:] += (due > 0) & (by_hand | (totals.asked_of_hopper > habits.hopper))
        totals.visits[:] += plays
        totals.rounds[:] += plays * rounds
        totals.coins_in[:] += plays * coins_in
        totals.takings[:] += plays * (coins_in - credit / coin) - won
        totals.free_prizes[:] += won
    return totals


class _Terms:
    """The pool's size and its rate, and the largest payout that the hopper makes, at each time of the night."""

    def __init__(self, house: House) -> None:
        self._happy_hours = house.happy_minutes / 60
        self._usual, self._happy = (
            np.array(
                [
                    [np.inf if money.gift_pool == "none" else money.gift_pool],
                    [money.gift_per_hour],
                    [money.handpay_above if money.cash else np.inf],
                ]
            )
            for money in (house.usual.money, (house.happy_hour or house.usual).money)
        )

    def at(self, times: Floats) -> Floats:
        return np.where(times < self._happy_hours, self._happy, self._usual)
