"""The books, their disk and their backups."""

import os
import shutil
import sys
from collections.abc import Iterator

import msgspec

from firmware.cabinet.saved import Saved
from firmware.config.schema import BooksSettings
from firmware.errors import MoesError
from firmware.money.audit import audit, read_books, read_file
from firmware.money.backups import BackupStore
from firmware.money.folder import BooksError, Folder
from firmware.money.ledger import Count
from firmware.owner.doctor.finding import Finding
from firmware.words.tilts import MEANINGS


def are_held(folder: Folder) -> bool:
    """Whether a cabinet has the books open. It makes no lock: one made under sudo would shut the service out."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        with folder.lock_file.open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def examine(folder: Folder, settings: BooksSettings) -> Iterator[Finding]:
    if not os.path.exists(folder.path):
        yield Finding("Books", "warning", f"There are none in {folder.path} yet. The first start makes them.")
        return
    yield from _books(folder)
    free = shutil.disk_usage(folder.path).free // 1_000_000
    if free < settings.min_free_mb:
        yield Finding("Disk", "problem", f"Only {free:,} MB are free, so coins are blocked. Delete old files.")
    else:
        yield Finding("Disk", "ok", f"{free:,} MB are free.")
    yield _backups(BackupStore(folder, settings))


def _books(folder: Folder) -> Iterator[Finding]:
    try:
        with read_books(folder) as books:
            audit(books)
            tilts = msgspec.json.decode(books.head.state, type=Saved).tilts
    except MoesError as error:
        only_new = not isinstance(error, BooksError) and os.access(folder.path, os.X_OK) and not folder.books.exists()
        yield Finding("Books", "warning" if only_new else "problem", str(error))
        return
    rounds = books.meters.total(Count.ROUNDS)
    yield Finding("Books", "ok", f"The {books.head.kind} books in {folder.path} add up. Rounds: {rounds:,}.")
    for code in filter(MEANINGS.__contains__, tilts):
        yield Finding("Tilt", "warning", f"{code}: {MEANINGS[code].trouble} {MEANINGS[code].cure}")


def _backups(store: BackupStore) -> Finding:
    if store.is_missing:
        return Finding("Backups", "problem", f"{store.chosen} is missing. Plug the stick in.")
    if not (backups := store.backups()):
        return Finding("Backups", "warning", "There are none yet. Run 'sudo moes backup'.")
    newest = backups[0].path
    try:
        with read_file(newest, store.folder) as books:
            audit(books)
    except MoesError as error:
        what = f"The books in {newest} {error.what}." if isinstance(error, BooksError) else error
        return Finding("Backups", "problem", f"{what} Run 'sudo moes backup' for a good one.")
    return Finding("Backups", "ok", f"The newest of {len(backups)} is good: {newest}.")
