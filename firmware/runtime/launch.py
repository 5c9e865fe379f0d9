"""Starts the real cabinet, or says on its screen why it cannot start."""

import logging
import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

from firmware.config.schema import Config
from firmware.controller.settings import check_returns
from firmware.errors import MoesError
from firmware.lab.client import LabClient
from firmware.runtime.front import full_screen
from firmware.runtime.real import RealCabinet
from firmware.runtime.real_time import RealTime
from firmware.runtime.setup.session import Setup, is_new
from firmware.runtime.setup.store import CabinetSettings
from firmware.runtime.systemd import Systemd
from firmware.words.words import Words
from hal.drivers.host import another_console_in_front
from hal.drivers.pi import open_unknown_wires, open_wires
from hal.interfaces import HardwareError

SOLVE_SECONDS = 1800
QUICK_SECONDS = 2  # a check that ends this soon is over before any device is opened


def launch(source: CabinetSettings) -> None:
    """Runs the set-up if it is due, and then the cabinet."""
    for package in ("firmware", "hal"):
        logging.getLogger(package).setLevel(logging.INFO)
    systemd, cabinet, settings = Systemd(), None, None
    try:
        settings = source.read()
        _take_console(systemd, settings)
        if not _set_up_if_due(source, settings):
            return
        stack = source.stack()
        settings = stack.config
        with _checking_odds(settings, systemd) as odds_check:
            cabinet = RealCabinet(stack, source.data, open_wires(settings))
            cabinet.run(odds_check)
        if cabinet.wants_setup:
            source.store.request()
    except (MoesError, HardwareError) as error:
        # A service has no terminal. But once coins may be moving, nothing must delay the stop hook.
        has_played = cabinet is not None and cabinet.has_played
        if systemd.present and not has_played and not another_console_in_front():
            _say_on_screen(error, settings)
        raise
    # A new process finds every pin and port free. systemd starts one by itself.
    if (cabinet.wants_setup or cabinet.wants_restart) and not systemd.present:
        os.execv(sys.executable, sys.orig_argv)


def _set_up_if_due(source: CabinetSettings, settings: Config) -> bool:
    """Runs the set-up on a new cabinet, or on request. Returns False if the program was told to stop meanwhile."""
    asked_for = source.store.take_request()
    if not (asked_for or is_new(source)):
        return True
    with open_unknown_wires(settings) as wires:
        setup = Setup(source, wires, RealTime(), full_screen)
        setup.run(asked_for=asked_for)
    return not setup.stopped


def _say_on_screen(error: Exception, settings: Config | None) -> None:
    """Shows why the cabinet cannot start. The cause is for its builder, and is in English like the log."""
    from firmware.runtime.monitor import post_notice

    title = Words(settings.bar.language if settings else "en").say("The cabinet cannot start")
    with suppress(MoesError):
        post_notice(title, str(error), settings.screen if settings else None)


def _take_console(systemd: Systemd, settings: Config) -> None:
    """Quiets our console, and waits until it is in front: SDL would draw over any other, which kept the keys."""
    if systemd.present and sys.platform == "linux" and os.isatty(0):
        import termios

        # An encoder's keys land on our console too, and some of them spell Ctrl+C.
        modes = termios.tcgetattr(0)
        modes[3] &= ~(termios.ISIG | termios.ECHO)
        termios.tcsetattr(0, termios.TCSANOW, modes)
    while settings.screen.enabled and another_console_in_front():
        systemd.keep_waiting(time.monotonic(), "Waiting for Ctrl+Alt+F1")
        time.sleep(0.2)


@contextmanager
def _checking_odds(settings: Config, systemd: Systemd) -> Iterator[Future[None] | None]:
    """Checks the cash games' returns on a thread, since that can take minutes and the screen should say so."""
    if not settings.money.cash:
        yield None
        return
    systemd.be_patient(SOLVE_SECONDS, "Working out the games' returns")
    with ThreadPoolExecutor(1) as thread, closing(LabClient(blocking=True)) as lab:
        check = thread.submit(check_returns, settings, lab)
        check.add_done_callback(lambda _: lab.close())
        with suppress(TimeoutError):
            check.result(QUICK_SECONDS)
        yield check
