"""How many throws a game takes, exactly, and the paytable that follows from it."""

from fractions import Fraction
from functools import cache
from math import comb, floor

from msgspec import Struct

from firmware.games.odds import Outcomes
from firmware.games.tenzi.dice import SIDES

MISS = Fraction(SIDES - 1, SIDES)
# Each prize covers about this share of the quickest games, and pays in about these proportions.
PRIZE_SHAPE = ((Fraction(2, 100), 8), (Fraction(10, 100), 3), (Fraction(22, 100), 2), (Fraction(38, 100), 1))


class Prize(Struct, frozen=True):
    """What comes back for finishing within so many throws."""

    most_throws: int
    pays: int  # cents back for each dollar staked, the stake included


@cache
def _first_throw(size: int) -> dict[int, Fraction]:
    """The chance of each size of the largest matching group."""
    ways = {largest: _ways(size, largest) - _ways(size, largest - 1) for largest in range(1, size + 1)}
    return {largest: Fraction(count, SIDES**size) for largest, count in ways.items() if count}


@cache
def _ways(dice: int, most: int, sides: int = SIDES) -> int:
    """Counts the throws in which no face shows more than `most` times, by how many dice show the first face."""
    if sides == 0:
        return 1 if dice == 0 else 0
    return sum(comb(dice, alike) * _ways(dice - alike, most, sides - 1) for alike in range(min(dice, most) + 1))


@cache
def chance_within(size: int, throws: int) -> Fraction:
    """The chance that a game is over after this many throws."""
    if throws < 1:
        return Fraction()
    # Once there is a target, each loose die needs one hit in the throws that are left.
    one_die = 1 - MISS ** (throws - 1)
    return sum(
        (
            chance * (chance_within(size, throws - 1) if held == 1 else one_die ** (size - held))
            for held, chance in _first_throw(size).items()
        ),
        Fraction(),
    )


def mean_throws(size: int) -> Fraction:
    first = _first_throw(size)
    after_first = sum(chance * _mean_to_clear(size - held) for held, chance in first.items() if held > 1)
    return (1 + after_first) / (1 - first.get(1, Fraction()))


def _mean_to_clear(loose: int) -> Fraction:
    """The mean of the longest of `loose` waits for one face, by inclusion and exclusion."""
    terms = ((-1) ** (dice + 1) * comb(loose, dice) / (1 - MISS**dice) for dice in range(1, loose + 1))
    return sum(terms, Fraction())


@cache
def paytable(size: int, return_percent: float) -> tuple[Prize, ...]:
    """Whole-cent prizes whose return is as near the target as it can be without passing it."""
    weights: dict[int, int] = {}
    for share, weight in PRIZE_SHAPE:
        nearest = min(range(1, 25), key=lambda throws: abs(chance_within(size, throws) - share))
        weights[nearest] = weight
    chances = _tier_chances(size, list(weights))
    budget = Fraction(str(return_percent))
    scale = budget / sum(weight * chance for weight, chance in zip(weights.values(), chances, strict=True))
    pays = [floor(weight * scale) for weight in weights.values()]
    # What rounding left over goes to the rarest prize, where a cent moves the return least.
    left_over = budget - sum(pay * chance for pay, chance in zip(pays, chances, strict=True))
    pays[0] += floor(left_over / chances[0])
    return tuple(map(Prize, weights, pays))


def _tier_chances(size: int, limits: list[int]) -> list[Fraction]:
    return [
        chance_within(size, most) - chance_within(size, fewer)
        for fewer, most in zip([0, *limits], limits, strict=False)
    ]


def winnings(prizes: tuple[Prize, ...], stake: int, throws: int, unit: int = 1) -> int:
    """Cents back, the stake included, rounded down to a multiple of `unit`."""
    cents = next((prize.pays * stake // 100 for prize in prizes if throws <= prize.most_throws), 0)
    return cents - cents % unit


def outcomes(size: int, prizes: tuple[Prize, ...], stake: int, unit: int = 1) -> Outcomes:
    chances = {-stake: 1 - chance_within(size, prizes[-1].most_throws)}
    limits = [prize.most_throws for prize in prizes]
    for throws, chance in zip(limits, _tier_chances(size, limits), strict=True):
        net = winnings(prizes, stake, throws, unit) - stake
        chances[net] = chances.get(net, Fraction()) + chance
    return Outcomes(stake, chances)
