"""The process that solves and simulates for the cabinet. Requests come on standard input."""

import logging
import os
import sys
from collections.abc import Iterator
from queue import Empty, SimpleQueue
from threading import Thread
from typing import BinaryIO

import msgspec

from firmware.errors import MoesError
from firmware.games.blackjack.advice import Trial
from firmware.lab.messages import Answer, Foresee, Reply, Request, Solve, StartTrial, TrialAnswer

log = logging.getLogger(__name__)

SECONDS_BETWEEN_FIGURES = 0.1
NIGHTS = 2_000


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    requests: SimpleQueue[Request] = SimpleQueue()
    # On Windows, a library that looks at standard input as it loads would wait for our read of it to end.
    source = open(os.dup(0), "rb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    Thread(target=_listen, args=(source, requests), daemon=True).start()
    figures: Iterator[TrialAnswer] = iter(())
    pause: float | None = None
    while True:
        try:
            request = requests.get(timeout=pause)
        except Empty:
            if answer := next(figures, None):
                _send(answer)
            else:
                pause = None
            continue
        if isinstance(request, Solve | Foresee):
            _send(_reply(request))
        elif isinstance(request, StartTrial):
            figures, pause = _figures(request), SECONDS_BETWEEN_FIGURES * request.watched
        else:
            figures = iter(())


def _listen(source: BinaryIO, requests: SimpleQueue[Request]) -> None:
    """Queues the requests. The input closes when the cabinet's process ends, however it does, and this ends too."""
    decoder: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)
    try:
        for line in source:
            requests.put(decoder.decode(line))
    finally:
        os._exit(0)


def _send(answer: Answer) -> None:
    try:
        sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        os._exit(0)


# The heavy imports wait until the priority is lowered.


def _reply(question: Solve | Foresee) -> Reply:
    try:
        if isinstance(question, Solve):
            from firmware.lab.solved import solution_for

            return Reply(question, solution_for(question.rules))
        from firmware.controller.settings import load_config
        from firmware.lab.night import forecast
        from firmware.lab.offers import house_of

        config = msgspec.json.decode(question.config, type=type(load_config()))
        return Reply(question, forecast=forecast(house_of(config), question.habits, NIGHTS))
    except Exception as error:
        return Reply(question, error=_explain(error))


def _figures(request: StartTrial) -> Iterator[TrialAnswer]:
    try:
        from firmware.lab.trial import play_trial

        for trial in play_trial(request):
            yield TrialAnswer(request.number, trial)
    except Exception as error:
        yield TrialAnswer(request.number, Trial(error=_explain(error)))


def _explain(error: Exception) -> str:
    if isinstance(error, MoesError):
        return str(error)
    log.error("The lab failed.", exc_info=error)
    return f"The lab failed with {type(error).__name__}. The log has the details."


if __name__ == "__main__":
    main()
