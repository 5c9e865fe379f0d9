"""A script on standard input, played while phones are being answered."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue

from firmware.runtime.simulated import SimulatedCabinet


def piped_lines(simulation: SimulatedCabinet, most_bytes: int) -> Iterator[str]:
    """Yields standard input's lines as they arrive. Meanwhile virtual time stands still, and phones are answered."""
    lines: Queue[bytes] = Queue(maxsize=100)

    def read() -> None:
        # Unbuffered, since Python cannot exit while a thread waits inside a buffered read.
        with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as stream:
            while line := stream.readline(most_bytes):
                lines.put(line)
        lines.put(b"")

    threading.Thread(target=read, daemon=True).start()
    while True:
        if simulation.loop.inbox.waiting:
            simulation.run_for(0)
        with suppress(Empty):
            if not (line := lines.get(timeout=0.01)):
                return
            yield line.decode("utf-8-sig", errors="replace").rstrip("\r\n")
