"""A restore never pays by itself and never forgets a debt, and no copy of the books holds a secret."""

import re
import shutil
from functools import partial
from types import SimpleNamespace

import msgspec
import pytest

from firmware.cabinet.commands import ReleaseDebt
from firmware.cabinet.orders import Giver
from firmware.cabinet.phones import Phone
from firmware.cabinet.restored import after_restore
from firmware.controller.settings import load_config
from firmware.money import restore as restoring
from firmware.money.audit import audit, head_of, read_books, read_file
from firmware.money.backups import BackupStore, Whose, back_up
from firmware.money.copies import write_copy
from firmware.money.folder import Folder
from firmware.money.records import Method
from firmware.runtime import stick as stick_files
from tests.support.labs import SureLab
from tests.support.orders import give
from tests.support.visitor import CASH, ROOT, run_moes

CLAIMS, NO_KEY, PIN = "hopper.driver=claim", "pins.key=none", b"123412"
RESUME = "key; choose resume"


@pytest.fixture
def cabinet(cabinet):
    """With a lab that answers, so that coins can play blackjack."""
    return partial(cabinet, advisor=SureLab())


class Card:
    """The folder of the cabinet's books, and what can befall it."""

    def __init__(self, cabinet, scratch):
        self.switch_on, self.folder, self._scratch = cabinet, Folder(scratch / "books"), scratch

    def back_up(self, **options):
        with read_books(self.folder) as books:
            write_copy(books, path := self._scratch / f"{books.head.identity}-{books.head.commits}.sqlite", **options)
        return path

    def restore(self, moes, backup, *settings):
        moes.simulation.close()
        config = load_config(None, settings)
        restoring.restore(BackupStore(self.folder, config.books), backup, None, partial(after_restore, config.money))
        moes = self.switch_on(*settings)
        with read_books(self.folder) as books:
            audit(books)
        return moes

    def ruin(self, moes):
        moes.simulation.close()
        with self.folder.books.open("r+b") as file:
            file.write(bytes(100))
        return moes

    def renew(self, moes, *settings):
        moes.simulation.close()
        shutil.rmtree(self.folder.path)
        return self.switch_on(*settings)

    def debts(self):
        with read_books(self.folder) as books:
            return [(each.method, each.owed) for each in books.accounts.payouts if each.owed]


@pytest.fixture
def card(cabinet, tmp_path, monkeypatch):
    monkeypatch.setattr(stick_files, "_report", lambda *_: b"")
    return Card(cabinet, tmp_path)


def test_a_prize_that_was_paid_since_the_backup_is_not_paid_again(moes, card):
    backup = moes.win_30() and card.back_up()
    moes = card.restore(moes("choose leave"), backup)(f"{RESUME}; wait 300")
    assert (moes.tray, moes.game, moes.bankk, moes.owed, moes.pool) == (0, 0, 0, 0, 171)


def test_credit_carries_over_and_waits_for_its_visitor(moes, card):
    backup = moes("coin 2") and card.back_up()
    moes = card.restore(moes("coin 6"), backup)(f"{RESUME}; wait 900")
    assert (moes.tray, moes.game) == (0, 800)
    assert moes("rig reels 1 2 3; pull; wait 300").tray == 3


def test_a_hand_in_progress_carries_over_in_place_of_the_backups(moes, card):
    backup = moes("coin 30; game blackjack bet=6; rig cards 10 9 10 8; pull") and card.back_up()
    moes("choose stand; choose leave; coin 20; game blackjack bet=10; rig cards 10 9 9 8; pull")
    assert card.restore(moes, backup)(f"{RESUME}; choose stand; choose leave").tray == 30


def test_a_claim_issued_since_stands_and_one_paid_since_is_gone(cabinet, card):
    moes = cabinet(CLAIMS)("coin 4; choose leave")
    backup = card.back_up()
    moes("key; choose coins; choose handpay; choose ok; key; coin 30; choose leave")
    (claim,) = moes.query("SELECT DISTINCT claim FROM payouts WHERE due = 30 AND claim")
    moes = card.restore(moes, backup, CLAIMS)
    assert card.debts() == [(Method.CLAIM, 30)]
    assert moes.query("SELECT DISTINCT claim FROM payouts WHERE due = 30 AND claim") == [claim]
    with read_books(card.folder) as books:
        assert books.history.visits(books.accounts, 0, 9)[-1].payout.owed == 0


