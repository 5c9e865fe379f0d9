"""Reads and writes charts as CSV, however a spreadsheet saved them."""

import csv
import io
import re
import unicodedata
from pathlib import Path

from firmware.errors import UsageError
from firmware.lab.chart import CARD_LIMITS, CODES, PAIR_ROWS, RESCUE_ROWS, TOTAL_ROWS, UP_CARDS, Chart
from firmware.text import printable, quoted, read_text

MAX_BYTES = 256 * 1024

_CARD_NAMES = {"T": "10", "TEN": "10", "ACE": "A", "11": "A", "1": "A"}
_KINDS = ("hard", "soft", "pair", "rescue")

Line = tuple[int, list[str]]  # its number in the file, and its cells


class _ChartError(ValueError):
    pass


def chart_text(chart: Chart) -> str:
    lines = [("kind", "hand", *chart.columns), *((*row.split(), *codes) for row, codes in chart.rows.items())]
    return "".join(",".join(line) + "\n" for line in lines)


def read_chart(path: Path, columns: tuple[str, ...]) -> Chart:
    text = read_text(path, MAX_BYTES)
    try:
        header, lines = _find_header(text, columns)
        return _read_rows(header, lines, columns)
    except _ChartError as error:
        raise UsageError(f"{printable(str(path))}: {error}") from None


def _find_header(text: str, columns: tuple[str, ...]) -> tuple[list[str], list[Line]]:
    """The line, under any separator, that names the most columns; and the lines below it."""
    named, header, below = 0, [], []
    for separator in ",;\t|":
        lines = _split(text, separator)
        for place, (_, cells) in enumerate(lines):
            labels = list(map(_card_label, cells))
            if len({*labels} & {*columns}) > named:
                named, header, below = len({*labels} & {*columns}), labels, lines[place + 1 :]
    example = f"kind,hand,{','.join(columns)}"
    if named < len(columns) / 2:
        shows = "up card" if columns == UP_CARDS else "two cards, which this variant shows"
        raise _ChartError(
            f"no line has a column for each of the dealer's {shows}. The first line should read {example}. "
            "`moes lab solve --chart FILE.csv` writes a chart to start from."
        )
    for column in columns:
        if header.count(column) != 1:
            fault = "is missing" if column not in header else "appears twice"
            raise _ChartError(f"column {column} {fault}. The heading should read {example}.")
    return header, below


def _split(text: str, separator: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return [(reader.line_num, list(map(_tidy, cells))) for cells in reader]
    except csv.Error:
        return []


def _tidy(cell: str) -> str:
    """Without stray spaces, the marks that keep a cell as text, or decimals that a number gained."""
    cell = printable(unicodedata.normalize("NFKC", cell)).removeprefix("=").strip("'\" ")
    return re.sub(r"^0*(\d+)([.,]0+)?$", r"\1", cell)


def _card_label(cell: str) -> str:
    return _CARD_NAMES.get(cell.upper(), cell.upper())


def _read_rows(header: list[str], lines: list[Line], columns: tuple[str, ...]) -> Chart:
    places = [header.index(column) for column in columns]
    named = [header.index(name) for name in ("KIND", "HAND") if name in header]
    label_places = named if len(named) == 2 else list(range(min(places)))
    rows: dict[str, tuple[str, ...]] = {}
    kind = ""
    for number, cells in lines:
        cells += [""] * (len(header) - len(cells))
        words = " ".join(cells[place] for place in label_places).lower().split()
        names_kind = bool(words) and words[0].removesuffix("s") in _KINDS
        if names_kind:  # merged cells give the kind only once
            kind = words.pop(0).removesuffix("s")
        row, codes = _row_name(kind, "".join(words)), [cells[place] for place in places]
        is_note = not row and not any(_spelled(code) for code in codes)
        if is_note:
            continue
        if not row:
            raise _ChartError(
                f"line {number}: there is no row {quoted(' '.join([kind, *words]))}. "
                "The rows are hard 4 to 21, soft 12 to 21, pair 2 to A, and rescue 16 to 20."
            )
        if any(_spelled(cell) for cell in cells[len(header) :]):
            raise _ChartError(f"line {number}: row {row} has more cells than there are columns. Remove one.")
        found = tuple(_code(code, row, column, number) for code, column in zip(codes, columns, strict=True))
        if rows.setdefault(row, found) != found:
            raise _ChartError(f"line {number}: row {row} appears twice, with different cells. Remove one.")
    for row in (*TOTAL_ROWS, *PAIR_ROWS):
        if row not in rows:
            span = f"columns {columns[0]} to {columns[-1]}"
            raise _ChartError(f"row {row} is missing. Add a line {row.replace(' ', ',')} with cells for {span}.")
    return Chart(columns, rows)


def _row_name(kind: str, hand: str) -> str:
    """Takes `8,8` for pair 8 and `A,7` for soft 18 too. Empty if there is no such row."""
    if kind == "pair":
        twice = re.fullmatch(r"([2-9at]|10)[,/-]?\1", hand)
        hand = _card_label(twice[1] if twice else hand)
    elif kind == "soft" and (with_ace := re.fullmatch(r"a[,/-]?([2-9]|10)", hand)):
        hand = str(11 + int(with_ace[1]))
    return f"{kind} {hand}" if f"{kind} {hand}" in (*TOTAL_ROWS, *PAIR_ROWS, *RESCUE_ROWS) else ""


def _spelled(cell: str) -> str:
    """The code as charts spell it, or nothing if it is not one."""
    code = cell.capitalize()
    letters = code[:-1] if code and code[-1] in CARD_LIMITS else code
    return code if letters in CODES else ""


def _code(cell: str, row: str, column: str, number: int) -> str:
    if row in RESCUE_ROWS:
        choices = ["S", "Rs"]
    else:
        choices = [code for code in CODES if row in PAIR_ROWS or "p" not in code.lower()]
    if _spelled(cell).rstrip(CARD_LIMITS) not in choices:
        fault = f"{quoted(cell)} is not a move for that hand" if cell else "the cell is empty"
        raise _ChartError(f"line {number}, row {row}, column {column}: {fault}. Use {', '.join(choices)}.")
    return _spelled(cell)
