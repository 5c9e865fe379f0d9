"""Coins going out through the hopper."""

from math import inf

from msgspec.structs import replace

from firmware.cabinet.activity import Activity
from firmware.cabinet.saved import Saved
from firmware.cabinet.tilts import Tilts
from firmware.config.schema import Config
from firmware.money.cashier import Cashier
from firmware.money.ledger import Count, Ledger
from firmware.money.records import Method, PayoutRecord
from hal.events import CoinsOut, Doubt, Fault, HopperReady, StrayCoins
from hal.interfaces import MAX_DISPENSE, Ability, Hopper, Ticket

# Coins that follow a runaway, or each other, this closely lie in the same tray.
RUN_ON_SECONDS = 5.0


class Payouts:
    """The hopper's side of the books. Each dispense is a ticket for one payout, committed first, settled by a count."""

    def __init__(self, config: Config, saved: Saved, ledger: Ledger, cashier: Cashier, tilts: Tilts) -> None:
        self._abilities, self._attempts = config.abilities, config.hopper.attempts
        self._saved, self._ledger, self._cashier, self._tilts = saved, ledger, cashier, tilts
        self.book = cashier.payouts
        self._preparing = self._must_prepare = False
        self._to_dispense: Ticket | None = None
        self._fruitless = 0  # dispenses in a row that paid nothing
        self._running_on: tuple[PayoutRecord | None, float] = None, -inf
        self.begin(Activity.PLAY)

    def begin(self, activity: Activity) -> None:
        """Turns to another activity, and forgets the hopper test."""
        self._activity = activity
        self.test_owed = self.test_paid = 0

    @property
    def owed(self) -> int:
        return self._saved.owed_now

    @property
    def under_way(self) -> bool:
        return bool(self._saved.ticket or self._preparing)

    @property
    def must_stop(self) -> bool:
        if self._saved.ticket is None:
            return False
        return self._activity is not Activity.HOPPER_TEST if self._saved.ticket_is_test else not self._may_pay

    @property
    def dispensing(self) -> PayoutRecord | None:
        """The payout that the open ticket is for."""
        return self.book.numbered(self._saved.ticket_payout) if self._saved.visitors_ticket else None

    def is_doubtful(self, payout: PayoutRecord) -> bool:
        return payout.doubtful or (Fault.HOPPER_LINK in self._tilts.codes and payout is self.dispensing)

    @property
    def doubtful(self) -> list[PayoutRecord]:
        """Those whose trays want counting: first any that are still owed, then the newest."""
        return sorted(filter(self.is_doubtful, self.book.records), key=lambda each: (not each.owed, -each.number))

    def at_tray(self, now: float) -> PayoutRecord | None:
        """Returns the payout whose tray a coin would fall into now."""
        latest = self.book.numbered(self._saved.ticket_payout)
        if latest and (self.dispensing or (latest.owed and latest.method is Method.HOPPER)):
            return latest
        running_on, until = self._running_on
        return running_on if running_on and now < until and running_on is self.book.records[-1] else None

    def resume(self) -> None:
        """Gives up a ticket whose hopper has been taken out since the last run."""
        if Ability.PAYS_COINS not in self._abilities and (ticket := self._saved.ticket):
            self._doubt(self.dispensing, max(1, ticket.coins - ticket.paid), "hopper_removed")
            self._saved.ticket = None
            self._tilts.add(Fault.HOPPER_COUNT)

    def order(self) -> None:
        """Starts the hopper on whatever is due."""
        if self.under_way or not self._due:
            return
        if self._coins_to_ask():
            self._preparing = self._must_prepare = True
        else:
            self._tilts.add(Fault.HOPPER_EMPTY)

    def command(self, hopper: Hopper) -> None:
        """Sends what has been ordered. The state behind it must be committed first."""
        if self._to_dispense:
            hopper.dispense(self._to_dispense)
            if self.must_stop:
                hopper.stop()
        if self._must_prepare:
            hopper.prepare()
        self._to_dispense, self._must_prepare = None, False

    def pay_test_coins(self, coins: int) -> None:
        self.test_owed = coins
        self._ledger.note("service", "hopper-test", coins=coins)

    def on_ready(self, event: HopperReady) -> None:
        saved, coins, self._preparing = self._saved, self._coins_to_ask(), False
        if event.fault:
            self._give_up(event.fault)
        elif coins and not saved.ticket:
            saved.tickets += 1
            saved.ticket = self._to_dispense = Ticket(saved.tickets, coins, event.mark)
            saved.ticket_is_test = self._activity is Activity.HOPPER_TEST
            saved.ticket_payout = 0 if saved.ticket_is_test else self.book.owing(Method.HOPPER)[0].number
            self._running_on = None, -inf

    def on_coins(self, event: CoinsOut, now: float) -> None:
        saved, ticket, payout, was_stopped = self._saved, self._saved.ticket, self.dispensing, self.must_stop
        if ticket is None or event.ticket != ticket.number:
            return
        coins = max(0, event.paid - ticket.paid)
        saved.ticket = None if event.ended else replace(ticket, paid=ticket.paid + coins)
        if payout:
            self._note_overrun(self.book.count_out(payout, coins))
        else:
            assert saved.ticket_is_test
            self._ledger.meters.add(Count.TEST_COINS_OUT, coins)
            self.test_paid, self.test_owed = self.test_paid + coins, max(0, self.test_owed - coins)
        if not event.ended:
            return
        if payout:
            self.book.record(payout)
        self._fruitless = 0 if event.paid or was_stopped else self._fruitless + 1
        if event.fault:
            self._running_on = payout, now + RUN_ON_SECONDS
            self._give_up(event.fault)
        elif self._fruitless >= self._attempts:
            self._give_up(Fault.HOPPER_REFUSED)

    def on_stray_coins(self, event: StrayCoins, now: float) -> None:
        payout = self.at_tray(now) or self.book.open(0, 0, self._cashier.settings.coin_value, self._saved.ticket_payout)
        self._running_on = payout, now + RUN_ON_SECONDS
        if Ability.COUNTS_FOR_ITSELF not in self._abilities:
            self._doubt(payout, event.coins, "pulse_while_off")
        self.book.count_stray(payout, event.coins)
        self._note_overrun(event.coins)
        self._tilts.add(Fault.HOPPER_RUNAWAY)

    def on_doubt(self, event: Doubt) -> None:
        self._doubt(self.dispensing, event.coins, event.reason.name.lower())

    def correct(self, payout: PayoutRecord, in_tray: int) -> None:
        """Takes a person's count of the tray, which alone can settle what the hopper could not."""
        if payout is self.dispensing and (ticket := self._saved.ticket):
            # When the hopper answers again, it will report these same coins.
            self._saved.ticket = replace(ticket, paid=ticket.paid + max(0, in_tray - payout.in_tray))
        overpaid = payout.overpaid
        self.book.correct(payout, in_tray)
        self._note_overrun(max(0, payout.overpaid - overpaid))

    def pay_by_hand(self, payout: PayoutRecord) -> None:
        if payout is self.dispensing:
            self._doubt(payout, payout.owed, "paid_while_silent")
        self.book.pay_by_hand(payout)

    @property
    def _may_pay(self) -> bool:
        return self._activity is Activity.PLAY and not self._tilts.codes

    @property
    def _due(self) -> int:
        """What the hopper should be paying now."""
        if self._activity is Activity.HOPPER_TEST:
            return self.test_owed
        return next((each.owed for each in self.book.owing(Method.HOPPER)), 0) if self._may_pay else 0

    def _coins_to_ask(self) -> int:
        """A dispenser with no sensor would stroke an empty tube and call it paid, so it stops at the recorded level."""
        coins = min(self._due, MAX_DISPENSE)
        if Ability.SEES_COINS_LEAVE in self._abilities or self._activity is Activity.HOPPER_TEST:
            return coins
        return min(coins, max(0, self._ledger.meters.hopper_level))

    def _doubt(self, payout: PayoutRecord | None, coins: int, reason: str) -> None:
        self._ledger.meters.add(Count.COINS_IN_DOUBT, coins)
        self._ledger.note("doubt", "hopper", coins=coins, reason=reason)
        if payout:
            payout.doubted, payout.doubtful = payout.doubted + coins, True

    def _note_overrun(self, coins: int) -> None:
        if coins:
            self._ledger.note("overrun", "hopper", coins=coins)

    def _give_up(self, fault: Fault) -> None:
        self.test_owed = self._fruitless = 0
        self._tilts.add(fault)
