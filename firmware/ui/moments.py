"""When things happen within a spin, throw or deal. The screen, the LEDs and the sound keep time by this."""

import math
from enum import IntEnum

from firmware.controller.scenes import LaidCard, Reels
from firmware.controller.view import Outcome, View

FACES_A_SECOND = 13
SPIN_UP = 0.18  # of a reel's run
CARD_SECONDS = 0.3  # to fly from the shoe, or to turn over
BIG_WIN = 5  # stakes


class Cheer(IntEnum):
    NONE = 0
    SMALL = 1
    GOOD = 2
    BIG = 3


def cheer(outcome: Outcome | None) -> Cheer:
    """How much fuss a round deserves. A push or a net loss gets none, even if some stake came back."""
    if outcome is None or outcome.net < 0:
        return Cheer.NONE
    if outcome.stake == 0:
        return Cheer.GOOD
    if outcome.net == 0:
        return Cheer.NONE
    if outcome.net < outcome.stake:
        return Cheer.SMALL
    return Cheer.BIG if outcome.net >= BIG_WIN * outcome.stake else Cheer.GOOD


def elapsed(view: View, now: float) -> float:
    """Seconds into the motion. At rest, every moment has passed."""
    return max(0.0, now - view.motion.start) if view.motion else math.inf


def reel_position(reels: Reels, reel: int, seconds: float) -> float:
    """How far a reel has turned, in faces: `face_at` names what is on the line.

    A reel's run depends on its own faces alone, so the last one cannot be made to tease.
    """
    end = reels.faces[reel] - 1
    if not reels.stops or seconds >= reels.stops[reel]:
        return end
    stop, start = reels.stops[reel], reels.previous[reel] - 1
    laps = max(1, round((FACES_A_SECOND * stop - (end - start)) / reels.symbols))
    share = seconds / stop
    covered = share * share / (2 * SPIN_UP) if share < SPIN_UP else share - SPIN_UP / 2
    return start + (laps * reels.symbols + end - start) * covered / (1 - SPIN_UP / 2)


def face_at(reels: Reels, position: int) -> int:
    return position % reels.symbols + 1


def turn_start(laid: LaidCard) -> float:
    """When a card starts to turn face up. One that is dealt face up turns as it flies."""
    if laid.card is None:
        return math.inf
    return next((moment for moment in (laid.turned, laid.dealt) if moment is not None), -math.inf)


def is_readable(laid: LaidCard, seconds: float) -> bool:
    return laid.card is not None and seconds >= turn_start(laid) + CARD_SECONDS
