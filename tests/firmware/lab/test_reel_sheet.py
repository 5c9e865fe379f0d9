import os
import re
from fractions import Fraction
from itertools import accumulate, product
from math import comb, prod, sqrt

import pytest

from firmware.controller.flows import GAMES
from firmware.controller.flows.slots import Slots
from firmware.controller.settings import load_config
from firmware.errors import UsageError
from firmware.games.odds import USUAL_PACE, Outcomes, Wager
from firmware.games.reels.machine import Jackpot, Machine, Pay
from firmware.lab.par import exact_odds
from firmware.lab.reels import machine_odds, paid_back
from firmware.lab.weights import Goal, find_weights
from tests.firmware.lab.commands import answer, lab
from tests.support.visitor import ROOT

REEL = {"blank": 11, "star": 2, "bar": 4, "bell": 3}
PAYS = (Pay("star star star", (200, 400)), Pay("bar bar bar", (20, 40)), Pay("bell any any", (2, 4)))
MACHINE = Machine(reels=(REEL,) * 3, pays=PAYS)


def odds_of(machine, spins=600):
    return machine_odds(machine, load_config().money, {"spins": spins})


def by_hand(reels):
    """The return and the hit rate of PAYS."""
    back = hits = 0
    for line in product(*reels):
        chance = prod(reel[symbol] / sum(reel.values()) for reel, symbol in zip(reels, line, strict=True))
        coins = {("star",) * 3: 200, ("bar",) * 3: 20}.get(line, 2 * (line[0] == "bell"))
        back, hits = back + chance * coins, hits + chance * (coins > 0)
    return 100 * back, 100 * hits


def test_each_pay_has_its_ways_and_share():
    sheet = odds_of(MACHINE)[1]
    assert [(pay.ways, round(pay.share_percent, 9)) for pay in sheet.pays] == [(8, 20), (64, 16), (1200, 30)]
    assert (sheet.all_ways, sheet.return_percent, sheet.hit_rate_percent) == (8000, 66, 15.9)
    assert sheet.volatility == pytest.approx(sqrt((8 * 200**2 + 64 * 20**2 + 1200 * 2**2) / 8000 - 0.66**2))
    assert sheet.take_per_hour_cents == 34 * 2 * 600


def test_the_house_gives_up_the_jackpots_share_at_every_bet():
    machine = Machine(reels=(REEL,) * 3, pays=PAYS, jackpot=Jackpot("star star star", 400, 2, 1000))
    sheets = odds_of(machine, spins=1)
    assert [(sheet.return_percent, sheet.take_per_hour_cents) for sheet in sheets] == [(66, 32), (68, 64)]
    assert sum(pay.share_percent for pay in sheets[1].pays) == pytest.approx(68)


@pytest.mark.parametrize(("one_in", "prize"), [(2, 1), (10, 9), (700, 600), (50_000, 40_000), (10**9, 100_000)])
def test_the_range_of_one_prize_is_the_binomial_distributions(one_in, prize):
    chance, levels = 1 / one_in, (0.05, 0.95, 0.99)
    at_most = list(accumulate(comb(1000, k) * chance**k * (1 - chance) ** (1000 - k) for k in range(600)))
    exact = [prize * next(k for k, share in enumerate(at_most) if share >= level) for level in levels]
    outcomes = Outcomes(1, {-1: 1 - Fraction(1, one_in), prize - 1: Fraction(1, one_in)})
    assert paid_back(outcomes, 1000, levels) == pytest.approx(exact, rel=1e-3)


def test_after_a_million_spins_the_range_is_the_bell_curves():
    sheet = odds_of(MACHINE)[0]
    margin, longest = 164.5 * sheet.volatility / 1000, sheet.ranges[-1]
    assert (longest.low_percent, longest.high_percent) == pytest.approx((66 - margin, 66 + margin), abs=0.02)


def test_the_hopper_is_what_a_busy_night_drains():
    """Five hours are 3,000 spins of about 25 for each visitor, and each takes back most of 20 coins."""
    assert 2000 < answer("par --machine snacks")["reels"]["snacks"][0]["hopper_coins"] < 3200


@pytest.mark.parametrize("wanted", [(88, 10), (92.5, 20), (97, 33)])
def test_weights_are_found_for_a_wanted_return_and_hit_rate(wanted):
    found = find_weights(MACHINE, Goal(*wanted))
    assert by_hand(found.reels) == pytest.approx(wanted, abs=0.05)
    assert all(reel.keys() == REEL.keys() and min(reel.values()) >= 1 for reel in found.reels)


