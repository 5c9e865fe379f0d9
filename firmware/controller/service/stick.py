"""The USB stick: copying to it, and restoring or loading settings from it."""

from functools import partial

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import Export, Restore
from firmware.cabinet.host import StickSettings
from firmware.config.changes import changes_towards
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens, back_row
from firmware.controller.service.clerk import Clerk
from firmware.controller.service.effects import ChangeDialogue
from firmware.controller.service.restore import RestoreScreens
from firmware.controller.service.waiting import WORKING, Waiting
from firmware.controller.states import SERVICE
from firmware.controller.view import Page
from firmware.text import printable
from firmware.words import phrase

STICK = "service.stick"


class StickScreens:
    """What an owner with no shell and no phone does with a stick."""

    def __init__(
        self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet, changes: ChangeDialogue, waiting: Waiting
    ) -> None:
        self._dialogue, self._clerk, self._cabinet = dialogue, clerk, cabinet
        self._changes, self._waiting = changes, waiting
        self._backups = RestoreScreens(dialogue, cabinet.host, waiting, cabinet.saved, self._ask_restore)

    # fmt: off
    def screens(self) -> Screens:
        here, needs_stick = (STICK,), partial(self._clerk.refusal, Export())
        backups = self._backups.screens(STICK, button=3)
        return Screens({STICK: self._page, **backups.pages}, (
            Row((SERVICE,), "stick", button=ANY_FREE, label=phrase("USB stick"), targets=here),
            Row(here, "export", button=1, label=phrase("Copy to the stick"), action=self.export, refusal=needs_stick),
            Row(here, "load", button=2, label=phrase("Load settings"), action=self._load, refusal=needs_stick),
            *backups.rows,
            Row(here, "look again", after=1.0),
            back_row(here, SERVICE),
        ))
    # fmt: on

    def export(self) -> None:
        words = self._dialogue.words

        def done(_result: None) -> None:
            self._cabinet.backup_watch.look(self._dialogue.now)
            self._dialogue.notify(words.say("Copied. You can take the stick out."))

        self._clerk.give(
            Export(), then=lambda: self._waiting.wait(self._cabinet.job, words.say("Leave the stick in."), done)
        )

    def _page(self) -> Page:
        words = self._dialogue.words
        if self._cabinet.host.has_stick():
            lines = [
                words.say("A stick is in."),
                words.say("Copy puts the report, a backup and the settings in its folder moes."),
            ]
        else:
            lines = [words.say("Plug in a stick that is formatted as FAT32 or exFAT.")]
        return Page(words.say("USB stick"), tuple(lines))

    def _load(self) -> None:
        self._waiting.wait_for(self._cabinet.host.read_settings, self._offer)

    def _offer(self, found: StickSettings) -> None:
        words, usual, name = self._dialogue.words, self._cabinet.house_rules.usual, printable(found.name)
        changes, left = changes_towards(usual, found.config)
        remark = ""
        if left:
            remark = words.say(
                "Not loaded, since only the file or Set-up can change them: {keys}.", keys=", ".join(left)[:80]
            )
        if changes:
            self._changes.confirm(words.say("Load {file}?", file=name), changes, "stick", remark)
        else:
            self._dialogue.notify(remark or words.say("{file} has the settings that are in force.", file=name))

    def _ask_restore(self) -> None:
        words = self._dialogue.words
        lines = (
            words.say("Rounds and settings go back. Credit, claims, the pool and jackpots carry over."),
            words.say("The present books are kept aside."),
        )

        def wait_for_the_restart() -> None:
            self._waiting.wait(self._cabinet.job, words.say("Restarting."), lambda _: WORKING)

        self._clerk.confirm(words.say("Restore and restart?"), lines, Restore(), then=wait_for_the_restart)
