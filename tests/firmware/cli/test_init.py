import pytest

from firmware.cli.init import init
from firmware.cli.options import configure_for_play
from firmware.config.load import find_config
from firmware.config.parsing import default_text
from firmware.controller.settings import load_config
from firmware.errors import MoesError, UsageError
from firmware.owner.wiring.table import wires
from firmware.runtime.simulated import open_simulation
from tests.support.visitor import NoLab, Visitor, run_moes


def test_it_writes_the_commented_defaults_where_moes_looks(tmp_path):
    assert run_moes("init", cwd=tmp_path).returncode == 0
    assert (tmp_path / "config.toml").read_text(encoding="utf-8") == default_text()


def test_cash_settings_pass_the_cash_checks_and_keep_every_comment(tmp_path):
    init(tmp_path / "cash.toml", cash=True)
    config = configure_for_play(tmp_path / "cash.toml", None).config
    assert config.money.cash
    assert config.slots.enabled
    assert config.blackjack == load_config().blackjack
    assert (tmp_path / "cash.toml").read_text(encoding="utf-8").count("#") == default_text().count("#")


def test_settings_given_with_set_are_checked_and_written_in_their_own_sections(tmp_path):
    settings = ["hopper.driver=motor", "hopper.min_pulse_ms=7", "money.coin_value=$0.50", "pins.lever=26"]
    settings += ["blackjack.variants.european.decks=2", "blackjack.variants.ours.decks=1", "bar.name=No. #1"]
    settings += [
        "reels.machines.moon.jackpot=none",
        "reels.machines.moon.versions.tight=none",
        "happy_hour.days.friday=on",
    ]
    init(tmp_path / "mine.toml", overrides=settings)
    assert load_config(tmp_path / "mine.toml") == load_config(None, settings)
    assert "\ncoin_value = 0.50     # " in (tmp_path / "mine.toml").read_text(encoding="utf-8")
    with pytest.raises(UsageError):
        init(tmp_path / "bad.toml", overrides=["pins.lever=5"])
    assert not (tmp_path / "bad.toml").exists()


def test_it_replaces_a_file_only_when_forced_and_keeps_the_old_one(tmp_path):
    mine = tmp_path / "config.toml"
    mine.write_text("# mine")
    with pytest.raises(UsageError, match="--force"):
        init(mine)
    assert mine.read_text() == "# mine"
    init(mine, force=True)
    assert load_config(mine) == load_config()
    assert (tmp_path / "config.toml.old").read_text() == "# mine"


@pytest.mark.parametrize(
    ("preset", "pins", "then", "paid_out"),
    [
        ("no-soldering", 0, "coin 2", 0),
        ("bare", 8, "wait 1", 30),
        ("full", 18, "coin 2", 32),
    ],
)
def test_each_recipe_plays_a_visit_on_its_own_parts(tmp_path, preset, pins, then, paid_out):
    init(tmp_path / "mine.toml", preset=preset)
    config = load_config(tmp_path / "mine.toml")
    assert len(wires(config)) == pins
    with open_simulation(config, tmp_path, 1, NoLab()) as simulation:
        simulation.rest()
        moes = Visitor(simulation)(
            f"choose check; choose transfer; enter 30; rig reels 4 4 4; pull; {then}; choose leave"
        )
        assert (moes.rounds, moes.tray, moes.game, moes.tilt) == (1, paid_out, 0, None)


def test_an_unknown_recipe_is_refused_with_the_nearest(tmp_path):
    with pytest.raises(UsageError, match="Did you mean no-soldering"):
        init(tmp_path / "mine.toml", preset="nosolder")


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(MoesError, match=r"Cannot write .*nowhere"):
        init(tmp_path / "nowhere" / "config.toml")


def test_the_projects_own_copy_does_not_hide_the_cabinets_settings(tmp_path, monkeypatch):
    here, installed = tmp_path / "here.toml", tmp_path / "installed.toml"
    monkeypatch.setattr("firmware.config.load.SEARCH_PATH", (here, installed))
    init(here)
    init(installed, cash=True)
    assert find_config(None) == installed
    init(here, overrides=["pins.lever=26"], force=True)
    assert find_config(None) == here
