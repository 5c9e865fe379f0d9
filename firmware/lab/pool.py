"""Spreads calls over threads, processes or a Dask cluster. Answers come back in the order of the calls."""

import asyncio
import logging
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import contextmanager
from threading import Thread
from typing import Any, TypeVar

from firmware.errors import MoesError, UsageError
from firmware.text import printable, quoted

T = TypeVar("T")

CLUSTER_SECONDS = 10  # to reach the scheduler, and again for a worker to join it


class WorkerPool:
    """Workers that share calls. Without an executor, the caller does the work itself."""

    def __init__(
        self, executor: Executor | None = None, size: int = 1, is_up: Callable[[], bool] = lambda: True
    ) -> None:
        self._executor, self.size, self._is_up = executor, size, is_up

    def map(self, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """Yields each call's answer. Only a few are ever in flight, so memory does not grow with their number."""
        if not self._executor:
            yield from (function(*arguments) for arguments in calls)
            return
        pending: deque[Future[T]] = deque()
        try:
            for arguments in calls:
                pending.append(self._executor.submit(function, *arguments))
                if len(pending) > 4 * self.size:
                    yield self._answer(pending.popleft())
            while pending:
                yield self._answer(pending.popleft())
        finally:
            for future in pending:
                future.cancel()

    def _answer(self, future: Future[T]) -> T:
        # Dask never settles a call that was made just as the scheduler went away.
        while not future.done():
            if not self._is_up():
                raise ConnectionError("the scheduler went away")
            wait([future], timeout=1)
        return future.result()


def local_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_pool(workers: int, processes: bool) -> Iterator[WorkerPool]:
    """Workers on this machine. Threads do for the kernel, which releases the GIL; Python code needs processes."""
    if workers == 1:
        yield WorkerPool()
        return
    executor = (
        ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
        if processes
        else ThreadPoolExecutor(workers)
    )
    try:
        yield WorkerPool(executor, workers)
    except BrokenExecutor:
        raise MoesError("A worker process died. Run again with --workers 1 to see why.") from None
    finally:
        executor.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Ends without a traceback on Ctrl-C, and does not outlive a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


@contextmanager
def cluster_pool(address: str) -> Iterator[WorkerPool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UsageError("--scheduler needs Dask. Install it with: pip install 'moes-cabinet[cluster]'") from None
    # These log tracebacks for faults that are explained below.
    for chatty in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(chatty).setLevel(logging.CRITICAL)
    try:
        asyncio.run(_try_connecting(address))
        client = Client(address, timeout=CLUSTER_SECONDS, set_as_default=False)
    except (ValueError, TypeError):
        raise UsageError(f"--scheduler {quoted(address)} is not an address such as tcp://HOST:8786.") from None
    except OSError:
        raise MoesError(f"No Dask scheduler answers at {quoted(address)}. Start one: dask scheduler") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_SECONDS)
        except TimeoutError:
            raise MoesError("The scheduler has no workers. Start some: dask worker ADDRESS") from None
        try:
            threads = sum(client.nthreads().values())
            yield WorkerPool(client.get_executor(pure=False), threads, lambda: client.status == "running")
        except (OSError, ImportError, RuntimeError, KilledWorker, CancelledError) as error:
            raise MoesError(
                f"The cluster failed: {printable(str(error)[:200]) or type(error).__name__}. "
                "Check that it is still up, and that every machine has this version of moes-cabinet."
            ) from None


async def _try_connecting(address: str) -> None:
    """Tries an address without a Client, which would hang for 20 s at exit if it failed to connect."""
    from distributed.comm import connect

    await (await connect(address, timeout=CLUSTER_SECONDS)).close()
