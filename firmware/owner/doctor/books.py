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
from firmware.text import plural
from firmware.words.tilts import MEANINGS


def are_held(folder: Folder) -> bool:
    """Looks at the lock without making it: one made under sudo would shut the service out."""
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
    rounds = plural(books.meters.total(Count.ROUNDS), "round")
    yield Finding("Books", "ok", f"The {books.head.kind} books in {folder.path} are whole and add up ({rounds}).")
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
    good = f"{plural(len(backups), 'backup')}; the newest is good: {newest}."
    if newest.stat().st_dev == store.folder.path.stat().st_dev:
        cure = "Copy it to a USB stick from the service menu, or set books.backup_folder."
        return Finding("Backups", "warning", f"{good} It is on the same disk as the books. {cure}")
    return Finding("Backups", "ok", good)
