"""Turns a user's class into a chart, by asking it about every hand that it can come to hold.

A chart runs at the kernel's speed, and has an exact edge. A class that no chart matches is left to the engine.
"""

import io
import pickle
import random
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from inspect import isclass, ismodule, isroutine
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from firmware.games.blackjack.cards import count, value
from firmware.games.blackjack.engine import Hand, Move, allowed_moves
from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import (
    CARD_LIMITS,
    CODES,
    PAIR_ROWS,
    RESCUE_ROWS,
    TOTAL_ROWS,
    Chart,
    column_of,
    columns_for,
    first_choice,
    rows_of,
)
from firmware.lab.experiment import Program
from firmware.lab.indices import TOTAL_OF_PAIR
from firmware.lab.program import Turn, UserStrategy, move_meant
from firmware.lab.shapes import cards_worth, choices_by_freedom, shape

_MOST_QUESTIONS = 2_000_000
_CARDS = cards_worth(range(1, 11))
_CELLS = [code + limit for limit in ("", *CARD_LIMITS) for code in sorted(CODES, key=lambda code: code != "S")]

Dealer = tuple[int, ...]  # the values that the dealer shows


class NoChartError(Exception):
    """Says why no chart plays as a class does."""


class _Answer(NamedTuple):
    """What the class did with a hand, and all that a chart would know about it besides its row and column."""

    cards_held: int
    allowed: tuple[Move, ...]
    move: Move


def chart_of(program: Program, rules: Rules) -> Chart:
    """Finds the chart that plays just as the class does, or raises NoChartError."""
    if program.bets:
        raise NoChartError("it also bets")
    instance = UserStrategy(program).instance
    before = _memory(instance)
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
        survey = _Survey(instance, rules, every_order=False)
        if survey.reads_cards:
            survey = _Survey(instance, rules, every_order=True)
    if printed.tell():
        raise NoChartError("it prints")
    if _memory(instance) != before:
        raise NoChartError("it remembers, or uses chance")
    return survey.chart()


def _memory(instance: Any) -> bytes:
    """All that could make a class answer differently next time: its data, its module's, and the shared generators."""
    places = (*type(instance).__mro__, sys.modules[type(instance).__module__])
    data = [
        getattr(each, "__defaults__", None) if isroutine(each) else each  # a default argument may be a list
        for place in places
        for name, each in vars(place).items()
        if not (name.startswith(("__", "_abc")) or isclass(each) or ismodule(each))
    ]
    try:
        return pickle.dumps((instance, data, random.getstate(), np.random.get_state()))
    except Exception:
        raise NoChartError("its data cannot be checked for changes") from None


class _BareTurn:
    """A Turn with only the hand and the dealer's cards, which notes what else is asked of it."""

    def __init__(self, hand: Hand, dealer: Dealer, allowed: tuple[Move, ...], asked: set[str]) -> None:
        self.total, self.soft = count(hand.cards)
        self.dealer, self.allowed, self.split, self.doubled = dealer, allowed, hand.split, hand.doubled
        self._hand, self._asked = hand, asked

    def __getattr__(self, name: str) -> tuple[int, ...]:
        self._asked.add(name)
        if name != "cards":
            raise AttributeError(name)
        return tuple(map(value, self._hand.cards))


