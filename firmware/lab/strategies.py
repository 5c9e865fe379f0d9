"""Finds the strategy that a name stands for."""

import os
import re
import shlex
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from firmware.errors import UsageError
from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import TOTAL_ROWS, Chart, columns_for
from firmware.lab.chart_file import ChartFile, read_chart
from firmware.lab.count import HI_LO, SYSTEMS, Count
from firmware.lab.experiment import STRATEGIES, Program, Strategy
from firmware.lab.index_file import read_indices
from firmware.lab.program import read_program
from firmware.lab.program_chart import NoChartError, chart_of
from firmware.lab.solved import indices_for, solution_for
from firmware.lab.solver.analysis import Analysis
from firmware.text import printable, quoted, suggestion

_PROGRAM = re.compile(r"(.*\.py)(?::(\w*))?", re.IGNORECASE)
_COUNTERS = (*SYSTEMS, "indices")


def find_strategy(name: str, rules: Rules, count: Count | None = None) -> Strategy:
    """Finds a strategy: built in, a chart's or indices' file, or a Python file with an optional `:ClassName`.

    `count` serves a strategy that has indices and does not name its own.
    """
    if is_built_in(name):
        return built_in(name.lower(), rules, count)
    # A file's name may hold bytes that are not text, which JSON cannot carry.
    shown = printable(name)
    if program := _program_named(name):
        return _from_program(program, shown, rules)
    if "." in name or "/" in name or os.path.isfile(name):
        return _from_file(Path(name), shown, rules, count)
    raise _unknown(name, " A chart's name ends in .csv, and a program's in .py.")


def _program_named(name: str) -> Program | None:
    """Reads the class that `FILE.py` or `FILE.py:ClassName` names. Returns None for a name of any other kind."""
    match = _PROGRAM.fullmatch(name)
    return read_program(Path(match[1]), match[2] or "") if match else None


def chart_in(path: Path, rules: Rules) -> ChartFile:
    """Reads a chart's file, or turns a Python class into a chart."""
    if not (program := _program_named(str(path))):
        return read_chart(path, rules)
    try:
        return ChartFile(chart_of(program, rules), ())
    except NoChartError as why:
        command = shlex.join(["moes", "lab", "run", "--strategy", printable(str(path))])
        raise UsageError(f"{program.path} is not a chart, since {why}. Simulate it instead: `{command}`") from None


def _from_program(program: Program, shown: str, rules: Rules) -> Strategy:
    try:
        chart = chart_of(program, rules)
    except NoChartError:
        return Strategy(shown, None if program.plays else solution_for(rules).chart, program=program)
    return Strategy(shown, chart, exact_edge_percent=float(Analysis(rules).chart_edges(chart).sum()))


def _from_file(path: Path, shown: str, rules: Rules, count: Count | None) -> Strategy:
    # A pipe can be read only once, so it is taken for a chart.
    if os.path.isfile(path) and (found := read_indices(path, rules)):
        notes = tuple(found.notes)
        strategy = Strategy(shown, solution_for(rules).chart, found.indices, found.count or count or HI_LO)
    else:
        chart, notes = read_chart(path, rules)
        strategy = Strategy(shown, chart)
    for note in notes:
        _tell_once(f"{shown}: {note}")
    return strategy


def is_built_in(name: str) -> bool:
    return name.lower() in STRATEGIES + _COUNTERS


def built_in(name: str, rules: Rules, count: Count | None = None) -> Strategy:
    match name:
        case "basic":
            return Strategy(name, solution_for(rules).chart)
        case _ if name in _COUNTERS:
            count = SYSTEMS.get(name, count or HI_LO)
            return Strategy(name, solution_for(rules).chart, indices_for(rules, count), count)
        case "dealer":
            soft_stand = 18 if rules.dealer_hits_soft_17 else 17
            return _hitting(name, rules, lambda total, soft: total < (soft_stand if soft else 17))
        case "never-bust":
            return _hitting(name, rules, lambda total, soft: total < (18 if soft else 12))
        case "random":
            return Strategy(name)
    raise _unknown(name)


def _hitting(name: str, rules: Rules, hits: Callable[[int, bool], bool]) -> Strategy:
    columns = columns_for(rules)
    rows = {
        row: ("H" if hits(int(row.split()[1]), row.startswith("soft")) else "S",) * len(columns) for row in TOTAL_ROWS
    }
    return Strategy(name, Chart(columns, rows))


@cache
def _tell_once(note: str) -> None:
    """Prints a note only once, though a sweep reads one chart for many tables."""
    print(note, file=sys.stderr)


def _unknown(name: str, hint: str = "") -> UsageError:
    return UsageError(
        f"There is no strategy {quoted(name)}. {suggestion(name, dict.fromkeys(STRATEGIES + _COUNTERS))}{hint}"
    )
