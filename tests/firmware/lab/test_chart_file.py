import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.errors import UsageError
from firmware.lab.chart_file import chart_text, read_chart
from firmware.lab.solved import solution_for
from tests.firmware.lab.published import CHART_S17
from tests.firmware.lab.support import VARIANTS, rules_with

RULES = rules_with("late_surrender=true")
HEADING, *LINES = (line.split(",") for line in CHART_S17.splitlines())
DEALER = HEADING[2:]
EVERY_ROW = {f"{kind} {hand}": tuple(codes) for kind, hand, *codes in LINES}
# As most charts are printed, without the rows that never come up or need no thought.
USUAL = {name: codes for name, codes in EVERY_ROW.items() if name not in ("hard 4", "hard 21", "soft 12", "soft 21")}
AS_FILLED_IN = EVERY_ROW | {"soft 12": ("H",) * 10}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("charts") / "chart.csv"

    def read_saved(content, rules=RULES):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_chart(path, rules)

    return read_saved


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_solved_chart_reads_back(read, variant):
    chart = solution_for(VARIANTS[variant]).chart
    assert read(chart_text(chart), VARIANTS[variant]) == (chart, ())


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
    "rule in a title": lambda text: "Six decks, dealer stands on soft 17, double after split, late surrender\n" + text,
    "title of two lines": lambda text: '"My chart\nfor the trip",,\n' + text,
    "row numbers": lambda text: "\n".join(f"{n or ''},{line}" for n, line in enumerate(text.splitlines())),
    "remarks at the right": lambda text: text.replace("\n", ",remarks\n", 1).replace("\nhard,9", ",stand\nhard,9"),
    "key at the right": lambda text: text.replace("\nhard,6", ",,H,Hit\nhard,6").replace(
        "\nhard,7", ",S,Stand\nhard,7"
    ),
    "key to the colours": lambda text: text + "Key,,Hit,Stand,Double,Split\n,,Surrender\nDs,Double\nP,Split\n",
    "rules among the rows": lambda text: text.replace(
        "soft,12", "Decks,4,6,8\nSoft 17,stand\nRules,S17,DAS,LS\nPlayer hand,Dealer card,Action\nsoft,12"
    ),
    "sentences": lambda text: text + "A hit is a card and so is a double if the rules let you\nH hit S stand P split\n",
    "footer": lambda text: text + "\nS = stand; H = hit\n",
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_chart_from_a_spreadsheet_reads_like_a_clean_one(read, save):
    chart, notes = read(save(CHART_S17))
    assert (chart.rows, notes) == (EVERY_ROW, ())


def named(hard="{total}", soft="A{card}", pair="{card}{card}", ten="10", ace="A"):
    """Names a row by these patterns."""

    def name(row):
        kind, hand = row.split()
        if kind == "pair":
            card = {"10": ten, "A": ace}.get(hand, hand)
            return pair.format(card=card, total=2 if hand == "A" else 2 * int(hand))
        return {"hard": hard, "soft": soft}[kind].format(total=hand, card=int(hand) - 11)

    return name


