"""Copies of the books. Each is built row by row in a new file, so it holds no secret, even in its free space."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from firmware.errors import MoesError
from firmware.files import drafting, sync_path
from firmware.money import schema
from firmware.money.audit import Snapshot, audit, read_file
from firmware.money.database import DATABASE_ERRORS
from firmware.money.folder import BooksError
from firmware.money.secrets import without_secrets

# Synced piece by piece, so that a commit's own sync never queues behind a whole copy.
ROWS_AT_ONCE = 10_000


class CopyError(MoesError):
    """A copy could not be written. The books themselves are not at fault."""

    def __init__(self, path: Path, cause: Exception) -> None:
        why = "the copy reads back wrong" if isinstance(cause, BooksError) else getattr(cause, "strerror", "") or cause
        super().__init__(f"Cannot write {path}: {why}. Check that the folder exists, has room, and may be written to.")
        is_full = getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL"
        self.errno: int | None = errno.ENOSPC if is_full else getattr(cause, "errno", None)


def size_of(books: Snapshot) -> int:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(books.database.execute(query).fetchone()[0])


def write_copy(books: Snapshot, path: Path, spare_mb: int = 0, for_phone: bool = False) -> None:
    """Writes one self-contained file, which gets its name only once it is whole, checked and on the disk.

    A phone's copy may be stolen on its way, so it also lacks all that is worth a coin: the cards still to be dealt,
    and the claims' numbers.
    """
    state = without_secrets(books.head.state)
    try:
        if shutil.disk_usage(path.parent).free < size_of(books) + spare_mb * 1_000_000:
            raise OSError(errno.ENOSPC, "the disk is too full")
        with drafting(path) as draft:
            with closing(schema.create(draft)) as copy:
                for table in schema.RECORDS:
                    rows = schema.checked_rows(books.database, table)
                    _write_rows(copy, table, _without_claims(table, rows) if for_phone else rows, draft)
                schema.write_head(copy, books.head._replace(state=_without_play(state) if for_phone else state))
            with read_file(draft, books.folder) as written:
                audit(written)
    except (OSError, sqlite3.Error, BooksError) as error:
        raise CopyError(path, error) from None


def salvage(books: Snapshot, path: Path) -> None:
    """Copies every row that can still be read of damaged books, with the checksum that it has, right or wrong."""
    books.database.text_factory = lambda text: text.decode(errors="replace")
    with closing(schema.create(path)) as copy:
        schema.write_head(copy, books.head._replace(state=without_secrets(books.head.state)))
        copy.execute("BEGIN")
        for table in schema.RECORDS:
            statement = f"INSERT OR IGNORE INTO {table} VALUES (?{', ?' * len(schema.columns(table))})"
            copy.executemany(statement, _readable_rows(books.database, table))
        copy.execute("COMMIT")


def _readable_rows(database: sqlite3.Connection, table: str) -> Iterator[schema.Row]:
    with suppress(*DATABASE_ERRORS):
        yield from database.execute(f"SELECT * FROM {table}")


def _write_rows(copy: sqlite3.Connection, table: str, rows: Iterator[schema.Row], draft: Path) -> None:
    while some := list(islice(rows, ROWS_AT_ONCE)):
        copy.execute("BEGIN")
        schema.insert(copy, table, some)
        copy.execute("COMMIT")
        if len(some) == ROWS_AT_ONCE:
            sync_path(draft)


def _without_claims(table: str, rows: Iterator[schema.Row]) -> Iterator[schema.Row]:
    if table not in ("payouts", "log"):
        return rows
    return (schema.row_of(table, _without_claim(schema.named(table, row))) for row in rows)


def _without_claim(fields: dict[str, Any]) -> dict[str, Any]:
    """Even a paid claim's number goes, since an undo can make it wait again."""
    holder = fields.get("facts", fields)
    if "claim" in holder:
        holder["claim"] = 0
    return fields


def _without_play(state: bytes) -> bytes:
    """A restore never goes on with the backup's round, nor undoes its entries, so it misses nothing."""
    fields = msgspec.json.decode(state)
    fields.pop("games", None)
    fields.get("entries", {}).pop("entries", None)
    fields.get("visit", {}).pop("playing", None)
    for payout in fields.get("accounts", {}).get("payouts", ()):
        payout.pop("claim", None)
    return msgspec.json.encode(fields)
