"""The tables of the books, and the checksum on each of their rows. A change after a release is a new format."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache
from math import isnan
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from firmware.money.guard import APPLICATION_ID

VERSION = 3
HISTORY = ("entries", "rounds", "log", "visits", "steps", "payouts")
RECORDS = (*HISTORY, "nights")

Kind = Literal["real", "simulated"]
Row = Sequence[Any]

# A record's field is stored in the column of the same name, and `crc` comes last.
# `at` is Unix time by a clock that may be wrong, and is only ever a label. Order is by `seq` and `number`.
# A payout gets a new row each time that it changes.
_SCRIPT = """
    CREATE TABLE state (
        id INTEGER PRIMARY KEY CHECK (id = 1), kind TEXT NOT NULL, commits INTEGER NOT NULL, identity TEXT NOT NULL,
        body TEXT NOT NULL, crc INTEGER NOT NULL
    );
    CREATE TABLE entries (
        seq INTEGER PRIMARY KEY, commit_number INTEGER NOT NULL, at INTEGER NOT NULL, movement TEXT NOT NULL,
        source TEXT NOT NULL, target TEXT NOT NULL, cents INTEGER NOT NULL CHECK (cents > 0), crc INTEGER NOT NULL
    );
    CREATE TABLE rounds (
        number INTEGER PRIMARY KEY, commit_number INTEGER NOT NULL, at INTEGER NOT NULL, game TEXT NOT NULL,
        variant TEXT NOT NULL, player TEXT NOT NULL, stake INTEGER NOT NULL, wagered INTEGER NOT NULL,
        net INTEGER NOT NULL, expected_net REAL, variance REAL, detail TEXT NOT NULL, facts TEXT NOT NULL,
        mode TEXT NOT NULL, crc INTEGER NOT NULL
    );
    CREATE TABLE log (
        seq INTEGER PRIMARY KEY, commit_number INTEGER NOT NULL, at INTEGER NOT NULL, kind TEXT NOT NULL,
        code TEXT NOT NULL, coins INTEGER NOT NULL, text TEXT NOT NULL, facts TEXT NOT NULL, crc INTEGER NOT NULL
    );
    CREATE TABLE visits (
        number INTEGER PRIMARY KEY, commit_number INTEGER NOT NULL, at INTEGER NOT NULL, ending TEXT NOT NULL,
        steps INTEGER NOT NULL, coins_in INTEGER NOT NULL, credited INTEGER NOT NULL, transferred INTEGER NOT NULL,
        rounds INTEGER NOT NULL, net INTEGER NOT NULL, coins_due INTEGER NOT NULL, gift_coins INTEGER NOT NULL,
        crc INTEGER NOT NULL
    );
    CREATE TABLE steps (
        visit INTEGER NOT NULL, step INTEGER NOT NULL, commit_number INTEGER NOT NULL, at INTEGER NOT NULL,
        kind TEXT NOT NULL, cents INTEGER NOT NULL, balance_before INTEGER NOT NULL, balance_after INTEGER NOT NULL,
        round INTEGER NOT NULL, crc INTEGER NOT NULL, PRIMARY KEY (visit, step)
    ) WITHOUT ROWID;
    CREATE TABLE payouts (
        seq INTEGER PRIMARY KEY, commit_number INTEGER NOT NULL, at INTEGER NOT NULL, number INTEGER NOT NULL,
        visit INTEGER NOT NULL, coin_value INTEGER NOT NULL, due INTEGER NOT NULL, method TEXT NOT NULL,
        claim INTEGER NOT NULL, counted INTEGER NOT NULL, stray INTEGER NOT NULL, by_hand INTEGER NOT NULL,
        unclaimed INTEGER NOT NULL, doubted INTEGER NOT NULL, corrected INTEGER NOT NULL, doubtful INTEGER NOT NULL,
        owed_cents INTEGER NOT NULL, elsewhere INTEGER NOT NULL, crc INTEGER NOT NULL
    );
    CREATE TABLE nights (
        night INTEGER NOT NULL, coin_value INTEGER NOT NULL, money_in INTEGER NOT NULL, money_out INTEGER NOT NULL,
        visits INTEGER NOT NULL, games TEXT NOT NULL, crc INTEGER NOT NULL, PRIMARY KEY (night, coin_value)
    ) WITHOUT ROWID;
    CREATE INDEX troubles ON log (seq) WHERE kind NOT IN ('start', 'leave');
    CREATE INDEX payouts_by_visit ON payouts (visit);