NAMINGS = {
    "cards": named(),
    "cards with a comma": named(soft="A,{card}", pair="{card},{card}", ten="T"),
    "cards with a dash": named(soft="A-{card}", pair="{card}-{card}"),
    "cards with a slash, ace last": named(soft="{card}/A", pair="{card} / {card}"),
    "aces as 11": named(soft="11{card}", ace="11"),
    "prefixes": named("h{total}", "s{total}", "p{card}", ten="T"),
    "prefixes and cards": named("H{total}", "SA{card}", "P{card}{card}"),
    "an ace and the total": named(soft="A{total}"),
    "suffixes": named("{total}H", "{total}S", "{total}P"),
    "words": named("Hard {total}", "Soft {total}", "Pair of {card}s", ten="Ten", ace="Ace"),
    "words joined": named("hard_{total}", "soft{total}", "split{card}"),
    "plurals": named(soft="Ace-{card}", pair="{card}'s"),
}
NAMINGS_UNDER_TITLES = {
    "totals and cards": named(soft="{total}", pair="{card}"),
    "all totals": named(soft="{total}", pair="{total}"),
    "the other card": named(soft="{card}", pair="{card}", ace="11"),
}
SPELLINGS = {
    "codes": "H S P Dh Ds Rh",
    "plain letters": "h s p d d r",
    "words": "Hit Stand Split Double Double Surrender",
    "short words": "H St SP DD DD SUR",
    "slashes": "H S P D/H D/S H/R",
    "with U": "H S SP Dh Ds Uh",
    "spelled out": "hit stay split double_down/hit double_or_stand surrender/hit",
}
DEALERS = {
    "digits": DEALER,
    "ace as 11": [*DEALER[:9], "11"],
    "ace first, as 1": ["1", *DEALER[:9]],
    "backwards": DEALER[::-1],
    "pictures": [*DEALER[:8], "T", "J", "Q", "K", "A"],
    "words": "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split(),  # noqa: SIM905
    "prefixed": [f"dealer_{card}" for card in DEALER],
}
PLACES = {heading: min(place, 8) for place, heading in enumerate(DEALERS["words"][1:])} | {"Ace": 9, "1": 9, "11": 9}
PLACES |= dict.fromkeys("TJQK", 8) | {f"{to}{card}": at for at, card in enumerate(DEALER) for to in ("", "dealer_")}


def written(naming, spelling=SPELLINGS["codes"], dealer=DEALER, rows=USUAL):
    """By kind, the rows as lists of cells."""
    words = dict(zip(SPELLINGS["codes"].split(), spelling.split(), strict=True))
    tables = {"hard": [], "soft": [], "pair": []}
    for row, codes in rows.items():
        tables[row.split()[0]].append([naming(row), *(words[codes[PLACES[card]]] for card in dealer)])
    return tables


def joined(lines, separator=","):
    quoted = ([f'"{cell}"' if separator != " " and separator in cell else cell for cell in line] for line in lines)
    return "".join(separator.join(line) + "\n" for line in quoted)


TITLES = {"hard": "Hard totals", "soft": "[SOFT HANDS]", "pair": "Pair splitting"}


def one_table(tables, dealer):
    return [["Player", *dealer], *(row for rows in tables.values() for row in rows)]


def titles_above(tables, dealer):
    return [line for kind, rows in tables.items() for line in ([TITLES[kind]], ["", *dealer], *rows, [])]


def titles_between(tables, dealer):
    return [["", *dealer], *(line for kind, rows in tables.items() for line in ([TITLES[kind]], *rows[::-1]))]


def titles_in_the_corner(tables, dealer):
    return [line for kind, rows in reversed(tables.items()) for line in ([TITLES[kind], *dealer], *rows)]


def kind_in_a_column(tables, dealer):
    return [["type", "hand", *dealer], *([kind, *row] for kind, rows in tables.items() for row in rows)]


def one_cell_a_line(tables, dealer):
    cells = [(kind, row, at) for kind, rows in tables.items() for row in rows for at in range(len(dealer))]
    return [
        ["Dealer", "Player", "Action", "Type"],
        *([dealer[at], row[0], row[1 + at], kind] for kind, row, at in cells),
    ]


def side_by_side(tables, dealer):
    blocks = [[[TITLES[kind], *dealer], *rows] for kind, rows in tables.items()]
    padded = [block + [[""] * (1 + len(dealer))] * (len(blocks[0]) - len(block)) for block in blocks]
    return [[cell for part in parts for cell in (*part, "")] for parts in zip(*padded, strict=True)]


def on_its_side(tables, dealer):
    return [list(line) for line in zip(*one_table(tables, dealer), strict=True)]


WITH_KINDS = [titles_above, titles_between, titles_in_the_corner, kind_in_a_column, one_cell_a_line, side_by_side]


@settings(max_examples=80, deadline=None, derandomize=True)
@given(data=st.data())
def test_any_mix_of_the_ways_to_write_a_chart_reads_the_same(read, data):
    def one_of(choices):
        return data.draw(st.sampled_from(list(choices)))

    layout = one_of([one_table, on_its_side, *WITH_KINDS])
    namings = NAMINGS | NAMINGS_UNDER_TITLES if layout in WITH_KINDS else NAMINGS
    naming, spelling, dealer = namings[one_of(namings)], SPELLINGS[one_of(SPELLINGS)], DEALERS[one_of(DEALERS)]
    separator = one_of(",;\t|" if layout in (on_its_side, side_by_side, one_cell_a_line) else ",;\t| ")
    text = joined(layout(written(naming, spelling, dealer), dealer), separator)
    assert read(text.replace("\n", one_of(["\n", "\r\n", "\r"]))).chart.rows == AS_FILLED_IN


