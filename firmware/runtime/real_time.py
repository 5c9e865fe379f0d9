"""The real clock, with a sleep that a device or a signal can end."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Protocol

from hal.drivers.clock import Clock, DeviceThread


class Time(Clock, Protocol):
    """The drivers' clock, and the main loop's sleep."""

    @property
    def alive(self) -> bool: ...

    def sleep(self, seconds: float) -> None:
        """Ends early if `wake` has been called since the last sleep."""

    def wake(self) -> None: ...

    def close(self) -> None: ...


class RealTime(DeviceThread):
    """The real clock, with the drivers on a thread of their own."""

    def __init__(self) -> None:
        super().__init__()
        # Unlike an Event, this may be rung from a signal handler.
        self._bell: SimpleQueue[None] = SimpleQueue()

    def sleep(self, seconds: float) -> None:
        with suppress(Empty):
            self._bell.get(timeout=max(0.0, seconds))
            while True:
                self._bell.get_nowait()

    def wake(self) -> None:
        self._bell.put(None)


@contextmanager
def stopped_by_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Calls `stop` on SIGTERM or Ctrl+C, in place of ending the program."""
    before = {each: signal.signal(each, lambda *_: stop()) for each in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
