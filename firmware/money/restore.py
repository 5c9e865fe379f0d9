"""Puts a backup in the place of the books, and keeps what it replaces."""

import logging
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError

from firmware.errors import MoesError
from firmware.files import rename, sync_path
from firmware.money.audit import audit, head_of, read_file
from firmware.money.backups import BackupStore, Whose
from firmware.money.books import Books, WriteError
from firmware.money.copies import write_copy
from firmware.money.database import DATABASE_ERRORS, connect
from firmware.money.folder import BooksError, Folder, match_folder_owner
from firmware.money.identity import new_identity
from firmware.money.ledger import Count, Journal
from firmware.money.schema import Head, Kind
from firmware.money.secrets import Secrets, read_secrets, secrets_of, with_secrets
from firmware.money.state import money_of, with_origins

log = logging.getLogger(__name__)


class Replaced(NamedTuple):
    """The books that a backup replaces, where their state can be read."""

    state: bytes
    is_current: bool  # nothing has happened at this cabinet since they were last written
    knows_backup: bool  # they grew out of the backup, so they know what became of its debts


Amend = Callable[[bytes, str, Replaced | None], tuple[bytes, Journal]]
"""Takes a backup's state and name, and what it replaces. Returns the first commit after the restore."""


class Restored(NamedTuple):
    """What a restore did."""

    backup: Path
    whose: Whose
    rounds: int
    state: bytes
    replaced_books: Path | None


def restore(store: BackupStore, backup: Path | None, kind: Kind | None, amend: Amend) -> Restored:
    """Restores a backup, or the newest good one. `kind` is what the folder is for, in case its books cannot say."""
    folder = store.folder
    if not (backup or store.backups()):
        raise _no_backup(store)
    with _staging(folder) as staging:
        present = head_of(folder.books, folder)
        kind = present.kind if present else kind
        backup, head = (backup, _fetch(backup, kind, staging)) if backup else _fetch_newest(store, kind, staging)
        whose, replaced = store.whose(head), present and _replaced(present, head, folder)
        with closing(Books(staging.path, head.kind, time.time)) as books:
            # Numbered on from every backup, so that the next one counts as the newest.
            numbers = (each.commits for each in store.backups() if each.kind == head.kind)
            books.commits = max(head.commits, present.commits if present else 0, *numbers)
            parent = present if present and replaced and replaced.knows_backup else head
            books.identity, origins = parent.identity, _known_lines(parent)
            if not (replaced and replaced.is_current and replaced.knows_backup):
                # A new card takes on the old one's cabinet. Any other stays the cabinet that it was.
                ours = "" if store.is_new_card else folder.witnessed_identity
                books.identity = new_identity(ours or head.identity)
            origins.pop(books.identity, None)
            state = with_origins(with_secrets(books.state, secrets_on_card(store)), origins)
            books.commit(*amend(state, backup.name, replaced))
        aside = _set_aside(folder, is_readable=bool(present))
        sync_path(staging.books)
        rename(staging.books, folder.books)
        folder.witness(books.commits, books.identity)
        sync_path(folder.witness_file)
    return Restored(backup, whose, money_of(books.state).meters.total(Count.ROUNDS), books.state, aside)


def secrets_on_card(store: BackupStore) -> Secrets:
    """Those of the books, or else of their own file. A stranger's stick must not bring its own PIN."""
    folder = store.folder
    if present := head_of(folder.books, folder):
        return secrets_of(present.state)
    if (kept := read_secrets(folder)) is not None:
        return kept
    heads = (head_of(each.path, folder) for each in store.backups([folder.backups]))
    return next((secrets_of(head.state) for head in heads if head), Secrets())


