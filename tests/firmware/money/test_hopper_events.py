"""What each of the hopper's events does to the payouts, with no cabinet around them."""

from functools import cache

import pytest

from firmware.cabinet.activity import Activity, Happenings
from firmware.cabinet.chance import Chance
from firmware.cabinet.debts import Debts
from firmware.cabinet.payouts import Payouts
from firmware.cabinet.saved import Saved
from firmware.cabinet.tilts import Tilts
from firmware.controller.settings import load_config
from firmware.money.cashier import Cashier
from firmware.money.ledger import Count, Ledger
from firmware.money.records import Ending, Method
from hal.events import CoinsOut, Doubt, Fault, HopperMark, HopperReady, Reason, StrayCoins


@cache
def config_with(driver):
    return load_config(None, [f"hopper.driver={driver}"])


class Rig:
    """It is also the hopper, and lists what it is told."""

    def __init__(self, driver="motor", saved=None):
        config, self.saved, self.told = config_with(driver), saved or Saved(), []
        self.ledger = Ledger(self.saved.meters)
        self.cashier = Cashier(self.saved.accounts, self.ledger, config.money, 0)
        tilts = Tilts(self.saved, self.ledger, Happenings())
        self.payouts = Payouts(config, self.saved, self.ledger, self.cashier, tilts)
        self.debts = Debts(config.abilities, self.cashier, self.saved.meters, Chance())

    def prepare(self):
        self.told.append("prepare")

    def dispense(self, ticket):
        self.told.append(ticket.coins)

    def stop(self):
        self.told.append("stop")

    def leave(self, coins):
        self.cashier.credit(coins)
        return self.cashier.cash_out(Ending.LEFT, self.saved.ticket_payout)

    def turn(self):
        self.told = []
        self.payouts.order()
        self.payouts.command(self)
        return self.told

    def start(self):
        assert (self.turn(), self.payouts.under_way, self.turn()) == (["prepare"], True, [])
        self.payouts.on_ready(HopperReady(HopperMark()))
        return self.turn()

    def report(self, paid, ended=True, fault=None):
        self.payouts.on_coins(CoinsOut(self.saved.tickets, paid, ended, fault), now=10)

    def notes(self, *kinds):
        return [(note.code, note.coins) for note in self.ledger.journal.notes if note.kind in kinds]


@pytest.fixture
def rig():
    return Rig()


def test_payouts_are_dispensed_oldest_first_and_each_count_is_taken_once(rig):
    assert rig.turn() == []
    first, second = rig.leave(300), rig.leave(2)
    assert (rig.start(), rig.payouts.must_stop) == ([255], False)
    for paid in (2, 5, 5, 3):
        rig.report(paid, ended=False)
    rig.payouts.on_coins(CoinsOut(99, 50), now=10)
    assert (first.counted, second.counted, rig.payouts.owed) == (5, 0, 297)
    rig.report(255)
    assert (rig.ledger.journal.payouts[-1].counted, rig.start()) == (255, [45])
    rig.report(46)
    assert (rig.start(), first.overpaid, second.owed, rig.notes("overrun")) == ([2], 1, 2, [("hopper", 1)])
    assert rig.saved.tickets == 3


def test_a_key_turned_before_the_commit_stops_the_dispense_and_none_follows(rig):
    rig.leave(3)
    rig.turn()
    rig.payouts.on_ready(HopperReady(HopperMark()))
    rig.payouts.begin(Activity.SERVICE)
    assert rig.turn() == [3, "stop"]
    rig.report(0)
    assert (rig.turn(), rig.payouts.must_stop) == ([], False)


def test_only_dispenses_in_a_row_that_pay_nothing_unstopped_count_against_the_hopper(rig):
    rig.leave(9)
    for paid in (0, 0, 0, 1, 0, 0, 0):
        rig.start()
        rig.report(paid)
    rig.start()
    rig.saved.tilts.append("door-open")
    rig.report(0)
    for _ in range(2):
        rig.saved.tilts.clear()
        for _ in range(4):
            rig.start()
            rig.report(0)
        assert rig.saved.tilts == [Fault.HOPPER_REFUSED]


def test_a_hopper_that_is_not_ready_gets_no_ticket(rig):
    rig.leave(1)
    rig.turn()
    rig.payouts.on_ready(HopperReady(HopperMark(), Fault.HOPPER_JAM))
    assert (rig.turn(), rig.saved.tilts) == ([], [Fault.HOPPER_JAM])
    rig.payouts.on_ready(HopperReady(HopperMark()))
    assert rig.saved.ticket is None


def test_test_coins_and_their_doubts_belong_to_no_payout(rig):
    payout = rig.leave(5)
    rig.payouts.begin(Activity.HOPPER_TEST)
    assert (rig.turn(), rig.payouts.test_paid) == ([], 0)
    rig.payouts.pay_test_coins(2)
    assert (rig.start(), rig.payouts.must_stop) == ([2], False)
    rig.payouts.on_doubt(Doubt(device="hopper", coins=1, reason=Reason.EVENTS_LOST))
    rig.report(1, ended=False)
    assert rig.payouts.test_owed == 1
    rig.report(3)
    rig.payouts.on_stray_coins(StrayCoins(1), now=11)
    assert (payout.in_tray, payout.doubtful, rig.payouts.test_paid, rig.payouts.test_owed) == (0, False, 3, 0)
    assert [rig.saved.meters.total(each) for each in (Count.TEST_COINS_OUT, Count.COINS_IN_DOUBT)] == [3, 2]


