from itertools import product

import pytest

from firmware.controller.view import Mood
from firmware.errors import UsageError
from firmware.money.ledger import Count, Movement
from tests.support.labs import SureLab
from tests.support.visitor import CASH

MAIN_MENU = ["check", "transfer", "play", "leave", "games", "help"]


def test_the_reference_walk_through(moes):
    assert "no money in the game" in moes("rig bankk 500; press 3").text
    assert "must check" in moes("press 2").text
    assert "Bankk® balance  $500.00\nGame balance    $0.00" in moes("press 1").text
    assert "$3.00 cannot cover the $5.00 stake" in moes("press 2; enter 3; press 3").text
    moes("press 2; enter 30; rig reels 1 2 1; press 3")
    assert (moes.bankk, moes.game, moes.rounds) == (46700, 3400, 1)
    assert "Bankk® balance $467.00. Game balance $34.00." in moes("press 4").text
    assert moes.tray == 1


def test_all_64_outcomes(moes):
    moes.fund(500)
    nets = []
    for a, b, c in product("1234", repeat=3):
        before = moes.game
        moes(f"rig reels {a} {b} {c}; pull")
        nets.append(moes.game - before)
        assert nets[-1] == {3: 3000, 1: 100, 0: -500}[(a == b) + (b == c) + (a == c)]
    assert sum(nets) / 64 == 56.25


def test_a_refused_transfer_unlocks_nothing(moes):
    moes("rig bankk 200; choose check; choose transfer; enter 201")
    assert "holds $200.00, no more" in moes.text
    assert "too little" in moes("enter 0").text
    assert "no money in the game" in moes("choose play").text
    assert (moes.bankk, moes.game, moes.rounds) == (20000, 0, 0)


@pytest.mark.parametrize(("amount", "cents"), [("0.01", 1), ("12.34", 1234), ("1,000", 100000)])
def test_any_amount_up_to_the_bankk_can_be_dialled(moes, amount, cents):
    assert moes.fund(amount, bankk=1000).game == cents


def test_the_gift_is_drawn_once_a_visit_and_survives_a_cut(moes):
    gift = moes("choose check").bankk
    assert moes("choose check; cut; choose check").bankk == gift
    assert moes("choose leave; rig bankk 777; choose check").bankk == 77700


def test_the_gift_covers_its_whole_range_in_whole_dollars(cabinet):
    moes = cabinet("money.bankk=[200,202]")
    assert {moes("choose leave; choose check").bankk for _ in range(40)} == {20000, 20100, 20200}


def test_exactly_the_stake_is_enough(moes):
    assert moes.fund(5)("rig reels 1 2 3; pull").game == 0


def test_several_spins_need_every_stake_up_front_and_settle_one_by_one(moes):
    assert "cannot cover $15.00" in moes.fund("14.99")("game slots spins=3; choose play").text
    moes("choose transfer; enter 0.01; rig reels 1 1 1 1 2 3 2 2 4; pull")
    assert moes.query("SELECT net FROM rounds") == [(3000,), (-500,), (100,)]
    assert "Spin 3 of 3: +$26.00 in all." in moes.text


def test_a_run_of_spins_goes_on_after_a_cut_without_repeating_one(moes):
    moes.fund()("game slots spins=3; rig reels 1 1 1 1 2 3 2 2 4; cut after ms 4000; pull")
    assert moes.simulation.power_cuts == 1
    assert moes.query("SELECT net FROM rounds") == [(3000,), (-500,), (100,)]


def test_leaving_between_spins_cancels_the_rest(moes):
    moes.fund()("game slots spins=5; rig reels 1 1 1")
    moes.cabinet.lever.tap()
    moes.simulation.run_for(2.6)
    assert (moes("press 4").rounds, moes.tray) == (1, 30)


@pytest.mark.parametrize(
    ("style", "shown"),
    [("digits", "[ 1 ] [ 2 ] [ 4 ]"), ("letters", "[ a ] [ b ] [ d ]"), ("pictures", "[ mug ] [ cherry ] [ seven ]")],
)
def test_the_owner_chooses_the_faces(cabinet, style, shown):
    assert shown in cabinet(f"slots.faces={style}").fund()("rig reels 1 2 4; pull").text


def test_a_broke_visitor_can_only_leave_or_insert_a_coin(moes):
    moes.fund(9, bankk=9)("rig reels 1 2 3; pull")
    assert moes.options == ["leave"]
    assert moes.cabinet.lamps == [False, False, False, True, False, False]
    assert "Press 4 to leave" in moes("press 5").text
    assert "play" in moes("coin 5").options


