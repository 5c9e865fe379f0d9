import csv
from pathlib import Path

import pytest

from firmware.errors import MoesError, UsageError
from firmware.lab import solved
from firmware.lab.messages import StartTrial
from firmware.lab.trial import play_trial
from tests.firmware.lab.commands import answer, lab
from tests.firmware.lab.support import rules_with

TABLE = "--decks 1 --rule split_to_hands=1"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def seat(options):
    (found,) = answer(f"run {TABLE} --seed 1 --rounds 2e5 {options}")["seats"]
    return found | {"strategy": None}


def test_saved_indices_play_as_the_count_does_and_can_be_edited():
    assert answer(f"indices {TABLE} --count ko --save all.csv")["balanced"] is False
    assert seat("--strategy all.csv") == seat("--strategy ko") == seat("--strategy indices --count ko")
    assert "insurance  A" in lab(f"indices {TABLE} --top 1 --save one.csv")
    assert len(Path("one.csv").read_text().splitlines()) == 3
    assert seat("--strategy one.csv") != seat("--by-count")
    Path("one.csv").write_text(Path("one.csv").read_text().replace("insurance", "# insurance"))
    assert seat("--strategy one.csv") == seat("--by-count")


def test_the_insurance_index_is_null_where_there_is_none():
    assert answer(f"indices {TABLE}")["insurance"] == 1.4
    assert answer(f"indices {TABLE} --rule insurance=false")["insurance"] is None


def test_score_n0_and_the_hour_follow_from_the_rounds():
    found = seat("--strategy hi-lo --betting ramp --rounds-per-hour 60")
    mean, deviation = found["net_cents"] / 2e5, found["sd_per_round"] * found["bet_cents"] / 2e5
    assert found["win_per_hour_cents"] == round(60 * mean)
    assert (found["score"], found["n0"]) == pytest.approx((1e6 * (mean / deviation) ** 2, (deviation / mean) ** 2))


def test_a_ramp_is_bet_unless_another_system_is_named_and_is_never_cut_without_a_word(caplog):
    assert seat("--ramp 0,1,2,4")["sat_out_percent"] > 50
    assert not caplog.text
    assert seat("--ramp 1,50 --betting flat")["bet_cents"] == 500 * 2e5
    assert "--ramp is not used" in caplog.text
    seat("--ramp 1,50")
    assert "would reach $250, but stops at $100" in caplog.text


def test_a_seat_that_never_bets_has_no_edge():
    command = "run --rule cut_card=0 --ramp 0,1 --rounds 3000"
    assert "sat out" in lab(f"{command} --csv out.csv --plot out.svg")
    assert answer(command)["seats"][0]["house_edge_percent"] is None
    assert next(csv.DictReader(Path("out.csv").read_text().splitlines()))["house_edge_percent"] == ""


def test_a_class_makes_its_own_bets_unless_told_otherwise():
    Path("mine.py").write_text("class Seven:\n    def decide_bet(self, table):\n        return 7\n")
    Path("old.py").write_text("class Old:\n    def bet(self, table): 1 / 0\n    def decide(s, t): return t.allowed[1]")
    for options, bet in (("mine.py", 700), ("mine.py --betting flat", 500), ("old.py", 500)):
        assert answer(f"run --rounds 10 --workers 1 --strategy {options}")["seats"][0]["bet_cents"] == 10 * bet


def test_the_best_ramp_meets_its_risk_and_run_plays_it_alike():
    command = f"ramp {TABLE} --bankroll 20000 --spread 4 --risk 10 --rounds 4e6 --seed 1"
    best = answer(command)
    assert best["max_bet_cents"] == 4 * best["bet_cents"]
    assert best["risk_percent"] == pytest.approx(10, abs=4)
    assert answer(lab(command).splitlines()[-1].removeprefix("To play it: "))["seats"] == best["seats"]


def test_the_command_that_plays_a_ramp_keeps_every_option():
    Path("my plays.csv").write_text("hand,dealer,index,at or above,below\nhard 16,10,0,stand,hit\n")
    options = "--strategy 'my plays.csv' --count=-1,1,1,1,1,1,1,0,0,-1 --set blackjack.min_bet=10 --rounds-per-hour 70"
    best = answer(f"ramp {TABLE} --bankroll 90000 --sit-out --rounds 2e6 --seed 2 {options}")
    again = answer(best["command"])
    assert (again["rules"], again["seats"]) == (best["rules"], best["seats"])


def test_a_sweep_compares_counts():
    rows = answer(f"sweep {TABLE} --strategy hi-lo --strategy ko --betting ramp --rounds 2e5 --seed 1 --workers 1")
    assert [(row["count"], row["score"]) for row in rows["results"]] == [
        (name, seat(f"--strategy {name} --betting ramp")["score"]) for name in ("hi-lo", "ko")
    ]


def test_prepare_leaves_the_cabinet_nothing_to_solve(monkeypatch):
    others = ("european", "single-deck", "double-exposure", "spanish-21")
    changes = ["classic.decks=2", "classic.split_to_hands=1", *(f"{name}.enabled=false" for name in others)]
    assert "ready" in lab("prepare" + "".join(f" --set blackjack.variants.{change}" for change in changes))
    for name in ("solve", "find_indices"):
        monkeypatch.delattr(solved, name)
    assert next(play_trial(StartTrial(1, rules_with("decks=2 split_to_hands=1"), ("hi-lo",), 1, False))).tallies


def test_prepare_says_when_it_cannot_write(monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("MOES_CACHE_DIR", "file/cache")
    with pytest.raises(MoesError, match="Cannot write the cache"):
        lab("prepare")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        *((f"run --risk {bad}", "--risk") for bad in ("0", "100", "nan", "-5")),
        ("run --betting own", "needs a Python class"),
        ("run --count zne", "Did you mean zen"),
        (f"run {TABLE} --strategy hi-lo --count ko", "one count"),
        ("indices --save nowhere/mine.csv", "folder that exists"),
        ("ramp --bankroll 1000 --max-bet 50", "no room for --spread 12"),
    ],
)
def test_bad_options_are_explained(command, message):
    with pytest.raises(UsageError, match=message):
        lab(command)
