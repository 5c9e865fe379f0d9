"""The socket of a real cabinet, to which systemd's own unit for the page connects."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from firmware.controller.loop import Loop
from firmware.runtime.phone.answers import Answers
from firmware.runtime.phone.listener import address_in, listening

log = logging.getLogger(__name__)


@contextmanager
def answering_the_page(loop: Loop) -> Iterator[None]:
    """The cabinet plays on without a socket, if it cannot have one."""
    address = address_in(Path(os.environ.get("RUNTIME_DIRECTORY", loop.books.folder.path)))
    with ExitStack() as opened:
        try:
            opened.enter_context(listening(address, Answers(lambda: loop).answer))
        except OSError as error:
            log.warning("The owner's page cannot reach the cabinet at %s: %s", address, error)
        yield
