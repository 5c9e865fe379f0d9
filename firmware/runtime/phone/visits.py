"""Visits, as the page shows them."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from firmware.controller.flows import pieces, recall
from firmware.errors import MoesError
from firmware.money.audit import Snapshot
from firmware.money.history import History, PastVisit
from firmware.money.nights import BELIEVABLE_TIMES
from firmware.money.records import Ending, StepKind, VisitStep
from firmware.phone.protocol import STEPS_A_PAGE, VISITS_A_PAGE, Step, Visit
from firmware.words import Words

_ENDINGS = {
    Ending.OPEN: "In progress",
    Ending.LEFT: "Pressed Leave",
    Ending.IDLE: "Walked away",
    Ending.ATTENDANT: "Ended by the staff",
    Ending.SETTINGS: "Ended by a change of settings",
}


def latest_visits(books: Snapshot, skip: int) -> list[Visit]:
    return [_visit(each) for each in books.history.visits(books.accounts, skip, VISITS_A_PAGE)]


def one_visit(books: Snapshot, number: int, until: int, words: Words) -> Visit:
    """The visit with the page of its steps that ends at `until`, or else with its last page."""
    past = books.history.visit(books.accounts, number)
    if past is None:
        raise MoesError(f"The books hold no visit {number}.")
    until = min(until or past.record.steps, past.record.steps)
    skip = max(0, until - STEPS_A_PAGE)
    steps = books.history.steps(number, skip, until - skip)
    return _visit(past, tuple(_folded(steps, books.history, words)), skip)


def _visit(past: PastVisit, steps: tuple[Step, ...] = (), earlier_steps: int = 0) -> Visit:
    at, record, payout = past
    return Visit(
        number=record.number,
        ended="" if at is None else _time(at, "%a %d %b, %H:%M"),
        ending=_ENDINGS.get(record.ending, "Ended"),
        coins_in=record.coins_in,
        rounds=record.rounds,
        coins_due=record.coins_due,
        coins_out=past.coins_out,
        by_hand=payout.by_hand if payout else 0,
        coins_owed=payout.owed if payout else 0,
        doubtful=bool(payout and payout.doubtful),
        steps=steps,
        earlier_steps=earlier_steps,
    )


def _folded(steps: list[tuple[int, VisitStep]], history: History, words: Words) -> Iterator[Step]:
    """Each step, except that a run of coins is one."""
    for _, group in groupby(steps, key=lambda each: "coins" if each[1].kind is StepKind.COIN else each[1].step):
        run = list(group)
        at, last = run[-1]
        figures = last.kind.value, len(run), sum(step.cents for _, step in run), last.balance_after, _time(at, "%H:%M")
        if last.kind is StepKind.ROUND and (found := history.round(last.round)):
            played = found[1]
            rows = tuple((row.kind, tuple(row.faces), row.label) for row in pieces(played))
            yield Step(*figures, played.game, played.number, played.wagered, rows, recall(played, words))
        else:
            yield Step(*figures)


def _time(at: int, form: str) -> str:
    return datetime.fromtimestamp(at).strftime(form) if at in BELIEVABLE_TIMES else "No date"
