"""The measures that need `moes sim` in a process of its own."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE

from firmware.errors import MoesError
from firmware.owner.bench.rig import Figures, Rig, percentile
from firmware.runtime.window import OPENED

_STARTS = 7
_SETTLE_SECONDS = 10  # for the start, and the art that is drawn ahead
_ATTRACT_SECONDS = 32


def start(rig: Rig) -> Figures:
    """Starting the simulator..."""
    imports, first_frame = race(rig, ["-c", "import pygame, gpiozero"], sim_command(rig, "start"))
    return {"import_ms": imports, "start_ms": first_frame}


def attract(rig: Rig) -> Figures:
    """Watching attract mode..."""
    command = [sys.executable, *sim_command(rig, "attract")]
    with subprocess.Popen(command, env=_environment(rig), stdout=DEVNULL) as sim:
        try:
            time.sleep(_SETTLE_SECONDS)
            before, began = _cpu_seconds(sim.pid), time.monotonic()
            time.sleep(_ATTRACT_SECONDS)
            if sim.poll() is not None:
                raise MoesError(f"moes sim stopped with status {sim.returncode}. Run it by itself to see why.")
            share = (_cpu_seconds(sim.pid) - before) / (time.monotonic() - began)
            return {"attract_cpu_percent": round(100 * share, 1), "attract_mib": mebibytes(sim.pid, "VmHWM")}
        finally:
            sim.terminate()


def sim_command(rig: Rig, books: str) -> list[str]:
    settings = rig.folder / "defaults.toml"  # so that the owner's own file is not found
    settings.touch()
    options = ["--config", str(settings), "--set", rig.screen_setting, "--data", str(rig.folder / books)]
    return ["-m", "firmware", "sim", *options]


def race(rig: Rig, *commands: Sequence[str]) -> list[float]:
    """Returns the median milliseconds that Python takes over each, run by turns. The first turn only compiles."""
    turns = [[_seconds(rig, arguments) for arguments in commands] for _ in range(1 + _STARTS)]
    return [percentile(taken, 50) for taken in zip(*turns[1:], strict=True)]


def _seconds(rig: Rig, arguments: Sequence[str]) -> float:
    """Times a command until it ends, or says that it has shown its first frame."""
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], env=_environment(rig), stdout=PIPE, text=True) as process:
        opened = any(OPENED in line for line in process.stdout or ())
        if not opened and process.wait():
            raise MoesError(f"python {' '.join(arguments)} failed with status {process.returncode}.")
        taken = time.perf_counter() - began
        process.terminate()
    return taken


def mebibytes(pid: int, field: str) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return round(next(int(line.split()[1]) for line in lines if line.startswith(f"{field}:")) / 1024, 1)


def _environment(rig: Rig) -> dict[str, str]:
    """Returns an environment that keeps compiled modules, as they are in an installed copy."""
    kept = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(rig.folder / "compiled")}
    return os.environ | kept | {"PYTHONPATH": os.pathsep.join(sys.path)}


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
