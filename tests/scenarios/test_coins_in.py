import random

import pytest

from firmware.money.ledger import Count

PULSE = "acceptor.driver=pulse"
FIVE_PULSES = "20 100 " * 5


@pytest.mark.parametrize("model", ["sr5", "sr3", "x6"])
@pytest.mark.parametrize("checksum", ["simple", "crc16"])
@pytest.mark.parametrize("echo", ["true", "false", "auto"])
def test_every_cctalk_variant_takes_and_returns_coins(cabinet, model, checksum, echo):
    moes = cabinet(f"sim.acceptor_model={model}", f"cctalk.checksum={checksum}", f"cctalk.echo={echo}")
    assert (moes("coin 3").game, moes("choose leave").tray, moes.tilt) == (300, 3, None)


def test_the_event_counter_wraps_past_255_to_1(moes):
    assert moes("coin 260").game == 26000
    assert moes.cabinet.acceptor.counter == 5


def test_channels_have_their_own_values_and_zero_refuses(cabinet):
    moes = cabinet("acceptor.channel_values={2=2.50,3=0}")("coin; coin channel=2; coin channel=3")
    assert (moes.game, moes.returned) == (350, 1)


@pytest.mark.parametrize("driver", ["cctalk", "pulse"])
def test_four_quick_coins_outlive_a_kill_before_any_was_shown(cabinet, driver):
    moes = cabinet(f"acceptor.driver={driver}")
    for _ in range(4):
        moes.cabinet.insert_coin()
    moes.simulation.run_for(0.4 if driver == "pulse" else 0)
    assert moes.game == 0
    assert moes("crash").game == 400


def test_a_restart_credits_nothing_twice(moes):
    assert moes("coin 3; crash; crash; cut; coin 3; crash; cut").game == 600


def test_a_strange_acceptors_old_events_are_not_credited(moes):
    moes("coin 1").cabinet.acceptor.serial += 1
    for _ in range(3):
        moes.cabinet.acceptor.log_event(1, 1)
    assert moes("crash; coin").game == 200


@pytest.mark.parametrize("model", ["sr5", "x6"])
@pytest.mark.parametrize("coins_before", [0, 1, 3, 9])
def test_an_acceptor_that_resets_is_enabled_again(cabinet, model, coins_before):
    moes = cabinet(f"sim.acceptor_model={model}")(f"coin {coins_before}")
    moes.cabinet.acceptor.reset()
    assert moes("wait 3; coin 2").game == 100 * (coins_before + 2)
    assert moes.doubts <= 1


def test_coins_stay_blocked_after_a_reset_until_the_new_count_is_on_disk(moes):
    moes("coin 3").cabinet.acceptor.reset()
    moes.simulation.stall(5)
    moes.simulation.run_for(4)
    assert not moes.cabinet.acceptor.accepting


def test_events_pushed_out_of_the_buffer_are_a_recorded_doubt(moes):
    for _ in range(7):
        moes.cabinet.insert_coin()
    assert (moes("wait 1").game, moes.doubts) == (500, 2)


@pytest.mark.parametrize(("code", "doubts", "tilt"), [(1, 0, None), (36, 1, None), (14, 0, "acceptor-jam")])
def test_an_acceptors_error_is_never_a_credit(moes, code, doubts, tilt):
    moes.cabinet.acceptor.log_event(0, code)
    assert (moes("wait 1").game, moes.doubts, moes.tilt) == (0, doubts, tilt)
    assert moes("attend").tilt is None


@pytest.mark.parametrize("driver", ["cctalk", "pulse"])
def test_coins_are_blocked_in_a_tilt_and_one_that_slips_in_is_credited(cabinet, driver):
    moes = cabinet(f"acceptor.driver={driver}")("door open; coin")
    assert (moes.game, moes.returned) == (0, 1)
    moes.cabinet.insert_coin(forced=True)
    assert moes("wait 1; attend; coin").game == 200


@pytest.mark.parametrize("driver", ["cctalk", "pulse"])
def test_coins_are_blocked_in_a_payout_and_one_that_slips_in_starts_the_next_visit(cabinet, driver):
    moes = cabinet(f"acceptor.driver={driver}").win_30()
    moes.cabinet.buttons[3].tap()
    moes.simulation.run_for(1)
    assert not moes.cabinet.insert_coin()
    moes.cabinet.insert_coin(forced=True)
    assert (moes("wait 30").tray, moes.game, moes.simulation.view.state) == (30, 100, "menu")


@pytest.mark.parametrize("driver", ["cctalk", "pulse"])
def test_a_stalled_card_loses_no_coin_and_starves_no_poll(cabinet, driver):
    moes = cabinet(f"acceptor.driver={driver}")("fault stall 3000; coin 12")
    assert (moes.game, moes.returned, moes.doubts) == (1200, 0, 0)


def test_a_silent_hopper_does_not_starve_the_acceptor(moes):
    moes("fault ignore 168; wait 5; attend; fault ignore 160; fault ignore 166; wait 5; coin 5")
    assert (moes.game, moes.returned) == (500, 0)


@pytest.mark.parametrize("model", ["sr3", "sr5"])
def test_an_acceptor_without_the_master_switch_starts_and_is_blocked_by_its_mask(cabinet, model):
    moes = cabinet(f"sim.acceptor_model={model}")("fault ignore 228; cut; coin 2; door open; coin")
    assert (moes.game, moes.returned, moes.tilt) == (200, 1, "door-open")
    assert moes("attend; coin").game == 300


