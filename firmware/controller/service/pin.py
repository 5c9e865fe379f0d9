"""The way into the service menu on a cabinet that has no key, and choosing its PIN."""

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import ChoosePin
from firmware.cabinet.lock import PIN_LENGTH, is_good_pin
from firmware.cabinet.saved import Visit
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens
from firmware.controller.service.clerk import Clerk
from firmware.controller.service.pin_pad import GIVE_UP_SECONDS, PinPad, digit_rows, stars
from firmware.controller.states import ATTEND, ATTRACT, BALANCE, LOCKED, SERVICE, TILT, Layer, Signal
from firmware.controller.view import Page
from firmware.money.records import Mode
from firmware.words import phrase

ENTER, CHOOSE = "service.pin", "service.choose-pin"


class PinScreens:
    """A long press of button 1 asks for the PIN. The first time, it asks for one to be chosen."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet) -> None:
        self._dialogue, self._clerk, self._cabinet = dialogue, clerk, cabinet
        self._pad = PinPad(dialogue, cabinet.lock, cabinet.try_pin, ENTER, LOCKED)
        self._chosen = ""  # the new PIN, and then the same again

    # fmt: off
    def screens(self) -> Screens:
        if self._dialogue.panel.key:
            return Screens({}, ())
        return Screens({ENTER: self._pad.page, CHOOSE: self._choose_page}, (
            # Button 1 is also Check. The visit that it began would hold the next visitor to the settings of before.
            Row((BALANCE,), "no visitor", on=Signal.LONG_PRESS, action=self._take_back_check, targets=(ATTRACT,),
                offered=lambda: self._is_shut() and self._has_only_checked()),
            Row((Layer.VISIT,), "hold 1", on=Signal.LONG_PRESS, action=self._begin, targets=(ENTER, CHOOSE),
                offered=self._is_shut),
            Row((TILT,), "attendant", button=1, label=phrase("Attendant"), action=self._begin, targets=(ENTER, CHOOSE)),
            Row((SERVICE,), "pin", button=ANY_FREE, label=phrase("Change the PIN"), action=self._begin_choosing,
                targets=(CHOOSE,)),
            *self._pad.rows(),
            Row((ENTER,), "right PIN", on=Signal.KEY, action=self._inside, targets=(SERVICE, ATTEND)),
            *digit_rows(CHOOSE, self._choose, (CHOOSE,)),
            Row((CHOOSE,), "chosen", on=Signal.DONE, action=self._inside, targets=(SERVICE, ATTEND)),
            Row((CHOOSE,), "time passes", after=GIVE_UP_SECONDS, targets=(LOCKED,)),
        ))
    # fmt: on

    def _is_shut(self) -> bool:
        return not self._dialogue.state.service

    def _has_only_checked(self) -> bool:
        cashier = self._cabinet.cashier
        return self._cabinet.saved.visit == Visit() and cashier.visit.is_empty and cashier.purse.mode is Mode.FREE

    def _take_back_check(self) -> None:
        self._cabinet.cashier.end_free_play()
        self._dialogue.signal(Signal.LONG_PRESS)

    def _begin(self) -> str:
        self._dialogue.presentation.cut_short(self._dialogue.now)
        self._pad.begin()
        self._begin_choosing()
        return ENTER if self._cabinet.lock.has_pin else CHOOSE

    def _inside(self) -> str:
        return ATTEND if self._cabinet.tilts.codes else SERVICE

    def _begin_choosing(self) -> None:
        self._chosen = ""

    def _choose_page(self) -> Page:
        words = self._dialogue.words
        if len(self._chosen) >= PIN_LENGTH:
            return Page(words.say("The same PIN again"), scene=stars(self._chosen))
        how = words.say("Press any {length} of buttons 1 to 4, and write them down.", length=PIN_LENGTH)
        return Page(words.say("Choose a PIN"), (how,), scene=stars(self._chosen))

    def _choose(self, digit: str) -> str:
        dialogue = self._dialogue
        self._chosen += digit
        first, second = self._chosen[:PIN_LENGTH], self._chosen[PIN_LENGTH:]
        if len(first) == PIN_LENGTH and not is_good_pin(first):
            self._chosen = ""
            dialogue.notify(self._clerk.refusal(ChoosePin(first)))
        elif len(second) == PIN_LENGTH:
            self._chosen = ""
            if first == second:
                self._clerk.give(ChoosePin(first), then=lambda: dialogue.signal(Signal.DONE))
            else:
                dialogue.notify(dialogue.words.say("The two did not match. Start again."))
        return CHOOSE
