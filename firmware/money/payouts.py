"""The payouts that are open, and the entries that each change to one makes."""

from bisect import insort
from copy import copy

from firmware.money.ledger import Count, Ledger, Movement
from firmware.money.records import Method, PayoutRecord

# The saved state is written whole at every commit, so what it holds must have a bound.
MOST_CLAIMS = MOST_DOUBTS = 100


class PayoutBook:
    """The payouts that are owed or in doubt, oldest first, and the latest. A change touches only one."""

    def __init__(self, records: list[PayoutRecord], ledger: Ledger) -> None:
        self.records, self._ledger = records, ledger

    def numbered(self, number: int) -> PayoutRecord | None:
        return next((each for each in self.records if each.number == number), None)

    def owing(self, *methods: Method) -> list[PayoutRecord]:
        return [each for each in self.records if each.owed and each.method in methods]

    def open(self, visit: int, coins: int, coin_value: int, keep: int) -> PayoutRecord:
        """Forgets those that are settled, but for number `keep`, on which the hopper may yet report."""
        number = self.records[-1].number + 1 if self.records else 1
        lapsed = [each for each in self.records if each.doubtful and not each.owed][:-MOST_DOUBTS]
        for each in lapsed:
            self._ledger.meters.add(Count.DOUBTS_LAPSED, 1)
            self._ledger.note("service", "doubt-lapsed", coins=each.doubted, visit=each.visit)
        self.records[:] = (
            each for each in self.records if each.owed or each.number == keep or (each.doubtful and each not in lapsed)
        )
        payout = PayoutRecord(number, visit, coin_value, coins, owed_cents=coins * coin_value)
        self._ledger.move(Movement.CASH_OUT, payout.owed_cents)
        self.records.append(payout)
        self.record(payout)
        return payout

    def record(self, payout: PayoutRecord) -> None:
        """Writes it into the books as it stands."""
        assert payout.overpaid >= 0
        assert bool(payout.owed) == bool(payout.owed_cents)
        self._ledger.journal.payouts.append(copy(payout))

    def count_out(self, payout: PayoutRecord, coins: int) -> int:
        """Returns how many of these coins were too many."""
        due = min(coins, payout.owed)
        self._discharge(payout, Movement.PAID, due)
        payout.counted += coins
        self._ledger.meters.add(Count.COINS_OUT, coins)
        self._overpay(payout, coins - due)
        return coins - due

    def count_stray(self, payout: PayoutRecord, coins: int) -> None:
        """They pay off nothing: the visitor may not be the one who gets them."""
        payout.stray += coins
        self._ledger.meters.add(Count.COINS_OUT, coins)
        self._overpay(payout, coins)
        self.record(payout)

    def correct(self, payout: PayoutRecord, in_tray: int) -> None:
        """Takes a person's count of the tray for the truth. Missing coins are first taken to be the strays."""
        assert in_tray >= 0
        more, before = in_tray - payout.in_tray, copy(payout)
        if more >= 0:
            self.count_out(payout, more)
        else:
            payout.counted = min(payout.counted, in_tray)
            payout.stray = in_tray - payout.counted
            owed_again = (payout.owed - before.owed) * payout.coin_value
            payout.owed_cents += owed_again
            self._ledger.move(Movement.SHORT, owed_again)
            self._ledger.move(Movement.NOT_OVERPAID, (before.overpaid - payout.overpaid) * payout.coin_value)
            self._ledger.meters.add(Count.COINS_SHORT, -more)
        payout.corrected, payout.doubtful = payout.corrected + more, False
        assert payout.in_tray == in_tray
        self.record(payout)

    def pay_by_hand(self, payout: PayoutRecord) -> None:
        coins = payout.owed
        self._discharge(payout, Movement.HANDPAY, coins)
        payout.by_hand, payout.doubtful = payout.by_hand + coins, False
        self._ledger.meters.add(Count.COINS_HANDPAID, coins)
        self.record(payout)

    def write_off(self, payout: PayoutRecord) -> None:
        """For a claim that nobody has come for."""
        coins = payout.owed
        self._discharge(payout, Movement.UNCLAIMED, coins)
        payout.unclaimed += coins
        self.record(payout)

    def has_paid_since(self, then: PayoutRecord) -> bool:
        """Says whether anything has been paid or written off on a payout since this copy of it was made."""
        if (now := self.numbered(then.number)) is None:
            return then.owed > 0  # it has been settled, and forgotten
        return (now.coins_out, now.owed) != (then.coins_out, then.owed)

    def put_back(self, before: PayoutRecord, after: PayoutRecord) -> None:
        """Reverses the attendant's entry that turned `before` into `after`, by entries the other way."""
        if (payout := self.numbered(after.number)) is None:
            payout = copy(after)
            insort(self.records, payout, key=lambda each: each.number)
        if (payout.counted, payout.stray) != (before.counted, before.stray):
            # A count takes missing coins to be the strays, so they are cleared first and counted in again last.
            self.correct(payout, min(payout.counted, before.counted))
            self.correct(payout, before.counted)
            self.count_stray(payout, before.stray)
        if payout.by_hand != before.by_hand:
            self._ledger.move(Movement.HANDPAY_UNDONE, before.owed_cents)
            self._ledger.meters.take_back(Count.COINS_HANDPAID, payout.by_hand - before.by_hand)
            payout.by_hand, payout.owed_cents = before.by_hand, before.owed_cents
        if payout.unclaimed != before.unclaimed:
            self._ledger.move(Movement.UNCLAIMED_UNDONE, before.owed_cents)
            payout.unclaimed, payout.owed_cents = before.unclaimed, before.owed_cents
        payout.method, payout.claim = before.method, before.claim
        payout.corrected, payout.doubtful = before.corrected, before.doubtful
        self.record(payout)

    def _discharge(self, payout: PayoutRecord, movement: Movement, coins: int) -> None:
        assert 0 <= coins <= payout.owed
        if coins:
            # A share of the debt: one from format 1 can mix coins of two values.
            cents = payout.owed_cents * coins // payout.owed
            self._ledger.move(movement, cents)
            payout.owed_cents -= cents

    def _overpay(self, payout: PayoutRecord, coins: int) -> None:
        if coins:
            self._ledger.move(Movement.OVERPAID, coins * payout.coin_value)
            self._ledger.meters.add(Count.COINS_OVERPAID, coins)
