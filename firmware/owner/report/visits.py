"""The report's latest visits. Amounts are cents; these fields are the JSON's."""

from collections.abc import Callable

from msgspec import Struct

from firmware.money.audit import Snapshot
from firmware.money.records import Ending, VisitStep

MOST_VISITS, MOST_STEPS = 50, 200


class ListedVisit(Struct):
    """One visit: what went in, what was played, how it ended and what was paid."""

    number: int
    when: str | None  # it ended
    ending: Ending
    coins_in: int
    credited: int
    transferred: int
    rounds: int
    net: int
    coins_due: int
    gift_coins: int
    coins_out: int
    coins_owed: int
    doubtful: bool
    steps: list[VisitStep]  # the last MOST_STEPS


def latest_visits(books: Snapshot, date: Callable[[int], str]) -> list[ListedVisit]:
    history, visits = books.history, []
    for visit in history.visits(books.accounts, 0, MOST_VISITS):
        at, record, payout = visit
        steps = history.steps(record.number, max(0, record.steps - MOST_STEPS), MOST_STEPS)
        visits.append(
            ListedVisit(
                number=record.number,
                when=None if at is None else date(at),
                ending=record.ending,
                coins_in=record.coins_in,
                credited=record.credited,
                transferred=record.transferred,
                rounds=record.rounds,
                net=record.net,
                coins_due=record.coins_due,
                gift_coins=record.gift_coins,
                coins_out=visit.coins_out,
                coins_owed=payout.owed if payout else 0,
                doubtful=bool(payout and payout.doubtful),
                steps=[step for _, step in steps],
            )
        )
    return visits
