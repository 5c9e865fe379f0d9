import pytest

from firmware.cli.init import init
from firmware.cli.options import configure_for_play
from firmware.config.load import default_text, load_config
from firmware.errors import MoesError, UsageError
from tests.support.visitor import run_moes


def test_it_writes_the_commented_defaults_where_moes_looks(tmp_path):
    assert run_moes("init", cwd=tmp_path).returncode == 0
    assert (tmp_path / "config.toml").read_text(encoding="utf-8") == default_text()


def test_cash_settings_pass_the_cash_checks_and_keep_every_comment(tmp_path):
    init(tmp_path / "cash.toml", cash=True)
    config = configure_for_play(tmp_path / "cash.toml", None)
    assert config.money.cash
    assert config.slots.enabled
    assert config.blackjack == load_config().blackjack
    assert (tmp_path / "cash.toml").read_text(encoding="utf-8").count("#") == default_text().count("#")


def test_it_replaces_a_file_only_when_forced_and_keeps_the_old_one(tmp_path):
    mine = tmp_path / "config.toml"
    mine.write_text("# mine")
    with pytest.raises(UsageError, match="--force"):
        init(mine)
    assert mine.read_text() == "# mine"
    init(mine, force=True)
    assert load_config(mine) == load_config()
    assert (tmp_path / "config.toml.old").read_text() == "# mine"


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(MoesError, match=r"Cannot write .*nowhere"):
        init(tmp_path / "nowhere" / "config.toml")
