"""The books as an SQLite file: opening it, checking its head, and telling damage from trouble with the disk."""

import sqlite3
from pathlib import Path
from typing import Literal, get_args

from firmware.money import migrations, schema
from firmware.money.folder import BooksError, BooksFault, Folder
from firmware.money.guard import APPLICATION_ID
from firmware.money.schema import Head, Kind

# SQLite quotes damaged text in its messages, which Python then fails to decode. A damaged length is "out of memory".
DATABASE_ERRORS = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_DAMAGE = ("CORRUPT", "NOTADB", "ERROR", "IOERR_READ", "IOERR_SHORT_READ", "TOOBIG", "MISMATCH", "CONSTRAINT")


def connect(path: Path, mode: Literal["ro", "rw", "rwc"] = "ro", options: str = "") -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}{options}", uri=True, timeout=2)
    database.isolation_level = None
    return database


def is_damage(error: Exception) -> bool:
    name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").removeprefix("SQLITE_")
    return not isinstance(error, OSError) and name.startswith(_DAMAGE)


def damage(error: Exception, folder: Folder) -> BooksError:
    return folder.damaged(f"are damaged ({error if isinstance(error, sqlite3.Error) else 'part cannot be read'})")


def read_head(database: sqlite3.Connection, folder: Folder) -> Head:
    """The heading and the state, in today's format. Raises BooksError, or one of DATABASE_ERRORS, for damage."""
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise folder.damaged("are empty or have been overwritten")
    version = schema.version_of(database)
    if version > schema.VERSION:
        what = f"are from a newer version of Moe's (format {version}; this one reads {schema.VERSION})"
        cure = "Install the newer version again, or if there was none, run moes restore."
        raise BooksError(BooksFault.NEWER, folder.path, what, cure)
    head = schema.read_head(database) if version == schema.VERSION else migrations.read_head(database)
    if head.kind not in get_args(Kind) or not isinstance(head.commits, int) or not 0 <= head.commits < 10**12:
        raise folder.damaged("are damaged (their heading cannot be read)")
    return head


def check_pages(database: sqlite3.Connection, folder: Folder, how: Literal["quick", "integrity"]) -> None:
    verdict = database.execute(f"PRAGMA {how}_check(1)").fetchone()[0]
    if verdict != "ok":
        raise folder.damaged(f"are damaged ({verdict.splitlines()[-1]})")
