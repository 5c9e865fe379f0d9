"""The cabinet's way to the lab. It loads nothing heavy: a worker process solves and simulates."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Condition, Thread
from typing import IO, Any

import msgspec
from msgspec.structs import replace

from firmware.config.schema import Config
from firmware.errors import MoesError
from firmware.games.blackjack.advice import Trial
from firmware.games.blackjack.rules import Rules
from firmware.lab.cache import FOLDER_VARIABLE, cache_folder
from firmware.lab.experiment import STRATEGIES
from firmware.lab.messages import Answer, Foresee, Reply, Request, Solve, StartTrial, StopTrial, TrialAnswer
from firmware.lab.solution import Solution, essentials, stored_solution
from firmware.money.forecast import Forecast, Habits

log = logging.getLogger(__name__)

WORKER_COMMAND = (sys.executable, "-P", "-m", "firmware.lab.worker")
IDLE_SECONDS = 30.0  # after which the worker ends, to give its memory back
_FORECASTS_KEPT = 32


class LabClient:
    """The cabinet's Advisor. Unless it is `blocking`, no call waits: a thread does all the reading and writing."""

    strategies: Sequence[str] = STRATEGIES

    def __init__(self, cache_dir: Path | None = None, blocking: bool = False) -> None:
        self.version = 0  # rises with every answer
        self._folder, self._blocking = cache_dir or cache_folder(), blocking
        self._changed = Condition()
        self._replies: dict[Solve | Foresee, Reply | None] = {}  # None while awaited
        self._figures: dict[Hashable, Any] = {}  # None while awaited
        self._trial, self._trial_number = Trial(), 0
        self._requests: SimpleQueue[Request | None] = SimpleQueue()
        self._sender: Thread | None = None
        self._worker: subprocess.Popen[bytes] | None = None
        self._closed = False

    @property
    def busy(self) -> bool:
        with self._changed:
            return self._trial.running or None in self._replies.values()

    def solved(self, rules: Rules) -> Solution | None:
        reply = self._reply(Solve(essentials(rules)))
        if reply and reply.error and self._blocking:
            raise MoesError(f"The blackjack odds could not be worked out. {reply.error}")
        return reply.solution if reply else None

    def forecast(self, config: Config, habits: Habits) -> Forecast | None:
        """Asks about a night. The same settings and habits always give the same figures."""
        reply = self._reply(Foresee(msgspec.json.encode(config), habits))
        return reply.forecast if reply else None

    def work_out(self, function: Callable[[Any], Any], question: Hashable) -> Any:
        """Runs it in a thread, since it needs nothing that only the worker loads."""
        if self._blocking:
            return function(question)

        def answer() -> None:
            figure = function(question)
            with self._changed:
                self._figures[function, question] = figure
                self.version += 1

        with self._changed:
            if (function, question) not in self._figures:
                self._figures[function, question] = None
                Thread(target=answer, name="lab-figure", daemon=True).start()
            return self._figures[function, question]

    def start_trial(self, rules: Rules, strategies: Sequence[str], seed: int) -> None:
        with self._changed:
            self._trial, self._trial_number = Trial(running=True), self._trial_number + 1
            self._ask(StartTrial(self._trial_number, rules, tuple(strategies), seed, not self._blocking))

    def trial(self) -> Trial:
        with self._changed:
            if self._blocking:
                self._changed.wait_for(lambda: not self._trial.running)
            return self._trial

    def stop_trial(self) -> None:
        """Stops the trial, and keeps its figures so far."""
        with self._changed:
            if self._trial.running:
                self._trial, self._trial_number = replace(self._trial, running=False), self._trial_number + 1
                self._ask(StopTrial())

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._fail_pending("The lab is closed.")
            if self._worker:
                self._worker.kill()
        self._requests.put(None)
        if self._sender:
            self._sender.join()

    def _reply(self, question: Solve | Foresee) -> Reply | None:
        """The reply if it has come. A question is asked only once."""
        with self._changed:
            if question not in self._replies:
                forecasts = [each for each, reply in self._replies.items() if reply and isinstance(each, Foresee)]
                for old in forecasts[:-_FORECASTS_KEPT]:
                    del self._replies[old]
                self._replies[question] = None
                self._ask(question)
            if self._blocking:
                self._changed.wait_for(lambda: self._replies[question])
            return self._replies[question]

    def _ask(self, request: Request) -> None:
        if self._closed:
            self._fail_pending("The lab is closed.")
            return
        self._requests.put(request)
        if not self._sender:
            self._sender = Thread(target=self._send_requests, name="lab-sender", daemon=True)
            self._sender.start()

    def _send_requests(self) -> None:
        while (request := self._next_request()) and not self._closed:
            if isinstance(request, Solve) and (solution := stored_solution(request.rules, self._folder)):
                self._receive(Reply(request, solution))
                continue
            try:
                worker = self._worker or self._start_worker()
            except OSError as error:
                self._lose_worker(f"could not start ({error.strerror})")
                continue
            # If the worker has died, the thread that listens to it says so.
            with suppress(OSError, ValueError):
                assert worker.stdin
                worker.stdin.write(msgspec.json.encode(request) + b"\n")
                worker.stdin.flush()

    def _next_request(self) -> Request | None:
        """Waits for one, and ends the worker if it is idle meanwhile."""
        while self._worker:
            with suppress(Empty):
                return self._requests.get(timeout=IDLE_SECONDS)
            with self._changed:
                if (worker := self._worker) and not self.busy:
                    self._worker = None
                    worker.kill()
        return self._requests.get()

    def _start_worker(self) -> subprocess.Popen[bytes]:
        environment = {name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"} | {
            FOLDER_VARIABLE: str(self._folder),
            "PYTHONPATH": os.pathsep.join(sys.path),
            # The kernel's tables are large and mostly unused. These keep the unused pages out of a small Pi's memory.
            "MALLOC_MMAP_THRESHOLD_": "2000000",
            "NUMPY_MADVISE_HUGEPAGE": "0",
        }
        pipe = subprocess.PIPE
        # In a session of its own, Ctrl-C does not reach it. It ends when its input closes, however we end.
        worker = subprocess.Popen(WORKER_COMMAND, stdin=pipe, stdout=pipe, env=environment, start_new_session=True)
        with self._changed:
            self._worker = worker
            if self._closed:
                worker.kill()
        Thread(target=self._listen, args=(worker, worker.stdout), name="lab-listener", daemon=True).start()
        return worker

    def _listen(self, worker: subprocess.Popen[bytes], answers: IO[bytes]) -> None:
        decoder: msgspec.json.Decoder[Answer] = msgspec.json.Decoder(Answer)
        with suppress(OSError, msgspec.DecodeError), worker:
            try:
                for line in answers:
                    self._receive(decoder.decode(line))
            finally:
                worker.kill()
        status = worker.wait()
        with self._changed:
            if self._worker is worker:  # else it was ended for being idle
                self._lose_worker(f"stopped with status {status}")

    def _receive(self, answer: Answer) -> None:
        with self._changed:
            if isinstance(answer, Reply):
                self._replies[answer.question] = answer
            elif answer.number == self._trial_number:
                self._trial = answer.trial
            else:
                return
            self.version += 1
            self._changed.notify_all()

    def _lose_worker(self, how: str) -> None:
        """Fails what was asked. It is not asked again, so a dying worker is not restarted in a loop."""
        if not self._closed:
            log.warning("The lab's worker %s.", how)
        with self._changed:
            self._worker = None
            self._fail_pending(f"The lab's worker {how}. Try `moes lab solve` to see why.")

    def _fail_pending(self, error: str) -> None:
        for question in [question for question, reply in self._replies.items() if reply is None]:
            self._receive(Reply(question, error=error))
        if self._trial.running:
            self._receive(TrialAnswer(self._trial_number, replace(self._trial, running=False, error=error)))
