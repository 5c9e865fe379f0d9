"""The service menu's front page, and the page that a turn of the key opens during a tilt."""

from collections.abc import Iterator

from firmware.controller.coins.tilts import MEANINGS, Tilt
from firmware.controller.context import Context
from firmware.controller.machine import ANY_FREE, Transition, TransitionTable
from firmware.controller.questions import Number
from firmware.controller.service.checks import TESTS, reset_tests
from firmware.controller.service.coins import COINS
from firmware.controller.service.handpay import correct_row, handpay_row
from firmware.controller.service.records import METERS, RECALL
from firmware.controller.service.settings import CHANGED
from firmware.controller.states import ATTEND, LOCKED, SERVICE, TILT, Layer, Signal
from firmware.controller.view import Page, Table
from firmware.controller.warnings import warnings
from firmware.money.ledger import Count
from firmware.money.records import Method
from firmware.text import plural

MOST_LINES = 3


def _tonight_page(context: Context) -> Page:
    """Since the cash box was last emptied."""
    meters = context.saved.meters
    since = meters.since_collection
    paid = since(Count.COINS_OUT) - since(Count.COINS_SHORT) + since(Count.COINS_HANDPAID)
    tiles = (
        ("Coins in", f"{since(Count.COINS_IN):,}"),
        ("Coins out", f"{paid:,}"),
        ("Given away", f"{since(Count.GIFT_COINS):,}"),
        ("In the hopper", f"{meters.hopper_level:,}" if meters.hopper_level >= 0 else "not recorded"),
        ("In doubt", f"{since(Count.COINS_IN_DOUBT):,}"),
        ("Tilts", f"{since(Count.TILTS):,}"),
    )
    lines = [*_to_do(context)]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [f"{lines[MOST_LINES - 1]} ({len(lines) - MOST_LINES} more after these.)"]
    elif len(lines) < MOST_LINES and context.saved.in_visit:
        lines.append("The visit in progress is kept.")
    return Page(
        "Tonight", tuple(lines) or ("Since the last collection. Nothing needs doing.",), Table(tiles, tiles=True)
    )


def _to_do(context: Context) -> Iterator[str]:
    """The most pressing first."""
    if tilts := context.saved.tilts:
        yield f"Tilts to clear on the way out: {', '.join(tilts)}."
    if doubtful := len(context.payouts.doubtful):
        yield f"{plural(doubtful, 'payout')} in doubt: correct the count under Coins."
    yield from warnings(context).values()
    if claims := len(context.payouts.book.owing(Method.CLAIM)):
        yield f"{plural(claims, 'claim')} waiting: see Hand pay under Coins."
    if context.saved.meters.hopper_level < 0:
        yield "Record the hopper's refill, or count it, under Coins."


def _attend_page(context: Context) -> Page:
    lines = [
        line for code in context.saved.tilts[:3] for line in (f"{code}: {MEANINGS[code].trouble}", MEANINGS[code].cure)
    ]
    if owing := context.payouts.book.owing(Method.HOPPER, Method.HAND):
        counted = plural(sum(each.in_tray for each in owing), "coin")
        lines.append(f"Counted out so far: {counted}. Still owed: {context.payouts.owed:,}.")
    return Page("Attendant", tuple(lines) or ("There are no tilts.",))


def _refuse_resume(context: Context) -> str:
    for code in context.saved.tilts:
        if code in context.tilts.conditions or code == Tilt.HANDPAY:
            return f"Not yet. {MEANINGS[code].cure}"
    return ""


def _resume(context: Context) -> None:
    for code in list(context.saved.tilts):
        context.tilts.clear(code, "The attendant cleared it.")


def _ask_volume(context: Context) -> None:
    def keep(volume: int) -> None:
        context.house_rules.change({"sound.volume": str(volume)}, "menu")

    context.ask(Number("Volume", 1, 10, (1,), zero="Mute"), context.config.sound.volume, keep)


def _turn_key(context: Context) -> None:
    context.presentation.cut_short(context.now)
    reset_tests(context)


def _way_out(context: Context) -> str:
    return ATTEND if context.saved.tilts else LOCKED


# fmt: off
TABLE = TransitionTable[Context](
    {SERVICE: _tonight_page, ATTEND: _attend_page},
    (
        Transition((Layer.VISIT,), "key", on=Signal.KEY, action=_turn_key, targets=(SERVICE,)),
        Transition((TILT,), "key", on=Signal.KEY, action=_turn_key, targets=(ATTEND,)),
        Transition((Layer.SERVICE,), "key", on=Signal.KEY, action=_turn_key, targets=(LOCKED,)),
        Transition((Layer.SERVICE,), "write failed", on=Signal.BOOKS_UNWRITABLE, targets=(LOCKED,)),
        Transition((Layer.SERVICE,), "read failed", on=Signal.BOOKS_UNREADABLE, targets=(ATTEND,)),
        Transition((ATTEND,), "resume", button=1, label="Clear and resume", action=_resume, targets=(LOCKED,),
                   refusal=_refuse_resume),
        handpay_row((ATTEND,), 2),
        correct_row((ATTEND,), 4),
        Transition((ATTEND,), "service", button=5, label="Service menu", targets=(SERVICE,)),
        Transition((ATTEND,), "exit", button=6, label="Exit", targets=(LOCKED,)),
        Transition((SERVICE,), "meters", button=1, label="Meters", targets=(METERS,)),
        Transition((SERVICE,), "history", button=2, label="Rounds and log", targets=(RECALL,)),
        Transition((SERVICE,), "coins", button=3, label="Coins", targets=(COINS,)),
        Transition((SERVICE,), "tests", button=4, label="Tests", targets=(TESTS,)),
        Transition((SERVICE,), "volume", button=ANY_FREE, label="Volume", action=_ask_volume),
        Transition((SERVICE,), "changed", button=ANY_FREE, label="Changed settings", targets=(CHANGED,)),
        Transition((SERVICE,), "exit", button=6, label="Exit", action=_way_out, targets=(LOCKED, ATTEND)),
    ),
)
# fmt: on
