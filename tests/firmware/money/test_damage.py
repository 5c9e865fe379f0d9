"""Damage, a full disk and a read-only disk are told apart, and no command writes over the books."""

import os
import shutil
from collections import namedtuple
from contextlib import closing

import pytest

from firmware.errors import UsageError
from firmware.money import folder as folders
from firmware.money.audit import audit, read_books
from firmware.money.books import Books
from firmware.money.folder import BooksError, DiskTrouble, Folder, disk_trouble
from firmware.money.guard import refuse_to_overwrite_books
from firmware.money.ledger import Count
from tests.support.bit_flips import flip_bits
from tests.support.visitor import run_moes


@pytest.fixture
def folder(cabinet, tmp_path):
    cabinet().win_30().simulation.close()
    return Folder(tmp_path / "books")


def spoil_the_schema(path):
    """Everywhere, since some builds of SQLite leave old copies of the text in free space."""
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE log", b"CRE\xc1TE TABLE log"))


def test_a_flipped_bit_gives_the_right_figures_or_is_called_damage(tmp_path):
    verdicts = flip_bits(tmp_path, seed=1, flips=60)
    assert verdicts.keys() == {"noticed", "harmless", "started", "locked"}


def test_a_damaged_schema_is_damage_and_restore_passes_over_a_backup_with_it(cabinet, folder):
    data = "--data", folder.path
    run_moes("backup", *data)
    cabinet()("pull").simulation.close()
    run_moes("backup", *data)
    for path in (folder.books, max(folder.backups.iterdir())):
        spoil_the_schema(path)
    assert "are damaged" in run_moes("report", *data).stderr
    with pytest.raises(BooksError, match="are damaged"):
        cabinet()
    assert "Passing over" in run_moes("restore", *data).stderr
    assert cabinet().rounds == 1


def forbid_side_files(folder):
    """As on a full or read-only disk, SQLite cannot make its shared memory."""
    (folder.path / "books.sqlite-shm").unlink(missing_ok=True)
    (folder.path / "books.sqlite-shm").mkdir()


@pytest.mark.parametrize("with_log", [False, True])
def test_books_are_read_to_their_last_commit_where_nothing_can_be_written(moes, tmp_path, with_log):
    moes.win_30()
    if not with_log:
        moes.simulation.close()
    dying = Folder(tmp_path / "dying")
    shutil.copytree(tmp_path / "books", dying.path, ignore=shutil.ignore_patterns("*-shm", "*.lock"))
    forbid_side_files(dying)
    before = dying.books.read_bytes()
    with read_books(dying) as books:
        audit(books)
        assert books.meters.total(Count.ROUNDS) == 1
    assert dying.books.read_bytes() == before


@pytest.mark.parametrize("trouble", DiskTrouble)
def test_whole_books_on_a_disk_that_takes_no_writes_are_not_called_damaged(folder, monkeypatch, trouble):
    (folder.path / "books.sqlite-wal").mkdir()
    monkeypatch.setattr("firmware.money.books.disk_trouble", lambda _: trouble)
    with pytest.raises(BooksError, match=trouble.value[0]) as refusal:
        Books(folder.path, "simulated", float)
    assert "restore" not in str(refusal.value)


def test_the_disk_says_whether_it_is_full_or_read_only(tmp_path, monkeypatch):
    assert disk_trouble(tmp_path) is None
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(4096))
    assert disk_trouble(tmp_path) is DiskTrouble.FULL
    monkeypatch.setattr(folders.os, "ST_RDONLY", 1, raising=False)
    monkeypatch.setattr(folders.os, "statvfs", lambda _: namedtuple("Status", "f_flag")(1), raising=False)
    assert disk_trouble(tmp_path) is DiskTrouble.READ_ONLY


@pytest.mark.parametrize(("short", "tilt", "kept"), [(15, None, 2), (30, None, 1), (31, "disk-full", 4)])
def test_old_backups_make_way_if_that_keeps_the_disk_from_filling(moes, monkeypatch, short, tilt, kept):
    books = moes.simulation.loop.books
    books.folder.backups.mkdir()
    backups = [books.folder.backups / f"simulated-{commit:012}.sqlite" for commit in range(4)]
    for path in backups:
        path.write_bytes(bytes(10))
    monkeypatch.setattr(books, "free_bytes", lambda: 20_000_000 - short)
    assert (moes("wait 10").tilt, sorted(books.folder.backups.iterdir())) == (tilt, backups[-kept:])


def test_the_books_are_known_by_name_and_by_content(folder, tmp_path):
    shutil.copy(folder.books, tmp_path / "renamed.csv")
    os.link(folder.books, tmp_path / "linked.png")
    names = ("books.sqlite", "books.sqlite-wal", "books.witness", "backups/real-000000000007.sqlite")
    for path in (*(folder.path / name for name in names), tmp_path / "renamed.csv", tmp_path / "linked.png"):
        with pytest.raises(UsageError, match="belongs to a cabinet's books"):
            refuse_to_overwrite_books(path)
    (tmp_path / "books.csv").write_text("a chart")
    refuse_to_overwrite_books(tmp_path / "books.csv")


@pytest.mark.parametrize(
    "command",
    [
        "lab solve --chart {data}/books.sqlite",
        "lab run --csv {data}/books.sqlite",
        "init {data}/books.sqlite --force",
        "script {data}/../shot.txt",
        "backup {data}/books.sqlite-journal --data {data}",
    ],
)
def test_no_command_writes_over_the_books(folder, command):
    before = folder.books.read_bytes()
    (folder.path.parent / "shot.txt").write_text(f"shot {folder.books}")
    done = run_moes(*(word.format(data=folder.path) for word in command.split()))
    assert (done.returncode > 0, "belongs to a cabinet's books" in done.stderr) == (True, True)
    assert folder.books.read_bytes() == before
    with closing(Books(folder.path, "simulated", float)) as books:
        assert not books.were_swapped
