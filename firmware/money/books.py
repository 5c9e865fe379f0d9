"""The books on disk. A commit holds the entries, the finished rounds and the state needed to resume."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import asdict

from firmware.errors import MoesError
from firmware.files import drafting
from firmware.money import migrations, nights, schema
from firmware.money.database import DATABASE_ERRORS, check_pages, connect, damage, is_damage, read_head
from firmware.money.folder import BooksError, BooksFault, Folder, disk_trouble
from firmware.money.history import History
from firmware.money.identity import new_identity
from firmware.money.ledger import Journal
from firmware.money.schema import Head, Kind
from firmware.money.secrets import Secrets, read_secrets, secrets_of, with_secrets, write_secrets
from firmware.money.state import USUAL_COIN_VALUE, coin_value_of

# Larger books are checked beside the running cabinet instead, so that starting never gets slower.
CHECK_AT_START_BYTES = 2_000_000


class WriteError(Exception):
    """Nothing of the commit is on disk."""


class Books:
    """The cabinet's open books. One process holds them at a time; reports read beside it, through `read_books`."""

    commits: int
    state: bytes
    identity: str
    history: History
    were_swapped: bool
    """They are not the books that were last written in this folder."""
    _opened_as: tuple[int, int]
    _secrets: Secrets | None

    def __init__(self, path: Path, kind: Kind, wall_time: Callable[[], float]) -> None:
        self.folder, self.kind = Folder(path), kind
        self._wall_time = wall_time
        self.folder.hold()
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if database := getattr(self, "_database", None):
            database.close()
        self.folder.release()

    def commit(self, state: bytes, journal: Journal) -> None:
        head = Head(self.kind, self.commits + 1, self.identity, state)
        database, at = self._database, int(self._wall_time())
        try:
            database.execute("BEGIN IMMEDIATE")
            _append(database, journal, head.commits, at)
            nights.add(database, journal, at, coin_value_of(state) or USUAL_COIN_VALUE)
            schema.write_head(database, head)
            # SQLite would go on writing to a file that has been deleted, and nobody would ever read it.
            if self._inode() != self._opened_as:
                raise OSError("the file has been replaced")
            database.execute("COMMIT")
        except (*DATABASE_ERRORS, OSError) as error:
            with suppress(*DATABASE_ERRORS):
                database.execute("ROLLBACK")
            raise WriteError(str(error)) from error
        self.commits, self.state = head.commits, state
        with suppress(OSError):
            self.folder.witness(self.commits, self.identity)
            if (secrets := secrets_of(state)) != self._secrets:
                write_secrets(self.folder, secrets)
                self._secrets = secrets

    def free_bytes(self) -> int:
        try:
            return shutil.disk_usage(self.folder.path).free
        except OSError:
            return 0

    def _inode(self) -> tuple[int, int]:
        status = self.folder.books.stat()
        return status.st_dev, status.st_ino

    def _open(self) -> None:
        folder = self.folder
        try:
            if not folder.books.exists():
                if folder.had_books:
                    raise folder.damaged("have vanished")
                _create(folder, self.kind)
            size = folder.books.stat().st_size
            if size == 0:
                # SQLite would take this for a new database, and delete the log that may hold the last commits.
                raise folder.damaged("have been emptied")
            self._database = connect(folder.books, "rw")
            head = read_head(self._database, folder)
            _check_kind(folder, head.kind, self.kind)
            if head.commits < folder.witnessed_commits:
                raise folder.damaged("have lost their latest entries")
            if size <= CHECK_AT_START_BYTES:
                check_pages(self._database, folder, "quick")
            if schema.version_of(self._database) < schema.VERSION:
                _migrate(self._database, folder)
                self._database = connect(folder.books, "rw")
            database = self._database
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            database.execute("PRAGMA cache_size = -256")  # KiB: play only ever touches the newest pages
            self.commits, self.state = head.commits, head.state
            self.identity = head.identity or new_identity()
            self.history = History(database, folder)
            self.were_swapped = folder.witnessed_identity not in ("", self.identity)
            self._opened_as = self._inode()
            self._secrets = read_secrets(folder)
            if self._secrets and (
                self.were_swapped or secrets_of(self.state) == Secrets()
            ):  # as in a backup put here by hand
                self.state = with_secrets(self.state, self._secrets)
        except (*DATABASE_ERRORS, OSError) as error:
            raise _why_not_opened(error, folder) from None


def _why_not_opened(error: Exception, folder: Folder) -> BooksError:
    if is_damage(error):
        return damage(error, folder)
    if trouble := disk_trouble(folder.path):
        return folder.unwritable(trouble)
    may_write = all(os.access(path, os.W_OK) for path in (folder.path, *folder.path.glob("books.*")))
    if may_write and getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY":
        return folder.damaged("are damaged (their header forbids writing)")
    cure = "Check that this user owns the folder and its files."
    return BooksError(BooksFault.UNOPENABLE, folder.path, f"cannot be opened ({error})", cure)


def _check_kind(folder: Folder, stored: Kind, wanted: Kind) -> None:
    if stored != wanted:
        whose = "the real cabinet's" if stored == "real" else "from simulated play"
        raise MoesError(
            f"The books in {folder.path} are {whose}, and real and simulated play never share books. "
            "Choose another folder with --data."
        )


def _append(database: sqlite3.Connection, journal: Journal, commit: int, at: int) -> None:
    schema.append(database, "entries", commit, at, (entry.fields for entry in journal.entries))
    schema.append(database, "rounds", commit, at, map(asdict, journal.rounds))
    schema.append(database, "log", commit, at, map(asdict, journal.notes))
    schema.append(database, "visits", commit, at, map(asdict, journal.visits))
    schema.append(database, "steps", commit, at, map(asdict, journal.steps))
    schema.append(database, "payouts", commit, at, map(asdict, journal.payouts))


def _create(folder: Folder, kind: Kind) -> None:
    with drafting(folder.books) as draft, closing(schema.create(draft)) as database:
        schema.write_head(database, Head(kind, 0, new_identity(), b"{}"))


def _migrate(old: sqlite3.Connection, folder: Folder) -> None:
    """Replaces old books with a copy in today's format, and closes them. A power cut leaves one or the other."""
    # This empties and deletes their write-ahead log, which SQLite would otherwise replay into the copy.
    old.execute("PRAGMA journal_mode = DELETE")
    with drafting(folder.books) as draft, closing(old), closing(schema.create(draft)) as new:
        migrations.copy_forward(old, new)
