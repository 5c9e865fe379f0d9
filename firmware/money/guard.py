"""Keeps every command that writes a file away from the books."""

import os
import re
from pathlib import Path

from firmware.errors import UsageError
from firmware.text import printable

APPLICATION_ID = 0x4D4F4553  # "MOES", at byte 68 of the books and of every backup
_OUR_NAMES = re.compile(
    r"books\.(sqlite(-wal|-shm|-journal)?|witness|lock|secrets|copied)|(real|simulated)-\d{12}\.sqlite", re.I
)


def refuse_to_overwrite_books(path: Path) -> None:
    """Knows them by name, which holds when they are damaged, and by content, which holds for a renamed backup."""
    if _OUR_NAMES.fullmatch(os.path.basename(os.path.realpath(path))) or _holds_books(path):
        raise UsageError(f"{printable(str(path))} belongs to a cabinet's books. Choose another name.")


def _holds_books(path: Path) -> bool:
    try:
        if not path.is_file():  # reading a pipe or a terminal would wait
            return False
        with path.open("rb") as file:
            header = file.read(72)
    except OSError:
        return False
    return header.startswith(b"SQLite format 3") and header[68:] == APPLICATION_ID.to_bytes(4)
