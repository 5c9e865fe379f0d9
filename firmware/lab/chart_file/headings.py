"""What a heading says about the lines below it: which places name the hand, and which hold moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from firmware.lab.chart import UP_CARDS
from firmware.lab.chart_file.findings import Findings, some
from firmware.lab.chart_file.labels import Label, read_label
from firmware.lab.chart_file.lines import Line
from firmware.lab.chart_file.words import KIND_WORDS, dealer_column, kinds_titled, meaning_of

NOTHING = ("", "-", "--", ".", "·", "na", "n/a", "nan", "none", "null")

_MOST_SIDE_BY_SIDE = 4
_MOST_LABELS = 8
_ABOUT_THE_HAND = re.compile(r"player|hand|total|score|sum|value|card|pair|rank|kind|type|group|categ|soft|hard|ace")
_ABOUT_THE_DEALER = re.compile(r"dealer|house|croupier|(?<![a-z])(up[ _]?(card)?|vs|showing)(?![a-z])")
_ABOUT_THE_MOVE = re.compile(r"action|move|decision|play(?!er)|strategy|choice|advice|code|best|recommend")
_FLAGS = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)


@dataclass
class Layout:
    """Where a heading puts things. With one cell a line, the dealer's card has a place of its own."""

    labels: dict[int, str]  # the heading, in small letters, of each place that may name the hand
    moves: dict[int, str]  # the column at each place
    dealer_at: int | None = None
    others: set[int] = field(default_factory=set)  # places with a heading of any other sort
    kind: str = ""  # of the rows that do not say
    surrender: bool = False

    @property
    def corner_title(self) -> set[str]:
        is_one_title = self.dealer_at is None or len(self.labels) == 1
        return kinds_titled(" ".join(self.labels.values())) if is_one_title else set()

    def take_title(self, kinds: set[str]) -> None:
        if kinds:
            hands = kinds - {"surrender"}
            self.kind, self.surrender = hands.pop() if len(hands) == 1 else "", "surrender" in kinds

    def label(self, line: Line, shift: int) -> Label:
        """Reads a line's label, which fills `shift` more cells than its heading does."""
        first = min(self.moves) if self.dealer_at is None else min(*self.moves, self.dealer_at)
        if shift or (line.spaced and self.dealer_at is None):
            beyond = [line.cell(place + shift) for place in self.labels if place > first and not line.spaced]
            return read_label(" ".join([*line.cells[min([*self.labels, first]) : first + shift], *beyond]).strip())
        headed, every = [], []
        for place, heading in self.labels.items():
            if (cell := line.cell(place)).lower() in NOTHING:
                continue
            if len(self.labels) > 1 and (flag := re.search("soft|hard|pair|ace", heading)):
                cell = _flag_in_words(flag[0], cell)
            every.append(cell)
            if _ABOUT_THE_HAND.search(heading) or cell.lower() in KIND_WORDS:
                headed.append(cell)
        # A pair's own card beats its total, and headed places beat a row number.
        readings = [[cell for cell in every if cell.startswith("pair ")][:1], headed, every]
        labels = (read_label(" ".join(cells).strip()) for cells in readings)
        return next((label for label in labels if label.hands), read_label(" ".join(every)))