def test_the_hopper_the_cash_box_and_the_takings_still_tally(moes, card):
    backup = moes("refill 100; refill 7; coin 5") and card.back_up()
    moes = card.restore(moes("undo; coin 5; rig reels 1 2 3; pull; choose leave; refill 50"), backup)
    assert (moes.meters.hopper_level, moes.meters.cash_box) == (145, 1000)
    assert moes.query("SELECT sum(money_in), sum(money_out) FROM nights") == [(1000, 500)]


def test_a_jackpot_carries_over_as_it_stood(cabinet, card):
    moes = cabinet("money.top_prize=none")("coin 12; game reels machine=moon coins=3")
    spin = "rig line blank blank blank; pull"
    backup = moes(spin) and card.back_up()
    fund = moes(spin)(spin).simulation.loop.cabinet.saved.jackpots.copy()
    moes = card.restore(moes, backup, "money.top_prize=none")
    assert moes.simulation.loop.cabinet.saved.jackpots == fund != {}
    won = moes(
        f"{RESUME}; game reels machine=moon coins=3; rig line moon moon moon; pull"
    ).simulation.loop.cabinet.saved
    assert (
        card.restore(moes, backup, "money.top_prize=none").simulation.loop.cabinet.saved.jackpots
        == won.jackpots
        != fund
    )


@pytest.mark.parametrize("loss", [Card.ruin, Card.renew])
@pytest.mark.parametrize(
    ("steps", "coins"),
    [
        ("rig bankk 500; choose check; choose transfer; enter 30; rig reels 2 2 2; pull", 30),
        ("coin 20; game blackjack bet=10; rig cards 10 9 9 8; pull; expect game 1000", 20),
        ("coin 9; fault jam 2; choose leave", 7),
    ],
)
def test_without_the_later_books_a_debt_is_held_and_the_pool_is_empty(moes, card, loss, steps, coins):
    backup = moes(steps) and card.back_up()
    moes = card.restore(loss(card, moes), backup)
    assert (moes.pool, moes.game) == (0, 0)
    assert (moes(f"{RESUME}; wait 600; cut; wait 600").tray, moes.tilt) == (0, None)
    assert card.debts() == [(Method.HELD, coins)]
    assert moes("coin 3; choose leave").tray == 3


@pytest.mark.parametrize(("answer", "tray"), [("still-owed", 30), ("ok", 0)])
def test_the_attendant_says_whether_a_held_debt_was_paid(moes, card, answer, tray):
    backup = moes.win_30() and card.back_up()
    moes = card.restore(card.ruin(moes), backup)(RESUME)
    assert "debts-held" in moes.warnings
    moes(f"key; choose coins; choose handpay; choose {answer}; key; wait 300")
    assert (moes.tray, moes.owed, "debts-held" in moes.warnings) == (tray, 0, False)


def test_another_cabinets_debts_are_held_and_this_ones_stand(cabinet, card):
    moes = cabinet(CLAIMS)("coin 4; choose leave")
    theirs = card.back_up()
    moes = card.restore(card.renew(moes, CLAIMS)("coin 9; choose leave; coin 2"), theirs, CLAIMS)
    assert (card.debts(), moes.game, moes.pool) == ([(Method.HELD, 4), (Method.CLAIM, 9)], 200, 200)
    assert moes.simulation.loop.cabinet.host.store.whose(head_of(theirs, card.folder)) is Whose.OTHER


def test_a_newer_backup_restored_after_an_older_one_forgets_none_of_its_debts(cabinet, card):
    moes = cabinet(CLAIMS)("coin 4; choose leave")
    older = card.back_up()
    newer = moes("coin 9; choose leave") and card.back_up()
    moes = card.restore(card.ruin(moes), older, CLAIMS)(RESUME)
    card.restore(moes("coin 50" + "; rig reels 1 2 3; pull" * 9), newer, CLAIMS)
    assert sorted(card.debts()) == [(Method.HELD, 4), (Method.HELD, 9)]


