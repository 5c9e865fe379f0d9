"""The attendant's key, and the PIN that stands in for it on a cabinet that has none."""

from math import inf

from firmware.cabinet.saved import Pin

PIN_DIGITS, PIN_LENGTH = "1234", 6
FREE_TRIES, LONGEST_WAIT_MINUTES = 3, 60
FRESH_SECONDS = 60.0


def is_good_pin(digits: str) -> bool:
    """Says whether the digits make a PIN that is not just one button again and again."""
    return len(digits) == PIN_LENGTH and set(digits) <= set(PIN_DIGITS) and len(set(digits)) > 1


class Lock:
    """Knows when the key or the PIN was last used, and makes whoever guesses wait."""

    def __init__(self, pin: Pin, now: float) -> None:
        self._pin = pin
        self._used_at = -inf
        # A restart begins the wait again, since the cabinet has no clock that a visitor cannot stop.
        self._wrong_at = now

    @property
    def has_pin(self) -> bool:
        return bool(self._pin.digits)

    @property
    def wrong_tries(self) -> int:
        return self._pin.wrong_tries

    def is_fresh(self, now: float) -> bool:
        """Says whether the key or the PIN was used so recently that its holder is still there."""
        return now - self._used_at <= FRESH_SECONDS

    def use(self, now: float) -> None:
        self._used_at = now

    def seconds_locked_out(self, now: float) -> float:
        """Returns how long it is until a PIN may be tried. Each wrong one doubles the wait."""
        if not self._pin.locked_out:
            return 0.0
        minutes = min(2.0 ** min(self._pin.wrong_tries - FREE_TRIES, 10), LONGEST_WAIT_MINUTES)
        return max(0.0, self._wrong_at + 60 * minutes - now)

    def end_served_wait(self, now: float) -> None:
        """Forgets a wait that is over, so that a restart does not begin it again."""
        self._pin.locked_out = self.seconds_locked_out(now) > 0

    def try_pin(self, digits: str, now: float) -> bool:
        if self.seconds_locked_out(now):
            return False
        is_right = self.has_pin and digits == self._pin.digits
        self._pin.wrong_tries = 0 if is_right else self._pin.wrong_tries + 1
        self._pin.locked_out = self._pin.wrong_tries >= FREE_TRIES
        self._wrong_at = now
        return is_right

    def set_pin(self, digits: str) -> None:
        """Takes a new PIN, or none."""
        self._pin.digits, self._pin.wrong_tries, self._pin.locked_out = digits, 0, False
