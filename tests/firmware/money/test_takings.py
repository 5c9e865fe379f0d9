from contextlib import closing
from datetime import date, datetime

import msgspec
import pytest

from firmware.money.audit import audit, read_books
from firmware.money.books import Books
from firmware.money.folder import BooksError, Folder
from firmware.money.ledger import Entry, Journal, Ledger, Meters, Movement
from firmware.money.takings import takings
from firmware.words import Words
from firmware.words.takings import opening

WEDNESDAY = datetime(2027, 3, 3, 22)


def write(path, *evenings, cash=False):
    """Each evening is a time, the cents that a coin is worth, the coins that came in, and those paid out."""
    ledger, times = Ledger(Meters()), iter(time.timestamp() for time, *_ in evenings)
    with closing(Books(path, "real", lambda: next(times))) as books:
        for _, value, taken, paid in evenings:
            ledger.journal = Journal()
            ledger.move(Movement.COIN_IN, taken * value)
            ledger.move(Movement.FORFEIT, taken * value)
            ledger.move(Movement.OVERPAID, paid * value)
            state = {"meters": ledger.meters, "cash": cash, "terms": {"money": {"coin_value": value}}}
            books.commit(msgspec.json.encode(state), ledger.journal)
    return Folder(path)


def takings_of(folder, now=WEDNESDAY):
    with read_books(folder) as books:
        audit(books)
        return takings(books, now.timestamp())


def kept(periods):
    return [(each.start, each.kept) for each in periods]


def test_the_small_hours_belong_to_the_night_the_week_and_the_month_before(tmp_path):
    sunday_night, monday_night = datetime(2027, 3, 1, 2), datetime(2027, 3, 1, 20)
    found = takings_of(write(tmp_path, (sunday_night, 100, 7, 0), (monday_night, 100, 30, 10), (WEDNESDAY, 100, 1, 4)))
    assert [each.kept for each in found.nights] == [-3, 0, 20, 7]
    assert kept(found.weeks) == [(date(2027, 3, 1), 17), (date(2027, 2, 22), 7)]
    assert kept(found.months) == [(date(2027, 3, 1), 17), (date(2027, 2, 1), 7)]


def test_tokens_are_counted_at_the_value_that_they_had(tmp_path):
    assert takings_of(write(tmp_path, (WEDNESDAY, 100, 10, 2), (WEDNESDAY, 25, 10, 0))).this_week.kept == 18


def test_takings_under_a_wrong_clock_are_listed_apart(tmp_path):
    evenings = (datetime(1999, 1, 1), 100, 3, 0), (datetime(2040, 1, 1), 100, 4, 0), (WEDNESDAY, 100, 5, 0)
    found = takings_of(write(tmp_path, *evenings))
    assert (found.undated.kept, kept(found.months)) == (7, [(date(2027, 3, 1), 5)])


def test_old_books_list_a_year_at_most(tmp_path):
    found = takings_of(write(tmp_path, *((datetime(year, 4, 1, 20), 100, 1, 0) for year in range(2021, 2027))))
    assert (len(found.nights), len(found.weeks), len(found.months)) == (14, 12, 12)
    assert kept(found.months)[-1] == (date(2026, 4, 1), 1)


@pytest.mark.parametrize(
    ("taken", "paid", "cash", "sentence"),
    [
        (500, 88, False, "This week the cabinet kept 412 coins."),
        (3, 4, False, "This week the cabinet paid out 1 coin more than it took."),
        (5, 0, True, "This week the cabinet kept $2.50."),
        (0, 0, False, "This week the cabinet has taken nothing and paid nothing."),
    ],
)
def test_the_opening(tmp_path, taken, paid, cash, sentence):
    assert opening(takings_of(write(tmp_path, (WEDNESDAY, 50, taken, paid), cash=cash)), Words()) == sentence


def test_the_audit_adds_up_the_nights(tmp_path):
    with closing(Books(tmp_path, "real", float)) as books:
        meters = {"lifetime": {"coin_in": 100, "forfeit": 100}}
        entries = [Entry(Movement.COIN_IN, 100), Entry(Movement.FORFEIT, 100)]
        books.commit(msgspec.json.encode({"meters": meters}), Journal(entries))
        books._database.execute("DELETE FROM nights")
    with pytest.raises(BooksError, match="nights' takings come to 0"):
        takings_of(Folder(tmp_path))
