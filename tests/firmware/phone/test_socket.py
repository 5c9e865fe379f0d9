import socket
import sys
from multiprocessing.connection import Client
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from firmware.errors import MoesError
from firmware.phone.link import Link
from firmware.phone.protocol import GetFields, GetNews, GetTakings
from firmware.runtime.phone.listener import address_in, listening
from tests.support.pi import Bench

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix sockets")


@pytest.fixture
def folder():
    """pytest's own folders can be too deep for a socket."""
    with TemporaryDirectory() as short:
        yield Path(short)


def test_a_real_cabinet_answers_on_a_private_socket_and_opens_no_other(folder, monkeypatch):
    families, make = set(), socket.socket.__init__

    def record(self, family=-1, *rest, **named):
        families.add(family)
        make(self, family, *rest, **named)

    monkeypatch.setattr(socket.socket, "__init__", record)
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(folder))
    bench, link = Bench(folder / "books"), Link(address_in(folder), folder)

    def ask():
        link.poll()
        assert not (folder / "phone.sock").stat().st_mode & 0o007
        yield 0.1

    bench.run(ask())
    assert [tilt.code for tilt in link.status.tilts] == ["new-books"]
    assert not link.access.enabled
    assert families == {socket.AF_UNIX}
    link.poll()
    assert link.status is None


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"\x80\x04pickle",
        b'{"type": "Give", "command": {"type": "GiveCredit", "coins": 5}, "order": "1", "phone": "x"}',
        b'{"type": "Give", "command": {"type": "AcceptPhone"}, "order": "1", "phone": "x"}',
        b'{"type": "Give", "command": {"type": "Refill", "coins": 5}, "order": "1", "phone": "x", "giver": "key"}',
    ],
)
def test_what_no_page_would_ask_never_reaches_the_cabinet(folder, request_bytes):
    heard = []
    with listening(address_in(folder), heard.append), Client(address_in(folder)) as connection:
        connection.send_bytes(request_bytes)
        assert connection.recv_bytes().startswith(b"-")
    assert not heard


def test_a_flood_of_one_request_is_refused_and_leaves_the_others_free(folder, monkeypatch):
    monkeypatch.setattr("firmware.runtime.phone.listener.SECONDS_A_REQUEST", 3600)
    link = Link(address_in(folder), folder)
    with listening(address_in(folder), lambda _: True):
        assert all(link.ask(GetTakings(), bool) for _ in range(20))
        with pytest.raises(MoesError, match="too much at once"):
            link.ask(GetTakings(), bool)
        assert link.ask(GetNews(0), bool)
        assert link.ask(GetFields(), bool)
