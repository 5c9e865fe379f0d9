import pytest

from firmware.money.ledger import Count, Movement
from hal.events import CoinsOut

MODELS = ["sch2", "flow", "alberici"]
MOTOR = "hopper.driver=motor"


@pytest.fixture(params=MODELS)
def winner(cabinet, request):
    return cabinet(f"sim.hopper_model={request.param}").win_30()


def start_paying(moes, seconds=2):
    moes.cabinet.buttons[3].tap()
    moes.simulation.run_for(seconds)
    assert moes.cabinet.hopper.running


@pytest.mark.parametrize(
    "mishap",
    ["wait 0", "fault reset 0", "fault reset 7", "fault reset 30", "fault cut 0", "fault cut 7", "fault cut 30"]
    + [f"fault drop {command}" for command in (160, 163, 164, 166, 167, 168, 242)],
)
def test_what_can_heal_by_itself_pays_exactly_once(winner, mishap):
    winner(f"{mishap}; choose leave")
    assert (winner.tray, winner.owed, winner.tilt) == (30, 0, None)


@pytest.mark.parametrize(("model", "form"), [("flow", "serial"), ("sch2", "zeros"), ("alberici", "zeros")])
def test_a_named_dispense_form_pays_at_the_first_try(cabinet, model, form):
    moes = cabinet(f"sim.hopper_model={model}", f"hopper.form={form}").win_30()("choose leave")
    assert (moes.tray, moes.simulation.loop.cabinet.saved.tickets) == (30, 1)


@pytest.mark.parametrize(("fault", "tilt"), [("jam", "hopper-jam"), ("empty", "hopper-empty")])
def test_a_stopped_hopper_says_what_is_owed_through_a_restart_and_resumes_for_the_key(winner, fault, tilt):
    winner(f"fault {fault} 3; choose leave; cut; cut")
    assert (winner.tray, winner.owed, winner.tilt) == (3, 27, tilt)
    assert "You are owed 27 coins" in winner.text
    winner.cabinet.mend()
    assert winner("wait 60").tray == 3
    assert (winner("attend").tray, winner.owed, winner.tilt) == (30, 0, None)


def test_a_jam_can_be_paid_by_hand_instead(winner):
    winner("fault jam 3; choose leave; key; choose handpay")
    assert "Give the visitor 27 coins" in winner.text
    winner("choose ok; choose resume")
    assert (winner.tray, winner.owed, winner.tilt, winner.meters.total(Movement.HANDPAY)) == (3, 0, None, 2700)


def test_clearing_a_jam_that_is_still_there_tilts_again(winner):
    assert (winner("fault jam 3; choose leave; key; choose resume").tilt, winner.owed) == ("hopper-jam", 27)


def test_more_than_255_coins_take_several_dispenses(cabinet):
    moes = cabinet("money.prize_cap=1000", "money.gift_pool=none", "slots.triple=600").win_30()("choose leave")
    assert (moes.tray, moes.simulation.loop.cabinet.saved.tickets) == (600, 3)


def test_the_running_total_may_wrap(cabinet):
    moes = cabinet()
    moes.cabinet.hopper.total = 2**24 - 10
    assert (moes("cut").win_30()("choose leave").tray, moes.tilt) == (30, None)


def test_a_hopper_that_never_takes_the_order_is_tried_a_bounded_number_of_times(winner):
    winner("fault ignore 167; choose leave")
    assert (winner.tilt, winner.owed, winner.simulation.loop.cabinet.saved.tickets) == ("hopper-refused", 30, 4)
    assert winner("attend").tray == 30


def test_restarts_that_keep_cutting_a_dispense_short_are_not_held_against_the_hopper(winner):
    winner.cabinet.buttons[3].tap()
    for tickets in range(1, 9):
        while winner.simulation.loop.cabinet.saved.tickets < tickets and not winner.simulation.loop.cabinet.saved.tilts:
            winner.simulation.run_for(0.01)
        winner.simulation.crash()
    assert (winner("wait 20").tray, winner.tilt) == (30, None)


