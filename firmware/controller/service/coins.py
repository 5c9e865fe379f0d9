"""Filling the hopper, emptying the cash box, and paying by hand."""

from functools import partial

from firmware.controller import view
from firmware.controller.coins_out import correct_count, hand_pay
from firmware.controller.context import Context
from firmware.controller.leave import leave
from firmware.controller.machine import Table, Transition
from firmware.controller.questions import Number
from firmware.controller.states import ATTEND, SERVICE
from firmware.controller.tilts import count_is_doubtful
from firmware.controller.view import Page
from firmware.money.ledger import Count
from firmware.text import dollars, plural, signed_dollars
from hal.events import Fault

COINS, HANDPAY = "service.coins", "service.handpay"
MOST_COINS = 100_000


def _coins_page(context: Context) -> Page:
    meters = context.saved.meters
    rows = (
        ("In the hopper", plural(meters.hopper_level, "coin")),
        ("In the cash box", dollars(meters.cash_box)),
        ("Owed to the visitor", plural(context.saved.payment.owed, "coin")),
    )
    return Page("Coins, by the books", table=view.Table(rows))


def _ask_refill(context: Context) -> None:
    def refill(coins: int) -> None:
        context.saved.meters.add(Count.COINS_REFILLED, coins)
        context.ledger.note("service", "refill", f"{plural(coins, 'coin')} put in the hopper.", coins)

    context.ask(Number("How many coins did you add?", 1, MOST_COINS, (10, 100, 1)), 100, refill)


def _ask_collection(context: Context) -> None:
    meters = context.saved.meters

    def collect(counted: int) -> None:
        expected = meters.cash_box
        meters.add(Count.COLLECTED_EXPECTED, expected)
        meters.add(Count.COLLECTED_COUNTED, counted)
        context.notice = (
            f"Expected {dollars(expected)}, counted {dollars(counted)}: "
            f"a difference of {signed_dollars(counted - expected)}."
        )
        context.ledger.note("service", "collection", context.notice)

    hint = f"The books expect {dollars(meters.cash_box)}."
    question = Number("How much did you count?", 0, 100_000_000, (100, 1000, 10000, 10, 1), True, hint)
    context.ask(question, meters.cash_box, collect)


def _ask_correction(context: Context) -> None:
    paid = context.saved.payment.paid
    hint = f"The cabinet counted {plural(paid, 'coin')} out for this visitor."
    context.ask(Number("How many are in the tray?", 0, MOST_COINS, hint=hint), paid, partial(correct_count, context))


def _due_by_hand(context: Context) -> int:
    return context.saved.payment.owed or context.leave_coins(context.balance)


def refuse_handpay(context: Context) -> str:
    if context.saved.ticket and Fault.HOPPER_LINK not in context.saved.tilts:
        return "The hopper is still stopping. Try again in a moment."
    if not context.saved.payment.owed and context.visit.wagered:
        return "A round is in progress. Let the visitor finish it or press Leave first."
    return "" if _due_by_hand(context) else "Nothing is owed."


def _handpay_page(context: Context) -> Page:
    coins = _due_by_hand(context)
    lines = [f"Give the visitor {plural(coins, 'coin')}, worth {dollars(coins * context.config.money.coin_value)}."]
    if count_is_doubtful(context):
        lines.append("The hopper may have paid some of them: count the tray and correct the count first.")
    if not context.saved.payment.owed:
        lines.append("This ends the visit.")
    return Page("Hand pay", tuple(lines))


def _pay_by_hand(context: Context) -> str:
    if not context.saved.payment.owed:
        context.screen = leave(context)
    hand_pay(context)
    return _way_back(context)


def _way_back(context: Context) -> str:
    return ATTEND if context.saved.tilts else SERVICE


# fmt: off
TABLE = Table(
    {COINS: _coins_page, HANDPAY: _handpay_page},
    (
        Transition((COINS,), "refill", (), _ask_refill, "Refill the hopper", 1),
        Transition((COINS,), "collect", (), _ask_collection, "Empty the cash box", 2),
        Transition((COINS,), "handpay", (HANDPAY,), label="Hand pay", button=3, refusal=refuse_handpay),
        Transition((ATTEND, COINS, HANDPAY), "correct", (), _ask_correction, "Correct the count", 4,
                   offered=count_is_doubtful),
        Transition((COINS,), "back", (SERVICE,), label="Back", button=6),
        Transition((HANDPAY,), "ok", (ATTEND, SERVICE), _pay_by_hand, "I have paid", 5, refusal=refuse_handpay),
        Transition((HANDPAY,), "back", (ATTEND, SERVICE), _way_back, "Back", 6),
    ),
)
# fmt: on
