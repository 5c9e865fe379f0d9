"""Compares a visitor's decisions with the solved chart."""

from copy import deepcopy

from msgspec import Struct, field

from firmware.controller.flows.coach import coach_summary
from firmware.games.blackjack.advice import Lab
from firmware.games.blackjack.engine import Move, Round
from firmware.words import Words

MOST_WAITING = 30


class Decision(Struct):
    """A move, and what it was chosen from."""

    situation: Round
    allowed: tuple[Move, ...]
    made: Move
    coached: bool = False


class Scorecard(Struct):
    """How many of a visitor's moves were the best."""

    judged: int = 0
    matched: int = 0
    run: int = 0  # of best moves in a row, not counting those that the coach gave away
    best_run: int = 0
    waiting: list[Decision] = field(default_factory=list)  # made while the chart was still being solved

    def add(self, lab: Lab, situation: Round, allowed: tuple[Move, ...], made: Move, coached: bool) -> None:
        if len(allowed) > 1 and len(self.waiting) < MOST_WAITING:
            self.waiting.append(Decision(deepcopy(situation), allowed, made, coached))
        self._judge(lab)

    def summary(self, lab: Lab, words: Words) -> tuple[str, ...]:
        self._judge(lab)
        return (coach_summary(self.matched, self.judged, words),) if self.judged else ()

    def _judge(self, lab: Lab) -> None:
        waiting, self.waiting = self.waiting, []
        for decision in waiting:
            if solved := lab.solved(decision.situation.rules):
                right = solved.best_move(decision.situation, decision.allowed) is decision.made
                self.judged += 1
                self.matched += right
                self.run = self.run + (not decision.coached) if right else 0
                self.best_run = max(self.best_run, self.run)
            else:
                self.waiting.append(decision)
