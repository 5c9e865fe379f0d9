"""Each payout is a record of its own, and so is each visit."""

import json
import shutil

import pytest

from firmware.money.audit import audit, read_books
from firmware.money.folder import BooksError
from firmware.money.ledger import Count, Movement
from tests.support.labs import SureLab
from tests.support.visitor import CASH, run_moes

MOTOR, CUBE, CLAIMS = "hopper.driver=motor", "sim.hopper_model=cube", "hopper.driver=claim"
CORRECT = "key; choose coins; choose correct; enter"


def audited(moes):
    with read_books(moes.simulation.loop.books.folder) as books:
        audit(books)
    return moes


def out_and_overpaid(moes):
    overpaid = audited(moes).meters.total(Movement.OVERPAID) - moes.meters.total(Movement.NOT_OVERPAID)
    return moes.meters.coins_ejected, overpaid // 100


def test_correcting_the_last_visitors_tray_leaves_this_visitors_hand_alone(cabinet):
    moes = cabinet(*CASH, advisor=SureLab())("coin 10; fault cut 3; choose leave; wait 20")
    moes(f"coin 15; game blackjack bet=10; rig cards 10 10 6 10; pull; {CORRECT} 9; cut; wait 20")
    assert (audited(moes).tray, moes.game, "hit" in moes.options) == (11, 500, True)


def test_the_audit_catches_a_stake_without_a_round(moes):
    moes("coin 5").simulation.loop.cabinet.cashier.stake(500)
    moes.simulation.loop.cabinet.saved.accounts.purse = type(moes.simulation.loop.cabinet.cashier.purse)()
    with pytest.raises(BooksError, match="rounds' stakes come to 0"):
        audited(moes("wait 11"))


@pytest.mark.parametrize(("found", "figures"), [(1, (31, 1)), (0, (30, 0)), (3, (33, 3))])
def test_a_coin_shaken_out_later_belongs_to_no_payout(cabinet, found, figures):
    moes = cabinet(MOTOR).win_30()("choose leave")
    moes.cabinet.hopper.sensor.play([30])
    moes(f"wait 1; key; choose correct; enter {found}; choose resume; wait 10")
    assert (moes.tray, moes.owed, out_and_overpaid(moes)) == (30, 0, figures)


@pytest.mark.parametrize(("found", "tray", "figures"), [(15, 15, (15, 5)), (11, 15, (11, 1)), (8, 17, (10, 0))])
def test_a_runaways_last_coins_are_counted_with_its_tray(cabinet, found, tray, figures):
    moes = cabinet(MOTOR)(f"coin 10; fault overrun 5; choose leave; wait 2; key; choose correct; enter {found}")
    if "Are you sure?" in moes.text:
        moes("choose ok")
    assert (moes("choose resume; wait 5").tray, out_and_overpaid(moes)) == (tray, figures)


def test_a_doubt_outlasts_other_visits_until_someone_settles_it(cabinet):
    moes = cabinet(MOTOR, CUBE)("coin 10; fault jam 9; choose leave; wait 16; press 4")
    moes.cabinet.mend()
    assert "10 coins out, for visit 1" in moes("coin 2; choose leave; cut; key; choose coins; choose correct").text
    assert moes("enter 9; key").tray == 12
    assert "correct" not in moes("key; choose coins").options


def test_an_older_doubt_is_settled_from_its_visit_and_the_newer_stays(cabinet):
    moes = cabinet(MOTOR, CUBE)
    for coins in (4, 6):
        moes(f"coin {coins}; fault jam {coins - 1}; choose leave").cabinet.mend()
    assert moes("key; choose history; choose visits; choose older; choose correct; enter 3; key").tray == 9
    assert "for visit 2" in moes("key; choose coins; choose correct").text


def test_two_payouts_are_owed_and_paid_apart(moes):
    moes("coin 5; fault jam 1; choose leave").cabinet.insert_coin(forced=True)
    assert "Give the visitor 4 coins" in moes("wait 1; choose leave; key; choose handpay").text
    assert (moes("choose next; choose ok").owed, moes("attend").tray) == (4, 5)
    assert audited(moes).meters.total(Count.COINS_HANDPAID) == 1


def test_another_cabinets_longer_books_tilt_and_pay_nothing_unasked(cabinet, tmp_path):
    cabinet()("coin 9; fault jam 2; choose leave").simulation.close()
    (tmp_path / "books").rename(tmp_path / "other")
    cabinet().simulation.close()
    shutil.copy(tmp_path / "other/books.sqlite", tmp_path / "books")
    assert (cabinet().tilt, cabinet().tilt) == ("books-swapped", "books-swapped")
    assert (cabinet()("attend").tilt, cabinet().tilt) == (None, None)


def claim_number(moes):
    return int(moes.simulation.view.page.title.removeprefix("Claim "))


