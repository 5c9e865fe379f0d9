"""The program, the clock, the power, and the self-test."""

from calendar import monthrange
from datetime import datetime
from functools import partial

from firmware.controller.context import Context
from firmware.controller.machine import ANY_FREE, Transition, TransitionTable
from firmware.controller.questions import Confirm, Number
from firmware.controller.service import fairness
from firmware.controller.service.jobs import WORKING, start_job
from firmware.controller.states import SERVICE, Signal
from firmware.controller.view import Page, Table

SYSTEM = "service.system"
ROLLS = 6000
_UNSET = datetime(2026, 1, 1, 12)


def note_program(context: Context) -> None:
    state, (version, digest) = context.saved.owner, context.host.program
    if digest != state.digest:
        before = f"{state.version} ({state.digest})" if state.digest else "none on record"
        context.ledger.note("audit", "software", f"The program went from {before} to {version} ({digest}).")
        state.program_changed = version == state.version
    state.version, state.digest = version, digest


def _system_page(context: Context) -> Page:
    program, changed = context.host.program, context.saved.owner.program_changed
    rows = (
        ("Version", program.version),
        ("Hash", program.digest),
        ("Clock", context.words.time(context.host.local_time())),
    )
    return Page("System", ("The program has changed without an upgrade.",) * changed, Table(rows))


def _accept_program(context: Context) -> None:
    context.saved.owner.program_changed = False
    context.ledger.note("audit", "software", f"The attendant accepted the program {context.host.program.digest}.")


def _ask_clock(context: Context, parts: tuple[int, ...] = ()) -> None:
    was = context.host.local_time()
    last_day = monthrange(parts[0], parts[1])[1] if len(parts) > 1 else 31
    asked = (("Year", 2020, 2099), ("Month", 1, 12), ("Day", 1, last_day), ("Hour", 0, 23), ("Minute", 0, 59))
    if len(parts) < len(asked):
        title, low, high = asked[len(parts)]
        start = min(high, (was or _UNSET).timetuple()[len(parts)])
        context.ask(Number(title, low, high), start, lambda answer: _ask_clock(context, (*parts, answer)))
        return
    year, month, day, hour, minute = parts
    time = datetime(year, month, day, hour, minute)

    def done(_result: None) -> None:
        context.ledger.note(
            "audit", "clock", f"The menu set the clock from {context.words.time(was)} to {context.words.time(time)}."
        )
        context.house_rules.keep_time(context.host.local_time())

    start_job(context, "Setting the clock.", partial(context.host.set_clock, time), done, SYSTEM)
    context.navigation.signals.append(Signal.JOB)


def _ask_power(restart: bool, context: Context) -> None:
    def go(_answer: object) -> None:
        context.ledger.note("audit", "power", f"The attendant asked to {'restart' if restart else 'switch off'}.")
        advice = "Restarting." if restart else "Wait until the screen is dark before you pull the plug."
        start_job(context, advice, partial(context.host.power, restart), lambda _: WORKING, SYSTEM)
        context.navigation.signals.append(Signal.JOB)

    lines = ("The visit in progress is kept.",) * context.saved.in_visit
    title = "Restart?" if restart else "Switch off?"
    context.ask(Confirm(title, lambda: lines, refusal=context.refuse_while_paying), "yes", go)


def _self_test(context: Context) -> None:
    findings = fairness.examine([context.chance.between("self-test", 1, fairness.SIDES) for _ in range(ROLLS)])
    figures = ", ".join(f"{each.test.lower()} {each.figure:.2f}" for each in findings)
    verdict = (
        "passed" if all(each.passed for each in findings) else "FAILED. A fair one does so 1 time in 500: repeat it"
    )
    context.presentation.notice = f"The random source {verdict} ({ROLLS:,} rolls: {figures})."
    context.ledger.note("audit", "self-test", context.presentation.notice)


# fmt: off
TABLE = TransitionTable[Context](
    {SYSTEM: _system_page},
    (
        Transition((SERVICE,), "system", button=ANY_FREE, label="System", targets=(SYSTEM,)),
        Transition((SYSTEM,), "off", button=1, label="Switch off", action=partial(_ask_power, False)),
        Transition((SYSTEM,), "restart", button=2, label="Restart", action=partial(_ask_power, True)),
        Transition((SYSTEM,), "clock", button=3, label="Set the clock", action=_ask_clock),
        Transition((SYSTEM,), "self-test", button=4, label="Self-test", action=_self_test),
        Transition((SYSTEM,), "accept", button=5, label="Accept the program", action=_accept_program,
                   offered=lambda c: c.saved.owner.program_changed),
        Transition((SYSTEM,), "confirmed", on=Signal.JOB, targets=(WORKING,)),
        Transition((SYSTEM,), "back", button=6, label="Back", targets=(SERVICE,)),
    ),
)
# fmt: on
