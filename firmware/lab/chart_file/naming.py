"""Settles which of a chart's rows each row of a file is for. A bare number can need the whole file to tell."""

from dataclasses import replace
from itertools import groupby

from firmware.lab.chart import PAIR_ROWS, RESCUE_ROWS, TOTAL_ROWS
from firmware.lab.chart_file.findings import Findings, some
from firmware.lab.chart_file.labels import ACES
from firmware.lab.chart_file.tables import HandRow
from firmware.lab.chart_file.words import NO
from firmware.text import quoted

ROWS = (*TOTAL_ROWS, *PAIR_ROWS, *RESCUE_ROWS)
_IMPOSSIBLE = (*(f"hard {total}" for total in range(4)), *(f"soft {total}" for total in range(12)))


def name_rows(rows: list[HandRow], findings: Findings) -> list[tuple[str, HandRow]]:
    """Each row with the name that it has in a chart, once for each hand that it covers."""
    rows = _tell_blocks_apart(rows, findings)
    numbering = _Numbering(rows)
    named: list[tuple[str, HandRow]] = []
    impossible: set[str] = set()
    for row in rows:
        names = dict.fromkeys(numbering.name(row, *hand) for hand in row.label.hands)
        if known := [(name, row) for name in names if name in ROWS]:
            named += known
        elif names and {*names} <= {*_IMPOSSIBLE}:
            impossible.update(names)
        else:
            label = row.label.text if row.label.kind else f"{row.kind} {row.label.text}"
            problem = f"there is no row {quoted(label)}" if row.label.text else "the row does not name its hand"
            cure = "Name it like 16, hard 16, 13-16, soft 18, A7, pair 8 or 88."
            findings.fault(f"{problem}. {cure}", f"line {row.line}")
    if impossible:
        findings.notes.append(f"No hand is {in_brief(list(impossible))}, so those rows change nothing.")
    return named


class _Numbering:
    """How one file numbers its pairs (8 or 16 for eights) and its soft hands (18 or 7 for an ace and a seven)."""

    def __init__(self, rows: list[HandRow]) -> None:
        plays = [row for row in rows if len(row.cells) == 1 or not only_surrenders(row)]
        pairs, softs = (_bare_numbers([row for row in plays if row.kind == kind]) for kind in ("pair", "soft"))
        self._pairs_by_total = bool(pairs & {14, 16, 18}) and not pairs & {3, 5, 7, 9}
        self._soft_by_other_card = max(softs, default=21) <= 11

    def name(self, row: HandRow, kind: str, number: int) -> str:
        if not kind:
            kind, number = self._of_bare_number(row, number)
        elif (kind, number) == ("pair", 2) and self._pairs_by_total and "22" in row.label.text:
            number = ACES
        elif (kind, number, row.kind) == ("pair", ACES, "soft"):
            kind, number = "soft", 12
        # Only aces can split as a soft 12, or as an 11 among 22, 33 and the rest.
        if ((kind, number) == ("soft", 12) or (row.kind, row.label.text) == ("", "11")) and _splits(row):
            kind, number = "pair", ACES
        return f"{kind} {'A' if kind == 'pair' and number in (1, ACES) else number}"

    def _of_bare_number(self, row: HandRow, number: int) -> tuple[str, int]:
        # Untitled surrenders are for hard totals, whatever table they follow.
        if not row.kind or (number > 11 and not row.label.kind and len(row.cells) > 1 and only_surrenders(row)):
            return "rescue" if row.kind == "rescue" else "hard", number
        if row.kind == "pair" and self._pairs_by_total and number != ACES:
            return "pair", 0 if number % 2 else number // 2
        return row.kind, number + 11 * (row.kind == "soft" and self._soft_by_other_card and number <= 10)


def _splits(row: HandRow) -> bool:
    return any(cell.meaning.startswith(("P", "Rp")) for cell in row.cells)


def only_surrenders(row: HandRow) -> bool:
    """Whether the row marks surrenders, and leaves the other plays to another."""
    meanings = {cell.meaning[:1] for cell in row.cells if cell.text}
    return "R" in meanings and meanings <= {"R", NO}


def _bare_numbers(rows: list[HandRow]) -> set[int]:
    return {number for row in rows if len(row.label.hands) == 1 for kind, number in row.label.hands if not kind}


def _tell_blocks_apart(rows: list[HandRow], findings: Findings) -> list[HandRow]:
    """Where untitled blocks repeat the hard totals, the one that splits is the pairs, and the short one is soft."""
    blocks: list[list[HandRow]] = []
    for row in rows:
        if not row.kind and not row.surrender and len(row.cells) > 1 and not only_surrenders(row):
            follows = blocks and row.line <= blocks[-1][-1].line + 1
            if not follows or _bare_numbers([row]) & _bare_numbers(blocks[-1][-20:]):
                blocks.append([])
            blocks[-1].append(row)
    named = {row.kind for row in rows} | {kind for row in rows for kind, _ in row.label.hands}
    hard = next((block for block in blocks if _bare_numbers(block) >= {10, 11, 12, 13}), [])
    totals = _bare_numbers(hard)
    kinds: dict[int, str] = {}  # by line
    for block in blocks:
        numbers = _bare_numbers(block)
        kind = "pair" if any(_splits(row) and _bare_numbers([row]) - {12} for row in block) else "soft"
        fits = kind == "pair" or numbers >= {*range(13, 19)} or numbers >= {*range(2, 8)}
        if block is not hard and numbers & totals and fits and kind not in named:
            named.add(kind)
            kinds |= {row.line: kind for row in block}
            findings.notes.append(f"Lines {block[0].line} to {block[-1].line} have no title, and are the {kind} rows.")
    return [replace(row, kind=row.kind or kinds.get(row.line, "")) for row in rows]


def in_brief(names: list[str]) -> str:
    """Lists rows as ranges, such as `hard 4 to 8, soft 12`."""
    order, runs = (*_IMPOSSIBLE, *ROWS), []
    places = sorted(map(order.index, names))
    for _, run in groupby(enumerate(places), lambda each: (each[1] - each[0], order[each[1]].split()[0])):
        first, *rest = (order[place] for _, place in run)
        runs.append(f"{first} to {rest[-1].split()[1]}" if rest else first)
    return some(runs)
