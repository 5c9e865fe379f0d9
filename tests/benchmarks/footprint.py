"""Whether the cabinet and its lab worker fit in a Pi Zero 2 W: python -m tests.benchmarks.footprint [SETTING ...]

Every screen is drawn, every blackjack table is solved and the Strategy lab is run: first with empty caches, and then
with full ones, as the installer leaves them. Only the second is held to the limit.
The two processes' peaks are added, so shared pages count twice.
"""

import os
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import firmware.runtime.launch  # noqa: F401  All that `moes run` loads.
from firmware.controller.flows.blackjack.settings import dealt_variants
from firmware.controller.settings import load_config
from firmware.lab.client import LabClient
from firmware.owner.bench.processes import mebibytes
from firmware.runtime.front import full_screen
from tests.firmware.ui.tour import tour

LIMIT_MIB = 400


def main():
    config = load_config(None, sys.argv[1:])
    with TemporaryDirectory() as folder, closing(full_screen(config)) as monitor:
        for second, view in enumerate(tour(Path(folder))):
            monitor.show(view, view.motion.start + view.motion.seconds / 2 if view.motion else second)
        for caches in ("empty", "full"):
            with closing(LabClient(Path(folder, "cache"), blocking=True)) as lab:
                for rules in dealt_variants(config).values():
                    lab.solved(rules)
                    lab.start_trial(rules, lab.strategies, 1)
                    assert not lab.trial().error
                cabinet, worker = mebibytes(os.getpid(), "VmHWM"), mebibytes(lab._worker.pid, "VmHWM")
            print(f"{caches} caches: cabinet {cabinet:.0f} + worker {worker:.0f} = {cabinet + worker:.0f} MiB")
    return 0 if cabinet + worker <= LIMIT_MIB else 1


if __name__ == "__main__":
    sys.exit(main())
