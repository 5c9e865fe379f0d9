"""Checked copies of the books. They are named and ordered by commit number, since the clock may be wrong."""

import errno
import logging
import os
import re
import shutil
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from firmware.config.schema import BooksSettings
from firmware.errors import MoesError
from firmware.files import sync_path
from firmware.money.audit import Snapshot, audit, read_books, read_file
from firmware.money.database import connect
from firmware.money.folder import BooksError, Folder

# Synced piece by piece, so that a commit's own sync never queues behind a whole copy.
PAGES_AT_ONCE = 256
# A backup under way at shutdown gets this long to finish, and is then abandoned at its next check.
FINISH_SECONDS, STEPS_BETWEEN_CHECKS = 2.0, 1_000_000
_NAME = re.compile(r"(real|simulated)-(\d{12})\.sqlite", re.ASCII)

log = logging.getLogger(__name__)


class Backup(NamedTuple):
    """A backup file, as its name describes it."""

    commits: int
    kind: str
    path: Path


class BackupStore:
    """Where backups are kept: the owner's folder, or beside the books while that one is missing."""

    def __init__(self, folder: Folder, settings: BooksSettings) -> None:
        self.folder, self.settings = folder, settings
        self.chosen = folder.path / settings.backup_folder if settings.backup_folder else folder.backups

    @property
    def is_missing(self) -> bool:
        """It is never created: with the stick unplugged, that would put it on the card."""
        return self.chosen != self.folder.backups and not os.path.isdir(self.chosen)

    def backups(self, places: Iterable[Path] = ()) -> list[Backup]:
        """Newest first. Without `places`, those of this store."""
        found = (each for place in set(places) or {self.chosen, self.folder.backups} for each in _listed(place))
        return sorted(found, reverse=True)

    def add(self, books: Snapshot) -> Path:
        """Copies books that have passed their audit, and only then drops the oldest copies."""
        if self.is_missing:
            log.warning("The backup folder %s is missing, so this backup goes beside the books.", self.chosen)
        elif self.chosen != self.folder.backups:
            try:
                return self._add_to(self.chosen, books)
            except MoesError as error:
                log.warning("%s This backup goes beside the books instead.", error)
        with suppress(OSError):
            self.folder.backups.mkdir()
            match_folder_owner(self.folder.backups)
        return self._add_to(self.folder.backups, books)

    def _add_to(self, place: Path, books: Snapshot) -> Path:
        kind, commits = books.head.kind, books.head.commits
        path = place / backup_name(books)
        for draft in place.glob(f"{kind}-*.draft"):
            with suppress(OSError):
                draft.unlink()
        write_copy(books, path, self.settings.min_free_mb)
        match_folder_owner(path)
        # Higher numbers belong to earlier books, which new ones must not rotate away.
        ours = [each for each in _listed(place) if each.kind == kind and each.commits <= commits]
        for old in sorted(ours, reverse=True)[self.settings.backups :]:
            with suppress(OSError):
                old.path.unlink()
        return path


def backup_name(books: Snapshot) -> str:
    return f"{books.head.kind}-{books.head.commits:012}.sqlite"


def write_copy(books: Snapshot, path: Path, spare_mb: int = 0) -> None:
    """One self-contained file, which gets its name only once it is whole, checked and on the disk."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    try:
        size = books.database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        if shutil.disk_usage(path.parent).free < size.fetchone()[0] + spare_mb * 1_000_000:
            raise OSError(errno.ENOSPC, "the disk is too full")
        with closing(connect(draft, "rwc")) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            books.database.backup(copy, pages=PAGES_AT_ONCE, progress=lambda *_: sync_path(draft))
            copy.execute("PRAGMA journal_mode = DELETE")
        sync_path(draft)
        with read_file(draft, books.folder) as written:
            audit(written)
        draft.replace(path)
        sync_path(path.parent)
    except (OSError, sqlite3.Error, BooksError) as error:
        why = "the copy reads back wrong" if isinstance(error, BooksError) else getattr(error, "strerror", "") or error
        raise MoesError(
            f"Cannot write {path}: {why}. Check that the folder exists, has room, and may be written to."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def match_folder_owner(path: Path) -> None:
    """What sudo makes in the service's folders must belong to the service."""
    if sys.platform != "win32" and os.geteuid() == 0:
        with suppress(OSError):
            home = path.parent.stat()
            os.chown(path, home.st_uid, home.st_gid, follow_symlinks=False)


def back_up(
    store: BackupStore, on_damage: Callable[[], None], abandon: Callable[[], bool] = lambda: False
) -> Path | None:
    """One automatic backup. Only damage to the books themselves is more than a line in the log."""
    try:
        with read_books(store.folder) as books:
            books.database.set_progress_handler(abandon, STEPS_BETWEEN_CHECKS)
            audit(books)
            path = store.add(books)
    except BooksError as error:
        log.error("%s", error)
        on_damage()
    except MoesError as error:
        if not abandon():
            log.warning("No backup was made. %s", error)
    else:
        log.info("The books passed their audit, and are backed up in %s.", path)
        return path
    return None


@contextmanager
def automatic_backups(store: BackupStore, on_damage: Callable[[], None]) -> Iterator[None]:
    """Backs up now, and then every `backup_hours`, on a thread that yields to everything else."""
    stopping, abandoned = threading.Event(), threading.Event()

    def keep_backing_up() -> None:
        if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)
        back_up(store, on_damage, abandoned.is_set)
        while not stopping.wait(store.settings.backup_hours * 3600):
            back_up(store, on_damage, abandoned.is_set)

    thread = threading.Thread(target=keep_backing_up, name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(FINISH_SECONDS)
        abandoned.set()
        thread.join(FINISH_SECONDS)


def _listed(place: Path) -> list[Backup]:
    try:
        names = [_NAME.fullmatch(name) for name in os.listdir(place)]
    except OSError:
        return []
    return [Backup(int(name[2]), name[1], place / name[0]) for name in names if name]
