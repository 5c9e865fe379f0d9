"""The two files that cross the socket: a logo on its way in, and a backup on its way out."""

import os
import subprocess
import sys
from collections.abc import Generator
from hashlib import sha256
from pathlib import Path

from firmware.errors import MoesError
from firmware.files import write_safely
from firmware.money.audit import audit, read_books
from firmware.money.backups import backup_name
from firmware.money.copies import write_copy
from firmware.money.folder import Folder
from firmware.phone.protocol import Copy

SPARE_LOGOS = 6  # more than can wait as proposals
PIECE_BYTES = 256 * 1024


def keep_logo(picture: bytes, folder: Folder, in_use: str) -> str:
    """Stores a picture beside the books, and returns its path. The oldest that are not in use go."""
    logos = folder.path.absolute() / "logos"
    form = "png" if picture.startswith(b"\x89PNG") else "jpeg"
    path = logos / f"{sha256(picture).hexdigest()[:12]}.{form}"
    try:
        logos.mkdir(exist_ok=True)
        write_safely(path, picture)
        spare = sorted((each for each in logos.iterdir() if str(each) != in_use), key=os.path.getmtime)
        for old in spare[:-SPARE_LOGOS]:
            old.unlink()
    except OSError as error:
        raise MoesError(f"The cabinet cannot keep the picture: {error.strerror}.") from None
    return str(path)


def backup(folder: Folder, spare_mb: int) -> Generator[object, None, None]:
    """Yields a checked copy's `Copy`, and then its bytes."""
    # In a process of its own: years of books take minutes, and here they would share the interpreter with the loop.
    path = folder.path / "phone-copy"
    command = [sys.executable, "-m", __name__, str(folder.path), str(path), str(spare_mb)]
    try:
        ended = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if ended.returncode:
            raise MoesError(f"No backup was made. {ended.stdout}")
        name, commits = ended.stdout.split()
        yield Copy(name, path.stat().st_size, int(commits))
        with path.open("rb") as file:
            yield from iter(lambda: file.read(PIECE_BYTES), b"")
    finally:
        path.unlink(missing_ok=True)


def _make_copy(folder: str, path: str, spare_mb: str) -> None:
    if sys.platform != "win32":
        os.nice(19)
    try:
        with read_books(Folder(Path(folder))) as books:
            audit(books)
            write_copy(books, Path(path), int(spare_mb), for_phone=True)
            print(backup_name(books), books.head.commits)
    except MoesError as error:
        print(error)
        sys.exit(1)


if __name__ == "__main__":
    _make_copy(*sys.argv[1:])
