"""Servo and solenoid dispensers, and a slow motor hopper."""

import pytest

from firmware.money.ledger import Count

SERVO, SOLENOID = "hopper.driver=servo", "hopper.driver=solenoid"
BLIND = [(SERVO, "hopper.servo_sensor_pin=none"), (SOLENOID, "hopper.sensor_pin=none")]
either = pytest.mark.parametrize("driver", [SERVO, SOLENOID])


def start_paying(moes, coins):
    moes.cabinet.buttons[3].tap()
    while moes.cabinet.bowl.tray < coins:
        moes.simulation.run_for(0.005)


@either
def test_each_stroke_pays_one_coin_and_then_the_dispenser_rests(cabinet, driver):
    moes = cabinet(driver)("coin 7; choose leave")
    assert (moes.tray, moes.owed, moes.tilt, moes.doubts) == (7, 0, None, 0)
    assert not moes.cabinet.hopper.running


@pytest.mark.parametrize("settings", BLIND)
def test_without_a_sensor_the_count_is_of_strokes_and_the_books_say_so(cabinet, settings):
    moes = cabinet(*settings)("refill 50; coin 7; fault empty 5; choose leave")
    assert (moes.tray, moes.owed, moes.tilt, moes.meters.total(Count.COINS_OUT)) == (5, 0, None, 7)
    assert ("count is of strokes" in moes.logged("doubt")[0], moes.doubts) == (True, 7)
    moes.cabinet.mend()
    assert moes("key; choose coins; choose correct; enter 5; key").tray == 7
    assert "counts strokes" in moes("key; choose tests; choose hopper").text


@either
@pytest.mark.parametrize("fault", ["jam", "empty"])
def test_strokes_that_bring_no_coin_end_in_a_tilt(cabinet, driver, fault):
    moes = cabinet(driver)(f"coin 7; fault {fault} 3; choose leave")
    assert (moes.tilt, moes.tray, moes.owed, moes.cabinet.hopper.running) == ("hopper-jam-or-empty", 3, 4, False)
    assert (moes("attend").tray, moes.owed) == (7, 0)


@either
def test_a_stroke_that_misses_is_made_again(cabinet, driver):
    moes = cabinet(driver)("coin 7")
    for coins in (1, 2, 3, 4, 5):
        moes.cabinet.bowl.after(coins, moes.cabinet.bowl.jam)
        moes.cabinet.bowl.after(coins, lambda: moes.cabinet.clock.call_later(1.1, moes.cabinet.bowl.mend))
    assert (moes("choose leave").tray, moes.tilt, moes.doubts) == (7, None, 0)


@either
def test_a_coin_that_falls_slowly_is_not_paid_twice(cabinet, driver):
    moes = cabinet(driver)
    moes.cabinet.hopper.fall_seconds = 0.7
    assert (moes("coin 3; choose leave").tray, moes.tilt) == (3, None)


@either
@pytest.mark.parametrize(
    ("coins", "extra", "tray", "tilt"), [(5, 1, 5, None), (1, 1, 2, None), (1, 3, 4, "hopper-runaway")]
)
def test_several_coins_from_one_stroke_are_all_counted(cabinet, driver, coins, extra, tray, tilt):
    moes = cabinet(driver)(f"coin {coins}; fault overrun {extra}; choose leave")
    assert (moes.tray, moes.meters.total(Count.COINS_OUT), moes.tilt) == (tray, tray, tilt)


@either
def test_a_blind_sensor_costs_only_a_few_coins_and_they_are_in_doubt(cabinet, driver):
    moes = cabinet(driver, "hopper.min_pulse_ms=40")("coin 10; choose leave")
    assert (moes.tray, moes.doubts, moes.tilt) == (4, 4, "hopper-jam-or-empty")


