"""However a command ends, one line names the cause."""

import subprocess
import sys

import pytest

from tests.support.platforms import linux_only, posix_only
from tests.support.visitor import ROOT, run_moes

ESCAPE = "a\x1b]0;title\x07\x9bb"
CTRL_C_ON_IMPORT = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Finger:
    def find_spec(self, name, *_):
        if name == {module!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise {becomes}
sys.meta_path.insert(0, Finger())
from firmware.cli.main import main
main()
"""


def in_shell(line):
    command = ["/bin/sh", "-c", f'"$0" -m firmware {line}', sys.executable]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=240, check=False)


@linux_only
@pytest.mark.parametrize("command", ["--help", "init -", "wiring", "wiring --json", "console </dev/null"])
def test_a_full_disk_behind_standard_output_is_named(command):
    done = in_shell(f"{command} >/dev/full")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "standard output: No space left on device" in done.stderr


@linux_only
def test_an_error_that_cannot_be_told_keeps_its_exit_status():
    assert in_shell("wiring --set no=such 2>/dev/full").returncode == 2
    assert in_shell("wiring --set no=such 2>&-").returncode == 2


@posix_only
@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("script - <&-", 2, "standard input: it is closed"),
        ("script - 0>/dev/null", 2, "standard input: it is closed"),
        ("wiring --boot >&-", 1, "standard output: it is closed"),
    ],
)
def test_a_closed_stream_is_named(line, status, cause):
    done = in_shell(line)
    assert (done.returncode, len(done.stderr.splitlines())) == (status, 1)
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("module", "becomes"),
    [("logging", "KeyboardInterrupt"), ("typer", "ImportError"), ("firmware.owner.wiring.table", "KeyboardInterrupt")],
)
def test_ctrl_c_during_the_start_is_one_line(module, becomes):
    program = CTRL_C_ON_IMPORT.format(module=module, becomes=becomes)
    done = subprocess.run([sys.executable, "-c", program, "wiring"], capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (130, "moes: Interrupted.\n")


@pytest.mark.parametrize(
    "arguments", [("script", ESCAPE), ("wiring", "--config", ESCAPE), ("report", "--data", ESCAPE), ("wiring", ESCAPE)]
)
def test_an_escape_in_a_path_is_shown_as_text(arguments):
    done = run_moes(*arguments)
    assert done.returncode
    assert "]0;title" in done.stderr
    assert not set("\x1b\x07\x9b") & set(done.stdout + done.stderr)
