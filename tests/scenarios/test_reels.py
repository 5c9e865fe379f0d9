from collections import Counter
from functools import partial

import pytest

from firmware.controller.flows.reels.settings import ReelsSettings
from firmware.controller.settings import load_config
from firmware.errors import MoesError, UsageError
from firmware.games.reels import odds
from firmware.money.ledger import Account
from firmware.ui.moments import Cheer, cheer
from tests.support.visitor import CASH

REEL = "{blank=6, 7=1, bell=3}"
MINE = (
    f"reels.machines.mine.reels=[{REEL}, {REEL}, {{blank=7, 7=1, melon=2}}]",
    'reels.machines.mine.pays=[{line="7 7 7", coins=[100, 250]}, {line="bell any any", coins=[1, 1]}]',
)
MOON = "game reels machine=moon coins=3"
MISS, JACKPOT = "rig line blank star blank; pull", "rig line moon moon moon; pull"


@pytest.fixture
def cabinet(cabinet):
    """One whose owner has lifted the top prize, so that every machine is on offer."""
    return partial(cabinet, "money.top_prize=none")


def fund(moes):
    return moes.meters.balance(Account.JACKPOT)


@pytest.mark.parametrize("name", ["snacks", "sevens", "moon"])
def test_each_shipped_machine_comes_at_the_returns_that_the_settings_promise(name):
    for version, promised in {"tightest": 88, "tight": 91, "standard": 94, "loose": 97}.items():
        machine = ReelsSettings.of(load_config(None, [f"reels.machines.{name}.version={version}"])).machines[name]
        percent = odds.return_percent(machine, machine.max_bet)
        assert round(percent) == promised
        assert 88 <= percent <= 97
        assert all(coins > bet for pay in machine.pays for bet, coins in enumerate(pay.coins, 1))


def test_one_coin_buys_a_spin(moes):
    moes("coin 1; game reels; rig line pizza pizza pizza; pull")
    assert (moes.game, moes.last) == (2500, {"game": "reels", "net": 2400})
    assert "[ pizza ] [ pizza ] [ pizza ]" in moes.text
    assert moes("choose leave").tray == 25


def test_bet_one_and_bet_max_are_one_press_before_and_after_a_spin(moes):
    moes("coin 20; game reels machine=sevens")
    staked = []
    for presses in ("press 1", "press 1", "press 1", "press 2", "press 5"):
        bet = moes(presses).simulation.view.page.scene.bet
        moes("rig line blank blank blank; pull")
        staked.append((bet, -moes.last["net"] / 100))
    assert staked == [(2, 2), (3, 3), (1, 1), (3, 3), (1, 1)]


def test_the_main_menus_play_spins_the_chosen_machine(moes):
    moes("coin 5; game reels machine=moon coins=2; choose back; choose back; rig line moon star star; choose play")
    assert moes.game == 300 + 6000


def test_a_coin_on_the_paytable_is_the_cabinets_coin(cabinet):
    moes = cabinet("money.coin_value=0.25")("coin 3; game reels machine=sevens coins=3; rig line bar bar2 bar3; pull")
    assert moes("choose leave").tray == 15


def test_a_pay_of_no_more_than_the_bet_is_not_called_a_win(cabinet):
    moes = cabinet(*MINE)("coin 9; game reels machine=mine coins=2; rig line bell 7 7; pull")
    assert "You lose $1.00" in moes.text
    assert cheer(moes.simulation.view.outcome) is Cheer.NONE
    assert "You get your stake back" in moes("press 1; rig line bell 7 7; pull").text
    assert cheer(moes.simulation.view.outcome) is Cheer.NONE


def test_what_shows_beside_the_line_is_no_likelier_there_than_on_it(cabinet):
    """Over real draws, and also just after two top symbols, which is where a machine would tease."""
    moes, spins = cabinet(*MINE)("coin 1; game reels machine=mine"), 2500
    games = moes.simulation.controller.games
    game, rows, teased = games.named("reels"), Counter(), Counter()
    moes.simulation.loop.cabinet.cashier.credit(spins)
    for _ in range(spins):
        game.start(games.context(game))
        scene = game.page(games.context(game)).scene
        for reel, (strip, stop) in enumerate(zip(scene.glass.strips, scene.stops, strict=True)):
            for row in (-1, 0, 1):
                symbol = strip[(stop + row) % len(strip)]
                rows[reel, row, symbol] += 1
                teased[row] += reel == 2 and symbol == "7" and "7" in scene.line[:2]
    chances = [{"blank": 0.6, "7": 0.1, "bell": 0.3}] * 2 + [{"blank": 0.7, "7": 0.1, "melon": 0.2}]
    assert len(rows) == 27
    for (reel, _, symbol), count in rows.items():
        assert count / spins == pytest.approx(chances[reel][symbol], abs=0.03)
    assert [count / spins for count in teased.values()] == pytest.approx([0.19 * 0.1] * 3, abs=0.009)


