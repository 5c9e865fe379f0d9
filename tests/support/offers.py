"""Holds each paytable of coin play to what it shows, and works out exactly what it returns.

Every result of every stake on offer is rigged and played through the buttons. Its chance is worked out here, not by
the cabinet. Each check returns the stakes on offer, with the percentage returned where it works that out.
"""

import re
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from math import comb, factorial, prod

from tests.support.greedy import play_out
from tests.support.money_rule import limit, promise
from tests.support.soak import trial

CREDIT = 1000  # coins


class Table:
    """A cabinet in coin play, whose credit is topped up as needed."""

    def __init__(self, run):
        self.run, self.money = run, run.simulation.config.money
        self._top_up()

    @property
    def page(self):
        return self.run.simulation.view.page

    def sit(self, game):
        """Whether the game can be set up like that, and its lever is then lit."""
        self._top_up()
        if self.run.simulation.view.question:
            self.run.play("choose back")
        return self.run.play(f"game {game}") and self.run.simulation.view.lever.lit

    def net(self, rigging, *moves, then=()):
        """What the round changes the credit on the screen by."""
        before, rounds = self.run.simulation.view.balances.game, self.run.judge.totals["rounds"]
        self.run.steps.append(f"rig {rigging}; pull")
        self.run.moes(f"rig {rigging}; pull")
        self.run.play(*then)
        if moves:
            play_out(self.run, *moves)
        while self.run.judge.stay.staked and "play" in self.run.simulation.view.options:
            self.run.moes("pull")
        promise(self.run.judge.totals["rounds"] == rounds + 1, "a stake that was on offer could not be played")
        return self.run.simulation.view.balances.game - before

    def _top_up(self):
        if self.run.simulation.view.balances.leave_coins < CREDIT // 2:
            self.run.play(f"credit {CREDIT}")


@contextmanager
def coin_play(settings):
    """At the end, Leave must pay all that the screen shows."""
    with trial((*settings, "hopper.driver=claim", "acceptor.driver=pulse", "leds.driver=none"), seed=1) as run:
        yield Table(run)
        shown = run.simulation.view.balances.game // run.simulation.config.money.coin_value
        run.play("choose leave")
        promise(run.moes.owed == shown, "Leave paid less than the screen showed")


def cents_in(cell):
    """The amount in a cell such as "+$1,500.00", or 0 for one such as "nothing"."""
    figure = re.search(r"\d[\d,]*(\.\d\d)?", cell)
    cents = int(100 * Fraction(figure[0].replace(",", ""))) if figure else 0
    return -cents if cell[0] in "-−" else cents


def percent_returned(mean_net, stake):
    promise(mean_net < 0, "a visitor gains from coin play")
    return float(100 + 100 * mean_net / stake)


def slots(settings=()):
    with coin_play(settings) as table:
        if not table.sit("slots"):
            return {}
        shown = [cents_in(row[-1]) for row in table.page.table.rows]
        faces, nets = range(1, table.run.simulation.config.slots.symbols + 1), []
        for reels in product(faces, repeat=3):
            table.sit("slots")
            nets.append(table.net("reels " + " ".join(map(str, reels))))
            promise(nets[-1] == shown[len(set(reels)) - 1], "a prize on the screen was not paid")
        return {"slots": percent_returned(Fraction(sum(nets), len(nets)), -shown[-1])}


def reels(settings=(), machines=None):
    returns = {}
    with coin_play(settings) as table:
        for name, machine in table.run.simulation.config.reels.machines.items():
            for bet in range(1, 6) if name in (machines or [name]) else ():
                if table.sit(f"reels machine={name} coins={bet}"):
                    returns[f"reels {name} {bet}"] = _reel_machine(table, name, bet, machine.jackpot)
    return returns


def _reel_machine(table, name, bet, jackpot):
    glass, value = table.page.scene.glass, table.money.coin_value
    mean = Fraction()
    for stops in product(*(Counter(strip).items() for strip in glass.strips)):
        if table.run.simulation.view.balances.leave_coins < bet:
            table.sit(f"reels machine={name} coins={bet}")
        line, meter = [symbol for symbol, _ in stops], table.page.scene.jackpot
        back = table.net("line " + " ".join(line)) + bet * value
        listed = [pay.coins[bet - 1] for pay in glass.pays if _makes(line, pay, dict(glass.groups))]
        promise(back >= value * max(listed, default=0), "a prize on the screen was not paid")
        if meter and bet == len(glass.pays[0].coins) and _makes(line, glass.pays[meter.row], dict(glass.groups)):
            promise(back > meter.amount - value, "a jackpot on the screen was not paid")
            promise(jackpot.ceiling - bet <= limit(table.money.top_prize), "a jackpot can pass the top prize")
            # In the long run a jackpot pays its start, and its share of every stake.
            back = jackpot.start * value
            mean += Fraction(str(jackpot.share_percent)) / 100 * bet * value
        mean += Fraction(back * prod(count for _, count in stops), prod(map(len, glass.strips)))
    return percent_returned(mean - bet * value, bet * value)


