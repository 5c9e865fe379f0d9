"""The controller: the button engine with the visit and the service menu on it, as a client of the cabinet."""

from collections.abc import Iterator

from firmware.cabinet.activity import Activity, Happening
from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.desk import Desk
from firmware.controller import states
from firmware.controller.dialogue import Dialogue
from firmware.controller.engine import PIN_BUTTON, Engine, Press
from firmware.controller.game import Advisor
from firmware.controller.machine import Machine, Row, Screens
from firmware.controller.prompts import prompt_screens
from firmware.controller.service.service import ServiceScreens
from firmware.controller.service.waiting import WORKING
from firmware.controller.settings import GameTypes
from firmware.controller.states import Signal
from firmware.controller.view import Sound, View
from firmware.controller.views import cabinet_view
from firmware.controller.visit.games import Games
from firmware.controller.visit.visit import VisitScreens
from firmware.money.history import History
from firmware.words import Words
from hal import events

PLAY_BUTTON = 3  # does the lever's work where there is no lever
# After a skip the lever must be left alone for this long, so that no amount of mashing starts another round.
LEVER_REST = 0.5
_ACTIVITIES = {"": Activity.PLAY, states.COIN_TEST: Activity.COIN_TEST, states.HOPPER_TEST: Activity.HOPPER_TEST}


