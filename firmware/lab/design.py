"""Designs a reel machine to an owner's constraints: its pays, its reels, and all four of its versions."""

from msgspec import Struct
from msgspec.structs import replace

from firmware.errors import UsageError
from firmware.games.reels import odds
from firmware.games.reels.machine import Machine, Reels, Version
from firmware.lab.weights import Goal, find_weights, top_prize

_STEPS: dict[Version, float] = {"tightest": -6, "tight": -3, "loose": 3}  # points of return, from the standard version


class Constraints(Struct, frozen=True):
    """What the standard version must do at its highest bet."""

    return_percent: float | None = None  # or else what it returns now
    hit_percent: float | None = None  # or else anything
    largest_prize: int | None = None  # in coins
    top_prize_one_in: float | None = None  # or else near what it is now


def design(machine: Machine, wanted: Constraints) -> Machine:
    """Changes a machine as little as it can. Raises UsageError if it finds none that meets the constraints."""
    percent = wanted.return_percent or float(odds.return_percent(machine, machine.max_bet))
    if not 10 <= percent < 100:
        raise UsageError(f"A reel machine returns from 10% to under 100%, not {percent:.4g}%. Give --return 92.5.")
    draft = replace(machine, reels=machine.stops, version="standard", versions={}, enabled=True)
    if wanted.largest_prize:
        draft = _with_largest_prize(draft, wanted.largest_prize)
    _, one_in = top_prize(draft)
    slack = 0.02 if wanted.top_prize_one_in else 0.1
    goal = Goal(percent, wanted.hit_percent, wanted.top_prize_one_in or one_in, slack)
    if not (standard := find_weights(draft, goal)):
        raise UsageError(_no_weights(draft, goal))
    return replace(standard, versions={name: _version(standard, step) for name, step in _STEPS.items()})


def _with_largest_prize(machine: Machine, most: int) -> Machine:
    """Squeezes the prizes above `most` into the gap between it and the next prize down, so they keep their order."""
    largest: dict[int, int] = {}  # by row, with wilds and a full jackpot
    for win in (win for bet in machine.bets for win in odds.ways(machine, bet)):
        coins = machine.jackpot.ceiling if machine.jackpot and win.jackpot else win.coins
        largest[win.row] = max(coins, largest.get(win.row, 0))
    top, kept = max(largest.values()), max((coins for coins in largest.values() if coins < most), default=0)
    if not kept and top > most:
        raise UsageError(f"Every pay can win {most:,} coins or more. Give a higher --largest-prize.")

    def squeezed(row: int | None, coins: int) -> int:
        if row is None or top <= most or largest[row] <= kept or not coins:
            return coins
        new_largest = kept + (largest[row] - kept) * (most - kept) // (top - kept)
        return max(coins * new_largest // largest[row], 1)

    pays = [replace(pay, coins=tuple(squeezed(row, n) for n in pay.coins)) for row, pay in enumerate(machine.pays)]
    if jackpot := machine.jackpot:
        row = machine.jackpot_row
        jackpot = replace(jackpot, start=squeezed(row, jackpot.start), ceiling=squeezed(row, jackpot.ceiling))
    return replace(machine, pays=tuple(pays), jackpot=jackpot)


def _version(standard: Machine, step: float) -> Reels:
    """Finds the stops that differ in another version. A loose one goes at most half the way to returning it all."""
    room = 100 - max(odds.most_returned(standard, bet) for bet in standard.bets)
    change = min(step, float(room) / 2)
    percent = float(odds.return_percent(standard, standard.max_bet)) + change
    found = find_weights(standard, Goal(percent, None, top_prize(standard)[1], 0.25, min(0.2, abs(change) / 2)))
    if not found:
        raise UsageError(f"Found no reels for a version that returns {percent:.2f}%. Give another --return.")
    return tuple(
        {symbol: stops for symbol, stops in new.items() if stops != old[symbol]}
        for old, new in zip(standard.reels, found.reels, strict=True)
    )


def _no_weights(draft: Machine, goal: Goal) -> str:
    """Says what was not found, and which constraint to change if one alone would do."""
    problem = f"Found no reels that return {goal.return_percent:.4g}% with this paytable"
    if loose := find_weights(draft, replace(goal, top_prize_one_in=None)):
        cure = f"Give --top-prize-odds {top_prize(loose)[1]:.0f}, which can be done."
        return f"{problem} and a top prize of one in {goal.top_prize_one_in:,.0f}. {cure}"
    if goal.hit_percent:
        return f"{problem} and hit {goal.hit_percent:.4g}% of the time. Leave out --hit-rate, or change the pays."
    return f"{problem}, with every bet under 100%. Give a --return nearer its own, or change the pays."