def test_the_same_payout_event_twice_is_paid_once(winner):
    start_paying(winner)
    ticket = winner.simulation.loop.cabinet.saved.ticket
    winner.simulation.loop.devices.hopper.dispense(ticket)
    winner.simulation.loop.inbox.put(CoinsOut(ticket.number, ticket.paid))
    winner.simulation.rest()
    winner.simulation.loop.devices.hopper.dispense(ticket)
    winner.simulation.loop.inbox.put(CoinsOut(ticket.number, 30, ended=True))
    assert (winner("wait 10").tray, winner.meters.total(Count.COINS_OUT)) == (30, 30)


def test_an_adapter_that_vanishes_mid_payout_heals_when_it_returns(winner):
    start_paying(winner)
    assert winner("fault unplug 20; wait 10").tilt.endswith("-link")
    assert (winner("wait 15").tray, winner.owed, winner.tilt) == (30, 0, None)


def test_an_open_door_stops_the_hopper_and_the_coin_on_its_way_is_counted(winner):
    start_paying(winner)
    winner("door open; door shut")
    assert 0 < winner.tray < 30
    assert (winner.tray + winner.owed, winner.tilt, winner.doubts) == (30, "door-open", 0)
    assert winner("attend").tray == 30


def test_a_tilt_cannot_be_cleared_with_the_door_open(moes):
    assert "Shut the door" in moes("door open; key; choose resume").text
    assert moes("door shut; choose resume").tilt is None


def test_a_visitor_may_leave_during_a_tilt(winner):
    assert (winner("door open; choose leave").owed, winner.tray) == (30, 0)
    assert winner("attend").tray == 30


@pytest.mark.parametrize("extra", [1, 8])
def test_a_cctalk_hopper_that_overpays_calls_the_attendant(winner, extra):
    winner(f"fault overrun {extra}; choose leave")
    assert (winner.tilt, winner.tray, winner.meters.total(Count.COINS_OVERPAID)) == (
        "hopper-runaway",
        30 + extra,
        extra,
    )


def test_a_coin_that_leaves_an_idle_hopper_is_noticed(winner):
    winner.cabinet.hopper.spill()
    assert (winner("wait 2").tilt, winner.meters.total(Count.COINS_OUT)) == ("hopper-runaway", 1)


def test_a_reset_mid_payout_records_that_a_coin_may_be_miscounted(winner):
    assert "may have missed a coin" in winner("fault reset 7; choose leave").logged("doubt")[0]


@pytest.mark.parametrize("coins", [1, 7, 30])
def test_a_hopper_that_forgets_its_total_is_never_guessed_at(winner, coins):
    winner.cabinet.hopper.keeps_total = False
    winner(f"fault cut {coins}; choose leave; wait 30")
    assert (winner.tilt, winner.tray) == ("hopper-count", coins)
    assert "unless the tray shows otherwise" in winner.text
    assert (winner("attend").tray, winner.owed) == (30, 0)


@pytest.mark.parametrize("change", ["serial", "flags"])
def test_a_swapped_hopper_or_a_bad_memory_calls_the_attendant(moes, change):
    start_paying(moes.win_30())
    setattr(moes.cabinet.hopper, change, 1 << 14)
    assert (moes("wait 10").tilt, moes.tray) == ("hopper-count", 30)


def test_a_dead_hopper_can_be_paid_for_by_hand(moes):
    moes.win_30()("fault unplug 1000; choose leave; wait 5; key; choose handpay; choose ok; key")
    assert (moes("attend; wait 10").tray, moes.owed, moes.tilt) == (0, 0, None)


def test_coins_paid_by_a_silent_hopper_are_not_paid_again_by_hand(moes):
    start_paying(moes.win_30())
    assert "unless the tray shows otherwise" in moes("fault unplug 1000; wait 10").text
    assert "Nothing is owed" in moes("key; choose correct; enter 30; choose ok; choose handpay").text
    assert (moes("attend; wait 5").tray, moes.meters.total(Count.COINS_OUT), moes.tilt) == (30, 30, None)


def test_a_hopper_whose_total_stands_still_is_not_asked_again(winner):
    winner.cabinet.hopper.handlers[168] = lambda _: bytes([99, 0, 0])
    assert (winner("cut; choose leave").tray, winner.tilt) == (30, "hopper-count")


