"""The time within a motion, and the size and course of a win. The screen, LEDs, lamps and sound all go by these."""

import math
from enum import IntEnum
from typing import NamedTuple

from firmware.controller.view import Outcome, Sound, View

HOPPER_LOW = "hopper-low"


class Cheer(IntEnum):
    """How much a win is celebrated."""

    NONE = 0
    SMALL = 1
    BIG = 2
    HUGE = 3
    JACKPOT = 4


class Timing(NamedTuple):
    """A celebration's course, in seconds from the moment that the result shows."""

    count_ends: float
    ends: float
    count_step: float = 0.05


TIMINGS = {
    Cheer.SMALL: Timing(0, 2.0),
    Cheer.BIG: Timing(1.6, 4.0),
    Cheer.HUGE: Timing(3.5, 5.5),
    Cheer.JACKPOT: Timing(6.5, 10.0, count_step=0.2),  # figures this large would flash if they changed faster
}


class Win(NamedTuple):
    """A celebration in progress."""

    level: Cheer
    cents: int  # 0 in a free game
    began: float
    seconds: float  # so far

    @property
    def timing(self) -> Timing:
        return TIMINGS[self.level]

    @property
    def counted(self) -> int:
        """The cents that its meter shows by now. It passes through whole amounts only."""
        if self.seconds >= self.timing.count_ends:
            return self.cents
        share = (self.seconds - self.seconds % self.timing.count_step) / self.timing.count_ends
        return min(self.cents, 100 * (int(self.cents * share / 100) + 1))


def cheer(outcome: Outcome | None) -> Cheer:
    """Returns the size of a win, by its odds or by its coins. A round that returns no more than its stake is none."""
    if outcome is None or outcome.net < 0:
        return Cheer.NONE
    if outcome.stake == 0:  # a free game has been finished
        return Cheer.BIG
    if outcome.net == 0:
        return Cheer.NONE
    if outcome.adds_nothing:  # a banner would hide the meter that says so
        return Cheer.SMALL
    if outcome.jackpot:
        return Cheer.JACKPOT
    odds = outcome.net / max(outcome.stake, outcome.wagered)
    if odds >= 25 or (odds > 1 and outcome.coins >= 100):
        return Cheer.HUGE
    if odds >= 5 or (odds >= 1 and outcome.coins >= 15) or outcome.call:
        return Cheer.BIG
    return Cheer.SMALL


def win_at(view: View, now: float) -> Win | None:
    """Returns the celebration that is going on, if there is one."""
    outcome, level = view.outcome, cheer(view.outcome)
    if outcome is None or not level or now >= outcome.at + TIMINGS[level].ends:
        return None
    # A jackpot is shown as its meter promised it, without the stake taken off.
    cents = outcome.net + outcome.stake if outcome.jackpot else outcome.net
    return Win(level, cents, outcome.at, max(0.0, now - outcome.at))


def is_refusal(view: View) -> bool:
    """Whether the notice refuses the latest press. Other notices are news, and often good."""
    return bool(view.notice and view.cue and view.cue.sound is Sound.REFUSAL)


def elapsed(view: View, now: float) -> float:
    """Returns the seconds into the motion. At rest, every moment has passed."""
    return max(0.0, now - view.motion.start) if view.motion else math.inf
