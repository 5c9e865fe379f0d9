"""Puts the visitor's screens together."""

from collections.abc import Iterator

from firmware.cabinet.cabinet import Cabinet
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Screens
from firmware.controller.visit.advice import Advice
from firmware.controller.visit.attract import AttractScreen
from firmware.controller.visit.boards import ScoreScreens
from firmware.controller.visit.game_screens import GameScreens
from firmware.controller.visit.games import Games
from firmware.controller.visit.help import HelpScreen
from firmware.controller.visit.idle import IdleTimer
from firmware.controller.visit.interruptions import Interruptions
from firmware.controller.visit.leave import LeaveScreens
from firmware.controller.visit.lever import Lever
from firmware.controller.visit.menu import MainMenu
from firmware.controller.visit.modes import Modes
from firmware.controller.visit.rounds import Rounds
from firmware.controller.visit.shortcuts import Shortcuts
from firmware.controller.visit.tournament import TournamentScreens


class VisitScreens:
    """Every part of a visit, each handed the parts that it uses."""

    def __init__(self, dialogue: Dialogue, cabinet: Cabinet, games: Games) -> None:
        self._dialogue, self._games = dialogue, games
        self.advice = advice = Advice(dialogue, cabinet, games)
        self._leave = leave = LeaveScreens(dialogue, cabinet, games)
        self.modes = Modes(dialogue, cabinet, games)
        self.rounds = Rounds(dialogue, cabinet, games, advice, leave)
        self.idle = IdleTimer(dialogue, cabinet, leave)
        self._lever = Lever(dialogue, cabinet.cashier, games, advice, self.modes, self.rounds)
        scores = ScoreScreens(dialogue, cabinet, games, leave)
        self.menu = MainMenu(
            dialogue, cabinet.cashier, games, advice, self.modes, self.rounds, self._lever, leave, scores
        )
        self._others = (
            Interruptions(dialogue, cabinet, games, leave),
            AttractScreen(dialogue, cabinet, games, advice, scores),
            scores,
            HelpScreen(dialogue, cabinet.cashier, games, advice.takes_coins),
            Shortcuts(dialogue, games, advice),
            TournamentScreens(dialogue, cabinet, games, advice, leave),
        )

    def screens(self) -> Iterator[Screens]:
        """Rows that take any free button come in this order."""
        yield self.menu.screens()
        for game in self._games:
            parts = self._games, self.rounds, self.advice, self._lever, self._leave
            yield GameScreens(game, self._dialogue, *parts).screens()
        for part in (*self._others, self._leave, self.idle, self.rounds, self.modes):
            yield part.screens()
