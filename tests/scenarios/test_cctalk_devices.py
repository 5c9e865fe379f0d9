"""What the ccTalk specification and the makers' manuals say that a host must cope with."""

from functools import partial

import pytest

from hal.drivers.cctalk.frames import Command, encode
from hal.drivers.cctalk.probe import Probe
from hal.drivers.cctalk_hopper import CctalkHopperDriver
from hal.events import CautionChanged
from hal.interfaces import HardwareError
from sim.cctalk.acceptor import COIN_SETS
from sim.cctalk.hopper import PIN_SET, SINGLE_COIN, TOTAL_CHECKSUM

ENCRYPTED = 1 << 20


def with_euros(moes):
    moes.cabinet.acceptor.coin_ids = list(COIN_SETS["euros"])
    return moes("cut")


def cautions(moes):
    """Collects the drivers' warnings from now on."""
    heard, controller = [], moes.simulation.loop.controller
    handle = controller.handle

    def overhear(event, *times):
        if isinstance(event, CautionChanged):
            heard.append((event.caution, event.present))
        handle(event, *times)

    controller.handle = overhear
    return heard


def test_coins_of_several_values_are_refused_until_the_owner_prices_them(moes):
    with_euros(moes)("coin 10")
    assert (moes.game, moes.returned) == (0, 10)
    assert "1 (EU005A), 2 (EU010A)" in moes.logged("device")[0]


def test_only_the_priced_coins_are_taken(cabinet):
    moes = with_euros(cabinet("acceptor.channel_values={4=0,5=1.00,6=2.00}"))
    moes("coin; coin channel=4; coin channel=5; coin channel=6; coin channel=9")
    assert (moes.game, moes.returned) == (300, 3)
    assert "3 (EU020A). Set" in moes.logged("device")[0]


def test_an_unpriced_coin_that_gets_in_is_a_doubt_even_across_a_restart(moes):
    with_euros(moes).cabinet.insert_coin(forced=True)
    assert (moes("crash").game, moes.doubts) == (0, 1)


def test_two_issues_of_one_coin_are_one_value(moes):
    moes.cabinet.acceptor.coin_ids = ["GB100A", "------", "GB100B", "\0" * 6, " " * 6]
    assert (moes("cut; coin; coin channel=3").game, moes.logged("device")) == (200, [])


@pytest.mark.parametrize("lost", [1, 2, 3])
def test_lost_replies_hide_no_coin_from_the_list(moes, lost):
    acceptor, wire = moes.cabinet.acceptor, moes.cabinet.wire
    answer, losses = acceptor.handlers[184], list(range(lost))

    def lose_the_second_channel(data):
        if data == b"\2" and losses:
            losses.pop()
            wire.drop_reply(184)
        return answer(data)

    acceptor.handlers[184] = lose_the_second_channel
    assert (with_euros(moes)("wait 2; coin").game, losses) == (0, [])


def test_a_channel_that_is_refused_does_not_end_the_list(moes):
    moes.cabinet.acceptor.handlers[184] = {b"\2": b"EU005A", b"\5": b"EU100A"}.get
    assert (moes("cut; coin channel=2").game, moes.returned) == (0, 1)


def test_one_lost_reply_does_not_clear_an_encrypted_hopper(moes):
    moes.cabinet.hopper.product = "SCH2"
    assert moes("cut; fault ignore 244; wait 8; coin").tilt == "hopper-encrypted"


def test_an_acceptor_that_is_reprogrammed_is_asked_again(moes):
    moes("coin").cabinet.acceptor.coin_ids = list(COIN_SETS["euros"])
    moes.cabinet.acceptor.reset()
    assert moes("wait 3; coin").game == 100


def test_an_acceptor_that_lists_no_coins_works_and_the_log_says_so(moes):
    assert moes("fault ignore 184; cut; coin").game == 100
    assert "does not list its coins" in moes.logged("device")[0]


def test_an_acceptor_that_reports_values_for_channels_takes_nothing(moes):
    moes.cabinet.acceptor.credits_by_value = True
    assert (moes("cut; coin").tilt, moes.returned) == ("acceptor-mode", 1)


