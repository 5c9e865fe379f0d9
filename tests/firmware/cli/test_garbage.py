"""A cabinet runs for months, and each round leaves a little garbage that refers to itself."""

import subprocess
import sys

from tests.support.visitor import ROOT

LITTER_AFTER_A_START = """
import contextlib, weakref
from firmware.cli.main import main
with contextlib.suppress(SystemExit):
    main()
class Litter:
    def __init__(self):
        self.itself = self
left = weakref.WeakSet()
for _ in range(20_000):
    left.add(Litter())
print(len(left))
"""


def test_garbage_does_not_pile_up_after_the_start():
    command = [sys.executable, "-c", LITTER_AFTER_A_START, "wiring"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True)
    assert int(done.stdout.split()[-1]) < 3_000
