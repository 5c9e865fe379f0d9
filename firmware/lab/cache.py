"""Answers kept on disk. If the cache is damaged or unwritable, the work is simply done again."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import msgspec
import platformdirs

from firmware.errors import MoesError

T = TypeVar("T")

FOLDER_VARIABLE = "MOES_CACHE_DIR"


def cache_folder() -> Path:
    # systemd lists its folders with colons between them.
    chosen = os.environ.get(FOLDER_VARIABLE) or os.environ.get("CACHE_DIRECTORY", "").partition(os.pathsep)[0]
    return Path(chosen) if chosen else platformdirs.user_cache_path("moes")


def check_writable() -> Path:
    """Returns the cache's folder, or says why it cannot be written."""
    folder = cache_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryDirectory(dir=folder).cleanup()
    except OSError as error:
        raise MoesError(f"Cannot write the cache in {folder}: {error.strerror}. Set {FOLDER_VARIABLE}.") from None
    return folder


def load(folder: Path, key: str, kind: type[T]) -> T | None:
    with suppress(OSError, msgspec.DecodeError):
        seal, _, body = _path(folder, key).read_bytes().partition(b"\n")
        if seal == _seal(key, body):
            return msgspec.json.decode(body, type=kind)
    return None


def store(folder: Path, key: str, answer: object) -> None:
    path, body = _path(folder, key), msgspec.json.encode(answer)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_seal(key, body) + b"\n" + body)


def _path(folder: Path, key: str) -> Path:
    return folder / "solved" / sha256(key.encode()).hexdigest()[:32]


def _seal(key: str, body: bytes) -> bytes:
    """A checksum, which shows a file that is damaged or half written. Coin play trusts these figures."""
    return sha256(key.encode() + body).hexdigest().encode()
