"""A stranger who finds the service menu open gets no coin from it."""

import pytest

from firmware.money.ledger import Count

NO_KEY = "pins.key=none"
CREDIT = "choose coins; choose credit; enter 5"
TEN_TEST_COINS = "choose pay-10;"


def test_credit_needs_no_second_turn_within_a_minute(moes):
    assert moes(f"key; wait 50; {CREDIT}").game == 500


@pytest.mark.parametrize("settings", [(), (NO_KEY,), (NO_KEY, "pins.buttons=[5,6,12,13]")])
def test_after_a_minute_credit_waits_for_the_key_or_the_pin(cabinet, settings):
    moes = cabinet(*settings)(f"key; wait 61; {CREDIT}")
    assert (moes.game, "Give the visitor 5 coins of credit." in moes.text) == (0, True)
    assert (moes("key").game, moes.simulation.view.state) == (500, "service.coins")


@pytest.mark.parametrize("giving_up", ["choose back", "wait 21", "cut; key"])
def test_what_was_not_confirmed_is_not_done_by_the_next_turn_of_the_key(moes, giving_up):
    assert moes(f"key; wait 61; {CREDIT}; {giving_up}; key; key").game == 0


def test_wrong_pins_at_the_second_asking_count_towards_the_lock_out(cabinet):
    moes = cabinet(NO_KEY)("key; wait 61; choose coins")
    for _ in range(3):
        moes("choose credit; enter 5;" + "press 4;" * 6)
    assert ("Try again in 1 minute" in moes.text, moes("key").game) == (True, 0)


@pytest.mark.parametrize(
    "steps",
    [
        "choose coins; choose handpay; choose ok",
        "choose coins; choose undo; choose ok",
        "choose stick; choose export",
        "choose setup; choose start",
        "choose settings; choose item-1; choose item-1; choose next; choose ok; choose ok",
    ],
)
def test_whatever_touches_the_money_or_a_game_asks_again(moes, tmp_path, steps):
    before = moes(f'refill 10; coin 3; stick in "{tmp_path}"; key; wait 61').query("SELECT count(*) FROM log")
    assert "Turn the key" in moes(steps).text
    assert moes.query("SELECT count(*) FROM log") == before


def test_a_refill_and_the_volume_do_not_ask_again(moes):
    moes("key; wait 200; choose volume; enter 3; choose coins; choose refill; enter 40")
    assert (moes.meters.hopper_level, moes.simulation.view.volume) == (40, 3)


def test_a_stranger_gets_no_test_coins_with_the_door_shut(moes):
    moes("key; wait 290; choose tests; choose hopper;" + TEN_TEST_COINS * 20)
    assert (moes.tray, "Open the door first" in moes.text) == (0, True)


def test_with_no_door_switch_test_coins_need_the_key_and_tonight_shows_them(cabinet):
    moes = cabinet("pins.door=none")("key; wait 290; choose tests; choose hopper; choose pay-10")
    assert moes.tray == 0
    assert (moes("key").tray, moes.meters.total(Count.TEST_COINS_OUT)) == (10, 10)
    text = moes("choose back; choose back").text
    assert ("Coins out 10" in text, "Hopper tests have paid out 10 coins" in text) == (True, True)


def test_a_pin_that_has_just_been_chosen_is_not_asked_for_again(cabinet):
    assert cabinet(NO_KEY)(f"key; {CREDIT}").game == 500


def test_resuming_a_payout_asks_again_and_resuming_with_nothing_owed_does_not(cabinet):
    moes = cabinet("hopper.driver=motor")("coin 30; fault cut 10; choose leave; key; wait 200; choose resume; wait 10")
    assert (moes.tray, "Turn the key" in moes.text) == (10, True)
    assert moes("key; wait 10").tray == 30
    assert moes("door open; door shut; key; wait 200; choose resume; coin 1").game == 100


def test_an_owner_may_let_test_coins_out_with_the_door_shut(cabinet):
    assert cabinet("service.test_needs_door=false")("key; choose tests; choose hopper; choose pay-10").tray == 10