def test_the_jackpot_grows_survives_cuts_and_is_paid_once(cabinet):
    moes = cabinet(*CASH, "money.handpay_above=5000")(f"coin 40; {MOON}" + f"; {MISS}; cut; {MOON}" * 4)
    assert (fund(moes), "Jackpot: $2,000.12" in moes.text) == (12, True)
    moes(f"{JACKPOT}; cut")
    assert (moes.game, fund(moes)) == (2500 + 200_015, 0)
    assert "Jackpot! It pays $2,000.15" in moes.text
    assert moes(JACKPOT).game == 2200 + 200_015 + 200_003


def test_the_meter_does_not_give_the_jackpot_away_while_the_reels_turn(cabinet):
    moes = cabinet(*CASH)(f"coin 9; {MOON}; {MISS}; rig line moon moon moon")
    moes.cabinet.lever.tap()
    moes.simulation.run_for(0.5)
    assert moes.simulation.view.page.scene.jackpot.amount == 200_003


def test_the_jackpot_stops_at_its_ceiling_and_the_rest_starts_the_next(cabinet):
    terms = ("ceiling=2001", "share_percent=20")
    moes = cabinet("reels.machines.moon.version=tightest", "reels.machines.moon.wild.times=1",
                   *(f"reels.machines.moon.jackpot.{each}" for each in terms))  # fmt: skip
    moes(f"coin 9; {MOON}; {MISS}; {MISS}; {JACKPOT}")
    assert (moes.last["net"], fund(moes)) == (200_100 - 300, 80)


def test_only_coin_play_at_the_highest_bet_wins_it(moes):
    moes(f"coin 2; game reels machine=moon coins=2; {JACKPOT}")
    assert (moes.last["net"], fund(moes)) == (99_800, 2)
    assert "Bet Max to play for the jackpot" in moes.text
    moes("choose leave; attend").fund()(MOON)
    assert "ackpot" not in moes.text
    assert (moes(JACKPOT).last["net"], fund(moes)) == (149_700, 2)


def test_a_jackpot_for_tokens_is_shown_and_paid_in_whole_coins(cabinet):
    moes = cabinet("reels.machines.moon.jackpot.share_percent=2")
    moes(f"coin 60; {MOON}" + f"; {MISS}" * 20 + "; choose leave")
    assert any("3 coins play for the jackpot of $2,001." in moes("wait 8").text for _ in range(12))
    assert (moes(f"coin 3; {MOON}; {JACKPOT}").game, fund(moes)) == (200_100, 26)


def test_reels_changed_since_the_last_spin_do_not_show_it_wrongly(cabinet):
    cabinet(*MINE)("coin 9; game reels machine=mine; rig line 7 7 melon; pull; choose leave")
    moes = cabinet(MINE[1], "reels.machines.mine.reels=[{7=1, bell=1}, {7=1, blank=20}, {7=1, blank=20}]")
    assert "melon" not in moes("coin 1; game reels machine=mine").text
    assert moes("pull").rounds == 2


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [
        ("game reels machine=mon", "Did you mean moon"),
        ("game reels machine=moon coins=4", "up to 3 coins"),
        ("rig line moon mon moon", "Did you mean moon"),
        ("coin 1; game reels; rig line moon moon moon; pull", "snacks has no moon"),
    ],
)
def test_a_scripts_mistakes_are_named(moes, steps, complaint):
    with pytest.raises(MoesError, match=complaint):
        moes(steps)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        (["reels.machines.moon.wild.times=4"], r"reels.machines.moon.pays: the machine returns 1\d\d"),
        ([MINE[0]], "reels.machines.mine.pays: this setting is missing"),
        (["reels.machine=seven"], "Did you mean sevens"),
        ([f"reels.machines.{name}.enabled=false" for name in ("snacks", "sevens", "moon")], "every machine"),
    ],
)
def test_an_owners_mistakes_are_named(settings, complaint):
    with pytest.raises(UsageError, match=complaint):
        load_config(None, settings)


def test_what_coin_play_wins_is_outside_the_prize_cap(moes):
    assert moes("coin 1; game reels; rig line mug mug mug; pull; choose leave").tray == 200


def test_a_prize_that_empties_the_hopper_is_finished_after_a_refill(cabinet):
    moes = cabinet("sim.hopper_coins=150")("coin 1; game reels; rig line mug mug mug; pull; choose leave")
    assert (moes.tilt, moes.tray + moes.owed) == ("hopper-empty", 200)
    assert (moes("attend; wait 100").tray, moes.tilt) == (200, None)
