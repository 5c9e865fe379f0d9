"""The books on disk. A commit holds the entries, the finished rounds and the state needed to resume."""

import shutil
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import astuple

from firmware.errors import MoesError
from firmware.money import schema
from firmware.money.folder import BooksError, Folder, sync_path
from firmware.money.ledger import Journal, Note, RoundRecord

Kind = Literal["real", "simulated"]

# Larger books are checked beside the running cabinet instead, so that starting never gets slower.
CHECK_AT_START_BYTES = 2_000_000
_ROUND_COLUMNS = ", ".join(RoundRecord.__struct_fields__)


class WriteError(Exception):
    """Nothing of the commit is on disk."""


class Head(NamedTuple):
    kind: Kind
    commits: int
    state: bytes


def connect(path: Path, mode: Literal["ro", "rw", "rwc"] = "ro") -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True, timeout=2)
    database.isolation_level = None
    return database


def read_head(database: sqlite3.Connection, folder: Folder) -> Head:
    """Raises BooksError unless these are whole books of a version that we can read."""
    try:
        if database.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
            raise folder.damaged("are empty or have been overwritten")
        if (version := schema.version_of(database)) > len(schema.MIGRATIONS):
            what = f"are from a newer version of Moe's (format {version}; this one reads {len(schema.MIGRATIONS)})"
            raise BooksError(folder.path, what, "Install the newer version again.")
        row = database.execute("SELECT kind, commits, CAST(body AS BLOB), crc FROM state").fetchone()
    except sqlite3.Error as error:
        raise folder.damaged(f"are damaged ({error})") from None
    if row is None or row[2] is None or zlib.crc32(row[2]) != row[3]:
        raise folder.damaged("are damaged (the saved state fails its checksum)")
    return Head(*row[:3])


def check_pages(database: sqlite3.Connection, folder: Folder) -> None:
    try:
        verdict = database.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise folder.damaged(f"are damaged ({verdict.splitlines()[-1]})")


class Books:
    """One process holds these at a time. Reports read beside it, through `connect`."""

    commits: int
    state: bytes
    _opened_as: tuple[int, int]

    def __init__(self, path: Path, kind: Kind, wall_time: Callable[[], float]) -> None:
        self.folder = Folder(path)
        self._wall_time = wall_time
        self.folder.hold()
        try:
            self._open(kind)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if database := getattr(self, "_database", None):
            database.close()
        self.folder.release()

    def commit(self, state: bytes, journal: Journal) -> None:
        stamp = self.commits + 1, int(self._wall_time())
        entries = [(*stamp, e.movement.meter, e.movement.source, e.movement.target, e.cents) for e in journal.entries]
        database = self._database
        try:
            database.execute("BEGIN IMMEDIATE")
            database.executemany("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?)", entries)
            database.executemany(
                f"INSERT INTO rounds (commit_number, at, {_ROUND_COLUMNS}) VALUES ({', '.join('?' * 12)})",
                [(*stamp, *astuple(record)) for record in journal.rounds],
            )
            database.executemany(
                "INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                [(*stamp, *astuple(note)) for note in journal.notes],
            )
            database.execute(
                "UPDATE state SET commits = ?, body = ?, crc = ?",
                (stamp[0], state.decode(), zlib.crc32(state)),
            )
            # SQLite would go on writing to a file that has been deleted, and nobody would ever read it.
            if self._identity() != self._opened_as:
                raise OSError("the file has been replaced")
            database.execute("COMMIT")
        except (sqlite3.Error, OSError) as error:
            with suppress(sqlite3.Error):
                database.execute("ROLLBACK")
            raise WriteError(str(error)) from error
        self.commits, self.state = stamp[0], state
        with suppress(OSError):
            self.folder.witness(self.commits)

    def free_bytes(self) -> int:
        try:
            return shutil.disk_usage(self.folder.path).free
        except OSError:
            return 0

    def round(self, number: int) -> tuple[int, RoundRecord] | None:
        """A finished round, with the time of its commit."""
        rows = self._recall(f"SELECT at, {_ROUND_COLUMNS} FROM rounds WHERE number = ?", number)
        return next(((at, RoundRecord(*fields)) for at, *fields in rows), None)

    def troubles(self, skip: int, most: int) -> list[tuple[int, Note]]:
        """Tilts, doubts and what the attendant did, newest first, each with its time."""
        rows = self._recall(
            "SELECT at, kind, code, coins, text FROM log WHERE kind NOT IN ('start', 'leave') "
            "ORDER BY seq DESC LIMIT ? OFFSET ?",
            most,
            skip,
        )
        return [(at, Note(*fields)) for at, *fields in rows]

    def _recall(self, query: str, *values: int) -> list[sqlite3.Row]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self.folder.damaged(f"are damaged ({error})") from None

    def _identity(self) -> tuple[int, int]:
        status = self.folder.books.stat()
        return status.st_dev, status.st_ino

    def _open(self, kind: Kind) -> None:
        folder = self.folder
        try:
            if not folder.books.exists():
                if folder.had_books:
                    raise folder.damaged("have vanished")
                _create(folder, kind)
            size = folder.books.stat().st_size
            if size == 0:
                # SQLite would take this for a new database, and delete the log that may hold the last commits.
                raise folder.damaged("have been emptied")
            self._database = database = connect(folder.books, "rw")
            stored_kind, self.commits, self.state = read_head(database, folder)
            _check_kind(folder, stored_kind, kind)
            if self.commits < folder.witnessed_commits:
                raise folder.damaged("have lost their latest entries")
            if size <= CHECK_AT_START_BYTES:
                check_pages(database, folder)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            database.execute("PRAGMA cache_size = -256")  # KiB: play only ever touches the newest pages
            schema.migrate(database)
            self._opened_as = self._identity()
        except (sqlite3.Error, OSError) as error:
            cure = "Check that the disk has room and is not read-only, and that this user owns the folder."
            raise BooksError(folder.path, f"cannot be opened ({error})", cure) from None


def _check_kind(folder: Folder, stored: Kind, wanted: Kind) -> None:
    if stored != wanted:
        whose = "the real cabinet's" if stored == "real" else "from simulated play"
        raise MoesError(
            f"The books in {folder.path} are {whose}, and real and simulated play never share books. "
            "Choose another folder with --data."
        )


def _create(folder: Folder, kind: Kind) -> None:
    """Under another name first, so that a power cut cannot leave half-made books that look damaged."""
    draft = folder.books.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with closing(connect(draft, "rwc")) as database:
        database.execute("PRAGMA journal_mode = MEMORY")
        schema.migrate(database)
        database.execute("INSERT INTO state VALUES (1, ?, 0, '{}', ?)", (kind, zlib.crc32(b"{}")))
    draft.replace(folder.books)
    sync_path(folder.path)
