"""Index plays: the cells of a chart that change with the count."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct
from msgspec.structs import astuple, replace

from firmware.games.blackjack.engine import Hand, Move
from firmware.lab.chart import CARD_LIMITS, CODES, PAIR_ROWS, Chart, rows_of
from firmware.lab.shapes import MOVES, cards_worth

# The row of each pair's total.
TOTAL_OF_PAIR = {rows[0]: rows[1] for rows in (rows_of(Hand(cards_worth((card, card)))) for card in range(1, 11))}


class IndexPlay(Struct, frozen=True):
    """One hand against one column, with a move from the index up and another below it."""

    hand: str
    dealer: str
    index: int
    at_or_above: Move
    below: Move
    gain_percent: float = 0  # of the least bet, in each round dealt

    @property
    def question(self) -> Move:
        """The move that the index is for: of its two, the one that a player considers first."""
        return max(self.at_or_above, self.below, key=MOVES.index)

    def applied(self, code: str, count: int) -> str:
        return with_move(code, self.question, self.at_or_above if count >= self.index else self.below)


class Indices(Struct, frozen=True):
    """All that a counter does differently from basic strategy."""

    plays: tuple[IndexPlay, ...] = ()  # the solver gives the best first
    insurance: float | None = None  # insure from this count up
    insurance_gain_percent: float = 0

    def ranked(self) -> list[tuple[str, str, float, Move, Move, float]]:
        """The plays' fields, with insurance as one of them, best first."""
        lines = list(map(astuple, self.plays))
        if self.insurance is not None:
            lines.append(("insurance", "A", self.insurance, Move.INSURE, Move.DECLINE, self.insurance_gain_percent))
        return sorted(lines, key=lambda line: -line[-1])

    def top(self, number: int) -> "Indices":
        best = self.ranked()[:number]
        if any(hand == "insurance" for hand, *_ in best):
            return replace(self, plays=self.plays[: len(best) - 1])
        return Indices(self.plays[:number])


@cache
def with_move(code: str, question: Move, move: Move) -> str:
    """The cell once `question` is answered with `move`. What comes before the question, or after the move, stays."""
    letters = code.rstrip(CARD_LIMITS)
    passed_over = MOVES[MOVES.index(move) + 1 : MOVES.index(question) + 1]
    moves = {move, *(each for each in CODES[letters] if each not in passed_over)}
    otherwise = "p" if Move.SPLIT in moves else "s" if Move.STAND in moves else "h"
    first = "R" if Move.SURRENDER in moves else "D" if Move.DOUBLE in moves and otherwise != "p" else ""
    return (first + otherwise).capitalize() + code[len(letters) :]


def plays_as_its_total(basic: Chart, pair_row: str, column: int) -> bool:
    return basic.rows[pair_row][column] == basic.rows[TOTAL_OF_PAIR[pair_row]][column]


def chart_at(basic: Chart, plays: Iterable[IndexPlay], count: int) -> Chart:
    """The chart at one count. A pair that is played as its total follows that total's indices, as 5,5 does 10's."""
    rows = {row: list(codes) for row, codes in basic.rows.items()}
    for play in sorted(plays, key=lambda each: (each.hand in PAIR_ROWS, -MOVES.index(each.question))):
        column = basic.columns.index(play.dealer)
        rows[play.hand][column] = play.applied(rows[play.hand][column], count)
        for pair_row, total_row in TOTAL_OF_PAIR.items():
            if total_row == play.hand and plays_as_its_total(basic, pair_row, column):
                rows[pair_row][column] = rows[total_row][column]
    return Chart(basic.columns, {row: tuple(codes) for row, codes in rows.items()})
