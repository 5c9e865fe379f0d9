import json
from contextlib import nullcontext
from functools import partial

import pytest

from firmware.controller.loop import Loop
from hal.drivers.cctalk.bus import Bus
from hal.drivers.cctalk.frames import Command
from tests.support import greedy, offers, soak
from tests.support.faults import FAULTS, TRUSTS_THE_SLOTS, UNSHUFFLED
from tests.support.soak import BANKK, Trial
from tests.support.visitor import CASH, run_moes

NO_TOP_PRIZE = "money.top_prize=none"


@pytest.mark.parametrize("kind", soak.CABINETS)
def test_every_kind_of_cabinet_keeps_every_promise(kind):
    totals = soak.soak_one(kind, seed=7) + soak.soak_one(kind, seed=8)
    assert min(totals["power cuts"], totals["rounds"], totals["visits"], totals["crashes"], totals["tilts"]) > 5


def test_a_jackpot_is_paid_once_through_cuts():
    for moment in ("before commit 1", "after commit 1", "before commit 2", "after commit 2"):
        with soak.trial(("hopper.driver=claim", NO_TOP_PRIZE), seed=1) as run:
            run.play("coin 3", *soak.JACKPOT[:-1], f"cut {moment}", "pull", "cut", "choose leave")
            won = run.moes.query("SELECT total(net) / 100 FROM rounds")[0][0]
            assert (run.moes.owed, won > 100) == (3 + int(won), moment != "before commit 1")


@pytest.mark.parametrize("visitor", greedy.GREEDY)
def test_no_greedy_visitor_beats_the_house(visitor):
    takings = greedy.send(visitor, visits=5, seed=3, pool=6)
    assert takings.prizes <= takings.budget < 10


def test_a_card_counter_learns_nothing_unless_the_shoe_is_left_unshuffled():
    again, expected = greedy.count_cards(visits=10, seed=1)
    assert again > expected / 2
    with UNSHUFFLED, pytest.raises(soak.BrokenPromiseError, match="can be counted"):
        greedy.count_cards(visits=10, seed=1)


@pytest.mark.parametrize("settings", [(), CASH], ids=["tokens", "cash"])
def test_the_slots_pay_what_they_show_and_keep_a_share(settings):
    assert offers.slots(settings) == {"slots": 92.5}


def test_the_exact_return_exposes_a_game_that_favours_the_visitor():
    with TRUSTS_THE_SLOTS, pytest.raises(soak.BrokenPromiseError, match="gains from coin play"):
        offers.slots(("slots.coin_triple=30",))


def test_the_reels_pay_what_they_show_and_keep_a_share():
    assert list(offers.reels(machines=["snacks", "moon"])) == ["reels snacks 1", "reels snacks 2"]


def test_tenzi_pays_what_it_shows_and_keeps_a_share():
    returns = offers.tenzi(sizes=[2, 10], stakes=[7, 100])
    assert {"tenzi dice=2 stake=7", "tenzi dice=10 stake=7"} <= set(returns)
    assert "tenzi dice=10 stake=100" not in returns


def test_poker_pays_what_it_shows_within_the_top_prize():
    assert list(offers.poker()) == ["poker 1", "poker 2"]


def test_blackjack_pays_whole_coins_within_the_top_prize():
    bets = [name for name in offers.blackjack(bets=[5, 62, 64]) if "classic" in name]
    assert bets == ["blackjack variant=classic bet=62"]


WIN, MOTOR, CUBE = ("rig reels 1 1 1", "pull"), "hopper.driver=motor", "sim.hopper_model=cube"
SHORT_TRAY = "coin 4", "fault jam 3", "press 4", "attend"
BLIND_RESTORE = partial(Trial.restore, damaged=True)
# The long soak finds each of these by chance. Here it is led to them, which takes no time.
SHORTEST_WAYS = {
    "prizes have no budget": ("the pool", soak.TOKENS, (*BANKK, *WIN, "press 4") * 2),
    "coin play is capped": ("in full", soak.TOKENS, ("credit 30", "press 4")),
    "a coin makes play money real": ("more than the winnings", (), (*BANKK, "coin")),
    "coins win free play's prizes": ("wrong prize", (), ("coin 5", *WIN)),
    "the top prize is ignored": ("top prize", ("hopper.driver=claim",), ("coin 3", *soak.JACKPOT)),
    "part of a token is won": ("part of a token", (), ("coin 6", "game blackjack", "rig cards A 9 K 7", "pull")),
    "Leave stands on anything": ("eleven", (), ("coin 6", "game blackjack", "rig cards 5 10 6 7", "pull", "press 4")),
    "a restore pays again": ("pays by itself|forgot", (), ("coin 5", Trial.back_up, "press 4", BLIND_RESTORE)),
    "a restore forgets a claim": (
        "changed a debt",
        ("hopper.driver=claim",),
        (Trial.back_up, "coin 5", "press 4", Trial.restore),
    ),
    "a restore fills the pool": ("the pool", (), (Trial.back_up, BLIND_RESTORE, "attend", *BANKK, *WIN, "press 4")),
    "a stray joins the last payout": (
        "honest count",
        (MOTOR,),
        ("coin 3", "press 4", Trial.shake_a_coin_out, Trial.count_the_tray),
    ),
    "a runaway's coins count twice": (
        "honest count",
        (MOTOR,),
        ("coin 3", "fault overrun 5", "press 4", "wait 2", Trial.count_the_tray),
    ),
    "the next Leave forgets a doubt": ("lapsed", (MOTOR, CUBE), (*SHORT_TRAY, "choose check", "press 4")),
}


