"""When the set-up is offered, and running it from the offer to the saved result."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, closing

import msgspec

from firmware.cabinet.saved import Saved
from firmware.cabinet.tilts import Tilt
from firmware.config.schema import Config
from firmware.config.values import SettingError
from firmware.controller.view import Page, Table, View
from firmware.errors import MoesError
from firmware.money.audit import read_books
from firmware.money.folder import Folder
from firmware.runtime.front import Monitor
from firmware.runtime.language import owners_words
from firmware.runtime.real_time import Time, stopped_by_signals
from firmware.runtime.setup.answers import Answers
from firmware.runtime.setup.coin_devices import CoinDevices
from firmware.runtime.setup.controls import Controls
from firmware.runtime.setup.displays import ask_about_leds, ask_about_screen
from firmware.runtime.setup.interview import AbandonedError, Interview, Option
from firmware.runtime.setup.listener import Listener
from firmware.runtime.setup.outputs import Outputs
from firmware.runtime.setup.store import CabinetSettings
from firmware.runtime.systemd import Systemd
from firmware.words import phrase
from firmware.words.settings import problem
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
            talk = Interview(listener, self._clock, owners_words(config, self._settings.data), self._show)
            try:
                if asked_for or _accepts_offer(talk):
                    self._ask(talk)
            except AbandonedError:
                log.info("The set-up was left unfinished, so the settings are as they were.")
            outputs.blank()
            self._clock.sleep(0.1)

    def _ask(self, talk: Interview) -> None:
        """Goes through the questions until the builder saves the answers."""
        outputs, has_pins = self._outputs, bool(self._wires.pins)
        while True:
            answers = Answers(self._settings)
            controls = Controls(talk, answers, has_pins)
            controls.ask()
            ask_about_screen(talk, answers, outputs)
            ask_about_leds(talk, answers, outputs, has_pins)
            CoinDevices(talk, answers, controls, self._wires, self._clock.now).ask()
            if _wants_them_saved(talk, answers):
                self._settings.save(answers.changes)
                log.info("The set-up has saved what it learned in %s.", self._settings.store.result)
                return
            outputs.open_screen(answers.before)
            outputs.open_reels(answers.before)

    def _show(self, view: View) -> bool:
        self._outputs.show(view)
        self._systemd.keep_waiting(self._clock.now(), "In the set-up")
        self.stopped |= bool(self._outputs.monitor and self._outputs.monitor.closed)
        return not self.stopped


def _wants_them_saved(talk: Interview, answers: Answers) -> bool:
    words = talk.words
    try:
        answers.tried()
    except SettingError as error:
        page = Page(words.say("That cannot work"), (problem(words, error.key, error.sentence),))
        talk.choose(page, Option("again", phrase("Start again")))
        return False
    table = Table(tuple((words.say(part), found) for part, found in answers.summary.items()))
    return talk.agree(Page(words.say("Is this your cabinet?"), table=table), phrase("Start again"), phrase("Save"))


def _accepts_offer(talk: Interview) -> bool:
    talk.forget_presses()
    for left in range(OFFER_SECONDS, 0, -1):
        lines = (
            talk.words.say("It will learn your buttons, coin devices and LEDs."),
            talk.words.say("Otherwise it starts as it is, in {seconds} s.", seconds=left),
        )
        talk.tell(Page(talk.words.say("Press any button to set up"), lines))
        if talk.next_press(1):
            return True
    return False
