"""Copies books of format 1 or 2 into today's tables, a row at a time. Damage raises sqlite3.DatabaseError."""

import sqlite3
import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from firmware.money import nights, schema
from firmware.money.ledger import Movement
from firmware.money.migrations import format1, format2
from firmware.money.migrations.tables import SCRIPTS
from firmware.money.nights import Night
from firmware.money.state import coin_value_of

# What an old row holds in each column that it did not have.
NEW_COLUMNS: dict[str, dict[str, Any]] = {
    "rounds": {"facts": "{}", "mode": ""},
    "log": {"facts": "{}"},
    "payouts": {"elsewhere": 0},
}

_IMPOSSIBLE = {
    # No game gives such odds, and a report's arithmetic would overflow on them.
    "rounds": ["abs(expected_net) > 1e15", "variance NOT BETWEEN 0 AND 1e30", "stake NOT BETWEEN 0 AND wagered"],
    "steps": ["balance_before + cents != balance_after"],
}
_HISTORY = {1: ("entries", "rounds", "log"), 2: ("entries", "rounds", "log", "visits", "steps", "payouts")}


def read_head(old: sqlite3.Connection) -> schema.Head:
    """The heading of old books, with their state as today's format holds it."""
    return _upgraded_head(old)[0]


def copy_forward(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Fills new, empty tables from old books."""
    head, entries = _upgraded_head(old)
    version = schema.version_of(old)
    new.execute("BEGIN")
    for table in _HISTORY[version]:
        _check_values(old, table)
        schema.insert(new, table, _rows(old, table))
    if version == 1:
        for at, visit in format1.ended_visits(old, _stored_state(old)):
            schema.append(new, "visits", 0, at, [visit | NEW_COLUMNS.get("visits", {})])
    schema.append(new, "entries", head.commits, _last_written(old), entries)
    nights.write(new, _nights(new, coin_value_of(head.state) or format1.coin_value(old)))
    schema.write_head(new, head)
    new.execute("COMMIT")


def _upgraded_head(old: sqlite3.Connection) -> tuple[schema.Head, list[dict[str, Any]]]:
    """The heading, and the entries that the change of the state calls for."""
    version = schema.version_of(old)
    if version not in _HISTORY:
        raise sqlite3.DatabaseError("their format has no number")
    schema.check_tables(old, "".join(SCRIPTS[:version]))
    try:
        state = _stored_state(old)
        if version == 1:
            format1.upgrade_state(state, old)
        entries = format2.upgrade_state(state)
    except (TypeError, ValueError, msgspec.DecodeError) as error:
        raise sqlite3.DatabaseError("their history cannot be read") from error
    kind, commits = old.execute("SELECT kind, commits FROM state").fetchone()
    identity = old.execute("SELECT hex(id) FROM identity").fetchone() if version > 1 else None
    head = schema.Head(kind, commits, identity[0] if identity else "", msgspec.json.encode(state))
    return head, [entry.fields for entry in entries]


def _stored_state(old: sqlite3.Connection) -> dict[str, Any]:
    body, crc = old.execute("SELECT CAST(body AS BLOB), crc FROM state").fetchone() or (None, None)
    if body is None or zlib.crc32(body) != crc:
        raise sqlite3.DatabaseError("the saved state fails its checksum")
    return msgspec.json.decode(body, type=dict[str, Any])


def _check_values(old: sqlite3.Connection, table: str) -> None:
    """Old rows have no checksums, so this is all that keeps damage from being given one."""
    columns = old.execute("SELECT name, lower(type) FROM pragma_table_info(?)", (table,)).fetchall()
    faults = [f"typeof({name}) NOT IN ('{kind}', 'null')" for name, kind in columns] + _IMPOSSIBLE.get(table, [])
    if old.execute(f"SELECT 1 FROM {table} WHERE {' OR '.join(faults)}").fetchone():
        raise sqlite3.DatabaseError(f"one of the {table} cannot be read")


def _rows(old: sqlite3.Connection, table: str) -> Iterator[schema.Row]:
    added = NEW_COLUMNS.get(table, {})
    selected = ", ".join(f":{name}" if name in added else name for name in schema.columns(table))
    return old.execute(f"SELECT {selected} FROM {table}", added)


def _nights(new: sqlite3.Connection, coin_value: int) -> list[Night]:
    """Adds up the rows that have been copied. Old books kept only the latest value of a coin."""
    totals: dict[int, Night] = {}
    movements = {each.meter: each for each in Movement}

    @lru_cache(maxsize=1)
    def night(quarter_hour: int) -> Night:
        number = nights.night_at(quarter_hour * 900)
        return totals.setdefault(number, Night(number, coin_value))

    for quarter_hour, movement, cents in new.execute("SELECT at / 900, movement, cents FROM entries"):
        if movement not in movements:
            raise sqlite3.DatabaseError("one of the entries cannot be read")
        night(quarter_hour).add_entry(movements[movement], cents)
    # Old rounds could mix the two kinds of money, so none counts as coin play.
    for quarter_hour, game in new.execute("SELECT at / 900, game FROM rounds"):
        night(quarter_hour).add_round(game, "", 0, 0)
    for (quarter_hour,) in new.execute("SELECT at / 900 FROM visits"):
        night(quarter_hour).visits += 1
    return list(totals.values())


def _last_written(old: sqlite3.Connection) -> int:
    latest = old.execute("SELECT at FROM entries ORDER BY seq DESC LIMIT 1").fetchone()
    return latest[0] if latest else 0
