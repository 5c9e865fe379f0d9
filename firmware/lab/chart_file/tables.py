"""Finds the rows under each heading and title, and makes sure that no other line holds moves."""

import re
from dataclasses import dataclass

from firmware.lab.chart import UP_CARDS
from firmware.lab.chart_file.findings import Findings
from firmware.lab.chart_file.headings import NOTHING, Layout, grid_tables, list_table, turn_upright
from firmware.lab.chart_file.labels import Label, read_label
from firmware.lab.chart_file.lines import Line
from firmware.lab.chart_file.words import KIND_WORDS, dealer_column, is_key, kinds_titled, meaning_of, read_key

_DEALERS_RULE = re.compile(r"(dealer )?soft 17:? (hit|stand)s?", re.IGNORECASE)
_NO_ROWS = "no line under the heading has both a hand and its moves. Add them, as in `hard 16` and H, S, D, P or R."


@dataclass(frozen=True)
class Cell:
    """A cell under one of the dealer's cards."""

    column: str
    text: str  # empty for a dash and the like
    meaning: str  # empty if it is not a move


@dataclass(frozen=True)
class HandRow:
    """A line's cells for one hand, or for a range of hands."""

    line: int
    label: Label
    kind: str  # from the label, or else from the title or the rows above
    surrender: bool  # whether the label or the title says so
    cells: list[Cell]


def read_rows(lines: list[Line], columns: tuple[str, ...], findings: Findings) -> list[HandRow]:
    reader = _Reader(columns, read_key(lines), findings)
    rows = [row for line in turn_upright(lines, columns) for row in reader.read(line)]
    if not rows and not findings.faults:
        findings.fault(_NO_ROWS if reader.has_heading else _no_heading(columns))
    return rows


