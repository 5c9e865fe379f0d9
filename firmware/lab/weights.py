"""Works out reels that give a paytable a wanted return, hit rate and chance of its top prize."""

from collections.abc import Iterator
from itertools import combinations
from math import log

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from firmware.errors import RuleError
from firmware.games.reels import odds
from firmware.games.reels.machine import MAX_STOPS, REELS, Machine, Win
from firmware.games.reels.mistakes import check

SIZES = (24, 32, 48, 64, 96, 128, 192, 256, 512, MAX_STOPS, 2 * MAX_STOPS)  # stops on a reel, tried from the fewest

Array = NDArray[np.float64]


class Goal(Struct, frozen=True):
    """Figures for a machine's highest bet. One that is None is left free."""

    return_percent: float
    hit_percent: float | None = None
    top_prize_one_in: float | None = None
    top_prize_slack: float = 0.1  # the share by which those odds may miss
    slack_points: float = 0.05  # by which the two percentages may


def top_prize(machine: Machine) -> tuple[Win, float]:
    """The greatest win at the highest bet, and one in how many spins it comes."""
    ways = odds.ways(machine, machine.max_bet)
    top = max(ways, key=lambda win: (win.jackpot, win.coins))
    return top, odds.all_ways(machine) / ways[top]


def find_weights(machine: Machine, goal: Goal) -> Machine | None:
    """Finds a machine with other stops that meets the goal, if it can. No symbol leaves a reel.

    It first finds real-numbered weights as near the present ones as it can, and then rounds them to ever longer strips
    until moving a stop or two at a time brings every figure within its slack.
    """
    search = _Search(machine, goal)
    shares, present = search.real_weights(), [sum(reel.values()) for reel in machine.stops]
    for sizes in (present, *([size] * REELS for size in SIZES if size > max(present))):
        rounded = [np.clip(np.round(share * size), 1, MAX_STOPS) for share, size in zip(shares, sizes, strict=True)]
        weights = search.polish(rounded)
        if np.abs(search.misses(weights)).max() <= 1:
            stops = zip(machine.stops, weights, strict=True)
            found = replace(machine, reels=tuple(dict(zip(reel, map(int, n), strict=True)) for reel, n in stops))
            if _is_sound(found):
                return found
    return None


def _is_sound(machine: Machine) -> bool:
    try:
        check(machine)
    except RuleError:
        return False
    return True


class _Search:
    """How far a set of weights misses a goal, in slacks, and two ways to make it miss by less."""

    def __init__(self, machine: Machine, goal: Goal) -> None:
        self._machine = machine
        self._wanted = np.array([goal.return_percent, goal.hit_percent or 0, log(100 / (goal.top_prize_one_in or 1))])
        slacks = np.array([goal.slack_points, goal.slack_points, log(1 + goal.top_prize_slack)])
        self._scales = np.where([True, bool(goal.hit_percent), bool(goal.top_prize_one_in)], 1 / slacks, 0)
        # For each line of symbols, in percent: what it returns, whether it hits, and whether it is the top prize.
        self._table = np.zeros((*map(len, machine.stops), 3))
        places, (top, _) = [list(reel) for reel in machine.stops], top_prize(machine)
        for line in machine.matches:
            if win := machine.win(line, machine.max_bet):
                self._table[tuple(map(list.index, places, line))] = win.coins / machine.max_bet, 1, win == top
        self._table *= 100

    def misses(self, weights: list[Array]) -> Array:
        misses: Array = self._misses_with(weights, 0, weights[0][np.newaxis])[0]
        return misses

    def real_weights(self) -> list[Array]:
        """Newton's method on the weights' logarithms, taking the shortest step that would do."""
        weights = [np.array(list(reel.values())) / sum(reel.values()) for reel in self._machine.stops]
        for _ in range(200):
            misses, nudge = self.misses(weights), 1e-6
            if np.abs(misses).max() < 0.01:
                break
            nudged = (self._misses_with(weights, reel, w + nudge * np.diag(w)) for reel, w in enumerate(weights))
            slopes = (np.concatenate(list(nudged)) - misses) / nudge
            step = np.linalg.lstsq(slopes.T, -misses, rcond=1e-6)[0]
            step /= max(1, np.abs(step).max() / 0.2)
            steps = np.split(step, np.cumsum([len(each) for each in weights])[:-1])
            grown = [np.maximum(w * np.exp(s), 1 / MAX_STOPS) for w, s in zip(weights, steps, strict=True)]
            weights = [each / each.sum() for each in grown]
        return weights

    def polish(self, weights: list[Array]) -> list[Array]:
        """Takes the best small change to any one reel, until none helps or none is needed."""
        for _ in range(50):
            misses = self.misses(weights)
            if np.abs(misses).max() <= 1:
                break
            error, reel, counts = min(self._best_changes(weights), key=lambda change: change[0])
            if error >= (misses**2).sum() - 1e-12:
                break
            weights[reel] = counts
        return weights

    def _best_changes(self, weights: list[Array]) -> Iterator[tuple[float, int, Array]]:
        for reel in range(REELS):
            ones = [*np.eye(len(weights[reel])), *-np.eye(len(weights[reel]))]
            twos = [one + other for one, other in combinations(ones, 2)]
            changed = np.clip(weights[reel] + np.array(ones + twos), 1, MAX_STOPS)
            errors = (self._misses_with(weights, reel, changed) ** 2).sum(axis=1)
            yield float(errors.min()), reel, changed[errors.argmin()]

    def _misses_with(self, weights: list[Array], reel: int, candidates: Array) -> Array:
        """A row of misses for each row of `candidates`, were it that reel's weights."""
        first, second = (each / each.sum() for place, each in enumerate(weights) if place != reel)
        by_symbol = np.einsum("sabf,a,b->sf", np.moveaxis(self._table, reel, 0), first, second)
        figures = candidates @ by_symbol / candidates.sum(axis=1, keepdims=True)
        if jackpot := self._machine.jackpot:
            room = figures[:, 2] * (jackpot.ceiling - jackpot.start) / self._machine.max_bet
            figures[:, 0] += np.minimum(jackpot.share_percent, room)
        figures[:, 2] = np.log(figures[:, 2])
        misses: Array = (figures - self._wanted) * self._scales
        return misses
