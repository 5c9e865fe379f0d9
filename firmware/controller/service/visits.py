"""Past visits, step by step, for settling a dispute."""

from functools import partial

from firmware.controller.context import Context
from firmware.controller.machine import Transition, TransitionTable
from firmware.controller.service.handpay import correct_row
from firmware.controller.service.records import RECALL, when
from firmware.controller.view import Page, Table
from firmware.money.history import PastVisit
from firmware.money.records import Ending, PayoutRecord, StepKind, VisitStep
from firmware.text import dollars, plural, signed_dollars

VISITS = "service.visits"
STEPS_A_PAGE = 6
ENDINGS = {
    Ending.OPEN: "in progress",
    Ending.LEFT: "pressed Leave",
    Ending.IDLE: "walked away",
    Ending.ATTENDANT: "ended by staff",
    Ending.SETTINGS: "ended by settings",
    Ending.RESTORED: "ended by a restore",
    Ending.UNKNOWN: "not recorded",
}


def step_name(step: VisitStep) -> str:
    return f"Round {step.round:,}" if step.kind is StepKind.ROUND else step.kind.capitalize()


def _visit(context: Context, further: int = 0) -> PastVisit | None:
    return next(iter(context.history.visits(context.saved.accounts, context.visits_back + further, 1)), None)


def _pages(visit: PastVisit | None) -> int:
    return 1 + -(-visit.record.steps // STEPS_A_PAGE) if visit else 1


def _page(context: Context) -> Page:
    if not (visit := _visit(context)):
        return Page("Visits", ("There has been no visit yet.",))
    record, index = visit.record, context.navigation.page_index % _pages(visit)
    if not index:
        title = f"Visit {record.number:,}" + ("" if visit.at is None else f", {when(visit.at)}")
        return Page(title, table=Table(_totals(visit)))
    rows = tuple(
        (step_name(step), dollars(step.balance_before), signed_dollars(step.cents), dollars(step.balance_after))
        for _, step in context.history.steps(record.number, (index - 1) * STEPS_A_PAGE, STEPS_A_PAGE)
    )
    title = f"Visit {record.number:,}: page {index:,} of {_pages(visit) - 1:,}"
    return Page(title, table=Table(rows, ("", "Before", "Change", "After")))


def _totals(visit: PastVisit) -> tuple[tuple[str, str], ...]:
    record, payout = visit.record, visit.payout
    credit = f", {dollars(record.credited)} credit" if record.credited else ""
    rows = [
        ("Put in", plural(record.coins_in, "coin") + credit),
        ("From the Bankk®", dollars(record.transferred)),
        (plural(record.rounds, "round"), signed_dollars(record.net)),
        ("Ending", ENDINGS[record.ending]),
    ]
    if record.ending is not Ending.OPEN:
        by_hand = f", {payout.by_hand:,} by hand" if payout and payout.by_hand else ""
        doubt = ", in doubt" if payout and payout.doubtful else ""
        rows += [("Due", plural(record.coins_due, "coin")), ("Paid", f"{visit.coins_out:,}{by_hand}{doubt}")]
    if payout and payout.claim:
        rows.append(
            (f"Claim {payout.claim}", "waiting" if payout.owed else "cancelled" if payout.unclaimed else "paid")
        )
    return tuple(rows)


def _go_back(visits: int, context: Context) -> None:
    context.visits_back, context.navigation.page_index = max(0, context.visits_back + visits), 0


def _turn(pages: int, context: Context) -> None:
    """It wraps, so the end of a long visit is one press from its totals."""
    context.navigation.page_index = (context.navigation.page_index + pages) % _pages(_visit(context))


def _open_payout(context: Context) -> PayoutRecord | None:
    accounts = context.saved.accounts
    number = accounts.visit.number - (accounts.visit.is_empty + context.visits_back)
    return next((each for each in accounts.payouts if each.visit == number and number), None)


def _has_steps(context: Context) -> str:
    return "" if _pages(_visit(context)) > 1 else "The books hold no more of it."


# fmt: off
TABLE = TransitionTable[Context](
    {VISITS: _page},
    (
        Transition((RECALL,), "visits", button=4, label="Visits", targets=(VISITS,),
                   action=lambda c: _go_back(-c.visits_back, c)),
        Transition((VISITS,), "older", button=1, label="Older", action=partial(_go_back, 1), repeats=True,
                   refusal=lambda c: "" if _visit(c, further=1) else "The books go back no further."),
        Transition((VISITS,), "newer", button=2, label="Newer", action=partial(_go_back, -1), repeats=True,
                   refusal=lambda c: "" if c.visits_back else "This is the latest."),
        Transition((VISITS,), "next", button=3, label="Next page", action=partial(_turn, 1), repeats=True,
                   refusal=_has_steps),
        correct_row((VISITS,), 4, _open_payout),
        Transition((VISITS,), "previous", button=5, label="Page before", action=partial(_turn, -1), repeats=True,
                   refusal=_has_steps),
        Transition((VISITS,), "back", button=6, label="Back", targets=(RECALL,)),
    ),
)
# fmt: on
