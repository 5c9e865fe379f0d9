"""The program, the clock, the power, and the self-test."""

from calendar import monthrange
from datetime import datetime
from functools import partial

from firmware.cabinet import commands
from firmware.cabinet.cabinet import Cabinet
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens, back_row
from firmware.controller.questions import Number
from firmware.controller.service.clerk import Clerk
from firmware.controller.service.waiting import WORKING, Waiting
from firmware.controller.states import SERVICE
from firmware.controller.view import Page, Table
from firmware.words import phrase

SYSTEM = "service.system"
_UNSET = datetime(2026, 1, 1, 12)


class SystemScreens:
    """What concerns the computer, and not the games or the coins."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet, waiting: Waiting) -> None:
        self._dialogue, self._clerk, self._cabinet, self._waiting = dialogue, clerk, cabinet, waiting

    # fmt: off
    def screens(self) -> Screens:
        here, clerk = (SYSTEM,), self._clerk
        return Screens({SYSTEM: self._page}, (
            Row((SERVICE,), "system", button=ANY_FREE, label=phrase("System"), targets=here),
            Row(here, "off", button=1, label=phrase("Switch off"), action=partial(self._ask_power, restart=False)),
            Row(here, "restart", button=2, label=phrase("Restart"), action=partial(self._ask_power, restart=True)),
            Row(here, "clock", button=3, label=phrase("Set the clock"), action=self.ask_clock),
            Row(here, "self-test", button=4, label=phrase("Self-test"),
                action=partial(clerk.give, commands.RunSelfTest())),
            Row(here, "accept", button=5, label=phrase("Accept the program"),
                action=partial(clerk.give, commands.AcceptProgram()), offered=self._has_program_changed),
            back_row(here, SERVICE),
        ))
    # fmt: on

    def ask_clock(self, parts: tuple[int, ...] = ()) -> None:
        """Asks for the year, the month and so on in turn, and then sets the clock. `parts` are those given so far."""
        words = self._dialogue.words
        last_day = monthrange(parts[0], parts[1])[1] if len(parts) > 1 else 31
        questions = (
            Number(words.say("Year"), commands.YEARS[0], commands.YEARS[-1]),
            Number(words.say("Month"), 1, 12),
            Number(words.say("Day"), 1, last_day),
            Number(words.say("Hour"), 0, 23),
            Number(words.say("Minute"), 0, 59),
        )
        if len(parts) < len(questions):
            question, now = questions[len(parts)], self._cabinet.host.local_time() or _UNSET
            start = min(question.high, now.timetuple()[len(parts)])
            self._dialogue.ask(question, start, lambda answer: self.ask_clock((*parts, answer)))
            return
        year, month, day, hour, minute = parts
        self._clerk.give(
            commands.SetClock(datetime(year, month, day, hour, minute)),
            then=lambda: self._waiting.wait(self._cabinet.job, words.say("Setting the clock.")),
        )

    def _has_program_changed(self) -> bool:
        return self._cabinet.saved.owner.program_changed

    def _page(self) -> Page:
        words, host = self._dialogue.words, self._cabinet.host
        rows = (
            (words.say("Version"), host.program.version),
            (words.say("Hash"), host.program.digest),
            (words.say("Clock"), words.time(host.local_time())),
        )
        lines = (words.say("The program has changed without an upgrade."),) if self._has_program_changed() else ()
        return Page(words.say("System"), lines, Table(rows))

    def _ask_power(self, restart: bool) -> None:
        words = self._dialogue.words
        if restart:
            title, advice = words.say("Restart?"), words.say("Restarting.")
        else:
            title, advice = (
                words.say("Switch off?"),
                words.say("Wait until the screen is dark before you pull the plug."),
            )
        lines = (words.say("The visit in progress is kept."),) if self._cabinet.saved.in_visit else ()

        def wait_for_the_end() -> None:
            self._waiting.wait(self._cabinet.job, advice, lambda _: WORKING)

        self._clerk.confirm(title, lines, commands.SwitchOff(restart), then=wait_for_the_end)
