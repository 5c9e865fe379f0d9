"""The folder of the books: who holds it, and the evidence that books were ever there."""

import errno
import os
import re
import shutil
import sys
from contextlib import suppress
from enum import Enum, auto
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from firmware.errors import MoesError
from firmware.files import write_safely
from firmware.text import printable

# Less than SQLite needs for its shared memory and a few commits.
_FULL_BYTES = 256 * 1024


class BooksFault(Enum):
    """Why the books cannot be used."""

    DAMAGED = auto()
    NEWER = auto()
    UNOPENABLE = auto()
    FULL = auto()
    READ_ONLY = auto()


class BooksError(MoesError):
    """The books cannot be trusted or cannot be written, so the cabinet must stay locked."""

    def __init__(self, fault: BooksFault, folder: Path, what: str, cure: str) -> None:
        self.fault, self.what = fault, printable(what)
        super().__init__(f"The books in {folder} {self.what}, so the cabinet is locked. {cure}")


class DiskTrouble(Enum):
    """Why a disk takes no more writes, and the cure. The books on it are whole."""

    FULL = "the disk is full", "Delete old files to make room"
    READ_ONLY = "the disk is read-only", "The card may be failing, so replace it"


class BackupStatus(NamedTuple):
    """How the backups stand."""

    failing: bool = False  # the latest automatic one was not made
    left_card_at: int = 0  # the commit of the latest copy that has left the card


def disk_trouble(path: Path) -> DiskTrouble | None:
    try:
        if hasattr(os, "statvfs") and os.statvfs(path).f_flag & os.ST_RDONLY:
            return DiskTrouble.READ_ONLY
        return DiskTrouble.FULL if shutil.disk_usage(path).free < _FULL_BYTES else None
    except OSError:
        return None


class Folder:
    """The folder that holds one cabinet's books, their lock, their witness and their backups."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.books = path / "books.sqlite"
        self.backups = path / "backups"
        # Holds the books' count of commits and identity, which give away books that vanish, roll back or are swapped.
        self.witness_file = path / "books.witness"
        self.lock_file = path / "books.lock"
        self.secrets_file = path / "books.secrets"
        # Backups are made by other threads and processes too, which leave word here for the cabinet.
        self._copied_file, self._failed_file = path / "books.copied", path / "books.backup-failed"
        self._lock = FileLock(self.lock_file, timeout=0, thread_local=False)

    def hold(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise MoesError(
                f"The books in {self.path} are in use: another copy of Moe's is already running. "
                "Stop it first, or give this one its own folder with --data."
            ) from None
        except OSError as error:
            trouble = {errno.ENOSPC: DiskTrouble.FULL, errno.EROFS: DiskTrouble.READ_ONLY}.get(error.errno or 0)
            if trouble and self.books.exists():
                raise self.unwritable(trouble) from None
            raise MoesError(
                f"Cannot keep the books in {self.path}: {error.strerror}. Choose a folder that you can write to "
                "with --data."
            ) from None

    def release(self) -> None:
        self._lock.release()

    @property
    def had_books(self) -> bool:
        traces = (self.witness_file, self.books.with_name(f"{self.books.name}-wal"))
        return any(trace.exists() for trace in traces) or any(self.backups.glob("*.sqlite"))

    @property
    def witnessed_commits(self) -> int:
        try:
            return int(self.witness_file.read_bytes()[:20])
        except (OSError, ValueError):
            return 0

    @property
    def witnessed_identity(self) -> str:
        try:
            found = re.fullmatch(rb"\d{20}([0-9A-F]{16})", self.witness_file.read_bytes())
        except OSError:
            return ""
        return found[1].decode() if found else ""

    def witness(self, commits: int, identity: str) -> None:
        """Written after each commit and never synced, so it can lag behind the books but not lead them."""
        descriptor = os.open(self.witness_file, os.O_WRONLY | os.O_CREAT, 0o644)
        try:
            os.write(descriptor, f"{commits:020}{identity}".encode())
        finally:
            os.close(descriptor)

    @property
    def backup_status(self) -> BackupStatus:
        left_card_at = 0
        with suppress(OSError, ValueError):
            left_card_at = int(self._copied_file.read_bytes())
        return BackupStatus(os.path.exists(self._failed_file), left_card_at)

    def note_backup(self, path: Path, commits: int) -> None:
        """Records a good backup. It has left the card if it is on another disk."""
        with suppress(OSError):
            self._failed_file.unlink(missing_ok=True)
            if path.stat().st_dev != self.path.stat().st_dev:
                self.note_copy(commits)

    def note_copy(self, commits: int) -> None:
        """Records that a copy of the books, as of that commit, has left the card."""
        with suppress(OSError):
            write_safely(self._copied_file, str(commits).encode())
            match_folder_owner(self._copied_file)

    def note_failed_backup(self) -> None:
        with suppress(OSError):
            self._failed_file.touch()

    def make_room(self, wanted: int) -> bool:
        """Deletes the oldest backups beside the books, never the newest, and only if that frees enough bytes."""
        with suppress(OSError):
            sizes = {path: path.stat().st_size for path in sorted(self.backups.glob("*-????????????.sqlite"))[:-1]}
            for count, freed in enumerate(accumulate(sizes.values()), 1):
                if freed >= wanted:
                    for path in list(sizes)[:count]:
                        path.unlink()
                    return True
        return False

    def unwritable(self, trouble: DiskTrouble) -> BooksError:
        cause, cure = trouble.value
        rescue = "The key, or `moes backup FOLDER`, can still copy them to another disk."
        return BooksError(BooksFault[trouble.name], self.path, f"cannot be written: {cause}", f"{cure}. {rescue}")

    def damaged(self, what: str) -> BooksError:
        restore = f"Restore a backup at the cabinet, or with `moes restore --data {self.path}` (on the Pi, with sudo)."
        afresh = "To start afresh instead, move that whole folder away."
        return BooksError(BooksFault.DAMAGED, self.path, what, f"{restore} {afresh}")


def match_folder_owner(path: Path) -> None:
    """Gives a file to the owner of its folder: what sudo makes there must belong to the service."""
    if sys.platform != "win32" and os.geteuid() == 0:
        with suppress(OSError):
            home = path.parent.stat()
            os.chown(path, home.st_uid, home.st_gid, follow_symlinks=False)