@pytest.mark.parametrize("code", [17, 100, 255])
def test_a_credit_code_beyond_the_channels_is_a_doubt(moes, code):
    moes.cabinet.acceptor.log_event(code, 1)
    assert (moes("wait 1").game, moes.doubts) == (0, 1)
    assert str(code) in moes.logged("doubt")[0]


def test_every_error_of_the_specification_is_booked_by_whether_the_coin_came_back(moes):
    # ccTalk Generic Specification 4.7, part 3, table 2.
    not_surely_returned = {4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 23, 27, 28, 31, 34, 35, 36, 39, 40}
    blockages = {14, 15, 26, 29, 30, 32}
    for code in [*range(41), 128, 159, 253, 254, 255]:
        before = moes.doubts
        moes.cabinet.acceptor.log_event(0, code)
        moes("wait 0")
        assert (moes.doubts - before, moes.tilt == "acceptor-jam") == (code in not_surely_returned, code in blockages)
        if moes.tilt:
            moes("key; choose resume")
    assert moes.game == 0


@pytest.mark.parametrize("error", [13, 16, 1, -2])
def test_a_total_that_the_hopper_flags_as_corrupt_pays_no_debt(moes, error):
    moes("coin 20").cabinet.bowl.after(4, lambda: moes.cabinet.hopper.lose_power_mid_write(error))
    assert (moes("choose leave").tray, moes.tilt) == (4, "hopper-count")
    assert moes.owed >= 16
    assert (moes("attend").tray, moes.owed, moes.tilt) == (20, 0, None)


def test_a_total_corrupted_at_rest_is_no_stray_coins(moes):
    moes.cabinet.hopper.lose_power_mid_write(13)
    assert (moes("wait 3; coin 2; choose leave").tray, moes.tilt, len(moes.logged("device"))) == (2, None, 1)


def test_a_memory_that_no_reset_mends_pays_nothing(moes):
    moes.cabinet.hopper.lasting_flags = TOTAL_CHECKSUM
    assert (moes("coin 2; choose leave").tray, moes.tilt) == (0, "hopper-count")


@pytest.mark.parametrize("acceptor", ["cctalk", "pulse"])
@pytest.mark.parametrize(
    ("model", "change", "tilt"),
    [
        ("sch2", {"lasting_flags": PIN_SET}, "hopper-pin"),
        ("sch2", {"lasting_flags": SINGLE_COIN}, "hopper-single-coin"),
        ("sch2", {"product": "SCH2"}, "hopper-encrypted"),
        ("sch3", {"lasting_flags": ENCRYPTED}, "hopper-encrypted"),
    ],
)
def test_a_hopper_that_cannot_pay_is_named_before_any_coin(cabinet, acceptor, model, change, tilt):
    moes = cabinet(f"sim.hopper_model={model}", f"acceptor.driver={acceptor}")
    sound = {name: getattr(moes.cabinet.hopper, name) for name in change}
    vars(moes.cabinet.hopper).update(change)
    moes.simulation.cut()
    for _ in range(150):
        assert not moes.cabinet.insert_coin()
        moes.simulation.run_for(0.02)
    assert (moes.tilt, moes("attend").tilt) == (tilt, tilt)
    vars(moes.cabinet.hopper).update(sound)
    assert (moes("wait 3; coin 2; choose leave").tray, moes.tilt) == (2, None)


def test_the_owner_may_vouch_for_a_hopper_that_only_calls_itself_encrypted(cabinet):
    moes = cabinet("hopper.form=zeros")
    moes.cabinet.hopper.product = "SCH2"
    assert moes("cut; coin 2; choose leave").tray == 2


@pytest.mark.parametrize("model", ["sch2", "flow"])
def test_serial_numbers_may_have_four_bytes(cabinet, model):
    moes = cabinet(f"sim.hopper_model={model}")
    for device in moes.cabinet.wire.devices:
        device.serial, device.serial_size = 0xC0FFEE42, 4
    assert (moes("cut; coin 3; choose leave").tray, moes.tilt) == (3, None)
    assert moes.simulation.loop.cabinet.saved.acceptor_mark.serial == 0xC0FFEE42


