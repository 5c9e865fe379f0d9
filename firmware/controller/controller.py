"""One event in; a view and device commands out. It touches no disk and no device itself."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from firmware.controller import coins_in, coins_out, prompts, states
from firmware.controller.context import Bench, Context
from firmware.controller.idle import IdleTimer
from firmware.controller.leave import LEAVE_LABEL, leave
from firmware.controller.machine import Machine, Table, Transition
from firmware.controller.presenter import present
from firmware.controller.saved import Visit
from firmware.controller.service import checks, coins, menu, records
from firmware.controller.tilts import BooksTrouble, Tilt, change_condition, count_is_doubtful, raise_tilt, tilt_page
from firmware.controller.view import Key, Sound, View
from firmware.controller.visit import game_table, visit_table
from hal import events
from hal.interfaces import Ticket

# After a skip the lever must be left alone for this long, so that no amount of mashing starts another round.
LEVER_REST = 0.5


def _leave_in_tilt(context: Context) -> None:
    context.screen = leave(context)


TILT_TABLE = Table(
    {states.TILT: lambda c: tilt_page(c.saved.tilts, c.saved.payment.owed, c.balance, count_is_doubtful(c))},
    (Transition((states.TILT,), "leave", (), _leave_in_tilt, LEAVE_LABEL, 4, offered=lambda c: c.visit != Visit()),),
)


def tables(context: Context) -> Iterator[Table]:
    yield visit_table(context.games.values())
    yield from (game_table(game, context) for game in context.games.values())
    yield from (prompts.TABLE, TILT_TABLE, menu.TABLE, records.TABLE, coins.TABLE, checks.TABLE)


class Controller:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.machine = Machine(tables(context))
        self.wants_hopper_prepared = False
        self.ticket_to_dispense: Ticket | None = None
        """The two commands. The loop carries each out, and clears it, once the state behind it is committed."""
        self._preparing = False
        self._idle = IdleTimer(context)
        context.entered_at = context.now
        self._keys_before_motion: tuple[Key | None, ...] = ()
        self._resume()

    def handle(self, event: events.Event, happened_at: float, now: float) -> None:
        context = self.context
        self.tick(min(happened_at, now))
        context.now = now
        inserted = context.visit.inserted
        match event:
            case events.ButtonPressed() | events.LeverPulled() | events.Typed():
                self._on_input(event, happened_at)
            case events.KeyTurned():
                self._on_key()
            case events.FaultChanged(fault, present) | BooksTrouble(fault, present):
                change_condition(context, fault, present)
            case events.Doubt():
                coins_in.on_doubt(context, event)
            case events.CoinsIn():
                coins_in.on_coins_in(context, event)
            case events.PulseTrain():
                coins_in.on_pulses(context, event)
            case events.CoinLineEdge():
                context.bench.edges.append(event)
            case events.HopperReady():
                self._preparing = False
                self.ticket_to_dispense = coins_out.on_hopper_ready(context, event) or self.ticket_to_dispense
            case events.CoinsOut():
                coins_out.on_coins_out(context, event)
            case events.StrayCoins():
                coins_out.on_stray_coins(context, event)
        if context.visit.inserted != inserted:
            self._idle.touch()
        self._order_payout()

    def tick(self, now: float) -> None:
        """Lets time pass: ends the motion, and fires what is due."""
        context = self.context
        context.now = now = max(now, context.now)
        if context.motion and now >= context.deaf_until:
            self._reveal()
        self._idle.tick()
        if (timer := self.machine.timer(context)) and timer[0] <= now:
            self._fire(timer[1])
        self._order_payout()

    @property
    def wake_at(self) -> float:
        """When the view or the state will next change by itself."""
        context = self.context
        if context.motion or context.deaf_until > context.now:
            return context.deaf_until
        timer = self.machine.timer(context)
        return min(timer[0] if timer else inf, self._idle.wake_at)

    @property
    def at_rest(self) -> bool:
        """Nothing moves, nothing is being paid, and no round goes on by itself."""
        context, saved = self.context, self.context.saved
        if context.motion or context.deaf_until > context.now:
            return False
        if (saved.ticket or self._preparing or saved.pulses) and events.Fault.HOPPER_LINK not in saved.tilts:
            return False
        return context.state not in (context.visit.playing, states.PAYING) or not self.machine.timer(context)

    def view(self) -> View:
        context = self.context
        deaf = context.motion is not None or context.deaf_until > context.now
        view = present(context, self.machine, self._keys_before_motion if deaf else None)
        return replace(view, notice=self._idle.warning or view.notice)

    def _resume(self) -> None:
        context, saved = self.context, self.context.saved
        context.ledger.note("start", "", "The cabinet started.")
        saved.payment.fruitless = 0  # a dispense that a restart cut short is not the hopper's fault
        if saved.payment.owed or saved.visitors_ticket:
            context.screen = states.PAYING
        elif saved.visit != Visit():
            context.screen = saved.visit.playing or (states.RESULT if saved.visit.has_result else states.MENU)
        coins_in.finish_stored_train(context)
        if context.config.hopper.driver == "none":
            coins_out.abandon_ticket(context)
        self._order_payout()

    def _on_input(self, event: events.Event, happened_at: float) -> None:
        context = self.context
        warned = self._idle.warning
        self._idle.touch()
        if happened_at < context.deaf_until and not context.service:
            if isinstance(event, events.LeverPulled):
                context.deaf_until = context.now + LEVER_REST
                self._reveal()
            return
        context.notice = ""
        if isinstance(event, events.Typed):
            if context.prompt and context.state != states.TILT:
                prompts.answer_typed(context, context.prompt, event.text)
            return
        if isinstance(event, events.ButtonPressed):
            row, sound = self.machine.buttons(context)[event.number - 1], Sound.BUTTON
            if warned and not (row and row.id == "leave"):
                return  # "press any button" must not hit on 20
        else:
            row, sound = self.machine.lever(context), Sound.LEVER
        if reason := row.refusal(context) if row else self._nothing_there:
            context.notice, context.entered_at = reason, context.now
            if context.state == states.ATTRACT:
                context.leaf = 0  # a slide's jackpot beside a refused pull could pass for a win
            context.sound(Sound.REFUSAL)
        elif row:
            context.sound(sound)
            self._fire(row)

    @property
    def _nothing_there(self) -> str:
        return {
            states.TILT: "The cabinet cannot play until the tilt is cleared.",
            states.PAYING: "One moment: the hopper is still paying.",
        }.get(self.context.state, "That does nothing here. Press a lit button.")

    def _fire(self, row: Transition) -> None:
        context = self.context
        keys = self.view().keys if row.targets and not context.service else ()
        context.outcome, context.notice = None, ""
        target = row.fire(context)
        context.entered_at = context.now
        if context.motion:
            self._keys_before_motion = keys or self._keys_before_motion
        if target is None:
            return
        context.leaf = context.key_page = 0
        if context.service:
            context.service = "" if target == states.LOCKED else target
        else:
            context.screen = target
            in_a_round = any(target in game.phases for game in context.games.values())
            context.visit.playing = target if in_a_round else ""

    def _reveal(self) -> None:
        context = self.context
        if context.motion and context.outcome:
            context.outcome = replace(context.outcome, at=context.now)
        context.motion = None
        self._idle.touch()

    def _on_key(self) -> None:
        context = self.context
        self._idle.touch()
        context.entered_at = context.deaf_until = context.now
        if context.service == states.SWITCH_TEST:
            context.bench.presses["Key"] += 1
            return
        context.prompt, context.notice, context.leaf, context.bench = None, "", 0, Bench()
        context.motion = context.outcome = None
        context.service = "" if context.service else states.ATTEND if context.saved.tilts else states.SERVICE

    def _order_payout(self) -> None:
        context = self.context
        if self._preparing or context.saved.ticket or not coins_out.coins_to_dispense(context):
            return
        if context.config.hopper.driver == "none":
            raise_tilt(context, Tilt.HANDPAY)
        else:
            self._preparing = self.wants_hopper_prepared = True
