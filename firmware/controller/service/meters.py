"""The meters, for this period and for the cabinet's whole life."""

from firmware.cabinet.commands import StartPeriod
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens, back_row
from firmware.controller.service.clerk import Clerk
from firmware.controller.states import SERVICE
from firmware.controller.view import Page, Table
from firmware.money.ledger import Count, Meters, Movement, is_in_cents
from firmware.words import phrase

METERS = "service.meters"

METER_PAGES: dict[str, dict[str, Movement | Count]] = {
    phrase("Meters: play"): {
        phrase("Visits"): Count.VISITS,
        phrase("Rounds"): Count.ROUNDS,
        phrase("Staked"): Movement.STAKE,
        phrase("Paid back"): Movement.WIN,
        phrase("From the Bankk®"): Movement.TRANSFER,
        phrase("Left behind"): Movement.FORFEIT,
        phrase("Coins given away"): Count.GIFT_COINS,
    },
    phrase("Meters: coins"): {
        phrase("Coins in"): Count.COINS_IN,
        phrase("Value in"): Movement.COIN_IN,
        phrase("Coins out"): Count.COINS_OUT,
        phrase("Paid by hand"): Count.COINS_HANDPAID,
        phrase("Overpaid"): Count.COINS_OVERPAID,
        phrase("In doubt"): Count.COINS_IN_DOUBT,
    },
    phrase("Meters: service"): {
        phrase("Tilts"): Count.TILTS,
        phrase("Found short"): Count.COINS_SHORT,
        phrase("Coins refilled"): Count.COINS_REFILLED,
        phrase("Cash box, expected"): Count.COLLECTED_EXPECTED,
        phrase("Cash box, counted"): Count.COLLECTED_COUNTED,
        phrase("Test coins in"): Count.TEST_COINS_IN,
        phrase("Test coins out"): Count.TEST_COINS_OUT,
    },
    phrase("Meters: by hand"): {
        phrase("Goodwill credit"): Movement.CREDIT,
        phrase("Credit undone"): Movement.CREDIT_UNDONE,
        phrase("Taken from the hopper"): Count.COINS_REMOVED,
        phrase("Hopper counted over"): Count.COINS_FOUND,
        phrase("Hopper counted under"): Count.COINS_MISSING,
    },
}


class MeterScreens:
    """Pages through the meters."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, meters: Meters) -> None:
        self._dialogue, self._clerk, self._meters = dialogue, clerk, meters

    def screens(self) -> Screens:
        rows = (
            Row((SERVICE,), "meters", button=1, label=phrase("Meters"), targets=(METERS,)),
            Row((METERS,), "next", button=1, label=phrase("Next page"), action=self._dialogue.turn_page),
            Row((METERS,), "reset", button=3, label=phrase("New period"), action=self._ask_new_period),
            back_row((METERS,), SERVICE),
        )
        return Screens({METERS: self._page}, rows)

    def _page(self) -> Page:
        words, title = self._dialogue.words, self._dialogue.current(list(METER_PAGES))
        rows = []
        for label, meter in METER_PAGES[title].items():
            reading = words.money if is_in_cents(meter) else words.number
            rows.append((words.say(label), reading(self._meters.period(meter)), reading(self._meters.total(meter))))
        return Page(words.say(title), table=Table(tuple(rows), ("", words.say("Period"), words.say("Lifetime"))))

    def _ask_new_period(self) -> None:
        words = self._dialogue.words
        lines = words.say("The period meters go back to zero."), words.say("Lifetime meters never do.")
        self._clerk.confirm(words.say("Start a new period?"), lines, StartPeriod())
