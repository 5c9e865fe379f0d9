"""Gathers the report from one snapshot of the books. Amounts are cents; these fields are the JSON's."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec import Struct

from firmware.cabinet.saved import OwnerState
from firmware.controller.view import Bar
from firmware.money.audit import Snapshot
from firmware.money.ledger import Account, Count, Movement, Note
from firmware.money.nights import BELIEVABLE_TIMES, paid_out, taken_in
from firmware.money.state import USUAL_COIN_VALUE, coin_value_of
from firmware.money.takings import Takings, takings
from firmware.owner.report.luck import SUMS_SQL, RoundSums, Verdict
from firmware.owner.report.visits import ListedVisit, latest_visits
from firmware.text import printable
from firmware.words import Words
from firmware.words.log import log_line
from firmware.words.takings import opening

NO_DATE = "no date"
MOST_PLAYERS, MOST_TROUBLES, MOST_AUDITED, CURVE_POINTS = 20, 20, 2000, 400
# Every time zone's midnight falls on a quarter of an hour, so SQLite can do the grouping without knowing the zone.
_QUARTER = 900


class Day(Struct):
    """One day's money in and out."""

    day: str
    money_in: int = 0
    money_out: int = 0
    takings: int = 0


class GameDay(Struct):
    """One day's play at one game."""

    day: str
    game: str
    rounds: int
    wagered: int
    house_won: int


class ActualReturn(Struct):
    """What a game has paid back, beside what its odds say."""

    game: str
    variant: str
    rounds: int
    wagered: int
    house_won: int
    judged_rounds: int
    actual_percent: float | None
    theoretical_percent: float | None
    band_percent: float | None
    verdict: Verdict


class NamedPlayer(Struct):
    """A player who gave a name."""

    name: str
    rounds: int
    wagered: int
    net: int


class LogLine(Struct):
    """A line of the log or of the audit trail."""

    when: str
    kind: str
    code: str
    coins: int
    text: str


class Report(Struct):
    """The whole report."""

    opening: str
    takings: Takings
    books: str
    cash: bool
    coin_value: int
    hopper_coins: int
    cash_box: int
    owed: int
    game_balance: int
    lifetime: dict[str, int]
    period: dict[str, int]
    days: list[Day]
    days_by_game: list[GameDay]
    clock_jumped: bool
    games: list[ActualReturn]
    players: list[NamedPlayer]
    tilts_now: list[str]
    tilts: dict[str, int]
    log: list[LogLine]
    visits: list[ListedVisit]
    bar: Bar
    currency: str
    audit_trail: list[LogLine]

    @property
    def words(self) -> Words:
        return Words(currency=printable(self.currency))


class CurvePoint(NamedTuple):
    """A game's running totals, from the house's side."""

    rounds: int
    won: float
    expected: float
    band: float


Curves = dict[tuple[str, str], list[CurvePoint]]


class _State(Struct):
    """The part of the saved state that the report reads."""

    tilts: list[str] = []
    owner: OwnerState = msgspec.field(default_factory=OwnerState)


def gather(books: Snapshot, now: float) -> tuple[Report, Curves]:
    meters, state = books.meters, msgspec.json.decode(books.head.state, type=_State)
    every_meter: dict[str, Movement | Count] = {each.meter: each for each in Movement}
    every_meter |= {each.value: each for each in Count}
    days_by_game, games, curves = _play(books)
    days = _days(books)
    dates = [each.day for each in days]
    words, kept = Words(currency=printable(state.owner.currency)), takings(books, now)
    report = Report(
        opening=opening(kept, words),
        takings=kept,
        books=books.head.kind,
        cash=books.cash,
        coin_value=coin_value_of(books.head.state) or _latest_coin_value(books),
        hopper_coins=meters.hopper_level,
        cash_box=meters.cash_box,
        owed=meters.balance(Account.OWED),
        game_balance=meters.balance(Account.GAME),
        lifetime={name: meters.total(meter) for name, meter in every_meter.items()},
        period={name: meters.period(meter) for name, meter in every_meter.items()},
        days=days,
        days_by_game=days_by_game,
        clock_jumped=NO_DATE in dates or dates != sorted(dates),
        games=games,
        players=_players(books),
        tilts_now=state.tilts,
        tilts=dict(books.database.execute("SELECT code, count(*) FROM log WHERE kind = 'tilt' GROUP BY 1")),
        log=_notes(books.history.troubles(0, MOST_TROUBLES), words),
        visits=latest_visits(books, lambda at: _date(at, "%Y-%m-%d %H:%M")),
        bar=state.owner.bar,
        currency=state.owner.currency,
        audit_trail=_notes(books.history.audit_trail(0, MOST_AUDITED), words),
    )
    return report, curves