class Controller(Engine):
    """Adds to the engine what a playing cabinet needs: animations, idling, and the cabinet's own news.

    It touches no disk and no device, and nothing of what it does may be shown until the loop has committed it.
    """

    def __init__(self, cabinet: Cabinet, history: History, advisor: Advisor, game_types: GameTypes) -> None:
        self.cabinet, self.desk, self._config = cabinet, Desk(cabinet), cabinet.config
        dialogue = self.dialogue = Dialogue(cabinet.config.panel, self._words(), cabinet.now)
        self.games = Games(game_types, dialogue, cabinet, advisor)
        self.visit = VisitScreens(dialogue, cabinet, self.games)
        self.service = ServiceScreens(dialogue, cabinet, self.desk, history, game_types)
        super().__init__(dialogue, self._screens())

    @property
    def wake_at(self) -> float:
        if self.dialogue.presentation.is_busy(self.dialogue.now):
            return self.dialogue.presentation.changes_at
        return min(super().wake_at, self.visit.idle.wake_at, self.cabinet.wake_at)

    @property
    def at_rest(self) -> bool:
        """Whether nothing moves, nothing is being paid, and no round goes on by itself."""
        cabinet, dialogue = self.cabinet, self.dialogue
        if dialogue.presentation.is_busy(dialogue.now):
            return False
        coins_are_moving = cabinet.payouts.under_way or cabinet.saved.pulses
        if coins_are_moving and events.Fault.HOPPER_LINK not in cabinet.tilts.codes:
            return False
        may_go_on = dialogue.state.screen in (cabinet.saved.visit.playing, states.PAYING, WORKING)
        return not (may_go_on and self.machine.timer())

    def view(self) -> View:
        return cabinet_view(super().view(), self.dialogue, self.cabinet, self.visit)

    def _screens(self) -> Iterator[Screens]:
        saved = self.cabinet.saved
        yield from self.visit.screens()
        yield from prompt_screens(self.dialogue, lambda: saved.recent_names, saved.remember_name)
        yield from self.service.screens()

    def _words(self) -> Words:
        return Words(self._config.bar.language, self._config.bar.currency)

    def _set_time(self, now: float) -> None:
        self.dialogue.now = self.cabinet.now = now

    def _keep_time(self) -> None:
        now, presentation = self.dialogue.now, self.dialogue.presentation
        if presentation.motion and now >= presentation.changes_at:
            presentation.reveal(now)
            self.visit.idle.touch()
        self.visit.idle.tick()
        self.visit.rounds.count_minutes()
        self.cabinet.tick(now)

    def _on_key(self) -> None:
        self.cabinet.turn_key()
        super()._on_key()

    def _on_other(self, event: events.Event) -> None:
        self.cabinet.on_device_event(event)

    def _before_signal(self) -> None:
        cabinet, state = self.cabinet, self.dialogue.state
        activity = _ACTIVITIES.get(state.service, Activity.SERVICE)
        cabinet.set_activity(activity, visitor_is_away=state.visit == states.ATTRACT)
        cabinet.settle()
        if cabinet.config is not self._config:
            self._follow_settings()
        while cabinet.happenings:
            self._tell_of(cabinet.happenings.popleft())
        if self.dialogue.navigation.signals:
            self.visit.idle.touch()

    def _follow_settings(self) -> None:
        before, self._config = self._config, self.cabinet.config
        if self._config != before:
            self.dialogue.words = self._words()
            self.games.rebuild()
            self.machine = Machine(self._screens(), self.dialogue.navigation, self.dialogue.panel)

    def _tell_of(self, happening: Happening) -> None:
        dialogue = self.dialogue
        match happening:
            case Happening.COIN_HEARD:
                dialogue.presentation.sound(Sound.COIN_IN)
                dialogue.notify("")
            case Happening.COIN_UNREAD:
                dialogue.notify(
                    dialogue.words.say("A coin could not be read. If you lost one, tell the bar: it is in the log.")
                )
            case Happening.CREDIT_ADDED:
                dialogue.signal(Signal.COIN)
            case Happening.TILTED:
                dialogue.presentation.sound(Sound.TILT)
            case Happening.SENT_AWAY:
                dialogue.signal(Signal.SENT_AWAY)

    def _on_press(self, event: Press, happened_at: float) -> None:
        dialogue = self.dialogue
        was_warned = bool(self.visit.idle.warning)
        self.visit.idle.touch()
        if happened_at < dialogue.presentation.ignore_presses_until and not dialogue.state.service:
            self._skip_animation(event)
        elif was_warned and isinstance(event, events.ButtonPressed) and not self._is_leave(event.number):
            # The warning says "press any button", and that must not hit on 20.
            dialogue.notify("")
            self._watch_for_long_press(event.number, happened_at)
        else:
            super()._on_press(event, happened_at)

    def _skip_animation(self, event: Press) -> None:
        """Only the lever skips. Any other press during an animation is dropped."""
        now, presentation = self.dialogue.now, self.dialogue.presentation
        if event == (events.LeverPulled() if self.dialogue.panel.lever else events.ButtonPressed(PLAY_BUTTON)):
            presentation.ignore_presses_until = max(now + LEVER_REST, presentation.earliest_press)
            presentation.reveal(now)

    def _is_leave(self, button: int) -> bool:
        row = self.machine.buttons()[button - 1]
        return row is not None and row.id == "leave"

    def _waits_for_release(self, button: int, row: Row) -> bool:
        """An attendant who holds the button for the PIN must not play the visitor's hand with it."""
        may_ask_for_pin = button == PIN_BUTTON and not self.dialogue.panel.key and not row.repeats
        return may_ask_for_pin and self.games.at(self.dialogue.state.screen) is not None

    def _nothing_there(self) -> str:
        match self.dialogue.state.screen:
            case states.TILT:
                return self.dialogue.words.say("The cabinet cannot play until the tilt is cleared.")
            case states.PAYING:
                return self.dialogue.words.say("One moment: the hopper is still paying.")
        return super()._nothing_there()

    def _press(self, row: Row | None, sound: Sound) -> None:
        self.visit.idle.touch()
        super()._press(row, sound)

    def _refuse(self, reason: str) -> None:
        super()._refuse(reason)
        if self.dialogue.state.screen == states.ATTRACT:
            self.dialogue.first_page()  # a slide's jackpot beside a refused pull could pass for a win

    def _act(self, row: Row) -> None:
        presentation = self.dialogue.presentation
        may_start_motion = row.targets and not self.dialogue.state.service
        keys = self.view().keys if may_start_motion else ()
        presentation.outcome = None
        self.visit.rounds.before_row()
        super()._act(row)
        self.visit.rounds.after_row()
        if presentation.motion and keys:
            presentation.keys_before_motion = keys

    def _fire(self, row: Row) -> None:
        super()._fire(row)
        screen = self.dialogue.state.visit
        self.cabinet.saved.visit.playing = screen if self.games.at(screen) else ""
