"""Writes files so that a power cut leaves the old one or the new one, and never part of either."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Gives a path at which to make a file or a folder, which takes the place of `path` if the block ends well."""
    draft = path.with_name(f"{path.name}.draft")
    _discard(draft)
    try:
        yield draft
        for each in (*draft.glob("*"), draft):
            sync_path(each)
        rename(draft, path)
    finally:
        _discard(draft)


def write_safely(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Makes or replaces a file. The umask applies to `mode`."""
    with drafting(path) as draft:
        draft.touch(mode)
        draft.write_bytes(content)


def rename(old: Path, new: Path) -> None:
    """Renames a file or a folder, and returns once the new name is on the disk."""
    old.replace(new)
    # FAT32 leaves the new entry pointing nowhere until the renamed file itself is synced.
    sync_path(new)
    sync_path(new.parent)


def sync_path(path: Path) -> None:
    """Makes a file's contents, or a folder's list of names, survive a power cut."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _discard(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()