def test_books_that_have_lost_their_latest_entries_vouch_for_nothing(moes, card):
    backup = card.back_up()
    rolled_back = moes("coin 5") and card.back_up()
    moes("choose leave").simulation.close()
    shutil.copy(rolled_back, card.folder.books)
    assert (card.restore(moes, backup).game, card.debts()) == (0, [(Method.HELD, 5)])


def test_a_restore_that_is_cut_short_still_finds_the_debts(cabinet, card, monkeypatch):
    moes = cabinet(CLAIMS)
    backup = card.back_up()
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "rename", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            card.restore(moes("coin 30; choose leave"), backup, CLAIMS)
    card.restore(moes, backup, CLAIMS)
    assert card.debts() == [(Method.CLAIM, 30)]


def test_a_cabinets_own_backups_come_first_and_anothers_are_known(moes, card, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    moes(f'coin 9; stick in "{stick}"; export')
    restorer = card.renew(moes)(f'coin 1; stick in "{stick}"; export').simulation.loop.cabinet.host.restorer
    offered = [restorer.fetch(skip, stick_files.places(stick)) for skip in (0, 1)]
    assert [each.whose for each in offered] == [Whose.OURS, Whose.OTHER]
    assert offered[0].name < offered[1].name


@pytest.mark.parametrize(("steps", "is_other"), [("", True), ("coin", False)])
def test_only_a_new_card_is_first_offered_other_books(moes, card, tmp_path, steps, is_other):
    (stick := tmp_path / "stick").mkdir()
    moes = card.renew(moes.win_30()(f'stick in "{stick}"; export'))
    back_up(moes.simulation.loop.cabinet.host.store, pytest.fail)
    text = moes(f'{steps}; stick in "{stick}"; key; choose stick; choose restore').text
    assert ("other books" in text, "$30.00" in text) == (is_other, is_other)


def test_automatic_backups_go_to_a_stick_only_once_it_has_had_a_copy(moes, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    store = moes(f'coin; stick in "{stick}"').simulation.loop.cabinet.host.store
    back_up(store, pytest.fail)
    assert not list(stick.iterdir())
    moes("export; coin")
    on_card = back_up(store, pytest.fail)
    assert [path.name for path in (stick / "moes/backups").iterdir()] == [on_card.name]


def test_long_running_with_no_copy_off_the_card_is_warned_of(moes, tmp_path, monkeypatch):
    monkeypatch.setattr("firmware.cabinet.backup_watch.STALE_HOURS", 2)
    assert "backup-stale" not in moes("wait 3700; cut; wait 3400").warnings
    assert "backup-stale" in moes("wait 300").warnings
    assert "backup-stale" not in moes(f'stick in "{tmp_path}"; export').warnings


def test_backups_that_fail_are_warned_of_until_one_is_made(moes, monkeypatch):
    store = moes.simulation.loop.cabinet.host.store
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=20_001_000))
        back_up(store, pytest.fail)
    assert "backup-stale" in moes("wait 61").warnings
    back_up(store, pytest.fail)
    assert "backup-stale" not in moes("wait 61").warnings


