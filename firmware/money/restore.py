"""Puts a backup in the place of the books, and keeps what it replaces."""

import logging
import shutil
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError

from firmware.errors import MoesError
from firmware.files import sync_path
from firmware.money.audit import audit, read_file
from firmware.money.backups import BackupStore, match_folder_owner, write_copy
from firmware.money.books import Books, WriteError
from firmware.money.database import connect
from firmware.money.folder import BooksError, Folder
from firmware.money.ledger import Count, Journal
from firmware.money.schema import Kind, drop_foreign_parts

Amend = Callable[[bytes, str, bytes], tuple[bytes, Journal]]
"""Takes a backup's state and name, and the state that it replaces. Returns the first commit after the restore."""

log = logging.getLogger(__name__)


class Restored(NamedTuple):
    """What a restore did."""

    backup: Path
    rounds: int
    replaced_books: Path | None


def restore(store: BackupStore, backup: Path | None, kind: Kind | None, amend: Amend) -> Restored:
    """`kind` is what the folder is meant for, in case its books can no longer say."""
    folder = store.folder
    if not (backup or store.backups()):
        raise _no_backup(store)
    try:
        folder.hold()
    except MoesError as error:
        cure = "On the cabinet, run 'sudo systemctl stop moes' and then 'sudo moes restore'."
        raise MoesError(f"{error} {cure}") from None
    staging = Folder(folder.path / "restoring")
    try:
        replaced = b""
        with suppress(MoesError), read_file(folder.books, folder) as present:
            kind, replaced = present.head.kind, present.head.state
        shutil.rmtree(staging.path, ignore_errors=True)
        staging.path.mkdir()
        backup, kind, rounds = _fetch(backup, kind, staging) if backup else _fetch_newest(store, kind, staging)
        with closing(Books(staging.path, kind, time.time)) as books:
            # Numbered on from every backup, so that the next one counts as the newest.
            books.commits = max([books.commits, *(each.commits for each in store.backups() if each.kind == kind)])
            books.commit(*amend(books.state, backup.name, replaced))
        aside = _set_aside(folder)
        folder.witness(books.commits, books.identity)
        for path in (staging.books, folder.witness_file):
            sync_path(path)
        staging.books.replace(folder.books)
        sync_path(folder.path)
    except (OSError, WriteError, DecodeError) as error:
        raise MoesError(
            f"Cannot restore into {folder.path}: {error}. Check that the disk has room and may be written to."
        ) from None
    finally:
        shutil.rmtree(staging.path, ignore_errors=True)
        for path in folder.path.glob("books.*"):
            match_folder_owner(path)
        folder.release()
    return Restored(backup, rounds, aside)


class _UnusableBackupError(MoesError):
    """A backup that is damaged, or of the wrong kind."""

    def __init__(self, why: str, cure: str) -> None:
        super().__init__(f"{why} {cure}")
        self.why = why


def _fetch(backup: Path, kind: Kind | None, staging: Folder) -> tuple[Path, Kind, int]:
    try:
        with read_file(backup, staging) as books:
            audit(books)
            if kind not in (None, books.head.kind):
                raise _UnusableBackupError(
                    f"{backup} holds {books.head.kind} books, and this folder is for {kind} ones.",
                    "Choose another backup, or another folder with --data.",
                )
            write_copy(books, staging.books)
            with closing(connect(staging.books, "rw")) as copy:
                drop_foreign_parts(copy)
            return backup, books.head.kind, books.meters.total(Count.ROUNDS)
    except BooksError as error:
        raise _UnusableBackupError(f"The books in {backup} {error.what}.", "Choose another backup.") from None


def _fetch_newest(store: BackupStore, kind: Kind | None, staging: Folder) -> tuple[Path, Kind, int]:
    for backup in sorted(store.backups(), key=lambda each: each.kind != "real"):
        if kind in (None, backup.kind):
            try:
                return _fetch(backup.path, kind, staging)
            except _UnusableBackupError as error:
                log.warning("Passing over a backup. %s", error.why)
    raise _no_backup(store)


def _no_backup(store: BackupStore) -> MoesError:
    return MoesError(
        f"No good backup can be read in {store.chosen}. The cabinet's own need sudo. "
        "If you have one elsewhere, run: moes restore FILE"
    )


def _set_aside(folder: Folder) -> Path | None:
    """The log goes too: SQLite would replay it into the restored books."""
    files = sorted(folder.path.glob(f"{folder.books.name}*"))
    if not files:
        return None
    aside = next(path for number in count(1) if not (path := folder.path / f"replaced-{number}").exists())
    aside.mkdir()
    for path in files:
        path.replace(aside / path.name)
    sync_path(aside)
    sync_path(folder.path)
    return aside
