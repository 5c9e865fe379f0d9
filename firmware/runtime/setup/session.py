"""When the set-up is offered, and running it from the offer to the saved result."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, closing

import msgspec

from firmware.cabinet.saved import Saved
from firmware.cabinet.tilts import Tilt
from firmware.config.schema import Config
from firmware.controller.view import Page, View
from firmware.errors import MoesError
from firmware.money.audit import read_books
from firmware.money.folder import Folder
from firmware.runtime.front import Monitor
from firmware.runtime.real_time import Time, stopped_by_signals
from firmware.runtime.setup.dialogue import AbandonedError, Dialogue
from firmware.runtime.setup.listener import Listener
from firmware.runtime.setup.outputs import Outputs
from firmware.runtime.setup.steps import Steps
from firmware.runtime.setup.store import CabinetSettings
from firmware.runtime.systemd import Systemd
from hal.drivers.driver import Wires

OFFER_SECONDS = 20

log = logging.getLogger(__name__)


def is_new(settings: CabinetSettings) -> bool:
    """Whether nobody has yet put the cabinet to work. Later on, whoever ran the set-up could choose the key."""
    folder = Folder(settings.data)
    if settings.store.result.exists():
        return False
    if not (folder.books.exists() or folder.witness_file.exists()):
        return True
    try:
        with read_books(folder) as books:
            return Tilt.NEW_BOOKS in msgspec.json.decode(books.head.state, type=Saved).tilts
    except (MoesError, msgspec.DecodeError):
        return False


class Setup:
    """One run of the set-up, on wires of which nothing is known yet."""

    def __init__(
        self, settings: CabinetSettings, wires: Wires, clock: Time, open_monitor: Callable[[Config], Monitor]
    ) -> None:
        self._settings, self._wires, self._clock = settings, wires, clock
        self._outputs, self._systemd = Outputs(wires, clock, open_monitor), Systemd()
        self.stopped = False
        """Whether the cabinet was told to stop meanwhile."""

    def run(self, *, asked_for: bool) -> None:
        config, outputs = self._settings.read(), self._outputs
        with ExitStack() as opened:
            opened.enter_context(stopped_by_signals(lambda: setattr(self, "stopped", True)))
            opened.callback(outputs.close)
            listener = opened.enter_context(closing(Listener(config, self._wires, self._clock)))
            opened.callback(self._clock.close)
            if listener.hears_anything:
                outputs.open_screen(config)
                outputs.open_reels(config)
            if not (outputs.has_screen or outputs.reels):
                if asked_for:
                    log.warning("The set-up needs a switch to hear, and a screen or LED reels to ask on.")
                return
            talk = Dialogue(listener, self._clock, self._show)
            try:
                if asked_for or _accepts_offer(talk):
                    self._ask(talk)
            except AbandonedError:
                log.info("The set-up was left unfinished, so the settings are as they were.")
            outputs.blank()
            self._clock.sleep(0.1)

    def _ask(self, talk: Dialogue) -> None:
        while True:
            steps = Steps(self._settings, self._wires, talk, self._outputs, self._clock.now)
            if steps.ask_all():
                self._settings.save(steps.changes)
                log.info("The set-up has saved what it learned in %s.", self._settings.store.result)
                return
            self._outputs.open_screen(self._settings.read())
            self._outputs.open_reels(self._settings.read())

    def _show(self, view: View) -> bool:
        self._outputs.show(view)
        self._systemd.keep_waiting(self._clock.now(), "In the set-up")
        self.stopped |= bool(self._outputs.monitor and self._outputs.monitor.closed)
        return not self.stopped


def _accepts_offer(talk: Dialogue) -> bool:
    talk.forget_presses()
    for left in range(OFFER_SECONDS, 0, -1):
        lines = ("It will learn your buttons, coin devices and LEDs.", f"Otherwise it starts as it is, in {left} s.")
        talk.tell(Page("Press any button to set up", lines))
        if talk.next_press(1):
            return True
    return False
