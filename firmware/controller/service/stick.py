"""The USB stick: copying to it, and restoring or loading settings from it."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

import msgspec

from firmware.config.changes import as_file, changes_towards
from firmware.controller.context import Context
from firmware.controller.host import BackupFacts, StickSettings
from firmware.controller.machine import ANY_FREE, Transition, TransitionTable
from firmware.controller.questions import Confirm
from firmware.controller.saved import Saved
from firmware.controller.service.effects import confirm_changes
from firmware.controller.service.jobs import WORKING, start_job
from firmware.controller.states import SERVICE, Signal
from firmware.controller.view import Page, Table
from firmware.money.ledger import Account, Count
from firmware.text import dollars, plural, printable
from firmware.words import Words

STICK, BACKUP = "service.stick", "service.backup"


def _stick_page(context: Context) -> Page:
    if not context.host.has_stick():
        return Page("USB stick", ("Plug in a stick that is formatted as FAT32 or exFAT.",))
    return Page("USB stick", ("A stick is in.", "Copy puts the report, a backup and the settings in its folder moes."))


def _needs_stick(context: Context) -> str:
    return "" if context.host.has_stick() else "Plug in a USB stick first."


def _start(context: Context, work: Callable[[], Future[Any]], then: Callable[[Any], str | None]) -> None:
    start_job(context, "Leave the stick in.", work, then, STICK)


def _export(context: Context) -> None:
    def done(_result: None) -> None:
        context.presentation.notice = "Copied. You can take the stick out."

    context.ledger.note("audit", "export", "A copy to a USB stick was asked for.")
    usual = context.house_rules.usual
    _start(context, partial(context.host.export, as_file(usual), usual.bar.logo), done)


def _load(context: Context) -> None:
    def offer(found: StickSettings) -> None:
        usual, name = context.house_rules.usual, printable(found.name)
        changes, left = changes_towards(usual, found.config)
        remark = f"Not loaded, since only the file or Set-up can change them: {', '.join(left)[:80]}." if left else ""
        if changes:
            confirm_changes(context, f"Load {name}?", changes, "stick", remark)
        else:
            context.presentation.notice = remark or f"{name} has the settings that are in force."

    _start(context, context.host.read_settings, offer)


def _fetch(older: bool, context: Context) -> None:
    def show(backup: BackupFacts) -> str:
        context.browsing.backup, context.browsing.backups_skipped = backup, skip
        return BACKUP

    skip = context.browsing.backups_skipped + 1 if older else 0
    _start(context, partial(context.host.fetch_backup, skip), show)


def backup_page(backup: BackupFacts, now: Saved | None) -> Page:
    """What a restore would change. Books that cannot be read have no `now`."""

    def figures(saved: Saved) -> tuple[str, ...]:
        meters = saved.meters
        return (
            f"{meters.total(Count.ROUNDS):,}",
            dollars(meters.balance(Account.GAME) + meters.balance(Account.OWED)),
            plural(meters.hopper_level, "coin"),
            str(len(saved.owner.changes)),
        )

    then = figures(msgspec.json.decode(backup.state, type=Saved))
    names = ("Rounds", "Held for visitors", "In the hopper", "Changed settings")
    rows = tuple(zip(names, figures(now) if now else ("?",) * len(names), then, strict=True))
    made = Words().time(backup.made) if backup.made else "an unknown date"
    line = f"From the {'stick' if backup.on_stick else 'card'}, as of {made}."
    passed_over = (f"Newer ones that cannot be used: {backup.passed_over}.",) * bool(backup.passed_over)
    return Page("Restore this backup?", (line, *passed_over), Table(rows, ("", "Now", "The backup")))


def _backup_page(context: Context) -> Page:
    assert context.browsing.backup
    return backup_page(context.browsing.backup, context.saved)


def _ask_restore(context: Context) -> None:
    def restore(_answer: object) -> None:
        context.ledger.note("audit", "restore", "A restore was asked for.")
        start_job(context, "Restarting.", context.host.restore, lambda _: WORKING, STICK)
        context.navigation.signals.append(Signal.JOB)

    lines = ("All that has happened since the backup leaves the books.", "The present books are kept aside.")
    context.ask(Confirm("Restore and restart?", lambda: lines, refusal=context.refuse_while_paying), "yes", restore)


# fmt: off
TABLE = TransitionTable[Context](
    {STICK: _stick_page, BACKUP: _backup_page},
    (
        Transition((SERVICE,), "stick", button=ANY_FREE, label="USB stick", targets=(STICK,)),
        Transition((STICK,), "export", button=1, label="Copy to the stick", action=_export, targets=(WORKING,),
                   refusal=_needs_stick),
        Transition((STICK,), "load", button=2, label="Load settings", action=_load, targets=(WORKING,),
                   refusal=_needs_stick),
        Transition((STICK,), "restore", button=3, label="Restore a backup", action=partial(_fetch, False),
                   targets=(WORKING,)),
        Transition((STICK,), "look again", after=1.0),
        Transition((STICK,), "back", button=6, label="Back", targets=(SERVICE,)),
        Transition((BACKUP,), "older", button=1, label="An older one", action=partial(_fetch, True),
                   targets=(WORKING,)),
        Transition((BACKUP,), "ok", button=3, label="Restore it", action=_ask_restore),
        Transition((BACKUP,), "confirmed", on=Signal.JOB, targets=(WORKING,)),
        Transition((BACKUP,), "back", button=6, label="Back", targets=(STICK,)),
    ),
)
# fmt: on