BARE = joined(one_table(written(named()), DEALER))
BY_TOTAL = written(named(soft="{total}", pair="{total}", ace="A"))
NO_SURRENDER = CHART_S17.replace("Rh", "H")


def without(text, *labels):
    return "".join(line for line in text.splitlines(keepends=True) if line.split(",")[0] not in labels)


def with_ranges(low, middle, high, soft):
    text = without(BARE, "5", "6", "7", "14", "18", "19", "20", "A3", "A9")
    for old, new in (("8", low), ("13", middle), ("17", high), ("A2", soft)):
        text = text.replace(f"\n{old},", f'\n"{new}",')
    return text


def with_pairs_as(split, other):
    tables = written(named())
    tables["pair"] = [[label, *(split if move == "P" else other for move in moves)] for label, *moves in tables["pair"]]
    return joined(one_table(tables, DEALER))


OTHER_KINDS = {
    "ranges": with_ranges("5-8", "13–14", "17+", "A2-A3"),
    "ranges in words": with_ranges("8 or less", "13 to 14", "17 and up", "A,2 A,3"),
    "ranges in signs": with_ranges("<=8", "13,14", ">16", "A,2-3"),
    "hard hands by their cards": BARE.replace("\n16,", '\n"10,6",').replace("\n9,", "\n54,"),
    "cards without quotes": re.sub(r"\nA(\d)", r"\nA,\1", BARE),
    "colons": BARE.replace(",", ":"),
    "a colon after the hand": re.sub(r"(?m)^(\w+),", r"\1: ", BARE).replace(",", ", "),
    "a rule after the hand": re.sub(r"(?m)^(\w+),", r"\1 | ", BARE).replace(",", " ").replace("Dh", "Double Down"),
    "no corner": BARE.removeprefix("Player,"),
    "Markdown": "# Mine\n" + re.sub(r"(?m)^(\w+)(.*)$", r"| **\1** \2 |", BARE).replace(",", " | ") + "|---|---|\n",
    "letters run together": "23456789TA\n"
    + "".join(
        f"{label}: {''.join(move[0] for move in moves)}\n" for label, *moves in one_table(written(named()), DEALER)[1:]
    ),
    "cards by rank": joined(one_table(written(named(), dealer=DEALERS["words"]), list(map(str, range(1, 14))))),
    "flags for soft and pair": "total,dealer,is_soft,is_pair,move\n"
    + "".join(
        f"{row[0]},{card},{kind == 'soft'},{kind == 'pair'},{move}\n"
        for kind, rows in BY_TOTAL.items()
        for row in rows
        for card, move in zip(DEALER, row[1:], strict=True)
    ),
    "one cell a line, unheaded": "".join(
        f"{row} {card} {move}\n" for row, moves in USUAL.items() for card, move in zip(DEALER, moves, strict=True)
    ),
    "untitled blocks": joined([["", *DEALER], *BY_TOTAL["hard"], [], *BY_TOTAL["soft"], [], *BY_TOTAL["pair"]]),
    "its own key": BARE.replace("Rh", "X").replace("Ds", "B") + "X = surrender; B = double if allowed, else stand\n",
    "a key that swaps letters": BARE.replace(",S", ",Z").replace(",P", ",S") + "Z,Stand\nS,Split\n",
    "numbers with a key": "0 = stand, 1 = hit\n" + re.sub(",H(?=[,\n])", ",1", re.sub(",S(?=[,\n])", ",0", BARE)),
    "yes and no for pairs": with_pairs_as("Y", "N"),
    "only the splits marked": with_pairs_as("P", ""),
}


@pytest.mark.parametrize("text", OTHER_KINDS.values(), ids=OTHER_KINDS)
def test_other_kinds_of_chart(read, text):
    assert read(text).chart.rows == AS_FILLED_IN


