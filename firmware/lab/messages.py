"""What the cabinet and its worker say to each other, as one line of JSON each."""

from msgspec import Struct

from firmware.games.blackjack.advice import Trial
from firmware.games.blackjack.rules import Rules
from firmware.lab.solution import Solution
from firmware.money.forecast import Forecast, Habits


class Solve(Struct, frozen=True, tag=True):
    """A request for one table's solution."""

    rules: Rules


class Foresee(Struct, frozen=True, tag=True):
    """A request for the forecast of a night."""

    config: bytes  # as JSON
    habits: Habits


class StartTrial(Struct, tag=True):
    """A request to play a trial, in place of any that is running."""

    number: int
    rules: Rules
    strategies: tuple[str, ...]
    seed: int
    watched: bool  # a long trial, slowed so that the eye can follow it


class StopTrial(Struct, tag=True):
    """A request to end the running trial."""


class Reply(Struct, tag=True):
    """The answer to a question, or why there is none."""

    question: Solve | Foresee
    solution: Solution | None = None
    forecast: Forecast | None = None
    error: str = ""


class TrialAnswer(Struct, tag=True):
    """A trial's figures so far."""

    number: int
    trial: Trial


Request = Solve | Foresee | StartTrial | StopTrial
Answer = Reply | TrialAnswer
