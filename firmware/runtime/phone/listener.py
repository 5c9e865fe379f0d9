"""Takes requests from the page's process, within limits that no flood on that side can stretch."""

import os
import shutil
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path

import msgspec

from firmware.errors import MoesError
from firmware.phone.limits import Allowance
from firmware.phone.protocol import ANSWER, MOST_REQUEST_BYTES, PROBLEM, AnyRequest, Poll, Request

PAGE_GROUP = "moes-phone"
MOST_AT_ONCE = 16
SECONDS_BETWEEN_REQUESTS = 0.01
# Each kind of request has an allowance of its own, so that a flood of one kind cannot hold back the alerts.
BURST, SECONDS_A_REQUEST = 20, 0.25
PATIENCE = 2.0

Answerer = Callable[[Request], object]
"""Gives a value for JSON, or a generator of such a value and then bytes. It refuses by raising MoesError."""


def address_in(folder: Path) -> str:
    """Where the socket is. Windows has a named pipe in its place."""
    return rf"\\.\pipe\moes-{os.getpid()}" if sys.platform == "win32" else str(folder / "phone.sock")


@contextmanager
def listening(address: str, answer: Answerer) -> Iterator[None]:
    """Answers requests while the block runs."""
    if sys.platform != "win32":
        Path(address).unlink(missing_ok=True)
    with Listener(address, backlog=64) as listener:
        if sys.platform != "win32":
            os.chmod(address, 0o600)
            with suppress(LookupError, PermissionError):  # only an installed cabinet has that group
                shutil.chown(address, group=PAGE_GROUP)
                os.chmod(address, 0o660)
        acceptor = _Acceptor(listener, answer)
        threading.Thread(target=acceptor.run, name="phone", daemon=True).start()
        try:
            yield
        finally:
            acceptor.is_closing = True
            with suppress(OSError):
                Client(address).close()  # ends its wait


class _Acceptor:
    """Serves each connection's one request on a thread of its own."""

    def __init__(self, listener: Listener, answer: Answerer) -> None:
        self._listener, self._answer = listener, answer
        self._places = threading.Semaphore(MOST_AT_ONCE)
        self._allowances: dict[type, Allowance] = defaultdict(lambda: Allowance(BURST, SECONDS_A_REQUEST))
        self._decoder = msgspec.json.Decoder(AnyRequest)
        self.is_closing = False

    def run(self) -> None:
        while not self.is_closing:
            with suppress(OSError):
                connection = self._listener.accept()
                self._places.acquire()
                threading.Thread(target=self._serve, args=(connection,), daemon=True).start()
            time.sleep(SECONDS_BETWEEN_REQUESTS)

    def _serve(self, connection: Connection) -> None:
        try:
            with connection, suppress(OSError, EOFError):  # the page's process may die at any moment
                if connection.poll(PATIENCE):
                    with closing(self._reply(connection.recv_bytes(MOST_REQUEST_BYTES))) as pieces:
                        for piece in pieces:
                            connection.send_bytes(piece)
        finally:
            self._places.release()

    def _reply(self, content: bytes) -> Generator[bytes, None, None]:
        try:
            request = self._decoder.decode(content)
            if not isinstance(request, Poll) and not self._allowances[type(request)].take(time.monotonic()):
                raise MoesError("The cabinet has been asked for too much at once. Try again in a moment.")
            answer = self._answer(request)
            if isinstance(answer, Generator):
                yield ANSWER + msgspec.json.encode(next(answer))
                yield from answer
            else:
                yield ANSWER + msgspec.json.encode(answer)
        except (MoesError, msgspec.DecodeError) as error:
            yield PROBLEM + str(error).encode()
