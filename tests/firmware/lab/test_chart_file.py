import re

import pytest

from firmware.errors import UsageError
from firmware.lab.chart import UP_CARDS, columns_for
from firmware.lab.chart_file import chart_text, read_chart
from firmware.lab.solved import solution_for
from tests.firmware.lab.support import CLASSIC, VARIANTS


@pytest.fixture
def clean():
    return chart_text(solution_for(CLASSIC).chart)


@pytest.fixture
def read(tmp_path):
    def read_saved(content, columns=UP_CARDS):
        path = tmp_path / "chart.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_chart(path, columns)

    return read_saved


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_solved_chart_reads_back(read, variant):
    chart = solution_for(VARIANTS[variant]).chart
    assert read(chart_text(chart), columns_for(VARIANTS[variant])) == chart


def each_line(change):
    return lambda text: "\n".join(",".join(change(line.split(","))) for line in text.splitlines())


SAVED_AS = {
    "all at once": lambda text: (
        "\ufeffMy chart, 2 to A;;\r\n\r\n"
        + text.lower()
        .replace(",10,a", ",t,a")
        .replace("pair,10", "pair,t")
        .replace(",", ";")
        .replace("\n", "\r\n;;;\r\n")
    ),
    "tabs in UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "separator hint": lambda text: "sep=;\n" + text.replace(",", ";"),
    "capitals": str.upper,
    "quoted and padded": each_line(lambda cells: [f' " {cell}\u00a0"' for cell in cells]),
    "empty columns": each_line(lambda cells: ["", *cells, "", ""]),
    "ace first": each_line(lambda cells: [*cells[:2], cells[-1], *cells[2:-1]]),
    "one label column": each_line(lambda cells: [" ".join(cells[:2]), *cells[2:]]),
    "decimals": lambda text: re.sub(r"(\d+)", r"\1.0", text),
    "merged kinds": lambda text: re.sub(r"(hard(?!,4)|soft(?!,12)|pair(?!,2))", "", text),
    "both cards named": lambda text: re.sub(r"pair,(\w+)", r'pairs,"\1,\1"', text).replace("soft,18", "soft,A7"),
    "repeated heading": lambda text: text.replace("soft,12", text.splitlines()[0] + "\nsoft,12"),
    "footer": lambda text: text + "\nS = stand; H = hit\n",
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_chart_from_a_spreadsheet_reads_like_a_clean_one(read, clean, save):
    assert read(save(clean)) == read(clean)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hard,16,S,S", "hard,16,S,", "row hard 16, column 3: the cell is empty"),
        ("hard,16,S,S", "hard,16,S,X", "row hard 16, column 3: 'X' is not a move"),
        ("hard,16,S,S", "hard,16,P,S", "row hard 16, column 2: 'P' is not a move"),
        ("soft,18,S,Ds", "soft,18,S,D", "row soft 18, column 3: 'D' is not a move"),
        ("hard,16,S,S", "hard,16,S,\x1b[31m", r"column 3: '\[31m' is not"),
        ("hard,16,S,S", "hard,16,S", "row hard 16, column A: the cell is empty"),
        ("hard,16,S,S", "hard,16,S,S,S", "row hard 16 has more cells"),
        ("hard,16,", "hard,61,", "there is no row 'hard 61'"),
        ("hard,16,", "hrad,16,", "there is no row"),
        ("hard,16,", "hard,17,", "row hard 17 appears twice"),
        ("hard,4,H,H,H,H,H,H,H,H,H,H\n", "", "row hard 4 is missing"),
        (",9,10,A", ",9,X,A", "column 10 is missing"),
        ("kind,hand,2,3,4,5,6,7,8,9,10,A\n", "", "The first line should read kind,hand,2"),
    ],
)
def test_a_fault_is_refused_by_row_and_column(read, clean, old, new, message):
    with pytest.raises(UsageError, match=message):
        read(clean.replace(old, new))


def test_a_chart_by_up_card_does_not_fit_double_exposure(read, clean):
    with pytest.raises(UsageError, match="two cards"):
        read(clean, columns_for(VARIANTS["double-exposure"]))


@pytest.mark.parametrize("content", [b"", b'"' + b"x" * 200_000, b"PK\3\4\0\0", b"," * 300_000], ids=range(4))
def test_what_is_not_a_chart_is_refused(read, content):
    with pytest.raises(UsageError, match=r"chart\.csv"):
        read(content)
