"""Every entry of the attendant's can be undone, as long as no coin has left because of it."""

import pytest

from firmware.errors import MoesError
from firmware.money.audit import audit, read_books
from firmware.money.ledger import Count

MOTOR, CLAIMS = "hopper.driver=motor", "hopper.driver=claim"
COINS = "key; choose coins"


def audited(moes):
    with read_books(moes.simulation.loop.books.folder) as books:
        audit(books)
    return moes


@pytest.mark.parametrize(
    ("entry", "level"),
    [("refill; enter 50", 150), ("remove; enter 30", 70), ("count; enter 95", 95), ("count; enter 104", 104)],
)
def test_an_entry_for_the_hopper_is_undone_after_a_power_cut(moes, entry, level):
    assert moes(f"refill 100; {COINS}; choose {entry}; cut").meters.hopper_level == level
    assert audited(moes("undo")).meters.hopper_level == 100
    assert moes("undo").meters.hopper_level == 0
    with pytest.raises(MoesError, match="no entry to undo"):
        moes("undo")


def test_the_log_keeps_the_entry_and_its_reversal(moes):
    assert moes("refill 5000; undo").logged("service") == [
        "5,000 coins put in the hopper.",
        "Undone: 5,000 coins put in the hopper.",
    ]


def test_a_collection_far_from_the_books_is_asked_about_and_can_be_undone(moes):
    moes(f"coin 30; choose leave; {COINS}; choose collect; enter 300")
    assert ("You counted $300, and the books have $30" in moes.text, moes.meters.cash_box) == (True, 3000)
    assert moes("choose ok").meters.cash_box == 0
    moes("key; coin 2; undo; key")
    assert (moes.meters.cash_box, moes.meters.total(Count.COLLECTED_COUNTED)) == (3200, 0)
    assert "Coins in 32" in moes.text


@pytest.mark.parametrize(("counted", "asked"), [(900, False), (899, True), (1100, False), (1101, True)])
def test_a_count_is_asked_about_by_its_share_of_what_the_books_expect(moes, counted, asked):
    assert ("Are you sure?" in moes(f"refill 1000; {COINS}; choose count; enter {counted}").text) is asked


@pytest.mark.parametrize(("taken", "asked"), [(50, False), (51, True)])
def test_taking_out_more_than_the_books_hold_is_asked_about(moes, taken, asked):
    assert ("Are you sure?" in moes(f"refill 50; {COINS}; choose remove; enter {taken}").text) is asked


def test_a_tray_count_that_wipes_out_a_debt_is_asked_about_and_can_be_undone(cabinet):
    moes = cabinet(MOTOR)("coin 30; fault cut 10; choose leave; key; choose correct; enter 30")
    assert "Are you sure?" in moes.text
    assert moes("choose ok; choose resume").owed == 0
    assert (audited(moes("undo; wait 10")).tray, moes.owed) == (30, 0)


def test_a_tray_count_that_has_made_the_hopper_pay_stands(cabinet):
    moes = cabinet(MOTOR)("coin 30; fault cut 10; choose leave; key; choose correct; enter 8; choose resume; wait 10")
    with pytest.raises(MoesError, match="Coins have been paid out since"):
        moes("undo")
    assert (moes("wait 10").tray, moes.owed) == (32, 0)


def test_undoing_a_tray_count_does_not_let_stray_coins_pay_off_the_debt(cabinet):
    moes = cabinet(MOTOR)("coin 30; fault jam 10; choose leave; wait 16")
    moes.cabinet.hopper.sensor.play([30])
    assert moes("wait 1; key; choose correct; enter 14").owed == 17
    assert (audited(moes("key; undo")).owed, moes.meters.coins_ejected) == (20, 11)


def test_credit_is_taken_back_only_while_it_is_there(moes):
    assert (moes("coin 2; credit 10; undo").game, audited(moes)("choose leave").tray) == (200, 2)
    moes("credit 6; rig reels 1 2 3; pull")
    with pytest.raises(MoesError, match="credit is in play or has been cashed out"):
        moes("undo")


def test_credit_is_not_taken_from_the_next_visitor(moes):
    moes("credit 5; choose leave; coin 5")
    with pytest.raises(MoesError, match="cashed out"):
        moes("undo")
    assert moes.game == 500


def test_a_hand_pay_that_is_undone_is_owed_again(moes):
    assert moes("coin 12; key; choose coins; choose handpay; choose ok; key").owed == 0
    assert (audited(moes("undo; wait 5")).tray, moes.meters.total(Count.COINS_HANDPAID)) == (12, 0)


@pytest.mark.parametrize("entry", ["choose ok", "choose unclaimed; choose ok"])
def test_a_claim_waits_again_under_its_number_even_after_later_visits(cabinet, entry):
    moes = cabinet(CLAIMS)("coin 7; choose leave")
    title = moes.simulation.view.page.title
    assert moes(f"{COINS}; choose handpay; {entry}; key; coin; choose leave; coin; choose leave").owed == 2
    assert audited(moes("undo")).owed == 9
    assert "7 coins" in moes(f"{COINS}; choose handpay; choose find; enter {title.split()[-1]}").text


def test_an_older_entry_is_undone_unless_a_later_one_rests_on_it(moes):
    moes(f"refill 100; refill 20; credit 1; {COINS}; choose undo; choose older; choose ok")
    assert (moes.meters.hopper_level, moes.game) == (100, 100)
    moes("choose count; enter 98; choose undo; choose older; choose older; choose ok")
    assert ("A later entry rests on this one" in moes.text, moes.meters.hopper_level) == (True, 98)


LOW_HOPPER = "refill 5; coin 1; game reels; rig line pickle pickle pickle; pull; choose leave"


def test_a_prize_that_the_hopper_is_too_low_for_says_so_and_is_paid_after_the_refill(moes):
    prize = moes(LOW_HOPPER).owed
    assert (moes.tilt, moes.tray, "hopper is too low" in moes.text) == ("handpay", 0, True)
    assert (moes("refill 1").tilt, moes.tray) == ("handpay", 0)
    assert (moes("refill 500").tilt, moes.tray, moes.owed) == (None, prize, 0)
    with pytest.raises(MoesError, match="Coins have been paid out since"):
        moes("undo")


def test_a_refill_that_is_undone_in_time_pays_nothing(moes):
    moes(f"{LOW_HOPPER}; key; choose service; choose coins; choose refill; enter 500; choose undo; choose ok; key")
    assert (moes("wait 5").tilt, moes.tray) == ("handpay", 0)