class _Reader:
    """Goes down a file, remembering the latest heading and title."""

    def __init__(self, columns: tuple[str, ...], key: dict[str, str], findings: Findings) -> None:
        self._columns, self._key, self._findings = columns, key, findings
        self._tables: list[Layout] = []  # side by side
        self._full_tables: list[Layout] = []  # the latest that have every column
        self._heading: list[str] = []
        self._titles: list[set[str]] = []  # those that no row has come under yet

    def read(self, line: Line) -> list[HandRow]:
        if _DEALERS_RULE.fullmatch(" ".join(filter(None, line.cells))) or self._read_heading(line):
            return []
        rows = [row for table in self._tables or self._unheaded(line) if (row := self._row(line, table))]
        if rows:
            self._titles = []
        else:
            self._read_remark(line)
        return rows

    @property
    def has_heading(self) -> bool:
        return bool(self._tables)

    def _meaning(self, cell: str) -> str:
        return self._key.get(cell.lower()) or meaning_of(cell)

    def _read_heading(self, line: Line) -> bool:
        if 2 * sum(bool(self._meaning(cell)) for cell in line.cells) > len(self._columns):
            # What looked like a narrower heading since then was a remark, such as `Decks,4,6,8`.
            self._tables = self._full_tables or self._tables
            return False
        tables = grid_tables(line, self._columns, self._findings)
        if not tables and not (self._tables and line.spaced):  # else it is prose
            tables = list_table(line)
        if tables and line.cells != self._heading:  # else it is repeated, as on a new page
            self._tables, self._heading = tables, line.cells
            if 2 * len(tables[0].moves) > len(self._columns):
                self._full_tables = tables
            self._apply_titles()
            for table in tables:
                table.take_title(table.corner_title)
        return bool(tables)

    def _unheaded(self, line: Line) -> list[Layout]:
        """Without a heading, one cell a line can only be the hand, the dealer's card and the move."""
        last = len(line.cells) - 1
        if not 2 <= last <= 3 or not dealer_column(line.cells[-2], self._columns):
            return []
        table = Layout(dict.fromkeys(range(last - 1), ""), {last: ""}, last - 1)
        return [table] if self._meaning(line.cells[-1]) and table.label(line, 0).hands else []

    def _apply_titles(self) -> None:
        one_each = len(self._titles) == len(self._tables)
        for place, table in enumerate(self._tables):
            table.take_title(self._titles[place] if one_each else set().union(*self._titles))

    def _read_remark(self, line: Line) -> None:
        """A title or a note. It must not hold a row of moves."""
        words = [word for cell in line.cells for word in re.split(r"[\s,;|]+", cell) if word]
        moves = [word for word in words if self._meaning(word)]
        others = " ".join(word for word in words if not self._meaning(word) and word.lower() not in NOTHING)
        is_full_row = len(moves) >= 5 and len(moves) > max(len(words) / 2, len({*moves}))
        is_hand_and_moves = moves and not self._meaning(words[0]) and read_label(others).hands
        if is_full_row or (is_hand_and_moves and not is_key(line)):
            if self._tables:
                self._findings.fault("these moves are not under the heading's columns. Line them up.", line.place)
            elif _no_heading(self._columns) not in self._findings.faults:
                self._findings.fault(_no_heading(self._columns), line.place)
        elif moves and re.search(r"\d.* (vs?\.?|against) |\d.*[,;|\t]{2}\w", line.text.lower()):
            self._findings.notes.append(f"Line {line.number} is a remark, and changes nothing. Put moves in cells.")
        titles = [kinds for cell in ([line.text] if line.spaced else line.cells) if (kinds := kinds_titled(cell))]
        if titles and not is_key(line) and len(moves) < 3:
            self._titles = titles
            self._apply_titles()

    def _row(self, line: Line, table: Layout) -> HandRow | None:
        shift = self._shift(line, table)
        label, texts = table.label(line, shift), [line.cell(place + shift) for place in table.moves]
        if not self._is_row(line, label, texts):
            return None
        if label.text.partition(" ")[0].lower() in KIND_WORDS:  # merged cells give the kind only once
            table.kind = label.kind
        columns = list(table.moves.values())
        if table.dealer_at is not None:
            columns = [dealer_column(line.cell(table.dealer_at + shift), self._columns)]
        cells = [
            Cell(column, "" if text.lower() in NOTHING else text, self._meaning(text))
            for column, text in zip(columns, texts, strict=True)
        ]
        if problem := self._misfit(line, table, shift, columns):
            self._findings.fault(problem, line.place)
            cells = []
        kind = label.kind if label.kind or label.surrender else table.kind
        return HandRow(line.number, label, kind, label.surrender or table.surrender, cells)

    def _is_row(self, line: Line, label: Label, texts: list[str]) -> bool:
        moves = [text for text in texts if self._meaning(text)]
        if is_key(line) and len(moves) < 3:
            return False
        if line.spaced and label.hands:  # but a sentence may start with `A` or `17` too
            return 2 * sum(len(text) == 1 or text in moves for text in texts) > sum(map(bool, texts))
        if line.spaced:
            return 2 * len(moves) > len(line.cells) and len(moves) > len({*moves})
        if label.hands:
            # Any mark will do, so that an unknown one is refused. Figures and prose beside a total are a remark.
            return bool(moves) or any(0 < len(text) <= 12 and not re.search(r"\d\W+\d|\d{3}", text) for text in texts)
        # A key to the colours names each move once, and a remark on the rules has other words beside.
        if len(moves) > len({*moves}) or (moves and len(texts) == 1):
            return True
        is_like_a_hand = re.match(r"(\S* )?\S*\d", label.text) and len(label.text.split()) <= 3
        return bool(moves and is_like_a_hand and all(text in moves or text in NOTHING for text in texts))

    def _shift(self, line: Line, table: Layout) -> int:
        """How far the moves are from their headings, as when `A,7` has no quotes or the heading has no corner."""
        first, last = min(table.moves), max(table.moves)
        if line.spaced:
            places = range(min(table.labels, default=0) + 1, len(line.cells))
            blanks = {at for at in places if line.cells[at] in NOTHING and not line.cell(at + 1)[:1].isdigit()}
            return next((at for at in places if at in blanks or self._meaning(line.cells[at])), first) - first
        if first > 1 and len(line.cells) == last and self._meaning(line.cell(first - 1)):
            return -1  # `hard 16` in one cell, under `kind,hand`
        shift = int(first == 0 and len(line.cells) > last + 1 and not any(place > last for place in table.labels))
        next_cell = line.cell(first + shift)
        is_card = not self._meaning(next_cell) and dealer_column(next_cell, UP_CARDS)
        return shift + bool(is_card and len(line.cells) > last + shift + 1)

    def _misfit(self, line: Line, table: Layout, shift: int, columns: list[str]) -> str:
        first, after = min(table.moves) + shift, max(table.moves) + 1
        if not all(columns):
            return f"the dealer's card must be one of {', '.join(self._columns)}."
        lacks_label_cell = len(table.labels) > 1 and not line.cell(first - 1)
        if len(line.cells) < after + shift and (line.spaced or lacks_label_cell):
            return "the row has fewer cells than there are columns. Put a dash in each empty one."
        extra, beyond = line.cell(after + shift), line.cell(after + shift + 1)
        is_headed = after in table.others or after in table.labels
        if self._meaning(extra) and not is_headed and len(beyond) < 3:  # else it is a key beside the table
            return "the row has more cells than there are columns. Remove one."
        return ""


def _no_heading(columns: tuple[str, ...]) -> str:
    shows = "up cards" if columns == UP_CARDS else "two cards, which this variant shows"
    return (
        f"no heading says which column is for which of the dealer's {shows}. "
        f"The first line should read kind,hand,{','.join(columns)}, in the order of your columns, and each row should "
        "start with its hand. `moes lab solve --chart FILE.csv` writes a chart to start from."
    )
