"""What the attendant does about a payout: pays it by hand, cancels its claim, or counts its tray."""

from collections.abc import Callable
from functools import partial

from firmware.cabinet import commands
from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import MOST_COINS, Command
from firmware.cabinet.debts import CLAIM_NUMBERS
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens
from firmware.controller.questions import Number
from firmware.controller.service.clerk import Clerk
from firmware.controller.service.second_look import ask_figure
from firmware.controller.states import ATTEND, SERVICE, Signal
from firmware.controller.view import Page
from firmware.money.records import Method, PayoutRecord
from firmware.words import phrase

HANDPAY = "service.handpay"


class HandPayScreens:
    """Steps through all that is owed. Other screens borrow its rows, `opening_row` and `correct_row`."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet) -> None:
        self._dialogue, self._clerk = dialogue, clerk
        self._cashier, self._payouts, self._tilts = cabinet.cashier, cabinet.payouts, cabinet.tilts
        self._chosen: PayoutRecord | None = None  # None stands for the visit in progress

    # fmt: off
    def screens(self) -> Screens:
        here, ways_back = (HANDPAY,), (ATTEND, SERVICE)
        return Screens({HANDPAY: self._page}, (
            Row(here, "next", button=1, label=phrase("Next"), action=self._choose_next, offered=self._others),
            Row(here, "find", button=2, label=phrase("Find a claim"), action=self._ask_claim,
                offered=lambda: any(each and each.claim for each in self._payable())),
            Row(here, "unclaimed", button=3, label=phrase("Nobody came"), action=self._ask_cancel,
                offered=partial(self._is_owed_by, Method.CLAIM)),
            Row(here, "still-owed", button=3, instead_of="unclaimed", label=phrase("Still owed"), action=self._release,
                offered=partial(self._is_owed_by, Method.HELD)),
            self.correct_row(here, lambda: self._chosen),
            Row(here, "ok", button=5, label=self._paid_label, action=lambda: self._give(self._payment(self._chosen)),
                refusal=lambda: self._clerk.refusal(self._payment(self._chosen))),
            Row(here, "back", button=6, label=phrase("Back"), action=self._way_back, targets=ways_back),
            Row(here, "settled", on=Signal.DONE, action=self._way_back, targets=ways_back),
        ))
    # fmt: on

    def opening_row(self, sources: tuple[str, ...], button: int) -> Row:
        def choose_first() -> None:
            self._chosen = self._payable()[0]

        def refusal() -> str:
            return self._clerk.refusal(self._payment(next(iter(self._payable()), None)))

        return Row(sources, "handpay", (HANDPAY,), choose_first, phrase("Hand pay"), button=button, refusal=refusal)

    def correct_row(self, sources: tuple[str, ...], which: Callable[[], PayoutRecord | None] | None = None) -> Row:
        """Returns a row that is offered while the payout that `which` names, or else any, is in doubt."""

        def in_doubt() -> PayoutRecord | None:
            return next((each for each in self._payouts.doubtful if which is None or each is which()), None)

        def ask() -> None:
            if payout := in_doubt():
                self._ask_tray(payout)

        def refusal() -> str:
            payout = in_doubt()
            return self._clerk.refusal(commands.CountTray(payout.number, payout.in_tray)) if payout else ""

        return Row(
            sources, "correct", (), ask, phrase("Correct the count"), button=4, offered=in_doubt, refusal=refusal
        )

    def _page(self) -> Page:
        words, payout, cashier = self._dialogue.words, self._chosen, self._cashier
        coins = payout.owed if payout else cashier.coins_due
        cents = payout.owed_cents if payout else coins * cashier.settings.coin_value
        amounts = {"coins": words.coins(coins), "value": words.money(cents)}
        if self._is_owed_by(Method.HELD):
            lines = [words.say("The backup owes {coins}, worth {value}. Has that been paid since?", **amounts)]
        else:
            lines = [words.say("Give the visitor {coins}, worth {value}.", **amounts)]
        if payout is None:
            lines.append(words.say("This ends the visit."))
        elif self._payouts.is_doubtful(payout):
            lines.append(
                words.say("The hopper may have paid some of them: count the tray and correct the count first.")
            )
        if others := self._others():
            lines.append(
                words.plural("There is {n} more that you could pay.", "There are {n} more that you could pay.", others)
            )
        title = words.say("Hand pay: {payout}", payout=self._name(payout)) if payout else words.say("Hand pay")
        return Page(title, tuple(lines))

    def _name(self, payout: PayoutRecord) -> str:
        words = self._dialogue.words
        if payout.claim:
            return words.say("claim {claim}", claim=payout.claim)
        return words.say("visit {visit}", visit=words.number(payout.visit)) if payout.visit else words.say("no visit")

    def _payable(self) -> list[PayoutRecord | None]:
        """What stops play, then what a restore holds, the claims from the newest, and last the visit in progress."""
        owing = self._payouts.book.owing
        payable: list[PayoutRecord | None] = [
            *owing(Method.HOPPER, Method.HAND),
            *owing(Method.HELD),
            *reversed(owing(Method.CLAIM)),
        ]
        if self._cashier.coins_due and not self._cashier.purse.staked:
            payable.append(None)
        return payable

    def _others(self) -> int:
        return sum(each is not self._chosen for each in self._payable())

    def _is_owed_by(self, method: Method) -> bool:
        return self._chosen in self._payouts.book.owing(method)

    def _choose_next(self) -> None:
        payable = self._payable()
        place = payable.index(self._chosen) + 1 if self._chosen in payable else 0
        self._chosen = payable[place % len(payable)]

    def _ask_claim(self) -> None:
        """The visitor gives the number, so that they need not be shown anyone else's."""
        words = self._dialogue.words

        def find(number: int) -> None:
            if found := next((each for each in self._payable() if each and each.claim == number), None):
                self._chosen = found
            else:
                self._dialogue.notify(words.say("No claim {claim} is waiting. It may have been paid.", claim=number))

        question = Number(words.say("Which claim?"), CLAIM_NUMBERS[0], CLAIM_NUMBERS[-1], (1000, 100, 10, 1))
        self._dialogue.ask(question, 5000, find)

    def _paid_label(self) -> str:
        words = self._dialogue.words
        return words.say("It was paid") if self._is_owed_by(Method.HELD) else words.say("I have paid")

    @staticmethod
    def _payment(payout: PayoutRecord | None) -> Command:
        return commands.HandPay(payout.number) if payout else commands.HandPayVisit()

    def _ask_cancel(self) -> None:
        assert self._chosen
        words, claim = self._dialogue.words, self._chosen
        title = words.say("Cancel claim {claim}?", claim=claim.claim)
        line = words.say("The cabinet then no longer owes its {coins}.", coins=words.coins(claim.owed))
        self._clerk.confirm(title, (line,), commands.CancelClaim(claim.number), then=self._close)

    def _release(self) -> None:
        assert self._chosen
        self._give(commands.ReleaseDebt(self._chosen.number))

    def _ask_tray(self, payout: PayoutRecord) -> None:
        words = self._dialogue.words
        counted = words.coins(payout.in_tray)
        hint = words.say("The cabinet counted {coins} out, for {payout}.", coins=counted, payout=self._name(payout))
        question = Number(words.say("How many are in the tray?"), 0, MOST_COINS, hint=hint)
        ask_figure(self._dialogue, self._clerk, question, partial(commands.CountTray, payout.number), payout.in_tray)

    def _give(self, command: Command) -> None:
        self._clerk.give(command, then=self._close)

    def _close(self) -> None:
        self._dialogue.signal(Signal.DONE)

    def _way_back(self) -> str:
        return ATTEND if self._tilts.codes else SERVICE
