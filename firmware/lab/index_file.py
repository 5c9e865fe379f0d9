"""Reads and writes index plays as CSV, however a spreadsheet saved them."""

import re
from pathlib import Path

from firmware.errors import UsageError
from firmware.games.blackjack.engine import Move
from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import PAIR_ROWS, TOTAL_ROWS, UP_CARDS, columns_for
from firmware.lab.chart_file import MAX_BYTES
from firmware.lab.chart_file.findings import Findings
from firmware.lab.chart_file.labels import ACES, read_label
from firmware.lab.chart_file.lines import Line, split_lines
from firmware.lab.chart_file.words import dealer_column, meaning_of
from firmware.lab.count import COUNTS, HIGHEST_COUNT, Count, parse_count
from firmware.lab.indices import TOTAL_OF_PAIR, IndexPlay, Indices
from firmware.lab.shapes import MOVES
from firmware.text import printable, quoted, read_text

HEADINGS = ("hand", "dealer", "index", "at or above", "below")

_INSURANCE = ("A", "insure", "decline")
_MOVES = dict(zip("HSDPR", MOVES, strict=True))


def index_text(count: Count, indices: Indices) -> str:
    body = (f"{','.join(map(str, cells))},{gain:z.4f}\n" for *cells, gain in indices.ranked())
    return f"count,{count.name}\n{','.join(HEADINGS)},gain\n{''.join(body)}"


class IndexFile:
    """What an index file says, as far as it has been read."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._places: list[int] = []  # of HEADINGS
        self._questions: set[tuple[str, str, Move]] = set()
        self._plays: list[IndexPlay] = []
        self._insurance: float | None = None
        self.count: Count | None = None
        self.notes: list[str] = []

    @property
    def indices(self) -> Indices:
        return Indices(tuple(self._plays), self._insurance)

    def read(self, line: Line) -> None:
        words = _words(line)
        filled = [word for word in words if word]
        if not filled or filled[0].startswith("#"):
            return
        if named := re.fullmatch(r"count\b[ ,;:=]*(.*)", " ".join(word.replace(",", ".") for word in filled)):
            if self.count:
                raise UsageError("the count is named twice. Remove one line.")
            self.count = parse_count(filled[1] if len(filled) == 2 else named[1])
        elif _is_heading(line):
            if wrong := [heading for heading in HEADINGS if words.count(heading) != 1]:
                raise UsageError(f"the heading needs one column '{wrong[0]}', as in {','.join(HEADINGS)}.")
            self._places = list(map(words.index, HEADINGS))
        elif self._places:
            self._read_play(*(line.cell(place).lower() for place in self._places))
        elif not line.spaced and len(filled) >= len(HEADINGS):  # anything less is a title
            raise UsageError(f"this comes before the heading {','.join(HEADINGS)}. Move it down.")

    def _read_play(self, hand: str, dealer: str, index: str, above: str, below: str) -> None:
        if hand == "insurance":
            if (dealer_column(dealer or "a", UP_CARDS), above or "insure", below or "decline") != _INSURANCE:
                raise UsageError("insurance is written as insurance,A,3.0,insure,decline.")
            number = _index(index, decimals=1)
            if self._takes(hand, "A", Move.INSURE):
                self._insurance = number
            return
        row, columns = _row(hand), columns_for(self._rules)
        if not (column := dealer_column(dealer, columns)):
            raise UsageError(f"the dealer cannot show {quoted(dealer)}. Use {', '.join(columns)}.")
        play = IndexPlay(row, column, int(_index(index, decimals=0)), _move(above), _move(below))
        if play.at_or_above is play.below:
            raise UsageError(f"both moves are {play.below}. Change one, or use a chart for a play that never changes.")
        if Move.SPLIT in (play.at_or_above, play.below) and row not in PAIR_ROWS:
            raise UsageError(f"{row} cannot be split. Name the pair, as in pair 8.")
        if self._takes(row, column, play.question):
            self._plays.append(play)

    def _takes(self, row: str, column: str, move: Move) -> bool:
        """Whether the rules allow the move. A file may serve several tables, so it is only noted if not."""
        if (row, column, move) in self._questions:
            raise UsageError(f"{row} against {column} has a second index for whether to {move}. Remove one.")
        self._questions.add((row, column, move))
        if not (allowed := _is_allowed(self._rules, row, move)):
            self.notes.append(f"{row} against {column} is left out, since these rules do not let you {move}.")
        return allowed


def read_indices(path: Path, rules: Rules) -> IndexFile | None:
    """Reads a file of index plays. Returns None if it is of some other kind."""
    findings, found, text = Findings(), IndexFile(rules), read_text(path, MAX_BYTES)
    beside_index = re.search(r"([,;|\t])[ \"']{0,9}index\b|\bindex[ \"']{0,9}([,;|\t])", text, re.IGNORECASE)
    lines = split_lines(text, findings, beside_index[1] or beside_index[2]) if beside_index else []
    if not any(map(_is_heading, lines)):
        return None
    for line in lines:
        try:
            found.read(line)
        except UsageError as error:
            findings.fault(str(error), line.place)
            if _is_heading(line):  # the lines below it cannot be read
                break
    if findings.faults:
        raise UsageError(f"{printable(str(path))}:{findings.refusal()}")
    return found


def _words(line: Line) -> list[str]:
    return [cell.lower().replace("_", " ") for cell in line.cells]


def _is_heading(line: Line) -> bool:
    """Whether the line heads index plays, and not a chart whose first column, called index, numbers its lines."""
    words = _words(line)
    return not line.spaced and "dealer" in words and "index" in words[0 if "below" in words else 1 :]


def _is_allowed(rules: Rules, row: str, move: Move) -> bool:
    if move is Move.DOUBLE:
        kind, total = TOTAL_OF_PAIR.get(row, row).split()
        return rules.may_double(int(total), kind == "soft")
    offers = {Move.INSURE: rules.offers_insurance, Move.SURRENDER: rules.offers_surrender}
    return rules.split_to_hands > 1 if move is Move.SPLIT else offers.get(move, True)


def _row(hand: str) -> str:
    label = read_label(hand)
    rows = [(kind or label.kind or "hard", number) for kind, number in label.hands]
    row = " ".join(f"{kind} {'A' if (kind, number) == ('pair', ACES) else number}" for kind, number in rows)
    by_its_cards = row.startswith("hard") and row.split()[1] not in hand  # 10,6 would stand for every 16
    if row not in (*TOTAL_ROWS, *PAIR_ROWS) or row.endswith("21") or by_its_cards:
        raise UsageError(
            f"{quoted(hand)} is not one row of a chart. Use hard 4 to 20, soft 12 to 20, pair 2 to A, or insurance."
        )
    return row


def _index(text: str, decimals: int) -> float:
    number = float(text.replace(",", ".")) if re.fullmatch(r"[-+]?[0-9]+([.,][0-9]+)?", text) else None
    if number is None or not COUNTS[0] < number <= HIGHEST_COUNT or round(number, decimals) != number:
        kind = "a number with at most one decimal" if decimals else "a whole number"
        raise UsageError(f"the index {quoted(text)} will not do. Use {kind}, from {COUNTS[1]} to +{HIGHEST_COUNT}.")
    return number


def _move(word: str) -> Move:
    if meaning_of(word) not in _MOVES:
        raise UsageError(f"{quoted(word)} is not a move. Use {', '.join(MOVES)}.")
    return _MOVES[meaning_of(word)]
