import re
import runpy

import pytest

from firmware.controller.settings import load_config
from tests.support.visitor import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_state_diagrams_are_drawn_from_the_tables():
    assert "service_menu --> service_coins: coins" in runpy.run_path(str(ROOT / "docs/diagram.py"))["diagrams"]()


def test_the_example_script_runs(moes):
    assert moes(re.search(r"(?s)<<'END'\n(.*?)\nEND", read("docs/scripts.md"))[1]).tray == 30


def test_the_example_table_loads(tmp_path):
    path = tmp_path / "config.toml"
    path.write_text(re.search(r"(?s)```toml\n(.*?)```", read("docs/configuration.md"))[1])
    assert "happy-hour" in load_config(path).blackjack.variants


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_heading_finds_it(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
        headings = re.findall(r"(?m)^#+ (.*)", (page.parent / (target or page.name)).read_text(encoding="utf-8"))
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
