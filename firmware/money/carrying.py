"""The entries that bring a backup's money up to date: holding its debts, and carrying over those of later books."""

from copy import copy

from msgspec.structs import replace

from firmware.config.schema import MoneySettings
from firmware.money.cashier import Accounts, Cashier
from firmware.money.ledger import Account, Count, Entry, Ledger, Meters, Movement
from firmware.money.records import Ending, Method, StepKind, VisitRecord, VisitStep

# A movement to or from one of these is a coin that really changed hands, or an entry that a person made.
_OUTSIDE = {Account.ACCEPTOR, Account.HOPPER, Account.ATTENDANT}


def hold_debts(accounts: Accounts, ledger: Ledger, settings: MoneySettings) -> None:
    """Ends the visit, giving back any stake, and holds all that is then owed until the attendant decides."""
    for payout in accounts.payouts:
        if payout.owed and payout.method is Method.HOPPER:
            payout.doubtful = True  # which lets the attendant enter the coins that have come out since
    purse = accounts.purse
    ledger.move(Movement.STAKE_DROPPED, purse.staked)
    ledger.move(Movement.BALANCE_CARRIED, purse.staked)
    accounts.purse = replace(purse, balance=purse.balance + purse.staked, staked=0)
    cashier = Cashier(accounts, ledger, settings, 0)
    if accounts.purse.mode or not accounts.visit.is_empty:
        cashier.cash_out(Ending.RESTORED, 0)
    for payout in cashier.payouts.owing(Method.HOPPER, Method.HAND, Method.CLAIM):
        payout.method = Method.HELD
        cashier.payouts.record(payout)


def catch_up_coins(ledger: Ledger, later: Meters) -> None:
    """Enters the coins that came and went since the backup, so that the hopper and the cash box still tally."""
    meters = ledger.meters
    for movement in Movement:
        cents = later.total(movement) - meters.total(movement)
        if cents > 0 and {movement.source, movement.target} & _OUTSIDE:
            # This may overdraw an account, until `carry_debts` and `carry_visit` have levelled it.
            meters.add(movement, cents)
            ledger.journal.entries.append(Entry(movement, cents))
    meters.lifetime |= {count.value: later.total(count) for count in Count if count is not Count.ROUNDS}
    meters.at_collection = _no_higher(later.at_collection, meters)
    meters.at_period_start = _no_higher(later.at_period_start, meters)


def carry_debts(accounts: Accounts, ledger: Ledger, later: Accounts, knows_backup: bool) -> int:
    """Takes over the later books' payouts. Returns how much has been added to their numbers."""
    kept = accounts.payouts
    if knows_backup:
        still_open = {each.number for each in later.payouts}
        for payout in accounts.payouts:
            if payout.owed and payout.number not in still_open:
                ledger.journal.payouts.append(replace(payout, elsewhere=payout.elsewhere + payout.owed, owed_cents=0))
        kept = []
    # Nothing else tells for certain that two sets of books hold the same debt. The rest is left to the attendant.
    claims = {(each.claim, each.visit, each.due) for each in later.payouts if each.claim}
    kept = [each for each in kept if (each.claim, each.visit, each.due) not in claims]
    shift = kept[-1].number if kept else 0
    carried = [replace(each, number=each.number + shift) for each in later.payouts]
    ledger.journal.payouts.extend(map(copy, carried))
    accounts.payouts[:] = kept + carried
    owed = sum(each.owed_cents for each in accounts.payouts)
    _level(ledger, owed, Movement.DEBT_CARRIED, Movement.DEBT_DROPPED)
    return shift


def carry_visit(accounts: Accounts, ledger: Ledger, later: Accounts, later_meters: Meters) -> None:
    """Puts the later books' visit, with its open round, in the place of the backup's."""
    visit, before, purse = accounts.visit, accounts.purse, later.purse
    was = before.balance + before.staked + before.waiting
    if later.visit.number > visit.number:
        if not visit.is_empty:
            ledger.journal.visits.append(replace(visit, ending=Ending.RESTORED))
        visit, was = VisitRecord(later.visit.number), 0
    accounts.visit = visit = replace(later.visit, number=visit.number, steps=visit.steps)
    accounts.purse, now = purse, purse.balance + purse.staked + purse.waiting
    accounts.credit_lost = later.credit_lost
    ledger.move(Movement.STAKE_DROPPED, before.staked)
    _level(ledger, now, Movement.BALANCE_CARRIED, Movement.BALANCE_DROPPED)
    ledger.move(Movement.STAKE, purse.staked)
    _level(ledger, later_meters.balance(Account.BANKK), Movement.GIFT, Movement.GIFT_RETURNED)
    if now != was and not visit.is_empty:
        visit.steps += 1
        ledger.journal.steps.append(VisitStep(visit.number, visit.steps, StepKind.RESTORE, now - was, was, now))


def _level(ledger: Ledger, cents: int, up: Movement, down: Movement) -> None:
    """Brings the account that `up` pays into to that balance."""
    short = cents - ledger.meters.balance(up.target)
    ledger.move(up if short > 0 else down, abs(short))


def _no_higher(marks: dict[str, int], meters: Meters) -> dict[str, int]:
    return {name: min(mark, meters.lifetime.get(name, 0)) for name, mark in marks.items()}
