import pytest

from firmware.errors import MoesError
from firmware.games.tenzi.dice import NAMES


def play_out(moes):
    moes("pull")
    while moes.simulation.loop.cabinet.saved.visit.playing:
        moes("pull")
    return moes


def test_a_free_game_needs_no_money_and_ends_with_the_call_the_count_and_thanks(moes):
    assert "largest matching group" in moes("game tenzi dice=4 name=AMY").text
    assert "No two match" in moes("rig dice 1 2 3 4; pull").text
    assert "Held: [5] [5]\n" in moes("rig dice 2 5 2 5; pull").text
    assert "Held: [5] [5]\n" in moes("rig dice 2 2; pull").text
    moes("rig dice 5 1 5; pull; pull")
    assert "FourZi! It took 5 throws. Thanks for playing, AMY!" in moes.text
    assert (moes.last["game"], moes.last["net"], moes.last["rolls"], moes.game) == ("tenzi", 0, 5, 0)


@pytest.mark.parametrize(("size", "name"), NAMES.items())
def test_all_nine_sizes(moes, size, name):
    assert f"{name}! It took 1 throw." in moes(f"game tenzi dice={size}; rig dice{' 3' * size}; pull").text


@pytest.mark.parametrize("dice", [1, 11])
def test_other_sizes_are_refused(moes, dice):
    with pytest.raises(MoesError, match="Choose from 2 to 10"):
        moes(f"game tenzi dice={dice}")


def test_the_shown_seed_replays_the_same_dice_and_sets_no_record(moes):
    play_out(moes("game tenzi dice=6 name=AMY"))
    seed = moes.last["seed"]
    assert f"Seed {seed}. Number 1 in the best scores!" in moes.text
    assert "sets no record" in play_out(moes(f"game tenzi dice=6 name=BOB seed={seed}")).text
    first, replay = moes.query("SELECT facts FROM rounds")
    assert first == replay
    assert "BOB" not in moes("game tenzi dice=6").text


def test_best_scores_are_by_size_survive_a_restart_and_show_in_attract_mode(cabinet):
    moes = cabinet("tenzi.best_scores=2")
    for name, dice in (("SLOW", "1 2 1 2 1 1"), ("FIRST", "1 2 1 1"), ("TIED", "1 2 1 1"), ("QUICK", "1 1")):
        play_out(moes(f"game tenzi dice=2 name={name}; rig dice {dice}"))
    moes("game tenzi dice=3 name=OTHER; rig dice 1 1 1; pull; choose leave")
    moes = cabinet("tenzi.best_scores=2")
    pages = {(page := moes("wait 8").simulation.view.page).title: page.table for _ in range(6)}
    assert pages["Best TwoZi scores"].rows == (("1", "QUICK", "1"), ("2", "FIRST", "2"))
    assert pages["Best ThreeZi scores"].rows == (("1", "OTHER", "1"),)


def test_a_staked_game_pays_the_table_shown_before_the_bet_and_has_no_seed(moes):
    moes.fund()("game tenzi dice=4 stake=10 seed=7")
    assert "2 to 3     $42.70" in moes.text
    assert "seed" not in moes("rig dice 1 1 2 3; pull").text.lower()
    assert moes.game == 9000
    moes("rig dice 1 1; pull")
    assert (moes.game, moes.last) == (13270, {"game": "tenzi", "net": 3270, "rolls": 2})


def test_a_typed_seed_does_not_decide_a_staked_game(moes):
    moes.fund(500)("game tenzi stake=5 seed=7")
    for _ in range(2):
        play_out(moes)
    assert len(set(moes.query("SELECT facts FROM rounds"))) == 2


def test_a_round_keeps_its_dice_and_its_paytable_through_a_restart(cabinet):
    before = cabinet().fund()("game tenzi dice=4 stake=10; rig dice 1 1 2 3; pull").text
    moes = cabinet("tenzi.return_percent=50", "tenzi.enabled=false")
    assert moes.text == before
    assert moes("rig dice 1 1; pull").last["net"] == 3270


def test_leaving_finishes_the_round_first(moes):
    moes.fund()("game tenzi dice=4 stake=10; rig dice 1 1 2 3 1 2 1; pull; choose leave")
    assert (moes.last["rolls"], moes.tray) == (3, 32)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("ZOË", "ZOË"), ("Jose\u0301", "José"), ("李小龍", "李小龍"), ("[b]x[/b]", "[b]x[/b]"), ("O'Neil", "O'Neil"),
     ('"A B-9"', "A B-9"), ("a\x1b[31mb\x07\u202ec", "abc")],
)  # fmt: skip
def test_names_stay_text(moes, typed, kept):
    assert f"Thanks for playing, {kept}!" in moes(f"game tenzi dice=2 name={typed}; rig dice 1 1; pull").text


@pytest.mark.parametrize(("name", "reason"), [("X" * 17, "at most 16"), ("\x07", "at least one letter")])
def test_a_name_that_will_not_do_gets_a_reason(moes, name, reason):
    with pytest.raises(MoesError, match=reason):
        moes(f"game tenzi name={name}")
