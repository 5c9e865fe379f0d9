"""What the cabinet asks of the lab. The answers come from another process, so they may not be there yet."""

from collections.abc import Collection, Sequence
from typing import Protocol

from msgspec import Struct

from firmware.games.blackjack.cards import count, value
from firmware.games.blackjack.engine import Move, Round
from firmware.games.blackjack.rules import Rules
from firmware.games.odds import Outcomes


class Solved(Protocol):
    """A table's exact edge and best chart."""

    @property
    def house_edge_percent(self) -> float:
        """With the best chart, off a fresh shoe."""

    @property
    def optimal_house_edge_percent(self) -> float:
        """With the best play by exact cards, off a fresh shoe."""

    @property
    def error_percent(self) -> float:
        """How far best play might beat the optimal edge, where the solver approximates."""

    def best_move(self, situation: Round, allowed: Collection[Move]) -> Move:
        """The chart's first choice among `allowed`, for the hand whose turn it is."""


def basic_move(situation: Round, allowed: Collection[Move]) -> Move:
    """Basic strategy's hits and stands, for a hand that must be finished before its table has been solved."""
    if Move.HIT not in allowed:
        return next(move for move in (Move.DECLINE, Move.STAND, *allowed) if move in allowed)
    (total, soft), up = count(situation.hand.cards), value(situation.dealer_showing[0])
    soft_stand = 18 if 2 <= up <= 8 else 19
    hard_stand = 12 if 4 <= up <= 6 else 13 if up in (2, 3) else 17
    stands_on = soft_stand if soft else hard_stand
    if situation.rules.dealer_cards_up and (dealer := count(situation.dealer_showing)[0]) >= 12:
        stands_on = min(21, dealer + 1) if dealer >= 17 else 18 if soft else 12
    return Move.STAND if total >= stands_on else Move.HIT


class Tally(Struct, frozen=True):
    """One strategy's results so far."""

    strategy: str
    rounds: int
    win_percent: float
    loss_percent: float
    push_percent: float
    house_edge_percent: float
    standard_error_percent: float


class Trial(Struct, frozen=True):
    """Strategies being played against each other."""

    tallies: tuple[Tally, ...] = ()
    running: bool = False
    error: str = ""


class Lab(Protocol):
    """The solver and the simulator, as blackjack on the cabinet uses them."""

    @property
    def strategies(self) -> Sequence[str]:
        """The names that a trial takes."""

    @property
    def busy(self) -> bool:
        """Whether an answer is still to come."""

    def solved(self, rules: Rules) -> Solved | None:
        """The solution if it is at hand. If not, asks for it once and returns None."""

    def start_trial(self, rules: Rules, strategies: Sequence[str], seed: int) -> None:
        """Plays the strategies at one table, in batches that grow. Replaces any trial that is running."""

    def trial(self) -> Trial:
        """The latest figures."""

    def stop_trial(self) -> None: ...


class Dealing(Protocol):
    """The lab, when it is the one that asks a game for its wagers. These answers come at once."""

    def solved(self, rules: Rules) -> Solved: ...

    def outcomes(self, rules: Rules, bet: int) -> Outcomes:
        """The results of a round that is played by the best chart."""
