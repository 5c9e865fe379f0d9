import json
import shutil
import sqlite3
import time
from collections import namedtuple
from contextlib import closing
from functools import partial

import pytest

from firmware.cabinet.restored import after_restore
from firmware.controller.settings import load_config
from firmware.errors import MoesError
from firmware.money import backups, copies
from firmware.money.audit import audit, read_books, read_file
from firmware.money.backups import BackupStore, automatic_backups, back_up
from firmware.money.books import Books
from firmware.money.folder import BooksError, Folder
from firmware.money.ledger import Count, Journal
from firmware.money.restore import restore
from tests.support.visitor import run_moes

AMEND = partial(after_restore, load_config().money)
DAY = 86_400


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "books")


def store_of(folder, *settings):
    return BackupStore(folder, load_config(None, settings).books)


def keep(folder, *settings):
    return back_up(store_of(folder, *settings), lambda: pytest.fail("the books were taken for damaged"))


def put_back(moes, folder, backup=None):
    moes.simulation.close()
    return restore(store_of(folder), backup, None, AMEND)


def tamper(path, sql):
    with closing(sqlite3.connect(path)) as books:
        books.executescript(f"DROP TRIGGER entries_no_update; DROP TRIGGER rounds_no_delete; {sql}")


def test_a_backup_beside_the_running_cabinet_is_one_whole_file(moes, folder):
    moes.win_30()
    path = keep(folder)
    assert list(folder.backups.iterdir()) == [path]
    with read_file(path, folder) as books:
        audit(books)
        assert books.meters == moes.meters
    assert list(folder.backups.iterdir()) == [path]


def test_commits_go_on_during_a_copy_and_stay_out_of_it(moes, folder, monkeypatch):
    moes.fund()("rig reels 1 1 1; pull")
    with monkeypatch.context() as patch:
        patch.setattr(copies, "ROWS_AT_ONCE", 1)
        patch.setattr(copies, "sync_path", lambda _: moes("pull"))
        path = keep(folder)
    assert moes.rounds > 3
    assert moes.tilt is None
    with read_file(path, folder) as books:
        assert books.meters.total(Count.ROUNDS) == 1


def test_rotation_follows_commits_and_not_the_clock(moes, folder):
    moes.fund()
    made = [moes("pull") and keep(folder, "books.backups=9") for _ in range(4)]
    for seconds, path in enumerate(made):
        backups.os.utime(path, (0, time.time() // DAY * DAY + 9 - seconds))
    made.append(moes("pull") and keep(folder, "books.backups=3"))
    stranger = folder.backups / "mine.sqlite"
    stranger.touch()
    assert sorted(folder.backups.iterdir()) == [stranger, *made[2:]]


def test_restarts_do_not_push_the_history_out(moes, folder):
    made = [moes("coin") and keep(folder) for _ in range(3)]
    for _ in range(15):
        latest = moes("cut") and keep(folder)
    assert sorted(folder.backups.iterdir()) == [*made[:2], latest]


def test_older_backups_are_kept_by_day_and_by_week(moes, folder):
    made = {}
    for day in range(70):
        made[day] = moes("coin") and keep(folder, "books.backups=2")
        backups.os.utime(made[day], (0, (7 * 2000 + day) * DAY))
    moes("coin")
    keep(folder, "books.backups=2")
    assert [day for day in made if made[day].exists()] == [27, 34, 41, 48, 55, 62, 64, 65, 66, 67, 68, 69]


def test_another_cabinets_backups_in_a_shared_folder_are_left_alone(cabinet, folder, tmp_path):
    shared = f"books.backup_folder='{tmp_path}'", "books.backups=1"
    cabinet()("coin")
    theirs = keep(folder, *shared)
    cabinet().simulation.close()
    shutil.rmtree(folder.path)
    moes = cabinet()
    made = [moes("coin 3") and keep(folder, *shared) for _ in range(2)]
    assert sorted(tmp_path.glob("*.sqlite")) == [theirs, made[1]]
    made[1].unlink()
    moes.simulation.close()
    with pytest.raises(MoesError, match="No good backup"):
        restore(store_of(folder, *shared), None, None, AMEND)


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE entries SET cents = cents + 1 WHERE movement = 'win'",
        "UPDATE entries SET target = 'house' WHERE movement = 'win'",
        "INSERT INTO entries VALUES (NULL, 1, 0, 'theft', 'house', 'game', 5, 0)",
        "DELETE FROM rounds",
        "DROP TABLE rounds",
    ],
)
def test_a_failed_audit_is_reported_and_rotates_nothing_away(moes, folder, sql):
    good = keep(folder)
    moes.win_30()
    tamper(folder.books, sql)
    alarms = []
    back_up(store_of(folder, "books.backups=1"), lambda: alarms.append(1))
    assert alarms == [1]
    assert list(folder.backups.iterdir()) == [good]


def test_the_audit_finds_a_torn_page(moes, folder):
    moes.win_30().simulation.close()
    with folder.books.open("r+b") as file:
        file.seek(-4096, 2)
        file.write(b"\xff" * 4096)
    with pytest.raises(BooksError, match="damaged"), read_books(folder) as books:
        audit(books)


def test_a_missing_stick_is_logged_and_the_backup_goes_beside_the_books(moes, folder, tmp_path, caplog):
    stick = tmp_path / "stick"
    assert keep(folder, f"books.backup_folder='{stick}'").parent == folder.backups
    assert "is missing" in caplog.text
    stick.mkdir()
    assert keep(folder, f"books.backup_folder='{stick}'").parent == stick


