"""What the cabinet and its worker say to each other, as one line of JSON each."""

from msgspec import Struct

from firmware.controller.advisor import Trial
from firmware.games.blackjack.rules import Rules
from firmware.lab.solution import Solution


class Solve(Struct, tag=True):
    rules: Rules


class StartTrial(Struct, tag=True):
    number: int
    rules: Rules
    strategies: tuple[str, ...]
    seed: int
    watched: bool  # a long trial, slowed so that the eye can follow it


class StopTrial(Struct, tag=True):
    pass


class SolveAnswer(Struct, tag=True):
    rules: Rules
    solution: Solution | None
    error: str = ""


class TrialAnswer(Struct, tag=True):
    number: int
    trial: Trial


Request = Solve | StartTrial | StopTrial
Answer = SolveAnswer | TrialAnswer
