"""What happens when nobody touches the cabinet."""

from functools import partial
from math import ceil, inf

from firmware.cabinet.cabinet import Cabinet
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens
from firmware.controller.states import ATTRACT, GOODBYE, LOBBY, LOCKED, PAYING, TILT, Layer, Signal
from firmware.controller.visit.leave import LeaveScreens
from firmware.money.records import Ending

SERVICE_SECONDS = 300.0
_NEVER_IDLE = (ATTRACT, LOBBY, TILT, PAYING, GOODBYE)


class IdleTimer:
    """The time since the cabinet was last touched. It warns, and then ends the visit or closes the service menu."""

    def __init__(self, dialogue: Dialogue, cabinet: Cabinet, leave: LeaveScreens) -> None:
        self._dialogue, self._cabinet, self._cashier, self._leave = dialogue, cabinet, cabinet.cashier, leave
        self.touch()

    # fmt: off
    def screens(self) -> Screens:
        return Screens({}, (
            Row((Layer.SERVICE,), "idle", on=Signal.IDLE, targets=(LOCKED,)),
            Row((Layer.VISIT,), "idle with cash", on=Signal.IDLE, action=self._open_to_anyone, targets=(ATTRACT,),
                offered=self._holds_cash),
            Row((Layer.VISIT,), "idle", on=Signal.IDLE, action=partial(self._leave.leave, Ending.IDLE),
                targets=(PAYING, GOODBYE)),
        ))
    # fmt: on

    def touch(self) -> None:
        self._touched_at = self._dialogue.now

    def tick(self) -> None:
        dialogue = self._dialogue
        if dialogue.presentation.motion or dialogue.state.screen in _NEVER_IDLE:
            self.touch()
        elif dialogue.now >= self._deadline:
            dialogue.notify("")
            dialogue.signal(Signal.IDLE)

    @property
    def wake_at(self) -> float:
        if left := self._seconds_to_leave:
            return self._deadline - (left - 1)  # the countdown shows each second
        return self._deadline - self._warning_seconds

    @property
    def warning(self) -> str:
        if not (left := self._seconds_to_leave):
            return ""
        return self._dialogue.words.say(
            "Still there? Press any button, or you will leave in {seconds} s.", seconds=left
        )

    def _holds_cash(self) -> bool:
        """Cash credit never times out: it waits on the meter."""
        purse = self._cashier.purse
        return self._cashier.settings.cash and not purse.for_fun and bool(purse.balance or purse.staked)

    def _leaving_may_pay(self) -> bool:
        purse = self._cashier.purse
        return bool(self._cashier.coins_due or (purse.staked and not purse.for_fun))

    def _open_to_anyone(self) -> None:
        """Whoever comes next has not played that credit down. A free game is given up."""
        visit = self._cabinet.saved.visit
        visit.has_staked, visit.minutes, visit.reminded_at = False, 0, 0
        visit.net_before = self._cashier.visit.net
        visit.has_result = visit.has_result and not visit.playing

    @property
    def _warning_seconds(self) -> int:
        return 0 if self._dialogue.state.service or self._holds_cash() else self._cabinet.config.visit.warning_seconds

    @property
    def _deadline(self) -> float:
        state = self._dialogue.state
        if state.service:
            return self._touched_at + SERVICE_SECONDS
        if state.screen in _NEVER_IDLE or (self._holds_cash() and self._cashier.purse.staked):
            return inf
        if self._cabinet.saved.visit.restored_at_step == self._cashier.visit.steps and self._leaving_may_pay():
            return inf  # a restore pays nothing by itself
        return self._touched_at + self._cabinet.config.visit.idle_seconds + self._warning_seconds

    @property
    def _seconds_to_leave(self) -> int:
        """0 until the warning is up."""
        # Rounded, so that waking exactly on a second does not find a hair of it left.
        left = round(self._deadline - self._dialogue.now, 6)
        return max(1, ceil(left)) if self._warning_seconds and left <= self._warning_seconds else 0
