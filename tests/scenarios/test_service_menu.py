import pytest

from firmware.controller.view import Mood
from firmware.money.ledger import Count, Movement

GAME_METERS = (*Movement, Count.ROUNDS, Count.COINS_IN, Count.COINS_OUT, Count.VISITS)


def row(moes, label):
    return next(cells[1:] for cells in moes.simulation.view.page.table.rows if cells[0] == label)


def test_period_meters_reset_and_lifetime_meters_do_not(moes):
    moes.win_30()("key; choose meters")
    assert row(moes, "Paid back") == ("$35.00", "$35.00")
    moes("choose reset; choose ok; key; rig reels 1 1 2; pull; cut; key; choose meters")
    assert (row(moes, "Paid back"), row(moes, "Rounds")) == (("$6.00", "$41.00"), ("1", "2"))


def test_more_than_a_hundred_rounds_can_be_recalled_card_by_card(moes):
    moes.fund(1000, bankk=1000)("game blackjack bet=10; rig cards 8s 6h 8d Kc 3s Kh Qd 9c; pull")
    moes("choose split; choose double; choose stand; game slots spins=55; pull; pull; key; choose history")
    assert "Round 111 of 111" in moes.text
    moes("choose much-older;" * 11)
    assert "Dealer: 6♥ K♣ 9♣ (Bust, 25)\nPlayer: 8♠ 3♠ K♥, doubled (21: wins $20)\nPlayer: 8♦ Q♦" in moes.text
    assert "no further" in moes("choose older").text


def test_the_tilt_log_is_newest_first(moes):
    text = moes.win_30()("fault jam 1; choose leave; attend; key; choose history; choose log").text
    assert text.index("cleared: hopper-jam") < text.index("tilt: hopper-jam")


def test_refills_and_collections_keep_track_of_the_coins(moes):
    moes("coin 7; rig reels 1 2 3; pull; choose leave; key; choose coins; choose refill; enter 250")
    assert (row(moes, "In the hopper"), row(moes, "In the cash box")) == (("248 coins",), ("7 tokens",))
    assert "Expected $7.00, counted $6.00: a difference of -$1.00." in moes("choose collect; enter 6").text
    assert row(moes, "In the cash box") == ("0 tokens",)


def test_a_hopper_below_zero_asks_for_the_refill_that_nobody_recorded(moes):
    assert "Record the hopper's refill" in moes.win_30()("choose leave; key").text
    assert "In the hopper 70\n" in moes("choose coins; choose refill; enter 100; choose back").text


def test_a_visit_can_be_cashed_out_by_hand(moes):
    moes.win_30()("key; choose coins; choose handpay; choose ok; choose exit")
    assert (moes.game, moes.tray, moes.meters.total(Movement.HANDPAY)) == (0, 0, 3000)


def test_the_volume_is_kept_and_can_be_muted(moes):
    assert moes("key; choose volume; enter 3; cut").simulation.view.volume == 3
    assert moes("key; choose volume; enter 0").simulation.view.volume == 0


@pytest.mark.parametrize("drivers", [(), ("hopper.driver=motor", "acceptor.driver=pulse")])
def test_tests_move_no_game_meter_and_the_visit_is_there_afterwards(cabinet, drivers):
    moes = cabinet(*drivers).fund()("game blackjack; rig cards K 9 6 8; pull")
    before = moes.text, [moes.meters.total(meter) for meter in GAME_METERS]
    moes("door open; key; choose service; choose tests; choose hopper; choose pay-10; choose pay-1")
    assert (moes.tray, moes.meters.hopper_level) == (11, -11)
    assert "Accepted so far: 2" in moes("choose back; choose acceptor; coin 2").text
    moes("choose back; choose back; choose exit; door shut; choose resume")
    assert (moes.text, [moes.meters.total(meter) for meter in GAME_METERS]) == before


def test_a_hopper_test_does_not_pay_off_what_a_visitor_is_owed(moes):
    moes.win_30()("fault jam 3; choose leave").cabinet.mend()
    moes("door open; key; choose service; choose tests; choose hopper; choose pay-10")
    assert (moes.tray, moes.owed) == (13, 27)


def test_the_switch_test_counts_every_switch_and_ends_by_itself(moes):
    moes("key; choose tests; choose switches; press 6; press 6; press 1; pull; key; door open")
    assert [cells[1] for cells in moes.simulation.view.page.table.rows] == ["1  0  0  0  0  2", "1", "1", "open"]
    assert moes("wait 11").simulation.view.page.title == "Tests"


def test_the_lamp_test_lights_each_lamp_alone(moes):
    moes("key; choose tests; choose lamps")
    seen = set()
    for _ in range(6):
        moes.simulation.run_for(0.7)
        seen.add(tuple(moes.cabinet.lamps))
    assert seen == {tuple(lamp == lit for lamp in range(6)) for lit in range(6)}


def test_the_led_test_lights_every_led(moes):
    moes("key; choose tests; choose leds; choose next").simulation.show_leds()
    assert all(all(line) for module in range(3) for line in moes.cabinet.leds.lit(module))


def test_the_coin_test_shows_a_dead_line_a_wrong_width_and_a_reversed_polarity(cabinet):
    moes = cabinet("acceptor.driver=pulse")
    assert "the line is dead" in moes("key; choose tests; choose acceptor").text
    assert "ACTIVE 4.5 ms\nidle 100.0 ms, ACTIVE 200.0 ms" in moes("edges coin 4.5 100 200").text
    moes.cabinet.coin_line.set(True)
    assert "polarity is probably reversed" in moes("wait 1").text


def test_a_menu_left_open_locks_itself_and_the_visitor_is_not_timed_out_meanwhile(moes):
    assert moes.win_30()("key; wait 290").simulation.view.mood is Mood.SERVICE
    assert (moes("wait 15").simulation.view.mood, moes.game) == (Mood.VISIT, 13000)


def test_a_hopper_test_may_fail_before_the_books_have_any_payout(cabinet):
    moes = cabinet("hopper.driver=motor")("fault empty 0; door open; key; choose service; choose tests")
    tilts = moes("choose hopper; choose pay-1").simulation.loop.cabinet.tilts.codes
    assert (tilts[-1], moes.tray, moes.owed) == ("hopper-jam-or-empty", 0, 0)
