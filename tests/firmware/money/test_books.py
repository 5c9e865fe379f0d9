import shutil
import sqlite3
from contextlib import closing

import pytest

from firmware.errors import MoesError
from firmware.money.books import Books, WriteError
from firmware.money.folder import BooksError
from firmware.money.ledger import Account, Journal, Ledger, Meters, Movement
from tests.support.platforms import posix_only


@pytest.fixture
def books_file(cabinet):
    moes = cabinet().win_30()
    moes.simulation.close()
    return moes.simulation.loop.books.folder.books


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda path: path.unlink(), "have vanished"),
        (lambda path: path.write_bytes(b""), "have been emptied"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "are damaged"),
        (lambda path: path.write_bytes(b"not a database" * 500), "are damaged"),
        (lambda path: overwrite(path, 2 * 4096, b"\xff" * 4096), "are damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b'"win":3500', b'"win":9500')), "checksum"),
        (lambda path: execute(path, "DELETE FROM state"), "are damaged"),
        (lambda path: execute(path, "PRAGMA user_version = 99"), "newer version"),
    ],
)
def test_books_that_cannot_be_trusted_lock_the_cabinet_and_are_left_as_they_are(cabinet, books_file, damage, reason):
    damage(books_file)
    before = books_file.exists() and books_file.read_bytes()
    for _ in range(2):
        with pytest.raises(BooksError, match=reason):
            cabinet()
    assert (books_file.exists() and books_file.read_bytes()) == before


def test_books_that_have_rolled_back_are_noticed(cabinet, books_file, tmp_path):
    shutil.copy(books_file, tmp_path / "older")
    cabinet()("coin").simulation.close()
    shutil.copy(tmp_path / "older", books_file)
    with pytest.raises(BooksError, match="lost their latest entries"):
        cabinet()


@posix_only
def test_books_deleted_while_the_cabinet_runs_stop_play(moes):
    moes.fund().simulation.loop.books.folder.books.unlink()
    assert (moes("pull").tilt, moes.game) == ("write-failed", 10000)


def test_a_second_copy_is_refused_and_the_first_plays_on(moes):
    with pytest.raises(MoesError, match="already running"):
        Books(moes.simulation.loop.books.folder.path, "simulated", float)
    assert moes.win_30().game == 13000


@pytest.mark.parametrize(("made", "opened"), [("real", "simulated"), ("simulated", "real")])
def test_real_and_simulated_play_never_share_books(tmp_path, made, opened):
    Books(tmp_path, made, float).close()
    with pytest.raises(MoesError, match="never share books"):
        Books(tmp_path, opened, float)


@pytest.mark.parametrize("statement", ["DELETE FROM entries", "UPDATE rounds SET net = 0", "DELETE FROM log"])
def test_the_books_are_append_only(books_file, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        execute(books_file, statement)


def test_every_commit_is_synced(moes):
    database = moes.simulation.loop.books._database
    assert [database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")] == ["wal", 2]


def test_a_commit_that_finds_the_disk_full_leaves_nothing_behind(tmp_path):
    with closing(Books(tmp_path, "real", float)) as books:
        books._database.execute("PRAGMA max_page_count = 1")
        ledger = Ledger(Meters())
        ledger.move(Movement.COIN_IN, 100)
        with pytest.raises(WriteError, match="full"):
            books.commit(b'{"x": "' + b"x" * 100_000 + b'"}', ledger.journal)
        assert books._database.execute("SELECT COUNT(*) FROM entries").fetchone() == (0,)
        books.commit(b"{}", Journal())
        assert books.commits == 1


def test_a_clock_that_jumps_changes_only_the_labels(moes):
    books = moes.fund().simulation.loop.books
    for wall_time, reels in ((4e9, "1 1 1"), (-5, "1 2 3"), (1e17, "1 1 2")):
        books._wall_time = lambda at=wall_time: at
        moes(f"rig reels {reels}; pull")
    assert moes.query("SELECT net FROM rounds ORDER BY number") == [(3000,), (-500,), (100,)]
    assert "clock not set" in moes("cut; key; choose history").text


def test_a_visitors_accounts_cannot_be_overdrawn():
    ledger = Ledger(Meters())
    ledger.move(Movement.COIN_IN, 100)
    with pytest.raises(ValueError, match="overdraw"):
        ledger.move(Movement.STAKE, 101)
    assert (ledger.meters.balance(Account.GAME), len(ledger.journal.entries)) == (100, 1)