@pytest.mark.parametrize(
    ("paid", "fault", "times", "trays"),
    [
        (3, None, (11, 12), [(1, 3), (0, 2)]),
        (3, None, (11, 16), [(1, 3), (0, 1), (0, 1)]),
        (6, Fault.HOPPER_RUNAWAY, (14, 18), [(1, 8)]),
        (6, Fault.HOPPER_RUNAWAY, (15,), [(1, 6), (0, 1)]),
        (1, Fault.HOPPER_JAM, (99,), [(1, 2)]),
    ],
)
def test_whose_tray_a_stray_coin_falls_into(rig, paid, fault, times, trays):
    payout = rig.leave(3)
    rig.start()
    rig.report(paid, fault=fault)
    assert rig.saved.tilts == [fault] * bool(fault)
    for now in times:
        rig.payouts.on_stray_coins(StrayCoins(1), now)
    assert [(each.visit, each.in_tray) for each in rig.payouts.book.records] == trays
    assert (payout.owed, rig.payouts.owed, rig.saved.tilts[-1]) == (*[max(0, 3 - paid)] * 2, Fault.HOPPER_RUNAWAY)
    assert sum(each.doubted for each in rig.payouts.doubtful) == len(times)
    assert rig.notes("overrun")[-1] == ("hopper", 1)


def test_a_hopper_that_counts_for_itself_is_believed_about_a_stray():
    rig = Rig("cctalk")
    rig.payouts.on_stray_coins(StrayCoins(2), 0)
    assert (rig.payouts.doubtful, rig.saved.meters.total(Count.COINS_OVERPAID)) == ([], 2)


def test_doubts_are_offered_owed_first_and_then_newest(rig):
    old, owed, new = (rig.leave(1) for _ in range(3))
    for payout in (old, new):
        rig.payouts.book.count_out(payout, 1)
    old.doubtful = owed.doubtful = new.doubtful = True
    assert rig.payouts.doubtful == [owed, new, old]


@pytest.mark.parametrize(("found", "counted", "overruns"), [(7, 10, []), (12, 12, [("hopper", 2)]), (1, 9, [])])
def test_coins_counted_while_the_hopper_is_silent_are_not_counted_again(rig, found, counted, overruns):
    payout, other = rig.leave(10), rig.leave(1)
    rig.start()
    rig.report(2, ended=False)
    assert rig.payouts.doubtful == []
    rig.saved.tilts.append(Fault.HOPPER_LINK)
    assert rig.payouts.doubtful == [payout]
    rig.payouts.correct(other, 1)
    rig.payouts.correct(payout, found)
    assert rig.notes("overrun") == overruns
    rig.report(10)
    assert payout.counted == counted
    rig.payouts.correct(payout, counted)
    assert rig.notes("overrun") == overruns


def test_a_hand_pay_is_doubted_only_for_the_payout_that_the_hopper_is_on(rig):
    first, second = rig.leave(4), rig.leave(1)
    rig.start()
    rig.payouts.pay_by_hand(second)
    rig.payouts.pay_by_hand(first)
    assert (rig.notes("doubt"), rig.payouts.owed) == ([("hopper", 4)], 0)


@pytest.mark.parametrize(("driver", "method"), [("none", Method.HAND), ("claim", Method.CLAIM)])
def test_a_hopper_removed_in_mid_payout_leaves_a_doubt_for_the_attendant(rig, driver, method):
    payout = rig.leave(5)
    rig.start()
    rig.report(2, ended=False)
    rig.payouts.resume()
    assert rig.saved.ticket
    rig = Rig(driver, rig.saved)
    rig.payouts.resume()
    rig.debts.assign(payout)
    assert (rig.turn(), rig.saved.ticket, payout.doubted, rig.saved.tilts) == ([], None, 3, ["hopper-count"])
    assert rig.ledger.journal.payouts[-1].method is method
    rig.payouts.correct(payout, 5)
    assert (rig.turn(), payout.owed) == ([], 0)


@pytest.mark.parametrize(("end", "numbers"), [(min, [1000, 1001]), (max, [9999, 9998])])
def test_claims_have_four_digits_and_never_share_them(monkeypatch, end, numbers):
    monkeypatch.setattr(Chance, "between", lambda _, purpose, low, high: end(low, high))
    rig = Rig("claim")
    monkeypatch.setattr("firmware.cabinet.debts.MOST_CLAIMS", 2)
    *claims, one_too_many = payouts = [rig.leave(1) for _ in range(3)]
    for payout in payouts:
        rig.debts.assign(payout)
    assert (rig.turn(), [each.claim for each in claims], one_too_many.method) == ([], numbers, Method.HAND)
