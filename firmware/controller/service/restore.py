"""Choosing a backup and restoring it, from the service menu or from the Locked screen."""

from collections.abc import Callable
from functools import partial

import msgspec

from firmware.cabinet.host import BackupFacts, Host
from firmware.cabinet.restored import cents_for_visitors
from firmware.cabinet.saved import Saved
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens, back_row
from firmware.controller.service.waiting import Waiting
from firmware.controller.view import Page, Table
from firmware.money.backups import Whose
from firmware.money.ledger import Count
from firmware.text import printable
from firmware.words import phrase

BACKUP = "service.backup"


class RestoreScreens:
    """Fetches the newest good backup, and shows what restoring it would change.

    `restore` asks whatever must be asked, and does it. Books that cannot be read have no `present`.
    """

    def __init__(
        self, dialogue: Dialogue, host: Host, waiting: Waiting, present: Saved | None, restore: Callable[[], None]
    ) -> None:
        self._dialogue, self._host, self._waiting = dialogue, host, waiting
        self._present, self._restore = present, restore
        self._backup: BackupFacts | None = None
        self._skipped = 0

    def screens(self, menu: str, button: int) -> Screens:
        """`menu` is the screen that offers the restore, on that button."""
        rows = (
            Row((menu,), "restore", button=button, label=phrase("Restore a backup"), action=partial(self._fetch, 0)),
            Row((BACKUP,), "older", button=1, label=phrase("An older one"), action=self._fetch_older, targets=(menu,)),
            Row((BACKUP,), "ok", button=3, label=phrase("Restore it"), action=self._restore),
            back_row((BACKUP,), menu),
        )
        return Screens({BACKUP: self._page}, rows)

    def _fetch_older(self) -> None:
        self._fetch(self._skipped + 1)

    def _fetch(self, skip: int) -> None:
        def show(backup: BackupFacts) -> str:
            self._backup, self._skipped = backup, skip
            return BACKUP

        self._waiting.wait_for(partial(self._host.fetch_backup, skip), show)

    def _page(self) -> Page:
        assert self._backup
        words, backup = self._dialogue.words, self._backup
        made = words.time(backup.made) if backup.made else words.say("an unknown date")
        source = phrase("From the stick, as of {time}.") if backup.on_stick else phrase("From the card, as of {time}.")
        lines = [words.say(source, time=made)]
        saved = msgspec.json.decode(backup.state, type=Saved)
        if backup.whose is Whose.OTHER:
            other = phrase("These are other books, of {bar}: another cabinet's, or this one's old card.")
            lines.append(words.say(other, bar=printable(saved.owner.bar.name)))
        if backup.passed_over:
            lines.append(words.say("Newer ones that cannot be used: {count}.", count=backup.passed_over))
        names = phrase("Rounds"), phrase("Held for visitors"), phrase("In the hopper"), phrase("Changed settings")
        now = self._figures(self._present) if self._present else ("?",) * len(names)
        rows = tuple(zip(map(words.say, names), now, self._figures(saved), strict=True))
        table = Table(rows, ("", words.say("Now"), words.say("The backup")))
        return Page(words.say("Restore this backup?"), tuple(lines), table)

    def _figures(self, saved: Saved) -> tuple[str, ...]:
        words, meters = self._dialogue.words, saved.meters
        return (
            words.number(meters.total(Count.ROUNDS)),
            words.money(cents_for_visitors(saved)),
            words.coins(meters.hopper_level),
            words.number(len(saved.owner.changes)),
        )