def _makes(line, pay, groups):
    orders = permutations(line) if pay.any_order else [line]
    return any(
        all(word == "any" or symbol in groups.get(word, (word,)) for word, symbol in zip(pay.words, order, strict=True))
        for order in orders
    )


def tenzi(settings=(), sizes=range(2, 11), stakes=range(1, 101)):
    returns = {}
    with coin_play(settings) as table:
        for size, stake in product(sizes, stakes):
            game = f"tenzi dice={size} stake={stake}"
            if not table.sit(game):
                continue
            mean = Fraction(-100 * stake)
            for throws, back in table.page.table.rows:
                ends = [int(figure) for figure in re.findall(r"\d+", throws)]
                for count in ends:
                    table.sit(game)
                    paid = table.net(_dice_for(size, count)) + 100 * stake
                    promise(paid == cents_in(back), "a prize on the screen was not paid")
                mean += cents_in(back) * (_done_within(size, ends[-1]) - _done_within(size, ends[0] - 1))
            promise(not cents_in(back), "the last row of the paytable pays")
            returns[game] = percent_returned(mean, 100 * stake)
    return returns


def _dice_for(size, throws):
    """A game that takes just so many throws."""
    if size == 2 or throws == 1:
        return "dice " + "1 2 " * (throws - 1) + "6 " * size
    return "dice " + "6 " * (size - 1) + "1 " * (throws - 1) + "6"


@cache
def _done_within(size, throws, held=0):
    """The chance of finishing, throw by throw."""
    if held == size or not throws:
        return Fraction(held == size)
    loose, ways = size - held, Counter()
    if held:
        ways.update({held + hits: comb(loose, hits) * 5 ** (loose - hits) for hits in range(loose + 1)})
    else:
        for dice in combinations_with_replacement(range(6), size):
            groups = Counter(dice).values()
            ways[max(groups) if max(groups) > 1 else 0] += factorial(size) // prod(map(factorial, groups))
    return sum(count * _done_within(size, throws - 1, now) for now, count in ways.items()) / 6**loose


# From the highest hand down, each with what the 9/6 table pays for one coin. That table returns 99.54% with best holds
# and its royal at 800, so one that pays no more for any hand returns less.
POKER_HANDS = {
    "Ah Kh Qh Jh 10h": 800,
    "9h Kh Qh Jh 10h": 50,
    "9h 9s 9d 9c 2h": 25,
    "9h 9s 9d 2c 2h": 9,
    "9h Kh 3h Jh 5h": 6,
    "9s Kh Qh Jh 10h": 4,
    "9h 9s 9d 3c 2h": 3,
    "9h 9s 3d 3c 2h": 2,
    "Jh Js 4d 3c 2h": 1,
}


def poker(settings=()):
    offered = {}
    with coin_play(settings) as table:
        for bet in range(1, 6):
            if not table.sit(f"poker coins={bet}"):
                continue
            shown = [coins for _, coins in table.page.scene.pays]
            for (cards, most), coins in zip([*POKER_HANDS.items(), ("10h 10s 4d 3c 2h", 0)], [*shown, 0], strict=True):
                table.sit(f"poker coins={bet}")
                holds = [f"choose hold-{number}" for number in range(1, 6)]
                paid = table.net(f"cards {cards}", then=(*holds, "pull")) // table.money.coin_value + bet
                promise(paid == coins, "a prize on the screen was not paid")
                promise(paid <= most * bet, "a visitor may gain from coin play")
            offered[f"poker {bet}"] = None
    return offered


def blackjack(settings=(), bets=range(1, 101)):
    """Its return is the lab's to solve. This plays each bet's odd fractions, and its biggest win, past the judge."""
    offered = {}
    with coin_play(settings) as table:
        for (name, rules), bet in product(table.run.simulation.config.blackjack.variants.items(), bets):
            game = f"blackjack variant={name} bet={bet}"
            if not table.sit(game):
                continue
            wins, for_each = map(int, rules.blackjack_pays.split(":"))
            natural = table.net("cards A 9 K 7", "stand")
            promise(natural == 100 * bet * wins // for_each, "a prize on the screen was not paid")
            for cards, moves in HANDS.items():
                table.sit(game)
                table.net(f"cards {cards}", *moves)
                table.run.simulation.chance.draws.clear()
            offered[game] = None
    return offered


HANDS = {
    "K A 6 K": ("insure",),
    "K K 6 9": ("surrender",),
    "8 6 8 K 8 8 3 K 3 K 3 K 3 K K": ("split", "double"),
}
CHECKS = slots, reels, tenzi, poker, blackjack
