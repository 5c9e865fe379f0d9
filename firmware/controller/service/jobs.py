"""Waiting for slow work of the host's, while the cabinet goes on watching its coins."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from firmware.controller.context import Context, Job
from firmware.controller.machine import Transition, TransitionTable
from firmware.controller.view import Page
from firmware.errors import MoesError
from firmware.words.errors import error_line

WORKING = "service.working"
LONGEST_ERROR = 200


def start_job(
    context: Context, advice: str, work: Callable[[], Future[Any]], then: Callable[[Any], str | None], back: str
) -> None:
    """`then` gets the result, and may name the next screen. Otherwise, and after an error, that is `back`."""
    context.job = job = Job(advice, then, back)
    context.after_commit.append(lambda: setattr(job, "future", work()))


def _job(context: Context) -> Job:
    assert context.job
    return context.job


def _look(context: Context) -> str:
    job = _job(context)
    if not (job.future and job.future.done()):
        return WORKING
    try:
        result = job.future.result()
    except MoesError as error:
        context.presentation.notice = error_line(error, context.words)[:LONGEST_ERROR]
        return job.back
    return job.then(result) or job.back


def table(*ends: str) -> TransitionTable[Context]:
    return TransitionTable(
        {WORKING: lambda context: Page("One moment", (_job(context).advice,))},
        (Transition((WORKING,), "done", after=0.1, action=_look, targets=(WORKING, *ends)),),
    )
