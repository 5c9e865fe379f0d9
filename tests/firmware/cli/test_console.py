import io

import pytest

from firmware.script.conversation import converse
from tests.support.visitor import run_moes


def talk(moes, answers):
    out = io.StringIO()
    converse(moes.simulation, io.StringIO(answers), out)
    return out.getvalue()


def test_the_reference_walk_through_as_typed(tmp_path):
    done = run_moes("console", "--data", tmp_path, "--seed", 1, stdin="3\n2\n1\n2\n3\n3\n2\n30\n3\n4\n")
    story = ("no money in the game", "must check", "$337.00", "$3.00 cannot cover", "Play money $33.00", "Two alike",
             "Bankk® balance $304.00. Game balance $34.00.")  # fmt: skip
    places = [done.stdout.index(part) for part in story]
    assert (done.returncode, places) == (0, sorted(places))


@pytest.mark.parametrize(("typed", "shown"), [("30", "30"), ("$30", "30"), (" 30.00 ", "30"), ("1,000", "1,000")])
def test_amounts_as_people_type_them(moes, typed, shown):
    assert f"Game balance ${shown}.00." in talk(moes("rig bankk 1000"), f"1\r\n2\r\n{typed}\r\n")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("0", "too little"),
        ("-5", "cannot be negative"),
        ("$-5", "cannot be negative"),
        ("lots", "not an amount"),
        ("1e2", "not an amount"),
        ("nan", "not an amount"),
        ("1,0", "not an amount"),
        ("²", "not an amount"),
        ("1.005", "two decimals"),
        ("5000", "no more"),
        ("9" * 1_000_000, "too long"),
    ],
    ids=lambda value: value[:10],
)
def test_a_bad_amount_gets_one_reason_and_another_try(moes, typed, reason):
    said = talk(moes, f"1\n2\n{typed}\n30\n")
    assert (said.count("\n! "), reason in said) == (1, True)
    assert "Game balance $30.00." in said


@pytest.mark.parametrize("typed", ["7", "", "\x1b[2Jhello", "x" * 1_000_000], ids=lambda value: repr(value[:10]))
def test_a_bad_menu_answer_gets_a_reason_and_never_acts_on_the_terminal(moes, typed):
    said = talk(moes, f"{typed}\n")
    assert "Type a number from the menu" in said
    assert "\x1b" not in said
    assert len(said) < 2000


@pytest.mark.parametrize("answers", ["", "2\n", "5\n2\n", "5\n3\np\n", "key\n", "key\n4\n1\n"])
def test_the_end_of_the_input_is_leave_wherever_it_comes(moes, answers):
    assert "Thanks for coming" in talk(moes.win_30()("rig cards K 9 9 K"), answers)
    assert moes.tray == 30


def test_each_of_several_spins_is_printed(moes):
    said = talk(moes.fund()("rig reels 1 1 1 1 2 3 2 2 4"), "5\n1\n1\n3\np\n")
    assert [said.count(f"Spin {number} of 3") for number in (1, 2, 3)] == [1, 1, 1]


def test_tenzi_and_blackjack_are_playable(moes):
    moes.fund()("rig dice 1 2 3 3; rig cards K 9 K 8")
    said = talk(moes, "5\n2\nZoë\n1\n2\n3\n3\n5\n3\n1\nEuropean\n3\nstand\n4\n")
    assert "TwoZi! It took 2 throws. Thanks for playing, Zoë!" in said
    assert "Blackjack: european" in said
    assert moes.tray == 5


@pytest.mark.parametrize(
    ("answers", "prompt"),
    [
        ("1\n2\n", "== Transfer how much? ==\nThe Bankk® holds $500.00.\nType an amount, or nothing to go back.\n> "),
        ("5\n2\n", "== What's your name? ==\nType a name, or nothing to play as PLAYER.\n> "),
        ("5\n2\n\n1\n", "== How many dice? ==\nChoose from 2 to 10.\nType a number, or nothing to go back.\n> "),
        ("5\n2\n\n2\n", "Type an amount, Free, or nothing to go back.\n> "),
    ],
)
def test_a_prompt_says_what_to_type_and_shows_no_dial(moes, answers, prompt):
    assert prompt in talk(moes("rig bankk 500"), answers)


def test_a_tilt_can_be_attended_to(moes):
    assert "You are owed 27 coins" in talk(moes.win_30()("fault jam 3"), "4\nattend\n")
    assert moes.tray == 30


def test_clearing_an_earlier_visitors_tilt_does_not_end_this_visit(moes):
    assert "Your play money" in talk(moes.win_30()("fault jam 3; choose leave"), "attend\n1\n")


def test_with_no_display_a_bare_moes_says_so_and_survives_any_bytes(tmp_path):
    done = run_moes("--data", tmp_path, stdin=b"\xff\xfe\x00\n1\n", PYTHONIOENCODING="ascii")
    assert (done.returncode, "no display" in done.stderr, "Thanks for coming" in done.stdout) == (0, True, True)


def test_a_second_copy_and_a_bad_key_name_the_cause_and_the_cure(moes):
    done = run_moes("console", "--data", moes.simulation.loop.books.folder.path)
    assert (done.returncode, "Stop it first" in done.stderr) == (1, True)
    done = run_moes("console", "--set", "money.csh=true")
    assert (done.returncode, "Did you mean cash?" in done.stderr, done.stdout) == (2, True, "")


@pytest.mark.parametrize("endless", [b"\0", b"y", b"\0\0\0\n"])
def test_input_that_is_no_list_of_answers_is_refused(tmp_path, endless):
    done = run_moes("console", "--data", tmp_path, stdin=b"c\n" + endless * 2**21)
    assert (done.returncode, "not text with one answer a line" in done.stderr) == (2, True)
