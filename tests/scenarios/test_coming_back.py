"""The boards, Tenzi for several, the shortcuts, and the visit's pace."""

import shutil
from datetime import datetime

import pytest

from firmware.controller.view import Session
from firmware.games.blackjack.engine import Move
from firmware.games.boards import Period
from tests.support.visitor import CASH, ROOT, NoLab

WIN, LOSE = "rig reels 2 2 2; pull", "rig reels 1 2 3; pull"
STAND_ON_20 = "rig cards 10 9 10 9; pull; choose stand"


def board(moes, name="win.coins", period=Period.TONIGHT):
    return [(place.name, place.score) for place in moes.simulation.loop.cabinet.saved.scores.boards.top(name, period)]


def twozi(moes, name):
    return moes(f"game tenzi dice=2 name={name}; rig dice 1 1; pull")


class StandingLab(NoLab):
    """A lab whose best move is always to stand."""

    house_edge_percent = optimal_house_edge_percent = error_percent = 0.5

    def solved(self, rules):
        return self

    def best_move(self, situation, allowed):
        return Move.STAND


def test_a_win_goes_on_the_board_and_can_be_signed_on_the_way_out(moes):
    moes(f"coin 5; {WIN}; choose leave")
    assert board(moes) == [("Someone", 1500)]
    moes("choose sign; enter TONY; cut")
    assert [board(moes, period=period) for period in Period] == [[("TONY", 1500)]] * 3
    assert any("TONY" in moes("wait 8").text and "Biggest wins" in moes.text for _ in range(8))


def test_the_next_visitor_cannot_sign_for_it(moes):
    moes(f"coin 5; {WIN}; choose leave; coin 1; choose games; choose scores")
    assert "sign" not in moes.options
    assert "sign" not in moes("choose leave").options


def test_a_name_signed_during_a_visit_holds_for_the_rest_of_it_and_no_longer(moes):
    moes("coin 5; rig reels 1 1 2; pull; choose games; choose scores; choose sign; enter AMY; choose back; choose back")
    moes(f"{WIN}; choose leave; coin 5; rig reels 1 1 2; pull")
    assert board(moes) == [("AMY", 1500), ("Someone", 100)]


def test_one_player_has_one_place(moes):
    for name in ("AMY", "AMY", "amy", "BOB"):
        twozi(moes, name)
    assert board(moes, "tenzi.2") == [("AMY", 1), ("BOB", 1)]


