"""Money faults, each as a patch that puts it into the cabinet. The soak must catch every one."""

from typing import NamedTuple
from unittest.mock import patch

from msgspec.structs import replace

from firmware.cabinet import restored
from firmware.cabinet.payouts import Payouts
from firmware.controller.flows.blackjack.flow import Blackjack
from firmware.controller.flows.slots import Slots
from firmware.games.coin_rule import CoinRule
from firmware.money.cashier import Cashier
from firmware.money.payouts import PayoutBook
from firmware.money.pool import Pool
from firmware.money.purse import Purse


class Fault(NamedTuple):
    kind: str  # of cabinet on which it shows
    patch: object


def after(owner, name, change):
    """A patch that calls `change` with the result of the real function, and then its arguments."""
    real = getattr(owner, name)
    return patch.object(owner, name, lambda *arguments: change(real(*arguments), *arguments))


def _capped(coins, _purse, terms):
    return min(coins, terms.limit) if terms.limit is not None else coins


def _all_of_it(cents, purse, _terms):
    return max(cents, purse.balance + purse.waiting) if purse.waiting else cents


def _without_the_strays(_, _book, payout, _coins):
    payout.stray = 0


def _forget_doubts(payout, cashier, *_):
    for each in cashier.payouts.records:
        each.doubtful &= each.owed > 0
    return payout


def _stand_on_anything(flow, context):
    while moves := flow._round(context).moves():
        flow._play(next(move for move in moves if move in ("stand", "decline")), context)


def _without_claims(accounts, ledger, later, knows_backup):
    later.payouts = [replace(each, claim=0, elsewhere=each.owed, owed_cents=0) for each in later.payouts]
    return _carry_debts(accounts, ledger, later, knows_backup)


def _with_a_full_pool(_, saved, *__):
    saved.accounts.pool = Pool()


_carry_debts = restored.carry_debts

FAULTS = {
    "prizes have no budget": Fault("no hopper", patch.object(Pool, "spend", lambda *_: None)),
    "coin play is capped": Fault("no hopper", after(Purse, "coins_due", _capped)),
    "a coin makes play money real": Fault("no hopper", after(Purse, "credit", _all_of_it)),
    "coins win free play's prizes": Fault("no hopper", patch.object(Slots, "_mode", lambda *_: "free")),
    "the top prize is ignored": Fault("no hopper", patch.object(CoinRule, "wins_too_much", lambda *_: False)),
    "part of a token is won": Fault("no hopper", patch.object(CoinRule, "is_whole", lambda *_: True)),
    "Leave stands on anything": Fault("no hopper", patch.object(Blackjack, "finish", _stand_on_anything)),
    "a restore pays again": Fault("cctalk", patch.object(restored, "hold_debts", lambda *_: None)),
    "a restore forgets a claim": Fault("no hopper", patch.object(restored, "carry_debts", _without_claims)),
    "a restore fills the pool": Fault("no hopper", after(restored, "_hold", _with_a_full_pool)),
    "a stray joins the last payout": Fault(
        "motor", patch.object(Payouts, "at_tray", lambda payouts, _: next(reversed(payouts.book.records), None))
    ),
    "a runaway's coins count twice": Fault("motor", after(PayoutBook, "count_stray", _without_the_strays)),
    "the next Leave forgets a doubt": Fault("dispenser", after(Cashier, "cash_out", _forget_doubts)),
}

# Those that no single round gives away.
UNSHUFFLED = patch.object(Blackjack, "_tables", lambda flow, _: flow._variants)
TRUSTS_THE_SLOTS = patch.multiple(
    Slots, returns_under_100=lambda *_: True, _moments={"free": (-1, 1), "coins": (-1, 1)}
)
