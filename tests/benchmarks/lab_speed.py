"""How fast the lab is: python tests/benchmarks/lab_speed.py [--peer COMMAND] [--earlier CHECKOUT]

COMMAND plays `classic` with basic strategy on one core. For each timed pass it prints a line of JSON with
`rounds` and `seconds`, leaving out its start-up. Our passes alternate with its runs, so both meet the same load.
CHECKOUT holds an earlier version, whose first run is timed beside ours.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

ROOT = Path(__file__).parents[2]
LAB = [sys.executable, "-c", "from firmware.cli.main import main; main()", "lab"]
COUNTED = "--strategy hi-lo --betting ramp"
OTHER_GAMES = {
    "a shuffle every round": "--rule cut_card=0",
    "martingale with a bankroll": "--betting martingale --bankroll 1000",
    "seven seats": "--strategy basic " * 7,
}


def whole_command(options, checkout=ROOT):
    """Its JSON, the seconds from start to exit, and its peak memory in MiB."""
    started = time.perf_counter()
    with subprocess.Popen([*LAB, *options.split(), "--json"], stdout=subprocess.PIPE, cwd=checkout) as process:
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return json.loads(output), time.perf_counter() - started, peak


def speed(played):
    return played["rounds"] / played["seconds"] / 1e6


def our_speed(options="", workers=1, rounds=10**8):
    return speed(whole_command(f"run --seed 1 --rounds {rounds} --workers {workers} {options}")[0])


def peer_speed(command):
    lines = subprocess.check_output(shlex.split(command), text=True).splitlines()
    return median(speed(json.loads(line)) for line in lines if line.startswith("{"))


def spread(speeds):
    return f"{median(speeds):.1f} M rounds/s ({min(speeds):.1f} to {max(speeds):.1f})"


def first_run(checkout=ROOT):
    """The seconds and MiB of a run with an empty cache."""
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, MOES_CACHE_DIR=empty):
        return whole_command("run", checkout)[1:]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--earlier", metavar="CHECKOUT")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    print(f"load at the start: {os.getloadavg()[0]:.2f} on {os.cpu_count()} cores")
    whole_command("run")  # fills our cache, and compiles the Python modules
    seconds, peak = first_run()
    print(f"first run: {seconds:.1f} s, {peak:.0f} MiB in its largest process")
    if arguments.earlier:
        earlier, _ = first_run(arguments.earlier)
        print(f"the earlier version's: {earlier:.1f} s; ours takes {seconds / earlier:.2f} of that")
    print("a later run: {1:.1f} s, {2:.0f} MiB".format(*whole_command("run")))
    flat, counted, limited, two, peer = [], [], [], [], []
    for _ in range(arguments.repeats):
        flat.append(our_speed())
        counted.append(our_speed(COUNTED))
        limited.append(our_speed(f"{COUNTED} --bankroll 1000"))
        two.append(our_speed(workers=2, rounds=2 * 10**8))
        if arguments.peer:
            peer.append(peer_speed(arguments.peer))
    print(f"the flat game: {spread(flat)}")
    if peer:
        print(f"the peer: {spread(peer)}; the flat game is {median(flat) / median(peer):.2f} times as fast")
    for label, speeds in (("hi-lo with a ramp", counted), ("the same with a bankroll", limited), ("two cores", two)):
        print(f"{label}: {spread(speeds)}, {median(speeds) / median(flat):.2f} times the flat game")
    for label, options in OTHER_GAMES.items():
        print(f"{label}: {our_speed(options, rounds=10**7):.1f} M rounds/s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        os.environ["MOES_CACHE_DIR"] = empty
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        main()