def test_the_last_coins_and_the_last_dollars_at_the_reels_can_be_played(moes):
    assert moes("coin 6; rig reels 1 2 3; pull; game reels; pull; choose leave").rounds == 2
    assert moes.fund(3, bankk=3)("game reels machine=moon" + "; rig line blank blank blank; pull" * 4).rounds == 5


def test_money_left_in_the_bankk_is_not_broke(moes):
    assert "transfer" in moes.fund(5, bankk=10)("rig reels 1 2 3; pull").options


@pytest.mark.parametrize(
    ("steps", "coins"),
    [
        ("choose leave", 0),
        ("rig reels 1 2 3; pull; choose leave", 0),
        ("rig reels 3 3 3; pull; choose leave", 30),
        ("rig reels 3 3 3 3 3 3; pull; pull; choose leave", 50),
        ("rig reels 3 3 3 3 3 3; pull; pull; coin 4; choose leave", 54),
        ("rig reels 1 2 3; pull; coin 7; choose leave", 7),
    ],
)
def test_leave_pays_only_what_lies_above_the_gift_and_the_screen_says_so(moes, steps, coins):
    *play, leave = steps.split(";")
    assert moes.fund()(";".join(play)).simulation.view.balances.leave_coins == coins
    assert (moes(leave).tray, moes.owed, moes.game, moes.bankk) == (coins, 0, 0, 0)


def test_a_second_press_of_leave_keeps_the_report(moes):
    assert "Game balance $100.00." in moes.fund()("press 4; press 4").text


def test_only_whole_coins_are_paid(cabinet):
    assert cabinet("money.coin_value=4").win_30()("choose leave").tray == 7


def test_the_main_menu_is_live_in_attract_mode_and_under_a_finished_round(moes):
    assert moes.simulation.view.mood is Mood.ATTRACT
    assert [key.id for key in moes.simulation.view.keys] == MAIN_MENU
    assert moes.win_30().options == MAIN_MENU


def test_without_a_bankk_check_and_transfer_are_hidden(cabinet):
    moes = cabinet("money.bankk=[0,0]")
    assert "Bankk" not in moes.text + moes("press 3").text
    assert moes("coin 5").options == MAIN_MENU[2:]


def test_help_needs_no_money_and_shows_the_owners_paytable(cabinet):
    moes = cabinet("slots.triple=15")("choose help")
    assert "Three alike  +$15.00" in moes.text
    assert "92.5%" in moes.text
    assert "Leave (4) pays it all" in moes("choose help").text


def test_attract_mode_goes_round_the_games(moes):
    titles = [moes("wait 8").simulation.view.page.title for _ in range(7)]
    assert titles[:3] == ["Slots", "TwoZi to TenZi", "Blackjack"]
    assert titles[3:] == ["Bar Snacks", "Neon Sevens", "Video poker", "Welcome to Moe's"]


def test_a_refused_play_in_attract_mode_shows_how_to_start_and_no_jackpot(moes):
    assert moes("wait 8; choose play").simulation.view.page.title == "Welcome to Moe's"


def test_mashing_during_a_spin_neither_queues_nor_doubles(moes):
    moes.fund()("rig reels 1 1 1")
    moes.cabinet.lever.tap()
    moes.simulation.run_for(0.1)
    for button in moes.cabinet.buttons * 15:
        button.tap()
    moes.simulation.rest()
    assert (moes.rounds, moes.game, moes.tray, moes.simulation.view.state) == (1, 13000, 0, "result")


def test_presses_during_a_spin_are_dropped_even_if_the_loop_only_sees_them_afterwards(moes):
    moes.fund().cabinet.lever.tap()
    moes.simulation.run_for(1)
    assert moes("fault stall 3000; press 3").rounds == 1


def test_a_second_pull_skips_to_the_result_and_more_pulls_start_nothing(moes):
    moes.fund()("rig reels 1 1 1")
    for _ in range(30):
        moes.cabinet.lever.tap()
    moes.simulation.run_for(0.3)
    assert "You win $30.00" in moes.text
    moes.simulation.rest()
    assert moes.rounds == 1


