"""The folder of the books: who holds it, and the evidence that books were ever there."""

import os
from pathlib import Path

from filelock import FileLock, Timeout

from firmware.errors import MoesError


class BooksError(MoesError):
    """The books cannot be trusted, so the cabinet must stay locked."""

    def __init__(self, folder: Path, what: str, cure: str) -> None:
        super().__init__(f"The books in {folder} {what}, so the cabinet is locked. {cure}")
        self.what = what


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.books = path / "books.sqlite"
        self.backups = path / "backups"
        # Holds the count of commits. If the books vanish or roll back, it is what gives that away.
        self.witness_file = path / "books.witness"
        self.lock_file = path / "books.lock"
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

    def witness(self, commits: int) -> None:
        """Written after each commit and never synced, so it can lag behind the books but not lead them."""
        descriptor = os.open(self.witness_file, os.O_WRONLY | os.O_CREAT, 0o644)
        try:
            os.write(descriptor, b"%020d" % commits)
        finally:
            os.close(descriptor)

    def damaged(self, what: str) -> BooksError:
        restore = f"Put a backup in their place with `moes restore --data {self.path}` (on the Pi, with sudo)."
        return BooksError(self.path, what, f"{restore} To start afresh instead, move that whole folder away.")


def sync_path(path: Path) -> None:
    """Makes a file's contents, or a folder's renames, survive a power cut."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
