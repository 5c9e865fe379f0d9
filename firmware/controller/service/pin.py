"""The PIN that stands in for the key on a cabinet that has none. Its digits are the first four buttons."""

from functools import partial
from math import ceil

from firmware.controller.coins.tilts import Tilt
from firmware.controller.context import Context
from firmware.controller.machine import ANY_FREE, Transition, TransitionTable
from firmware.controller.saved import Visit
from firmware.controller.scenes import Dial
from firmware.controller.states import ATTEND, ATTRACT, BALANCE, LOCKED, SERVICE, TILT, Layer, Signal
from firmware.controller.view import Page
from firmware.money.records import Mode
from firmware.text import plural

ENTER, CHOOSE, LOCKED_OUT = "service.pin", "service.choose-pin", "service.locked-out"
DIGITS, LENGTH = "1234", 6
FREE_TRIES, LONGEST_WAIT_MINUTES = 3, 60
GIVE_UP_SECONDS, LOCKED_OUT_SECONDS = 20.0, 5.0


def wait_after(wrong_tries: int) -> float:
    """In seconds, once the free tries are used up."""
    return 60.0 * min(2.0 ** min(wrong_tries - FREE_TRIES, 10), LONGEST_WAIT_MINUTES)


def _wait_left(context: Context) -> float:
    """A restart begins the wait again, since the cabinet has no clock that a visitor cannot stop."""
    pin = context.saved.pin
    return max(0.0, context.keypad.wrong_at + wait_after(pin.wrong_tries) - context.now) if pin.locked_out else 0.0


def _begin(context: Context) -> str:
    context.presentation.cut_short(context.now)
    context.keypad.digits = ""
    context.saved.pin.locked_out = bool(_wait_left(context))
    return LOCKED_OUT if context.saved.pin.locked_out else ENTER if context.saved.pin.digits else CHOOSE


def _only_checked(context: Context) -> bool:
    untouched = context.visit == Visit() and context.cashier.visit.is_empty
    return _keyless(context) and untouched and context.cashier.purse.mode is Mode.FREE


def _take_back_check(context: Context) -> None:
    """Button 1 is also Check. The visit that it began would hold the next visitor to the settings of before."""
    context.cashier.end_free_play()
    context.navigation.signals.append(Signal.LONG_PRESS)


def _begin_choosing(context: Context) -> None:
    context.keypad.digits = ""


def _inside(context: Context) -> str:
    return ATTEND if context.saved.tilts else SERVICE


def _enter(digit: str, context: Context) -> str:
    keypad, pin = context.keypad, context.saved.pin
    keypad.digits += digit
    if len(keypad.digits) < LENGTH:
        return ENTER
    if keypad.digits == pin.digits:
        pin.wrong_tries = 0
        context.ledger.note("service", "pin", "The PIN opened the service menu.")
        return _inside(context)
    pin.wrong_tries, keypad.wrong_at = pin.wrong_tries + 1, context.now
    pin.locked_out = pin.wrong_tries >= FREE_TRIES
    context.ledger.note("service", "wrong-pin", f"A wrong PIN was tried, {pin.wrong_tries} in a row.")
    context.presentation.notice = "Wrong PIN."
    return LOCKED_OUT if pin.locked_out else LOCKED


def _choose(digit: str, context: Context) -> str:
    keypad = context.keypad
    keypad.digits += digit
    first, second = keypad.digits[:LENGTH], keypad.digits[LENGTH:]
    if len(first) == LENGTH and len(set(first)) == 1:
        keypad.digits, context.presentation.notice = "", "That is too easy to guess. Use more than one button."
    elif len(second) == LENGTH and first != second:
        keypad.digits, context.presentation.notice = "", "The two did not match. Start again."
    elif len(second) == LENGTH:
        context.saved.pin.digits = first
        context.ledger.note("service", "pin", "A new PIN was chosen.")
        context.tilts.change_condition(Tilt.NO_PIN, present=False)
        return _inside(context)
    return CHOOSE


def _stars(context: Context) -> Dial:
    return Dial(("*" * (len(context.keypad.digits) % LENGTH)).ljust(LENGTH, "-"))


def _choose_page(context: Context) -> Page:
    if len(context.keypad.digits) >= LENGTH:
        return Page("The same PIN again", scene=_stars(context))
    return Page("Choose a PIN", (f"Press any {LENGTH} of buttons 1 to 4, and write them down.",), scene=_stars(context))


def _locked_out_page(context: Context) -> Page:
    return Page("Too many wrong PINs", (f"Try again in {plural(ceil(_wait_left(context) / 60), 'minute')}.",))


def _keyless(context: Context) -> bool:
    return not context.config.panel.key


_WAYS_IN = (ENTER, CHOOSE, LOCKED_OUT)

# fmt: off
TABLE = TransitionTable[Context](
    {ENTER: lambda context: Page("PIN", scene=_stars(context)), CHOOSE: _choose_page, LOCKED_OUT: _locked_out_page},
    (
        Transition((BALANCE,), "no visitor", on=Signal.LONG_PRESS, action=_take_back_check, targets=(ATTRACT,),
                   offered=lambda context: _only_checked(context) and not context.state.service),
        Transition((Layer.VISIT,), "hold 1", on=Signal.LONG_PRESS, action=_begin, targets=_WAYS_IN,
                   offered=lambda context: _keyless(context) and not context.state.service),
        Transition((TILT,), "attendant", button=1, label="Attendant", action=_begin, targets=_WAYS_IN,
                   offered=_keyless),
        Transition((SERVICE,), "pin", button=ANY_FREE, label="Change the PIN", action=_begin_choosing,
                   targets=(CHOOSE,), offered=_keyless),
        *(Transition((ENTER,), f"digit-{digit}", button=int(digit), label=digit, action=partial(_enter, digit),
                     targets=(ENTER, SERVICE, ATTEND, LOCKED, LOCKED_OUT)) for digit in DIGITS),
        *(Transition((CHOOSE,), f"digit-{digit}", button=int(digit), label=digit, action=partial(_choose, digit),
                     targets=(CHOOSE, SERVICE, ATTEND)) for digit in DIGITS),
        Transition((ENTER, CHOOSE), "time passes", after=GIVE_UP_SECONDS, targets=(LOCKED,)),
        Transition((LOCKED_OUT,), "time passes", after=LOCKED_OUT_SECONDS, targets=(LOCKED,)),
    ),
)
# fmt: on
