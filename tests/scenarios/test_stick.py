"""The USB stick, the clock and the power, on the simulated cabinet."""

import errno
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from firmware import files
from firmware.controller.settings import load_config
from firmware.errors import MoesError
from firmware.runtime import stick as stick_files
from tests.support.visitor import CASH, ROOT

LOAD, FIND = "key; choose stick; choose load", "key; choose stick; choose restore"


@pytest.fixture(autouse=True)
def quick_reports(monkeypatch):
    """The owner's week makes real ones."""
    monkeypatch.setattr(stick_files, "_report", lambda *_: b"a report")


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_each_copy_has_its_own_folder_and_its_settings_read_back(cabinet, stick):
    moes = cabinet('bar.name="Zoë\'s"')(f'stick in "{stick}"; export; setting slots.triple 20; export')
    first, second = sorted((stick / "moes").iterdir())
    assert sorted(path.suffix for path in second.iterdir()) == [".csv", ".html", ".html", ".sqlite", ".toml"]
    assert "Every week" in (second / "card.html").read_text(encoding="utf-8")
    assert load_config(first / "settings.toml") == load_config(None, ['bar.name="Zoë\'s"'])
    assert load_config(second / "settings.toml") == moes.simulation.loop.cabinet.config


def test_there_is_no_copy_without_a_stick(moes, stick):
    with pytest.raises(MoesError, match="no stick is in"):
        moes(f'stick in "{stick}"; stick out; export')
    with pytest.raises(MoesError, match="there is no folder"):
        moes(f'stick in "{stick / "typo"}"')


@pytest.mark.parametrize("step", range(7))
def test_a_stick_that_fails_at_any_step_loses_nothing(moes, stick, monkeypatch, step):
    number, words = (errno.EIO, "pulled out") if step % 2 else (errno.ENOSPC, "stick is full")
    moes(f'coin 7; stick in "{stick}"; export')
    before, steps = contents(stick), iter(range(99))

    def failing(real):
        def call(*arguments):
            if next(steps) >= step:
                raise OSError(number, "trouble")
            return real(*arguments)

        return call

    monkeypatch.setattr(stick_files, "sync_path", failing(files.sync_path))
    monkeypatch.setattr(files, "sync_path", stick_files.sync_path)
    with pytest.raises(MoesError, match=words):
        moes("export")
    assert contents(stick) == before
    moes("choose leave; expect tray 7")


def test_a_copy_is_synced_under_its_new_name_and_then_its_parent(moes, stick, monkeypatch):
    synced = []
    monkeypatch.setattr(files, "sync_path", synced.append)
    moes(f'stick in "{stick}"; export')
    (copy,) = (stick / "moes").iterdir()
    for path in (copy, copy / "report.csv"):
        assert synced[synced.index(path) + 1] == path.parent


def test_the_books_reach_the_stick_though_the_report_fails(moes, stick, monkeypatch):
    def crash(*_):
        raise subprocess.CalledProcessError(1, "report")

    monkeypatch.setattr(stick_files, "_report", crash)
    with pytest.raises(MoesError, match="books are on the stick"):
        moes(f'coin 7; stick in "{stick}"; export')
    assert {path.suffix for path in stick.glob("moes/copy-*/*")} >= {".sqlite", ".toml"}


@pytest.mark.parametrize("name", ["settings.toml.txt", "Settings.TOML", "settings.toml.toml", "config.toml.TXT"])
def test_settings_are_found_as_windows_names_them_before_an_older_copy(moes, stick, name):
    moes(f'stick in "{stick}"; export')
    (stick / name).write_text("[slots]\ntriple = 15")
    assert name in moes(LOAD).text
    assert moes("choose ok").simulation.loop.cabinet.config.slots.triple == 1500


def test_loading_shows_the_changes_asks_first_and_leaves_the_wiring(moes, stick):
    (stick / "settings.toml").write_text("[slots]\ntriple = 15\n[pins]\npress_ms = 9", encoding="utf-16")
    moes(f'stick in "{stick}"; {LOAD}; expect text "returns 92.5%"; expect text pins.press_ms; choose back')
    assert moes.simulation.loop.cabinet.config.slots.triple == 3000
    config = moes("choose load; choose ok").simulation.loop.cabinet.config
    assert (config.slots.triple, config.pins.press_ms) == (1500, 5)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "no settings.toml"),
        (b"[slots]\ntriple = 'lots'", "settings.toml: slots.triple"),
        (b"\0\1\2\3\0\0", "not a text file"),
        (b"#" * 300_000, "larger than the limit"),
        (b"[bar]\nlogo = '../books/books.sqlite'", "no picture 'books.sqlite'"),
        (b"[bar]\nlogo = 'settings.toml'", "no picture"),
    ],
    ids=range(6),
)
def test_bad_settings_on_a_stick_are_refused_by_name(moes, stick, content, words):
    if content:
        (stick / "settings.toml").write_bytes(content)
    assert words in moes(f'stick in "{stick}"; {LOAD}').text
    assert moes.simulation.loop.cabinet.config == load_config()