def test_no_copy_holds_a_secret(cabinet, card, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    settings = NO_KEY, "alerts.urls=['ntfy://localhost/hush-in-file']"
    moes = cabinet(*settings)
    moes.simulation.loop.cabinet.house_rules.change({"alerts.urls": '["ntfy://localhost/hush"]'}, "phone")
    moes(f'key; key; coin 3; stick in "{stick}"; export')
    on_card = b"".join(path.read_bytes() for path in card.folder.path.glob("books.sqlite*"))
    assert (PIN in on_card, b"hush" in on_card) == (True, True)
    for arguments in ((), (stick,)):
        assert run_moes("backup", *arguments, "--data", moes.simulation.loop.books.folder.path).returncode == 0
    copies = [path for path in (*stick.rglob("*"), *card.folder.backups.iterdir()) if path.is_file()]
    assert sum(path.suffix == ".sqlite" for path in copies) == 3
    assert [path for path in copies if PIN in path.read_bytes() or b"hush" in path.read_bytes()] == []
    restored = card.restore(card.ruin(moes), next(stick.glob("*.sqlite")), *settings).simulation.loop.cabinet
    assert (restored.saved.pin.digits, restored.config.alerts.urls) == (PIN.decode(), ("ntfy://localhost/hush",))


@pytest.mark.parametrize("loss", [lambda _, moes: moes, Card.ruin])
def test_the_cards_pin_wins_over_that_of_an_old_backup(cabinet, card, loss):
    moes = cabinet(NO_KEY)
    moes.simulation.loop.cabinet.saved.pin.digits = "431243"
    (backup,) = (ROOT / "tests/fixtures/stick-v2").glob("*.sqlite")
    assert PIN in backup.read_bytes()
    moes = card.restore(loss(card, moes("coin")), backup, NO_KEY)
    assert moes.simulation.loop.cabinet.saved.pin.digits == "431243"
    assert card.debts() == [(Method.HELD, 30), (Method.HELD, 4)]


def test_a_phones_copy_gives_away_no_card_and_no_claim_and_forgets_no_debt(cabinet, card):
    moes = cabinet(CLAIMS)("coin 4; choose leave; key; choose coins; choose handpay; choose ok; key; undo")
    moes("coin 20; game blackjack bet=10; rig cards 10 9 9 8; pull")
    copy = card.back_up(for_phone=True)
    assert re.search(rb'"claim":[1-9]', card.back_up().read_bytes())
    assert not re.search(rb'"claim":[1-9]', card.back_up(for_phone=True).read_bytes())
    with read_file(copy, card.folder) as books:
        assert books.database.execute("SELECT max(claim) FROM payouts").fetchone() == (0,)
        assert [each.claim for each in books.accounts.payouts] == [0]
        assert "games" not in msgspec.json.decode(books.head.state)
    card.restore(card.ruin(moes), copy, CLAIMS)
    assert card.debts() == [(Method.HELD, 4), (Method.HELD, 20)]


def test_damaged_books_still_reach_the_stick_with_their_last_good_backup(cabinet, card, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    moes = cabinet(NO_KEY)("key; key; coin 20; game blackjack bet=10; rig cards 10 9 10 8; pull; choose stand")
    store = BackupStore(card.folder, load_config().books)
    with read_books(card.folder) as books:
        good = store.add(books)
    moes.simulation.close()
    stored = card.folder.books.read_bytes()
    assert b"blackjackclassic" in stored
    card.folder.books.write_bytes(stored.replace(b"blackjackclassic", b"blackjackcl\xe1ssic"))
    assert "damaged" in run_moes("backup", "--data", card.folder.path).stderr
    with pytest.raises(stick_files.HostError, match="What could be saved"):
        stick_files.copy_books(stick, store, "", None)
    copied = {path.name: path.read_bytes() for path in stick.glob("moes/copy-0001/*")}
    assert copied.keys() == {good.name, "damaged-books.db", "settings.toml"}
    assert (b"blackjackcl" in copied["damaged-books.db"], PIN in b"".join(copied.values())) == (True, False)


@pytest.mark.parametrize("loss", [Card.ruin, Card.renew])
def test_restoring_again_holds_no_debt_twice_and_remembers_the_answer(moes, card, loss):
    older = moes("coin 9") and card.back_up()
    newer = moes("rig reels 2 2 2; pull") and card.back_up()
    moes = card.restore(loss(card, moes), newer)
    for backup in (newer, older, newer):
        moes = card.restore(moes, backup)
        assert card.debts() == [(Method.HELD, 24)]
    assert moes(f"{RESUME}; key; choose coins; choose handpay; choose still-owed; key").tray == 24
    card.restore(moes, newer)
    assert card.debts() == []


POKER_HAND = "coin 3; game poker coins=2; rig cards Ah Kh Qh Jh 2c; pull; choose hold-1"
TURN = "key; choose tournament; choose start; key; choose sign-in; enter ANN; rig reels 2 2 2; pull"


def test_a_poker_hand_carries_over_with_its_holds(moes, card):
    backup = card.back_up()
    moes = card.restore(moes(POKER_HAND), backup)(f"{RESUME}; wait 600")
    assert moes("rig cards As 3c 7d 9d; choose draw; choose leave").tray == 3


def test_a_poker_hand_whose_stake_is_held_is_not_shown_to_the_next_visitor(moes, card):
    backup = moes(POKER_HAND) and card.back_up()
    moes = card.restore(card.ruin(moes), backup)(f"{RESUME}; coin; game poker")
    assert card.debts() == [(Method.HELD, 3)]
    assert "A♥" not in moes.text


def test_a_tournament_carries_over_and_an_abandoned_turn_does_not_hold_it_up(moes, card):
    backup = card.back_up()
    moes = card.restore(moes(TURN), backup)(f"{RESUME}; wait 200")
    assert (moes.options, moes.tray) == (["sign-in"], 0)
    assert re.search(r"ANN +\$130", moes.text)


def test_a_tournament_ends_with_lost_books_and_its_play_money_is_no_debt(moes, card):
    backup = moes(TURN) and card.back_up()
    moes = card.restore(card.ruin(moes), backup)(f"{RESUME}; coin 2")
    assert (card.debts(), moes.game) == ([], 200)


def test_a_restore_brings_back_no_revoked_phone_and_keeps_one_paired_since(moes, card):
    def pair_only(digest):
        moes.simulation.loop.cabinet.saved.phones.paired = [Phone(1, "Pixel", digest, 0)]
        moes("coin 1")

    pair_only("stolen")
    backup = card.back_up()
    pair_only("new")
    assert [each.digest for each in card.restore(moes, backup).simulation.loop.cabinet.saved.phones.paired] == ["new"]


def test_a_restore_keeps_a_jam_and_its_payout_goes_on_from_where_it_stopped(moes, card):
    backup = card.back_up()
    moes = card.restore(moes("coin 9; fault jam 2; choose leave; wait 16"), backup)
    assert set(moes.simulation.loop.cabinet.saved.tilts) == {"books-restored", "hopper-jam"}
    assert (moes("attend; wait 10").tray, moes.owed) == (7, 0)


def test_a_held_debt_that_is_still_owed_goes_to_the_attendant_where_there_is_no_hopper(cabinet, card):
    moes = cabinet("hopper.driver=none")("coin 7")
    backup = card.back_up()
    moes = card.restore(card.ruin(moes), backup, "hopper.driver=none")
    give(moes("key"), ReleaseDebt(1), giver=Giver.ATTENDANT)
    assert card.debts() == [(Method.HAND, 7)]


def test_another_cabinets_backup_keeps_its_own_count_of_coins(cabinet, card):
    moes = cabinet()("refill 100; coin 4; choose leave")
    backup = card.back_up()
    moes = card.restore(card.renew(moes)("refill 7"), backup)
    assert (moes.meters.hopper_level, moes.meters.cash_box) == (96, 400)


def test_a_payout_that_is_under_way_at_a_restore_keeps_its_count(cabinet, card):
    moes = cabinet(CLAIMS)("coin 3; choose leave")
    backup = card.back_up()
    moes = card.renew(moes)("coin 20")
    moes.cabinet.buttons[3].tap()
    while moes.cabinet.bowl.tray < 3:
        moes.simulation.run_for(0.05)
    saved = card.restore(moes, backup).simulation.loop.cabinet.saved
    (held, stopped) = saved.accounts.payouts
    assert (held.owed, stopped.due, stopped.counted >= 3) == (3, 20, True)


def test_a_held_debt_above_the_hand_pay_limit_is_not_left_to_the_hopper(cabinet, card):
    settings = (*CASH, "money.handpay_above=5")
    moes = cabinet(*settings)("coin 7")
    backup = card.back_up()
    moes = card.restore(card.ruin(moes), backup, *settings)
    assert "debts-held" in moes.warnings
    give(moes("key"), ReleaseDebt(1), giver=Giver.ATTENDANT)
    assert (card.debts(), "debts-held" in moes.warnings) == ([(Method.HAND, 7)], False)