def test_a_spin_is_on_disk_before_the_reels_move_and_unspoilt_until_they_stop(moes):
    moes.fund()("rig reels 1 1 1").cabinet.lever.tap()
    moes.simulation.run_for(0.02)
    view = moes.simulation.view
    assert moes.query("SELECT net FROM rounds") == [(3000,)]
    assert (view.balances.game, view.balances.leave_coins, view.page.lines, view.outcome) == (9500, 0, (), None)
    assert moes.cabinet.lamps == [False] * 6
    assert "You win $30.00" in moes("cut").text
    assert moes.game == 13000


def test_an_idle_token_visit_is_warned_and_then_paid(moes):
    assert "Still there?" not in moes.win_30()("wait 115").text
    assert "Still there?" in moes("wait 10").text
    assert "Still there?" not in moes("choose help; wait 115").text
    assert moes("wait 26").tray == 30
    assert moes("wait 16").simulation.view.mood is Mood.ATTRACT


def test_the_button_that_answers_the_idle_warning_does_nothing_else(moes):
    assert "(20)" in moes.fund()("game blackjack; rig cards K 6 K K K; pull; wait 125; press 1; wait 100").text


def test_a_day_later_cash_credit_is_there_and_the_cabinet_open_to_the_next_visitor(cabinet):
    moes = cabinet(*CASH)("coin 7; rig reels 1 2 3; pull; wait 86400; coin")
    assert (moes.game, "games" in moes.options, moes.meters.total(Count.TILTS)) == (300, True, 0)


def test_a_run_of_spins_goes_on_at_the_stake_that_it_began_with(cabinet):
    moes = cabinet().fund()("game slots spins=3")
    moes.cabinet.lever.tap()
    moes.simulation.run_for(1)
    assert cabinet("slots.stake=50").query("SELECT stake FROM rounds") == [(500,)] * 3


def test_a_coin_answers_the_idle_warning(moes):
    assert moes.win_30()("wait 130; coin; wait 100").game == 3100


def test_cash_credit_never_times_out_and_change_stays_on_the_meter(cabinet):
    moes = cabinet(*CASH, "money.coin_value=2")
    assert moes("coin 3; rig reels 1 1 2; pull; wait 600").game == 700
    assert moes.simulation.view.mood is Mood.ATTRACT
    assert "$1.00 stays on the meter" in moes("choose leave").text
    assert (moes("wait 600; cut").tray, moes.game) == (3, 100)


def test_a_hand_played_for_cash_waits_for_ever(cabinet):
    assert (
        "hit" in cabinet(*CASH, advisor=SureLab())("coin 5; game blackjack; rig cards 2 9 2 8; pull; wait 600").options
    )


def test_cash_has_no_prize_cap_but_a_large_win_is_paid_by_hand(cabinet):
    moes = cabinet(*CASH, "money.handpay_above=65")
    assert moes("coin 5; rig reels" + " 1" * 12 + "; game slots; pull; pull; pull; pull; choose leave").tray == 65
    moes("coin 6; rig reels" + " 1" * 12 + "; pull; pull; pull; pull; choose leave; cut")
    assert (moes.tilt, moes.owed, moes.tray) == ("handpay", 66, 65)
    assert "Pay the visitor" in moes("key; choose resume").text
    assert (moes("key; attend").tilt, moes.owed, moes.tray) == (None, 0, 65)
    assert moes.meters.total(Count.COINS_HANDPAID) == 66


def test_without_a_hopper_the_attendant_pays(cabinet):
    moes = cabinet("hopper.driver=none").win_30()("choose leave")
    assert (moes.tilt, moes.owed) == ("handpay", 30)
    assert moes("attend").meters.total(Movement.HANDPAY) == 3000


def test_play_money_cannot_be_turned_into_cash_by_changing_the_mode(cabinet):
    cabinet().win_30()
    with pytest.raises(UsageError, match="still open"):
        cabinet(*CASH)
    cabinet()("fault jam 3; choose leave")
    with pytest.raises(UsageError, match="unpaid"):
        cabinet(*CASH)
    cabinet()("attend").fund(5, bankk=5)("rig reels 1 2 3; pull")
    assert cabinet(*CASH)("coin 10; choose leave").tray == 10


def test_a_debt_is_paid_in_the_coins_promised_though_their_value_has_changed(cabinet):
    cabinet().win_30()("fault jam 10; choose leave")
    moes = cabinet("money.coin_value=7")("attend")
    assert (moes.tray, moes.meters.total(Movement.PAID)) == (20, 3000)
