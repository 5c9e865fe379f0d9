"""Past visits, step by step, for settling a dispute."""

from functools import partial
from math import ceil

from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens, back_row
from firmware.controller.service.handpay import HandPayScreens
from firmware.controller.service.records import RECALL
from firmware.controller.view import Page, Table
from firmware.money.cashier import Accounts
from firmware.money.history import History, PastVisit
from firmware.money.records import Ending, PayoutRecord
from firmware.words import Words, phrase
from firmware.words.visits import ending_name, step_name

VISITS = "service.visits"
STEPS_A_PAGE = 6


class PastVisitScreens:
    """Shows one visit at a time: first its totals, then its steps."""

    def __init__(self, dialogue: Dialogue, history: History, accounts: Accounts, hand_pay: HandPayScreens) -> None:
        self._dialogue, self._history, self._accounts, self._hand_pay = dialogue, history, accounts, hand_pay
        self._visits_back = 0

    # fmt: off
    def screens(self) -> Screens:
        here = (VISITS,)
        return Screens({VISITS: self._page}, (
            Row((RECALL,), "visits", button=4, label=phrase("Visits"), targets=here,
                action=lambda: self._go_back(-self._visits_back)),
            Row(here, "older", button=1, label=phrase("Older"), action=partial(self._go_back, 1), repeats=True,
                refusal=self._refuse_older),
            Row(here, "newer", button=2, label=phrase("Newer"), action=partial(self._go_back, -1), repeats=True,
                refusal=lambda: "" if self._visits_back else self._dialogue.words.say("This is the latest.")),
            Row(here, "next", button=3, label=phrase("Next page"), action=partial(self._turn, 1), repeats=True,
                refusal=self._refuse_turning),
            self._hand_pay.correct_row(here, self._open_payout),
            Row(here, "previous", button=5, label=phrase("Page before"), action=partial(self._turn, -1), repeats=True,
                refusal=self._refuse_turning),
            back_row(here, RECALL),
        ))
    # fmt: on

    def _visit(self, further: int = 0) -> PastVisit | None:
        return next(iter(self._history.visits(self._accounts, self._visits_back + further, 1)), None)

    def _page(self) -> Page:
        words = self._dialogue.words
        if not (visit := self._visit()):
            return Page(words.say("Visits"), (words.say("There has been no visit yet."),))
        number, index = words.number(visit.record.number), self._dialogue.current(range(_pages(visit)))
        if index == 0:
            title = words.say("Visit {number}", number=number)
            dated = title if visit.at is None else f"{title}, {words.stored_time(visit.at)}"
            return Page(dated, table=Table(_totals(visit, words)))
        steps = self._history.steps(visit.record.number, (index - 1) * STEPS_A_PAGE, STEPS_A_PAGE)
        rows = tuple(
            (
                step_name(step, words),
                words.money(step.balance_before),
                words.signed_money(step.cents),
                words.money(step.balance_after),
            )
            for _, step in steps
        )
        title = words.say("Visit {number}: page {page} of {pages}", number=number, page=index, pages=_pages(visit) - 1)
        return Page(title, table=Table(rows, ("", words.say("Before"), words.say("Amount"), words.say("After"))))

    def _go_back(self, visits: int) -> None:
        self._visits_back = max(0, self._visits_back + visits)
        self._dialogue.first_page()

    def _turn(self, pages: int) -> None:
        """Turns the page. It wraps, so the end of a long visit is one press from its totals."""
        self._dialogue.turn_page(pages % _pages(self._visit()))

    def _open_payout(self) -> PayoutRecord | None:
        accounts = self._accounts
        latest = accounts.visit.number - 1 if accounts.visit.is_empty else accounts.visit.number
        number = latest - self._visits_back
        return next((each for each in accounts.payouts if each.visit == number and number), None)

    def _refuse_older(self) -> str:
        return "" if self._visit(further=1) else self._dialogue.words.say("The books go back no further.")

    def _refuse_turning(self) -> str:
        return "" if _pages(self._visit()) > 1 else self._dialogue.words.say("The books hold no more of it.")


def _pages(visit: PastVisit | None) -> int:
    return 1 + ceil(visit.record.steps / STEPS_A_PAGE) if visit else 1


def _totals(visit: PastVisit, words: Words) -> tuple[tuple[str, str], ...]:
    record, payout = visit.record, visit.payout
    put_in = [words.coins(record.coins_in)]
    if record.credited:
        put_in.append(words.say("{amount} credit", amount=words.money(record.credited)))
    rows = [
        (words.say("Put in"), ", ".join(put_in)),
        (words.say("From the Bankk®"), words.money(record.transferred)),
        (words.plural("{n} round", "{n} rounds", record.rounds), words.signed_money(record.net)),
        (words.say("Ending"), ending_name(record.ending, words)),
    ]
    if record.ending is not Ending.OPEN:
        paid = [words.number(visit.coins_out)]
        if payout and payout.by_hand:
            paid.append(words.say("{count} by hand", count=words.number(payout.by_hand)))
        if payout and payout.doubtful:
            paid.append(words.say("in doubt"))
        rows += [(words.say("Due"), words.coins(record.coins_due)), (words.say("Paid"), ", ".join(paid))]
    if payout and payout.claim:
        rows.append((words.say("Claim {claim}", claim=payout.claim), _claim_status(payout, words)))
    return tuple(rows)


def _claim_status(payout: PayoutRecord, words: Words) -> str:
    if payout.owed:
        return words.say("waiting")
    return words.say("cancelled") if payout.unclaimed else words.say("paid")