def grid_tables(line: Line, columns: tuple[str, ...], findings: Findings) -> list[Layout]:
    """Finds the tables that a line heads, if it names the dealer's cards. Surrenders may name only a few."""
    names = [dealer_column(cell, columns) for cell in line.cells]
    if 2 * len({*names} - {""}) <= len(columns):
        return _narrow_table(line, names)
    if columns == UP_CARDS and {"12", "13"} <= {*line.cells}:  # cards by rank
        ranks = {"11": "10", "12": "10", "13": "10", "14": "A"}
        names = [ranks.get(cell, name) for cell, name in zip(line.cells, names, strict=True)]
    tables = [table := Layout({}, {})]
    for place, (cell, name) in enumerate(zip(line.cells, names, strict=True)):
        if not name and {*table.moves.values()} == {*columns} and len({*names[place:]}) > 2:
            table.others.add(place)
            tables.append(table := Layout({}, {}))
        if name:
            table.moves[place] = name
        elif not table.moves or _ABOUT_THE_HAND.search(cell.lower()):
            table.labels[place] = cell.lower()
        elif cell:
            table.others.add(place)
    for table in tables:
        table.labels = dict(list(table.labels.items())[-_MOST_LABELS:])
        if missing := [column for column in columns if column not in table.moves.values()]:
            fault = f"column {missing[0]} is" if len(missing) == 1 else f"columns {some(missing)} are"
            findings.fault(f"{fault} missing. The heading needs {','.join(columns)}.", line.place)
    if len(tables) > _MOST_SIDE_BY_SIDE or any(len(table.moves) > 2 * len(columns) for table in tables):
        findings.fault(f"there are too many columns. Keep to {_MOST_SIDE_BY_SIDE} tables side by side.", line.place)
        return []
    return tables


def _narrow_table(line: Line, names: list[str]) -> list[Layout]:
    moves = {place: name for place, name in enumerate(names) if name}
    labels = dict(enumerate(cell.lower() for cell in line.cells[: min(moves, default=0)]))
    corner = " ".join(labels.values())
    only_cards = len({*moves.values()}) == sum(map(bool, line.cells[len(labels) :]))
    is_heading = len(moves) >= 2 - ("surrender" in corner) and (line.spaced or labels) and len(labels) <= 2
    return [Layout(labels, moves)] if is_heading and only_cards and not read_label(corner).hands else []


def list_table(line: Line) -> list[Layout]:
    """The table with one cell a line that a heading such as `kind,total,dealer,action` starts, if it is one."""
    names = dict(enumerate(cell.lower() for cell in line.cells))
    dealer = [place for place, name in names.items() if _ABOUT_THE_DEALER.search(name)]
    moves = [place for place, name in names.items() if _ABOUT_THE_MOVE.search(name) and place not in dealer]
    labels = {at: name for at, name in names.items() if _ABOUT_THE_HAND.search(name) and at not in dealer + moves}
    is_prose = any(len(name.split()) > 3 for name in names.values()) or (line.spaced and len(names) > 6)
    if is_prose or len(dealer) != 1 or not moves or not 0 < len(labels) <= _MOST_LABELS:
        return []
    move_at = min(moves, key=lambda place: len(names[place]))  # `action` rather than `action_value`
    return [Layout(labels, {move_at: ""}, dealer[0], others={place for place, name in names.items() if name})]


def turn_upright(lines: list[Line], columns: tuple[str, ...]) -> Iterator[Line]:
    """The lines, with any table turned that has the hands across the top and the dealer's cards down the side."""
    index = 0
    while index < len(lines):
        top = lines[index]
        below = lines[index + 1 : index + len(columns) + 4]  # there may be pictures
        side = list(takewhile(lambda line: dealer_column(line.cell(0), columns), below))
        if {dealer_column(line.cell(0), columns) for line in side} == {*columns} and _names_hands(top, columns):
            corner = [""] * (len(side[0].cells) - len(top.cells))
            for place, label in enumerate([*corner, *top.cells]):
                yield Line(top.number, "", [label, *(line.cell(place) for line in side)], spaced=False)
            index += len(side)
        else:
            yield top
        index += 1


def _names_hands(line: Line, columns: tuple[str, ...]) -> bool:
    others = (cell for cell in line.cells if not dealer_column(cell, columns) and not meaning_of(cell))
    return sum(bool(read_label(cell).hands) for cell in others) >= 4


def _flag_in_words(word: str, cell: str) -> str:
    """A cell under a heading such as `is_soft` or `pair_rank`."""
    flag = _FLAGS.get(cell.lower())
    if flag is None:
        return f"pair {cell}" if word == "pair" and dealer_column(cell, UP_CARDS) else cell
    return {"pair": ("", "pair"), "hard": ("soft", "hard")}.get(word, ("hard", "soft"))[flag]
