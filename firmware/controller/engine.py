"""The button engine, which runs the visit, the service menu, the set-up and the rescue."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from firmware.controller import prompts
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Machine, Row, Screens
from firmware.controller.states import Signal
from firmware.controller.view import Balances, Key, Mood, Sound, View
from hal import events

REPEAT_AFTER, REPEAT_EVERY, LONG_PRESS = 0.5, 0.12, 3.0
LONGEST_HOLD = 30.0  # longer than this, the button is stuck
PIN_BUTTON = 1  # a long press of it asks for the PIN

Press = events.ButtonPressed | events.LeverPulled | events.Typed


@dataclass
class _Hold:
    """A button that is still down. It repeats its row if it has one, and is otherwise a long press."""

    button: int
    since: float
    due_at: float
    repeating: Row | None = None
    on_release: Row | None = None


class Engine:
    """Turns presses, timers and signals into rows of a machine, and the machine's state into a view."""

    def __init__(self, dialogue: Dialogue, screens: Iterable[Screens]) -> None:
        self.dialogue = dialogue
        self.machine = Machine(screens, dialogue.navigation, dialogue.panel)
        self._hold: _Hold | None = None

    def handle(self, event: events.Event, happened_at: float, now: float) -> None:
        """Acts on one event.

        `happened_at` is when the driver saw the event, and `now` when the loop got to it. They differ after a slow
        commit: timers that were due before the event fire first, and a press made during a spin stays ignored.
        """
        self.tick(min(happened_at, now))
        self._set_time(now)
        match event:
            case events.ButtonPressed() | events.LeverPulled() | events.Typed():
                self._hold = None
                self._on_press(event, happened_at)
            case events.ButtonReleased():
                self._on_release()
            case events.KeyTurned():
                self._on_key()
            case _:
                self._on_other(event)
        self._follow_signals()

    def tick(self, now: float) -> None:
        """Lets time pass, and fires what is due."""
        self._set_time(max(now, self.dialogue.now))
        self._keep_time()
        if self._hold and self.dialogue.now >= self._hold.due_at:
            self._on_hold(self._hold)
        self._follow_signals()
        if (row := self.machine.timer()) and self._due_at(row) <= self.dialogue.now:
            self._act(row)
            self._follow_signals()

    def signal(self, signal: Signal) -> None:
        self.dialogue.signal(signal)
        self._follow_signals()

    @property
    def wake_at(self) -> float:
        """When the view or the state will next change by itself."""
        timer = self.machine.timer()
        return min(self._due_at(timer) if timer else inf, self._hold.due_at if self._hold else inf)

    def view(self) -> View:
        """Returns the screen on top and its keys, with no money beside them."""
        dialogue, screen, prompt = self.dialogue, self.dialogue.state.screen, self.dialogue.navigation.prompt
        return View(
            state=screen,
            mood=Mood.SERVICE,
            page=self.machine.pages[screen](),
            keys=tuple(map(self._key, self.machine.buttons())),
            lever=self._key(self.machine.lever()),
            has_lever=dialogue.panel.lever,
            balances=Balances(None, 0, 0, known=False),
            notice=dialogue.presentation.notice,
            cue=dialogue.presentation.cue,
            question=prompt.question.how_to_type(prompt.value, dialogue.words) if prompt else (),
            words=dialogue.words,
        )

    # A subclass adds its own behaviour in the next six methods.

    def _set_time(self, now: float) -> None:
        self.dialogue.now = now

    def _keep_time(self) -> None:
        """Does whatever else falls due as time passes."""

    def _on_key(self) -> None:
        self.dialogue.signal(Signal.KEY)

    def _on_other(self, event: events.Event) -> None:
        """Takes an event that does not come from the controls."""

    def _before_signal(self) -> None:
        """Brings the world up to date before the machine looks for a row that is waiting on it."""

    def _waits_for_release(self, button: int, row: Row) -> bool:
        """Says whether the row fires only when the button comes up, so that a long press does not fire it."""
        return False

    def _on_press(self, event: Press, happened_at: float) -> None:
        self.dialogue.notify("")
        match event:
            case events.Typed(text):
                if row_id := prompts.read_typed(self.dialogue, text):
                    self._act(self.machine.row(row_id))
            case events.LeverPulled():
                self._press(self.machine.lever(), Sound.LEVER)
            case events.ButtonPressed(button):
                self._on_button(button, self.machine.buttons()[button - 1], happened_at)

    def _on_button(self, button: int, row: Row | None, happened_at: float) -> None:
        if row and row.repeats:
            self._hold = _Hold(button, happened_at, happened_at + REPEAT_AFTER, repeating=row)
        else:
            self._watch_for_long_press(button, happened_at)
        if self._hold and row and self._waits_for_release(button, row):
            self._hold.on_release = row
        else:
            self._press(row, Sound.BUTTON)

    def _watch_for_long_press(self, button: int, happened_at: float) -> None:
        if button == PIN_BUTTON:
            self._hold = _Hold(button, happened_at, happened_at + LONG_PRESS)

    def _on_release(self) -> None:
        hold, self._hold = self._hold, None
        if hold and hold.on_release and hold.on_release is self.machine.buttons()[hold.button - 1]:
            self._press(hold.on_release, Sound.BUTTON)

    def _on_hold(self, hold: _Hold) -> None:
        now, self._hold = self.dialogue.now, None
        if hold.repeating is None:
            self.dialogue.signal(Signal.LONG_PRESS)
        elif self.machine.buttons()[hold.button - 1] is hold.repeating and now - hold.since < LONGEST_HOLD:
            self._hold, hold.due_at = hold, now + REPEAT_EVERY
            self._press(hold.repeating, Sound.BUTTON)

    def _press(self, row: Row | None, sound: Sound) -> None:
        if row is None:
            self._refuse(self._nothing_there())
        elif reason := row.refusal():
            self._refuse(reason)
        else:
            self.dialogue.presentation.sound(sound)
            self._act(row)

    def _nothing_there(self) -> str:
        return self.dialogue.words.say("That does nothing here. Press a lit button.")

    def _refuse(self, reason: str) -> None:
        self.dialogue.notify(reason)
        self.dialogue.navigation.entered_at = self.dialogue.now
        self.dialogue.presentation.sound(Sound.REFUSAL)

    def _act(self, row: Row) -> None:
        """Fires a row of the screen on show, in place of its notice."""
        self.dialogue.notify("")
        self._fire(row)

    def _fire(self, row: Row) -> None:
        self.machine.fire(row, self.dialogue.now)

    def _follow_signals(self) -> None:
        """Fires the rows that listen for the signals sent, and then those that wait on a condition."""
        signals = self.dialogue.navigation.signals
        while True:
            self._before_signal()
            signal = signals.popleft() if signals else Signal.CHANGED
            if row := self.machine.listener(signal):
                self._fire(row)
            elif signal is Signal.CHANGED:
                return

    def _due_at(self, timer: Row) -> float:
        dialogue = self.dialogue
        return max(dialogue.navigation.entered_at, dialogue.presentation.ignore_presses_until) + (timer.after or 0)

    def _key(self, row: Row | None) -> Key | None:
        if row is None:
            return None
        label = self.dialogue.words.say(row.label) if isinstance(row.label, str) else row.label()
        return Key(row.id, label, lit=not row.refusal())
