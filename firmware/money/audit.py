"""Reads books beside whoever holds them, and checks them from end to end."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from firmware.errors import MoesError
from firmware.money.books import Head, connect, read_head
from firmware.money.folder import Folder
from firmware.money.ledger import Count, Meters, Movement

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_IOERR_READ", "SQLITE_IOERR_SHORT_READ")


class _Metered(msgspec.Struct):
    meters: Meters = msgspec.field(default_factory=Meters)


class Snapshot(NamedTuple):
    """The books as of one commit, however many follow while it is open."""

    folder: Folder
    database: sqlite3.Connection
    head: Head
    meters: Meters


@contextmanager
def read_books(folder: Folder) -> Iterator[Snapshot]:
    try:
        witnessed, is_there = folder.witnessed_commits, folder.books.exists()
        if not is_there and folder.had_books:
            raise folder.damaged("have vanished")
    except OSError as error:
        raise _unreadable(folder.books, error.strerror) from None
    if not is_there:
        raise MoesError(f"There are no books in {folder.path}. Play first, or name their folder with --data.")
    with read_file(folder.books, folder) as snapshot:
        if snapshot.head.commits < witnessed:
            raise folder.damaged("have lost their latest entries")
        yield snapshot


@contextmanager
def read_file(path: Path, folder: Folder) -> Iterator[Snapshot]:
    """Raises BooksError for damage, and a plain MoesError for a file that is only out of reach."""
    try:
        if path.stat().st_size == 0:
            # Opening it would delete the log that may hold the last commits.
            raise folder.damaged("have been emptied")
        with closing(connect(path)) as database:
            database.execute("BEGIN")
            database.execute("PRAGMA schema_version")
            head = read_head(database, folder)
            yield Snapshot(folder, database, head, msgspec.json.decode(head.state, type=_Metered).meters)
    except msgspec.DecodeError as error:
        raise folder.damaged(f"hold a state that cannot be read ({error})") from None
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith(_DAMAGE):
            raise folder.damaged(f"are damaged ({error})") from None
        raise _unreadable(path, str(error)) from None
    except OSError as error:
        raise _unreadable(path, error.strerror) from None


def audit(books: Snapshot) -> None:
    """Raises BooksError unless every page is whole and the entries and rounds add up to the saved meters."""
    database, meters = books.database, books.meters
    verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise books.folder.damaged(f"are damaged ({verdict.splitlines()[-1]})")
    # One pass and no GROUP BY, which would sort into temporary files on a disk that may be full.
    sums = ", ".join(
        f"sum(cents) FILTER (WHERE movement = '{each.meter}' AND source = '{each.source}' AND target = '{each.target}')"
        for each in Movement
    )
    *totals, everything = database.execute(f"SELECT {sums}, sum(cents) FROM entries").fetchone()
    rounds, returned = database.execute("SELECT count(*), sum(wagered + net) FROM rounds").fetchone()
    checks = [
        (f"{each.meter} entries", total, meters.total(each)) for each, total in zip(Movement, totals, strict=True)
    ]
    checks += [
        ("entries", everything, sum(map(meters.total, Movement))),
        ("rounds", rounds, meters.total(Count.ROUNDS)),
        ("rounds' prizes", returned, meters.total(Movement.WIN)),
    ]
    for what, found, metered in checks:
        if (found or 0) != metered:
            raise books.folder.damaged(f"do not add up (the {what} come to {found or 0}, the meter to {metered})")


def _unreadable(path: Path, why: str | None) -> MoesError:
    return MoesError(f"Cannot read {path}: {why}. Check the name. The cabinet's own books need sudo.")
