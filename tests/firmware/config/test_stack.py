"""The layers of the settings, what a machine inherits, and secrets."""

import pytest

from firmware.cabinet.house_rules import Change, HouseRules, HouseRulesState
from firmware.config.changes import as_file, changes_towards
from firmware.config.load import read_stack
from firmware.config.stack import Source
from firmware.config.values import SettingError
from firmware.controller.settings import GameOdds, config_kind, load_config, load_settings
from firmware.errors import UsageError
from firmware.money.ledger import Ledger, Meters
from firmware.runtime.simulated import open_simulation
from tests.support.visitor import NoLab

OWN_REELS = "[reels.machines.moon]\nreels = [{reel}, {reel}, {reel}]\n".format(
    reel="{ blank = 34, moon = 2, rocket = 3, planet = 5, comet = 8, star = 12 }"
)
OWN_PAYS = 'pays = [{ line = "moon moon moon", coins = [500] }, { line = "star star star", coins = [50] }]\n'
TOPIC = "hunter2-topic"
URLS = f'["ntfy://ntfy.example/{TOPIC}"]'


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "bar.toml").write_text(text)
        return tmp_path / "bar.toml"

    return save


def test_each_value_knows_the_highest_layer_that_gives_it(saved):
    path = saved("[slots]\npair = 2\ntriple = 20\n[leds]\nmodules = 5\n[happy_hour]\nchanges = ['slots.stake=6']")
    stack = read_stack(config_kind(), path, ["slots.triple=21", "slots.stake=7"], ["leds.modules=4"])
    stack = stack.with_changes(Source.OWNER, {"sound.volume": "3"}).with_happy_hour()
    keys = "slots.symbols", "slots.pair", "leds.modules", "slots.triple", "sound.volume", "slots.stake"
    assert [stack.source(key) for key in keys] == list(Source)[:6]
    assert (stack.config.slots.stake, stack.up_to(Source.OWNER).config.slots.stake) == (600, 700)
    assert (stack.config.leds.modules, stack.up_to(Source.FILE).config.leds.modules) == (4, 5)


@pytest.mark.parametrize(
    "change",
    [
        {"money": "{ cash = true }"},
        {"money.cash": "true"},
        {"blackjack.variants.clasic.decks": "2"},
        {"pins.lever": "7"},
    ],
)
def test_a_running_cabinet_cannot_change_its_mode_or_wiring_or_gain_a_table_by_a_slip(change):
    with pytest.raises(SettingError, match=r"cannot be changed|no such table"):
        load_settings().with_changes(Source.OWNER, change)


def test_a_machine_with_its_own_reels_and_pays_inherits_no_rule(saved):
    moon = load_config(saved(OWN_REELS + OWN_PAYS)).reels.machines["moon"]
    assert (moon.wild, moon.jackpot, moon.versions, moon.title) == (None, None, {}, "Blue Moon")


def test_reels_pasted_from_the_lab_keep_their_paytable_but_not_the_versions_of_other_reels(saved):
    moon, shipped = (load_config(path).reels.machines["moon"] for path in (saved(OWN_REELS), None))
    assert (moon.pays, moon.wild, moon.jackpot, moon.versions) == (shipped.pays, shipped.wild, shipped.jackpot, {})


@pytest.mark.parametrize(("part", "left"), [("jackpot", None), ("wild", None), ("versions", {})])
def test_none_removes_an_optional_part_in_a_file_and_through_a_stick(saved, part, left):
    config = load_config(saved(f'[reels.machines.moon]\n{part} = "none"'))
    assert getattr(config.reels.machines["moon"], part) == left
    exported = load_config(saved(as_file(config)))
    assert load_settings().with_changes(Source.OWNER, changes_towards(load_config(), exported)[0]).config == config


def test_none_removes_one_version():
    assert list(load_config(None, ["reels.machines.moon.versions.tight=none"]).reels.machines["moon"].versions) == [
        "tightest",
        "loose",
    ]


def test_a_list_typed_without_spaces_is_not_taken_for_thousands():
    assert load_config(None, ["money.bankk=[100,300]"]).money.bankk == (10000, 30000)


@pytest.mark.parametrize(
    "line",
    [
        f"urls = {URLS[1:-1]}",
        f"urls = {URLS[:-1]} x]",
        f"urls = [ntfy://ntfy.example/{TOPIC}]",
        f'urls = ["{TOPIC}"]',
        f"url = {URLS}",
        f"[phone]\nport = {URLS[1:-1]}",
        f"[happy_hour]\nchanges = ['alerts.urls={URLS}']",
    ],
)
def test_no_mistake_repeats_a_secret(saved, line):
    with pytest.raises(UsageError) as refused:
        load_config(saved(f"[alerts]\n{line}"))
    assert "hunter" not in str(refused.value)


def test_a_secret_is_neither_exported_nor_lost_by_loading_an_export(saved):
    config = load_config(None, [f"alerts.urls={URLS}"])
    assert TOPIC not in as_file(config) + repr(config)
    assert changes_towards(config, load_config(saved(as_file(config)))) == ({}, [])


def test_a_secret_from_the_file_or_the_owner_is_in_no_record_or_preview(cabinet):
    moes = cabinet(f"alerts.urls={URLS}")
    rules, other = moes.simulation.loop.cabinet.house_rules, {"alerts.urls": URLS.replace("example", "test")}
    shown = repr(rules.preview(other))
    rules.change(other, "phone")
    rules = moes("key; key; cut").simulation.loop.cabinet.house_rules
    assert rules.config.alerts.urls == (f"ntfy://ntfy.test/{TOPIC}",)
    assert TOPIC not in f"{shown} {rules.changes} {moes.query('SELECT * FROM log')} {moes('key; choose changed').text}"


def test_the_log_names_the_layer_that_an_edit_was_made_in(saved, tmp_path):
    stack = read_stack(config_kind(), saved("[slots]\npair = 2"), ["slots.triple=21"], ["leds.modules=4"])
    with open_simulation(stack, tmp_path / "books", 1, NoLab()) as simulation:
        notes = [note for _, note in simulation.loop.books.history.audit_trail(0, 20) if note.code == "setting"]
    sources = {note.facts["key"]: note.facts["source"] for note in notes}
    assert sources == {"slots.pair": "file", "leds.modules": "setup", "slots.triple": "option"}


def test_a_change_stored_by_an_older_version_outlasts_a_new_default_and_a_new_spelling():
    state = HouseRulesState(
        {"slots.pair": Change("2.00", "0.50"), "reels.machines.moon.groups": Change("{ a = ['star'] }", "{ }")}
    )
    state.file_edits["reels.machines.moon.groups"] = "{ }"
    rules = HouseRules(load_settings(), state, Ledger(Meters()), GameOdds(NoLab()))
    assert (rules.config.slots.pair, rules.config.reels.machines["moon"].groups) == (200, {"a": ("star",)})
