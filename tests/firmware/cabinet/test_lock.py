"""The PIN's own rules, whatever the keypad allows."""

import pytest

from firmware.cabinet.lock import Lock, is_good_pin
from firmware.cabinet.saved import Pin


@pytest.mark.parametrize(
    ("digits", "is_good"),
    [("111112", True), ("111111", False), ("12341", False), ("1234123", False), ("123415", False)],
)
def test_a_pin_is_six_presses_of_at_least_two_of_four_buttons(digits, is_good):
    assert is_good_pin(digits) is is_good


def test_the_right_pin_is_refused_while_it_is_locked_out():
    lock = Lock(Pin("123412"), now=0)
    for _ in range(3):
        lock.try_pin("111111", now=0)
    assert (lock.try_pin("123412", now=59), lock.try_pin("123412", now=60)) == (False, True)
