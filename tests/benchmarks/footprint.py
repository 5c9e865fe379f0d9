"""Whether all of the cabinet's processes fit a Pi Zero 2 W together: python -m tests.benchmarks.footprint

Every screen is drawn. Then the Strategy lab runs at each table, while a paired phone opens every page and download, and
alerts go to a server here. It rests once the lab's worker has ended. This is done with empty caches, and again
after `moes lab prepare`, which the installer runs with the cabinet stopped.

Memory is resident (RSS) and sampled. Each process's own pages are added up, and a file that several have mapped counts
once, at the most that any has of it. PSS would also share those files with whatever else runs on this computer.
"""

import os
import pickle
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

from firmware.controller.flows.blackjack.settings import dealt_variants
from firmware.controller.settings import load_config
from firmware.lab.client import IDLE_SECONDS
from tests.firmware.ui.tour import tour
from tests.support.phone import ScriptedCabinet, eventually
from tests.support.visitor import ROOT

PEAK_MIB, REST_MIB = 320, 170
SAMPLE_SECONDS = 0.05
MOST_PAGES = 60
MAPPING = re.compile(r"(?ms)^[0-9a-f]+-\S+ \S+ \S+ \S+ (\d+).*?^Rss: +(\d+).*?^Anonymous: +(\d+)")


class DrawingCabinet(ScriptedCabinet):
    module = "tests.benchmarks.drawing_cabinet"


class AlertServer(BaseHTTPRequestHandler):
    received = 0

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()
        AlertServer.received += 1

    def log_message(self, *_):
        pass


def descendants(pid):
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in children.read_text().split():
                yield child
                yield from descendants(child)


def resident():
    """The MiB of all our descendants together, and each one's own RSS by its module."""
    own, files, each = 0, Counter(), Counter()
    for pid in descendants(os.getpid()):
        with suppress(OSError, ValueError):
            command = Path(f"/proc/{pid}/cmdline").read_text().split("\0")
            name, mapped = command[command.index("-m") + 1], Counter()
            mappings = MAPPING.findall(Path(f"/proc/{pid}/smaps").read_text())
            if name in each and name == DrawingCabinet.module:
                continue  # a child between fork and exec, which shows its parent's pages
            for inode, kib, anonymous in mappings:
                own += int(anonymous)
                mapped[inode] += int(kib) - int(anonymous)
                each[name] += int(kib) / 1024
            files |= mapped
    return (own + files.total()) / 1024, each


@contextmanager
def sampling():
    samples, done = [], Event()

    def sample():
        while not done.wait(SAMPLE_SECONDS):
            samples.append(resident())

    sampler = Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        done.set()
        sampler.join()


def browse(phone):
    """Opens every page and download that links lead to, and returns how many."""
    paths = ["/"]
    for path in paths:
        page = phone.get(path)
        assert page.is_success, (path, page.status_code)
        time.sleep(0.02)  # the page turns away more than 100 requests a second
        links = re.findall(r'(?:href|src)="(/[^"#]*)', page.text) if "html" in page.headers["content-type"] else []
        paths += [link for link in dict.fromkeys(links) if link not in paths][: MOST_PAGES - len(paths)]
    return len(paths)


def use(cabinet):
    """Keeps the phone busy for as long as the lab is."""
    phone, labs_done, pages = cabinet.pair(), Event(), []

    def keep_browsing():
        while not (labs_done.is_set() and pages):
            pages.append(browse(phone))

    cabinet("coin 20; pull; choose leave; wait 60; coin 20")
    browsing = ThreadPoolExecutor(1).submit(keep_browsing)
    alerts_before = AlertServer.received
    try:
        for table in dealt_variants(load_config()):
            cabinet(f"game lab variant={table} first=basic second=hi-lo; pull")
            while "rounds played" not in (text := cabinet("wait 0.001")["text"]):
                assert "could not finish" not in text
                time.sleep(0.5)
            cabinet("choose back; choose back")
        cabinet("door open; wait 600")
        eventually(lambda: AlertServer.received > alerts_before)
    finally:
        labs_done.set()
        browsing.result()


def report(what, sample, limit):
    total, each = sample
    parts = ", ".join(f"{name.removeprefix('firmware.')} {mib:.0f}" for name, mib in each.items())
    print(
        f"{what}: {total:.0f} MiB, {'within' if total < limit else 'OVER'} {limit}. Each one's RSS: {parts}", flush=True
    )
    return total < limit


def main():
    server, fits = HTTPServer(("127.0.0.1", 0), AlertServer), []
    Thread(target=server.serve_forever, daemon=True).start()
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "views").write_bytes(b"".join(map(pickle.dumps, tour(folder))))
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
        os.environ.update(VIEWS=str(folder / "views"), MOES_CACHE_DIR=str(folder / "cache"))
        os.environ.update(re.findall(r"(MALLOC_\w+)=(\d+)", (ROOT / "systemd/moes.service").read_text()))
        for caches in ("empty", "full"):
            if caches == "full":
                subprocess.run([sys.executable, "-m", "firmware", "lab", "prepare"], check=True, capture_output=True)
            with sampling() as samples:
                cabinet = DrawingCabinet(folder / caches, f'alerts.urls=["json://127.0.0.1:{server.server_port}"]')
                use(cabinet)
            fits.append(report(f"Peak, {caches} caches", max(samples, key=lambda each: each[0]), PEAK_MIB))
            time.sleep(2 * IDLE_SECONDS + 5)
            fits.append(report("At rest afterwards", resident(), REST_MIB))
            cabinet.close()
    return 0 if all(fits) else 1


if __name__ == "__main__":
    sys.exit(main())
