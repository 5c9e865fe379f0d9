"""Flips single bits in stored books, and counts what their readers make of each.

The judge reads every row with plain SQLite, and shares no code with the checksums.
Run `python -m tests.support.bit_flips FLIPS [SEED]` for a long trial.
"""

import random
import shutil
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.errors import MoesError
from firmware.money.audit import audit, read_books
from firmware.money.folder import Folder
from firmware.owner.report.figures import gather
from tests.support.labs import SureLab
from tests.support.visitor import Visitor

SETTINGS = ("hopper.driver=claim",)
HISTORY = (
    "rig bankk 500; choose check; choose transfer; enter 40; rig reels 2 2 2; pull; coin 12; choose leave; "
    "coin 20; game tenzi dice=2 stake=5 name=ZOË; rig dice 1 1; pull; choose leave; "
    "key; choose coins; choose handpay; choose ok; key; coin 30; "
    "game blackjack bet=6; rig cards 10 9 10 8; pull; choose stand; rig cards 5 10 6 7; pull"
)
TABLES = ("state", "entries", "rounds", "log", "visits", "steps", "payouts", "nights")


def records(path):
    """Every value in the file, with its type. None if SQLite cannot read them."""
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            database.text_factory = bytes
            return repr([database.execute(f"SELECT * FROM {table}").fetchall() for table in TABLES])
    except (sqlite3.Error, UnicodeDecodeError, MemoryError):
        return None


def read_report(folder):
    with read_books(Folder(folder)) as books:
        audit(books)
        return gather(books, time.time())


def play(folder):
    with Visitor.arrive(folder, SETTINGS, 1, SureLab()) as moes:
        balances = moes.bankk, moes.game, moes.owed, moes.rounds
        if not moes.tilt:
            moes("key; choose history; press 1; press 1; press 5; key")
        return balances


def flip_bits(scratch, seed, flips):
    """Counts the flips by what the audit said and whether a record changed, and by whether the cabinet started."""
    whole, damaged, rng, verdicts = scratch / "whole", scratch / "damaged", random.Random(seed), Counter()
    with Visitor.arrive(whole, SETTINGS, 1, SureLab()) as moes:
        moes(HISTORY)
    stored = (whole / "books.sqlite").read_bytes()

    def read(reader, content):
        """None for a refusal, which must name the cure."""
        shutil.rmtree(damaged, ignore_errors=True)
        damaged.mkdir()
        (damaged / "books.sqlite").write_bytes(content)
        try:
            return reader(damaged)
        except MoesError as error:
            if "moes restore" not in str(error):
                raise
            return None

    def stored_records(folder):
        return records(folder / "books.sqlite")

    readers = (stored_records, read_report, play)
    right_records, right_report, right_balances = (read(reader, stored) for reader in readers)
    # Most of a small file is empty space.
    places = [at for at in range(len(stored)) if at < 100 or any(stored[at - 2 : at + 3])]
    for _ in range(flips):
        content, at, bit = bytearray(stored), rng.choice(places), rng.randrange(8)
        content[at] ^= 1 << bit
        try:
            found, report, balances = (read(reader, content) for reader in readers)
            assert balances in (None, right_balances)
        except Exception as error:
            error.add_note(f"after flipping bit {bit} of byte {at}")
            raise
        verdicts["started" if balances else "locked"] += 1
        if report is None:
            verdicts["noticed"] += 1
        else:
            verdicts["harmless" if (found, report) == (right_records, right_report) else "unnoticed"] += 1
    return verdicts


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        print(dict(flip_bits(Path(temporary), int(sys.argv[2]) if sys.argv[2:] else 1, int(sys.argv[1]))))
