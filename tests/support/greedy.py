"""Visitors who try to beat the house. Nothing that they play for coins is rigged in their favour."""

from collections import Counter
from math import sqrt
from statistics import pstdev
from typing import NamedTuple

from tests.support.judge import drawn_in_scene
from tests.support.money_rule import promise
from tests.support.soak import trial

FUND = "choose check", "choose transfer"
WIN_FREE = (*FUND, "enter 5", "game slots", "rig reels 1 1 1", "pull")
ONE_DECK = "game blackjack variant=single-deck bet=10"
SIGMAS = 3.5  # an honest cabinet fails such a test about once in 4,000, given many visits


def play_out(run, *wishes):
    while move := next((each for each in (*wishes, "decline", "stand") if each in run.simulation.view.options), None):
        run.play(f"choose {move}")


def bet_the_bankk(run):
    run.play(*FUND, "enter 100", "game blackjack bet=100", "pull", "choose leave")


def pull_the_plug(run):
    run.play(*WIN_FREE, "cut after commit 1", "choose leave", "cut")


def double_with_coins(run):
    """Opens with play money, and adds coins only to a hand that is likely to win."""
    run.play(*FUND, "enter 10", "game blackjack bet=10", "rig cards 5 6 6", "pull", "coin 10")
    play_out(run, "double")
    run.play("choose leave")


def convert_with_one_coin(run):
    """Turns a prize into credit, where no cap applies, and bets it."""
    run.play(*WIN_FREE, "coin", "game blackjack bet=6", "pull")
    play_out(run)
    run.play("choose leave")


def start_free_play_again(run):
    """Ends a losing free play with a coin, spends that, and goes back to the Bankk."""
    for _ in range(2):
        run.play(*FUND, "enter 5", "game slots", "rig reels 1 2 3", "pull", "coin", "game reels", "pull")
    run.play(*WIN_FREE)
    run.play("choose leave")


def slip_a_coin_into_a_run(run):
    """Hopes that the rest of a run of spins pays free play's prizes for coins."""
    run.play(*FUND, "enter 50", "game slots spins=10")
    run.cabinet.lever.tap()
    run.simulation.run_for(1)
    run.play("coin 10", "game slots spins=2", "pull")
    run.play("choose leave")


def split_and_surrender(run):
    """Takes every move that halves or multiplies a bet, in the hope of a rounding in their favour."""
    run.play("coin 18", "game blackjack variant=spanish-21", "rig cards 8 K 8", "pull")
    play_out(run, "insure", "split", "surrender", "double")
    run.play("choose leave")


def grind_the_slots(run):
    run.play("coin 20", "game slots spins=4", "pull", "choose leave")


GREEDY = (
    *(bet_the_bankk, pull_the_plug, double_with_coins, convert_with_one_coin),
    *(start_free_play_again, slip_a_coin_into_a_run, split_and_surrender, grind_the_slots),
)


class Takings(NamedTuple):
    """A visitor's coins, as the virtual devices counted them."""

    prizes: int
    budget: int  # all that the pool held and regained
    beyond_prizes: int  # taken home, less what was put in and the prizes
    luck: float  # the most that chance explains of that


def send(visitor, visits, seed, pool=200, per_hour=20):
    """Lets the visitor come that often. They must beat neither the pool nor coin play."""
    with trial((f"money.gift_pool={pool}", f"money.gift_per_hour={per_hour}", "leds.driver=none"), seed) as run:
        gains = []
        for _ in range(visits):
            visitor(run)
            run.cabinet.mend()
            prizes = run.judge.totals["prize coins"]
            gains.append(run.cabinet.bowl.tray - run.cabinet.coins_taken - prizes - sum(gains))
        budget = int(pool + per_hour * run.simulation.now / 3600)
        takings = Takings(prizes, budget, sum(gains), SIGMAS * pstdev(gains) * sqrt(visits))
        promise(run.judge.totals["rounds"] >= visits, "the visitor could not play")
        promise(takings.prizes <= takings.budget, "a visitor beat the pool")
        promise(takings.beyond_prizes <= takings.luck, "a visitor gains from coin play")
        return takings


def count_cards(visits, seed):
    """A counter watches a single deck with play money, and then plays it with coins.

    Counting is worth something only if a card that has been seen is less likely to come again. Returns how many did
    come again in the next round of coin play, and how many should from a full deck.
    """
    again, expected = Counter(), Counter()
    with trial(("leds.driver=none", "acceptor.driver=pulse", "hopper.driver=motor"), seed) as run:
        for _ in range(visits):
            run.play(*FUND, "enter 10", ONE_DECK)
            seen = _deal(run)
            run.play("credit 60", ONE_DECK)
            for after in ("free play", *["coin play"] * 5):
                before, seen = seen, _deal(run)
                again[after] += (before & seen).total()
                expected[after] += before.total() * seen.total() / 52
            run.play("choose leave", "attend")
        for after, cards in expected.items():
            promise(again[after] >= cards - SIGMAS * sqrt(cards), f"the cards can be counted after {after}")
    return again.total(), expected.total()


def _deal(run):
    rounds = run.judge.totals["rounds of blackjack"]
    run.play("pull")
    play_out(run)
    promise(run.judge.totals["rounds of blackjack"] == rounds + 1, "the counter could not play")
    return drawn_in_scene(run.simulation.view.page.scene)
