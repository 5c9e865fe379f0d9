"""What must change in a state that comes from other books, since the cabinet has lived on without it.

A restore never pays by itself and never forgets a debt. What the replaced books know carries over, and a debt that
they cannot vouch for is held until the attendant says whether it has been paid.
"""

from contextlib import suppress

import msgspec

from firmware.cabinet.phones import PairedPhones
from firmware.cabinet.saved import RecentEntries, Saved, Visit
from firmware.cabinet.tilts import Tilt
from firmware.config.schema import MoneySettings
from firmware.money.carrying import carry_debts, carry_visit, catch_up_coins, hold_debts
from firmware.money.jackpots import JackpotFunds
from firmware.money.ledger import Account, Count, Journal, Ledger, Movement
from firmware.money.pool import Pool
from firmware.money.purse import PrizeTerms
from firmware.money.records import Method, Mode
from firmware.money.restore import Replaced
from firmware.money.state import USUAL_COIN_VALUE

_BOOKS_TILTS = (Tilt.RESTORED, Tilt.SWAPPED, Tilt.NEW_BOOKS, Tilt.BOOKS_DAMAGED, Tilt.WRITE_FAILED)


def after_restore(
    settings: MoneySettings, state: bytes, backup_name: str, replaced: Replaced | None
) -> tuple[bytes, Journal]:
    """Returns the first commit of restored books, given the backup's state."""
    saved, later = msgspec.json.decode(state, type=Saved), None
    ledger = Ledger(saved.meters)
    with suppress(msgspec.DecodeError):
        later = msgspec.json.decode(replaced.state, type=Saved) if replaced else None
    if not (replaced and later and replaced.knows_backup):
        _hold(saved, ledger, settings)
    if replaced and later:
        _carry_over(saved, ledger, later, replaced.knows_backup)
        if not replaced.is_current:
            _hold(saved, ledger, settings)
    saved.phones = later.phones if later else PairedPhones()  # an older list would bring back one that was revoked
    saved.running = bool(later and later.running)
    held = sum(each.owed for each in saved.accounts.payouts if each.method is Method.HELD)
    ledger.note("audit", "restored", coins=held, backup=backup_name)
    _tilt(saved, ledger, Tilt.RESTORED)
    return msgspec.json.encode(saved), ledger.journal


def after_swap(saved: Saved, ledger: Ledger, settings: MoneySettings) -> None:
    """Treats books that someone has copied into the folder as a backup whose later history is lost."""
    _hold(saved, ledger, settings)
    _tilt(saved, ledger, Tilt.SWAPPED)


def cents_for_visitors(saved: Saved) -> int:
    """The most that these books owe: their payouts, and the visit's credit or prize. Play money is not among it."""
    purse, money = saved.accounts.purse, msgspec.json.decode(saved.terms.get("money", b"{}"))
    cap = money.get("prize_cap")
    prize_terms = PrizeTerms(money.get("coin_value", USUAL_COIN_VALUE), cap if isinstance(cap, int) else None)
    own_stake = 0 if purse.mode is Mode.FREE else purse.staked
    return saved.meters.balance(Account.OWED) + purse.credit(prize_terms) + own_stake


def _hold(saved: Saved, ledger: Ledger, settings: MoneySettings) -> None:
    """Assumes the worst of what may have happened since this state: its debts were paid, and its pool was spent."""
    terms = _under_terms(settings, saved)
    hold_debts(saved.accounts, ledger, terms)
    saved.accounts.pool = Pool()
    saved.accounts.pool.spend(
        max((each.gift_pool for each in (settings, terms) if each.gift_pool != "none"), default=0)
    )
    saved.games.pop(saved.visit.playing.partition(".")[0], None)  # its open round has been given back
    saved.visit, saved.farewell, saved.last = Visit(), None, None
    saved.tournaments.running, saved.tournaments.entrant = None, ""
    saved.entries.entries.clear()  # they may have been undone, or paid out, since
    # The coin devices' counters have moved on.
    saved.acceptor_mark, saved.pulses, saved.ticket = None, 0, None


def _under_terms(settings: MoneySettings, saved: Saved) -> MoneySettings:
    stored = msgspec.json.decode(saved.terms.get("money", b"{}"))
    return msgspec.convert(msgspec.to_builtins(settings) | stored, MoneySettings)


def _carry_over(saved: Saved, ledger: Ledger, later: Saved, knows_backup: bool) -> None:
    """Takes the money, the visit and the coin devices' state from the replaced books."""
    if knows_backup:
        catch_up_coins(ledger, later.meters)
    shift = carry_debts(saved.accounts, ledger, later.accounts, knows_backup)
    carry_visit(saved.accounts, ledger, later.accounts, later.meters)
    # A new card's full pool and empty jackpots say nothing about the old card's.
    if knows_backup or any(map(later.meters.total, Movement)):
        saved.accounts.pool = later.accounts.pool
        _set_jackpots(saved, ledger, later.jackpots)
    saved.visit, saved.games, saved.terms, saved.cash = later.visit, later.games, later.terms, later.cash
    # A turn is a visit, so the tournament comes with it. A new card's books know no past winners.
    winners = later.tournaments.winners if knows_backup else later.tournaments.winners + saved.tournaments.winners
    saved.tournaments, saved.tournaments.winners = later.tournaments, winners
    saved.last, saved.farewell, saved.tilts = later.last, later.farewell, later.tilts
    # The figures that would undo an entry belong to the books that it was made in.
    saved.entries, saved.done_orders = RecentEntries(made=later.entries.made), later.done_orders
    if later.accounts.purse.mode:
        saved.visit.restored_at_step = saved.accounts.visit.steps
    saved.acceptor_mark, saved.pulses = later.acceptor_mark, later.pulses
    saved.ticket, saved.ticket_is_test, saved.tickets = later.ticket, later.ticket_is_test, later.tickets
    saved.ticket_payout = later.ticket_payout + shift if later.ticket_payout else 0


def _set_jackpots(saved: Saved, ledger: Ledger, jackpots: dict[str, int]) -> None:
    funds = JackpotFunds(saved.jackpots, ledger)
    for name in sorted(saved.jackpots | jackpots):
        more = jackpots.get(name, 0) - funds[name]
        if more > 0:
            funds.add(name, more)
        else:
            funds.release(name, -more)


def _tilt(saved: Saved, ledger: Ledger, tilt: Tilt) -> None:
    saved.tilts = [tilt.value, *(code for code in saved.tilts if code not in _BOOKS_TILTS)]
    saved.meters.add(Count.TILTS, 1)
    ledger.note("tilt", tilt, coins=saved.owed_now)
