"""Settings on the buttons, the happy hour, the hopper's level and the audit trail."""

import json
import random
import time
from datetime import datetime

import pytest

from firmware.cabinet import fairness
from firmware.cabinet.host import Program
from firmware.cabinet.house_rules import is_on_timetable
from firmware.config.changes import as_file, changes_towards
from firmware.config.stack import Source, Stack
from firmware.controller.settings import check_returns, load_config
from firmware.errors import MoesError, UsageError
from firmware.money.ledger import Count, Movement, Note
from firmware.words import Words
from firmware.words.settings import log_line
from tests.support.visitor import CASH, NoLab

TRIPLE = "coin 5; rig reels 1 1 1; pull"
NO_CARDS = "blackjack.enabled=false"
HAPPY = 'happy_hour.changes=["slots.triple=40"]'


def triple_pays(moes):
    net = moes.fund(5)("rig reels 1 1 1; pull").last["net"]
    moes("choose leave")
    return net // 100


def audit_trail(moes):
    notes = moes.query("SELECT code, facts FROM log WHERE kind = 'audit' ORDER BY seq")
    return [log_line(Words(), Note("audit", code, 0, "", json.loads(facts or "{}"))) for code, facts in notes]


def set_clock(monkeypatch, moes, time):
    monkeypatch.setattr(moes.simulation.host, "wall_time", lambda: time.timestamp() if time else 0)
    return moes("wait 61")


def test_a_prize_takes_six_presses_and_shows_its_effect_first(moes):
    moes("key; press 5; press 1; press 1; press 3; enter 15")
    assert "Slots returns 92.5%." in moes.text
    assert triple_pays(moes("key")) == 30
    assert triple_pays(moes("key; press 5; press 1; press 1; press 3; enter 15; press 5; key; cut")) == 15


def test_a_change_waits_for_the_next_visit(moes):
    moes.fund(5)("setting slots.triple 15")
    assert [triple_pays(moes), triple_pays(moes)] == [30, 15]


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("money.prize_cap", "none", "none"),
        ("money.gift_pool", "0", 0),
        ("money.bankk", "[100, 300]", (10000, 30000)),
        ("tenzi.return_percent", "92.5", 92.5),
        ("tenzi.enabled", "false", False),
        ("slots.faces", "letters", "letters"),
        ("blackjack.variant", "european", "european"),
        ("blackjack.variants.classic.blackjack_pays", "6:5", "6:5"),
        ("blackjack.variants.classic.charlie", "6", 6),
        ("reels.machines.moon.version", "loose", "loose"),
        ("visit.first_game", "reels", "reels"),
        ("visit.idle_seconds", "45", 45),
        ("leds.brightness", "2", 2),
        ("happy_hour.days.friday", "on", True),
        ("bar.name", '"Zoë\'s <b>Bar</b>"', "Zoë's <b>Bar</b>"),
    ],
)
def test_each_kind_of_setting_can_be_dialled_and_outlasts_a_cut(moes, key, text, value):
    found = moes(f"setting {key} {text}; cut").simulation.loop.cabinet.config
    for name in key.split("."):
        found = found[name] if isinstance(found, dict) else getattr(found, name)
    assert found == value


def test_no_limit_can_be_given_a_number_again(cabinet):
    assert cabinet("money.gift_pool=none")("setting money.gift_pool 12").pool == 12


def test_the_wiring_and_the_mode_are_not_on_the_buttons(moes):
    assert (
        not {"money.cash", "pins.lever", "hopper.driver", "leds.driver"}
        & moes.simulation.controller.service.settings.dialable().keys()
    )


@pytest.mark.parametrize(
    ("settings", "change", "complaint"),
    [
        ((), "tenzi.min_stake 200", "more than tenzi.max_stake"),
        ((*CASH, NO_CARDS), "slots.triple 30", "111.25%"),
        ((*CASH, NO_CARDS), "money.bankk [0,100]", "the Bankk must be off"),
        ((*CASH, NO_CARDS), "blackjack.enabled true", "cannot be computed"),
        ((*CASH, NO_CARDS, 'happy_hour.changes=["slots.triple=20"]'), "slots.pair 1.50", "under 100%"),
    ],
)
def test_a_change_passes_the_files_checks(cabinet, settings, change, complaint):
    moes = cabinet(*settings)
    with pytest.raises(MoesError, match=complaint):
        moes(f"setting {change}")
    assert moes.simulation.loop.cabinet.config == load_config(None, settings)


def test_an_edit_of_the_same_key_wins_and_another_keys_does_not(cabinet):
    cabinet()("setting slots.triple 15")
    assert triple_pays(cabinet("slots.pair=2")) == 15
    assert triple_pays(cabinet("slots.triple=20")) == 20
    moes = cabinet()
    assert triple_pays(moes) == 30
    assert [text for text in audit_trail(moes) if text.startswith("slots.triple")] == [
        "slots.triple: 30.00 to 15.00, from the menu.",
        "slots.triple: 30.00 to 20.00, from the file.",
        "slots.triple: 15.00 to 20.00, from the file, over the menu.",
        "slots.triple: 20.00 to 30.00, from the file.",
    ]


