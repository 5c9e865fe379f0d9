"""The page's end of the socket, and what it last heard from the cabinet."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Client, Connection
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from cachetools import TTLCache

from firmware.errors import MoesError
from firmware.files import write_safely
from firmware.phone.protocol import ANSWER, Access, Copy, GetBackup, Poll, Request, Status, Update

POLL_PATIENCE, PATIENCE, BACKUP_PATIENCE = 2.0, 30.0, 1800.0

T = TypeVar("T")


class CabinetDownError(MoesError):
    """The cabinet's process does not answer."""

    def __init__(self) -> None:
        super().__init__("The cabinet is not answering.")


class Link:
    """Asks the cabinet, from any thread. Raises MoesError with the cabinet's reason for a refusal."""

    def __init__(self, socket: str, folder: Path) -> None:
        self._socket, self._access_file = socket, folder / "access.json"
        self._polling, self._reading = threading.Lock(), threading.Lock()
        self._recent: TTLCache[object, Any] = TTLCache(maxsize=16, ttl=60)
        self.greeting = Poll(address="", trouble="")
        self.status: Status | None = None
        """None while the cabinet is down."""
        self.heard_at = time.monotonic()
        # Kept on disk, so that a cabinet that never starts again can still be reported to its owner.
        self.access = Access()
        with suppress(OSError, msgspec.DecodeError):
            self.access = msgspec.json.decode(self._access_file.read_bytes(), type=Access)

    def poll(self) -> None:
        """Renews `status` and `access`."""
        with self._polling:
            try:
                update = self.ask(self.greeting, Update, POLL_PATIENCE)
            except MoesError:
                self.status = None
                return
            if update.access != self.access:
                with suppress(OSError):
                    write_safely(self._access_file, msgspec.json.encode(update.access), 0o600)
            self.status, self.access, self.heard_at = update.status, update.access, time.monotonic()

    def ask(self, request: Request, answer: type[T], patience: float = PATIENCE) -> T:
        with self._connected(request) as connection:
            return _receive(connection, answer, patience)

    def read(self, request: Request, answer: type[T]) -> T:
        """Asks once for each commit, however many pages want the answer."""
        with self._reading:
            if self.status is None:
                raise CabinetDownError
            key = request, self.status.commits
            if (found := self._recent.get(key)) is None:
                found = self._recent[key] = self.ask(request, answer)
            return found

    def backup(self) -> tuple[Copy, Iterator[bytes]]:
        """Waits for a checked copy of the books, whose bytes then come as they are wanted."""

        def receive() -> Iterator[Any]:
            with self._connected(GetBackup()) as connection:
                copy = _receive(connection, Copy, BACKUP_PATIENCE)
                yield copy
                left = copy.size
                while left > 0:
                    yield (piece := connection.recv_bytes())
                    left -= len(piece)

        pieces = receive()
        return next(pieces), pieces

    @contextmanager
    def _connected(self, request: Request) -> Iterator[Connection]:
        try:
            with Client(self._socket) as connection:
                connection.send_bytes(msgspec.json.encode(request))
                yield connection
        except (OSError, EOFError):
            raise CabinetDownError from None


def _receive(connection: Connection, answer: type[T], patience: float) -> T:
    if not connection.poll(patience):
        raise CabinetDownError
    reply = connection.recv_bytes()
    if not reply.startswith(ANSWER):
        raise MoesError(reply[1:].decode())
    return msgspec.json.decode(reply[1:], type=answer)