@pytest.mark.parametrize("name", FAULTS)
def test_the_judge_catches_a_fault_that_is_put_in(name):
    def play():
        with soak.trial(settings, seed=1) as run:
            for step in steps:
                run.play(step) if isinstance(step, str) else step(run)

    verdict, settings, steps = SHORTEST_WAYS[name]
    play()
    with FAULTS[name].patch, pytest.raises(soak.BrokenPromiseError, match=f"^[^.]*({verdict})"):
        play()


@pytest.mark.parametrize("failure", ["cut", "crash"])
@pytest.mark.parametrize("hopper", ["sim.hopper_model=sch2", "sim.hopper_model=flow", "sim.hopper_model=alberici"])
@pytest.mark.parametrize("moment", ["before commit", "after commit", "after exchange"])
def test_failing_at_every_moment_of_a_visit(moment, hopper, failure):
    assert soak.cut_at_every(moment, failure, [hopper]) > 10


@pytest.mark.parametrize("failure", ["cut", "crash"])
@pytest.mark.parametrize("moment", ["before commit", "after commit"])
def test_failing_at_every_commit_with_a_motor_and_pulses(moment, failure):
    assert soak.cut_at_every(moment, failure, ["hopper.driver=motor", "acceptor.driver=pulse"]) > 10


@pytest.mark.parametrize("coins_booked", [1, 2])
def test_the_judge_lets_a_stray_coin_be_booked_late_but_not_twice(coins_booked):
    with soak.trial((), seed=1) as run:
        run.play("wait 2")
        run.cabinet.bowl.eject(asked=False)
        run.play("wait 2")
        run.cabinet.hopper.total += coins_booked
        with pytest.raises(soak.BrokenPromiseError, match="miscount") if coins_booked == 2 else nullcontext():
            run.play("wait 2")
        assert run.judge.meter("coins_out") == coins_booked


def test_the_soak_catches_a_retried_dispense(monkeypatch):
    once = Bus.exchange

    def retrying(bus, address, command, data=b""):
        reply = yield from once(bus, address, command, data)
        if reply is None and command is Command.DISPENSE:
            yield 1.0
            reply = yield from once(bus, address, command, data)
        return reply

    monkeypatch.setattr(Bus, "exchange", retrying)
    with (
        pytest.raises(soak.BrokenPromiseError, match="paid twice"),
        soak.trial(("sim.hopper_model=flow", "hopper.form=serial"), seed=7) as run,
    ):
        run.play("coin 3", "fault drop 167", "press 4", "wait 3")


def test_the_soak_catches_a_commit_after_the_display(monkeypatch):
    commit = Loop._commit

    class CommitsLate(soak.Judge):
        def __init__(self, moes):
            commit(moes.simulation.loop)
            super().__init__(moes)

        def see(self, view):
            super().see(view)
            commit(self.simulation.loop)

    monkeypatch.setattr(Loop, "_commit", lambda loop: True)
    with pytest.raises(soak.BrokenPromiseError, match="a displayed credit was lost"):
        soak.cut_at_every("before commit", "cut", [], CommitsLate)


def test_a_failure_prints_a_script_that_replays_it():
    def fail_after_a_visit():
        with soak.trial(("acceptor.driver=pulse",), seed=5) as run:
            run.play("coin 20", "cut after commit 2", "pull", "pull", "pull")
            seen.append(run.moes.text)
            soak.promise(False, "on purpose")

    seen = []
    with pytest.raises(soak.BrokenPromiseError) as failure:
        fail_after_a_visit()
    command, *steps, _ = str(failure.value).splitlines()[1:]
    arguments = command.replace("'", "").split()[1:-1]
    assert json.loads(run_moes(*arguments, stdin="\n".join(steps)).stdout)["text"] == seen[0]
