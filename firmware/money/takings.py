"""What the cabinet took and kept, by night, week, month and game. The report and the phone both show these figures."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import pairwise

from msgspec import Struct

from firmware.money import nights
from firmware.money.audit import Snapshot
from firmware.money.nights import UNDATED, Night, Play

NIGHTS, WEEKS, MONTHS, GAME_NIGHTS = 14, 12, 12, 30


class Totals(Struct):
    """The takings of a night, a week or a month. Amounts are coins, or cents on a cabinet for cash."""

    start: date | None  # the day on which its first night began
    taken: int = 0
    paid: int = 0  # by the hopper and by hand
    kept: int = 0
    visits: int = 0
    rounds: int = 0


class GameTotals(Struct):
    """One game's play. The amounts are those of coin play alone."""

    game: str
    rounds: int
    wagered: int
    kept: int


class Takings(Struct):
    """The takings up to now. Each list begins with the present, and ends where the books begin."""

    cash: bool
    nights: list[Totals]
    weeks: list[Totals]  # from Monday night
    months: list[Totals]
    games: list[GameTotals]  # of the last GAME_NIGHTS nights, the most played first
    undated: Totals  # while the clock was not set, or was ahead
    owed: int  # now, in claims and unfinished payouts

    @property
    def this_week(self) -> Totals:
        return self.weeks[0]


def takings(books: Snapshot, now: float) -> Takings:
    """Reads at most a year of nightly totals. Where `now` is no believable time, the latest night stands in for it."""
    tonight = nights.night_at(now) or _latest_night(books)
    today = date.fromordinal(tonight)
    monday, month = today - timedelta(days=today.weekday()), today.year * 12 + today.month - 1
    night_starts = [tonight - back for back in range(NIGHTS)]
    week_starts = [monday.toordinal() - 7 * back for back in range(WEEKS)]
    month_starts = [date(each // 12, each % 12 + 1, 1).toordinal() for each in range(month, month - MONTHS, -1)]
    year = books.history.nights(month_starts[-1], tonight)
    undated = books.history.nights(UNDATED, UNDATED) + books.history.nights(tonight + 1, date.max.toordinal())
    numbers, began, cash = [each.night for each in year], _first_night(books, tonight), books.cash

    def between(start: int, end: int) -> list[Night]:
        return year[bisect_left(numbers, start) : bisect_left(numbers, end)]

    def periods(starts: list[int]) -> list[Totals]:
        spans = ((start, end) for end, start in pairwise([tonight + 1, *starts]) if end > began)
        return [_totals(date.fromordinal(start), between(start, end), cash) for start, end in spans]

    games = _games(between(tonight + 1 - GAME_NIGHTS, tonight + 1), cash)
    by_night, by_week, by_month = map(periods, (night_starts, week_starts, month_starts))
    owed = sum(each.owed * (each.coin_value if cash else 1) for each in books.accounts.payouts)
    return Takings(cash, by_night, by_week, by_month, games, _totals(None, undated, cash), owed)


def _latest_night(books: Snapshot) -> int:
    (night,) = books.database.execute("SELECT max(night) FROM nights").fetchone()
    return night or nights.night_at(nights.BELIEVABLE_TIMES.start + 86_400)


def _first_night(books: Snapshot, tonight: int) -> int:
    (night,) = books.database.execute("SELECT min(night) FROM nights WHERE night > ?", (UNDATED,)).fetchone()
    return min(night or tonight, tonight)


def _totals(start: date | None, some: Sequence[Night], cash: bool) -> Totals:
    totals = Totals(start)
    for night in some:
        unit = 1 if cash else night.coin_value
        totals.taken += round(night.money_in / unit)
        totals.paid += round(night.money_out / unit)
        totals.visits += night.visits
        totals.rounds += sum(play.rounds for play in night.games.values())
    totals.kept = totals.taken - totals.paid
    return totals


def _games(some: Iterable[Night], cash: bool) -> list[GameTotals]:
    games: dict[str, Play] = defaultdict(Play)
    for night in some:
        unit = 1 if cash else night.coin_value
        for game, play in night.games.items():
            games[game].rounds += play.rounds
            games[game].wagered += round(play.wagered / unit)
            games[game].house_won += round(play.house_won / unit)
    totals = (GameTotals(game, play.rounds, play.wagered, play.house_won) for game, play in games.items())
    return sorted(totals, key=lambda each: (-each.rounds, each.game))