@pytest.mark.parametrize("settings", [(SERVO,), (SOLENOID,), *BLIND])
@pytest.mark.parametrize("delay", [0.0, 0.15, 0.3, 0.45, 0.6])
def test_a_stop_at_any_point_of_a_stroke_miscounts_nothing(cabinet, settings, delay):
    moes = cabinet(*settings)("refill 50; coin 6")
    start_paying(moes, 1)
    moes.simulation.run_for(delay)
    moes("door open")
    assert (moes.tray + moes.owed, moes.tray < 6, moes.cabinet.hopper.running) == (6, True, False)
    assert (moes("attend").tray, moes.meters.total(Count.COINS_OUT)) == (6, 6)


@either
@pytest.mark.parametrize("failure", ["cut", "crash"])
def test_a_failure_in_mid_stroke_leaves_it_at_rest_until_the_tray_is_counted(cabinet, driver, failure):
    moes = cabinet(driver)("coin 6")
    start_paying(moes, 2)
    assert moes.cabinet.hopper.running
    assert (moes(f"{failure}; wait 20").tilt, moes.tray, moes.cabinet.hopper.running) == ("hopper-count", 2, False)
    assert (moes("attend").tray, moes.owed) == (6, 0)


def test_the_coil_is_on_for_one_stroke_at_a_time_and_a_quarter_of_the_time_even_if_the_loop_hangs(cabinet):
    moes = cabinet(SOLENOID, "hopper.solenoid_ms=60")("coin 6; fault jam 4")
    pin, changes = moes.cabinet.header.pin(17), []
    drive = pin.on_output
    pin.on_output = lambda on: (changes.append(moes.simulation.now), drive(on))
    start_paying(moes, 1)
    moes("fault stall 20000; wait 1")
    ons, offs = changes[::2], changes[1::2]
    assert [round(off - on, 3) for on, off in zip(ons, offs, strict=True)] == [0.06] * 8
    assert min(round(on - off, 3) for off, on in zip(offs, ons[1:], strict=False)) == 0.18
    assert not moes.cabinet.hopper.burnt_out


def test_a_servo_that_is_given_too_little_time_pays_nothing(cabinet):
    assert (cabinet(SERVO, "hopper.servo_ms=150")("coin 2; choose leave").tray) == 0


@pytest.mark.parametrize(("settings", "doubts"), [((), 5), (("hopper.coin_gap_ms=1400",), 0)])
def test_a_slow_motor_hopper_is_doubted_only_beyond_the_set_gap(cabinet, settings, doubts):
    moes = cabinet("hopper.driver=motor", *settings)
    moes.cabinet.hopper.coin_seconds = 1.1
    assert (moes("coin 5; choose leave").tray, moes.doubts) == (5, doubts)


@pytest.mark.parametrize("settings", BLIND)
def test_without_a_sensor_it_pays_only_what_the_books_say_that_it_holds(cabinet, settings):
    moes = cabinet(*settings)("coin 20; choose leave")
    assert (moes.tilt, moes.tray, moes.owed) == ("hopper-empty", 0, 20)
    assert (moes("refill 5; key; choose resume").tilt, moes.tray, moes.owed) == ("hopper-empty", 5, 15)
    assert (moes("refill 100; key; choose resume").tilt, moes.tray, moes.owed) == (None, 20, 0)


def test_a_doubt_that_leaves_the_list_is_logged_and_shown(cabinet, monkeypatch):
    monkeypatch.setattr("firmware.money.payouts.MOST_DOUBTS", 1)
    moes = cabinet(*BLIND[1])("refill 100;" + "coin; choose leave;" * 3)
    assert "Nobody counted the tray of visit 1" in moes.logged("service")[-1]
    assert "1 old payout in doubt was never counted" in moes("key").text


@either
def test_a_covered_exit_stops_the_strokes(cabinet, driver):
    moes = cabinet(driver, "hopper.blocked_ms=100")("coin 9")
    start_paying(moes, 1)
    moes.simulation.run_for(0.1)  # for that coin's pulse to end
    moes.cabinet.hopper.sensor.set(True)
    moes.cabinet.hopper.sensor.set = lambda active: None
    paid = moes("wait 3").tray
    assert (moes.tilt, moes("wait 10").tray, paid <= 3) == ("hopper-blocked", paid, True)
