"""What the attendant does about a payout: pays it by hand, or counts its tray. The service menu borrows these rows."""

from collections.abc import Callable
from functools import partial

from firmware.controller.context import Context
from firmware.controller.machine import Transition, TransitionTable
from firmware.controller.questions import Number
from firmware.controller.service.entries import ask_entry
from firmware.controller.states import ATTEND, SERVICE, Signal
from firmware.controller.view import Page
from firmware.controller.visit.leave import leave
from firmware.money.records import Ending, Method, PayoutRecord
from firmware.text import dollars, plural
from hal.events import Fault

HANDPAY, UNCLAIMED = "service.handpay", "service.unclaimed"
MOST_IN_TRAY, LARGE_OVERRUN = 100_000, 100


def _payable(context: Context) -> list[PayoutRecord | None]:
    """What stops play, then the claims from the newest, and last the visit in progress, as None."""
    book, cashier = context.payouts.book, context.cashier
    visit = [None] if cashier.coins_due and not cashier.purse.staked else []
    return [*book.owing(Method.HOPPER, Method.HAND), *reversed(book.owing(Method.CLAIM, Method.HELD)), *visit]


def _refuse_while_paying(context: Context) -> str:
    silent = Fault.HOPPER_LINK in context.saved.tilts
    return "The hopper is still stopping. Try again in a moment." if context.saved.ticket and not silent else ""


def _refuse_handpay(context: Context) -> str:
    if _payable(context):
        return _refuse_while_paying(context)
    if context.cashier.purse.staked:
        return "A round is in progress. Let the visitor finish it or press Leave first."
    return "Nothing is owed."


def _refuse_chosen(context: Context) -> str:
    return _refuse_while_paying(context) if context.payouts.chosen in _payable(context) else "Nothing is owed."


def _choose_first(context: Context) -> None:
    context.payouts.chosen = _payable(context)[0]


def _choose_next(context: Context) -> None:
    payable, chosen = _payable(context), context.payouts.chosen
    context.payouts.chosen = payable[(payable.index(chosen) + 1) % len(payable) if chosen in payable else 0]


def _ask_claim(context: Context) -> None:
    """The visitor gives the number, so that they need not be shown anyone else's."""

    def find(number: int) -> None:
        if found := next((each for each in context.payouts.book.owing(Method.CLAIM) if each.claim == number), None):
            context.payouts.chosen = found
        else:
            context.presentation.notice = f"No claim {number} is waiting. It may have been paid."

    context.ask(Number("Which claim?", 1000, 9999, (1000, 100, 10, 1)), 5000, find)


def _name(payout: PayoutRecord) -> str:
    return f"claim {payout.claim}" if payout.claim else f"visit {payout.visit:,}" if payout.visit else "no visit"


def _handpay_page(context: Context) -> Page:
    payout, cashier, payable = context.payouts.chosen, context.cashier, _payable(context)
    coins = payout.owed if payout else cashier.coins_due
    cents = payout.owed_cents if payout else coins * cashier.settings.coin_value
    lines = [f"Give the visitor {plural(coins, 'coin')}, worth {dollars(cents)}."]
    if payout is None:
        lines.append("This ends the visit.")
    elif context.payouts.is_doubtful(payout):
        lines.append("The hopper may have paid some of them: count the tray and correct the count first.")
    if others := sum(each is not payout for each in payable):
        lines.append(f"There {'is' if others == 1 else 'are'} {others} more that you could pay.")
    return Page(f"Hand pay: {_name(payout)}" if payout else "Hand pay", tuple(lines))


def _pay(context: Context) -> str:
    payout = context.payouts.chosen
    if payout is None:
        leave(context, Ending.ATTENDANT)
        context.navigation.signals.append(Signal.SENT_AWAY)
        payout = context.payouts.book.records[-1]
    context.payouts.hand_pay(payout)
    context.payouts.order()
    return _way_back(context)


def _claim(context: Context) -> PayoutRecord | None:
    payout = context.payouts.chosen
    return payout if payout and payout.claim and payout.owed else None


def _unclaimed_page(context: Context) -> Page:
    claim = _claim(context)
    assert claim
    return Page(f"Cancel claim {claim.claim}?", (f"Its {plural(claim.owed, 'coin')} can then never be paid.",))


def _write_off(context: Context) -> str:
    claim = _claim(context)
    assert claim
    text = f"Claim {claim.claim}, for {plural(claim.owed, 'coin')}, was cancelled."
    context.ledger.note("service", "unclaimed", text, claim.owed)
    context.payouts.book.write_off(claim)
    return _way_back(context)


def _way_back(context: Context) -> str:
    return ATTEND if context.saved.tilts else SERVICE


def _most_doubtful(context: Context) -> PayoutRecord | None:
    return next(iter(context.payouts.doubtful), None)


def handpay_row(sources: tuple[str, ...], button: int) -> Transition[Context]:
    return Transition(
        sources, "handpay", (HANDPAY,), _choose_first, label="Hand pay", button=button, refusal=_refuse_handpay
    )


def correct_row(
    sources: tuple[str, ...], button: int, which: Callable[[Context], PayoutRecord | None] = _most_doubtful
) -> Transition[Context]:
    """Offered while the payout that `which` names is in doubt."""

    def in_doubt(context: Context) -> bool:
        payout = which(context)
        return payout is not None and context.payouts.is_doubtful(payout)

    def ask(context: Context) -> None:
        payout = which(context)
        assert payout
        hint = f"The cabinet counted {plural(payout.in_tray, 'coin')} out, for {_name(payout)}."
        question = Number("How many are in the tray?", 0, MOST_IN_TRAY, hint=hint)
        large = max(payout.due, payout.in_tray) + LARGE_OVERRUN
        ask_entry(context, question, payout.in_tray, partial(context.payouts.correct, payout), large)

    label = "Correct the count"
    return Transition(
        sources, "correct", action=ask, label=label, button=button, offered=in_doubt, refusal=_refuse_while_paying
    )


# fmt: off
TABLE = TransitionTable[Context](
    {HANDPAY: _handpay_page, UNCLAIMED: _unclaimed_page},
    (
        Transition((HANDPAY,), "next", button=1, label="Next", action=_choose_next,
                   offered=lambda c: any(each is not c.payouts.chosen for each in _payable(c))),
        Transition((HANDPAY,), "find", button=2, label="Find a claim", action=_ask_claim,
                   offered=lambda c: c.payouts.book.owing(Method.CLAIM)),
        Transition((HANDPAY,), "unclaimed", button=3, label="Nobody came", targets=(UNCLAIMED,), offered=_claim),
        correct_row((HANDPAY,), 4, lambda c: c.payouts.chosen),
        Transition((HANDPAY,), "ok", button=5, label="I have paid", action=_pay, targets=(ATTEND, SERVICE),
                   refusal=_refuse_chosen),
        Transition((HANDPAY,), "back", button=6, label="Back", action=_way_back, targets=(ATTEND, SERVICE)),
        Transition((UNCLAIMED,), "ok", button=5, label="Cancel it", action=_write_off, targets=(ATTEND, SERVICE)),
        Transition((UNCLAIMED,), "back", button=6, label="Back", targets=(HANDPAY,)),
    ),
)
# fmt: on
