"""The cashier and the payouts' records, against the entries that they make. A coin is worth 50 cents."""

from math import inf

import pytest
from msgspec.structs import replace

from firmware.config.schema import MoneySettings
from firmware.money.cashier import Accounts, Cashier, Receipt
from firmware.money.ledger import Count, Ledger, Meters, Movement, RoundRecord
from firmware.money.payouts import MOST_DOUBTS, PayoutBook
from firmware.money.purse import Purse
from firmware.money.records import Ending, Method, Mode, VisitRecord


def open_till(**changes):
    settings = MoneySettings(
        False, (0, 0), coin_value=50, prize_cap=9, gift_pool=12, gift_per_hour=20, top_prize=500, handpay_above=0
    )
    ledger = Ledger(Meters())
    return Cashier(Accounts(), ledger, replace(settings, **changes), now=100.0), ledger


def play(cashier, stake, net):
    cashier.stake(stake)
    cashier.settle(RoundRecord(cashier.next_round, "g", "", "", stake, stake, net, None, None, ""))


def entries(ledger):
    made = [(entry.movement.meter, entry.cents) for entry in ledger.journal.entries]
    ledger.journal.entries.clear()
    return made


def win_in_free_play(cashier, cents):
    cashier.begin_free_play(1000)
    cashier.transfer(300)
    play(cashier, 100, cents)


def test_a_visit_of_free_play_from_end_to_end():
    cashier, ledger = open_till()
    win_in_free_play(cashier, 820)
    assert cashier.receipt() == Receipt(1, 700, 1120, 9, 50, 300, 4, 3, 20, keeps_change=False, mode=Mode.FREE)
    entries(ledger)
    payout = cashier.cash_out(Ending.IDLE, 0)
    assert entries(ledger) == [("forfeit", 670), ("gift_returned", 700), ("cash_out", 450)]
    assert ledger.journal.visits == [VisitRecord(1, Ending.IDLE, 3, 0, 0, 300, 1, 820, 9, 9)]
    counts = [ledger.meters.total(each) for each in (Count.ROUNDS, Count.VISITS, Count.GIFT_COINS)]
    assert (counts, payout.visit, payout.owed, cashier.pool) == ([1, 1, 9], 1, 9, 3)
    assert (cashier.visit, cashier.purse) == (VisitRecord(2), Purse())
    assert cashier.cash_out(Ending.LEFT, 0) is None


def test_the_steps_of_a_visit_that_a_coin_turns_to_coin_play():
    cashier, ledger = open_till()
    win_in_free_play(cashier, 120)
    cashier.take_coin(50)
    assert (cashier.end_free_play(), cashier.purse, cashier.pool) == (2, Purse(Mode.COINS, 150), 10)
    cashier.cash_out(Ending.LEFT, 0)
    steps = [(step.kind, step.cents) for step in ledger.journal.steps]
    assert steps == [("transfer", 300), ("round", 120), ("coin", 50), ("prize", -320), ("leave", -150)]
    assert cashier.pool == 10


def test_a_credit_that_still_waits_can_be_taken_back_and_free_play_goes_on():
    cashier, _ = open_till()
    win_in_free_play(cashier, 120)
    before = cashier.purse
    cashier.credit(4)
    cashier.take_back_credit(4)
    assert (cashier.purse, cashier.visit.credited, cashier.pool) == (before, 0, 12)


def test_taking_back_a_credit_that_ended_free_play_leaves_the_prize():
    cashier, _ = open_till()
    win_in_free_play(cashier, 120)
    cashier.credit(4)
    cashier.end_free_play()
    assert not cashier.can_take_back(5)
    cashier.take_back_credit(4)
    assert (cashier.coins_due, cashier.can_take_back(1)) == (2, False)


def test_a_credit_that_is_at_stake_or_lost_cannot_be_taken_back():
    cashier, _ = open_till()
    cashier.credit(4)
    play(cashier, 50, -50)
    assert [cashier.can_take_back(coins) for coins in (3, 4)] == [True, False]
    cashier.stake(50)
    assert not cashier.can_take_back(1)


def test_a_credit_that_was_lost_is_not_taken_from_later_coins():
    cashier, _ = open_till()
    cashier.credit(4)
    play(cashier, 150, -150)
    for _ in range(4):
        cashier.take_coin(50)
    assert [cashier.can_take_back(coins) for coins in (1, 2)] == [True, False]


def test_cash_has_no_limits_and_keeps_its_change():
    cashier, _ = open_till(cash=True)
    cashier.take_coin(50)
    play(cashier, 50, 1020)
    assert (cashier.cash_out(Ending.LEFT, 0).owed, cashier.purse, cashier.wake_at) == (21, Purse(balance=20), inf)


def test_a_coin_in_mid_round_is_listed_with_the_stake_still_in_the_balance():
    cashier, ledger = open_till()
    cashier.take_coin(50)
    cashier.stake(50)
    cashier.take_coin(50)
    assert (ledger.journal.steps[-1].balance_before, ledger.journal.steps[-1].balance_after) == (50, 100)
    with pytest.raises(AssertionError, match="round is in progress"):
        cashier.cash_out(Ending.LEFT, 0)


