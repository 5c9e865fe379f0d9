"""What the three LED reels show."""

import math
from collections.abc import Callable
from typing import Any

from firmware.controller.scenes import CardTable, LaidHand, LedTest, Payout, Reels, Scene, Throw, face_name
from firmware.controller.view import Mood, View
from firmware.games.blackjack import cards
from firmware.ui.led_glyphs import GLYPHS, NARROW_DIGITS
from firmware.ui.moments import elapsed, face_at, is_readable, reel_position
from hal.interfaces import BLANK_FRAME, LedFrame

ROWS = 8
REEL_PITCH = ROWS + 2
SIGN_SECONDS = 3
TUMBLE_SECONDS = 1 / 6  # two changes make a flash, so this is three a second


def led_frame(view: View, now: float) -> LedFrame:
    scene = view.page.scene
    if scene is not None and type(scene) in _PICTURES:
        return _PICTURES[type(scene)](scene, elapsed(view, now))
    if view.mood is Mood.TILT:
        return _spell("!", "cross", "!")
    if view.mood is Mood.SERVICE:
        return _spell("-", "wrench", "-")
    if view.mood is Mood.ATTRACT and int(now / SIGN_SECONDS) % 2:
        return _spell("mug", "mug", "mug")
    return _spell("M", "O", "E")


def _spell(*names: str) -> bytes:
    return b"".join(GLYPHS[name] for name in names)


def _number(value: int) -> bytes:
    """Up to two digits in one module."""
    if value < 10:
        return GLYPHS[str(value)]
    tens, units = (NARROW_DIGITS[digit] for digit in str(min(value, 99)))
    return bytes(left << 5 | right << 1 for left, right in zip(tens, units, strict=True))


def _reels(reels: Reels, seconds: float) -> LedFrame:
    def module(reel: int) -> bytes:
        position, rows_down = divmod(int(reel_position(reels, reel, seconds) * REEL_PITCH), REEL_PITCH)
        above, below = (GLYPHS[face_name(face_at(reels, position + step), reels.style)] for step in (1, 0))
        strip = above.ljust(REEL_PITCH, b"\0") + below
        return strip[REEL_PITCH - rows_down :][:ROWS]

    return b"".join(module(reel) for reel in range(len(reels.faces)))


def _throw(throw: Throw, seconds: float) -> LedFrame:
    """The target face, then the number of throws."""
    if throw.thrown and seconds < throw.lands and not throw.held_before:
        face = f"die{int(seconds / TUMBLE_SECONDS) % 6 + 1}"
    else:
        face = f"die{throw.target}" if throw.target else "?"
    return _spell(face, *f"{min(throw.throws, 99):02}")


def _totals(table: CardTable, seconds: float) -> LedFrame:
    """The hand in play against the dealer's, counting only the cards that can be read."""

    def total(hand: LaidHand) -> bytes:
        seen = [laid.card for laid in hand.cards if laid.card is not None and is_readable(laid, seconds)]
        return _number(cards.total(seen)) if seen else GLYPHS["-"]

    dealt = [
        (laid.dealt, at)
        for at, hand in enumerate(table.hands)
        for laid in hand.cards
        if laid.dealt is not None and laid.dealt <= seconds < math.inf
    ]
    # While cards move, the turn may have passed on, and that would give away a bust.
    active = [at for at, hand in enumerate(table.hands) if hand.active] or [-1]
    in_play = table.hands[max(dealt)[1] if dealt else active[0]] if table.hands else LaidHand(())
    return total(in_play) + GLYPHS["versus"] + total(table.dealer)


def _coins_to_come(payout: Payout, _seconds: float) -> LedFrame:
    return _spell(*f"{min(payout.owed, 999):03}")


def _test_pattern(test: LedTest, _seconds: float) -> LedFrame:
    return {"all": b"\xff" * len(BLANK_FRAME), "none": BLANK_FRAME, "order": _spell(*"123")}[test.pattern]


_PICTURES: dict[type[Scene], Callable[[Any, float], LedFrame]] = {
    Reels: _reels,
    Throw: _throw,
    CardTable: _totals,
    Payout: _coins_to_come,
    LedTest: _test_pattern,
}