def test_a_coin_taken_as_the_adapter_vanishes_is_credited_once_it_is_back(moes):
    assert moes("fault unplug 5; coin; wait 2").tilt.endswith("-link")
    assert (moes("wait 5").game, moes.tilt) == (100, None)


@pytest.mark.parametrize("width", [16, 20, 50, 100, 150])
@pytest.mark.parametrize("active_low", ["true", "false"])
def test_pulses_of_every_usual_width_count(cabinet, width, active_low):
    assert cabinet(PULSE, f"acceptor.active_low={active_low}")(f"edges coin {width} 100 {width}").game == 200


@pytest.mark.parametrize(
    ("edges", "coins"),
    [
        ("0.1 500 2 500 1 40 0.5", 0),
        ("1 50 " * 60, 0),
        ("20 40 2 58 20 100 10 0.5 9.5 5 0.1 95 20 50 1 49 20", 5),
        ("0.3 0.2 0.4 0.1 20 0.2 0.3 100 " * 5, 5),
        ("5", 0),
        ("20 5 20", 1),
        ("20 20 " * 5, 5),
        ("20 100 20 250 20 60 20", 4),
    ],
)
def test_spikes_neither_add_a_credit_nor_take_one(cabinet, edges, coins):
    moes = cabinet(PULSE)(f"edges coin {edges}")
    assert (moes.game, moes.tilt) == (100 * coins, None)


def test_steady_spikes_do_not_hold_a_coin_back(cabinet):
    moes = cabinet(PULSE)
    moes.cabinet.coin_line.play([20, 100, *[1, 100] * 50])
    moes.simulation.run_for(1)
    assert moes.game == 100


def test_a_train_that_matches_no_coin_is_logged(cabinet):
    moes = cabinet(PULSE, "acceptor.pulses_per_coin=5")("edges coin 20; coin; edges coin " + FIVE_PULSES * 2)
    assert (moes.game, moes.tilt) == (300, None)
    assert moes.logged("doubt") == ["The number of pulses, 1, matches no coin."]


def test_edges_that_arrive_late_count_by_their_timestamps(cabinet):
    moes = cabinet(PULSE)
    moes.cabinet.header.hold_edges(0.15)
    assert moes(f"edges coin {FIVE_PULSES}").game == 500


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("longest", [3, 12, 40, 100])
def test_random_chatter_is_a_visible_fault_and_no_credit(cabinet, seed, longest):
    rng = random.Random(seed)
    moes = cabinet(PULSE)("edges coin " + " ".join(f"{rng.uniform(0.1, longest):.2f}" for _ in range(80)))
    assert (moes.game, moes("cut").tilt) == (0, "coin-line-chatter")
    assert moes("attend; coin").game == 100


@pytest.mark.parametrize("edges", ["12 37 88 11 19 140 45 13 130 22 15 61 71 10 28", "10 10 " * 100, "12 12 " * 50])
def test_hum_and_slow_noise_are_chatter_too(cabinet, edges):
    moes = cabinet(PULSE)(f"edges coin {edges}")
    assert (moes.game, moes.tilt) == (0, "coin-line-chatter")


def test_a_coin_whose_later_edges_are_held_up_is_still_one_coin(cabinet):
    moes = cabinet(PULSE, "acceptor.pulses_per_coin=5")
    moes.cabinet.insert_coin()
    moes.simulation.run_for(0.15)
    moes.cabinet.header.hold_edges(0.31)
    assert moes("wait 2").game == 100


def test_switching_off_for_the_night_meters_no_doubtful_coin(moes):
    assert (moes("coin; cut; coin; cut").doubts, len(moes.logged("doubt"))) == (0, 2)


def test_a_stuck_line_tilts_and_cannot_be_cleared_while_it_sticks(cabinet):
    moes = cabinet(PULSE)
    moes.cabinet.coin_line.set(True)
    assert moes("wait 1; attend; cut; wait 1; attend").tilt == "coin-line-stuck"
    moes.cabinet.coin_line.set(False)
    assert (moes("attend").tilt, moes.game) == (None, 0)


def test_an_overlong_pulse_is_a_doubt_not_a_credit(cabinet):
    moes = cabinet(PULSE)("edges coin 300")
    assert (moes.game, moes.doubts, moes.tilt) == (0, 1, None)


def test_the_coin_line_is_ignored_while_the_acceptor_powers_up(cabinet):
    moes = cabinet(PULSE)
    moes.simulation.cut()
    assert not moes.cabinet.insert_coin()
    assert moes("edges coin 20 100 20").meters.total(Count.COINS_IN) == 0


def test_every_unclean_start_is_in_the_log_and_no_clean_one(cabinet):
    moes = cabinet()("cut before commit 1; coin 1")
    assert (moes.game, len(moes.logged("unclean"))) == (0, 1)
    assert "power cut or a crash" in moes("crash; key; choose history; choose log").text
    assert len(cabinet().logged("unclean")) == 2


def test_the_visitor_is_told_of_a_coin_that_was_not_read(cabinet):
    moes = cabinet("acceptor.driver=pulse")("edges coin 200")
    assert (moes.game, "A coin could not be read" in moes.text) == (0, True)


def test_the_coin_test_learns_a_pulses_real_width(cabinet):
    moes = cabinet("acceptor.driver=pulse")("key; choose tests; choose acceptor; edges coin 11; choose learn; key")
    assert moes("edges coin 11").game == 100