class _Survey:
    """A class's answers, by row and column. Unless `every_order` is tried, one hand stands for all of its shape."""

    def __init__(self, instance: Any, rules: Rules, every_order: bool) -> None:
        self._instance, self._rules, self._every_order = instance, rules, every_order
        self._answers: dict[tuple[str, str], set[_Answer]] = defaultdict(set)
        self._fields_read: set[str] = set()
        self._questions = 0
        self._visited: set[Hashable] = set()
        showing = product(_CARDS, repeat=2 if rules.dealer_cards_up else 1)
        columns = {tuple(map(value, cards)): column_of(cards) for cards in showing}
        self._columns = {dealer: column for dealer, column in columns.items() if column in columns_for(rules)}
        for cards in product(_CARDS, repeat=2):
            self._make_offers(Hand(list(cards)))
            self._play(Hand(list(cards)), set(self._columns))

    @property
    def reads_cards(self) -> bool:
        return "cards" in self._fields_read

    def chart(self) -> Chart:
        rows: dict[str, tuple[str, ...]] = {}
        for row in (*TOTAL_ROWS, *PAIR_ROWS, *(RESCUE_ROWS if self._rules.double_rescue else ())):
            rows[row] = tuple(self._cell(row, place, rows) for place in range(len(columns_for(self._rules))))
        return Chart(columns_for(self._rules), rows)

    def _cell(self, row: str, place: int, rows: dict[str, tuple[str, ...]]) -> str:
        column = columns_for(self._rules)[place]
        fallback = (rows[TOTAL_OF_PAIR[row]][place],) if row in PAIR_ROWS else ()
        answers = self._answers[row, column]
        fitting = [code for code in _CELLS if _matches((code, *fallback), answers) == len(answers)]
        if not fitting:
            raise NoChartError(f"no one cell says how it plays {row} against {column}")
        # A pair that cannot be split is played by this cell too, and nothing else makes hard 4 or soft 12.
        of_pairs = {each for pair in PAIR_ROWS if TOTAL_OF_PAIR[pair] == row for each in self._answers[pair, column]}
        return max(fitting, key=lambda code: _matches((code,), of_pairs))

    def _make_offers(self, hand: Hand) -> None:
        rules = self._rules
        if rules.offers_insurance and self._ask(hand, (1,), (Move.INSURE, Move.DECLINE)) is Move.INSURE:
            raise NoChartError("it insures")
        if rules.early_surrender and rules.dealer_peeks and not hand.is_blackjack:
            for dealer in ((1,), (10,)):
                early = self._ask(hand, dealer, (Move.SURRENDER, Move.DECLINE))
                late = self._ask(hand, dealer, allowed_moves(rules, hand, 1))
                if (early is Move.SURRENDER) != (late is Move.SURRENDER):
                    raise NoChartError("it surrenders otherwise before the peek than after it")

    def _play(self, hand: Hand, dealers: set[Dealer]) -> None:
        """Asks about a hand against each of these dealers, and then about the hands that its answers lead to."""
        if count(hand.cards)[0] > 21:
            return
        key = (*hand.cards, hand.split, hand.doubled) if self._every_order else shape(self._rules, hand)
        dealers = {dealer for dealer in dealers if (key, dealer) not in self._visited}
        if not self._every_order or len(hand.cards) == 2:  # only a split comes back to the same cards
            self._visited.update((key, dealer) for dealer in dealers)
        against: dict[Move, set[Dealer]] = defaultdict(set)
        choices = {allowed for allowed in choices_by_freedom(self._rules, hand) if len(allowed) > 1} if dealers else ()
        row = rows_of(hand)[0]
        for allowed, dealer in product(choices, dealers):
            move = self._ask(hand, dealer, allowed)
            self._answers[row, self._columns[dealer]].add(_Answer(len(hand.cards), allowed, move))
            against[move].add(dealer)
        for move, those in against.items():
            for following in _hands_after(hand, move):
                self._play(following, those)

    def _ask(self, hand: Hand, dealer: Dealer, allowed: tuple[Move, ...]) -> Move:
        self._questions += 1
        if self._questions > _MOST_QUESTIONS:
            raise NoChartError("it looks at the cards of too many long hands")
        try:
            move = move_meant(self._instance.decide(_BareTurn(hand, dealer, allowed, self._fields_read)), allowed)
        except (Exception, SystemExit):
            move = None  # the engine reports the fault, if the hand ever comes up
        if others := self._fields_read & Turn.__annotations__.keys() - {"cards"}:
            raise NoChartError(f"it reads turn.{min(others)}")
        if not move:
            raise NoChartError(f"it gives no allowed move for the cards {tuple(map(value, hand.cards))}")
        return move


def _hands_after(hand: Hand, move: Move) -> Iterator[Hand]:
    for card in _CARDS:
        if move is Move.SPLIT:
            yield Hand([hand.cards[0], card], split=True)
        elif move in (Move.HIT, Move.DOUBLE):
            yield Hand([*hand.cards, card], hand.split, doubled=move is Move.DOUBLE)


def _matches(codes: tuple[str, ...], answers: set[_Answer]) -> int:
    """How many of the answers these codes give too."""
    return sum(first_choice(codes, each.cards_held, each.allowed) is each.move for each in answers)
