"""The page's process beside a simulated cabinet."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.errors import MoesError, UsageError
from firmware.runtime.phone.answers import Answers
from firmware.runtime.phone.listener import address_in, listening
from firmware.runtime.simulated import SimulatedCabinet
from firmware.words.phone import page_trouble

START_SECONDS, LAST_ALERTS_SECONDS = 60, 15


@contextmanager
def serving_page(simulation: SimulatedCabinet) -> Iterator[str]:
    """Serves the page on loopback while the block runs, and gives its address, or "" if the menu has turned it off."""
    folder = simulation.loop.books.folder.path / "phone"
    # A socket's path may have only about a hundred characters, so it cannot lie beside the books.
    with TemporaryDirectory(prefix="moes-") as scratch:
        address = address_in(Path(scratch))
        command = [sys.executable, "-m", "firmware.phone", "--simulated", "--socket", address, "--folder", str(folder)]
        with listening(address, Answers(lambda: simulation.loop).answer):
            process = subprocess.Popen(command, stdin=subprocess.PIPE)
            try:
                yield _await_address(simulation, process)
            finally:
                with suppress(subprocess.TimeoutExpired):
                    process.communicate(timeout=LAST_ALERTS_SECONDS)  # it ends when its input does
                process.kill()
                process.wait()


def _await_address(simulation: SimulatedCabinet, process: "subprocess.Popen[bytes]") -> str:
    until = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < until:
        simulation.run_for(0)
        page = simulation.loop.overview.server
        if page.trouble:
            raise UsageError(page_trouble(page.trouble, simulation.view.words))
        if page.address or not simulation.loop.overview.settings.phone.enabled:
            return page.address
        time.sleep(0.02)
    raise MoesError("The owner's page did not start.")
