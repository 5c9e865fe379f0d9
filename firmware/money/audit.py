"""Reads books beside whoever holds them, and checks them from end to end."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from firmware.errors import MoesError
from firmware.money import migrations, nights, schema
from firmware.money.cashier import Accounts
from firmware.money.database import DATABASE_ERRORS, check_pages, connect, damage, is_damage, read_head
from firmware.money.folder import Folder, disk_trouble
from firmware.money.history import History
from firmware.money.ledger import Account, Count, Meters, Movement
from firmware.money.schema import Head
from firmware.money.state import money_of


class Snapshot(NamedTuple):
    """The books as of one commit, however many follow while it is open."""

    folder: Folder
    database: sqlite3.Connection
    head: Head
    meters: Meters
    accounts: Accounts
    cash: bool

    @property
    def history(self) -> History:
        return History(self.database, self.folder)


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
        with ExitStack() as opened:
            database = opened.enter_context(closing(_begin_reading(path)))
            head = read_head(database, folder)
            if schema.version_of(database) < schema.VERSION:
                check_pages(database, folder, "integrity")
                old, database = database, opened.enter_context(closing(schema.create(None)))
                migrations.copy_forward(old, database)
            money = money_of(head.state)
            yield Snapshot(folder, database, head, money.meters, money.accounts, money.cash)
    except msgspec.DecodeError as error:
        raise folder.damaged(f"hold a state that cannot be read ({error})") from None
    except DATABASE_ERRORS as error:
        if is_damage(error):
            raise damage(error, folder) from None
        raise _unreadable(path, str(error)) from None
    except OSError as error:
        raise _unreadable(path, error.strerror) from None


def head_of(path: Path, folder: Folder) -> Head | None:
    """The heading and the state alone, which damage to the rows does not spoil. None if even they cannot be read."""
    with suppress(MoesError, OSError, msgspec.DecodeError, *DATABASE_ERRORS):
        if path.is_file() and path.stat().st_size:
            with closing(_begin_reading(path)) as database:
                head = read_head(database, folder)
            money_of(head.state)
            return head
    return None


def _begin_reading(path: Path) -> sqlite3.Connection:
    """Reading makes two files beside the books. Where it cannot, no cabinet can be writing, so it needs no locks."""
    unlocked = f"&vfs={'win32' if os.name == 'nt' else 'unix'}-none"
    has_log = path.with_name(f"{path.name}-wal").is_file()
    for options in ("", unlocked if has_log else "&immutable=1"):
        database = connect(path, "ro", options)
        try:
            if options:
                database.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory
            if options or disk_trouble(path):
                database.execute("PRAGMA temp_store = MEMORY")
            database.execute("BEGIN")
            database.execute("PRAGMA schema_version")
            break
        except DATABASE_ERRORS as error:
            database.close()
            if options or is_damage(error) or "BUSY" in getattr(error, "sqlite_errorname", ""):
                raise
    return database


def audit(books: Snapshot) -> None:
    """Raises BooksError unless every page is whole and the entries and rounds add up to the saved meters."""
    database, meters, accounts = books.database, books.meters, books.accounts
    check_pages(database, books.folder, "integrity")
    _check_rows(database)
    # One pass and no GROUP BY, which would sort into temporary files on a disk that may be full.
    sums = ", ".join(
        f"sum(cents) FILTER (WHERE movement = '{each.meter}' AND source = '{each.source}' AND target = '{each.target}')"
        for each in Movement
    )
    *totals, everything = database.execute(f"SELECT {sums}, sum(cents) FROM entries").fetchone()
    rounds, wagered, net = database.execute("SELECT count(*), sum(wagered), sum(net) FROM rounds").fetchone()
    staked = (wagered or 0) + accounts.purse.staked + meters.total(Movement.STAKE_DROPPED)
    checks = [
        (f"{each.meter} entries", total, meters.total(each)) for each, total in zip(Movement, totals, strict=True)
    ]
    checks += [
        ("entries", everything, sum(map(meters.total, Movement))),
        ("rounds", rounds, meters.total(Count.ROUNDS)),
        ("rounds' prizes", (wagered or 0) + (net or 0), meters.total(Movement.WIN)),
        ("rounds' stakes", staked, meters.total(Movement.STAKE)),
        ("purses", accounts.purse.balance + accounts.purse.waiting, meters.balance(Account.GAME)),
        ("open payouts", sum(each.owed_cents for each in accounts.payouts), meters.balance(Account.OWED)),
    ]
    checks += _nightly_checks(books)
    for what, found, metered in checks:
        if (found or 0) != metered:
            raise books.folder.damaged(f"do not add up (the {what} come to {found or 0}, the meter to {metered})")


def _nightly_checks(books: Snapshot) -> list[tuple[str, int, int]]:
    meters, every = books.meters, list(nights.read(books.database))
    taken = sum(meters.total(each) * nights.taken_in(each) for each in Movement)
    paid = sum(meters.total(each) * nights.paid_out(each) for each in Movement)
    rounds = sum(play.rounds for night in every for play in night.games.values())
    return [
        ("nights' takings", sum(night.money_in for night in every), taken),
        ("nights' payouts", sum(night.money_out for night in every), paid),
        ("nights' rounds", rounds, meters.total(Count.ROUNDS)),
    ]


def _check_rows(database: sqlite3.Connection) -> None:
    for table in schema.RECORDS:
        for _ in schema.checked_rows(database, table):
            pass


def _unreadable(path: Path, why: str | None) -> MoesError:
    return MoesError(f"Cannot read {path}: {why}. Check the name. The cabinet's own books need sudo.")
