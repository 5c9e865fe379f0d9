"""The main loop of `moes run`, on the virtual cabinet."""

import os
import signal
import sqlite3
import sys
import threading
from contextlib import closing
from functools import partial

import msgspec
import pygame
import pytest

from firmware.cabinet.restored import after_restore
from firmware.cabinet.saved import Saved
from firmware.cli import run
from firmware.controller.settings import load_config
from firmware.errors import MoesError, UsageError
from firmware.money import backups
from firmware.money.audit import read_books
from firmware.money.backups import BackupStore
from firmware.money.folder import BooksError, Folder
from firmware.money.restore import restore
from firmware.runtime import monitor as run_monitor
from firmware.runtime import stop_hook
from firmware.runtime.front import full_screen
from firmware.runtime.real_time import RealTime
from firmware.runtime.systemd import Systemd
from hal.drivers.cctalk.probe import Probe
from hal.drivers.cctalk_hopper import CctalkHopperDriver
from hal.interfaces import HardwareError
from tests.support.pi import MOTOR, Bench, listening, pretend_to_be_a_pi
from tests.support.platforms import posix_only
from tests.support.visitor import CASH, run_moes

EITHER_HOPPER = pytest.mark.parametrize("settings", [(), MOTOR], ids=["cctalk", "motor"])


@pytest.fixture(autouse=True)
def outside_systemd(monkeypatch):
    for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "SDL_RENDER_DRIVER"):
        monkeypatch.setenv(name, "")  # so that whatever the test sets is undone
        monkeypatch.delenv(name)


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path / "books")


@pytest.fixture
def systemd(monkeypatch):
    with listening(monkeypatch) as listener:
        yield listener


@pytest.fixture
def dummy_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


def stored(bench):
    with read_books(Folder(bench.data)) as books:
        return msgspec.json.decode(books.head.state, type=Saved)


def assert_harmless(cabinet):
    assert not cabinet.hopper.running
    assert not cabinet.insert_coin()
    assert not any(cabinet.lamps)


def test_new_books_tilt_in_their_first_commit_and_only_then(bench):
    def first_day():
        assert "new-books" in bench.words
        assert not bench.cabinet.insert_coin()
        yield from bench.clear_tilt()

    bench.run(first_day())
    with read_books(Folder(bench.data)) as books:
        assert books.head.kind == "real"
        assert books.database.execute("SELECT commit_number FROM log WHERE kind = 'tilt'").fetchall() == [(1,)]
    bench.run()
    assert bench.view.mood == "attract"


@pytest.mark.parametrize("option", ["--seed", "--rig"])
def test_the_real_cabinet_cannot_be_seeded(option):
    assert run_moes("run", option, "1").returncode == 2


@EITHER_HOPPER
def test_sigterm_stops_a_payout_and_the_next_start_pays_exactly_the_rest(tmp_path, settings):
    bench = Bench(tmp_path, *settings)

    def visit():
        yield from bench.start_paying(15)
        signal.raise_signal(signal.SIGTERM)
        yield 1000

    bench.run(visit())
    assert_harmless(bench.cabinet)
    saved = stored(bench)
    assert 0 < saved.owed_now == 15 - bench.cabinet.bowl.tray
    assert (saved.ticket, saved.tilts) == (None, [])
    bench.run([5])
    assert bench.cabinet.bowl.tray == 15


def test_a_coin_that_falls_during_the_stop_is_credited(bench):
    def visit():
        yield from bench.clear_tilt()
        bench.real.stop()
        yield 0.1
        bench.cabinet.insert_coin(forced=True)

    bench.run(visit())
    assert stored(bench).accounts.purse.balance == 100


def test_at_rest_it_sleeps_and_the_leds_still_change(bench):
    def idle():
        yield from bench.clear_tilt()
        sleeps, pictures = bench.time.sleeps, set()
        for _ in range(10):
            pictures.add(str(bench.cabinet.leds.lit(0)))
            yield 1
        assert len(pictures) > 1
        assert bench.time.sleeps - sleeps <= 110

    bench.run(idle())
    assert not any(map(any, bench.cabinet.leds.lit(0)))


def test_real_sleep_ends_when_another_thread_wakes_it():
    with closing(RealTime()) as clock:
        threads = []
        clock.call_later(0, lambda: (threads.append(threading.current_thread().name), clock.wake()))
        clock.sleep(60)
        assert threads == ["devices"]


