"""Slow work that a command asks of the computer."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any


class Job:
    """One piece of slow work. It begins only once the command that asked for it is in the books."""

    def __init__(self, work: Callable[[], Future[Any]]) -> None:
        self._work = work
        self._future: Future[Any] | None = None

    def begin(self) -> None:
        self._future = self._future or self._work()

    @property
    def is_done(self) -> bool:
        return self._future is not None and self._future.done()

    def result(self) -> Any:
        """Returns what the finished work gave, or raises its MoesError."""
        assert self._future
        return self._future.result()