def test_a_prize_waits_under_its_number_while_others_play(cabinet):
    moes = cabinet(CLAIMS).win_30()("choose leave")
    first = claim_number(moes)
    assert f"number {first} to collect 30 coins" in moes("cut; wait 30").text
    assert claim_number(moes("coin 2; choose leave")) != first
    assert (moes.tilt, moes.owed, "Claim" in moes("wait 61; cut").text) == (None, 32, False)
    moes(f"coin; key; choose coins; choose handpay; choose find; enter {first}")
    assert "Give the visitor 30 coins" in moes.text
    assert (moes("choose ok").owed, moes.game, audited(moes).meters.total(Count.COINS_HANDPAID)) == (2, 100, 30)
    assert "may have been paid" in moes(f"choose coins; choose handpay; choose find; enter {first}").text


def test_a_claim_that_nobody_comes_for_can_be_cancelled(cabinet):
    moes = cabinet(CLAIMS)("coin 2; choose leave; key; choose coins; choose handpay; choose unclaimed")
    assert (moes.owed, moes("choose ok").owed, audited(moes).meters.total(Movement.UNCLAIMED)) == (2, 0, 200)


def test_with_too_many_claims_waiting_the_attendant_is_called(cabinet, monkeypatch):
    monkeypatch.setattr("firmware.cabinet.debts.MOST_CLAIMS", 2)
    moes = cabinet(CLAIMS)
    assert [moes("coin; choose leave").tilt for _ in range(3)] == [None, None, "handpay"]
    assert (moes("attend").tilt, moes.owed) == (None, 2)


def test_a_hopper_fitted_later_does_not_pay_a_waiting_claim(cabinet):
    cabinet(CLAIMS)("coin 2; choose leave")
    moes = cabinet()("coin 3; choose leave")
    assert (moes.tray, moes.owed) == (3, 2)


def test_the_attendant_and_the_report_can_retrace_a_visit(moes, tmp_path):
    moes.fund(20)("rig reels 1 1 1; pull; coin 2; fault jam 5; wait 141; key; choose handpay; choose ok; attend")
    totals = moes("coin; key; choose history; choose visits; choose older").simulation.view.page.table.rows
    assert [value for _, value in totals] == [
        "2 coins",
        "$20.00",
        "+$30.00",
        "walked away",
        "32 coins",
        "32, 27 by hand",
    ]
    assert moes("choose next").simulation.view.page.table.rows == (
        ("Transfer", "$0.00", "+$20.00", "$20.00"),
        ("Round 1", "$20.00", "+$30.00", "$50.00"),
        ("Coin", "$50.00", "+$1.00", "$51.00"),
        ("Free play ended", "$51.00", "-$20.00", "$31.00"),
        ("Coin", "$31.00", "+$1.00", "$32.00"),
        ("Leave", "$32.00", "-$32.00", "$0.00"),
    )
    visits = json.loads(run_moes("report", "--json", "--data", tmp_path / "books").stdout)["visits"]
    fields = "number", "ending", "coins_in", "transferred", "rounds", "gift_coins", "coins_out"
    assert [[visit[field] for field in fields] for visit in visits] == [
        [2, "open", 1, 0, 0, 0, 0],
        [1, "idle", 2, 2000, 1, 30, 32],
    ]
    assert [step["balance_after"] for step in visits[1]["steps"]] == [2000, 5000, 5100, 3100, 3200, 0]


JACKPOT = "coin 3; game reels machine=moon coins=3; rig line moon moon moon; pull;"


def test_a_jackpot_that_the_hopper_is_known_not_to_hold_goes_to_the_attendant(cabinet):
    moes = cabinet("money.top_prize=none")
    assert (moes(f"refill 100; {JACKPOT} choose leave").tilt, moes.tray) == ("handpay", 0)
    assert moes("attend; coin 2; choose leave").tray == 2


def test_a_count_of_the_tray_far_beyond_what_was_due_is_asked_about_again(cabinet):
    moes = cabinet(MOTOR)("coin 10; fault jam 3; choose leave; wait 16; key; choose correct; choose most; choose ok")
    assert ("Are you sure?" in moes.text, moes.owed) == (True, 7)
    assert out_and_overpaid(moes("choose back; choose correct; enter 12; choose ok")) == (12, 2)


def test_attend_confirms_a_true_count_however_large(cabinet):
    moes = cabinet(MOTOR)("coin 1; fault overrun 120; choose leave; wait 30; attend")
    assert (moes.tilt, out_and_overpaid(moes)) == (None, (121, 120))


def test_the_goodbye_counts_every_coin_in_the_tray(cabinet):
    moes = cabinet(MOTOR)("coin 10; fault overrun 5; choose leave; attend")
    assert (moes.tray, "15 coins paid" in moes.text) == (15, True)