@pytest.mark.parametrize(("bit", "words"), [(3, "covered"), (4, "light"), (8, "light"), (11, "finger"), (18, "PIN")])
def test_tampering_is_logged_once_before_the_reset_that_clears_it(cabinet, bit, words):
    moes = cabinet("sim.hopper_model=sch3")
    moes.cabinet.hopper.flags |= 1 << bit
    assert (moes("wait 12; coin 2; choose leave").tray, moes.tilt) == (2, None)
    assert [words in text for text in moes.logged("device")] == [True]


def test_a_bad_checksum_of_the_sch2s_other_counters_is_no_jam(moes):
    moes.win_30().cabinet.bowl.after(4, lambda: setattr(moes.cabinet.hopper, "flags", 1 << 13))
    moes("fault empty 6; choose leave")
    assert (moes.tilt, moes("attend").tray) == ("hopper-empty", 30)


def test_the_hoppers_own_low_sensor_is_reported(moes):
    heard = cautions(moes)
    moes.cabinet.bowl.coins = 21
    moes("coin 2; choose leave")
    moes.cabinet.bowl.coins = 500
    moes("wait 6")
    assert heard == [("hopper-low", True), ("hopper-low", False)]


@pytest.mark.parametrize("status", [0x01, 0x33])
def test_a_low_sensor_that_is_absent_or_contradicted_is_not_believed(moes, status):
    heard = cautions(moes)
    moes.cabinet.hopper.handlers[217] = lambda _: bytes([status])
    assert (moes("wait 6").tilt, heard) == (None, [])


def test_the_sch2_restarts_when_it_is_stopped_in_mid_payout(moes):
    hopper = moes.win_30().cabinet.hopper
    moes.cabinet.buttons[3].tap()
    moes.simulation.run_for(2)
    moes("door open")
    assert (hopper.handlers[166](b"")[0], moes.doubts, moes("attend").tray) == (0, 0, 30)


def test_a_frame_written_in_pieces_keeps_its_order(moes):
    moes.simulation.close()
    clock, port, frame = moes.cabinet.clock, moes.cabinet.wire.open(), encode(2, Command.PING)
    clock.advance(1)
    port.read(1000)
    port.write(frame[:4])
    port.write(frame[4:])
    clock.advance(0.1)
    assert port.read(1000) == frame + encode(1, 0, source=2)


def test_a_bare_ack_answers_the_stop(moes):
    moes.simulation.close()
    cabinet, clock = moes.cabinet, moes.cabinet.clock
    cabinet.hopper.handlers[172] = lambda _: b""
    stop = partial(
        CctalkHopperDriver("hopper", cabinet.settings).stop,
        Probe(cabinet.settings.cctalk, cabinet.wire.open, clock.now, clock.advance),
    )
    stop()
    cabinet.wire.ignore(172)
    with pytest.raises(HardwareError, match="did not answer"):
        stop()


def test_a_hopper_that_runs_for_ever_with_no_coin_is_stopped_and_called_jammed(moes, monkeypatch):
    monkeypatch.setattr(moes.cabinet.hopper, "_turn", lambda: None)
    moes("coin 5").cabinet.buttons[3].tap()
    moes.simulation.run_for(29)
    assert moes.cabinet.hopper.running
    moes.simulation.run_for(3)
    assert (moes.cabinet.hopper.running, moes.tilt, moes.owed + moes.tray) == (False, "hopper-jam", 5)


@pytest.mark.parametrize("change", [-1, 100_000])
def test_a_total_that_leaps_at_rest_is_no_stray_coins(moes, change):
    hopper = moes("coin 3; choose leave; wait 2").cabinet.hopper
    hopper.total += change
    assert moes("wait 3").meters.coins_ejected == 3


def test_the_low_warning_goes_when_the_sensor_sees_coins_again(moes):
    moes.cabinet.bowl.coins = 1
    assert "hopper-low" in moes("wait 6").warnings
    moes.cabinet.bowl.coins = 500
    assert "hopper-low" not in moes("wait 6").warnings