def test_a_change_made_for_tokens_cannot_bankrupt_a_cabinet_that_turns_to_cash(cabinet):
    cabinet()("setting slots.pair 9")
    moes = cabinet(*CASH, NO_CARDS)
    assert (moes("coin 5; rig reels 1 1 2; pull").last["net"], moes.warnings) == (100, ["settings-held"])


def test_a_change_can_be_put_back(moes):
    assert "$30" in moes("setting slots.triple 15; key; choose changed").text
    assert triple_pays(moes("choose item-1; choose ok; key")) == 30


def test_settings_written_out_read_back_the_same(tmp_path):
    own = '{reels=[{a=1,b=3},{a=1,b=3},{a=1,b=3}],title="Ünï",pays=[{line="a a a",coins=[5]}]}'
    config = load_config(
        None, [HAPPY, "bar.lines=['a\"b']", "acceptor.channel_values={2=0.5}", f"reels.machines.x={own}"]
    )
    (tmp_path / "out.toml").write_text(as_file(config), encoding="utf-8")
    assert load_config(tmp_path / "out.toml") == config
    base = load_config(None, ["acceptor.channel_values={2=0.5}"])
    assert Stack.of(base).with_changes(Source.OWNER, changes_towards(base, config)[0]).config == config


@pytest.mark.parametrize(("settings", "code"), [(("slots.stake=1",), "high"), ((*CASH, "slots.triple=2"), "low")])
def test_the_owner_is_told_of_an_odd_return(cabinet, settings, code):
    moes = cabinet(*settings)
    assert moes.warnings == [f"return-{code}"]
    assert {"high": "306.2%", "low": "76.2%"}[code] in moes("key").text


def test_a_happy_hour_is_made_and_started_on_the_buttons_and_ends_by_itself(moes):
    moes("key; choose happy-hour; choose changes; press 1; press 3; enter 40; choose ok; key")
    assert triple_pays(moes("setting happy_hour.minutes 5")) == 30
    assert "Happy hour is on!" in moes("key; choose happy-hour; choose switch; key; cut").text
    assert triple_pays(moes) == 40
    assert triple_pays(moes("wait 300")) == 30


@pytest.mark.parametrize(
    ("time", "pays"),
    [("2027-01-01 22:59", 30), ("2027-01-01 23:00", 40), ("2027-01-02 00:59", 40), ("2027-01-02 01:00", 30),
     ("2027-01-02 23:30", 30), (None, 30)],
)  # fmt: skip
def test_a_happy_hour_follows_its_timetable_past_midnight_and_needs_a_clock(cabinet, monkeypatch, time, pays):
    moes = cabinet(HAPPY, "happy_hour.days.friday=true", "happy_hour.start_hour=23")
    assert triple_pays(set_clock(monkeypatch, moes, time and datetime.fromisoformat(time))) == pays


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs a choice of time zone")
@pytest.mark.parametrize(
    ("day", "hour"), [((2027, 11, 7), 0), ((2027, 11, 7), 1), ((2027, 3, 14), 1), ((2027, 3, 14), 2)]
)
def test_a_happy_hour_runs_once_and_in_full_across_a_change_of_daylight_saving(day, hour):
    settings = ["happy_hour.days.sunday=true", f"happy_hour.start_hour={hour}", "happy_hour.minutes=90"]
    happy_hour = load_config(None, settings).happy_hour
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        clocks = [datetime.fromtimestamp(datetime(*day).timestamp() + 60 * minute) for minute in range(-60, 400)]
        minutes = "".join("o" if is_on_timetable(happy_hour, clock) else " " for clock in clocks)
    time.tzset()
    assert minutes.split() == ["o" * 90]


def test_a_timetabled_happy_hour_can_be_stopped_until_the_next(cabinet, monkeypatch):
    moes = set_clock(monkeypatch, cabinet(HAPPY, "happy_hour.days.friday=true"), datetime(2027, 1, 1, 17))
    assert triple_pays(moes("key; choose happy-hour; choose switch; key; wait 61; cut")) == 30
    set_clock(monkeypatch, moes, datetime(2027, 1, 2, 17))
    assert triple_pays(set_clock(monkeypatch, moes, datetime(2027, 1, 8, 17))) == 40
    assert "The clock went from Sat 2027-01-02 17:01 to Fri 2027-01-08 17:00." in audit_trail(moes)


def test_a_happy_hour_in_the_file_is_checked_like_the_rest():
    for change in ("slots.tripple=40", "slots.triple=lots", "pins.lever=7", "money.cash=true", "slots"):
        with pytest.raises(UsageError, match=r"happy_hour\.changes"):
            load_config(None, [f'happy_hour.changes=["{change}"]'])
    with pytest.raises(UsageError, match="in the happy hour"):
        check_returns(load_config(None, [*CASH, NO_CARDS, HAPPY]), NoLab())


