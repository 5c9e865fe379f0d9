"""The move from the released formats to today's: whole, safe against power cuts, and small in memory."""

import shutil
import sqlite3
import tracemalloc
from contextlib import closing

import pytest

from firmware import files
from firmware.controller.settings import load_config
from firmware.money.audit import audit, read_books
from firmware.money.books import Books
from firmware.money.folder import BooksError, Folder
from firmware.runtime.setup.store import CabinetSettings
from tests.support.visitor import ROOT

FIXTURES = ROOT / "tests/fixtures"
RELEASED = sorted(path.parent.relative_to(FIXTURES).as_posix() for path in FIXTURES.glob("books-v[12]/*/books.sqlite"))


def migrate(path):
    with closing(Books(path, "simulated", float)) as books:
        assert not books.were_swapped
    with read_books(Folder(path)) as snapshot:
        audit(snapshot)
        return list(snapshot.database.iterdump())


def rows(path):
    with closing(sqlite3.connect(path / "books.sqlite")) as database:
        database.row_factory = lambda cursor, row: {
            (each[0], value) for each, value in zip(cursor.description, row, strict=True)
        }
        names = [dict(each)["name"] for each in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in names}


@pytest.mark.parametrize("name", RELEASED)
def test_every_old_row_is_kept_with_every_value(tmp_path, name):
    before = rows(shutil.copytree(FIXTURES / name, tmp_path / "books"))
    migrate(tmp_path / "books")
    after = rows(tmp_path / "books")
    for table in before.keys() - {"state", "identity"}:
        assert len(after[table]) >= len(before[table])
        assert all(old < new for old, new in zip(before[table], after[table], strict=False))


@pytest.mark.parametrize("name", ["books-v1/owing", "books-v2/mixed-hand"])
def test_a_power_cut_at_any_step_loses_nothing(tmp_path, monkeypatch, name):
    """The files are copied as each statement or sync begins. The old books' last commit is still only in their log."""
    live, folder = shutil.copytree(FIXTURES / name, tmp_path / "live"), tmp_path / "books"
    with closing(sqlite3.connect(live / "books.sqlite", isolation_level=None)) as old:
        old.execute("INSERT INTO log VALUES (NULL, 1, 0, 'audit', 'last', 0, 'Only in the log.')")
        shutil.copytree(live, folder, ignore=shutil.ignore_patterns("*-shm", "backups"))
    assert (folder / "books.sqlite-wal").stat().st_size
    cuts, connect = {}, sqlite3.connect

    def cut(_):
        kept = (path for path in sorted(folder.iterdir()) if not path.name.endswith(("-shm", ".lock")))
        cuts[tuple((path.name, path.read_bytes()) for path in kept)] = None

    def traced(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_trace_callback(cut)
        return database

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", traced)
        patch.setattr(files, "sync_path", cut)
        Books(folder, "simulated", float).close()
    whole = migrate(folder)
    assert len(cuts) > 20
    assert any("Only in the log." in line for line in whole)
    for number, left in enumerate(cuts):
        (after_cut := tmp_path / str(number)).mkdir()
        for file, content in left:
            (after_cut / file).write_bytes(content)
        assert migrate(after_cut) == whole


def test_big_books_are_not_held_in_memory(tmp_path):
    shutil.copytree(FIXTURES / "books-v2/claims", tmp_path / "books")
    with closing(sqlite3.connect(tmp_path / "books/books.sqlite")) as old, old:
        old.executemany("INSERT INTO log VALUES (NULL, 1, 0, 'start', '', 0, ?)", [("x" * 1000,)] * 10_000)
    tracemalloc.start()
    Books(tmp_path / "books", "simulated", float).close()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000


def test_old_books_with_a_damaged_row_are_left_as_they_are(tmp_path):
    books = shutil.copytree(FIXTURES / "books-v2/two-purses", tmp_path / "books") / "books.sqlite"
    books.write_bytes(books.read_bytes().replace(b"slots", b"sl\xefts").replace(b'"sl\xefts', b'"slots'))
    with pytest.raises(BooksError, match="are damaged"):
        migrate(books.parent)
    with closing(sqlite3.connect(books)) as old:
        assert old.execute("SELECT user_version, count(*) FROM pragma_user_version, rounds").fetchone() == (2, 1)


@pytest.mark.parametrize(
    ("name", "hopper"),
    [("init-full", "cctalk"), ("init-bare", "cctalk"), ("init-no-soldering", "claim"), ("init-cash", "cctalk")],
)
def test_a_released_settings_file_loads(name, hopper):
    config = load_config(FIXTURES / f"settings-v2/{name}.toml")
    assert (config.hopper.driver, config.money.cash) == (hopper, name == "init-cash")


def test_the_settings_that_the_release_put_on_a_stick_load():
    assert load_config(FIXTURES / "stick-v2/settings.toml").slots.triple == 2000


@pytest.mark.parametrize(
    ("name", "learned"),
    [
        ("odd-pins", ("gpio", (26, 21, 4, 2, 18), "cctalk", 7, 90)),
        ("motor", ("gpio", (5, 6, 12, 13), "motor", 3, 0)),
        ("encoder", ("usb", (5, 6, 12, 13, 16, 19), "claim", 3, 0)),
    ],
)
def test_what_the_released_set_up_learned_still_holds(tmp_path, name, learned):
    shutil.copy(FIXTURES / f"settings-v2/{name}.setup.json", tmp_path / "setup.json")
    config = CabinetSettings(FIXTURES / "settings-v2/init-full.toml", (), tmp_path).read()
    hopper = config.hopper
    assert (config.controls.driver, config.pins.buttons, hopper.driver, hopper.address, config.screen.rotate) == learned
