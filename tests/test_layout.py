"""Lines of the design that import-linter cannot see."""

import re

import pytest

from tests.support.visitor import ROOT

SOURCE = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for package in ("firmware", "hal", "sim")
    for path in (ROOT / package).rglob("*.py")
}


def files_with(pattern, under=""):
    return sorted(name for name, text in SOURCE.items() if name.startswith(under) and re.search(pattern, text))


def test_only_the_machine_sets_its_state():
    assert files_with(r"navigation\.(enter|_state)\b") == ["firmware/controller/machine.py"]


@pytest.mark.parametrize("game", ["slots", "tenzi", "blackjack", "party", "poker"])
def test_the_controller_names_a_game_only_in_its_flows(game):
    named = files_with(rf"[\"'.]{game}\b", "firmware/controller")
    assert named
    assert [name for name in named if "/flows/" not in name] == []


def test_the_firmware_compares_no_drivers_name():
    assert files_with(r"\.driver (==|!=|(not )?in [({])", ("firmware", "sim")) == []
