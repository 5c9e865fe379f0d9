"""A reel machine's page of the odds sheet."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, sqrt

import numpy as np
from msgspec import Struct

from firmware.config.schema import MoneySettings
from firmware.games.odds import Outcomes, Wager
from firmware.games.reels import odds
from firmware.games.reels.machine import Machine
from firmware.lab.night import forecast
from firmware.lab.offers import House, Offer
from firmware.lab.visits import Pace
from firmware.money.forecast import Habits

HORIZONS = (1_000, 10_000, 100_000, 1_000_000)  # spins
BUSY_NIGHT = Habits(hours=5, visitors_per_hour=40)  # with coin play alone
_NIGHTS = 400
_MOST_POINTS = 2**17


class PayOdds(Struct, frozen=True):
    """One pay of a machine at one bet. A pay that wilds multiply is listed once for each multiple."""

    line: str
    times: int
    jackpot: bool
    coins: float  # of a jackpot, the mean
    ways: int
    one_in: float
    share_percent: float  # the points that it adds to the return


class ReturnRange(Struct, frozen=True):
    """Nine runs in ten of so many spins return between these."""

    spins: int
    low_percent: float
    high_percent: float


class BetOdds(Struct, frozen=True):
    """A machine's odds at one bet."""

    coins: int
    enabled: bool
    return_percent: float
    hit_rate_percent: float
    volatility: float
    take_per_hour_cents: int
    hopper_coins: int  # lasts 99 busy nights in 100, if everyone plays this bet
    all_ways: int
    pays: tuple[PayOdds, ...]
    ranges: tuple[ReturnRange, ...]
    versions: dict[str, float]  # the return of each


def machine_odds(machine: Machine, money: MoneySettings, pace: Pace, seed: int = 0) -> list[BetOdds]:
    """A machine's odds at each bet."""
    return [_bet_odds(machine, bet, money, pace, seed) for bet in machine.bets]


def _bet_odds(machine: Machine, bet: int, money: MoneySettings, pace: Pace, seed: int) -> BetOdds:
    mean_jackpot, total = odds.mean_jackpot(machine), odds.all_ways(machine)
    outcomes, percent = odds.outcomes(machine, bet, jackpot=round(mean_jackpot)), odds.return_percent(machine, bet)
    pays = (
        PayOdds(
            machine.pays[win.row].line,
            win.times,
            win.jackpot,
            coins,
            ways,
            total / ways,
            coins * ways / total / bet * 100,
        )
        for win, ways in sorted(odds.ways(machine, bet).items())
        for coins in [float(mean_jackpot) if win.jackpot else win.coins]
    )
    # A smaller bet cannot win the jackpot, but the house still gives up its share.
    kept = 100 - percent - (odds.share_percent(machine) if bet < machine.max_bet else 0)
    versions = {
        str(version): float(odds.return_percent(machine.as_version(version), bet))
        for version in machine.offered_versions
    }
    wager = Wager(odds.outcomes(machine, bet, money.coin_value, round(mean_jackpot) * money.coin_value))
    alone = House(Offer(money, free_play={}, coin_play={"reels": [wager]}))
    return BetOdds(
        coins=bet,
        enabled=machine.enabled,
        return_percent=float(percent),
        hit_rate_percent=float(100 * outcomes.hit_rate),
        volatility=sqrt(outcomes.variance) / bet,
        take_per_hour_cents=round(kept / 100 * bet * money.coin_value * pace["spins"]),
        hopper_coins=forecast(alone, BUSY_NIGHT, _NIGHTS, seed, pace).hopper_needed_coins,
        all_ways=total,
        pays=tuple(pays),
        ranges=tuple(
            ReturnRange(spins, *(100 * back / spins / bet for back in paid_back(outcomes, spins, [0.05, 0.95])))
            for spins in HORIZONS
        ),
        versions=versions,
    )


def paid_back(outcomes: Outcomes, spins: int, levels: Sequence[float]) -> list[int]:
    """What so many spins pay back at most, with each chance in `levels` (0.01 to 0.99).

    A bell curve is far out for a machine whose top prize is rarer than the run is long, so this sums the true
    distribution, as a power of its Fourier transform.
    """
    backs = np.array([net + outcomes.stake for net in outcomes.chances], dtype=float)
    chances = np.array([float(chance) for chance in outcomes.chances.values()])

    def spread() -> tuple[float, float]:
        mean = float(backs @ chances)
        return spins * mean, sqrt(spins * float((backs - mean) ** 2 @ chances))

    # No level lies ten deviations above the mean, so it changes nothing to cut a larger pay down to there.
    mean, deviation = spread()
    backs = np.minimum(backs, ceil(mean + 10 * deviation) + 1)
    mean, deviation = spread()
    least, span = max(0.0, mean - 6 * deviation), 16 * deviation + 3 * backs.max() + 2
    unit = ceil(span / _MOST_POINTS)
    points = 2 ** ceil(span / unit).bit_length()
    one_spin: Counter[int] = Counter()
    for back, chance in zip(backs, chances, strict=True):
        # A pay between two points is shared between them, which keeps its mean.
        below, part = divmod(back / unit, 1)
        one_spin.update({int(below): chance * (1 - part), int(below) + 1: chance * part})
    transform = np.fft.rfft(np.bincount(list(one_spin), list(one_spin.values()), points))
    first = int(least / unit)
    at_most = np.cumsum(np.roll(np.fft.irfft(transform**spins, points), -first))
    return [(first + int(np.argmax(at_most >= level))) * unit for level in levels]
