"""A reel machine's exact odds, counted over every way that its reels can stop."""

from collections import Counter
from fractions import Fraction
from math import prod

from firmware.games.odds import Outcomes
from firmware.games.reels.machine import Machine, Win


def all_ways(machine: Machine) -> int:
    return prod(sum(reel.values()) for reel in machine.stops)


def ways(machine: Machine, bet: int, for_jackpot: bool = True) -> Counter[Win]:
    counted: Counter[Win] = Counter()
    for matches, count in machine.ways_to_match.items():
        if win := machine.best(matches, bet, for_jackpot):
            counted[win] += count
    return counted


def outcomes(machine: Machine, bet: int, coin: int = 1, jackpot: int | None = None) -> Outcomes:
    """In units of which a coin is worth `coin`. Without a `jackpot` to play for, its line pays as listed."""
    backs: Counter[int] = Counter()
    for win, count in ways(machine, bet, jackpot is not None).items():
        backs[jackpot if win.jackpot and jackpot is not None else win.coins * coin] += count
    total = all_ways(machine)
    backs[0] += total - backs.total()
    return Outcomes(bet * coin, {back - bet * coin: Fraction(count, total) for back, count in backs.items() if count})


def jackpot_chance(machine: Machine) -> Fraction:
    """For a spin at the highest bet."""
    counted = ways(machine, machine.max_bet)
    return Fraction(sum(counted[win] for win in counted if win.jackpot), all_ways(machine))


def share_percent(machine: Machine) -> Fraction:
    return Fraction(str(machine.jackpot.share_percent)) if machine.jackpot else Fraction()


def mean_jackpot(machine: Machine) -> Fraction:
    """In coins, when won, if everyone bets the most. What overflows the ceiling goes to the next jackpot."""
    if not machine.jackpot or not (chance := jackpot_chance(machine)):
        return Fraction()
    grown = machine.jackpot.start + share_percent(machine) / 100 * machine.max_bet / chance
    return min(grown, Fraction(machine.jackpot.ceiling))


def return_percent(machine: Machine, bet: int) -> Fraction:
    """In the long run, in coin play. The highest bet counts the jackpot's start and its share."""
    jackpot = mean_jackpot(machine)
    return outcomes(machine, bet, jackpot.denominator, jackpot.numerator).return_percent


def best_pay(machine: Machine, bet: int) -> int:
    """The most coins that a bet can bring back in coin play. A jackpot counts at its ceiling."""
    ceiling = machine.jackpot.ceiling if machine.jackpot else 0
    return max((ceiling if win.jackpot else win.coins for win in ways(machine, bet)), default=0)


def most_returned(machine: Machine, bet: int) -> Fraction:
    """The greater of what the house gives up, shares included, and what a player gets who waits for a full jackpot."""
    if not machine.jackpot:
        return outcomes(machine, bet).return_percent
    given_up = outcomes(machine, bet, jackpot=machine.jackpot.start).return_percent + share_percent(machine)
    when_full = outcomes(machine, bet, jackpot=machine.jackpot.ceiling).return_percent
    return max(given_up, when_full, outcomes(machine, bet).return_percent)