def test_a_logo_is_kept_on_the_card_and_travels_with_the_next_copy(moes, stick):
    (stick / "settings.toml").write_text("[bar]\nlogo = 'C:\\Pictures\\Sign.png'")
    Image.new("1", (9000, 9000)).save(stick / "Sign.png")
    moes(f'stick in "{stick}"; {LOAD}; expect text "megapixels"')
    Image.new("RGB", (90, 40), "red").save(stick / "Sign.png")
    picture = (stick / "Sign.png").read_bytes()
    moes("choose load; choose ok; key")
    for path in list(stick.iterdir()):
        path.unlink()
    assert Path(moes.simulation.view.bar.logo).read_bytes() == picture
    moes(f'export; {LOAD}; expect text "the settings that are in force"')


def test_a_restore_is_shown_first_and_needs_the_stick_no_longer(moes, stick):
    moes(f'setting slots.triple 20; coin 9; stick in "{stick}"; export; rig reels 1 2 3; pull; expect game 400')
    moes(f'{FIND}; expect text "From the stick"; expect text $9.00; stick out; choose ok; choose back; key')
    moes(f'expect game 400; stick in "{stick}"; {FIND}; stick out; choose ok; choose ok')
    moes("expect tilt books-restored; expect game 400; expect rounds 0")
    assert moes.simulation.loop.cabinet.config.slots.triple == 2000
    assert (stick.parent / "books" / "replaced-1" / "books.sqlite").exists()


def test_damaged_backups_are_passed_over(moes, stick):
    moes(f'coin 1; stick in "{stick}"; export; coin 1; export; coin 1; export')
    damaged = max(stick.rglob("*.sqlite"))
    damaged.write_bytes(damaged.read_bytes()[:9000])
    (stick / "not-books.sqlite").write_text("hello")
    moes(f"{FIND}; expect text $2.00; expect text 'cannot be used: 1'")
    moes('choose older; expect text $1.00; choose older; expect text "no older backup"')


def test_a_backup_made_by_the_release_is_restored_from_a_stick(moes, stick):
    shutil.copy(ROOT / "tests/fixtures/books-v1/mid-hand/books.sqlite", stick / "old.sqlite")
    moes(f'stick in "{stick}"; {FIND}; choose ok; choose ok; expect tilt books-restored')


def test_a_backup_that_would_keep_the_cabinet_from_starting_is_not_offered(cabinet, stick):
    cabinet()(f'coin 3; stick in "{stick}"; export; choose leave')
    cabinet(*CASH)(f'stick in "{stick}"; {FIND}; expect text "needs money.cash = false"')


def test_a_table_from_a_stick_can_be_changed_on_the_buttons(moes, stick):
    (stick / "config.toml").write_text("[blackjack.variants.ours]\ndecks = 2")
    moes(f'stick in "{stick}"; {LOAD}; choose ok; key; setting blackjack.variants.ours.decks 4; cut')
    assert moes.simulation.loop.cabinet.config.blackjack.variants["ours"].decks == 4


def test_a_stick_cannot_lift_the_door_rule_while_the_door_is_shut(cabinet, stick):
    (stick / "settings.toml").write_text("service.test_needs_door = false")
    moes = cabinet("service.test_needs_door=true")(f'stick in "{stick}"; {LOAD}; choose ok')
    assert moes.simulation.loop.cabinet.config.service.test_needs_door
    assert not moes("door open; choose ok").simulation.loop.cabinet.config.service.test_needs_door


def test_the_clock_is_set_logged_and_stamps_the_books(moes):
    moes("key; choose system; choose clock; enter 2031; enter 2; enter 28; enter 23; enter 59")
    moes('expect text "Fri 2031-02-28 23:59"; key; wait 120; coin 5; pull')
    moes('key; choose history; expect text "2031-03-01 00:01"')
    assert any("to Fri 2031-02-28 23:59" in text for text in moes.logged("audit"))


@pytest.mark.parametrize("option", ["off", "restart"])
def test_the_power_is_asked_about_and_logged_and_the_visit_is_kept(moes, option):
    moes(f"coin 3; key; choose system; choose {option}")
    assert moes.simulation.starts == 1
    moes("choose ok; expect game 300")
    assert moes.simulation.starts == 2
    assert any("The attendant asked to" in text for text in moes.logged("audit"))