def test_a_second_leave_adds_to_what_is_owed(moes):
    moes("coin 3; fault jam 1; choose leave").cabinet.insert_coin(forced=True)
    assert "Counted out so far: 1 coin. Still owed: 3." in moes("wait 1; choose leave; key").text


def test_a_payout_cut_short_in_one_process_is_finished_by_the_next(cabinet):
    first = cabinet().win_30()
    start_paying(first)
    second = cabinet()
    assert (first.cabinet.bowl.tray + second.tray, second.owed, second.tilt) == (30, 0, None)


@pytest.mark.parametrize("model", ["nri", "cube"])
@pytest.mark.parametrize("active_low", ["true", "false"])
def test_a_motor_hopper_pays_exactly(cabinet, model, active_low):
    moes = cabinet(MOTOR, f"sim.hopper_model={model}", f"hopper.sensor_active_low={active_low}").win_30()
    assert (moes("choose leave").tray, moes.owed, moes.tilt, moes.doubts) == (30, 0, None, 0)


@pytest.mark.parametrize("driver", ["motor", "cctalk"])
def test_a_hung_loop_does_not_overrun_the_hopper(cabinet, driver):
    moes = cabinet(f"hopper.driver={driver}").win_30()
    start_paying(moes)
    assert (moes("fault stall 20000; wait 1").tray, moes.tilt) == (30, None)


def test_the_motor_stops_at_the_leading_edge_of_the_last_coin(cabinet):
    moes = cabinet(MOTOR)("coin 2")
    moes.cabinet.buttons[3].tap()
    while moes.cabinet.bowl.tray < 2:
        moes.simulation.run_for(0.001)
    assert moes.cabinet.hopper.sensor.active
    assert not moes.cabinet.hopper.running


def test_a_spike_on_the_exit_sensor_is_not_the_last_coin(cabinet):
    moes = cabinet(MOTOR)("coin 1")
    start_paying(moes, seconds=0.05)
    moes.cabinet.hopper.sensor.play([1])
    assert (moes("wait 2").tray, moes.owed, moes.tilt) == (1, 0, None)


@pytest.mark.parametrize(("extra", "tilt"), [(1, None), (2, None), (3, "hopper-runaway"), (9, "hopper-runaway")])
def test_a_motors_overrun_is_counted(cabinet, extra, tilt):
    moes = cabinet(MOTOR).win_30()(f"fault overrun {extra}; choose leave; wait 2")
    assert (moes.tray, moes.meters.total(Count.COINS_OVERPAID), moes.tilt) == (30 + extra, extra, tilt)


@pytest.mark.parametrize("fault", ["jam", "empty"])
def test_a_motor_that_brings_no_coin_is_stopped(cabinet, fault):
    moes = cabinet(MOTOR).win_30()(f"fault {fault} 3; choose leave")
    assert (moes.tilt, moes.owed, moes.cabinet.hopper.running) == ("hopper-jam-or-empty", 27, False)
    assert moes("attend").tray == 30


def test_a_false_pulse_from_a_jammed_cube_is_flagged(cabinet):
    moes = cabinet(MOTOR, "sim.hopper_model=cube").win_30()("fault jam 29; choose leave")
    assert (moes.tray, moes.owed, moes.doubts) == (29, 0, 1)
    assert "If your tray is short" in moes.text
    moes.cabinet.mend()
    assert moes("key; choose coins; choose correct; enter 29; key").tray == 30


def test_counting_the_tray_makes_up_for_a_false_pulse(cabinet):
    moes = cabinet(MOTOR, "sim.hopper_model=cube").win_30()("fault jam 3; choose leave; attend")
    assert (moes.tray, moes.owed, moes.meters.hopper_level) == (30, 0, -30)


def test_a_blind_exit_sensor_is_a_doubt_and_the_tray_settles_it(cabinet):
    moes = cabinet(MOTOR, "hopper.min_pulse_ms=40")("coin 10; choose leave")
    poured = moes.tray
    assert (moes.tilt, moes.doubts) == ("hopper-jam-or-empty", 10)
    assert (moes("attend").tray, moes.owed) == (poured, 0)