@pytest.mark.screen
@pytest.mark.parametrize("audio", ["dummy", "no-such-driver"])
def test_it_draws_with_or_without_sound_until_the_window_is_closed(bench, dummy_screen, monkeypatch, audio):
    monkeypatch.setenv("SDL_AUDIODRIVER", audio)

    def visit():
        yield from bench.clear_tilt()
        yield from bench.insert(1)
        assert bool(pygame.mixer.get_init()) is (audio == "dummy")
        assert sum(pygame.transform.average_color(pygame.display.get_surface())[:3]) > 30
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        yield 1000

    bench.run(visit(), open_monitor=full_screen)
    assert stored(bench).accounts.purse.balance == 100
    assert_harmless(bench.cabinet)


@pytest.mark.screen
def test_ctrl_alt_f2_goes_to_a_console_and_coming_back_repaints(bench, dummy_screen, monkeypatch):
    front, flips = [1], []
    monkeypatch.setattr(run_monitor.host, "switch_console", front.append)
    monkeypatch.setattr(run_monitor.host, "another_console_in_front", lambda: front[-1] != 1)
    monkeypatch.setattr(pygame.display, "flip", lambda: flips.append(front[-1]))

    def attendant():
        for mod in (pygame.KMOD_LALT, pygame.KMOD_LALT | pygame.KMOD_LCTRL):
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F2, mod=mod))
            yield 0.3
        flips.clear()
        front.append(1)
        yield 0.3

    bench.run(attendant(), open_monitor=full_screen)
    assert (front, set(flips)) == ([1, 2, 1], {1})


@pytest.mark.screen
def test_on_the_console_it_draws_with_the_graphics_library_that_the_installer_brings(dummy_screen, monkeypatch):
    monkeypatch.setattr(run_monitor, "has_desktop", lambda: False)
    full_screen(load_config(None, ())).close()
    assert os.environ["SDL_RENDER_DRIVER"] == "opengles2"


@pytest.mark.screen
@EITHER_HOPPER
@pytest.mark.parametrize("driver", ["offscreen", "dummy"])
def test_without_a_usable_screen_nothing_is_switched_on(tmp_path, monkeypatch, settings, driver):
    def no_mesa(*_):
        raise pygame.error("EGL not initialized")

    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    monkeypatch.setattr(pygame.display, "set_mode", no_mesa)
    bench = Bench(tmp_path / "books", *settings)
    if settings:
        bench.cabinet.header.pin(17).output_with_state(True)
    with pytest.raises(MoesError, match="libgl1-mesa-dri"):
        bench.run(open_monitor=full_screen)
    assert_harmless(bench.cabinet)
    assert not bench.data.exists()


@pytest.mark.parametrize("abstract", [False, True][: 1 + (sys.platform == "linux")])
def test_systemd_hears_ready_then_the_watchdog_then_stopping(bench, monkeypatch, abstract):
    with listening(monkeypatch, abstract=abstract) as systemd:
        bench.run([3])
        assert systemd.heard == ["READY=1", "STATUS=Running", *["WATCHDOG=1"] * 5, "STOPPING=1"]


def test_a_short_watchdog_is_fed_more_often(systemd, monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "1000000")
    service = Systemd()
    for step in range(8):
        service.feed_watchdog(step / 8)
    assert systemd.heard == ["WATCHDOG=1"] * 4


@posix_only
def test_a_notify_socket_that_has_gone_is_no_error(bench, monkeypatch, tmp_path):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    bench.run()
    assert bench.views


@pytest.mark.parametrize("thread", ["GPIO input", "devices'"])
def test_a_dead_thread_ends_the_feeding_and_the_motor(tmp_path, systemd, thread):
    bench, fed = Bench(tmp_path, *MOTOR), []

    def visit():
        yield from bench.start_paying(15)
        fed.append(len(systemd.heard))
        bench.edges_alive, bench.time.alive = thread != "GPIO input", thread != "devices'"
        yield 1000

    with pytest.raises(MoesError, match=f"{thread} thread has stopped"):
        bench.run(visit())
    assert [len(systemd.heard)] == fed
    assert_harmless(bench.cabinet)


def test_systemd_is_asked_to_wait_before_the_solve_for_cash(systemd, monkeypatch):
    def refuse(*_):
        raise UsageError(systemd.heard[0])

    monkeypatch.setattr("firmware.runtime.launch.check_returns", refuse)
    monkeypatch.setattr(run_monitor, "post_notice", lambda *_: None)
    with pytest.raises(UsageError, match=r"^EXTEND_TIMEOUT_USEC=1800000000$"):
        run.run(None, list(CASH))


@pytest.mark.screen
def test_under_systemd_a_failed_start_is_explained_on_the_screen(systemd, dummy_screen, monkeypatch):
    shown = []
    monkeypatch.setattr(run_monitor, "NOTICE_SECONDS", 0)
    monkeypatch.setattr(run_monitor.FullScreen, "show", lambda _self, view, _now: shown.append(view.page))
    with pytest.raises(UsageError):
        run.run(None, ["pins.lever=5"])
    assert "GPIO 5 is already used" in shown[0].lines[0]
    assert systemd.heard == []