SURRENDERS = {
    "titled": "\nLate surrender,2,3,4,5,6,7,8,9,10,A\n15,,,,,,,,,SUR,\n16,,,,,,,,SUR,SUR,SUR\n",
    "untitled, cut short": ",2,3,4,5,6,7,8,9,10,A\n15,,,,,,,,,SUR\n16,,,,,,,,SUR,SUR,SUR\n",
    "under the same heading": "hard,15,,,,,,,,,SUR,\n,16,,,,,,,,SUR,SUR,SUR\n",
    "as a kind": "surrender,15,N,N,N,N,N,N,N,N,Y,N\nsurrender,16,N,N,N,N,N,N,N,Y,Y,Y\n",
    "in full": "Surrender\n,15,S,S,S,S,S,H,H,H,SUR,H\n,16,S,S,S,S,S,H,H,SUR,SUR,SUR\n",
    "pasted with tabs": "\t2\t3\t4\t5\t6\t7\t8\t9\t10\tA\n15" + "\t" * 9 + "R\n16" + "\t" * 8 + "R\tR\tR\n",
    "spaced": "Surrender 2 3 4 5 6 7 8 9 10 A\n15 - - - - - - - - R -\n16 - - - - - - - R R R\n",
    "only some columns": "Surrender,9,10,A\n16,SUR,SUR,SUR\n15,,SUR,\n",
    "one cell a line": "hand,dealer,move\n15,10,SUR\n16,9,SUR\n16,10,SUR\n16,A,SUR\n",
}


@pytest.mark.parametrize("table", SURRENDERS.values(), ids=SURRENDERS)
def test_a_table_of_surrenders_goes_on_top_of_the_chart(read, table):
    assert read(NO_SURRENDER + table).chart.rows == EVERY_ROW


def test_a_surrender_keeps_the_play_beneath_it(read):
    table = "Surrender,2,3,4,5,6,7,8,9,10,A\n17,,,,,,,,,,R\n8-8,,,,,,,,,,R\n5-7,,,,,,,,,,R\n"
    rows = read(without(BARE, "5", "6", "7") + table).chart.rows
    assert [rows[name][-1] for name in ("hard 17", "pair 8", "hard 6", "hard 8")] == ["Rs", "Rp", "Rh", "H"]


@pytest.mark.parametrize(
    ("row", "cell", "changes", "code"),
    [
        ("hard,11", "D", "", "Dh"),
        ("soft,17", "Double", "", "Dh"),
        ("soft,18", "D", "", "Ds"),
        ("pair,A", "D", "", "Dh"),
        ("hard,16", "R", "", "Rh"),
        ("hard,17", "R", "", "Rs"),
        ("pair,7", "R", "", "Rh"),
        ("pair,8", "R", "", "Rp"),
        ("hard,16", "Surrender if allowed; otherwise stand", "", "Rs"),
        ("hard,16", "s4", "", "S4"),
        ("pair,4", "Ph", "", "P"),
        ("pair,4", "Ph", "double_after_split=false", "H"),
        ("pair,6", "Y/N", "double_after_split=false", "H"),
        ("pair,9", "Split if DAS", "double_after_split=false", "S"),
    ],
)
def test_what_a_cell_means(read, row, cell, changes, code):
    text = re.sub(rf"(?<=\n{row},)\w+", cell, CHART_S17)
    assert read(text, rules_with(changes)).chart.rows[row.replace(",", " ")][0] == code


