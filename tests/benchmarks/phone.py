"""Holds the owner's page to its targets: python -m tests.benchmarks.phone [ROUNDS]

It needs Linux, Chromium and, for the default of ten years' rounds, 2 GB of temporary space.
"""

import json
import multiprocessing
import re
import shutil
import sqlite3
import sys
import time
import zlib
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Thread

from firmware.money.books import Books
from firmware.runtime.phone.simulated import serving_page
from hal.events import LeverPulled
from tests.benchmarks import big_books
from tests.support.phone import Phone, ScriptedCabinet, chromium, eventually, free_port, paired_page
from tests.support.visitor import NoLab, Visitor

PAGES = ("/", "/takings", "/visits", "/visits/{visit}", "/claims", "/collection", "/settings/slots", "/phones")
VISIT_ROUNDS, VISITS = 19, 20
REQUESTS_A_SECOND = 50


def write_ten_years(folder, rounds):
    """Books that end now, with a visit for each twenty rounds."""
    big_books.NOW = int(time.time())
    big_books.write_format_2(folder, rounds)
    with closing(sqlite3.connect(folder / "books.sqlite")) as books, books:
        books.execute(
            "INSERT INTO visits SELECT visit, max(commit_number), max(at), 'left', 19, 20, 0, 0, 20, -2000, 0, 0 "
            "FROM steps WHERE visit > 0 GROUP BY visit"
        )
        state = json.loads(books.execute("SELECT body FROM state").fetchone()[0])
        body = json.dumps(state | {"accounts": {"visit": {"number": rounds // 20 + 1}}})
        books.execute("UPDATE state SET kind = 'simulated', body = ?, crc = ?", (body, zlib.crc32(body.encode())))
    Books(folder, "simulated", time.time).close()


def page_times(folders):
    """Each page's median in ms, on each set of books by turns. A commit comes first, so that no answer is cached."""
    cabinets = [ScriptedCabinet(folder, "books.min_free_mb=1") for folder in folders]
    phones = [cabinet.pair() for cabinet in cabinets]
    times = {(page, phone): [] for page in PAGES for phone in phones}
    for cabinet in cabinets:
        cabinet(f"coin 100;{'rig reels 1 2 3;pull;' * VISIT_ROUNDS}choose leave;" + "coin 1;choose leave;" * VISITS)
    visits = {phone: int(re.search(r"Visit (\d+)", phone.text("/visits"))[1]) - VISITS for phone in phones}
    for _ in range(20):
        for cabinet, phone in zip(cabinets, phones, strict=True):
            cabinet("key;key")
            time.sleep(0.4)
            for page in PAGES:
                began = time.perf_counter()
                phone.get(page.format(visit=visits[phone])).raise_for_status()
                times[page, phone].append(1000 * (time.perf_counter() - began))
    status = Path(f"/proc/{cabinets[-1].page_process}/status").read_text()
    for cabinet in cabinets:
        cabinet.close()
    mebibytes = int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024
    return {page: [median(times[page, phone]) for phone in phones] for page in PAGES}, mebibytes


def tilt_times(folder):
    """The seconds from asking the simulator to open the door until Chromium shows the tilt."""
    with closing(ScriptedCabinet(folder)) as cabinet, chromium(shutil.which("chromium")) as browser:
        page, times = paired_page(browser, cabinet), []
        for trial in range(20):
            time.sleep(trial * 0.037)  # moves the tilt through the cycles of both polls
            began = time.perf_counter()
            cabinet("door open")
            page.wait_for_function("() => document.querySelector('.stopped')")
            times.append(time.perf_counter() - began)
            cabinet("door shut;attend")
            page.wait_for_function("() => !document.querySelector('.stopped')")
        return times


def flood(address, link, flooding, served):
    """Pairs, and then asks for every page in turn, at a steady rate, whenever it is told to."""
    phone = Phone(address)
    phone.get(link)
    eventually(lambda: phone.get("/api/status").status_code == 200)

    def get(page):
        if phone.get(page.format(visit=1)).is_success:
            with served.get_lock():
                served.value += 1

    due = 0
    for page in cycle(PAGES):
        flooding.wait()
        due = max(due + 1 / REQUESTS_A_SECOND, time.perf_counter())
        time.sleep(max(0, due - time.perf_counter()))
        Thread(target=get, args=(page,)).start()


def input_times(folder):
    """The ms from when a pull is due until it is committed, in quiet and in flood by turns, and the rate served."""
    settings = "phone.enabled=true", f"phone.port={free_port()}", "money.bankk=[1000000,1000000]"
    spawn = multiprocessing.get_context("spawn")
    flooding, served, flooded_seconds, times = spawn.Event(), spawn.Value("i"), 0, {False: [], True: []}
    with Visitor.arrive(folder, settings, 1, NoLab()) as moes, serving_page(moes.simulation) as address:
        simulation, link = moes.simulation, moes("coin 5;pull;choose leave;pair").phone_link
        client = spawn.Process(target=flood, args=(address, link, flooding, served), daemon=True)
        client.start()
        eventually(lambda: simulation.run_for(0) or moes.phone_link is None)
        moes("confirm;choose check;choose transfer;choose most;choose ok")
        for is_flood in (False, True) * 10:
            flooding.set() if is_flood else flooding.clear()
            began = time.perf_counter()
            for _ in range(30):
                simulation.rest()
                due = time.perf_counter() + 0.1
                time.sleep(0.1)
                simulation.loop.inbox.put(LeverPulled())
                simulation.loop.step()
                times[is_flood].append(1000 * (time.perf_counter() - due))
            flooded_seconds += time.perf_counter() - began if is_flood else 0
        client.kill()
    return times[False], times[True], served.value / flooded_seconds


def main(scratch, rounds):
    misses = []

    def report(line, is_met):
        print(line if is_met else f"{line}  MISSED", flush=True)
        if not is_met:
            misses.append(line)

    write_ten_years(scratch / "large", rounds)
    pages, mebibytes = page_times([scratch / "empty", scratch / "large"])
    for page, (empty, large) in pages.items():
        line = f"{page}: {large:.1f} ms with {rounds:,} rounds, {large / empty:.2f} times as long as with new books"
        report(line, large < 200 and large <= 1.5 * empty)
    report(f"The page's process, after serving those: {mebibytes:.1f} MiB resident", mebibytes < 50)
    tilts = tilt_times(scratch / "tilts")
    report(f"A tilt shows after {median(tilts):.2f} s, and at worst {max(tilts):.2f} s", max(tilts) < 1)
    quiet, busy, rate = input_times(scratch / "inputs")
    for name, figure in (("median", median), ("95th percentile", lambda times: quantiles(times, n=20)[-1])):
        line = f"Input, {name}: {figure(quiet):.2f} ms in quiet, {figure(busy):.2f} ms at {rate:.0f} pages a second"
        report(line, figure(busy) <= 1.2 * figure(quiet) and rate > 0.9 * REQUESTS_A_SECOND)
    return 1 if misses else 0


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 1_800_000))
