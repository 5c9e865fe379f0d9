"""Commands that come by the loop's inbox, as a phone's do."""

import pytest

from firmware.cabinet import commands
from firmware.cabinet.orders import Done, Giver, Proposed, Refusal, Why
from tests.support.orders import give, send


def test_the_same_order_twice_is_done_once_even_across_a_power_cut(moes):
    assert give(moes, commands.Refill(40), "a").entry == 1
    assert give(moes("cut"), commands.Refill(40), "a") == Done()
    assert moes.meters.hopper_level == 40


def test_an_order_is_answered_only_once_it_is_committed(moes):
    answer = send(moes("fault write 5"), commands.Refill(40), "a")
    assert not answer.done()
    assert give(moes, commands.Refill(1), "b") == Refusal(Why.BOOKS_UNWRITABLE)
    assert (moes("wait 10; cut").meters.hopper_level, answer.result(0).entry) == (40, 1)


@pytest.mark.parametrize(
    "command",
    [
        commands.Refill(0),
        commands.Refill(100_001),
        commands.TakeOut(-1),
        commands.CountHopper(-1),
        commands.Collect(-1),
        commands.GiveCredit(1001),
        commands.PayTestCoins(0),
        commands.PayTestCoins(100_000),
    ],
)
def test_a_figure_out_of_range_is_refused(moes, command):
    assert give(moes, command, "a").why is Why.OUT_OF_RANGE


@pytest.mark.parametrize(
    "command", [commands.GiveCredit(5), commands.HandPayVisit(), commands.ChangeSettings({"slots.triple": "99"})]
)
def test_what_is_worth_a_coin_is_only_proposed_by_a_phone(moes, command):
    before = moes("coin 3").simulation.loop.books.state
    assert give(moes, command, "a") == Proposed()
    assert moes.simulation.loop.books.state == before


def test_a_proposal_needs_the_key_and_is_done_once(moes):
    give(moes, commands.GiveCredit(5), "a")
    accept = commands.AcceptProposal("a")
    assert give(moes, accept, "b").why is Why.NOT_FROM_A_PHONE
    assert give(moes, accept, giver=Giver.ATTENDANT).why is Why.NEEDS_KEY
    assert isinstance(give(moes("key"), accept, giver=Giver.ATTENDANT), Done)
    assert give(moes, accept, giver=Giver.ATTENDANT).why is Why.STALE_PROPOSAL
    assert (give(moes, commands.GiveCredit(5), "a"), moes.game) == (Done(), 500)


def test_a_phones_refill_moves_no_coin_until_the_key_resumes(moes):
    prize = moes("refill 5; coin 1; game reels; rig line pickle pickle pickle; pull; choose leave").owed
    give(moes, commands.Refill(500), "a")
    assert (moes("wait 5").tray, moes("key; choose resume").tray) == (0, prize)


def test_a_phone_pays_a_claim_but_cannot_reopen_it(cabinet):
    moes = cabinet("hopper.driver=claim")("coin 7; choose leave")
    entry = give(moes, commands.HandPay(1), "a").entry
    assert (give(moes, commands.Undo(entry), "b"), moes.owed) == (Proposed(), 0)


def test_a_phone_cannot_push_its_entries_out_of_undos_reach(moes):
    answers = [give(moes, commands.Refill(1), str(number)) for number in range(21)]
    assert (answers[-1], moes.meters.hopper_level) == (Proposed(), 20)
    assert moes("undo;" * 20).meters.hopper_level == 0


def test_a_rejected_proposal_cannot_be_accepted(moes):
    give(moes, commands.GiveCredit(5), "a")
    give(moes("key"), commands.RejectProposal("a"), giver=Giver.ATTENDANT)
    assert give(moes, commands.AcceptProposal("a"), giver=Giver.ATTENDANT).why is Why.STALE_PROPOSAL


def test_a_second_tournament_cannot_wipe_out_the_first(moes):
    start = commands.StartTournament("slots", 10_000, 5, 30)
    assert isinstance(give(moes("key"), start, giver=Giver.ATTENDANT), Done)
    assert give(moes, start, giver=Giver.ATTENDANT).why is Why.TOURNAMENT_ON


def test_a_happy_hour_with_no_changes_does_not_start(moes):
    assert give(moes, commands.SwitchHappyHour(on=True), "a").why is Why.NO_HAPPY_HOUR


def test_a_count_that_covers_a_waiting_prize_lets_the_hopper_pay_it(moes):
    prize = moes("refill 5; coin 1; game reels; rig line pickle pickle pickle; pull; choose leave").owed
    give(moes("key"), commands.CountHopper(500), giver=Giver.ATTENDANT)
    assert [each.method for each in moes.simulation.loop.cabinet.saved.accounts.payouts] == ["hopper"]
    assert moes("choose resume").tray == prize


def test_the_audit_trail_has_the_key_the_door_and_a_wrong_pin(cabinet):
    moes = cabinet()("door open; door shut; key")
    watched = "SELECT code FROM log WHERE code IN ('key', 'door-opened', 'door-shut', 'wrong-pin')"
    assert moes.query(watched) == [("door-opened",), ("door-shut",), ("key",)]
    moes = cabinet("pins.key=none")("key; key; hold 1 3;" + "press 4;" * 6)
    assert moes.query(watched)[-1] == ("wrong-pin",)