def test_what_was_assumed_is_said(read):
    text = without(BARE, "5", "6", "7", "8", "18", "19", "20", "A8", "A9", "55", "1010")
    chart, notes = read(text + "3" + ",H" * 10 + "\nAlso surrender 17 vs A\n")
    assert chart.rows == AS_FILLED_IN
    assert notes == (
        "Line 26 is a remark, and changes nothing. Put moves in cells.",
        "No hand is hard 3, so those rows change nothing.",
        "Filled in hard 4 to 8, soft 12: hit; hard 18 to 21, soft 19 to 21: stand; "
        "pair 5, pair 10: played by the total.",
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hard,16,S,S", "hard,16,S,", "line 14, row hard 16, column 3: the cell is empty"),
        ("hard,16,S,S", "hard,16,S,X", "row hard 16, column 3: 'X' is not a move.*`X = surrender`"),
        ("hard,16,S,S", "hard,16,P,S", "row hard 16, column 2: 'P' is not a move for that hand"),
        ("hard,16,S,S", "hard,16,Y,S", "row hard 16, column 2: 'Y' is not a move for that hand"),
        ("hard,16,S,S", "hard,16,S,H/S", "'H/S' is not a move"),
        ("hard,16,S,S", "hard,16,S,\x1b[31m", r"column 3: '\[31m' is not"),
        ("hard,16,S,S", "hard,16,S", "row hard 16, column A: the cell is empty"),
        ("hard,16,S,S", "hard,16,S,S,S", "line 14: the row has more cells"),
        ("pair,9,P,P", "pair,9,P,", "row pair 9, column 3: the cell is empty"),
        ("hard,16,", "hard,61,", "there is no row 'hard 61'"),
        ("hard,16,", "hrad,16,", "there is no row"),
        ("hard,16,", ",,", "line 14: the row does not name its hand"),
        ("hard,16,", "hard,17,", "lines 14 and 15: row hard 17 appears twice"),
        ("hard,17,S,S,S,S,S,S,S,S,S,S\n", "", "row hard 17 is missing"),
        ("pair,2,", "pair,14,", "there is no row 'pair 14'"),
        ("pair,2,", "insurance,,", "there is no row"),
        ("soft,12", "16,,,,,,,,SUR,SUR,SUR\nsoft,12", "line 20: the row has fewer cells"),
        ("soft,12", "," * 13 + "16,R\nsoft,12", "line 20: these moves are not under the heading's columns"),
        ("soft,12", "hard,15,,,,,,,,,X,\nsoft,12", "line 20, row hard 15, column 10: 'X' is not a move"),
        ("soft,12", "15 - - - - - - - - X -\nsoft,12", "line 20, row hard 15, column 10: 'X' is not a move"),
        ("soft,12", "16 R R R\nsoft,12", "line 20: the row has fewer cells"),
        ("soft,12", "," * 13 + "R,R,R,R,R\nsoft,12", "line 20: these moves are not under the heading's columns"),
        ("kind,hand", "hard,3" + ",H" * 10 + "\nkind,hand", "line 1: no heading"),
        (",9,10,A", ",9,X,A", "column 10 is missing"),
        ("kind,hand,2,3,4,5,6,7,8,9,10,A\n", "", "The first line should read kind,hand,2"),
    ],
)
def test_a_fault_is_refused_by_row_and_column(read, old, new, message):
    with pytest.raises(UsageError, match=message):
        read(CHART_S17.replace(old, new))


def test_all_that_is_wrong_is_told_at_once(read):
    text = without(BARE, "12", "A6", "A7", "88").replace("Rh", "?").replace("\n9,H", "\n9,")
    with pytest.raises(UsageError) as refusal:
        read(text)
    faults = str(refusal.value).splitlines()[1:]
    assert [fault.split(". ")[0].strip() for fault in faults] == [
        "line 11, row hard 15, column 10: '?' is not a move",
        "row hard 12 is missing",
        "rows soft 17 to 18 are missing",
        "row pair 8 is missing",
        "line 6, row hard 9, column 2: the cell is empty",
    ]
    assert faults[0].count("row hard 16") == 3


def test_tens_and_pictures_must_agree(read):
    text = joined(one_table(written(named(), dealer=DEALERS["pictures"]), DEALERS["pictures"]))
    with pytest.raises(UsageError, match="line 13: column 10 appears twice, with different moves"):
        read(text.replace("Rh,Rh,Rh,Rh,Rh,Rh", "Rh,Rh,H,Rh,Rh,Rh"))


def test_an_s_that_may_mean_split_is_refused_until_it_is_explained(read):
    text = BARE.replace(",S", ",St").replace(",P", ",S")
    with pytest.raises(UsageError, match="S may mean split"):
        read(text)
    assert read(text + "S = split").chart.rows == AS_FILLED_IN


def test_two_charts_in_one_file_are_refused(read):
    with pytest.raises(UsageError, match="row hard 11 appears twice"):
        read(BARE + "\n" + BARE.replace("Dh,H\n12", "Dh,Dh\n12"))