def test_a_backup_never_takes_the_room_that_coins_need(moes, folder, monkeypatch, caplog):
    good = keep(folder)
    moes.win_30()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(20_001_000))
    assert keep(folder, "books.backups=1") is None
    assert "too full" in caplog.text
    assert list(folder.backups.iterdir()) == [good]
    assert folder.backup_status.failing
    monkeypatch.undo()
    assert keep(folder)
    assert not folder.backup_status.failing


def test_an_abandoned_backup_leaves_nothing_and_is_no_damage(moes, folder, monkeypatch):
    monkeypatch.setattr(backups, "STEPS_BETWEEN_CHECKS", 1)
    assert back_up(store_of(folder), pytest.fail, lambda: True) is None
    assert not list(folder.backups.glob("*"))


def test_a_draft_left_by_a_power_cut_is_cleared_and_never_restored(moes, folder):
    folder.backups.mkdir()
    (folder.backups / "simulated-000000009999.sqlite.77.draft").write_bytes(b"half")
    assert store_of(folder).backups() == []
    assert [keep(folder)] == list(folder.backups.iterdir())


def test_automatic_backups_repeat(folder, monkeypatch):
    rounds = backups.threading.Semaphore(0)
    monkeypatch.setattr(backups, "back_up", lambda *_: rounds.release())
    store = store_of(folder)
    store.settings = namedtuple("Settings", "backup_hours")(0)
    with automatic_backups(store, pytest.fail):
        assert all(rounds.acquire(timeout=30) for _ in range(3))


def test_restore_keeps_the_old_books_and_its_next_backup_is_the_newest(cabinet, folder):
    moes = cabinet().fund()("pull")
    old = keep(folder)
    moes("pull; pull")
    keep(folder)
    done = put_back(moes, folder, old)
    with read_file(done.replaced_books / "books.sqlite", folder) as books:
        assert books.meters.total(Count.ROUNDS) == 3
    moes = cabinet()
    assert (moes.rounds, moes.tilt) == (1, "books-restored")
    assert keep(folder, "books.backups=1") == store_of(folder).backups()[0].path
    assert moes("attend; pull").rounds == 2


def test_restore_passes_over_a_bad_backup_and_refuses_it_by_name(moes, folder):
    good = keep(folder)
    moes.win_30()
    bad = keep(folder)
    bad.write_bytes(bad.read_bytes()[:5000])
    moes.simulation.close()
    before = folder.books.read_bytes()
    with pytest.raises(MoesError, match=r"are damaged.*Choose another backup"):
        put_back(moes, folder, bad)
    assert folder.books.read_bytes() == before
    assert put_back(moes, folder).backup == good


def test_restore_refuses_while_the_cabinet_runs(moes, folder):
    with pytest.raises(MoesError, match="in use"):
        restore(store_of(folder), keep(folder), None, AMEND)
    assert moes.win_30().rounds == 1


def test_simulated_books_never_replace_real_ones(moes, folder, tmp_path):
    real = Folder(tmp_path / "real")
    with closing(Books(real.path, "real", time.time)) as books:
        books.commit(b"{}", Journal())
    with pytest.raises(MoesError, match="holds simulated books"):
        restore(store_of(real), keep(folder), None, AMEND)


def test_a_new_card_gets_the_old_books_from_the_stick(cabinet, folder, tmp_path):
    stick = f"books.backup_folder='{tmp_path}'"
    cabinet().win_30()
    keep(folder, stick)
    cabinet().simulation.close()
    shutil.rmtree(folder.path)
    moes = cabinet()
    keep(folder, stick, "books.backups=1")
    moes.simulation.close()
    assert restore(store_of(folder, stick), None, None, AMEND).rounds == 1


def test_the_commands_bring_vanished_books_back(tmp_path):
    data, copy = ("--data", tmp_path / "books"), tmp_path / "copy.sqlite"
    assert "There are no books" in run_moes("backup", *data).stderr
    assert "No good backup" in run_moes("restore", *data).stderr
    assert not (tmp_path / "books").exists()
    assert run_moes("script", "-", *data, stdin="coin 5\npull").returncode == 0
    assert [path.suffix for path in (tmp_path / "books/backups").iterdir()] == [".sqlite"]
    assert json.loads(run_moes("backup", copy, *data, "--json").stdout) == {"backup": str(copy), "rounds": 1}
    assert run_moes("backup", copy, *data).returncode == 2
    for path in (tmp_path / "books").glob("books.sqlite*"):
        path.unlink()
    assert "vanished" in run_moes("backup", *data).stderr
    assert run_moes("restore", tmp_path / "typo", *data).returncode == 2
    assert run_moes("restore", copy, *data).returncode == 0
    state = json.loads(run_moes("script", "-", *data, stdin="show").stdout)
    assert (state["rounds"], state["tilt"]) == (1, "books-restored")


def test_a_trigger_that_someone_added_to_a_backup_is_left_behind(cabinet, folder):
    moes = cabinet().fund()
    backup = keep(folder)
    with closing(sqlite3.connect(backup)) as books:
        books.execute("CREATE TRIGGER 'a\"b' BEFORE INSERT ON rounds BEGIN SELECT RAISE(IGNORE); END")
    put_back(moes, folder, backup)
    assert cabinet()("attend; pull").query("SELECT count(*) FROM rounds") == [(1,)]
