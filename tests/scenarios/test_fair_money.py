"""The money rule, its limits and a visit's terms, as a visitor meets them."""

import pytest

from firmware.money.ledger import Count, Movement
from tests.support.labs import SureLab
from tests.support.visitor import CASH

WIN, LOSE = "rig reels 1 1 1; pull;", "rig reels 1 2 3; pull;"
EMPTY_POOL = "money.gift_pool=0"


def test_free_visits_take_no_more_than_the_pool(cabinet):
    moes = cabinet("money.gift_pool=70", "money.gift_per_hour=0")
    assert [moes.win_30()("choose leave").tray for _ in range(4)] == [30, 60, 70, 70]
    assert "no more prizes" in moes.text
    assert (moes.pool, moes.meters.total(Count.GIFT_COINS)) == (0, 70)


@pytest.mark.parametrize(("more", "coins"), [("", 10), (WIN, 25), (LOSE, 5)])
def test_coins_never_repay_the_bankk(moes, more, coins):
    assert moes.fund(20)(LOSE * 4 + "coin 10;" + more).leave_pays == coins
    assert moes("choose leave").tray == coins


def test_the_pool_regains_by_running_time_and_no_restart_refills_it(cabinet):
    moes = cabinet("money.gift_per_hour=360").win_30()("choose leave")
    assert moes.pool == 170
    assert moes("wait 100").pool in (180, 181)
    before = moes.pool
    assert moes("cut").pool == cabinet("money.gift_pool=0").pool + before == cabinet().pool
    assert cabinet("money.gift_per_hour=360")("wait 300").pool == 200


def test_short_runs_add_up_in_the_pool(cabinet):
    moes = cabinet().win_30()("choose leave")
    assert moes("wait 61; cut;" * 3).pool == 171


def test_time_spent_full_is_not_saved_up(moes):
    assert moes("wait 400").win_30()("choose leave").pool == 170


def test_there_is_no_pool_in_cash_or_when_it_is_lifted(cabinet):
    moes = cabinet("money.gift_pool=none", "money.prize_cap=none", "slots.triple=230").win_30()
    assert (moes.pool, moes.leave_pays, moes.simulation.view.balances.limit_coins) == (None, 230, None)
    moes("choose leave")
    assert cabinet(*CASH).pool is None


def test_the_limit_is_shown_before_the_stake_and_a_win_past_it_is_not_celebrated(moes):
    assert moes.fund().simulation.view.balances.limit_coins == 50
    assert [moes(WIN).simulation.view.outcome.adds_nothing for _ in range(3)] == [False, False, True]
    assert "at its limit of 50 coins. Press 4 to cash out" in moes.text
    assert "You get 50 coins.\nThat is the most for one visit." in moes("choose leave").text


def test_with_the_pool_used_up_bankk_play_is_for_fun(cabinet):
    moes = cabinet(EMPTY_POOL).win_30()
    assert (moes.game, moes.leave_pays, moes.simulation.view.outcome.adds_nothing) == (13000, 0, True)
    assert "for fun" in moes.text


def test_an_attendants_credit_is_own_money_and_not_in_the_cash_box(cabinet):
    moes = cabinet(EMPTY_POOL, "money.prize_cap=0")
    moes.simulation.loop.cabinet.cashier.credit(7)
    assert (moes("choose leave").tray, moes.meters.cash_box, moes.meters.total(Movement.CREDIT)) == (7, 0, 700)


@pytest.mark.parametrize("leaving", ["choose leave", "wait 141"])
def test_leave_in_mid_hand_hits_eleven_and_shows_the_cards(cabinet, leaving):
    moes = cabinet(advisor=SureLab())(f"coin 10; game blackjack bet=10; rig cards 5 10 6 7 10; pull; {leaving}")
    assert moes.tray == 20
    assert all(words in moes.text for words in ("(21", "(17)", "You win $10.00"))


def test_a_visit_keeps_its_coin_value_and_the_next_gets_the_new_one(cabinet):
    cabinet()("coin 10")
    moes = cabinet("money.coin_value=0.25")
    assert moes("coin; choose leave").tray == 11
    assert moes("coin").game == 25


def test_no_spin_is_played_under_prizes_that_were_not_checked_and_shown(cabinet):
    cabinet(*CASH)("coin 20; game slots spins=4; fault unplug 100; pull")
    moes = cabinet(*CASH, "slots.triple=100", "slots.enabled=false")
    assert moes.query("SELECT expected_net FROM rounds") == [(-37.5,)] * 4
    assert "slots" not in moes("choose leave; choose games").options


def test_settings_changed_while_running_wait_for_the_next_visit(moes):
    moes.fund()("setting slots.triple 7; setting sound.volume 2")
    assert (moes(WIN).last["net"], moes.simulation.view.volume) == (3000, 2)
    assert moes("choose leave").win_30().last["net"] == 700


def test_cash_left_on_the_meter_keeps_its_value_but_not_the_old_prizes(cabinet):
    cabinet(*CASH)("coin 5")
    moes = cabinet(*CASH, "slots.triple=10", "money.coin_value=0.5")
    assert moes("wait 130;" + WIN + "choose leave").tray == 15


def test_terms_from_before_an_upgrade_are_kept_as_far_as_they_fit(cabinet):
    moes = cabinet()("coin 5")
    moes.simulation.loop.cabinet.saved.terms = {
        "money": {"coin_value": 100, "gone": 1},
        "slots": {"stake": "?"},
        "x": {},
    }
    moes.simulation.loop.cabinet.apply_settings = lambda: False
    moes("wait 11")
    moes = cabinet("money.coin_value=5", "slots.triple=7")
    assert moes(WIN).leave_pays == 12


def test_cash_left_on_the_meter_follows_changes_that_come_after_the_idle_time(cabinet):
    moes = cabinet(*CASH)("coin 2; wait 200; setting slots.triple 16; setting money.coin_value 0.50")
    assert (moes("coin 3; rig reels 1 1 1; pull").last["net"], moes.leave_pays) == (1600, 21)


@pytest.mark.parametrize("game", ["tenzi", "party"])
def test_a_free_game_that_is_left_with_cash_on_the_meter_gives_way_to_attract_mode(cabinet, game):
    moes = cabinet(*CASH)(f"coin 5; rig reels 1 1 2; pull; game {game}; pull; wait 200")
    assert (moes.simulation.view.state, moes.game) == ("attract", 600)
    assert moes("cut").simulation.view.state == "menu"


def test_a_tilt_in_mid_hand_says_that_the_stake_is_safe(cabinet):
    moes = cabinet(advisor=SureLab())
    moes("coin 10; game blackjack bet=10; rig cards 10 10 10 7; pull; fault unplug 60; wait 10")
    assert "round, with its stake of $10.00, is safe" in moes.text
