"""Times the poker solver against the plain method, compiled: `python -m tests.benchmarks.poker_speed`."""

import random
import sys
import time
from math import comb

import numba
import numpy as np

from firmware.games.poker import solver

TABLES = {
    "9/6": (1, 2, 3, 4, 6, 9, 25, 50, 800),
    "8/5": (1, 2, 3, 4, 5, 8, 25, 50, 800),
    "6/5": (1, 2, 3, 4, 5, 6, 25, 50, 800),
}
LEAST_RATIO, FRAME = 3, 1 / 60
CHOOSE = np.array([[comb(n, k) for k in range(6)] for n in range(53)])
STARTS = np.cumsum([0, *CHOOSE[52]])  # where the subsets of each size begin in the table


@numba.njit
def pay_of(cards, pays):
    """Here a card is four times its rank, from the two up, plus its suit, and the cards are in order."""
    r0, r1, r2, r3, r4 = cards[0] // 4, cards[1] // 4, cards[2] // 4, cards[3] // 4, cards[4] // 4
    equal = (r0 == r1) + (r1 == r2) + (r2 == r3) + (r3 == r4)
    if equal == 3:
        return pays[6] if r1 == r3 else pays[5]
    if equal == 2:
        return pays[2] if r0 == r2 or r1 == r3 or r2 == r4 else pays[1]
    if equal == 1:
        return pays[0] if (r1 if r0 == r1 or r1 == r2 else r3) >= 9 else 0
    straight = r4 - r0 == 4 or (r3 == 3 and r4 == 12)
    if cards[0] % 4 == cards[1] % 4 == cards[2] % 4 == cards[3] % 4 == cards[4] % 4:
        return pays[8] if r0 == 8 else pays[7] if straight else pays[4]
    return pays[3] if straight else 0


@numba.njit
def plain_return(pays):
    """Sums each subset's pays once, and then uses inclusion and exclusion for the 32 holds of every deal."""
    totals, cards = np.zeros(STARTS[6], np.int64), np.zeros(5, np.int64)
    sizes, places, sums = np.zeros(32, np.int64), np.zeros(32, np.int64), np.zeros(32, np.int64)
    for mask in range(1, 32):
        sizes[mask] = sizes[mask >> 1] + (mask & 1)
    starts, shares = STARTS[sizes], 1 / CHOOSE[47][5 - sizes]
    result = 0.0
    for summing in (True, False):
        cards[:] = np.arange(5)
        for _ in range(CHOOSE[52, 5]):
            for card in range(5):
                for mask in range(1 << card):
                    places[mask + (1 << card)] = places[mask] + CHOOSE[cards[card], sizes[mask] + 1]
            if summing:
                pay = pay_of(cards, pays)
                for mask in range(32 if pay else 0):
                    totals[starts[mask] + places[mask]] += pay
            else:
                for mask in range(32):
                    sums[mask] = totals[starts[mask] + places[mask]]
                for bit in (1, 2, 4, 8, 16):
                    for mask in range(32):
                        if not mask & bit:
                            sums[mask] -= sums[mask + bit]
                best = 0.0
                for mask in range(32):
                    best = max(best, sums[mask] * shares[mask])
                result += best
            card = 0
            while card < 4 and cards[card] + 1 == cards[card + 1]:
                cards[card] = card
                card += 1
            cards[card] += 1
    return 100 * result / CHOOSE[52, 5]


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def main():
    print(f"The solver's first table, with its set-up: {timed(solver.return_percent, (1,) * 9)[1]:.3f} s")
    plain_return(np.ones(9, np.int64))
    ratios = []
    for name, pays in TABLES.items():
        (theirs, plain), (ours, solving) = timed(plain_return, np.array(pays)), timed(solver.return_percent, pays)
        assert abs(theirs - ours) < 1e-6
        ratios.append(plain / solving)
        print(f"{name}: {theirs:.4f}%. Plain {plain:.3f} s, solver {solving:.3f} s, {ratios[-1]:.1f} times as fast")
    chance = random.Random(1)
    advice = sorted(timed(solver.best_hold, TABLES["8/5"], chance.sample(range(52), 5))[1] for _ in range(1000))[990]
    print(f"A hold's advice, at the 99th percentile: {1000 * advice:.2f} ms")
    return int(sorted(ratios)[1] < LEAST_RATIO or advice > FRAME)


if __name__ == "__main__":
    sys.exit(main())
