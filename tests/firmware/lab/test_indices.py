from statistics import correlation

import pytest
from msgspec.structs import replace

from firmware.errors import UsageError
from firmware.games.blackjack.engine import Move
from firmware.lab.count import HI_LO, SYSTEMS, ShoeCount, parse_count
from firmware.lab.experiment import Experiment, Gambler
from firmware.lab.index_file import index_text
from firmware.lab.indices import IndexPlay, Indices, chart_at
from firmware.lab.solved import indices_for, solution_for
from firmware.lab.strategies import find_strategy
from tests.firmware.lab.support import CLASSIC, VARIANTS, experiment, results, rules_with

ONE_DECK = rules_with("decks=1 split_to_hands=1")

# Don Schlesinger's "Illustrious 18" and "Fab 4", for Hi-Lo in a shoe game where the dealer stands on soft 17.
ILLUSTRIOUS = {
    ("hard 16", "10", "stand"): 0,
    ("hard 15", "10", "stand"): 4,
    ("pair 10", "5", "split"): 5,
    ("pair 10", "6", "split"): 4,
    ("hard 10", "10", "double"): 4,
    ("hard 12", "3", "stand"): 2,
    ("hard 12", "2", "stand"): 3,
    ("hard 11", "A", "double"): 1,
    ("hard 9", "2", "double"): 1,
    ("hard 10", "A", "double"): 4,
    ("hard 9", "7", "double"): 3,
    ("hard 16", "9", "stand"): 5,
    ("hard 13", "2", "stand"): -1,
    ("hard 12", "4", "stand"): 0,
    ("hard 12", "5", "stand"): -2,
    ("hard 12", "6", "stand"): -1,
    ("hard 13", "3", "stand"): -2,
}
FAB_FOUR = {("hard 14", "10"): 3, ("hard 15", "10"): 0, ("hard 15", "9"): 2, ("hard 15", "A"): 2}


def by_play(indices):
    return {(play.hand, play.dealer, play.at_or_above): play.index for play in indices.plays}


def test_six_decks_give_the_illustrious_18_near_the_top():
    found = indices_for(CLASSIC, HI_LO)
    assert found.insurance == 3.0
    assert ILLUSTRIOUS.items() <= by_play(found.top(25)).items()
    assert [line[:2] for line in found.ranked()[:2]] == [("insurance", "A"), ("hard 16", "10")]


def test_surrender_gives_the_fab_four():
    found = by_play(indices_for(rules_with("late_surrender=true split_to_hands=1"), HI_LO))
    assert {play: found[*play, "surrender"] for play in FAB_FOUR} == FAB_FOUR


def test_one_deck_has_indices_of_its_own():
    found = indices_for(ONE_DECK, HI_LO)
    assert found.insurance == 1.4  # as published at blackjacktheforum.com
    assert by_play(found)["hard 11", "A", "double"] < 0 < ILLUSTRIOUS["hard 11", "A", "double"]


def test_tags_that_are_twice_as_large_double_the_insurance_index():
    assert indices_for(ONE_DECK, parse_count("-2,2,2,2,2,2,0,0,0,-2")).insurance == 2.8


@pytest.mark.parametrize("name", ["hi-lo", "ko"])
def test_the_gains_are_what_a_simulation_finds(name):
    counter, rounds = find_strategy(name, ONE_DECK), 2 * 10**7
    seats = (counter, replace(counter, indices=Indices()))
    with_indices, without = (results(Experiment(ONE_DECK, (Gambler(each, "ramp"),), rounds, 1))[0] for each in seats)
    gain_percent = 100 * (with_indices.net_cents - without.net_cents) / 500 / rounds
    assert gain_percent == pytest.approx(sum(line[-1] for line in counter.indices.ranked()), rel=0.25)


def cells(plays, count, *wanted, rules=CLASSIC):
    chart = chart_at(solution_for(rules).chart, [IndexPlay(*play[:3], *map(Move, play[3:])) for play in plays], count)
    return [chart.rows[row][chart.columns.index(column)] for row, column in wanted]


def test_a_pair_follows_its_total_unless_it_is_split():
    plays = [("hard 10", "10", 4, "double", "hit"), ("hard 16", "10", 0, "stand", "hit")]
    assert cells(plays, 4, ("pair 5", "10"), ("pair 8", "10"), ("hard 16", "10")) == ["Dh", "P", "S"]
    assert cells(plays, 3, ("pair 5", "10")) == ["H"]


@pytest.mark.parametrize("order", [1, -1])
def test_one_cell_can_have_several_indices(order):
    plays = [("hard 15", "10", 4, "stand", "hit"), ("hard 15", "10", 0, "surrender", "hit")][::order]
    assert [cells(plays, count, ("hard 15", "10"))[0] for count in (-1, 0, 3, 4)] == ["H", "Rh", "Rh", "Rs"]


def test_a_play_may_stop_at_its_index():
    plays = [("pair 8", "10", 8, "stand", "split")]
    assert [cells(plays, count, ("pair 8", "10"))[0] for count in (7, 8)] == ["P", "S"]


@pytest.fixture
def read(tmp_path):
    def save_and_read(text, rules=CLASSIC, count=None, encoding="utf-8"):
        (tmp_path / "mine.csv").write_bytes(text.encode(encoding))
        return find_strategy(str(tmp_path / "mine.csv"), rules, count)

    return save_and_read


def without_gains(indices):
    return Indices(tuple(replace(play, gain_percent=0) for play in indices.plays), indices.insurance)