def _latest_coin_value(books: Snapshot) -> int:
    latest = books.database.execute("SELECT coin_value FROM nights ORDER BY night DESC LIMIT 1").fetchone()
    return int(latest[0]) if latest else USUAL_COIN_VALUE


def _days(books: Snapshot) -> list[Day]:
    """In the order that they were first seen, which no clock can upset."""
    days: dict[str, Day] = {}
    query = f"""
        SELECT at / {_QUARTER}, {_sum_of(taken_in)}, {_sum_of(paid_out)} FROM entries GROUP BY 1 ORDER BY min(seq)
    """
    for quarter, money_in, money_out in books.database.execute(query):
        day = days.setdefault(_day(quarter), Day(_day(quarter)))
        day.money_in += int(money_in)
        day.money_out += int(money_out)
        day.takings = day.money_in - day.money_out
    return list(days.values())


def _sum_of(sign: Callable[[Movement], int]) -> str:
    """SQL that adds up entries, each with the sign of its movement."""
    cases = " ".join(f"WHEN '{each.meter}' THEN {sign(each)}" for each in Movement if sign(each))
    return f"total(cents * CASE movement {cases} END)"


def _play(books: Snapshot) -> tuple[list[GameDay], list[ActualReturn], Curves]:
    stride = books.meters.total(Count.ROUNDS) // CURVE_POINTS + 1
    daily: dict[tuple[str, str], RoundSums] = defaultdict(RoundSums)
    totals: dict[tuple[str, str], RoundSums] = defaultdict(RoundSums)
    points: dict[tuple[str, str], dict[int, CurvePoint]] = defaultdict(dict)
    query = f"""
        SELECT number / {stride}, at / {_QUARTER}, game, variant, {SUMS_SQL}
        FROM rounds GROUP BY 1, 2, 3, 4 ORDER BY min(number)
    """
    for step, quarter, game, variant, *sums in books.database.execute(query):
        daily[_day(quarter), game].add(RoundSums(*sums))
        (total := totals[game, variant]).add(RoundSums(*sums))
        if total.judged:
            points[game, variant][step] = CurvePoint(total.judged, -total.judged_net, -total.expected_net, total.band)
    return (
        [GameDay(*key, each.rounds, each.wagered, -each.net) for key, each in daily.items()],
        [
            ActualReturn(*key, each.rounds, each.wagered, -each.net, each.judged, *each.percentages(), each.verdict)
            for key, each in sorted(totals.items())
        ],
        {key: list(curve.values()) for key, curve in sorted(points.items())},
    )


def _players(books: Snapshot) -> list[NamedPlayer]:
    query = """
        SELECT player, count(*), sum(wagered), sum(net) FROM rounds WHERE player != ''
        GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?
    """
    return [NamedPlayer(*row) for row in books.database.execute(query, (MOST_PLAYERS,))]


def _notes(notes: list[tuple[int, Note]], words: Words) -> list[LogLine]:
    return [
        LogLine(_date(at, "%Y-%m-%d %H:%M"), note.kind, note.code, note.coins, log_line(note, words))
        for at, note in notes
    ]


@cache
def _day(quarter: int) -> str:
    return _date(quarter * _QUARTER, "%Y-%m-%d")


def _date(at: int, form: str) -> str:
    return datetime.fromtimestamp(at).strftime(form) if at in BELIEVABLE_TIMES else NO_DATE
