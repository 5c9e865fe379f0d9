import csv
import io
import json
import random
import time
from base64 import b64decode
from contextlib import closing
from html.parser import HTMLParser
from math import sqrt

import msgspec
import pytest

from firmware.cabinet.saved import Saved
from firmware.money.audit import read_books
from firmware.money.books import Books
from firmware.money.folder import Folder
from firmware.money.ledger import Count, Ledger, Movement, RoundRecord
from firmware.owner.report.figures import CURVE_POINTS, Day, gather
from firmware.owner.report.tables import listings
from tests.support.platforms import posix_only
from tests.support.visitor import run_moes

NOON = 1_800_014_400  # 2027-01-15, UTC
DAY = 86_400
NAMES = ["=1+1", "<b>x</b>", "[red]AMY[/red]", "\x1b[2JBOB", "@SUM(A1)", "a;=1+1;", 'ZOË, "Z"']


@pytest.fixture(autouse=True)
def in_greenwich(monkeypatch):
    """Windows cannot change its zone, but noon there is on the same day from Hawaii to Australia."""
    read_zone = getattr(time, "tzset", lambda: None)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        read_zone()
        yield
    read_zone()


def write_books(path, *commits):
    """Each commit is a time, and rounds of (game, player, net, expected_net, variance) at a dollar each."""
    saved, times = Saved(), iter([at for at, _ in commits])
    with closing(Books(path, "real", lambda: next(times))) as books:
        for _, rounds in commits:
            ledger = Ledger(saved.meters)
            for game, player, net, expected, variance in rounds:
                ledger.move(Movement.COIN_IN, 100)
                ledger.move(Movement.STAKE, 100)
                ledger.move(Movement.WIN, 100 + net)
                saved.meters.add(Count.ROUNDS, 1)
                number = saved.meters.total(Count.ROUNDS)
                ledger.journal.rounds.append(
                    RoundRecord(number, game, "", player, 100, 100, net, expected, variance, "")
                )
            books.commit(msgspec.json.encode(saved), ledger.journal)
    return path


def report_of(path):
    with read_books(Folder(path)) as books:
        return gather(books, NOON + 39 * DAY)[0]


def tosses(count, chance, variance=10_000.0):
    """An even-money game that the books believe to be fair."""
    draw = random.Random(1).random
    return [("toss", "", 100 if draw() < chance else -100, 0.0, variance) for _ in range(count)]


def test_it_agrees_with_a_visit_that_is_still_running(moes, tmp_path):
    moes("coin 10; rig reels 2 2 2; pull; rig reels 1 2 3; pull; fault jam 12; choose leave")
    report = report_of(tmp_path / "books")
    assert [(day.money_in, day.money_out, day.takings) for day in report.days] == [(1000, 1200, -200)]
    assert (report.cash_box, report.hopper_coins, report.owed) == (1000, -12, 800)
    assert (report.tilts_now, report.tilts) == (["hopper-jam"], {"hopper-jam": 1})
    (slots,) = report.games
    assert (slots.rounds, slots.wagered, slots.house_won, slots.verdict) == (2, 1000, -1000, "too few rounds")
    assert (slots.actual_percent, slots.theoretical_percent) == pytest.approx((200, 92.5))
    assert moes("attend").tray == 20


@pytest.mark.parametrize("variance", [10_000.0, None], ids=["known", "estimated"])
@pytest.mark.parametrize(("chance", "verdict"), [(0.5, "luck"), (0.55, "pays too much"), (0.45, "pays too little")])
def test_the_band_tells_luck_from_a_crooked_game(tmp_path, variance, chance, verdict):
    (game,) = report_of(write_books(tmp_path, (NOON, tosses(2500, chance, variance)))).games
    assert game.verdict == verdict
    assert game.band_percent == pytest.approx(3 * 100 / sqrt(2500))


def test_rounds_without_odds_count_in_the_takings_but_not_in_the_verdict(tmp_path):
    unknown = [("toss", "", 100, None, None)] * 500 + [("other", "", -100, None, None)]
    other, toss = report_of(write_books(tmp_path, (NOON, tosses(400, 0.5) + unknown))).games
    assert (toss.rounds, toss.judged_rounds, toss.verdict) == (900, 400, "luck")
    assert toss.house_won < -40_000
    assert (other.verdict, other.actual_percent, other.theoretical_percent) == ("no odds", 0, None)


def test_a_jumping_clock_mislabels_days_and_loses_nothing(tmp_path):
    times = (NOON, 5, NOON + 2 * DAY, NOON - DAY, 2**62, -1, NOON)
    report = report_of(write_books(tmp_path, *((at, tosses(1, 0)) for at in times)))
    assert report.days == [
        Day("2027-01-15", 200, 0, 200),
        Day("no date", 300, 0, 300),
        Day("2027-01-17", 100, 0, 100),
        Day("2027-01-14", 100, 0, 100),
    ]
    assert sum(each.rounds for each in report.days_by_game) == 7
    assert report.clock_jumped


