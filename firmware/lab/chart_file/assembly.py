"""Makes one chart from a file's rows: it fills in the obvious, and lays the surrenders over the plays."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import CARD_LIMITS, CODES, PAIR_ROWS, RESCUE_ROWS, TOTAL_ROWS, Chart, columns_for
from firmware.lab.chart_file.findings import Findings
from firmware.lab.chart_file.naming import ROWS, in_brief, name_rows, only_surrenders
from firmware.lab.chart_file.tables import Cell, HandRow
from firmware.lab.chart_file.words import NO, YES
from firmware.text import quoted

_OBVIOUS = {
    **dict.fromkeys(("hard 4", "hard 5", "hard 6", "hard 7", "hard 8", "soft 12"), "H"),
    **dict.fromkeys(("hard 17", "hard 18", "hard 19", "hard 20", "hard 21", "soft 19", "soft 20", "soft 21"), "S"),
    **dict.fromkeys(("pair 5", "pair 10"), NO),
}
# Good charts differ on these. So they are obvious only where a chart stops short of them, and not as a gap.
_BEYOND = {"hard 8": "hard 7", "hard 17": "hard 18", "soft 19": "soft 20"}
_FILLED_AS = {"H": "hit", "S": "stand", NO: "played by the total"}


class Said(NamedTuple):
    """What one line says about one cell."""

    code: str  # or NO, for a pair that is played by its total
    line: int


def assemble(rows: list[HandRow], rules: Rules, findings: Findings) -> Chart:
    spellings = {cell.text.lower(): cell.meaning for row in rows for cell in row.cells}
    stands = {text for text, meaning in spellings.items() if meaning == "S"}
    if stands > {"s"} and not {"P", YES} & {*spellings.values()}:
        findings.fault(f"S may mean split, since {quoted(max(stands))} is stand. Write P, or add a line `S = split`.")
    cells = _Cells(rules, findings)
    for name, row in name_rows(rows, findings):
        cells.add(name, row)
    cells.fill_in()
    return cells.chart()


class _Cells:
    """All that a file says about each cell."""

    def __init__(self, rules: Rules, findings: Findings) -> None:
        self._rules, self._columns, self._findings = rules, columns_for(rules), findings
        self._plays: dict[str, dict[str, Said]] = defaultdict(dict)  # by row and column
        self._surrenders: dict[str, dict[str, Said]] = defaultdict(dict)  # these go on top of the plays
        self._blanks: dict[tuple[str, str], int] = {}  # the line of each
        self._faulty: set[str] = set()  # rows, whose gaps need no second mention

    def add(self, name: str, row: HandRow) -> None:
        on_top = row.surrender or only_surrenders(row)
        if self._findings.faults and len(row.cells) != 1 and len(row.cells) < len(self._columns):
            self._faulty.add(name)  # it did not fit its heading, or the heading lacks a column
        for cell in row.cells:
            if not cell.text:
                self._blanks.setdefault((name, cell.column), row.line)
            elif not (on_top and cell.meaning == NO) and (code := self._code(name, row, cell)):
                said = (self._surrenders if on_top and code[0] == "R" else self._plays)[name]
                earlier = said.setdefault(cell.column, Said(code, row.line))
                if earlier.code != code:
                    self._contradiction(name, cell.column, earlier.line, row.line)

    def fill_in(self) -> None:
        given = {name for name, said in self._plays.items() if said} | self._faulty
        given |= {name for name, said in self._surrenders.items() if len(said) == len(self._columns)}
        obvious = {name: code for name, code in _OBVIOUS.items() if _BEYOND.get(name) not in given}
        if self._rules.dealer_cards_up:  # against a 20 in plain view, even a 20 may hit
            obvious = dict.fromkeys(("hard 21", "soft 21"), "S")
        if self._rules.split_to_hands == 1:
            obvious |= dict.fromkeys(PAIR_ROWS, NO)
        if {said.code for name in PAIR_ROWS for said in self._plays[name].values()} == {"P"}:
            self._fill_unmarked_pairs(given)
        missing = [name for name in (*TOTAL_ROWS, *PAIR_ROWS) if name not in given]
        filled = {code: [name for name in missing if obvious.get(name) == code] for code in _FILLED_AS}
        for code, names in filled.items():
            self._plays |= {name: dict.fromkeys(self._columns, Said(code, 0)) for name in names}
        if told := [f"{in_brief(names)}: {_FILLED_AS[code]}" for code, names in filled.items() if names]:
            self._findings.notes.append(f"Filled in {'; '.join(told)}.")
        lacking = [name for name in missing if name not in obvious]
        self._faulty.update(lacking)
        for _, of_one_kind in groupby(lacking, lambda name: name.split()[0]):
            self._findings.fault(self._missing(list(of_one_kind)))

    def chart(self) -> Chart:
        rows: dict[str, tuple[str, ...]] = {}
        for name in ROWS:
            if name not in RESCUE_ROWS or self._plays[name] or self._surrenders[name]:
                by_total = rows[_total_row(name)] if name in PAIR_ROWS else ("",) * len(self._columns)
                rows[name] = tuple(self._cell(name, *each) for each in zip(self._columns, by_total, strict=True))
        return Chart(self._columns, rows)

    def _fill_unmarked_pairs(self, given: set[str]) -> None:
        """A table that marks only the splits leaves its other cells blank."""
        for (name, column), line in self._blanks.items():
            if name in PAIR_ROWS:
                self._plays[name].setdefault(column, Said(NO, line))
                given.add(name)

    def _cell(self, name: str, column: str, by_total: str) -> str:
        play, surrender = self._plays[name].get(column), self._surrenders[name].get(column)
        if play:
            code = by_total if play.code == NO else play.code
            return "R" + code.lstrip("DR").lower() if surrender else code
        if not surrender and name not in self._faulty:
            line = self._blanks.get((name, column))
            place = f"{f'line {line}, ' if line else ''}row {name}, column {column}"
            self._findings.fault("the cell is empty. Give it a move.", place)
        return surrender.code if surrender else ""

    def _code(self, name: str, row: HandRow, cell: Cell) -> str:
        """The cell in a chart's own codes, or nothing if it is at fault."""
        kind, total = _total_row(name).split()
        stands = kind == "rescue" or int(total) >= (18 if kind == "soft" else 17)
        double = "Ds" if stands and kind == "soft" else "Dh"
        surrender = "Rp" if name == "pair 8" else "Rs" if stands else "Rh"
        code = {"D": double, "R": surrender, YES: surrender if row.surrender else "P"}.get(cell.meaning, cell.meaning)
        if instead := {"Ph": "H", "Ps": "S", "Pd": double, "Pn": NO}.get(code):
            code = "P" if self._rules.double_after_split or name not in PAIR_ROWS else instead
        choices = [each for each in CODES if name in PAIR_ROWS or "p" not in each.lower()]
        choices = ["S", "Rs"] if kind == "rescue" else choices
        if code.rstrip(CARD_LIMITS) in choices or (code == NO and name in PAIR_ROWS):
            return code
        problem = f"is not a move for that hand. Use {', '.join(choices)}"
        if not code:
            problem = "is not a move. Use H, S, D, P or R, or add a line that explains it, as in `X = surrender`"
        self._faulty.add(name)
        self._findings.fault(f"{quoted(cell.text)} {problem}.", f"line {row.line}, row {name}, column {cell.column}")
        return ""

    def _missing(self, names: list[str]) -> str:
        rows = f"row {names[0]} is" if len(names) == 1 else f"rows {in_brief(names)} are"
        cure = f"Add a line such as `{names[0]}` with cells for columns {self._columns[0]} to {self._columns[-1]}."
        if names[0] in PAIR_ROWS and not any(said.line for name in PAIR_ROWS for said in self._plays[name].values()):
            cure += " N plays a pair by its total, so one row `pair 2-A` of them never splits."
        return f"{rows} missing. {cure}"

    def _contradiction(self, name: str, column: str, earlier: int, line: int) -> None:
        if earlier == line:
            problem = f"column {column} appears twice, with different moves. Make them agree: all tens are alike here."
            self._findings.fault(problem, f"line {line}")
        else:
            problem = f"row {name} appears twice, with different cells. Remove one, or mark it as soft or a pair."
            self._findings.fault(problem, f"lines {earlier} and {line}")


def _total_row(name: str) -> str:
    kind, hand = name.split()
    return name if kind != "pair" else "soft 12" if hand == "A" else f"hard {2 * int(hand)}"