@contextmanager
def _staging(folder: Folder) -> Iterator[Folder]:
    """Holds the books, and gives an empty folder in which to make their replacement."""
    try:
        folder.hold()
    except MoesError as error:
        cure = "On the cabinet, run 'sudo systemctl stop moes' and then 'sudo moes restore'."
        raise MoesError(f"{error} {cure}") from None
    staging = Folder(folder.path / "restoring")
    try:
        shutil.rmtree(staging.path, ignore_errors=True)
        staging.path.mkdir()
        yield staging
    except (OSError, WriteError, DecodeError) as error:
        raise MoesError(
            f"Cannot restore into {folder.path}: {error}. Check that the disk has room and may be written to."
        ) from None
    finally:
        shutil.rmtree(staging.path, ignore_errors=True)
        for path in folder.path.glob("books.*"):
            match_folder_owner(path)
        folder.release()


def _replaced(present: Head, backup: Head, folder: Folder) -> Replaced:
    is_current = present.commits >= folder.witnessed_commits and folder.witnessed_identity in ("", present.identity)
    known_up_to = _known_lines(present).get(backup.identity, -1)
    return Replaced(present.state, is_current, bool(backup.identity) and backup.commits <= known_up_to)


def _known_lines(head: Head) -> dict[str, int]:
    """The lines of history that these books hold, each with the last of its commits that they hold."""
    try:
        origins = money_of(head.state).origins
    except DecodeError:
        origins = {}
    return origins | {head.identity: head.commits}


class _UnusableBackupError(MoesError):
    """A backup that is damaged, or of the wrong kind."""

    def __init__(self, why: str, cure: str) -> None:
        super().__init__(f"{why} {cure}")
        self.why = why


def _fetch(backup: Path, kind: Kind | None, staging: Folder) -> Head:
    """Checks a backup, and copies its rows to the staging folder. Whatever else its file holds stays behind."""
    try:
        with read_file(backup, staging) as books:
            audit(books)
            if kind not in (None, books.head.kind):
                raise _UnusableBackupError(
                    f"{backup} holds {books.head.kind} books, and this folder is for {kind} ones.",
                    "Choose another backup, or another folder with --data.",
                )
            write_copy(books, staging.books)
            return books.head
    except BooksError as error:
        raise _UnusableBackupError(f"The books in {backup} {error.what}.", "Choose another backup.") from None


def _fetch_newest(store: BackupStore, kind: Kind | None, staging: Folder) -> tuple[Path, Head]:
    """Only a new card takes other books' backup without being told to."""
    real_first = sorted(store.backups(), key=lambda each: each.kind != "real")
    for path in store.ours_first(each.path for each in real_first if kind in (None, each.kind)):
        if not store.is_new_card and store.whose(head_of(path, staging)) is Whose.OTHER:
            log.warning("Passing over %s, which is of other books. To restore it, name it.", path)
            continue
        try:
            return path, _fetch(path, kind, staging)
        except _UnusableBackupError as error:
            log.warning("Passing over a backup. %s", error.why)
    raise _no_backup(store)


def _no_backup(store: BackupStore) -> MoesError:
    return MoesError(
        f"No good backup can be read in {store.chosen}. The cabinet's own need sudo. "
        "If you have one elsewhere, run: moes restore FILE"
    )


def _set_aside(folder: Folder, is_readable: bool) -> Path | None:
    """Keeps the books in a folder of their own. Their log must go, or SQLite would replay it into the restored ones.

    Books that can be read also stay in place until they are replaced, so that a restore which is cut short still
    finds their debts when it is tried again.
    """
    if is_readable:
        with suppress(*DATABASE_ERRORS), closing(connect(folder.books, "rw")) as database:
            database.execute("PRAGMA journal_mode = DELETE")  # which moves the log into the books
    files = sorted(folder.path.glob(f"{folder.books.name}*"))
    if not files:
        return None
    aside = next(path for number in count(1) if not (path := folder.path / f"replaced-{number}").exists())
    aside.mkdir()
    for path in files:
        if is_readable and path == folder.books:
            (aside / path.name).hardlink_to(path)
        else:
            path.replace(aside / path.name)
    sync_path(aside)
    sync_path(folder.path)
    return aside
