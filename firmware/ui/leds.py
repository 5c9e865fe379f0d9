"""What the three LED reels show: a picture, by turns with any words."""

import re
from functools import lru_cache

from firmware.controller.scenes import Dial, LedTest, Payout, Prize
from firmware.controller.view import Bar, Mood, View
from firmware.money.records import Mode
from firmware.ui.led_font import banner, window
from firmware.ui.led_glyphs import BLANK, COLOURS, spell, tinted
from firmware.ui.led_text import led_text
from firmware.ui.led_wins import celebrated
from firmware.ui.moments import HOPPER_LOW, elapsed, is_refusal, win_at
from firmware.ui.signals import signals_for
from hal.interfaces import LedFrame

SIGN_SECONDS = 3
PICTURE_SECONDS = 2.0
PAUSE_SECONDS = 1.0  # on the first letters, which for a dial are its value
LED_STEP = 1 / 30  # seconds to scroll one column
_TEXT_COLOURS = {Mood.TILT: "r", Mood.SERVICE: "g"}
_CHANNELS = [bytes(COLOURS.get(chr(code), (0, 0, 0))[part] for code in range(256)) for part in range(3)]


class LedDisplay:
    """The LED reels as one display. It remembers how far the words have scrolled."""

    def __init__(self, has_screen: bool) -> None:
        self._has_screen = has_screen
        self._view: View | None = None
        self._text, self._began = "", 0.0
        self._message: object = None
        self.moving = False
        """Whether the last frame will soon be out of date."""

    def frame(self, view: View, now: float) -> LedFrame:
        if view is not self._view:
            self._view, self._text = view, led_text(view, self._has_screen)
            # A countdown changes its figures each second, and must still get to the end.
            message = view.cue, view.state, re.sub(r"\d", "", self._text)
            if message != self._message:
                self._message, self._began = message, now
        win = win_at(view, now)
        if win and not view.notice:
            self._began, self.moving = now - PICTURE_SECONDS, True  # the words follow at once
            return in_colour(celebrated(led_picture(view, now), win, view.words))
        scrolled = self._scrolled(view, now - self._began) if self._text else None
        self.moving = bool(view.motion or win or scrolled)
        return in_colour(scrolled or led_picture(view, now))

    def _scrolled(self, view: View, seconds: float) -> bytes | None:
        """Returns the words as far as they have scrolled, or None while it is the picture's turn."""
        rows = banner(self._text)
        scrolling, rest = PAUSE_SECONDS + len(rows[0]) * LED_STEP, _picture_seconds(view)
        seconds = (seconds - rest if _picture_comes_first(view) else seconds) % (scrolling + rest)
        if seconds >= scrolling or not rows[0]:
            return None
        return tinted(window(rows, max(0, int((seconds - PAUSE_SECONDS) / LED_STEP))), _text_colour(view))


def _picture_seconds(view: View) -> float:
    if isinstance(view.page.scene, Dial):
        return 0
    return 2 * SIGN_SECONDS if view.mood is Mood.ATTRACT else PICTURE_SECONDS


def _picture_comes_first(view: View) -> bool:
    """Whether the picture is shown before the words, as a game's result and a test are."""
    if view.notice or view.mood is Mood.ATTRACT:
        return False
    return signals_for(view.page.scene) is not None or isinstance(view.page.scene, LedTest)


def _text_colour(view: View) -> str:
    if is_refusal(view):
        return "r"
    if isinstance(view.page.scene, Prize):
        return "y"
    if view.mood is Mood.VISIT and view.balances.mode is Mode.FREE:
        return "c"
    return _TEXT_COLOURS.get(view.mood, "#")


def led_picture(view: View, now: float) -> bytes:
    """Returns the three glyphs that stand for a view."""
    scene, sign_turn = view.page.scene, view.mood is Mood.ATTRACT and int(now / SIGN_SECONDS) % 2
    if sign_turn and HOPPER_LOW in view.warnings:
        return spell(*["empty-mug"] * 3)
    if signals := signals_for(scene):
        return signals.leds(scene, elapsed(view, now))
    if isinstance(scene, Payout):
        return tinted(spell(*f"{min(scene.owed, 999):03}"), "y")
    if isinstance(scene, Prize):
        return spell("star", "star", "star")
    if isinstance(scene, LedTest):
        order = b"".join(tinted(spell(digit), colour) for digit, colour in zip("123", "rgb", strict=True))
        return {"all": b"w" * 3 * len(BLANK), "none": BLANK * 3, "order": order}[scene.pattern]
    if view.mood is Mood.TILT:
        return tinted(spell("!", "cross", "!"), "r")
    if view.mood is Mood.SERVICE:
        return tinted(spell("-", "wrench", "-"), "g")
    return spell(*["mug"] * 3) if sign_turn or view.bar.name != Bar().name else tinted(spell(*"MOE"), "p")


@lru_cache(maxsize=8)
def in_colour(picture: bytes) -> LedFrame:
    frame = bytearray(3 * len(picture))
    for part, channel in enumerate(_CHANNELS):
        frame[part::3] = picture.translate(channel)
    return bytes(frame)
