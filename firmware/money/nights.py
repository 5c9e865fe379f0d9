"""Each night's totals, which every commit brings up to date, so that takings cost the same however old the books."""

import sqlite3
from collections.abc import Iterable, Iterator
from datetime import datetime

import msgspec
from msgspec import Struct, field

from firmware.games.boards import night_of
from firmware.money import schema
from firmware.money.ledger import Account, Journal, Movement
from firmware.money.records import Mode

UNDATED = 0
"""The night of whatever happened while the clock was not set."""

# A clock that has never been set says 1970, or the day that the card was made.
BELIEVABLE_TIMES = range(1_577_836_800, 4_102_444_800)  # 2020 to 2099


class Play(Struct, array_like=True):
    """The rounds of one game. The cents are those of coin play alone, since the Bankk's dollars are no income."""

    rounds: int = 0
    wagered: int = 0
    house_won: int = 0


class Night(Struct):
    """One night's totals, in cents. A night in which the value of a coin changed has one of these for each value."""

    night: int
    coin_value: int
    money_in: int = 0
    money_out: int = 0
    visits: int = 0
    games: dict[str, Play] = field(default_factory=dict)

    def add_entry(self, movement: Movement, cents: int) -> None:
        self.money_in += cents * taken_in(movement)
        self.money_out += cents * paid_out(movement)

    def add_round(self, game: str, mode: str, wagered: int, net: int) -> None:
        play = self.games.setdefault(game, Play())
        play.rounds += 1
        if mode == Mode.COINS:
            play.wagered += wagered
            play.house_won -= net


_GAMES = msgspec.json.Decoder(dict[str, Play])


def taken_in(movement: Movement) -> int:
    """1 if the movement puts coins in the cash box, -1 if it takes that back, and otherwise 0."""
    return (movement.source is Account.ACCEPTOR) - (movement.target is Account.ACCEPTOR)


def paid_out(movement: Movement) -> int:
    """1 if the movement hands over coins, by the hopper or by hand, -1 if it takes that back, and otherwise 0."""
    accounts = movement.source, movement.target
    if movement.target is Account.HOPPER or accounts == (Account.OWED, Account.ATTENDANT):
        return 1
    if movement.source is Account.HOPPER or accounts == (Account.ATTENDANT, Account.OWED):
        return -1
    return 0


def night_at(time: float) -> int:
    """The number of the local day on which the night of a Unix time began, as `date.toordinal` counts."""
    if int(time) not in BELIEVABLE_TIMES:
        return UNDATED
    local = datetime.fromtimestamp(time)
    return night_of(local.toordinal(), local.hour)


def add(database: sqlite3.Connection, journal: Journal, at: int, coin_value: int) -> None:
    """Adds one commit's journal to the totals of its night."""
    if not (journal.entries or journal.rounds or journal.visits):
        return
    key = night_at(at), coin_value
    night = next(read(database, "WHERE night = ? AND coin_value = ?", key), Night(*key))
    for entry in journal.entries:
        night.add_entry(entry.movement, entry.cents)
    for each in journal.rounds:
        night.add_round(each.game, each.mode, each.wagered, each.net)
    night.visits += len(journal.visits)
    write(database, [night])


def read(database: sqlite3.Connection, clauses: str = "", values: schema.Row = ()) -> Iterator[Night]:
    for night, coin_value, taken, paid, visits, games in schema.checked_rows(database, "nights", clauses, values):
        yield Night(night, coin_value, taken, paid, visits, _GAMES.decode(games))


def write(database: sqlite3.Connection, nights: Iterable[Night]) -> None:
    schema.insert(database, "nights", (schema.row_of("nights", msgspec.structs.asdict(n)) for n in nights), "REPLACE")