def test_no_weights_are_offered_for_what_cannot_be():
    assert find_weights(MACHINE, Goal(90, 60)) is None  # every hit pays at least double


def designed(name, options):
    """The highest bet's odds of a machine in some settings."""
    return answer(f"par --machine {name} {options}")["reels"][name][-1]


def test_a_design_replaces_the_machine_that_the_manual_prints(tmp_path):
    example = re.search(r"```toml\n(.*?)```", (ROOT / "docs/reels.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    (settings := tmp_path / "moes.toml").write_text(f"{example}\n# My own\n[bar]\nname = 'Tap'\n")
    settings.chmod(0o600)
    lab(f"par --config {settings} --machine taproom --return 0.92 --hit-rate 15% --save {settings}")
    highest = designed("taproom", f"--config {settings}")
    assert (highest["return_percent"], highest["hit_rate_percent"]) == pytest.approx((92, 15), abs=0.05)
    assert len(highest["versions"]) == 4
    assert ("# My own" in settings.read_text(), load_config(settings).bar.name) == (True, "Tap")
    assert os.name != "posix" or settings.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["snacks", "sevens", "moon"])
def test_a_pasted_design_has_four_versions_and_keeps_the_top_prizes_odds(tmp_path, name):
    printed = lab(f"par --machine {name} --return 92 --hit-rate {'1/3' if name == 'snacks' else '1/6'}")
    (settings := tmp_path / "moes.toml").write_text(printed[printed.index("[reels.machines") :])
    before, after = designed(name, ""), designed(name, f"--config {settings}")
    assert list(after["versions"].values())[:3] == pytest.approx([86, 89, 92], abs=0.25)
    assert 93 < after["versions"]["loose"] < 95.25
    assert after["hit_rate_percent"] == pytest.approx(33.33 if name == "snacks" else 16.67, abs=0.06)
    assert after["pays"][0]["one_in"] == pytest.approx(before["pays"][0]["one_in"], rel=0.1)


@pytest.mark.parametrize("name", ["snacks", "sevens", "moon"])
def test_a_design_keeps_to_a_largest_prize_and_its_odds(tmp_path, name):
    (settings := tmp_path / "moes.toml").write_text((ROOT / "config.toml").read_text(encoding="utf-8"), "utf-8")
    lab(f"par --machine {name} --return 90 --largest-prize 400 --top-prize-odds '1 in 5,000' --save {settings}")
    highest, machine = designed(name, f"--config {settings}"), load_config(settings).reels.machines[name]
    assert max(pay["coins"] for pay in highest["pays"]) <= 400
    assert (machine.jackpot.ceiling if machine.jackpot else highest["pays"][0]["coins"]) == 400
    assert highest["pays"][0]["one_in"] == pytest.approx(5000, rel=0.02)
    assert highest["return_percent"] == pytest.approx(90, abs=0.05)


def test_the_cures_for_a_design_that_cannot_be_work():
    with pytest.raises(UsageError, match="Give --top-prize-odds") as refusal:
        designed("sevens", "--return 90 --top-prize-odds 100")
    designed("sevens", "--return 90 " + re.search(r"--top-prize-odds \d+", str(refusal.value))[0])
    with pytest.raises(UsageError, match="Leave out --hit-rate"):
        designed("sevens", "--return 90 --hit-rate 60")
    designed("sevens", "--return 90")


def test_versions_out_of_order_are_refused_until_the_lab_has_solved_them(tmp_path):
    spoiled = "--set 'reels.machines.sevens.versions.loose=[{blank=40},{},{}]'"
    with pytest.raises(UsageError, match=r"standard returns 94\.04%, which is more than loose's"):
        designed("sevens", spoiled)
    lab(
        f"par {spoiled} --set reels.machines.sevens.enabled=false --machine sevens --return 94 --save {tmp_path}/a.toml"
    )
    assert designed("sevens", f"--config {tmp_path}/a.toml")["versions"]["loose"] > 96


def test_a_game_is_on_the_sheet_by_being_in_the_registry():
    class Halves(Slots):
        def odds(self):
            return {"Halves": Wager(Outcomes(100, {-100: Fraction(1, 2), 80: Fraction(1, 2)}), "hands")}

    rows = exact_odds(load_config(), USUAL_PACE, (*GAMES, Halves))
    assert {"Slots", "TenZi", "Reels: moon"} < {row.name for row in rows}
    assert (rows[-1].name, rows[-1].return_percent, rows[-1].take_per_hour_cents) == ("Halves", 90, 2000)