@pytest.mark.parametrize(
    ("per_hour", "wakes", "pools"), [(20, 60, [9, 9, 10]), (1800, 2, [10, 11, 12]), (0, inf, [9] * 3)]
)
def test_the_pool_is_saved_each_minute_or_each_coin(per_hour, wakes, pools):
    cashier, _ = open_till(gift_per_hour=per_hour)
    cashier.tick(1000.0)
    win_in_free_play(cashier, 150)
    cashier.cash_out(Ending.LEFT, 0)
    cashier.tick(1001.5)
    assert (cashier.wake_at, cashier.pool) == (1000 + wakes, 9)
    assert [cashier.tick(min(cashier.wake_at, 9999)) or cashier.pool for _ in pools] == pools
    assert cashier.wake_at == (1240 if per_hour == 20 else inf)


@pytest.fixture
def ledger():
    ledger = Ledger(Meters())
    ledger.move(Movement.COIN_IN, 10**6)
    return ledger


@pytest.fixture
def book(ledger):
    return PayoutBook([], ledger)


def figures(payout):
    return payout.owed, payout.owed_cents, payout.overpaid, payout.coins_out


@pytest.mark.parametrize(
    ("counted", "stray", "found", "after", "made"),
    [
        (4, 0, 4, (6, 300, 0, 4), []),
        (4, 0, 7, (3, 150, 0, 7), [("paid", 150)]),
        (4, 0, 12, (0, 0, 2, 12), [("paid", 300), ("overpaid", 100)]),
        (4, 0, 0, (10, 500, 0, 0), [("short", 200)]),
        (13, 0, 11, (0, 0, 1, 11), [("not_overpaid", 100)]),
        (13, 0, 8, (2, 100, 0, 8), [("short", 100), ("not_overpaid", 150)]),
        (4, 2, 5, (6, 300, 1, 5), [("not_overpaid", 50)]),
        (4, 2, 3, (7, 350, 0, 3), [("short", 50), ("not_overpaid", 100)]),
        (4, 2, 7, (5, 250, 2, 7), [("paid", 50)]),
    ],
)
def test_a_count_of_the_tray_for_a_payout_of_ten(book, ledger, counted, stray, found, after, made):
    other, payout = book.open(1, 3, 100, 0), book.open(2, 10, 50, 0)
    assert book.count_out(payout, counted) == max(0, counted - 10)
    book.count_stray(payout, stray)
    assert (ledger.journal.payouts[-1], ledger.meters.total(Movement.OVERPAID)) == (payout, 50 * payout.overpaid)
    payout.doubtful, payout.corrected = True, 100
    entries(ledger)
    book.correct(payout, found)
    assert (figures(payout), entries(ledger), ledger.meters.coins_ejected) == (after, made, found)
    assert (payout.doubtful, payout.corrected) == (False, 100 + found - counted - stray)
    assert (figures(other), ledger.journal.payouts[-1]) == ((3, 300, 0, 0), payout)


def test_coins_that_a_hopper_pays_after_a_hand_pay_are_overpaid(book, ledger):
    payout = book.open(1, 10, 50, 0)
    book.count_out(payout, 3)
    payout.doubtful = True
    book.pay_by_hand(payout)
    assert (payout.doubtful, ledger.journal.payouts[-1].by_hand) == (False, 7)
    book.count_out(payout, 2)
    assert entries(ledger)[1:] == [("cash_out", 500), ("paid", 150), ("handpay", 350), ("overpaid", 100)]
    counts = [ledger.meters.total(each) for each in (Count.COINS_HANDPAID, Count.COINS_OVERPAID)]
    assert (figures(payout), counts, ledger.journal.payouts[0].owed) == ((0, 0, 2, 12), [7, 2], 10)


def test_a_cancelled_claim_goes_back_to_the_house(book, ledger):
    payout = book.open(1, 4, 50, 0)
    payout.method = Method.CLAIM
    assert (book.owing(Method.CLAIM), book.owing(Method.HOPPER, Method.HAND)) == ([payout], [])
    book.write_off(payout)
    assert (figures(payout), entries(ledger)[-1], book.owing(Method.CLAIM)) == ((0, 0, 0, 0), ("unclaimed", 200), [])
    assert ledger.journal.payouts[-1].unclaimed == 4


def test_settled_payouts_are_forgotten_and_doubts_are_bounded(book):
    owed, kept = book.open(1, 1, 50, 0), book.open(2, 0, 50, 0)
    owed.doubtful = True
    book.open(3, 0, 50, kept.number)
    for visit in range(4, MOST_DOUBTS + 6):
        book.open(visit, 0, 50, kept.number).doubtful = True
    assert [each.number for each in book.records] == [1, 2, *range(5, MOST_DOUBTS + 6)]
    assert (book.numbered(2), book.numbered(3)) == (kept, None)
    book.records[-1].doubtful = False
    book.open(999, 0, 50, kept.number)
    assert book.numbered(5)
