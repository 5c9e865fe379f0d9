"""Decides who pays each payout: the hopper, the attendant at once, or the bar against a claim."""

from firmware.cabinet.chance import Chance
from firmware.money.cashier import Cashier
from firmware.money.ledger import Meters
from firmware.money.payouts import MOST_CLAIMS
from firmware.money.records import Method, PayoutRecord
from hal.interfaces import Ability

CLAIM_NUMBERS = range(1000, 10_000)


class Debts:
    """Moves payouts between the ways of paying them."""

    def __init__(self, abilities: Ability, cashier: Cashier, meters: Meters, chance: Chance) -> None:
        self._abilities, self._cashier, self._meters, self._chance = abilities, cashier, meters, chance
        self._book = cashier.payouts

    def assign(self, payout: PayoutRecord, coins_won: int = 0) -> None:
        """Leaves a payout to the hopper, unless it is too large for that or there is none."""
        is_short = self._meters.has_hopper_level and coins_won > max(0, self._meters.hopper_level)
        if Ability.PAYS_COINS not in self._abilities or self._is_over_limit(payout) or is_short:
            self._send_to_attendant(payout)

    def release(self, payout: PayoutRecord) -> None:
        """Lets a debt that a restore has held be paid."""
        payout.method = Method.CLAIM if payout.claim else Method.HOPPER
        self._book.record(payout)
        if not payout.claim:
            self.assign(payout)

    def send_to_hopper(self, payout: PayoutRecord) -> None:
        payout.method = Method.HOPPER
        self._book.record(payout)

    @property
    def awaiting_refill(self) -> list[PayoutRecord]:
        """The hand pays that the hopper would have paid, had it held enough."""
        if Ability.PAYS_COINS not in self._abilities:
            return []
        return [each for each in self._book.owing(Method.HAND) if not self._is_over_limit(each)]

    @property
    def covered_again(self) -> list[PayoutRecord]:
        """Those that it now holds enough for."""
        waiting = self.awaiting_refill
        return waiting if sum(each.owed for each in waiting) <= self._meters.hopper_level else []

    @property
    def need_a_person(self) -> bool:
        return len(self._book.owing(Method.HAND)) > len(self.covered_again)

    def _is_over_limit(self, payout: PayoutRecord) -> bool:
        money = self._cashier.settings
        return money.cash and payout.due > money.handpay_above

    def _send_to_attendant(self, payout: PayoutRecord) -> None:
        taken = {each.claim for each in self._book.owing(Method.CLAIM, Method.HELD)}
        payout.method = Method.HAND
        if Ability.ISSUES_CLAIMS in self._abilities and len(taken) < MOST_CLAIMS:
            # Drawn, since a number in sequence would tell a visitor the numbers of other people's prizes.
            free = [number for number in CLAIM_NUMBERS if number not in taken]
            payout.method, payout.claim = Method.CLAIM, free[self._chance.between("claim", 0, len(free) - 1)]
        self._book.record(payout)
