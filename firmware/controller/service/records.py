"""Meters, the recall of past rounds, and the log."""

from datetime import datetime
from functools import partial

from firmware.controller.context import Context, turn_page
from firmware.controller.flows import recall
from firmware.controller.machine import Transition, TransitionTable
from firmware.controller.states import SERVICE
from firmware.controller.view import Page, Table
from firmware.money.ledger import Count, Movement, Note, is_in_cents
from firmware.text import dollars, signed_dollars

METERS, NEW_PERIOD = "service.meters", "service.new-period"
RECALL, LOG, AUDIT = "service.recall", "service.log", "service.audit"
LOG_LINES = 4

METER_PAGES: dict[str, dict[str, Movement | Count]] = {
    "play": {
        "Visits": Count.VISITS,
        "Rounds": Count.ROUNDS,
        "Staked": Movement.STAKE,
        "Paid back": Movement.WIN,
        "From the Bankk®": Movement.TRANSFER,
        "Left behind": Movement.FORFEIT,
        "Coins given away": Count.GIFT_COINS,
    },
    "coins": {
        "Coins in": Count.COINS_IN,
        "Value in": Movement.COIN_IN,
        "Coins out": Count.COINS_OUT,
        "Paid by hand": Count.COINS_HANDPAID,
        "Overpaid": Count.COINS_OVERPAID,
        "In doubt": Count.COINS_IN_DOUBT,
    },
    "service": {
        "Tilts": Count.TILTS,
        "Found short": Count.COINS_SHORT,
        "Coins refilled": Count.COINS_REFILLED,
        "Cash box, expected": Count.COLLECTED_EXPECTED,
        "Cash box, counted": Count.COLLECTED_COUNTED,
        "Test coins in": Count.TEST_COINS_IN,
        "Test coins out": Count.TEST_COINS_OUT,
    },
    "by hand": {
        "Goodwill credit": Movement.CREDIT,
        "Taken from the hopper": Count.COINS_REMOVED,
        "Hopper counted over": Count.COINS_FOUND,
        "Hopper counted under": Count.COINS_MISSING,
    },
}


def _reading(meter: Movement | Count, value: int) -> str:
    return dollars(value) if is_in_cents(meter) else f"{value:,}"


def _meters_page(context: Context) -> Page:
    name, shown = list(METER_PAGES.items())[context.navigation.page_index % len(METER_PAGES)]
    meters = context.saved.meters
    rows = tuple(
        (label, _reading(meter, meters.period(meter)), _reading(meter, meters.total(meter)))
        for label, meter in shown.items()
    )
    return Page(f"Meters: {name}", table=Table(rows, ("", "Period", "Lifetime")))


def _start_period(context: Context) -> None:
    context.saved.meters.start_period()
    context.ledger.note("service", "period", "The period meters were reset.")


def when(at: int) -> str:
    try:
        return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"
    except (OverflowError, OSError, ValueError):
        return "clock not set"


def _recall_page(context: Context) -> Page:
    rounds = context.saved.meters.total(Count.ROUNDS)
    found = context.history.round(rounds - context.navigation.page_index)
    if found is None:
        return Page("Rounds", ("No round has been played yet.",))
    at, record = found
    what = ", ".join(filter(None, (when(at), record.game, record.variant, record.player)))
    money = f"Wagered {dollars(record.wagered)}, net {signed_dollars(record.net)}."
    return Page(f"Round {record.number:,} of {rounds:,}", (what, *recall(record, context.words), money))


def _notes(context: Context, page: int) -> list[tuple[int, Note]]:
    read = context.history.audit_trail if context.state.service == AUDIT else context.history.troubles
    return read(page * LOG_LINES, LOG_LINES)


def _heading(note: Note) -> str:
    return (note.code or note.kind) if note.kind in ("audit", "service", "start") else f"{note.kind}: {note.code}"


def _log_page(context: Context) -> Page:
    notes = _notes(context, context.navigation.page_index)
    lines = (line for at, note in notes for line in (f"{when(at)}  {_heading(note)}", note.text[:160]))
    return Page("Audit trail" if context.state.service == AUDIT else "Log", tuple(lines) or ("Nothing is in it yet.",))


def _refuse_older_round(rounds: int, context: Context) -> str:
    exists = context.navigation.page_index + rounds < context.saved.meters.total(Count.ROUNDS)
    return "" if exists else "The books go back no further."


def _refuse_older_log(context: Context) -> str:
    return "" if _notes(context, context.navigation.page_index + 1) else "The log goes back no further."


_NEW_PERIOD_PAGE = Page("Start a new period?", ("The period meters go back to zero.", "Lifetime meters never do."))

# fmt: off
TABLE = TransitionTable[Context](
    {METERS: _meters_page, NEW_PERIOD: lambda _: _NEW_PERIOD_PAGE, RECALL: _recall_page, LOG: _log_page,
     AUDIT: _log_page},
    (
        Transition((METERS,), "next", button=1, label="Next page", action=turn_page),
        Transition((METERS,), "reset", button=3, label="New period", targets=(NEW_PERIOD,)),
        Transition((NEW_PERIOD,), "ok", button=5, label="Reset the period", action=_start_period, targets=(METERS,)),
        Transition((NEW_PERIOD,), "back", button=6, label="Back", targets=(METERS,)),
        Transition((RECALL,), "older", button=1, label="Older", action=turn_page,
                   refusal=partial(_refuse_older_round, 1)),
        Transition((RECALL,), "much-older", button=3, label="10 older", action=partial(turn_page, pages=10),
                   refusal=partial(_refuse_older_round, 10)),
        Transition((LOG, AUDIT), "older", button=1, label="Older", action=turn_page, refusal=_refuse_older_log),
        Transition((RECALL, LOG, AUDIT), "newer", button=2, label="Newer", action=partial(turn_page, pages=-1),
                   refusal=lambda c: "" if c.navigation.page_index else "This is the latest."),
        Transition((RECALL, AUDIT), "log", button=5, label="Log", targets=(LOG,)),
        Transition((LOG,), "audit", button=3, label="Audit trail", targets=(AUDIT,)),
        Transition((LOG,), "rounds", button=5, label="Rounds", targets=(RECALL,)),
        Transition((METERS, RECALL, LOG, AUDIT), "back", button=6, label="Back", targets=(SERVICE,)),
    ),
)
# fmt: on
