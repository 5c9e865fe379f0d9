import csv
import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from typer.core import TyperOption
from typer.main import get_command

from firmware.cli.lab import app
from firmware.errors import MoesError, UsageError
from firmware.games.slots import Paytable
from firmware.lab import pool, simulate
from firmware.lab.par import paytable_returning
from tests.firmware.lab.commands import answer, lab

MOES_LAB = [sys.executable, "-c", "from firmware.cli.lab import app; app()"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_commands_load_nothing_heavy_until_they_run():
    code = "import sys, firmware.cli.lab; print({'numpy', 'numba', 'matplotlib'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"


def test_a_solved_chart_plays_exactly_as_basic_does():
    rules = "--variant classic --decks 2 --rule dealer_hits_soft_17=true"
    solved = answer(f"solve {rules} --chart out.csv")
    assert solved["house_edge_percent"] == pytest.approx(0.3916, abs=0.001)
    assert solved["optimal_house_edge_percent"] == pytest.approx(0.3804, abs=0.001)
    basic, chart = (answer(f"run {rules} --strategy {name} --seed 1")["seats"][0] for name in ("basic", "out.csv"))
    assert chart == basic | {"strategy": "out.csv"}


def test_solve_draws_the_chart():
    text = lab("solve --variant spanish-21")
    assert "rescue" in text
    assert "Dh4" in text
    assert "coin play does not offer it" in lab("solve --decks 1")


def test_run_reports_every_seat():
    found = answer(
        "run --strategy basic --strategy dealer --strategy never-bust --strategy random --rounds 3e5 --seed 2"
    )
    assert (found["rounds"], found["seconds"] > 0, found["interrupted"]) == (300_000, True, False)
    for seat, edge in zip(found["seats"], (0.43, 5.7, 6.1, 42.7), strict=True):
        assert seat["house_edge_percent"] == pytest.approx(edge, abs=4 * seat["standard_error_percent"])
        assert seat["win_percent"] + seat["loss_percent"] + seat["push_percent"] == pytest.approx(100)


def test_one_round_is_enough():
    assert "1 round in" in lab("run --rounds 1 --seed 1 --by-count --bankroll 5")


def test_a_seed_gives_one_result_for_any_number_of_workers():
    command = "run --strategy basic --betting ramp --betting martingale --bankroll 500 --rounds 4700001 --seed 5"
    one, three = (answer(f"{command} --workers {workers}")["seats"] for workers in (1, 3))
    assert one == three
    assert one[0]["sessions"] == 4700
    assert 0 < one[0]["risk_of_ruin_percent"] < one[1]["risk_of_ruin_percent"] < 100


def test_files_and_names_that_look_like_markup():
    lab("solve --chart =[red]$x$.csv")
    text = lab("run --strategy =[red]$x$.csv --betting ramp --rounds 3000 --csv seats.csv --plot seats.svg")
    assert "=[red]$x$.csv" in text
    assert "true count" in text
    (row,) = csv.DictReader(Path("seats.csv").read_text().splitlines())
    assert (row["strategy"], row["rounds"]) == ("'=[red]$x$.csv", "3000")
    assert "=[red]$x$.csv, ramp" in Path("seats.svg").read_text(encoding="utf-8")


def test_ctrl_c_prints_what_was_played(monkeypatch):
    play_batch = simulate._play_batch

    def interrupted(encoded, batch, rounds):
        if batch == 2:
            raise KeyboardInterrupt
        return play_batch(encoded, batch, rounds)

    monkeypatch.setattr(simulate, "_play_batch", interrupted)
    stopped, short = (answer(f"run --rounds {rounds} --seed 1 --workers 1") for rounds in ("1e12", "4e6"))
    assert (stopped["interrupted"], stopped["rounds"], stopped["seats"]) == (True, 4 * 10**6, short["seats"])


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal")
def test_a_bare_run_asks_in_a_terminal():
    ours, theirs = os.openpty()
    os.write(ours, b"poker\n3\ndealer\n")
    with subprocess.Popen([*MOES_LAB, "run"], stdin=theirs, stderr=theirs, stdout=subprocess.PIPE) as process:
        os.close(theirs)
        shown = b""
        # The progress bar would fill the terminal and block. Its end is an error on Linux, and empty on macOS.
        with suppress(OSError):
            while more := os.read(ours, 4096):
                shown += more
        printed = process.stdout.read()
    os.close(ours)
    assert b"There is no variant 'poker'" in shown
    assert printed.startswith(b"single-deck")
    assert b"\ndealer " in printed


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run --variant clasic", "Did you mean classic"),
        ("run --strategy hilo", "Did you mean hi-lo"),
        ("run --strategy none.csv", "Cannot read none.csv"),
        ("run --betting double", "no betting system"),
        ("run" + " --strategy dealer" * 8, "1 to 7"),
        ("run" + " --strategy dealer" * 3 + " --betting flat" * 2, "one for each"),
        *((f"run --rounds {bad}", "--rounds") for bad in ("0", "1.5", "nan", "1e99999999", "lots")),
        ("run --decks 9", "from 1 to 8"),
        ("run --bet 2.50", "whole dollars"),
        ("run --bet 20 --max-bet 10", r"from \$20"),
        ("run --bankroll 4", r"from \$5"),
        ("run --ramp 1,x", "--ramp"),
        ("run --plot out.doc", ".png"),
        ("run --strategy mine.csv --csv mine.csv", "another name"),
        ("solve --chart nowhere/out.csv", "folder that exists"),
        ("solve --rule deks=2", "Did you mean decks"),
        ("par --return nan", "--return"),
        ("sweep --rule decks", "KEY=VALUE"),
        ("sweep --ramp 1,2,4 --ramp 1,4,12", "--ramp takes one value"),
        ("run --decks 2 --rule decks=6", "'decks' is given twice"),
        ("solve --rule charlie=5 --rule charlie=6", "'charlie' is given twice"),
        ("run --rule cut_card=5/4", "cut_card"),
        ("sweep" + " --decks 1,2,3,4,5,6,7,8" * 126, "limit is 1,000"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_options_are_explained(command, message):
    with pytest.raises(UsageError, match=message):
        lab(command)


def test_the_odds_sheet():
    sheet = answer("par --return 92.5")
    games = {game["name"]: game for game in sheet["games"]}
    slots, classic = games["Slots"], games["classic"]
    assert (slots["return_percent"], slots["hit_rate_percent"], slots["take_per_hour_cents"]) == (111.25, 62.5, -33750)
    assert slots["volatility"] == pytest.approx(((4 * 30**2 + 36 + 24 * 5**2) / 64 - 0.5625**2) ** 0.5 / 5)
    assert (sheet["wanted_slots"]["triple_cents"], sheet["wanted_slots"]["return_percent"]) == (1500, 92.5)
    assert sheet["tenzi"]["mean_rolls"]["10"] == pytest.approx(15.348482)
    assert classic["return_percent"] == pytest.approx(99.5941, abs=1e-4)
    assert (classic["take_per_hour_cents"], round(classic["volatility"], 1)) == (406, 1.2)
    assert len(sheet["blackjack"]) == 5
    assert {"seed": 0} | sheet["night"] == answer("night --nights 2000 --seed 0")


def test_the_sheet_prints_for_a_cash_cabinet_that_would_be_refused():
    text = lab("par --set money.cash=true --set money.bankk=[0,0] --set blackjack.variants.classic.decks=1")
    assert "changed or off: Slots, classic." in text


@pytest.mark.parametrize(("percent", "prizes"), [(92.51, (1500, 100)), (70, (600, 0)), (62.5, (0, 0)), (60, None)])
def test_a_wanted_paytable_never_returns_more_than_was_asked(percent, prizes):
    found = paytable_returning(Paytable(500, 3000, 100, 4), percent)
    assert (found and (found.triple, found.pair)) == prizes


SWEEP = "sweep --decks 1,2 --rule split_to_hands=1 --strategy basic --strategy dealer --rounds 2200000 --seed 3"


def test_a_sweep_gives_what_each_run_would():
    rows = answer(f"{SWEEP} --workers 2 --plot grid.png")["results"]
    assert [(row["decks"], row["strategy"]) for row in rows] == [
        (1, "basic"),
        (1, "dealer"),
        (2, "basic"),
        (2, "dealer"),
    ]
    (seat,) = answer("run --decks 2 --rule split_to_hands=1 --rounds 2200000 --seed 3")["seats"]
    assert seat.items() <= rows[2].items()
    assert Path("grid.png").read_bytes().startswith(b"\x89PNG")
    assert f"{seat['house_edge_percent']:.3f}%" in lab(f"{SWEEP} --workers 1")


def test_a_cluster_gives_the_same_sweep(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        command = f"{SWEEP} --scheduler {cluster.scheduler_address}"
        assert answer(command)["results"] == answer(f"{SWEEP} --workers 1")["results"]
        assert any("play_batch" in name for name in cluster.scheduler.task_prefixes)
        cluster.sync(cluster.scheduler.retire_workers, names=list(cluster.workers), close_workers=True)
        monkeypatch.setattr(pool, "CLUSTER_SECONDS", 0.5)
        with pytest.raises(MoesError, match="no workers"):
            lab(command)


def test_a_scheduler_that_is_not_there(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(pool, "CLUSTER_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(MoesError, match="No Dask scheduler answers"):
            lab(f"sweep --scheduler 127.0.0.1:{deaf.getsockname()[1]}")
    with pytest.raises(UsageError, match="not an address"):
        lab("sweep --scheduler nonsense://")


def test_every_option_that_takes_one_value_refuses_a_second():
    for name, command in get_command(app).commands.items():
        for option in command.params:
            if isinstance(option, TyperOption) and not option.multiple and not option.is_flag:
                with pytest.raises(UsageError, match=f"{option.opts[0]} takes one value"):
                    lab(f"{name} {option.opts[0]} 1 {option.opts[0]}=2")


@pytest.mark.parametrize(
    ("command", "unused"),
    [
        ("run --rounds 10 --max-bet 50", "--max-bet"),
        ("run --rounds 100 --session 10", "--session"),
        ("run --rounds 10 --session 100 --bankroll 50", "--session"),
        ("hand 10,6 9 --seed 1", "--seed"),
        ("hand 10,6 9 --rule cut_card=10", "cut_card"),
        ("par --machine snacks --hands-per-hour 10", "--hands-per-hour"),
    ],
)
def test_an_option_that_does_nothing_is_named(command, unused, caplog):
    lab(command)
    assert [message.partition(":")[0] for message in caplog.messages] == [f"{unused} is not used"]


@pytest.mark.parametrize(
    ("options", "penetration"),
    [
        ("", "after 234 cards (75%)"),
        ("--rule cut_card=75", "after 75 cards (24%)"),
        ("--rule cut_card=0.75", "after 234 cards (75%)"),
        ("--rule cut_card=1/3", "after 104 cards (33%)"),
        ("--set money.cash=true --set money.bankk=[0,0]", "every round"),
    ],
)
def test_the_heading_gives_the_penetration(options, penetration):
    assert lab(f"run --rounds 10 {options}").splitlines()[0].endswith(f"shuffled {penetration}")
    assert penetration in lab(f"sweep --rounds 10 --workers 1 {options}")


@pytest.mark.parametrize(("charlie", "code"), [(0, "S"), (5, "S4"), (7, "S6")])
def test_the_chart_hits_a_soft_21_only_where_the_game_does(charlie, code):
    rows = answer(f"solve --decks 8 --rule split_to_hands=1 --rule charlie={charlie}")["chart"]["rows"]
    assert (rows["soft 21"], rows["hard 21"]) == ([code] * 10, ["S"] * 10)


def test_the_advice_to_add_a_bankroll_gives_the_risk_of_ruin():
    command = "run --rounds 2000 --bet 2000 --max-bet 9000 --betting paroli"
    advice = lab(command).partition("add a bankroll: ")[2].splitlines()[0]
    assert answer(f"{command} {advice}")["seats"][0]["risk_of_ruin_percent"] is not None


def test_a_plot_compares_the_rounds_won():
    seats = answer("run --strategy basic --strategy dealer --rounds 5000 --plot wins.svg")["seats"]
    picture = Path("wins.svg").read_text(encoding="utf-8")
    assert all(f"<!-- {seat['win_percent']:.1f} -->" in picture for seat in seats)


def test_a_file_does_not_hide_a_count_of_the_same_name():
    Path("ko").write_text("not a chart")
    assert answer("run --decks 1 --rule split_to_hands=1 --strategy ko --rounds 10")["seats"][0]["count"] == "ko"


def test_every_command_in_the_labs_messages_and_manual_is_understood():
    root = Path(__file__).parents[3]
    files = [*root.glob("firmware/lab/**/*.py"), *root.glob("firmware/cli/lab/*.py")]
    files += [root / "docs" / name for name in ("lab.md", "counting.md", "reels.md")]
    text = "".join(file.read_text(encoding="utf-8") for file in files).replace("\\\n", "")
    commands, named = get_command(app).commands, re.findall(r"moes lab (\w+)([^`\n]*)", text)
    assert len(named) > 30
    for name, rest in named:
        options = {word for option in commands[name].params for word in option.opts}
        assert set(re.findall(r"--[a-z-]+", rest)) <= options, f"moes lab {name}{rest}"
