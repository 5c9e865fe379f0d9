"""Books as versions 0.2 and 0.3 wrote them. Never make these files again: every later release must open them whole."""

import json
import shutil

import pytest

from firmware.money.audit import audit, read_books
from tests.support.labs import SureLab
from tests.support.visitor import ROOT

FIXTURES = ROOT / "tests/fixtures"
RECORDED = {
    f"{folder}/{name}": recorded
    for folder in ("books-v2", "books-v3")
    for name, recorded in json.loads((FIXTURES / folder / "recorded.json").read_text(encoding="utf-8")).items()
}
# Play money leaves a balance that holds coins, and a new spin for coins is paid by coin play's table.
RECORDED["books-v2/two-purses"]["shown"] |= {"game": 1000, "bankk": 0}
RECORDED["books-v2/mixed-hand"]["shown"] |= {"bankk": 0}
RECORDED["books-v2/mixed-hand-wins"]["shown"] |= {"bankk": 0}
RECORDED["books-v2/mixed-hand-wins"]["ended"] |= {"tray": 27, "pool": 200}  # the whole mixed stake counts as coins
RECORDED["books-v2/mixed-between-rounds"]["shown"] |= {"bankk": 0, "game": 3200, "pool": 170}
RECORDED["books-v2/house-rules"]["ended"] |= {"tray": 20, "pool": 200, "last": {"game": "slots", "net": 1500}}
RECORDED["books-v2/jackpot"]["settings"].append("money.top_prize=none")
# Lowering coin_triple leaves free play's table as shipped, which is nothing to warn of.
RECORDED["books-v3/pin-and-house-rules"]["shown"] |= {"warnings": []}
RECORDED["books-v3/pin-and-house-rules"]["ended"] |= {"warnings": []}


@pytest.mark.parametrize("name", RECORDED)
def test_they_show_and_pay_what_they_did(cabinet, tmp_path, name):
    recorded = RECORDED[name]
    shutil.copytree(FIXTURES / name, tmp_path / "books")
    moes = cabinet(*recorded["settings"], advisor=SureLab())
    with read_books(moes.simulation.loop.books.folder) as snapshot:
        audit(snapshot)
    for steps, expected in (("", recorded["shown"]), (recorded["then"], recorded["ended"])):
        moes(steps)
        found = {field: getattr(moes, field) for field in expected}
        found["warnings"] = [code for code in found["warnings"] if code != "program-changed"]  # any edit changes it
        assert found == expected