def test_the_bars_name_and_currency_are_on_the_screen(cabinet):
    moes = cabinet("bar.name=Chez Zoë", "bar.currency=€")
    assert "Welcome to Chez Zoë" in moes.text
    assert "Play money €30.00" in moes.fund("€30").text
    assert "$" not in moes("choose help").text


def test_the_hopper_warns_once_a_refill_is_recorded_and_counting_it_sets_the_level(moes):
    assert moes("coin 3; choose leave").warnings == []
    assert moes("refill 54").warnings == []
    assert (moes("coin; choose leave").warnings, moes.tilt) == (["hopper-low"], None)
    assert moes("key; choose coins; choose count; enter 300; choose ok; choose remove; enter 100; key").warnings == []
    assert moes.meters.hopper_level == 200


def test_a_large_refill_is_asked_about_again(moes):
    assert "100000 is a lot" in moes("key; choose coins; choose refill; choose most; choose ok").text
    assert moes("choose back").meters.hopper_level == 0
    assert moes("refill 5000").meters.hopper_level == 5000


def test_a_credit_is_the_visitors_own_and_is_metered_apart(moes):
    assert (moes("credit 30").game, moes.leave_pays, moes.simulation.view.state) == (3000, 30, "menu")
    assert (moes.meters.total(Movement.CREDIT), moes.meters.total(Count.COINS_IN), moes.meters.cash_box) == (3000, 0, 0)
    assert (moes("choose leave").tray, moes.pool) == (30, 200)


def test_the_owner_can_require_an_open_door_for_test_coins(cabinet):
    moes = cabinet("service.test_needs_door=true")
    assert moes("key; choose tests; choose hopper; choose pay-10").tray == 0
    with pytest.raises(MoesError, match="Open the door first"):
        moes("setting service.test_needs_door off")
    assert moes("choose tests; choose hopper; door open; choose pay-10").tray == 10


def test_tonight_counts_from_the_last_collection(moes):
    def tiles():
        return dict(moes.simulation.view.page.table.rows)

    moes(f"refill 500; {TRIPLE}; choose leave; key")
    assert [tiles()[name] for name in ("Coins in", "Coins out", "Given away", "In the hopper")] == [
        "5",
        "20",
        "0",
        "480",
    ]
    assert "visit in progress" not in moes.text
    moes("choose coins; choose collect; choose ok; key; coin 2; key")
    assert [tiles()[name] for name in ("Coins in", "Coins out", "In the hopper")] == ["2", "0", "480"]


def test_tonight_names_a_tray_to_count_and_a_claim_to_pay(cabinet):
    assert "1 claim waiting" in cabinet("hopper.driver=claim")("coin 2; choose leave; key").text
    moes = cabinet("hopper.driver=motor", "sim.hopper_model=cube")
    assert "1 payout in doubt" in moes("coin 10; fault jam 9; choose leave; wait 16; key").text


def test_key_turns_and_doors_are_in_the_audit_trail_and_not_the_log(moes):
    assert "key was turned" not in moes("door open; door shut; key; choose service; choose history; choose log").text
    for words in ("The key was turned.", "The door was opened.", "The door was shut."):
        assert words in moes("choose audit; choose log; choose audit").text
        moes("choose log")


@pytest.mark.parametrize(("version", "warnings"), [("0.2.0", ["program-changed"]), ("0.3.0", [])])
def test_a_changed_program_is_flagged_unless_it_is_an_upgrade(moes, monkeypatch, version, warnings):
    monkeypatch.setattr("firmware.runtime.host.running_program", lambda: Program("0.2.0", "aaaa"))
    moes("cut")
    monkeypatch.setattr("firmware.runtime.host.running_program", lambda: Program(version, "bbbb"))
    assert moes("cut; cut").warnings == warnings
    assert f"The program went from 0.2.0 (aaaa) to {version} (bbbb)." in moes.logged("audit")
    assert "bbbb" in moes("key; choose system").text


def test_the_self_test_passes_a_fair_source_and_fails_each_kind_of_unfair_one(moes):
    assert "The random source passed" in moes("key; choose system; choose self-test").text
    moes.simulation.chance.draws["self-test"].extend([6] * 300)
    assert "FAILED" in moes("choose self-test").text
    fair = random.Random(1).choices(range(1, 7), k=6000)
    verdicts = [[each.passed for each in fairness.examine(rolls)] for rolls in (fair, sorted(fair), [1, 6] * 3000)]
    assert verdicts == [[True, True], [True, False], [False, False]]


def test_a_return_that_the_owner_has_left_as_it_was_shipped_is_no_warning(cabinet):
    assert cabinet("slots.coin_triple=12").warnings == []
