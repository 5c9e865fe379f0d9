"""The screen that waits for slow work, while the cabinet goes on watching its coins."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from firmware.cabinet.jobs import Job
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens
from firmware.controller.states import Layer, Signal
from firmware.controller.view import Page
from firmware.errors import MoesError
from firmware.words.errors import error_line

WORKING = "service.working"
LONGEST_ERROR = 200


class Waiting:
    """Shows "One moment" until a job is done, and then goes back to the screen that asked for it."""

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self.job: Job | None = None
        self._advice = self._came_from = ""
        self._then: Callable[[Any], str | None] = lambda _: None

    def wait(self, job: Job | None, advice: str, then: Callable[[Any], str | None] = lambda _: None) -> None:
        """Opens the screen. `then` gets the job's result, and may name another screen to go on to."""
        self.job, self._advice, self._then = job, advice, then
        self._dialogue.signal(Signal.JOB)

    def wait_for(self, work: Callable[[], Future[Any]], then: Callable[[Any], str | None]) -> None:
        """Begins work on the stick that changes nothing in the books, and so needs no command, and waits for it."""
        job = Job(work)
        job.begin()
        self.wait(job, self._dialogue.words.say("Leave the stick in."), then)

    def screens(self, *ends: str) -> Screens:
        """`ends` are the screens that may ask for a job, or follow one."""
        rows = (
            Row((Layer.SERVICE,), "slow work", on=Signal.JOB, action=self._remember_screen, targets=(WORKING,)),
            Row((WORKING,), "done", after=0.1, action=self._look, targets=(WORKING, *ends)),
        )
        return Screens({WORKING: lambda: Page(self._dialogue.words.say("One moment"), (self._advice,))}, rows)

    def _remember_screen(self) -> None:
        self._came_from = self._dialogue.state.service

    def _look(self) -> str:
        assert self.job
        if not self.job.is_done:
            return WORKING
        try:
            result = self.job.result()
        except MoesError as error:
            self._dialogue.notify(error_line(error, self._dialogue.words)[:LONGEST_ERROR])
            return self._came_from
        return self._then(result) or self._came_from
