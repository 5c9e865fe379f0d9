"""Strategies that users write in Python: a class with `decide(self, turn)`, `decide_bet(self, table)` or both."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from hashlib import sha256
from numbers import Real
from pathlib import Path
from random import Random
from traceback import extract_tb
from types import ModuleType

from msgspec.structs import replace

from firmware.errors import UsageError
from firmware.games.blackjack.engine import Move
from firmware.lab.experiment import Program
from firmware.lab.shapes import MOVES
from firmware.text import printable, quoted, read_text

MAX_BYTES = 1024 * 1024


@dataclass(frozen=True)
class Turn:
    """A decision, as a player at the table sees it. Cards are values: 1 for an ace, 10 for a ten or a picture."""

    cards: tuple[int, ...]
    total: int
    soft: bool
    dealer: tuple[int, ...]  # the up card, and the other where it is exposed
    allowed: tuple[Move, ...]  # each is also a string, such as "hit"
    split: bool
    doubled: bool
    true_count: int
    seen: tuple[int, ...]  # every card shown since the shuffle
    random: Random  # follows --seed
    running_count: float


@dataclass(frozen=True)
class TableView:
    """The table before a deal, as a player sees it. Money is in dollars."""

    min_bet: int
    max_bet: int
    bankroll: float | None
    last_net: float | None  # None in a session's first round
    true_count: int
    running_count: float
    seen: tuple[int, ...]
    cards_left: int
    random: Random


class UserStrategy:
    """One instance of a user's class. Whatever goes wrong in it is reported with its line."""

    def __init__(self, program: Program) -> None:
        self._program = program
        with _reporting_faults(program):
            self.instance = _find_class(program.path, program.source, program.class_name)()

    def decide(self, turn: Turn) -> Move:
        with _reporting_faults(self._program):
            answer = self.instance.decide(turn)
        if not (move := move_meant(answer, turn.allowed)):
            raise UsageError(
                f"{self._program.path}: decide returned {quoted(str(answer))} for the cards "
                f"{turn.cards} against {turn.dealer}. Return one of turn.allowed: {', '.join(turn.allowed)}."
            )
        return move

    def decide_bet(self, table: TableView) -> int:
        """Asks for the bet, and returns it in cents."""
        with _reporting_faults(self._program):
            answer = self.instance.decide_bet(table)
        is_number = isinstance(answer, Real | Decimal) and not isinstance(answer, bool) and answer == answer
        if not is_number or not (answer == 0 or table.min_bet <= answer <= table.max_bet) or answer % 1:
            shown = "a huge number" if is_number and abs(answer) > 1e30 else quoted(str(answer))
            raise UsageError(
                f"{self._program.path}: decide_bet returned {shown}. Return whole dollars from {table.min_bet} to "
                f"{table.max_bet:,}, or 0 to sit out. --bet and --max-bet set the limits."
            )
        return 100 * int(answer)


def move_meant(answer: object, allowed: tuple[Move, ...]) -> Move | None:
    """The allowed move that a class's answer stands for. A class need know only "hit" and "stand"."""
    word = answer.strip().lower() if isinstance(answer, str) else ""
    if word in allowed:
        return Move(word)
    if Move.DECLINE in allowed and word in MOVES:  # it is playing the hand, and has not noticed the offer
        return Move.DECLINE
    return Move.STAND if word == Move.HIT else None  # as on split aces, which may take no card


def read_program(path: Path, class_name: str) -> Program:
    program = Program(printable(str(path)), read_text(path, MAX_BYTES), class_name)
    UserStrategy(program)  # so that a fault shows before any work starts
    found = _find_class(program.path, program.source, class_name)
    return replace(program, plays=hasattr(found, "decide"), bets=hasattr(found, "decide_bet"))


@lru_cache(maxsize=16)
def _find_class(path: str, source: str, class_name: str) -> type:
    module = ModuleType(f"strategy_{sha256(repr((path, source, class_name)).encode()).hexdigest()[:12]}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # dataclasses look for it there
    exec(compile(source, path, "exec"), vars(module))
    own = {
        name: each
        for name, each in vars(module).items()
        if isinstance(each, type) and each.__module__ == module.__name__
    }
    classes = {name: each for name, each in own.items() if hasattr(each, "decide") or hasattr(each, "decide_bet")}
    if class_name in classes:
        return classes[class_name]
    if len(classes) == 1 and not class_name:
        return classes.popitem()[1]
    if not classes:
        raise UsageError(
            f"{path} has no strategy in it. Write a class with a method decide(self, turn) or decide_bet(self, table)."
        )
    raise UsageError(f"Say which class to use: {' or '.join(f'--strategy {path}:{name}' for name in classes)}")


@contextmanager
def _reporting_faults(program: Program) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):  # a stray print must not spoil the results
            yield
    except UsageError:
        raise
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == program.path]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        where = program.path + (f", line {line}" if line else "")
        raise UsageError(f"{where}: {type(error).__name__}: {printable(str(error)[:200])}") from None
