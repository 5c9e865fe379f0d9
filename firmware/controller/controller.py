"""The controller: events in, a view and device commands out."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from msgspec.structs import replace

from firmware.cabinet.timekeeper import Timekeeper
from firmware.controller import states
from firmware.controller.coins.device_words import doubt_words, notice_words
from firmware.controller.coins.tilts import BooksTrouble
from firmware.controller.context import Context
from firmware.controller.machine import Machine, Transition, TransitionTable
from firmware.controller.presenter import PLAY_BUTTON, present
from firmware.controller.service.jobs import WORKING
from firmware.controller.service.tables import TABLES as SERVICE_TABLES
from firmware.controller.states import Signal
from firmware.controller.view import Sound, View
from firmware.controller.visit import boards, idle, interruptions, modes, pace, prompts, shortcuts
from firmware.controller.visit.games import game_table
from firmware.controller.visit.menu import visit_table
from hal import events

# After a skip the lever must be left alone for this long, so that no amount of mashing starts another round.
LEVER_REST = 0.5
REPEAT_AFTER, REPEAT_EVERY, LONG_PRESS = 0.5, 0.12, 3.0
LONGEST_HOLD = 30.0  # longer than this, the button is stuck
_NOTHING_THERE = {
    states.TILT: "The cabinet cannot play until the tilt is cleared.",
    states.PAYING: "One moment: the hopper is still paying.",
}


def tables(context: Context) -> Iterator[TransitionTable[Context]]:
    games = list(context.games.values())
    yield from (visit_table(games), *(game_table(game, context) for game in games), interruptions.table(games))
    yield from (prompts.TABLE, idle.TABLE, *SERVICE_TABLES)
    yield from (boards.TABLE, shortcuts.table(games), pace.table(games), modes.table(games))


@dataclass
class Hold:
    """A button that is still down. It repeats its row if it has one, and is otherwise a long press."""

    button: int
    row: Transition[Context] | None
    since: float
    due_at: float
    on_release: Transition[Context] | None = None


class Controller:
    """The cabinet's logic. It turns each event into a row of the machine, and touches no disk and no device."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._timekeeper = Timekeeper(
            context.house_rules,
            context.saved.scores.boards,
            context.ledger,
            lambda: context.host.local_time(),
            context.now,
        )
        context.apply_settings()
        self.machine = self._build_machine()
        self._hold: Hold | None = None
        self._idle, self._pacer = idle.IdleTimer(context), pace.Pacer(context)
        context.ledger.note("start", "", "The cabinet started.")
        self.signal(Signal.STARTED)

    def handle(self, event: events.Event, happened_at: float, now: float) -> None:
        """Acts on one event. Nothing of what it does may be shown until the loop has committed it.

        `happened_at` is when the driver saw the event, and `now` when the loop got to it. They differ after a slow
        commit: timers that were due before the event fire first, and a press made during a spin stays ignored.
        """
        context = self.context
        self.tick(min(happened_at, now))
        context.now = now
        match event:
            case events.ButtonPressed() | events.LeverPulled() | events.Typed():
                self._on_input(event, happened_at)
            case events.ButtonReleased():
                hold, self._hold = self._hold, None
                if hold and hold.on_release and hold.on_release is self.machine.buttons()[0]:
                    self._press(hold.on_release, Sound.BUTTON)
            case events.KeyTurned():
                context.ledger.note("audit", "key", "The key was turned.")
                context.navigation.signals.append(Signal.KEY)
            case events.FaultChanged(fault, present) | BooksTrouble(fault, present):
                if fault == events.Fault.DOOR_OPEN and present != (fault in context.tilts.conditions):
                    context.ledger.note("audit", "door", f"The door was {'opened' if present else 'shut'}.")
                context.tilts.change_condition(fault, present)
            case events.CautionChanged(caution, present):
                context.cautions = context.cautions | {caution} if present else context.cautions - {caution}
            case events.Doubt(device, coins):
                (context.payouts if device == "hopper" else context.intake).doubt(coins, doubt_words(event))
            case events.Notice(device):
                context.ledger.note("device", device, notice_words(event))
            case events.CoinsIn():
                context.intake.on_coins(event)
            case events.PulseTrain():
                context.intake.on_pulses(event)
            case events.CoinLineEdge():
                context.intake.edges.append(event)
            case events.HopperReady():
                context.payouts.on_ready(event)
            case events.CoinsOut():
                context.payouts.on_coins(event, now)
            case events.StrayCoins():
                context.payouts.on_stray_coins(event, now)
        self._follow_signals()

    def tick(self, now: float) -> None:
        """Lets time pass: ends the motion, and fires what is due."""
        context, presentation = self.context, self.context.presentation
        context.now = now = max(now, context.now)
        if presentation.motion and now >= presentation.changes_at:
            presentation.reveal(now)
            self._idle.touch()
        self._idle.tick()
        self._pacer.tick()
        context.cashier.tick(now)
        self._timekeeper.tick(now)
        if self._hold and now >= self._hold.due_at:
            self._on_hold(self._hold)
        self._follow_signals()
        if (row := self.machine.timer()) and self._due_at(row) <= now:
            self._act(row)
            self._follow_signals()

    def signal(self, signal: Signal) -> None:
        self.context.navigation.signals.append(signal)
        self._follow_signals()

    @property
    def wake_at(self) -> float:
        """When the view or the state will next change by itself."""
        if self.context.presentation.is_busy(self.context.now):
            return self.context.presentation.changes_at
        row = self.machine.timer()
        hold = self._hold.due_at if self._hold else inf
        return min(
            self._due_at(row) if row else inf,
            self._idle.wake_at,
            self._timekeeper.wake_at,
            hold,
            self.context.cashier.wake_at,
        )

    @property
    def at_rest(self) -> bool:
        """Nothing moves, nothing is being paid, and no round goes on by itself."""
        context, saved = self.context, self.context.saved
        if context.presentation.is_busy(context.now):
            return False
        if (context.payouts.under_way or saved.pulses) and events.Fault.HOPPER_LINK not in saved.tilts:
            return False
        return context.state.screen not in (context.visit.playing, states.PAYING, WORKING) or not self.machine.timer()

    def view(self) -> View:
        view = present(self.context, self.machine)
        return replace(view, notice=self._idle.warning or view.notice)

    def _build_machine(self) -> Machine[Context]:
        context = self.context
        return Machine(tables(context), context.navigation, context.config.panel, context)

    def _due_at(self, timer: Transition[Context]) -> float:
        context = self.context
        return max(context.navigation.entered_at, context.presentation.ignore_presses_until) + (timer.after or 0)

    def _on_input(self, event: events.Event, happened_at: float) -> None:
        context, presentation = self.context, self.context.presentation
        warned = self._idle.warning
        self._idle.touch()
        self._hold = None
        if happened_at < presentation.ignore_presses_until and not context.state.service:
            if event == (events.LeverPulled() if context.config.panel.lever else events.ButtonPressed(PLAY_BUTTON)):
                presentation.ignore_presses_until = max(context.now + LEVER_REST, presentation.earliest_press)
                presentation.reveal(context.now)
            return
        presentation.notice = ""
        if isinstance(event, events.Typed):
            if row_id := prompts.read_typed(context, event.text):
                self._act(self.machine.row(row_id))
        elif isinstance(event, events.ButtonPressed):
            row = self.machine.buttons()[event.number - 1]
            acts = not warned or (row and row.id == "leave")  # "press any button" must not hit on 20
            # Nor must an attendant who is holding it for the PIN.
            may_be_pin = event.number == 1 and not context.config.panel.key and row and not row.repeats
            waits = may_be_pin and context.game_at(context.state.screen)
            if acts and not waits:
                self._press(row, Sound.BUTTON)
            if row and row.repeats:
                self._hold = Hold(event.number, row, happened_at, happened_at + REPEAT_AFTER)
            elif event.number == 1:
                self._hold = Hold(1, None, happened_at, happened_at + LONG_PRESS, row if acts and waits else None)
        else:
            self._press(self.machine.lever(), Sound.LEVER)

    def _on_hold(self, hold: Hold) -> None:
        now, self._hold = self.context.now, None
        if hold.row is None:
            self.context.navigation.signals.append(Signal.LONG_PRESS)
        elif self.machine.buttons()[hold.button - 1] is hold.row and now - hold.since < LONGEST_HOLD:
            self._hold, hold.due_at = hold, now + REPEAT_EVERY
            self._idle.touch()
            self._press(hold.row, Sound.BUTTON)

    def _press(self, row: Transition[Context] | None, sound: Sound) -> None:
        context, screen = self.context, self.context.state.screen
        nothing_there = _NOTHING_THERE.get(screen, "That does nothing here. Press a lit button.")
        if reason := row.refusal(context) if row else nothing_there:
            context.presentation.notice, context.navigation.entered_at = reason, context.now
            if screen == states.ATTRACT:
                context.navigation.page_index = 0  # a slide's jackpot beside a refused pull could pass for a win
            context.presentation.sound(Sound.REFUSAL)
        elif row:
            context.presentation.sound(sound)
            self._act(row)

    def _act(self, row: Transition[Context]) -> None:
        """Fires a row of the screen on show, in place of its notice and its result."""
        presentation = self.context.presentation
        keys = self.view().keys if row.targets and not self.context.state.service else ()
        presentation.outcome, presentation.notice = None, ""
        self._pacer.before_row()
        self._fire(row)
        self._pacer.after_row()
        if presentation.motion and keys:
            presentation.keys_before_motion = keys

    def _follow_signals(self) -> None:
        context = self.context
        while True:
            if context.apply_settings():
                self.machine = self._build_machine()
            context.payouts.order()
            if context.navigation.signals:
                signal = context.navigation.signals.popleft()
                self._idle.touch()
                if row := self.machine.listener(signal):
                    self._fire(row)
            elif row := self.machine.listener(Signal.CHANGED):
                self._fire(row)
            else:
                return

    def _fire(self, row: Transition[Context]) -> None:
        context = self.context
        self.machine.fire(row, context.now)
        screen = context.state.visit
        context.visit.playing = screen if context.game_at(screen) else ""