@pytest.mark.parametrize("count", [*SYSTEMS.values(), parse_count("-1 .5 1 1 1.5 1 .5 0 -.5 -1")], ids=str)
def test_a_saved_file_reads_back(read, count):
    found = indices_for(CLASSIC, HI_LO)
    mine = read(index_text(count, found))
    assert (mine.indices, mine.count) == (without_gains(found), count)


HEADING = "hand,dealer,index,at or above,below\n"
CLEAN = f"count,zen\n{HEADING}insurance,A,2.5,insure,decline\nhard 13,2,-1,stand,hit\npair 10,6,4,split,stand\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace("\n", ",,\r\n,,,\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", "\t").replace("-1", "−1").upper(), "utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";").replace("2.5", "2,5").replace(";4;", ";4,00;"), "cp1252"),
        (
            "My plays, été\nCount: Zen\nnote,Below,At_or_above,Index,Dealer,Hand\n# 16,10,0,S,H\n"
            ',,,2.5,,Insurance\nrare,H,S,-1,2,13\n,stand,split,+4,6,"T,T"\n',
            "cp1252",
        ),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, text, encoding):
    assert read(text, encoding=encoding) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hand,dealer,index,play\n16,10,0,stand\n", "line 1: the heading needs one column 'at or above'"),
        (f"16,10,0,stand,hit\n{HEADING}", "line 1: this comes before the heading"),
        (f"count,zem\n{HEADING}", "Did you mean zen"),
        (f"count,zen\ncount,ko\n{HEADING}", "line 2: the count is named twice"),
        (f"{HEADING}hard 23,10,0,stand,hit", "line 2: 'hard 23' is not one row"),
        (f"{HEADING}13-16,10,0,stand,hit", "not one row"),
        (f"{HEADING}16,12,0,stand,hit", "dealer cannot show '12'"),
        *((f"{HEADING}16,10,{index},stand,hit", "whole number") for index in ("0.5", "33", "", "nan", "9" * 5000)),
        (f"{HEADING}insurance,A,1.45,insure,decline", "one decimal"),
        (f"{HEADING}insurance,A,3,decline,insure", "insurance is written as"),
        (f"{HEADING}16,10,0,stand", "'' is not a move"),
        (f"{HEADING}16,10,0,stand,stand", "both moves are stand"),
        (f"{HEADING}16,10,0,split,hit", "cannot be split"),
        (f"{HEADING}16,10,0,stand,hit\nhard 16,T,1,hit,stand", "line 3: .* second index"),
        (f"{HEADING}16,10,0,stnd,hit\n16,99,0,stand,hit", r"line 2: .*\n  line 3: "),
        (HEADING + "," * 130_000 + "x" + "\n" * 130_000, "at most"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_faulty_file_is_refused_with_its_line(read, text, message):
    with pytest.raises(UsageError, match=message):
        read(text)


def test_a_play_that_the_rules_forbid_is_left_out_with_a_word(read, capsys):
    mine = read(f"{HEADING}15,10,0,surrender,hit\nA7,2,0,double,stand\n9,2,1,double,hit", VARIANTS["european"])
    assert [play.hand for play in mine.indices.plays] == ["hard 9"]
    assert "hard 15 against 10 is left out" in capsys.readouterr().err


def test_a_file_that_names_no_count_takes_the_tables(read):
    assert (read(HEADING).count, read(HEADING, count=SYSTEMS["ko"]).count) == (HI_LO, SYSTEMS["ko"])


def test_a_table_keeps_one_count():
    with pytest.raises(UsageError, match="ko uses ko, not hi-lo"):
        experiment(ONE_DECK, ["hi-lo", "ko"])


@pytest.mark.parametrize(
    ("running", "seen", "tenths"), [(6, 156, 20), (5, 156, 16), (-1, 156, -4), (0, 0, 0), (1, 311, 520)]
)
def test_the_true_count_is_floored(running, seen, tenths):
    assert ShoeCount(HI_LO, CLASSIC).tenths(running, seen) == tenths


def test_a_spanish_shoe_that_is_running_as_expected_counts_zero():
    assert ShoeCount(HI_LO, rules_with("pip_tens=false")).tenths(12, 144) == 0


def test_ko_is_a_running_count_that_starts_at_minus_20_with_six_decks():
    counter = ShoeCount(SYSTEMS["ko"], CLASSIC)
    assert (counter.start, counter.tenths(7, 10), counter.tenths(7, 300)) == (-20, -130, -130)


def test_the_counts_are_the_published_ones():
    """Their correlations with the tens, as blackjackapprenticeship.com lists them for insurance."""
    for name, published in {"hi-lo": 0.76, "ko": 0.78, "hi-opt-2": 0.91, "omega-2": 0.85, "zen": 0.85}.items():
        tags = [*SYSTEMS[name].tags, *SYSTEMS[name].tags[-1:] * 3]
        assert correlation(tags, [1] * 9 + [0] * 4) == pytest.approx(published, abs=0.031)


@pytest.mark.parametrize(
    ("text", "name"),
    [("Hi-Opt II", "hi-opt-2"), ("omega2", "omega-2"), ("K-O", "ko"), ("−1 +1 +1 +1 +1 +1 0 0 -0 -1", "hi-lo")],
)
def test_a_count_may_be_spelled_in_many_ways(text, name):
    assert parse_count(text) is SYSTEMS[name]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "ten tags"),
        ("1,1,1", "ten tags"),
        ("1,1,1,1,1,0,0,0,-1,nan", "ten tags"),
        ("1,1,1,1,1,0,0,0,-1,-9", "from -4 to 4"),
        ("1,1,1,1,1,0,0,0,-1,.3", "halves"),
        ("0 " * 10, "says nothing"),
    ],
)
def test_a_faulty_count_is_explained(text, message):
    with pytest.raises(UsageError, match=message):
        parse_count(text)