""" + "".join(
    f"CREATE TRIGGER {table}_no_{verb} BEFORE {verb} ON {table} "
    "BEGIN SELECT RAISE(ABORT, 'the books are append-only'); END;"
    for table in HISTORY
    for verb in ("update", "delete")
)


class Head(NamedTuple):
    """What the books say about themselves, and the state of their latest commit."""

    kind: Kind
    commits: int
    identity: str  # tells one cabinet's books from another's; "" if they have none yet
    state: bytes


def create(path: Path | None) -> sqlite3.Connection:
    """New, empty tables in a draft that the caller will sync, or in a temporary file."""
    database = sqlite3.connect(path or "", isolation_level=None)
    database.executescript(f"""
        PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
        PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; {_SCRIPT}
    """)
    return database


def version_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    return version


def read_head(database: sqlite3.Connection) -> Head:
    check_tables(database, _SCRIPT)
    for _, kind, commits, identity, body in checked_rows(database, "state"):
        return Head(kind, commits, identity, body.encode())
    raise sqlite3.DatabaseError("the saved state is missing")


def write_head(database: sqlite3.Connection, head: Head) -> None:
    insert(database, "state", [(1, head.kind, head.commits, head.identity, head.state.decode())], "REPLACE")


def append(
    database: sqlite3.Connection, table: str, commit: int, at: int, records: Iterable[Mapping[str, Any]]
) -> None:
    """Adds records, given by their fields, to one of the HISTORY tables."""
    for record in records:
        fields = {"commit_number": commit, "at": at, **record}
        if "seq" in columns(table):
            (fields["seq"],) = database.execute(f"SELECT ifnull(max(seq), 0) + 1 FROM {table}").fetchone()
        insert(database, table, [row_of(table, fields)])


def insert(database: sqlite3.Connection, table: str, rows: Iterable[Row], verb: str = "INSERT") -> None:
    """Writes rows, each with its checksum."""
    statement = f"{verb} INTO {table} VALUES (?{', ?' * len(columns(table))})"
    database.executemany(statement, ((*row, _checksum(row)) for row in rows))


def checked_rows(database: sqlite3.Connection, table: str, clauses: str = "", values: Row = ()) -> Iterator[Row]:
    """Reads rows, and raises DatabaseError at one that is not as it was written."""
    for stored in database.execute(f"SELECT * FROM {table} {clauses}", values):
        row = stored[:-1]
        if _checksum(row) != stored[-1]:
            raise sqlite3.DatabaseError(f"a row of the {table} fails its checksum")
        yield row


def row_of(table: str, fields: Mapping[str, Any]) -> Row:
    return [_as_stored(fields[name], kind) for name, kind in columns(table).items()]


def named(table: str, row: Row) -> dict[str, Any]:
    """The reverse of `row_of`."""
    fields = dict(zip(columns(table), row, strict=True))
    if "facts" in fields:
        fields["facts"] = msgspec.json.decode(fields["facts"])
    return fields


def _as_stored(value: Any, kind: str) -> Any:
    """The value as SQLite will give it back, since that is what its checksum must match."""
    if isinstance(value, dict):
        return msgspec.json.encode(value).decode()
    if kind == "REAL":
        return None if value is None or isnan(value) else float(value) + 0.0  # which turns -0.0 into 0.0
    return int(value) if kind == "INTEGER" else str(value)


def _checksum(row: Row) -> int:
    return zlib.crc32(msgspec.msgpack.encode(row))


@cache
def columns(table: str) -> dict[str, str]:
    """The type of each column, by name, without the checksum."""
    return dict(_model(_SCRIPT).columns[table][:-1])


def check_tables(database: sqlite3.Connection, script: str) -> None:
    """Compares them with what the script makes. SQLite itself takes a damaged column name for a new one."""
    if not _model(script).parts <= _parts(database):
        raise sqlite3.DatabaseError("their tables are not as they were made")


class _Model(NamedTuple):
    """What a script makes."""

    parts: set[tuple[bytes, bytes, bytes]]
    columns: dict[str, list[tuple[str, str]]]


@cache
def _model(script: str) -> _Model:
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(script)
        tables = [name for (name,) in model.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        query = "SELECT name, upper(type) FROM pragma_table_info(?)"
        return _Model(_parts(model), {table: model.execute(query, (table,)).fetchall() for table in tables})


def _parts(database: sqlite3.Connection) -> set[tuple[bytes, bytes, bytes]]:
    query = "SELECT CAST(type AS BLOB), CAST(name AS BLOB), CAST(sql AS BLOB) FROM sqlite_master WHERE sql NOT NULL"
    return set(database.execute(query))