@posix_only
def test_days_end_at_local_midnight(tmp_path, monkeypatch):
    monkeypatch.setenv("TZ", "NPT-5:45")
    time.tzset()
    midnight = NOON + 6 * 3600 + 15 * 60
    report = report_of(write_books(tmp_path, (midnight - 1, tosses(1, 0)), (midnight, tosses(1, 0))))
    assert [day.day for day in report.days] == ["2027-01-15", "2027-01-16"]
    assert not report.clock_jumped


def test_long_books_give_short_tables_and_curves(tmp_path):
    write_books(tmp_path, *((NOON + day * DAY, tosses(100, 0.5)) for day in range(40)))
    with read_books(Folder(tmp_path)) as books:
        report, curves = gather(books, NOON + 39 * DAY)
    assert len(curves["toss", ""]) <= CURVE_POINTS
    assert curves["toss", ""][-1][:2] == (4000, report.games[0].house_won)
    lengths = {listing.title: len(listing.rows) for listing in listings(report)}
    assert (lengths["Takings by night"], lengths["Takings by day"]) == (14, 40)
    assert "Takings by day" not in [listing.title for listing in listings(report, 14)]


@pytest.fixture
def named(tmp_path):
    return "--data", write_books(tmp_path / "books", (NOON, [("tenzi", name, -100, -5.0, 9e4) for name in NAMES]))


def test_names_stay_text_in_the_terminal(named):
    printed = run_moes("report", *named, FORCE_COLOR="1").stdout
    assert "[red]AMY[/red]" in printed
    assert "\x1b[2J" not in printed


def test_names_stay_text_in_a_spreadsheet_and_figures_stay_numbers(named, tmp_path):
    assert run_moes("report", "--csv", tmp_path / "r.csv", *named).returncode == 0
    rows = list(csv.reader(io.StringIO((tmp_path / "r.csv").read_text(encoding="utf-8-sig"))))
    players = {row[1]: row[4] for row in rows if row[:1] == ["Named players"]}
    assert players.keys() == {"'=1+1", "<b>x</b>", "[red]AMY[/red]", "[2JBOB", "'@SUM(A1)", "a;'=1+1;", 'ZOË, "Z"'}
    assert '"Named players","[2JBOB",1,1.00,-1.00' in (tmp_path / "r.csv").read_text(encoding="utf-8-sig")
    assert set(players.values()) == {"-1.00"}


def test_the_page_is_self_contained_and_names_stay_text(named):
    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)
            sources.extend(value for name, value in attributes if name in ("src", "href"))

        def handle_data(self, text):
            texts.append(text)

    tags, sources, texts = set(), [], []
    Reader().feed(run_moes("report", "--html", *named).stdout)
    assert "<b>x</b>" in texts
    assert not tags & {"b", "script", "link"}
    assert [b"<svg" in b64decode(each.removeprefix("data:image/svg+xml;base64,")) for each in sources] == [True] * 2


@pytest.mark.parametrize("form", ["--csv", "--html", "--json"])
def test_books_with_nothing_in_them_still_report(tmp_path, form):
    assert "hopper" in run_moes("report", form, "--data", write_books(tmp_path)).stdout


def test_the_json_has_cents(named):
    assert json.loads(run_moes("report", "--json", *named).stdout)["cash_box"] == 700


def test_a_slip_cannot_overwrite_the_books(named):
    assert run_moes("report", "--csv", named[1] / "books.sqlite", *named).returncode == 2
    assert report_of(named[1]).cash_box == 700


def test_missing_books_are_not_made(tmp_path):
    done = run_moes("report", "--data", tmp_path / "typo")
    assert (done.returncode, "no books" in done.stderr) == (1, True)
    assert not (tmp_path / "typo").exists()


def test_a_coin_that_was_counted_out_but_never_left_is_not_paid_out_twice(cabinet):
    moes = cabinet("hopper.driver=motor", "sim.hopper_model=cube")("coin 10; fault jam 3; choose leave; attend")
    done = run_moes("report", "--json", "--data", moes.simulation.loop.books.folder.path)
    assert (moes.meters.total(Count.COINS_SHORT), moes.tray) == (1, 10)
    assert sum(day["money_out"] for day in json.loads(done.stdout)["days"]) == 1000


def test_hand_pays_count_in_the_days_and_the_nights_takings(cabinet, tmp_path):
    cabinet("hopper.driver=claim")("coin 9; rig reels 1 2 3; pull; choose leave; key; choose coins; choose handpay")(
        "choose ok"
    )
    with read_books(Folder(tmp_path / "books")) as books:
        report = gather(books, 0)[0]
    assert [(day.money_in, day.money_out, day.takings) for day in report.days] == [(900, 400, 500)]
    assert report.opening == "This week the cabinet kept 5 coins."
    assert [(each.game, each.wagered, each.kept) for each in report.takings.games] == [("slots", 5, 5)]
    cabinet("hopper.driver=claim")("undo")
    with read_books(Folder(tmp_path / "books")) as books:
        report = gather(books, 0)[0]
    assert (report.days[0].takings, report.takings.this_week.kept) == (900, 9)


@pytest.mark.parametrize("form", [(), ("--html",), ("--json",)])
def test_every_form_opens_with_the_answer(tmp_path, form):
    write_books(tmp_path, (time.time(), tosses(3, 0)))
    assert "This week the cabinet kept 3 coins." in run_moes("report", *form, "--data", tmp_path).stdout[:2000]
