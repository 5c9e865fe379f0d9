"""The real host and the Locked screen. Every path and socket that they use is one of the test's own."""

import socket
import tempfile
import threading
from datetime import datetime
from pathlib import Path

import pytest

from firmware.controller.settings import load_config
from firmware.errors import MoesError
from firmware.money.audit import read_books, read_file
from firmware.money.folder import DiskTrouble, Folder
from firmware.money.ledger import Count
from firmware.runtime import host
from tests.support.pi import Bench, listening
from tests.support.platforms import linux_only

pytestmark = linux_only
PIN = (1, 2, 3, 4, 1, 2)


@pytest.fixture(autouse=True)
def own_system(monkeypatch, tmp_path):
    with tempfile.TemporaryDirectory() as short:
        monkeypatch.setattr(host, "HELPER", Path(short, "helper"))
        monkeypatch.setattr(host, "STICK", tmp_path / "stick")
        monkeypatch.setattr(host, "CLOCK_MARKS", (tmp_path / "mark",))
        monkeypatch.setattr(host, "CLOCK_CHIP", tmp_path / "chip")
        yield


@pytest.fixture
def computer(tmp_path):
    return host.Computer(load_config(), tmp_path, lambda: None)


def test_the_clock_counts_as_unset_until_something_has_set_it(computer, tmp_path):
    (tmp_path / "chip").write_text("86400\n")
    assert computer.local_time() is None
    (tmp_path / "mark").touch()
    assert computer.local_time()
    (tmp_path / "mark").unlink()
    (tmp_path / "chip").write_text("1800000000\n")
    assert host.clock_is_set()


@linux_only
def test_requests_go_to_the_helper_and_its_refusal_comes_back(computer):
    with pytest.raises(MoesError, match="install"):
        computer.power(restart=True).result()
    heard = []
    with socket.socket(socket.AF_UNIX) as helper:
        helper.bind(str(host.HELPER))
        helper.listen()

        def serve():
            for answer in (b"ok\n", b"ok\n", b""):
                with helper.accept()[0] as line:
                    heard.append(line.recv(99))
                    line.sendall(answer)

        threading.Thread(target=serve, daemon=True).start()
        computer.set_clock(datetime.fromtimestamp(1_800_000_000)).result()
        computer.power(restart=True).result()
        with pytest.raises(MoesError, match="refused"):
            computer.power(restart=False).result()
    assert heard == [b"clock 1800000000\n", b"reboot\n", b"poweroff\n"]


def test_an_empty_mount_point_is_no_stick(computer):
    host.STICK.mkdir()
    with pytest.raises(MoesError, match="pulled out"):
        computer.export(load_config()).result()
    assert not list(host.STICK.iterdir())


@pytest.fixture
def locked(tmp_path, monkeypatch):
    """Makes a cabinet with 3 coins in it and a backup, and then ruins its books."""
    monkeypatch.setattr(host.Computer, "run", host.SimulatedComputer.run)

    def ruin(*settings, damaged=True):
        def first_day(bench):
            if bench.config.panel.key:
                yield from bench.clear_tilt()
            else:
                yield from buttons(bench, (1, *PIN, *PIN))
                yield from bench.press("exit")
                yield from bench.press("resume")
            yield from bench.insert(3)

        (bench := Bench(tmp_path / "books", *settings)).run(first_day(bench))
        Bench(bench.data, *settings).run()
        if damaged:
            (bench.data / "books.sqlite").write_bytes(b"rubbish" * 999)
        return lambda: Bench(bench.data, *settings)

    with listening(monkeypatch):
        yield ruin


def buttons(bench, numbers):
    for number in numbers:
        bench.cabinet.buttons[number - 1].tap()
        yield 0.5


def test_the_key_restores_from_the_locked_screen(locked):
    def attendant():
        yield from buttons(bench, range(1, 7))
        assert bench.view.page.title == "Locked"
        bench.cabinet.key.tap()
        yield 0.5
        yield from bench.press("restore")
        assert ("Held for visitors", "?", "$3.00") in bench.view.page.table.rows
        yield from bench.press("ok")

    start = locked()
    (bench := start()).run(attendant())
    assert bench.real.wants_restart
    (bench := start()).run()
    assert (bench.view.balances.game, "books-restored" in str(bench.view.page)) == (0, True)
    with read_books(Folder(bench.data)) as books:
        assert [(each.method, each.owed) for each in books.accounts.payouts] == [("held", 3)]


def test_books_on_a_full_card_are_copied_from_the_locked_screen_for_the_right_pin(locked, monkeypatch):
    def full_card(path, *_):
        raise Folder(path).unwritable(DiskTrouble.FULL)

    def attendant():
        yield from buttons(bench, (1, 1, *[1] * 6))
        assert not list(host.STICK.iterdir())
        yield from buttons(bench, (1, *PIN))

    bench = locked("pins.key=none", damaged=False)()
    host.STICK.mkdir()
    monkeypatch.setattr(host.Computer, "_stick", lambda _: host.STICK)
    monkeypatch.setattr("firmware.runtime.real.Books", full_card)
    bench.run(attendant())
    with read_file(next(host.STICK.rglob("*.sqlite")), Folder(host.STICK)) as copy:
        assert copy.meters.total(Count.COINS_IN) == 3


def test_with_no_key_it_takes_the_pin_and_a_restart_does_not_forgive_wrong_ones(locked):
    def owner():
        yield from buttons(bench, (1, 2, 3))
        assert "Too many wrong PINs" in bench.view.page.title
        yield 61
        yield from buttons(bench, (3, *PIN))

    start = locked("pins.key=none")
    (bench := start()).run(buttons(bench, (1, 2, *(3, *[1] * 6) * 3)))
    assert not bench.real.wants_restart
    (bench := start()).run(owner())
    assert bench.real.wants_restart
