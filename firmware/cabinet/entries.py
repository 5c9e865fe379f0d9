"""The attendant's entries in the books, and their reversal."""

from collections.abc import Callable
from copy import copy
from functools import partial

from firmware.cabinet.debts import Debts
from firmware.cabinet.orders import Refusal, Why
from firmware.cabinet.payouts import Payouts
from firmware.cabinet.saved import Entry, EntryKind, RecentEntries
from firmware.money.cashier import Cashier
from firmware.money.ledger import Count, Ledger
from firmware.money.records import PayoutRecord

# The saved state is written whole at every commit, so what it holds must have a bound.
MOST_UNDOABLE = 20


class Entries:
    """Makes each entry, logs it, and remembers the latest ones well enough to undo them."""

    def __init__(self, recent: RecentEntries, ledger: Ledger, cashier: Cashier, payouts: Payouts, debts: Debts) -> None:
        self._recent, self._ledger, self._cashier, self._payouts = recent, ledger, cashier, payouts
        self._debts, self._meters = debts, ledger.meters

    @property
    def undoable(self) -> list[Entry]:
        """The latest first."""
        return self._recent.entries[::-1]

    @property
    def latest_number(self) -> int:
        return self._recent.made

    def numbered(self, number: int) -> Entry | None:
        return next((each for each in self._recent.entries if each.number == number), None)

    def refill(self, coins: int) -> None:
        self._change_level(EntryKind.REFILL, Count.COINS_REFILLED, coins, coins)

    def take_out(self, coins: int) -> None:
        self._change_level(EntryKind.REMOVAL, Count.COINS_REMOVED, coins, coins)

    def count_hopper(self, coins: int) -> None:
        more = coins - self._meters.hopper_level
        meter = Count.COINS_FOUND if more > 0 else Count.COINS_MISSING
        self._change_level(EntryKind.COUNT, meter, abs(more), coins, more=more)

    def collect(self, counted: int) -> None:
        meters, expected = self._meters, self._meters.cash_box
        figures = {"counted_cents": counted, "expected_cents": expected, "difference_cents": counted - expected}
        entry = self._begin(EntryKind.COLLECTION, 0, **figures)
        entry.counts = {Count.COLLECTED_EXPECTED: expected, Count.COLLECTED_COUNTED: counted}
        entry.last_collection = meters.at_collection
        for meter, amount in entry.counts.items():
            meters.add(meter, amount)
        meters.mark_collection()

    def give_credit(self, coins: int) -> None:
        entry = self._begin(EntryKind.CREDIT, coins)
        self._cashier.credit(coins)
        entry.visit = self._cashier.visit.number

    def count_tray(self, payout: PayoutRecord, coins: int) -> None:
        entry = self._begin(EntryKind.CORRECTION, abs(coins - payout.in_tray), in_tray=coins, counted=payout.in_tray)
        _change_payout(entry, payout, partial(self._payouts.correct, in_tray=coins))

    def hand_pay(self, payout: PayoutRecord) -> None:
        entry = self._begin(EntryKind.HANDPAY, payout.owed, claim=payout.claim)
        _change_payout(entry, payout, self._payouts.pay_by_hand)

    def cancel_claim(self, payout: PayoutRecord) -> None:
        entry = self._begin(EntryKind.UNCLAIMED, payout.owed, claim=payout.claim)
        _change_payout(entry, payout, self._payouts.book.write_off)

    def release_debt(self, payout: PayoutRecord) -> None:
        _change_payout(self._begin(EntryKind.STILL_OWED, payout.owed), payout, self._debts.release)

    def refuse_undo(self, entry: Entry) -> Refusal | None:
        """Returns why the entry can no longer be undone, if it cannot."""
        if entry.kind is EntryKind.CREDIT:
            is_there = entry.visit == self._cashier.visit.number and self._cashier.can_take_back(entry.coins)
            return None if is_there else Refusal(Why.CREDIT_SPENT)
        if any(_rests_on(later, entry) for later in self._recent.entries if later.number > entry.number):
            return Refusal(Why.LATER_ENTRY)
        if any(self._payouts.book.has_paid_since(payout) for payout in entry.payouts_after):
            return Refusal(Why.COINS_HAVE_LEFT)
        return None

    def undo(self, entry: Entry) -> None:
        """Makes the reversing entry. The first stays in the log."""
        self._recent.entries.remove(entry)
        for meter, amount in entry.counts.items():
            self._meters.take_back(meter, amount)
        if entry.kind is EntryKind.COLLECTION:
            self._meters.at_collection = entry.last_collection
        if entry.kind is EntryKind.CREDIT:
            self._cashier.take_back_credit(entry.coins)
        for before, after in zip(entry.payouts_before, entry.payouts_after, strict=True):
            self._payouts.book.put_back(before, after)
        facts = {name: figure for name, figure in entry.facts.items() if name != "claim"}  # it is secret again
        self._ledger.note("service", "undo", "", entry.coins, entry=entry.kind.value, **facts)

    def hand_back_to_hopper(self) -> None:
        """Lets the hopper pay what waited for the refill or count just made, which then stands or falls with it."""
        entry = self._recent.entries[-1]
        for payout in self._debts.covered_again:
            _change_payout(entry, payout, self._debts.send_to_hopper)

    def _change_level(self, kind: EntryKind, meter: Count, amount: int, coins: int, **facts: int) -> None:
        self._begin(kind, coins, **facts).counts = {meter: amount}
        self._meters.add(meter, amount)

    def _begin(self, kind: EntryKind, coins: int, **facts: int) -> Entry:
        recent = self._recent
        recent.made += 1
        entry = Entry(recent.made, kind, coins, facts)
        recent.entries = [*recent.entries, entry][-MOST_UNDOABLE:]
        self._ledger.note("service", kind.value, "", coins, **facts)
        return entry


def _change_payout(entry: Entry, payout: PayoutRecord, change: Callable[[PayoutRecord], None]) -> None:
    entry.payouts_before.append(copy(payout))
    change(payout)
    entry.payouts_after.append(copy(payout))


def _rests_on(later: Entry, earlier: Entry) -> bool:
    """Says whether the later entry's figures were worked out from what the earlier one left in the books."""
    if later.kind is EntryKind.COLLECTION:
        return earlier.kind is EntryKind.COLLECTION
    if later.kind is EntryKind.COUNT:
        return earlier.kind in (EntryKind.REFILL, EntryKind.REMOVAL, EntryKind.COUNT, EntryKind.CORRECTION)
    return bool({each.number for each in later.payouts_after} & {each.number for each in earlier.payouts_after})
