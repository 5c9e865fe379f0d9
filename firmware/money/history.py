"""Looks back through the books: rounds, the log and visits."""

import sqlite3
from typing import NamedTuple, TypeVar

import msgspec

from firmware.money import nights, schema
from firmware.money.cashier import Accounts
from firmware.money.database import DATABASE_ERRORS, damage
from firmware.money.folder import Folder
from firmware.money.ledger import Note, RoundRecord
from firmware.money.nights import Night
from firmware.money.records import PayoutRecord, VisitRecord, VisitStep

# The first half is the index's own condition.
TROUBLES = "kind NOT IN ('start', 'leave') AND kind != 'audit'"

Record = TypeVar("Record", bound=msgspec.Struct)


class PastVisit(NamedTuple):
    """A visit, with its payout as that stands now."""

    at: int | None  # when it ended
    record: VisitRecord
    payout: PayoutRecord | None

    @property
    def coins_out(self) -> int:
        """A visit with no payout on record was paid in full."""
        return self.payout.coins_out if self.payout else self.record.coins_due


class History:
    """The committed books, read a few rows at a time. Each record comes with the time of its commit."""

    def __init__(self, database: sqlite3.Connection, folder: Folder) -> None:
        self._database, self._folder = database, folder

    def round(self, number: int) -> tuple[int, RoundRecord] | None:
        return next(iter(self.read(RoundRecord, "rounds WHERE number = ?", number)), None)

    def troubles(self, skip: int, most: int) -> list[tuple[int, Note]]:
        """Tilts, doubts and what the attendant did, newest first."""
        return self.read(Note, f"log WHERE {TROUBLES} ORDER BY seq DESC LIMIT ? OFFSET ?", most, skip)

    def audit_trail(self, skip: int, most: int) -> list[tuple[int, Note]]:
        """Starts, key turns, doors, and changes of the settings, the program and the clock, newest first."""
        return self.read(Note, "log WHERE kind IN ('start', 'audit') ORDER BY seq DESC LIMIT ? OFFSET ?", most, skip)

    def visits(self, accounts: Accounts, skip: int, most: int) -> list[PastVisit]:
        """Newest first, from the one in progress if money has moved in it."""
        current = [] if accounts.visit.is_empty else [PastVisit(None, accounts.visit, None)]
        rows = self.read(VisitRecord, "visits ORDER BY number DESC LIMIT ? OFFSET ?", most, max(0, skip - len(current)))
        ended = [PastVisit(at, record, self._payout_of(record.number, accounts)) for at, record in rows]
        return (current[skip:] + ended)[:most]

    def visit(self, accounts: Accounts, number: int) -> PastVisit | None:
        if number == accounts.visit.number:
            return None if accounts.visit.is_empty else PastVisit(None, accounts.visit, None)
        for at, record in self.read(VisitRecord, "visits WHERE number = ?", number):
            return PastVisit(at, record, self._payout_of(number, accounts))
        return None

    def steps(self, visit: int, skip: int, most: int) -> list[tuple[int, VisitStep]]:
        return self.read(VisitStep, "steps WHERE visit = ? AND step > ? ORDER BY step LIMIT ?", visit, skip, most)

    def last_written(self) -> int:
        """The time of the latest entry or line of the log, or 0."""
        query = "SELECT commit_number, at FROM {} ORDER BY seq DESC LIMIT 1"
        latest = (row for table in ("entries", "log") for row in self._database.execute(query.format(table)))
        return int(max(latest, default=(0, 0))[1])

    def nights(self, first: int, last: int) -> list[Night]:
        try:
            return list(nights.read(self._database, "WHERE night BETWEEN ? AND ? ORDER BY night", (first, last)))
        except DATABASE_ERRORS as error:
            raise damage(error, self._folder) from None

    def read(self, kind: type[Record], source: str, *values: int | str) -> list[tuple[int, Record]]:
        """The records in `source`, which is a table and any clauses. Raises BooksError for a row that is damaged."""
        table, _, clauses = source.partition(" ")
        try:
            rows = [schema.named(table, row) for row in schema.checked_rows(self._database, table, clauses, values)]
            return [(row["at"], msgspec.convert(row, kind, strict=False)) for row in rows]
        except (*DATABASE_ERRORS, msgspec.ValidationError) as error:
            raise damage(error, self._folder) from None

    def _payout_of(self, visit: int, accounts: Accounts) -> PayoutRecord | None:
        """An open one is in the saved state, which may be a few coins ahead of its latest row."""
        stored = self.read(PayoutRecord, "payouts WHERE visit = ? ORDER BY seq DESC LIMIT 1", visit)
        return next((each for each in accounts.payouts if each.visit == visit), stored[0][1] if stored else None)
