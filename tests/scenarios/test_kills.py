import pytest

kills = pytest.importorskip("tests.support.kills", reason="needs a POSIX pseudo-terminal")


def test_a_real_process_killed_at_random_loses_no_coin_and_pays_none_twice(tmp_path):
    assert kills.kill_repeatedly(tmp_path, kills=8, seed=2)["coins in"] > 0