def test_a_blocked_exit_stops_the_motor(cabinet):
    moes = cabinet(MOTOR).win_30()("fault jam 3")
    start_paying(moes)
    moes.cabinet.hopper.sensor.set(True)
    assert (moes("wait 1").tilt, moes.cabinet.hopper.running) == ("hopper-blocked", False)


def test_a_chattering_exit_sensor_is_not_taken_for_a_payout(cabinet):
    moes = cabinet(MOTOR).win_30()("fault jam 0")
    start_paying(moes, seconds=0.3)
    moes.cabinet.hopper.sensor.play([8, 12] * 100)
    assert (moes("wait 5").tilt, moes.cabinet.hopper.running) == ("hopper-count", False)
    assert moes.owed >= 28


@pytest.mark.parametrize("failure", ["cut", "crash"])
def test_after_a_failure_mid_payout_a_motor_stays_off_until_the_tray_is_counted(cabinet, failure):
    moes = cabinet(MOTOR).win_30()
    start_paying(moes)
    moes.simulation.stall(5)
    moes.simulation.run_for(1)
    moes(f"{failure}; wait 30")
    assert (moes.tilt, moes.cabinet.hopper.running) == ("hopper-count", False)
    assert moes.tray + moes.owed > 30
    assert (moes("attend").tray, moes.owed) == (30, 0)


def test_a_failed_write_shows_nothing_and_loses_nothing(moes):
    moes.fund()("rig reels 1 1 1; fault write 20; pull")
    assert (moes.tilt, moes.game, moes.rounds, moes.last) == ("write-failed", 10000, 0, None)
    assert not moes.cabinet.insert_coin()
    moes.cabinet.insert_coin(forced=True)
    assert (moes("press 4; wait 25; cut").tilt, moes.game, moes.tray) == (
        "write-failed",
        3100,
        0,
    )  # the coin ended free play
    assert moes("attend; choose leave").tray == 31


@pytest.mark.parametrize("touch", ["press 4", "key"])
def test_what_is_touched_while_writes_fail_counts_for_nothing(moes, touch):
    moes.fund()("fault write 20; rig reels 1 2 3; pull; wait 10")
    moes(f"{touch}; wait 25")
    assert (moes.rounds, moes.game, moes.tilt) == (1, 9500, "write-failed")
    assert moes.query("SELECT * FROM log WHERE code = 'key'") == []


@pytest.mark.parametrize("driver", ["motor", "cctalk"])
def test_a_failed_write_starts_no_payout_and_stops_one_under_way(cabinet, driver):
    moes = cabinet(f"hopper.driver={driver}").win_30()
    assert moes("fault write 100; choose leave; wait 20").tray == 0
    moes("wait 100; key; fault jam 99")
    moes.cabinet.buttons[0].tap()
    moes.simulation.run_for(2)
    assert 0 < moes("fault write 100; wait 20").tray < 30
    assert (moes("attend").tray, moes.owed) == (30, 0)


def test_a_nearly_full_disk_blocks_coins_until_there_is_room(moes, monkeypatch):
    monkeypatch.setattr(moes.simulation.loop.books, "free_bytes", lambda: 5_000_000)
    assert (moes("wait 11; coin").tilt, moes.returned) == ("disk-full", 1)
    monkeypatch.undo()
    assert (moes("wait 11; coin").tilt, moes.game) == (None, 100)


def test_no_coin_is_taken_while_the_hopper_pays(moes):
    moes("coin 20").cabinet.buttons[3].tap()
    moes.simulation.run_for(1)
    assert (moes.cabinet.hopper.running, moes.cabinet.acceptor.accepting) == (True, False)


def test_a_hopper_taken_out_in_mid_payout_leaves_a_doubt_at_the_next_start(cabinet):
    moes = cabinet()("coin 20")
    moes.cabinet.buttons[3].tap()
    moes.simulation.run_for(1)
    moes = cabinet("hopper.driver=none")
    assert ("hopper-count" in moes.simulation.loop.cabinet.saved.tilts, moes.doubts > 0) == (True, True)
