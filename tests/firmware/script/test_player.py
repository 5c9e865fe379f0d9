import json

import pytest

from firmware.errors import MoesError
from tests.support.visitor import run_moes

SPIN = "rig bankk 500\nchoose check  # a comment\n\nchoose transfer\nenter 30\npull\nshow\n"


def test_show_prints_one_json_line_and_a_seed_repeats_it():
    first, again = (run_moes("script", "-", "--seed", 3, stdin=SPIN + "pull\n" * 5 + "show") for _ in range(2))
    state = json.loads(first.stdout.splitlines()[0])
    assert (first.returncode, first.stdout) == (0, again.stdout)
    assert {"bankk", "game", "owed", "tray", "rounds", "tilt", "options", "text", "last"} <= state.keys()
    assert state["game"] == 3000 + state["last"]["net"]


def test_a_script_saved_by_windows_runs_and_its_books_can_be_kept(tmp_path):
    (tmp_path / "spin.moes").write_text(SPIN, encoding="utf-16", newline="\r\n")
    assert run_moes("script", tmp_path / "spin.moes", "--data", tmp_path / "books").returncode == 0
    assert json.loads(run_moes("script", "-", "--data", tmp_path / "books", "--json").stdout)["rounds"] == 1


def test_a_step_that_cannot_be_done_ends_the_run_and_names_its_line():
    done = run_moes("script", "-", stdin="show\n\nexpect game 5\nshow")
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 1)
    assert "line 3: 'expect game 5': game is 0." in done.stderr


@pytest.mark.parametrize(
    "step",
    ["tilt null", "game 13000", "last.game slots", 'last.game "slots"', 'last {"game": "slots", "net": 3000}',
     'text "You win"', "text You win $30.00", 'options ["check", "transfer", "play", "leave", "games", "help"]'],
)  # fmt: skip
def test_expect_passes_on_the_right_value_and_fails_on_another(moes, step):
    moes.win_30()(f"expect {step}")
    with pytest.raises(MoesError, match=" is "):
        moes("game tenzi dice=2; rig dice 1 1; pull; coin; door open")(f"expect {step}")


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("pul", "Did you mean pull?"),
        ("press 7", "from 1 to 6"),
        ("press", "write it as"),
        ("pull twice", "takes nothing"),
        ("wait -1", "not a number from 0"),
        ("wait nan", "not a number from 0"),
        ("wait 1e12", "to 604,800"),
        ("coin 999999999", "to 10,000"),
        ("choose hit", "no button is labelled"),
        ("enter 5", "no prompt is open"),
        ("choose check; choose transfer; enter 1.005", "cannot be dialled"),
        ("choose check; choose transfer; enter 99999999", "too large to dial"),
        ("game darts", "no game 'darts'"),
        ("setting slots.coin_triple 30; coin 5; game slots", "not offered for coins"),
        ("game slots spin=3", "Did you mean spins?"),
        ("game slots 3", "not SETTING=VALUE"),
        ("game blackjack variant=europe", "Did you mean european?"),
        ("rig reels 5", "from 1 to 4"),
        ("rig cards 1", "a card is"),
        ("edges coin 20", "acceptor.driver=pulse"),
        ("fault flood 1", "write it as"),
        ("cut later", "one of these"),
        ("expect gmae 0", "Did you mean game?"),
    ],
)
def test_a_bad_step_says_what_is_wrong(moes, step, reason):
    with pytest.raises(MoesError, match=reason):
        moes(step)


@pytest.mark.parametrize("step", ["game tenzi", "game tenzi name=5"])
def test_a_game_step_that_a_cut_leads_astray_answers_no_other_question(moes, monkeypatch, step):
    moes("rig bankk 500; choose check; choose transfer; enter 20")
    button = moes.cabinet.buttons[1]  # Tenzi in the list of games, but Transfer after a restart
    tap = button.tap
    monkeypatch.setattr(button, "tap", lambda: (moes.simulation.cut(), tap()))
    with pytest.raises(MoesError, match=r"'Transfer how much\?' is asked instead"):
        moes(step)
    moes("expect game 2000")
