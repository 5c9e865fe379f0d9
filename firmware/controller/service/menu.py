"""The service menu's front page, and the page that a turn of the key opens during a tilt."""

from firmware.controller.context import Context
from firmware.controller.machine import Table, Transition
from firmware.controller.questions import Number
from firmware.controller.service.checks import TESTS
from firmware.controller.service.coins import COINS, HANDPAY, refuse_handpay
from firmware.controller.service.records import METERS, RECALL
from firmware.controller.states import ATTEND, LOCKED, SERVICE
from firmware.controller.tilts import MEANINGS, Tilt, clear_tilt
from firmware.controller.view import Page
from firmware.text import dollars, plural


def _service_page(context: Context) -> Page:
    meters, tilts = context.saved.meters, context.saved.tilts
    unrecorded = " Record its refill under Coins." if meters.hopper_level < 0 else ""
    lines = (
        f"Hopper: {plural(meters.hopper_level, 'coin')} by the books.{unrecorded}",
        f"Cash box: {dollars(meters.cash_box)}.",
        f"Tilts to clear on the way out: {', '.join(tilts)}." if tilts else "There are no tilts.",
        "The visit in progress is kept. Turn the key again to go back to it.",
    )
    return Page("Service menu", lines)


def _attend_page(context: Context) -> Page:
    payment = context.saved.payment
    lines = [
        line for code in context.saved.tilts[:3] for line in (f"{code}: {MEANINGS[code].trouble}", MEANINGS[code].cure)
    ]
    if payment.owed:
        lines.append(f"Counted out so far: {plural(payment.paid, 'coin')}. Still owed: {payment.owed:,}.")
    return Page("Attendant", tuple(lines) or ("There are no tilts.",))


def _refuse_resume(context: Context) -> str:
    for code in context.saved.tilts:
        if code in context.conditions or code == Tilt.HANDPAY:
            return f"Not yet. {MEANINGS[code].cure}"
    return ""


def _resume(context: Context) -> None:
    for code in list(context.saved.tilts):
        clear_tilt(context, code, "The attendant cleared it.")


def _ask_volume(context: Context) -> None:
    def keep(volume: int) -> None:
        context.saved.volume = volume

    volume = context.config.sound.volume if context.saved.volume is None else context.saved.volume
    context.ask(Number("Volume", 1, 10, (1,), zero="Mute"), volume, keep)


# fmt: off
TABLE = Table(
    {SERVICE: _service_page, ATTEND: _attend_page, LOCKED: _service_page},
    (
        Transition((ATTEND,), "resume", (LOCKED,), _resume, "Clear and resume", 1, refusal=_refuse_resume),
        Transition((ATTEND,), "handpay", (HANDPAY,), label="Hand pay", button=2, refusal=refuse_handpay),
        Transition((ATTEND,), "service", (SERVICE,), label="Service menu", button=5),
        Transition((ATTEND,), "exit", (LOCKED,), label="Exit", button=6),
        Transition((SERVICE,), "meters", (METERS,), label="Meters", button=1),
        Transition((SERVICE,), "history", (RECALL,), label="Rounds and log", button=2),
        Transition((SERVICE,), "coins", (COINS,), label="Coins", button=3),
        Transition((SERVICE,), "tests", (TESTS,), label="Tests", button=4),
        Transition((SERVICE,), "volume", (), _ask_volume, "Volume", 5),
        Transition((SERVICE,), "exit", (LOCKED, ATTEND), lambda c: ATTEND if c.saved.tilts else LOCKED, "Exit", 6),
    ),
)
# fmt: on
