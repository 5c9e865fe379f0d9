"""The PIN pad. Its digits are the first four buttons, and the right PIN counts as a turn of the key."""

from collections.abc import Callable
from functools import partial
from math import ceil

from firmware.cabinet.lock import PIN_DIGITS, PIN_LENGTH, Lock
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row
from firmware.controller.scenes import Dial
from firmware.controller.states import Signal
from firmware.controller.view import Page

GIVE_UP_SECONDS, LOCKED_OUT_SECONDS = 20.0, 5.0


def stars(digits: str) -> Dial:
    """Shows how much of a PIN has been entered."""
    return Dial(("*" * (len(digits) % PIN_LENGTH)).ljust(PIN_LENGTH, "-"))


def digit_rows(
    screen: str, enter: Callable[[str], str], targets: tuple[str, ...], offered: Callable[[], bool] = lambda: True
) -> list[Row]:
    return [
        Row((screen,), f"digit-{digit}", targets, partial(enter, digit), digit, button=int(digit), offered=offered)
        for digit in PIN_DIGITS
    ]


class PinPad:
    """Asks for the PIN on `screen`. A wrong one, or none, leads to `way_out`."""

    def __init__(
        self, dialogue: Dialogue, lock: Lock, try_pin: Callable[[str], bool], screen: str, way_out: str
    ) -> None:
        self._dialogue, self._lock, self._try_pin = dialogue, lock, try_pin
        self._screen, self._way_out = screen, way_out
        self._digits = ""

    def begin(self) -> None:
        self._digits = ""
        self._lock.end_served_wait(self._dialogue.now)

    def page(self, lines: tuple[str, ...] = ()) -> Page:
        words = self._dialogue.words
        if minutes := self._minutes_locked_out():
            wait = words.plural("Try again in {n} minute.", "Try again in {n} minutes.", minutes)
            return Page(words.say("Too many wrong PINs"), (wait,))
        return Page(words.say("PIN"), lines, scene=stars(self._digits))

    def rows(self) -> list[Row]:
        here, out = (self._screen,), (self._way_out,)
        return [
            *digit_rows(self._screen, self._enter, here + out, offered=lambda: not self._minutes_locked_out()),
            Row(here, "time passes", after=GIVE_UP_SECONDS, targets=out),
            Row(here, "locked out", after=LOCKED_OUT_SECONDS, targets=out, offered=self._minutes_locked_out),
        ]

    def _minutes_locked_out(self) -> int:
        return ceil(self._lock.seconds_locked_out(self._dialogue.now) / 60)

    def _enter(self, digit: str) -> str:
        self._digits += digit
        if len(self._digits) < PIN_LENGTH:
            return self._screen
        digits, self._digits = self._digits, ""
        if self._try_pin(digits):
            self._dialogue.signal(Signal.KEY)
            return self._screen
        self._dialogue.notify(self._dialogue.words.say("Wrong PIN."))
        return self._screen if self._minutes_locked_out() else self._way_out
