"""Books as version 1 wrote them. Never make these files again: every later release must open them whole.

recorded.json holds the steps that made each, what version 0.1 showed on opening it, and what it went on to pay.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from operator import itemgetter

import pytest
from msgspec.structs import astuple

from firmware.money.audit import audit, read_books
from firmware.money.folder import Folder
from firmware.money.ledger import Count, Movement
from firmware.money.migrations import format1
from firmware.money.migrations.tables import SCRIPTS
from firmware.money.purse import Purse
from firmware.money.records import Method, Mode, PayoutRecord
from tests.support.visitor import ROOT, run_moes

FIXTURES = ROOT / "tests/fixtures/books-v1"
RECORDED = json.loads((FIXTURES / "recorded.json").read_text(encoding="utf-8"))
# Coins no longer share a balance with play money: they wait for its round, or take its prize and end it.
UNMIXED = {"mid-double": {"game": 4000, "leave_pays": 20}, "mixed": {"game": 3500, "bankk": 0}}


@pytest.fixture
def reopen(cabinet, tmp_path):
    def copy_and_open(name, *settings):
        shutil.copytree(FIXTURES / name, tmp_path / "books")
        moes = cabinet(*settings)
        with read_books(moes.simulation.loop.books.folder) as snapshot:
            audit(snapshot)
        return moes

    return copy_and_open


def test_a_split_hand_goes_on_with_the_same_shoe(reopen):
    moes = reopen("mid-hand")
    assert (moes.bankk, moes.game, moes.rounds, moes.simulation.view.balances.leave_coins) == (30000, 22770, 4, 30)
    assert "Dealer: 6♥ K♣ A♦" in moes("choose double; choose stand").text
    assert moes.last == {"game": "blackjack", "net": -1000}


def test_the_history_the_meters_the_scores_and_the_volume_are_all_there(reopen):
    moes = reopen("mid-hand")
    assert moes.query("SELECT game, player, net FROM rounds") == [
        ("slots", "", 3000),
        ("tenzi", "ZOË", 0),
        ("tenzi", "PLAYER", 3270),
        ("blackjack", "", 1500),
    ]
    assert (moes.meters.total(Movement.WIN), moes.meters.total(Count.TILTS), moes.meters.hopper_level) == (
        10270,
        1,
        470,
    )
    assert (moes.simulation.view.volume, moes.logged("tilt")) == (4, ["The coin hopper is jammed."])
    assert "ZOË" in moes("choose leave; game tenzi dice=2").text


def test_a_payout_of_fifty_with_eleven_in_the_tray_is_finished(reopen):
    moes = reopen("mid-payout")
    assert (moes.tray, moes.owed, moes.tilt) == (39, 0, None)


def facts(moes, names):
    unlisted = {
        "leave_pays": moes.simulation.view.balances.leave_coins,
        "by_hand": moes.meters.total(Count.COINS_HANDPAID),
    }
    return {name: unlisted[name] if name in unlisted else getattr(moes, name) for name in names}


@pytest.mark.parametrize("name", [name for name in RECORDED if name not in ("mid-spins", "lost-hand")])
def test_books_in_any_state_show_and_pay_what_the_release_did(reopen, name):
    recorded = RECORDED[name]
    moes = reopen(name, *recorded["settings"])
    shown = recorded["shown"] | UNMIXED.get(name, {})
    assert facts(moes, shown) == shown
    assert facts(moes(recorded["then"]), recorded["ended"]) == recorded["ended"]


def test_the_stake_of_a_hand_that_the_release_lost_is_given_back(reopen):
    moes = reopen("lost-hand", *RECORDED["lost-hand"]["settings"])
    assert moes.query("SELECT variant, wagered, net FROM rounds") == [("void", 10000, 0)]
    assert moes("choose leave").tray == 105


def test_a_run_of_spins_goes_on(tmp_path):
    recorded = RECORDED["mid-spins"]
    shutil.copytree(FIXTURES / "mid-spins", tmp_path / "books")
    done = run_moes("script", "-", "--seed", 1, "--data", tmp_path / "books", stdin="show\nchoose leave\nshow")
    opened, left = map(json.loads, done.stdout.splitlines())
    assert (opened["rounds"], left["tray"]) == (recorded["shown"]["rounds"], opened["game"] // 100)


def test_the_best_scores_are_kept(reopen):
    text = reopen("best-scores")("game tenzi dice=2").text
    assert 0 < text.index("ANN") < text.index("BOB")


@pytest.mark.parametrize(("name", "coins"), [("owing", 26), ("mixed", 35)])
def test_a_released_backup_is_restored_with_all_that_it_owed(cabinet, tmp_path, name, coins):
    (backup,) = (FIXTURES / name / "backups").iterdir()
    before = backup.read_bytes()
    assert json.loads(run_moes("restore", backup, "--json", "--data", tmp_path / "books").stdout)["held_coins"] == coins
    moes = cabinet()
    assert (moes.tilt, moes.owed, backup.read_bytes()) == ("books-restored", coins, before)


def visits_in(folder):
    with read_books(Folder(folder)) as books:
        audit(books)
        return [(*astuple(each.record)[:7], each.coins_out) for each in books.history.visits(books.accounts, 0, 9)]


def test_the_old_visits_are_listed_the_same_before_and_after_the_migration(cabinet, tmp_path):
    shutil.copytree(FIXTURES / "best-scores", tmp_path / "books")
    visits = [
        (4, "unknown", 0, 0, 0, 10000, 1, 30),
        (3, "unknown", 0, 6, 0, 0, 1, 7),
        (2, "unknown", 0, 0, 0, 0, 1, 0),
        (1, "unknown", 0, 0, 0, 0, 1, 0),
    ]
    assert visits_in(tmp_path / "books") == visits
    assert (tmp_path / "books/books.sqlite").read_bytes() == (FIXTURES / "best-scores/books.sqlite").read_bytes()
    cabinet()("coin; choose leave")
    assert visits_in(tmp_path / "books") == [(5, "left", 2, 1, 0, 0, 0, 1), *visits]


def test_the_pool_does_not_limit_a_visit_that_began_before_it(reopen):
    moes = reopen("big-win", "money.prize_cap=1000", "money.gift_pool=20", "money.gift_per_hour=0")
    assert (moes("choose leave").tray, moes.win_30().leave_pays) == (300, 20)


def test_a_released_run_of_spins_ends_if_its_game_has_been_switched_off(reopen):
    assert reopen("mid-spins", "slots.enabled=false", "slots.triple=100")("wait 20").rounds == 2


@pytest.mark.parametrize(
    ("name", "purse", "payout", "lost"),
    [
        ("mid-double", Purse(Mode.FREE, 4000, 6000, 10000, waiting=2000), None, 0),
        ("mid-insurance", Purse(Mode.COINS, 1000, 2000), None, 0),
        ("mid-tenzi", Purse(Mode.FREE, 9000, 1000, 10000), None, 0),
        ("lost-stake", Purse(Mode.COINS, 300), None, 10000),
        ("owing", Purse(), PayoutRecord(1, 1, 100, 30, counted=4, owed_cents=2600), 0),
        ("doubtful", Purse(), PayoutRecord(1, 1, 100, 10, counted=10, doubtful=True), 0),
        ("handpay", Purse(), PayoutRecord(1, 1, 100, 10, Method.HAND, owed_cents=1000), 0),
    ],
)
def test_the_balance_becomes_a_purse_and_the_payment_a_payout(tmp_path, name, purse, payout, lost):
    shutil.copytree(FIXTURES / name, tmp_path / "books")
    with read_books(Folder(tmp_path / "books")) as books:
        found, dropped = books.accounts, books.meters.total(Movement.STAKE_DROPPED)
    assert (found.purse, found.payouts, dropped) == (purse, [payout] * bool(payout), lost)


@pytest.mark.parametrize("ended", [0, 3, 100, 105])
def test_the_old_rows_go_to_the_visit_whose_leave_came_with_them_or_next(ended):
    """Visit N puts in a 25-cent coin, and its Leave finishes a round that wins N cents."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(SCRIPTS[0])
        for visit in range(1, ended + 2):
            first, last = 2 * visit - 2, 2 * visit - 1
            database.execute("INSERT INTO entries VALUES (NULL, ?, 0, 'coin_in', '', '', 25)", (first,))
            database.execute("INSERT INTO rounds VALUES (NULL, ?, 0, '', '', '', 0, 0, ?, 0, 0, '')", (last, visit))
            if visit <= ended:
                database.execute("INSERT INTO entries VALUES (NULL, ?, 0, 'cash_out', '', '', 50)", (last,))
                database.execute("INSERT INTO log VALUES (NULL, ?, 0, 'leave', '', 2, '')", (last,))
        state = {"meters": {"lifetime": {"visits": ended}}, "payment": {"doubtful": ended > 0}}
        visits = format1.ended_visits(database, state)
        format1.upgrade_state(state, database)
    totals = itemgetter("number", "coins_in", "rounds", "net")
    assert [totals(each) for _, each in visits] == [(number, 1, 1, number) for number in range(ended, 0, -1)[:100]]
    assert totals(state["accounts"]["visit"]) == (ended + 1, 1, 1, ended + 1)
    assert [each["coin_value"] for each in state["accounts"]["payouts"]] == ([25] if ended else [])
