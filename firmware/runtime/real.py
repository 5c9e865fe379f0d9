"""Wires the firmware to real wires and real time, and runs it until it is told to stop."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from firmware.cabinet.chance import Chance
from firmware.cabinet.tilts import Tilt
from firmware.config.schema import Config
from firmware.config.stack import Stack
from firmware.controller.game import Advisor
from firmware.controller.loop import PEOPLE, Inbox, Loop
from firmware.controller.service.rescue import Rescue
from firmware.controller.service.setup import SETUP_CHOSEN
from firmware.controller.start import start_controller
from firmware.controller.view import View
from firmware.controller.views import starting_view
from firmware.errors import MoesError
from firmware.lab.client import LabClient
from firmware.money.backups import automatic_backups
from firmware.money.books import Books
from firmware.money.folder import BooksError, Folder, disk_trouble
from firmware.runtime.front import RESTING_NAP, Front, OpenMonitor, full_screen
from firmware.runtime.host import Computer
from firmware.runtime.language import owners_words, remember_language
from firmware.runtime.phone.real import answering_the_page
from firmware.runtime.real_time import RealTime, Time, stopped_by_signals
from firmware.runtime.stop_hook import remember_wiring
from firmware.runtime.systemd import Systemd
from firmware.words.errors import error_line
from firmware.words.words import phrase
from hal.drivers.driver import Wires
from hal.drivers.registry import connect
from hal.events import Event, HopperReady

# On the way out: time for the devices to hear the stop, and the longest wait for the hopper's last count.
STOP_SECONDS, LAST_COUNT_SECONDS = 0.5, 8.0
_SOLVING = phrase("Working out the games' odds: {seconds} s so far.")
_RESTORING = phrase("Restoring the books: {seconds} s so far.")

log = logging.getLogger(__name__)


class RealCabinet:
    """The cabinet on real wires, from its start to its stop.

    `run` belongs to the main thread. `on_view` sees each new view, once what it shows is committed.
    """

    def __init__(
        self,
        settings: Stack | Config,
        data: Path,
        wires: Wires,
        *,
        open_monitor: OpenMonitor | None = full_screen,
        on_view: Callable[[View], None] = lambda _: None,
        clock: Time | None = None,
        advisor: Advisor | None = None,
    ) -> None:
        self._settings, self._data, self._wires = Stack.of(settings), data, wires
        self._config = config = self._settings.config
        self._open_monitor, self._on_view = open_monitor, on_view
        self._clock, self._advisor = clock or RealTime(), advisor or LabClient()
        self._systemd = Systemd()
        self._inbox = Inbox(self._clock.now, self._clock.wake)
        self._words = owners_words(config, data)
        self._shown: View | None = None
        self._stopping = self._awaiting = False
        self.has_played = False
        """Whether coins may have moved."""
        self.wants_setup = self.wants_restart = False
        self._host = Computer(config, data, self._start_again)

    def stop(self) -> None:
        """Ends `run`. It may be called from any thread, or a signal handler."""
        self._stopping = True
        self._clock.wake()

    def run(self, odds_check: Future[None] | None = None) -> None:
        """Opens the devices, the screen and the books, and plays until it is stopped.

        The books come last, so that a cabinet that cannot work makes none. No coin moves before they are open.
        """
        with ExitStack() as opened:
            opened.enter_context(stopped_by_signals(self.stop))
            opened.callback(self._advisor.close)
            opened.callback(self._clock.close)
            self._devices = connect(self._config, self._wires, self._clock, self._hear)
            self._front = Front(self._devices, self._config.screen.enabled)
            opened.callback(self._go_dark)
            if self._open_monitor:
                self._front.monitor = opened.enter_context(closing(self._open_monitor(self._config)))
            if odds_check and not self._await(odds_check, _SOLVING):
                return
            trouble = ""
            if self._host.restorer.is_due:
                if not self._await(restored := self._host.run(self._host.restorer.finish), _RESTORING):
                    return
                trouble = error_line(failure, self._words) if (failure := restored.result()) else ""
            self._show_progress(self._words.say("Checking the books."))
            try:
                with closing(Books(self._data, "real", time.time)) as books:
                    self._play(books, trouble)
            except BooksError as error:
                if not self._systemd.present:
                    raise
                log.error("%s", error)
                self._stay_locked(f"{trouble} {error_line(error, self._words)}".strip())

    def _start_again(self) -> None:
        self.wants_restart = True
        self.stop()

    def _await(self, work: Future[Any], progress: str) -> bool:
        """Shows that the work goes on, and raises its error. False if the cabinet is stopped first."""
        began, self._awaiting = self._clock.now(), True
        while not work.done():
            if not self._goes_on():
                return False
            due = self._show_progress(self._words.say(progress, seconds=round(self._clock.now() - began)))
            self._clock.sleep(due - self._clock.now())
        self._awaiting = False
        work.result()
        return True

    def _play(self, books: Books, notice: str) -> None:
        controller = start_controller(self._settings, books, Chance(), self._advisor, self._host, self._clock.now())
        controller.dialogue.notify(notice)
        if not books.commits:
            controller.cabinet.tilts.add(Tilt.NEW_BOOKS)
        # Whoever chooses the first PIN holds the cabinet, so it does not play until that is done.
        needs_pin = not (self._config.panel.key or controller.cabinet.lock.has_pin)
        controller.cabinet.tilts.change_condition(Tilt.NO_PIN, needs_pin)
        remember_wiring(self._data, self._config)
        self.has_played = True
        loop = Loop(controller, books, self._devices, self._inbox, self._advisor)
        with ExitStack() as beside:
            try:
                loop.step()
                self._show(loop.view)
                self._front.prepare(controller.visit.menu.previews())
                self._systemd.ready("Running")
                beside.enter_context(automatic_backups(self._host.store, self._inbox.report_damaged_books))
                beside.enter_context(answering_the_page(loop))
                while self._goes_on():
                    if loop.due:
                        loop.step()
                        self.wants_setup = loop.view.state == SETUP_CHOSEN
                    self._clock.sleep(min(self._show(loop.view), loop.wake_at) - self._clock.now())
            finally:
                self._stopping = True
                loop.shut_down()
            self._systemd.stopping()
            self._count_last_coins(loop)
            loop.sign_off()

    def _count_last_coins(self, loop: Loop) -> None:
        """Books the coins that are already falling, in or out. Nothing new may start."""
        loop.devices = replace(loop.devices, acceptor=None, hopper=None)
        began, saved = self._clock.now(), loop.cabinet.saved
        while self._clock.now() - began < (LAST_COUNT_SECONDS if saved.ticket or saved.pulses else STOP_SECONDS):
            self._clock.sleep(RESTING_NAP)
            if self._inbox.waiting:
                loop.step()

    def _stay_locked(self, trouble: str) -> None:
        """Offers the rescue, with the books left free for `moes restore`. Once they change, systemd starts us anew."""
        folder, waiting = Folder(self._data), self._inbox.waiting
        found = _fingerprint(folder)
        guard = self._host.restorer.guard()
        rescue = Rescue(trouble, self._config.panel, self._words, self._host, guard, self._clock.now())
        self._systemd.ready(f"Locked: {trouble}")
        while self._goes_on() and _fingerprint(folder) == found:
            while waiting:
                happened_at, event = waiting.popleft()
                rescue.handle(event, happened_at, self._clock.now())
            rescue.tick(self._clock.now())
            self._clock.sleep(self._show(rescue.view()) - self._clock.now())
        self._systemd.stopping()

    def _hear(self, event: Event) -> None:
        """Queues a device's event. While the cabinet cannot play, one that would begin something is dropped."""
        begins_something = isinstance(event, (*PEOPLE, HopperReady))
        if begins_something and (self._stopping or self._awaiting):
            return
        self._inbox.put(event)

    def _goes_on(self) -> bool:
        """Whether to keep running. While it does, it feeds the watchdog; a dead thread is an error."""
        if self._stopping or self.wants_setup or self._front.closed:
            return False
        for thread, alive in (("devices'", self._clock.alive), ("GPIO input", self._wires.edges_alive())):
            if not alive:
                raise MoesError(f"The {thread} thread has stopped, so the cabinet has too. Start it again.")
        self._systemd.feed_watchdog(self._clock.now())
        return True

    def _show(self, view: View) -> float:
        """Shows a view of the books, and returns when to call again."""
        due = self._front.show(view, self._clock.now())
        if view != self._shown:
            self._shown = view
            self._on_view(view)
        if view.words.language != self._words.language:
            self._words = view.words
            remember_language(view.words, self._data)
        return due

    def _show_progress(self, progress: str) -> float:
        return self._front.show(starting_view(progress, self._words), self._clock.now())

    def _go_dark(self) -> None:
        self._front.go_dark()
        sent_by = self._clock.now() + STOP_SECONDS
        while self._clock.now() < sent_by:
            self._clock.sleep(RESTING_NAP)


def _fingerprint(folder: Folder) -> object:
    """Changes when the books do, or when their disk takes writes again."""
    try:
        status = folder.books.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, disk_trouble(folder.path)
