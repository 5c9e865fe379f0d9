"""Turns what format 1 stored into format 2's shapes. It had one balance, one payment and no record of visits."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import msgspec

from firmware.money.ledger import Account, Count, Meters, Movement
from firmware.money.state import USUAL_COIN_VALUE

Fields = dict[str, Any]

MOST_VISITS = 100
_VISIT_TOTALS = ("steps", "coins_in", "credited", "transferred", "rounds", "net", "coins_due", "gift_coins")


def upgrade_state(state: Fields, database: sqlite3.Connection) -> None:
    """Changes the state in place into that of format 2."""
    meters = _meters(state)
    visit = state.get("visit", {})
    inserted, transferred, wagered = (visit.pop(key, 0) for key in ("inserted", "transferred", "wagered"))
    balance = meters.balance(Account.GAME)
    # However it is split, two purses pay no less than one did, so long as the pool does not limit them.
    if transferred:
        own = min(inserted, balance)
        purses = {"own": own, "gift": balance - own, "transferred": transferred, "gift_staked": wagered}
    else:
        purses = {"own": balance, "own_staked": wagered, "opened_with_own": wagered > 0}
    recorded = database.execute("SELECT sum(wagered) FROM rounds").fetchone()[0] or 0
    payouts = _payouts(state, meters, database)
    state["ticket_payout"] = len(payouts)
    state["accounts"] = {
        "purses": purses | {"put_in": inserted},
        "visit": _visits(database, meters.total(Count.VISITS))[0][1],
        "payouts": payouts,
        "before_pool": bool(inserted or transferred),
        "unrecorded_stakes": max(0, meters.total(Movement.STAKE) - recorded - wagered),
    }


def ended_visits(database: sqlite3.Connection, state: Fields) -> list[tuple[int, Fields]]:
    """The latest visits that have ended, each with its time. They have totals only."""
    return _visits(database, _meters(state).total(Count.VISITS))[1:]


def coin_value(database: sqlite3.Connection) -> int:
    """It was not stored, so it is worked out from the latest payout, or else the latest coin."""
    query = """
        SELECT coalesce(
            (SELECT cents FROM entries WHERE movement = 'cash_out' ORDER BY seq DESC LIMIT 1)
                / (SELECT coins FROM log WHERE kind = 'leave' AND coins ORDER BY seq DESC LIMIT 1),
            (SELECT cents FROM entries WHERE movement = 'coin_in' ORDER BY seq DESC LIMIT 1)
        )
    """
    return database.execute(query).fetchone()[0] or USUAL_COIN_VALUE


def _meters(state: Fields) -> Meters:
    return msgspec.convert(state.get("meters", {}), Meters)


def _visits(database: sqlite3.Connection, ended: int) -> list[tuple[int, Fields]]:
    """The visit in progress, and then those before it."""
    query = "SELECT commit_number, at, coins FROM log WHERE kind = 'leave' ORDER BY seq DESC LIMIT ?"
    leaves = database.execute(query, (MOST_VISITS + 1,)).fetchall()
    blank: Fields = dict.fromkeys(_VISIT_TOTALS, 0)
    found = [(0, blank | {"number": ended + 1, "ending": "open"})] + [
        (at, blank | {"number": ended - back, "ending": "unknown", "coins_due": coins})
        for back, (_, at, coins) in enumerate(leaves[: min(ended, MOST_VISITS)])
    ]
    # Each visit began after the Leave before it.
    began_after = [commit for commit, _, _ in leaves] + [-1]

    def by_visit(query: str) -> Iterator[tuple[Fields, str, int]]:
        back = 0
        rows = takewhile(lambda row: row[0] > began_after[len(found) - 1], database.execute(query))
        for commit, what, cents in rows:
            while commit <= began_after[back]:
                back += 1
            yield found[back][1], what, cents

    for visit, movement, cents in by_visit("SELECT commit_number, movement, cents FROM entries ORDER BY seq DESC"):
        if movement == "coin_in":
            visit["coins_in"] += 1
        elif movement == "transfer":
            visit["transferred"] += cents
    for visit, _, net in by_visit("SELECT commit_number, game, net FROM rounds ORDER BY number DESC"):
        visit["rounds"] += 1
        visit["net"] += net
    return found


def _payouts(state: Fields, meters: Meters, database: sqlite3.Connection) -> list[Fields]:
    payment = defaultdict(int, state.pop("payment", {}))
    owed, paid = payment["owed"], payment["paid"]
    if not (owed or payment["doubtful"] or (state.get("ticket") and not state.get("ticket_is_test"))):
        return []
    payout = {
        "number": 1,
        "visit": meters.total(Count.VISITS),
        "coin_value": coin_value(database),
        "due": owed + paid,
        "method": "hand" if "handpay" in state.get("tilts", ()) else "hopper",
        "counted": paid,
        "doubtful": bool(payment["doubtful"]),
        "owed_cents": meters.balance(Account.OWED),
    }
    return [payout]
