"""The one loop that owns the state: events in, one commit, and only then the view, the devices and the answers."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

import msgspec
from msgspec.structs import replace

from firmware.cabinet.orders import Answer, Ordered, Refusal, Why
from firmware.cabinet.overview import Overview, overview_of
from firmware.cabinet.tilts import BooksTrouble, Tilt
from firmware.controller.controller import Controller
from firmware.controller.game import Advisor
from firmware.controller.states import Signal
from firmware.controller.view import Balances, Page, View
from firmware.controller.views import locked_view
from firmware.controller.visit.interruptions import tilt_page
from firmware.money.books import Books, WriteError
from firmware.money.folder import BooksError
from firmware.money.ledger import Journal
from firmware.words import Words
from firmware.words.log import log_line
from hal import events
from hal.interfaces import Devices

RETRY_SECONDS = 1.0
DISK_CHECK_SECONDS = 10.0
PEOPLE = (events.ButtonPressed, events.LeverPulled, events.Typed, events.KeyTurned)

log = logging.getLogger(__name__)


class Inbox:
    """Timestamped events and orders from any thread."""

    def __init__(self, now: Callable[[], float], wake: Callable[[], None] = lambda: None) -> None:
        self.now, self._wake = now, wake
        self.waiting: deque[tuple[float, events.Event]] = deque()

    def put(self, event: events.Event) -> None:
        self.waiting.append((self.now(), event))
        self._wake()

    def report_damaged_books(self) -> None:
        self.put(BooksTrouble(Tilt.BOOKS_DAMAGED, True))


class Loop:
    """The cabinet's main loop. Call `step` when the inbox has an event and at `wake_at`, then draw `view`."""

    def __init__(self, controller: Controller, books: Books, devices: Devices, inbox: Inbox, advisor: Advisor) -> None:
        self.controller, self.books, self.devices, self.inbox = controller, books, devices, inbox
        self.cabinet = cabinet = controller.cabinet
        self.wake_at = 0.0
        self.write_failing = False
        self._check_disk_at = 0.0
        self.advisor, self._lab_version = advisor, advisor.version
        self._unanswered: list[tuple[Future[Answer], Answer]] = []
        self._shown_owed = cabinet.saved.owed_now
        words = controller.dialogue.words
        self.view: View = locked_view(
            Page(words.say("Starting")), words, Balances(None, cabinet.cashier.purse.balance, 0)
        )
        self.overview = self._overview()
        """For other threads. It is renewed with each commit."""
        if devices.hopper:
            devices.hopper.start(cabinet.saved.ticket)
        if devices.acceptor:
            devices.acceptor.start(cabinet.saved.acceptor_mark)

    @property
    def due(self) -> bool:
        lab_has_answered = self.advisor.version != self._lab_version
        return bool(self.inbox.waiting) or self.inbox.now() >= self.wake_at or lab_has_answered

    @property
    def at_rest(self) -> bool:
        return not self.due and (self.write_failing or self.controller.at_rest)

    def step(self) -> None:
        """One turn: handles the waiting events, commits, and only then commands the devices and renews `view`."""
        now = self.inbox.now()
        self._lab_version = self.advisor.version
        self._check_disk(now)
        for _ in range(len(self.inbox.waiting)):
            happened_at, event = self.inbox.waiting.popleft()
            if isinstance(event, Ordered):
                self._take_order(event, now)
            elif not (self.write_failing and isinstance(event, PEOPLE)):
                self.controller.handle(event, happened_at, now)
        self.controller.tick(now)
        self._stop_what_must_stop()
        if self._commit():
            self._command_devices()
            self._show()
            self.overview = self._overview()
            self._answer()
            self.wake_at = min(self.controller.wake_at, self._check_disk_at)
        else:
            self._lock_up()
            self.wake_at = now + RETRY_SECONDS
        self.devices.lamps.light(tuple(bool(key and key.lit) for key in self.view.keys))

    def shut_down(self) -> None:
        """Leaves the devices harmless."""
        if self.devices.hopper:
            self.devices.hopper.stop()
        if self.devices.acceptor:
            self.devices.acceptor.accept(False, None)

    def sign_off(self) -> None:
        """Marks the run as having ended in order. The next start logs any that did not."""
        if not self.write_failing:
            self.cabinet.saved.running = False
            self._commit()

    def _overview(self) -> Overview:
        return overview_of(self.cabinet, self.controller.desk.proposals.waiting, self.books.commits, self.books.state)

    def _take_order(self, event: Ordered, now: float) -> None:
        if self.write_failing:
            event.answer.set_result(Refusal(Why.BOOKS_UNWRITABLE))
        else:
            self.controller.tick(now)
            self._unanswered.append((event.answer, self.controller.desk.give(event.order)))

    def _answer(self) -> None:
        while self._unanswered:
            future, answer = self._unanswered.pop(0)
            future.set_result(answer)

    def _check_disk(self, now: float) -> None:
        if now >= self._check_disk_at:
            self._check_disk_at = now + DISK_CHECK_SECONDS
            short = self.cabinet.config.books.min_free_mb * 1_000_000 - self.books.free_bytes()
            full = short > 0 and not self.books.folder.make_room(short)
            if full or Tilt.DISK_FULL in self.cabinet.tilts.codes:
                self.controller.handle(BooksTrouble(Tilt.DISK_FULL, full), now, now)

    def _stop_what_must_stop(self) -> None:
        """Stopping needs no commit, and must not wait for a slow card."""
        if self.devices.hopper and self.cabinet.payouts.must_stop:
            self.devices.hopper.stop()
        if self.devices.acceptor and not self.cabinet.intake.welcome:
            self.devices.acceptor.accept(False, None)

    def _commit(self) -> bool:
        ledger = self.cabinet.ledger
        state = msgspec.json.encode(self.cabinet.saved)
        try:
            if ledger.journal or state != self.books.state:
                self.books.commit(state, ledger.journal)
        except WriteError as error:
            if not self.write_failing:
                log.error("The books cannot be written: %s", error)
            self.write_failing = True
            return False
        if log.isEnabledFor(logging.INFO):
            for note in ledger.journal.notes:
                log.info("%s %s: %s", note.kind, note.code, log_line(note, Words(currency=self.view.words.currency)))
        ledger.journal, self.write_failing = Journal(), False
        return True

    def _lock_up(self) -> None:
        """What is uncommitted stays in memory, unshown, and goes into the first commit that succeeds."""
        self.cabinet.tilts.add(Tilt.WRITE_FAILED)
        self.overview = replace(self.overview, tilts=self._overview().tilts)
        self.controller.signal(Signal.BOOKS_UNWRITABLE)
        self.shut_down()
        balances, words = self.view.balances, self.view.words
        self.view = locked_view(tilt_page(words, [Tilt.WRITE_FAILED], self._shown_owed, balances.game), words, balances)

    def _command_devices(self) -> None:
        cabinet, devices = self.cabinet, self.devices
        if devices.hopper:
            cabinet.payouts.command(devices.hopper)
        if devices.acceptor:
            devices.acceptor.accept(cabinet.intake.welcome, cabinet.saved.acceptor_mark)
            devices.acceptor.watch(cabinet.intake.testing)
            devices.acceptor.adjust(cabinet.config.acceptor)
        if devices.reels:
            devices.reels.adjust(cabinet.config.leds)
        if cabinet.job:
            cabinet.job.begin()

    def _show(self) -> None:
        self._shown_owed = self.cabinet.saved.owed_now
        try:
            self.view = self.controller.view()
        except BooksError as error:
            # Only the attendant's recall reads old pages.
            log.error("%s", error)
            self.controller.signal(Signal.BOOKS_UNREADABLE)
            self.inbox.report_damaged_books()
