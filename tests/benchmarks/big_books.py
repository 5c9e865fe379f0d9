"""Times ten years of books: their migration from format 2, the audit, a backup and the takings.

Run `python -m tests.benchmarks.big_books [ROUNDS]` on Linux. The default needs 2 GB of temporary space.
"""

import json
import resource
import sqlite3
import sys
import time
import zlib
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from firmware.money.audit import audit, read_books
from firmware.money.books import Books
from firmware.money.copies import write_copy
from firmware.money.folder import Folder
from firmware.money.guard import APPLICATION_ID
from firmware.money.migrations.tables import SCRIPTS
from firmware.money.takings import takings

NOW, TEN_YEARS = 1_950_000_000, 3650 * 86_400


def write_format_2(path, rounds):
    """Each round is a coin that is staked and lost, at one of five games."""
    numbered = f"""
        WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {rounds}),
        times AS (SELECT n, {NOW - TEN_YEARS} + n * {TEN_YEARS} / {rounds} AS at FROM numbers)
    """
    state = json.dumps({"meters": {"lifetime": {"coin_in": rounds * 100, "stake": rounds * 100, "rounds": rounds}}})
    path.mkdir()
    with closing(sqlite3.connect(path / "books.sqlite")) as books, books:
        books.executescript(f"""
            PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 2; {"".join(SCRIPTS)}
            INSERT INTO identity VALUES (randomblob(8));
            {numbered} INSERT INTO entries SELECT NULL, n, at, 'coin_in', 'acceptor', 'game', 100 FROM times;
            {numbered} INSERT INTO entries SELECT NULL, n, at, 'stake', 'game', 'house', 100 FROM times;
            {numbered} INSERT INTO rounds
                SELECT n, n, at, 'game' || (n % 5), '', '', 100, 100, -100, -7.5, 9e4, 'Reels: 1 2 3' FROM times;
            {numbered} INSERT INTO steps SELECT n / 20, n % 20, n, at, 'round', -100, 100, 0, n FROM times;
        """)
        books.execute("INSERT INTO state VALUES (1, 'real', ?, ?, ?)", (rounds, state, zlib.crc32(state.encode())))


def seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def read_takings(path):
    with read_books(Folder(path)) as books:
        takings(books, NOW)


def peak_mib():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main(scratch, rounds):
    big, empty = scratch / "big", scratch / "empty"
    write_format_2(big, rounds)
    Books(empty, "real", time.time).close()
    before = peak_mib()
    print(f"Migration: {seconds(lambda: Books(big, 'real', time.time).close()):.1f} s of processor time")
    print(f"Peak memory: {before:.0f} MiB before it, {peak_mib():.0f} MiB after")
    print(f"Size: {Folder(big).books.stat().st_size / 1e6:.0f} MB")
    for path in (big, empty):
        times = [seconds(partial(read_takings, path)) for _ in range(50)]
        print(f"Takings, {path.name}: {1000 * median(times):.2f} ms")
    with read_books(Folder(big)) as books:
        print(f"Audit: {seconds(lambda: audit(books)):.1f} s")
        print(f"Checked copy: {seconds(lambda: write_copy(books, scratch / 'copy.sqlite')):.1f} s")
    print(f"Peak memory: {peak_mib():.0f} MiB")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 1_800_000)