def newer(path):
    with closing(sqlite3.connect(path)) as books:
        books.execute("PRAGMA user_version = 999")


DAMAGE = {"vanished": os.unlink, "damaged": lambda path: path.write_bytes(b"x" * 9000), "newer version": newer}


@pytest.mark.parametrize("harm", DAMAGE)
def test_bad_books_lock_the_service_until_they_are_restored(bench, monkeypatch, caplog, harm):
    bench.run(bench.clear_tilt())
    DAMAGE[harm](Folder(bench.data).books)
    with pytest.raises(BooksError, match=harm):
        bench.run()

    def mend():
        assert ("gone" if harm == "vanished" else harm) in bench.words
        assert_harmless(bench.cabinet)
        amend = partial(after_restore, bench.config.money)
        restore(BackupStore(Folder(bench.data), bench.config.books), None, "real", amend)
        yield 1000

    with listening(monkeypatch) as systemd:
        bench.run(mend())
        assert {"READY=1", "WATCHDOG=1"} < set(systemd.heard)
    assert harm in caplog.text
    bench.run()
    assert "books-restored" in bench.words


def test_books_that_fail_their_audit_tilt_the_running_cabinet(bench, monkeypatch):
    bench.run(bench.clear_tilt())
    with closing(sqlite3.connect(Folder(bench.data).books)) as books, books:
        books.execute("INSERT INTO entries VALUES (NULL, 1, 0, 'coin_in', 'acceptor', 'game', 100, 0)")
    audited, back_up = threading.Event(), backups.back_up
    monkeypatch.setattr(backups, "back_up", lambda *arguments: (back_up(*arguments), audited.set()))

    def wait_for_the_audit():
        assert audited.wait(30)
        yield 0.5

    bench.run(wait_for_the_audit())
    assert "books-damaged" in bench.words


class TestStopHook:
    @pytest.fixture
    def killed(self, tmp_path, monkeypatch):
        """The cabinet is paying when its process dies."""

        def kill(*settings):
            bench = Bench(tmp_path / "books", *settings)
            clock = bench.cabinet.clock

            def visit():
                yield from bench.start_paying(15)
                bench.time.cancel_all()
                bench.real._devices.hopper.stop = lambda: None
                raise SystemExit

            with pytest.raises(SystemExit):
                bench.run(visit())
            bench.cabinet.header.release_all_pins()
            assert bench.cabinet.hopper.running
            monkeypatch.setattr(
                stop_hook, "Probe", lambda link, _: Probe(link, bench.cabinet.wire.open, clock.now, clock.advance)
            )
            bench.lgpio = pretend_to_be_a_pi(monkeypatch, tmp_path / "dev", bench.cabinet)
            return bench

        return kill

    @EITHER_HOPPER
    @pytest.mark.parametrize("config", ["", "[hopper\n", "[hopper]\ndriver = 'none'\n[acceptor]\ndriver = 'none'"])
    def test_it_stops_the_hopper_whatever_the_settings_say_now(self, killed, tmp_path, settings, config):
        bench = killed(*settings)
        (tmp_path / "config.toml").write_text(config)
        run.stop_outputs(tmp_path / "config.toml", None if config else list(settings), bench.data)
        assert not bench.cabinet.hopper.running
        assert not bench.cabinet.insert_coin()
        assert bench.cabinet.bowl.tray < 15

    @pytest.mark.parametrize("settings", [MOTOR, (*MOTOR, "hopper.driver=solenoid")])
    def test_the_settings_alone_are_enough(self, killed, tmp_path, settings):
        bench = killed(*settings)
        run.stop_outputs(None, list(settings), tmp_path / "nothing")
        assert not bench.cabinet.hopper.running
        assert not (tmp_path / "nothing").exists()

    def test_one_failure_does_not_keep_the_motor_on(self, killed):
        bench = killed(*MOTOR)
        bench.lgpio.busy = {27}
        with pytest.raises(MoesError, match="GPIO 27 cannot be switched off"):
            run.stop_outputs(None, list(MOTOR), bench.data)
        assert not bench.cabinet.hopper.running

    def test_a_silent_hopper_is_reported(self, bench):
        clock, config = bench.cabinet.clock, load_config(None, ["hopper.address=9"])
        with pytest.raises(HardwareError, match="switch its power off"):
            CctalkHopperDriver("hopper", config).stop(
                Probe(config.cctalk, bench.cabinet.wire.open, clock.now, clock.advance)
            )
