"""Brings the cabinet up from its books."""

import logging

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.restored import after_swap
from firmware.cabinet.saved import Visit
from firmware.errors import UsageError
from firmware.money.ledger import Account
from firmware.money.records import Ending

log = logging.getLogger(__name__)


def open_cabinet(cabinet: Cabinet, books_were_swapped: bool) -> None:
    """Does what every start must: logs it, and picks up whatever the last run left unfinished."""
    saved = cabinet.saved
    if books_were_swapped:
        after_swap(saved, cabinet.ledger, cabinet.config.money)
    cabinet.apply_settings()
    if cabinet.house_rules.standing.money.cash != saved.cash:
        _change_between_cash_and_tokens(cabinet)
    if changes := cabinet.house_rules.changes:
        log.warning("The service menu overrules the settings in %s.", ", ".join(changes))
    _note_program(cabinet)
    cabinet.ledger.note("start", "")
    if saved.running:
        cabinet.ledger.note("unclean", "start")
    saved.running = True
    if cabinet.config.panel.key:
        cabinet.lock.set_pin("")  # so that fitting a key for one start rescues a forgotten PIN
    cabinet.intake.resume()
    cabinet.payouts.resume()


def _note_program(cabinet: Cabinet) -> None:
    owner, (version, digest) = cabinet.saved.owner, cabinet.host.program
    if digest != owner.digest:
        before = f"{owner.version} ({owner.digest})" if owner.digest else ""
        cabinet.ledger.note("audit", "software", before=before, after=f"{version} ({digest})")
        owner.program_changed = version == owner.version
    owner.version, owner.digest = version, digest


def _change_between_cash_and_tokens(cabinet: Cabinet) -> None:
    """Play money must not turn into cash, nor cash into play money."""
    saved, money, cashier = cabinet.saved, cabinet.house_rules.standing.money, cabinet.cashier
    # Change that is too small for a coin can never be cashed out, so it does not hold up a move to tokens.
    has_balance = cashier.purse.balance >= (1 if money.cash else money.coin_value)
    is_playing = has_balance or cashier.coins_due or cashier.purse.staked
    if (
        is_playing
        or saved.tournaments.entrant
        or saved.meters.balance(Account.BANKK)
        or saved.meters.balance(Account.OWED)
    ):
        before = "true" if saved.cash else "false"
        raise UsageError(
            f"money.cash: a visit from when cash was {before} is still open or unpaid. "
            f"Set cash = {before}, press Leave and see it paid, and then change it."
        )
    if not cashier.visit.is_empty:
        cashier.cash_out(Ending.SETTINGS, saved.ticket_payout)
    saved.cash, saved.visit = money.cash, Visit()