def test_the_releases_best_scores_carry_over_as_all_time_scores(cabinet, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/books-v1/best-scores", tmp_path / "books")
    for _ in range(2):
        moes = cabinet()
        assert board(moes, "tenzi.2", Period.ALL_TIME) == [("ANN", 1), ("BOB", 2)]
        assert not board(moes, "tenzi.2")


def test_a_run_of_right_decisions_ends_at_a_wrong_one_and_the_coachs_do_not_count(cabinet):
    moes = cabinet(advisor=StandingLab()).fund()("game blackjack" + f"; {STAND_ON_20}" * 3)
    assert board(moes, "blackjack.run") == [("Someone", 3)]
    moes("rig cards 10 9 10 9; pull; pull; choose stand; rig cards 10 9 10 9 5; pull; choose hit; " + STAND_ON_20)
    assert board(moes, "blackjack.run") == [("Someone", 3)]


def test_the_attendant_removes_a_name_and_turns_the_boards_over(moes):
    twozi(twozi(moes, "RUDE"), "AMY")("key; choose boards; choose remove; enter RUDE")
    assert board(moes, "tenzi.2", Period.ALL_TIME) == [("AMY", 1)]
    assert "RUDE" not in moes.simulation.loop.cabinet.saved.recent_names
    moes("choose new-night; choose ok; choose empty; choose back")
    assert [len(board(moes, "tenzi.2", period)) for period in Period] == [0, 1, 1]


def test_the_boards_turn_over_by_the_clock_and_stand_still_without_one(moes, monkeypatch):
    def kept(time):
        monkeypatch.setattr(moes.simulation.loop.cabinet.host, "wall_time", lambda: time.timestamp() if time else 0)
        return [len(board(moes("wait 60"), "tenzi.2", period)) for period in Period]

    kept(datetime(2027, 1, 2, 23))  # a Saturday
    twozi(moes, "AMY")("choose leave")
    assert kept(datetime(2027, 1, 3, 2)) == kept(None) == [1, 1, 1]
    assert kept(datetime(2027, 1, 3, 20)) == [0, 1, 1]
    assert kept(datetime(2027, 1, 4, 20)) == [0, 0, 1]


def test_three_take_turns_for_nothing_until_one_wins(moes):
    moes("game party players=3 dice=3; rig dice 6 6 1  2 2 3  1 2 3; pull; pull; cut")
    assert "Player 3 throws next" in moes.text
    moes("pull; rig dice 5  2  1 2 4; pull; pull")
    assert "wins" not in moes.text
    assert "Player 2 wins!\nPlayer 3 buys the round." in moes("pull").text
    assert (moes.last, moes.game) == ({"game": "party", "net": 0, "winner": 2}, 0)


def test_who_buys_takes_names_and_goes_by_the_tally_of_several_games(moes):
    amy_wins, bob_wins = "rig dice 1 1 1 2; pull; pull;", "rig dice 1 2 1 1; pull; pull;"
    moes("game party dice=2; choose names; enter AMY; enter BOB")
    assert "AMY wins!\nBOB buys the round." in moes(amy_wins + amy_wins).text
    assert "BOB wins!\nBOB buys the round." in moes("cut;" + bob_wins).text
    assert "AMY: won 2, last 1\nBOB: won 1, last 2" in moes.text
    assert "AMY buys" in moes(bob_wins).text  # level, so the latest game decides
    assert "Player 1: won 1, last 0" in moes("choose leave; game party dice=2;" + amy_wins).text


def test_who_buys_tells_apart_two_players_of_one_name(moes):
    moes("game party players=3 dice=2; choose names; enter AL; enter BO; enter AL")
    assert "AL 1 wins!\nBO and AL 3 split the round." in moes("rig dice 1 1 1 2 1 2; pull; pull; pull").text


@pytest.mark.parametrize("game", ["tenzi", "party"])
def test_a_free_game_can_be_left_without_ending_the_visit(moes, game):
    moes(f"coin 7; {LOSE}; game {game} dice=2; rig dice 1 2; pull; choose back; cut")
    assert (moes.game, moes.rounds, moes.simulation.view.state) == (200, 1, "menu")


def test_a_staked_game_of_tenzi_has_no_way_back(moes):
    assert "back" not in moes("coin 5; game tenzi dice=2 stake=5; rig dice 1 2; pull").options


def test_the_attendant_can_read_a_game_of_tenzi(moes):
    moes("game tenzi dice=3 seed=9; rig dice 4 4 1 2 4; pull; pull; pull")
    detail = "It took 3 throws to make every die a 4 (seed 9). They fell:\n1: 4-4-1, 2: 2, 3: 4"
    assert detail in moes("key; choose history").text


def test_the_next_bet_up_is_one_press_and_comes_round_to_the_least(cabinet):
    moes, staked = cabinet("blackjack.max_bet=12").fund()(f"game blackjack; {STAND_ON_20}"), []
    for _ in range(3):
        staked.append(moes(f"press 6; {STAND_ON_20}").last["net"])
    assert staked == [1000, 1200, 500]
    assert "Get nearer 21" in moes("choose help").text


def test_one_coin_is_told_how_many_more_and_offered_a_game_that_takes_it(moes):
    assert "Insert 4 more coins for Slots, or play Reels for $1." in moes("coin").text
    assert "stake. Insert 4 more coins." in moes("choose play").text
    assert "Lever: Reels: $1" in moes.text
    assert moes("press 6; pull").last["game"] == "reels"


def test_four_buttons_and_no_lever_reach_the_offer_and_keep_spin_in_view(cabinet):
    moes = cabinet("pins.buttons=[5,6,12,13]", "pins.lamps=none", "pins.lever=none")
    assert moes("coin 2; choose check; choose offer; press 3; press 3").rounds == 2


def test_without_such_a_game_it_is_only_told_how_many_more(cabinet):
    moes = cabinet("reels.enabled=false", "poker.enabled=false")("coin 4")
    assert "Insert 1 more coin for Slots." in moes.text
    assert "help" in moes.options


def test_the_visits_time_and_net_result_show_and_survive_a_cut(moes):
    moes(f"coin 20; {LOSE}; wait 100; {LOSE}; wait 30; cut; rig reels 2 2 2")
    moes.cabinet.lever.tap()
    moes.simulation.run_for(0.5)
    assert moes.simulation.view.session == Session(2, -1000)
    assert moes("wait 3").simulation.view.session == Session(2, 500)
    assert "2 min" in moes.text
    assert moes("choose leave").simulation.view.session is None


def test_credit_left_on_the_meter_starts_a_new_count(cabinet):
    moes = cabinet(*CASH)(f"coin 20; {LOSE}; wait 400; {LOSE}")
    assert moes.simulation.view.session == Session(0, -500)


def test_a_reminder_stops_play_until_it_is_answered(cabinet):
    moes = cabinet("visit.reminder_minutes=1")(f"coin 20; {LOSE}; wait 60; {LOSE}")
    assert "You have played for 1 minute.\nYou are $5.00 down." in moes.text
    assert moes("pull; press 3").rounds == 1
    assert moes(f"choose play-on; {LOSE}").rounds == 3


@pytest.mark.parametrize("game", ["slots", "slots spins=20", "reels"])
def test_no_mashing_beats_the_slowest_pace(cabinet, game):
    moes = cabinet("visit.round_seconds=5").fund(400)(f"game {game}")
    for _ in range(20):
        moes.cabinet.lever.tap()
        moes.simulation.run_for(0.7)
    assert moes.rounds == 3