def test_a_chart_by_up_card_does_not_fit_double_exposure(read):
    with pytest.raises(UsageError, match="two cards"):
        read(CHART_S17, VARIANTS["double-exposure"])


def test_nothing_is_obvious_against_exposed_cards(read):
    rules = VARIANTS["double-exposure"]
    with pytest.raises(UsageError, match="row hard 19 is missing"):
        read(re.sub("hard,19,.*", "", chart_text(solution_for(rules).chart)), rules)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no heading"),
        (b'"' + b"x" * 200_000, "no heading"),
        (b"PK\3\4\0\0", "not a text file"),
        (b"," * 300_000, "256 KiB"),
        ("," * 130_000 + CHART_S17[:31] + "\n" * 130_000, "30,000 cells"),
        (CHART_S17[:31] + "hard,4," + "0" * 120_000 + "x", "is not a move"),
        (CHART_S17[:31], "no line under the heading"),
        ("H\n" * 3001, "at most 3,000 lines"),
        ("H " * 30_001, "30,000 cells"),
        (("x," + ",".join(DEALER) + ",") * 5, "too many columns"),
    ],
    ids=range(10),
)
def test_what_is_not_a_chart_is_refused(read, content, message):
    with pytest.raises(UsageError, match=rf"(?s)chart\.csv.*{message}"):
        read(content)


NEVER_SPLITS = "".join(line for line in CHART_S17.splitlines(keepends=True) if not line.startswith("pair"))
BARE_NEVER_SPLITS = without(BARE, *(f"{card}{card}" for card in DEALER))


@pytest.mark.parametrize(
    ("text", "cure", "cured", "row", "code"),
    [
        (NEVER_SPLITS, "`pair 2-A`", lambda text: text + "pair 2-A" + ",N" * 10, "pair 8", "S"),
        (BARE_NEVER_SPLITS, "`pair 2-A`", lambda text: text + "pair 2-A" + ",N" * 10, "pair A", "H"),
        (without(BARE, "88"), "`pair 8` with cells", lambda text: text + "pair 8" + ",P" * 10, "pair 8", "P"),
        (re.sub("hard,12.*", "", CHART_S17), "`hard 12`", lambda text: text + "hard 12" + ",S" * 10, "hard 12", "S"),
        *(
            (BARE.replace("\n16,S", f"\n16,{cell}"), "explains it", lambda text, key=key: text + key, "hard 16", code)
            for cell, key, code in (
                ("X", "X = surrender", "Rh"),
                ("B", "B = Ds", "Ds"),
                ("B", "B: Ds", "Ds"),
                ("B", "B,Ds", "Ds"),
                ("Q", "Q=Rs", "Rs"),
                ("?", "? = surrender", "Rh"),
            )
        ),
        (
            BARE.replace("\n16,S", "\n16,"),
            "Give it a move",
            lambda text: text.replace("\n16,", "\n16,H"),
            "hard 16",
            "H",
        ),
        (BARE.replace("\n16,", "\nx,"), "13-16", lambda text: text.replace("\nx,", "\n16,"), "hard 16", "S"),
        (CHART_S17.partition("\n")[2], ",".join(HEADING), lambda text: f"{','.join(HEADING)}\n{text}", "hard 16", "S"),
        (
            CHART_S17 + "16 R R R",
            "Put a dash",
            lambda text: text.replace("16 R", "16" + " -" * 7 + " R"),
            "hard 16",
            "S",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_the_cure_that_a_refusal_gives_works(read, text, cure, cured, row, code):
    with pytest.raises(UsageError, match=cure):
        read(text)
    assert read(cured(text)).chart.rows[row][0] == code


def test_a_pair_of_twelve_with_an_ace_is_aces(read):
    lines = ["total,ace,pair,dealer,action"]
    for row, codes in EVERY_ROW.items():
        kind, hand = row.split()
        total = hand if kind != "pair" else 12 if hand == "A" else 2 * int(hand)
        flags = f"{int(kind == 'soft' or hand == 'A')},{int(kind == 'pair')}"
        lines += [f"{total},{flags},{card},{code}" for card, code in zip(DEALER, codes, strict=True)]
    assert read("\n".join(lines)).chart.rows == EVERY_ROW
