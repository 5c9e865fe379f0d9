"""`moes`, in a process that also holds what `moes run` does: its modules, a screen, and the sound.

It first draws every view in the file that VIEWS names, so that the caches of pictures are as full as they get.
"""

import os
import pickle
from contextlib import suppress

import firmware.runtime.launch  # noqa: F401
from firmware.cli.main import main
from firmware.controller.settings import load_config
from firmware.lab import client
from firmware.runtime.front import full_screen


class WatchedLab(client.LabClient):
    """The lab as the real cabinet has it. A script's would wait for each answer, and play shorter trials."""

    def __init__(self, *arguments, **_):
        super().__init__(*arguments)


client.LabClient = WatchedLab
monitor = full_screen(load_config())
with open(os.environ["VIEWS"], "rb") as views, suppress(EOFError):
    while True:
        view = pickle.load(views)
        monitor.show(view, view.motion.start + view.motion.seconds / 2 if view.motion else 0)
main()
