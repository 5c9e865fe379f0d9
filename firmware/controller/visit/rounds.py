"""Starting a round, and helping the visitor to keep track: the visit's time, the reminder, and the slowest pace."""

from typing import Any

from firmware.cabinet.cabinet import Cabinet
from firmware.controller.dialogue import Dialogue
from firmware.controller.game import Game
from firmware.controller.machine import Row, Screens
from firmware.controller.states import ATTRACT, REMINDER, RESULT
from firmware.controller.view import Page, Session
from firmware.controller.visit.advice import Advice
from firmware.controller.visit.games import Games
from firmware.controller.visit.leave import LeaveScreens
from firmware.words import phrase


class Rounds:
    """Starts each round, and keeps the visit's own clock. It stores whole minutes, so a restart loses less than one."""

    def __init__(self, dialogue: Dialogue, cabinet: Cabinet, games: Games, advice: Advice, leave: LeaveScreens) -> None:
        self._dialogue, self._cabinet, self._saved = dialogue, cabinet, cabinet.saved
        self._games, self._advice, self._leave = games, advice, leave
        self._minute_began = self._round_began = dialogue.now

    def screens(self) -> Screens:
        # Playing on is not on the lever or on Play's button, so that it cannot be answered out of habit.
        play_on = Row(
            (REMINDER,),
            "play-on",
            button=1,
            label=phrase("Play on"),
            action=self._play_on,
            targets=(RESULT, *self._games.screens),
            refusal=lambda: self._advice.refuse_play(self._games.chosen),
        )
        return Screens({REMINDER: self._reminder_page}, (play_on, self._leave.row((REMINDER,))))

    def start(self, game: Game[Any]) -> str:
        """Stakes a round and starts it. A reminder that is due comes first."""
        visit, every = self._saved.visit, self._cabinet.config.visit.reminder_minutes
        if every and visit.minutes >= visit.reminded_at + every and self._games.cost(game):
            return REMINDER
        return self.checked(game, game.start(self._games.context(game)))

    def checked(self, game: Game[Any], screen: str) -> str:
        """Returns the screen that a game has gone to. If that abandons a stake, it fails before the commit."""
        assert screen in game.phases or not self._cabinet.cashier.purse.staked, f"{game.id} left its round unsettled"
        return screen

    def count_minutes(self) -> None:
        now, state = self._dialogue.now, self._dialogue.state
        if not self._saved.in_visit or state.visit == ATTRACT or state.tilt or state.service:
            self._minute_began = now
        elif minutes := int((now - self._minute_began) // 60):
            self._saved.visit.minutes += minutes
            self._minute_began += 60 * minutes

    def before_row(self) -> None:
        """Notes the time, in case the row begins a round."""
        if not self._cabinet.cashier.purse.staked:
            self._round_began = self._dialogue.now

    def after_row(self) -> None:
        """Once a staked round has ended, the buttons wait until it has taken its least time."""
        presentation = self._dialogue.presentation
        if presentation.outcome and presentation.outcome.stake:
            presentation.hold_until(self._round_began + self._cabinet.config.visit.round_seconds)

    def session(self, hide_result: bool) -> Session | None:
        """Returns the visit's time and net result, once it has staked anything."""
        visit, outcome = self._saved.visit, self._dialogue.presentation.outcome
        hidden = outcome.net if outcome and hide_result else 0
        return Session(visit.minutes, self._net() - hidden) if visit.has_staked else None

    def _net(self) -> int:
        return self._cabinet.cashier.visit.net - self._saved.visit.net_before

    def _reminder_page(self) -> Page:
        words, net, minutes = self._dialogue.words, self._net(), self._saved.visit.minutes
        played = words.plural("You have played for {n} minute.", "You have played for {n} minutes.", minutes)
        if net > 0:
            standing = words.say("You are {amount} up.", amount=words.money(net))
        elif net < 0:
            standing = words.say("You are {amount} down.", amount=words.money(-net))
        else:
            standing = words.say("You are even.")
        return Page(words.say("Time for a break?"), (played, standing))

    def _play_on(self) -> str:
        self._saved.visit.reminded_at = self._saved.visit.minutes
        return self.start(self._games.chosen)
