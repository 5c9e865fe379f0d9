"""Commands that come by the loop's inbox, as a phone's do."""

from concurrent.futures import Future

import pytest

from firmware.cabinet import commands
from firmware.cabinet.orders import Done, Giver, Order, Ordered, Proposed, Refusal, Why


def send(moes, command, order_id="", giver=Giver.PHONE):
    answer = Future()
    moes.simulation.loop.inbox.put(Ordered(Order(command, giver, order_id, "Phone 1"), answer))
    moes.simulation.rest()
    return answer


def give(moes, command, order_id="", giver=Giver.PHONE):
    return send(moes, command, order_id, giver).result(0)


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
