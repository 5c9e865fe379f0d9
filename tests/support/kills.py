"""Kills the real cabinet's process at random, while its ccTalk devices live on across a pseudo-terminal.

Run as a module, this is the process that gets killed: `moes run`'s own loop, with a visitor at its buttons.
"""

import json
import os
import random
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import accumulate, groupby
from pathlib import Path

from firmware.controller.settings import load_config
from firmware.money.database import connect
from firmware.runtime.real import RealCabinet
from firmware.runtime.real_time import RealTime
from hal.drivers.cctalk.port import open_port
from hal.drivers.pi import Wires
from sim.cabinet import VirtualCabinet
from tests.support.bridge import Bridge
from tests.support.visitor import CASH, ROOT, NoLab

CONFIG = load_config(None, [*CASH, "slots.triple=6", "slots.stake=3", "blackjack.enabled=false"])


def kill_repeatedly(folder, kills, seed):
    """Raises AssertionError unless the devices' own counts come out exactly. Returns what happened."""
    rng, devices, shown, totals = random.Random(seed), VirtualCabinet(CONFIG), [], Counter()
    with closing(Bridge(devices, folder / "adapter")) as line:

        def insert_coins(most):
            with line.lock:
                for _ in range(rng.randint(0, most)):
                    if devices.acceptor.accepting:
                        devices.insert_coin()

        for _ in range(kills):
            process, awake, reader = start(folder, rng.randrange(10**9), shown)
            try:
                # One in ten dies while it is still starting.
                if rng.random() < 0.1:
                    awake.wait(rng.uniform(0.1, 0.6))
                else:
                    assert awake.wait(60), "the cabinet never showed a view"
                    for _ in range(rng.randint(0, 12)):
                        reader.join(rng.uniform(0.1, 0.3))
                        insert_coins(1)
                assert process.poll() is None, "the cabinet ended by itself"
            finally:
                process.kill()
                process.wait()
            totals.update({"kills": 1, "kills with the hopper running": int(devices.hopper.running)})
            insert_coins(2)
            reader.join()
        process, _, reader = start(folder, "leave", shown)
        try:
            assert process.wait(120) == 0
        finally:
            process.kill()
        reader.join()
    judge(folder, devices, shown, totals)
    return totals


def start(folder, visitor, shown):
    command = [sys.executable, "-m", __name__, str(folder), str(visitor)]
    process, awake = subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT), threading.Event()

    def read():
        with process.stdout:
            for line in process.stdout:
                shown.append(json.loads(line))
                awake.set()

    reader = threading.Thread(target=read)
    reader.start()
    return process, awake, reader


def judge(folder, devices, shown, totals):
    with closing(connect(folder / "books/books.sqlite")) as books:
        nets = [net for (net,) in books.execute("SELECT net FROM rounds ORDER BY number")]
        moves = books.execute("SELECT cents * ((target = 'game') - (source = 'game')) FROM entries ORDER BY seq")
        balances = list(accumulate((cents for (cents,) in moves), initial=0))
        doubts = books.execute("SELECT coins, facts FROM log WHERE kind = 'doubt'").fetchall()
    # The acceptor remembers five coins. More than that between two commits are lost unshown, and must be flagged.
    overflowed = sum(coins for coins, facts in doubts if "events_lost" in facts)
    totals["coins pushed out of the acceptor's buffer, flagged"] = overflowed
    due = devices.coins_taken - overflowed + sum(nets) / 100
    assert devices.bowl.tray == due, f"{due} coins were due and {devices.bowl.tray} were paid. Doubts: {doubts}"
    on_screen = [balance for balance, _ in groupby(game for game, _ in shown if game is not None)]
    assert is_subsequence(on_screen, balances), "a balance was shown that the books never held"
    outcomes = [net for (net, _), _ in groupby(outcome for _, outcome in shown if outcome)]
    assert is_subsequence(outcomes, nets), "a round was undone or redrawn"
    totals.update({"coins in": devices.coins_taken, "coins out": devices.bowl.tray, "rounds": len(nets)})


def is_subsequence(part, whole):
    rest = iter(whole)
    return all(each in rest for each in part)


def be_killed(folder, visitor):
    panel, clock, rng = VirtualCabinet(CONFIG), RealTime(), random.Random(visitor)
    began, views = time.monotonic(), []

    def on_view(view):
        views[:] = [view]
        outcome = view.outcome and (view.outcome.net, view.outcome.at)
        # A spinning screen holds back a win that the books already have.
        print(json.dumps([None if view.motion else view.balances.game, outcome]), flush=True)

    def turn_the_panels_clock():
        panel.clock.advance(time.monotonic() - began - panel.clock.now())
        clock.call_later(0.005, turn_the_panels_clock)

    def act():
        clock.call_later(0.3, act)
        for view in views[:1]:
            if view.state == "tilt" and "new-books" in view.page.lines[-1]:
                panel.key.tap()
            elif view.state.startswith("service"):
                way_on = "resume" if "resume" in view.options else "exit"
                panel.buttons[[key and key.id for key in view.keys].index(way_on)].tap()
            elif view.state == "tilt" and not view.page.lines[-1].endswith("-link"):
                print(*view.page.lines, file=sys.stderr)
                os._exit(1)
            elif visitor == "leave":
                if view.state == "goodbye" and not view.balances.game and time.monotonic() - began > 2:
                    cabinet.stop()
                elif "leave" in view.options:
                    panel.buttons[3].tap()
            elif view.motion or ("play" in view.options and rng.random() < 0.4):
                panel.lever.tap()
            elif view.balances.game >= 400:
                panel.buttons[3].tap()

    wires = Wires(panel.header, partial(open_port, str(folder / "adapter")), open_spi=panel.header.open_spi)
    cabinet = RealCabinet(
        CONFIG, folder / "books", wires, open_monitor=None, on_view=on_view, clock=clock, advisor=NoLab()
    )
    clock.call_later(0, turn_the_panels_clock)
    clock.call_later(0.3, act)
    cabinet.run()


if __name__ == "__main__":
    be_killed(Path(sys.argv[1]), sys.argv[2])
