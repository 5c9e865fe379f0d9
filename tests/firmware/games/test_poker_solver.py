import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from firmware.games.blackjack.cards import parse
from firmware.games.poker import solver
from firmware.games.poker.columns import Columns
from firmware.games.poker.hands import Hand, hand_of
from firmware.games.poker.odds import BestPlay

FULL_PAY = (1, 2, 3, 4, 6, 9, 25, 50, 800)


def cards(names):
    return [parse(name)[0] for name in names.split()]


def plain_pay(hand, pays):
    """Shares no code with the game."""
    ranks = sorted((card - 1) % 13 + 2 for card in hand)
    groups = sorted(Counter(ranks).values())
    flush = len({card // 13 for card in hand}) == 1
    straight = ranks in (list(range(ranks[0], ranks[0] + 5)), [2, 3, 4, 5, 14])
    made = [
        any(ranks.count(rank) == 2 for rank in (11, 12, 13, 14)),
        groups == [1, 2, 2],
        groups == [1, 1, 3],
        straight,
        flush,
        groups == [2, 3],
        groups == [1, 4],
        straight and flush,
        straight and flush and ranks[0] == 10,
    ]
    return ([0] + [pay for pay, is_made in zip(pays, made, strict=True) if is_made])[-1]


@pytest.mark.parametrize(
    ("names", "hand"),
    [
        ("Ah 2c 3d 4s 5h", Hand.STRAIGHT),
        ("Ah Kc Qd Js 10h", Hand.STRAIGHT),
        ("Qh Kc Ad 2s 3h", None),
        ("Ah 2h 3h 4h 5h", Hand.STRAIGHT_FLUSH),
        ("10h 10c Ad Ks Qh", None),
        ("2h 3c Ad As 4h", Hand.JACKS_OR_BETTER),
    ],
)
def test_an_ace_is_high_or_low_and_tens_do_not_pay(names, hand):
    assert hand_of(cards(names)) is hand


@pytest.mark.parametrize(
    ("full_house", "flush", "royal", "percent"),
    [(9, 6, 800, 99.5439), (9, 6, 250, 98.3735), (8, 5, 800, 97.2984), (8, 5, 250, 96.0635), (6, 5, 800, 94.9961)],
)
def test_the_published_returns(full_house, flush, royal, percent):
    assert round(float(solver.return_percent((1, 2, 3, 4, flush, full_house, 25, 50, royal))), 4) == percent


def test_the_chances_give_the_return_and_the_published_variance():
    odds = BestPlay(FULL_PAY, 1)
    assert sum(net * chance for net, chance in odds.chances.items()) == odds.mean_net
    assert (round(float(odds.variance), 2), round(1 / odds.chances[799])) == (19.51, 40_391)


def test_each_hold_is_worth_the_mean_of_its_draws():
    chance = random.Random(3)
    for names in ("Ah Kh Qh 2c Jh", "5s 5h 6s 7s 8s", "2c 2d 2h 9c 9s", "Ad 2d 3d 10c Kc"):
        dealt, pays = cards(names), tuple(sorted(chance.randrange(60) for _ in Hand))
        deck, values = [card for card in range(52) if card not in dealt], solver.hold_values(pays, dealt)
        for hold in [hold for hold in range(32) if hold.bit_count() >= 3] + [0b00011]:
            held = [card for place, card in enumerate(dealt) if hold >> place & 1]
            results = [plain_pay([*held, *drawn], pays) for drawn in combinations(deck, 5 - len(held))]
            assert values[hold] == Fraction(sum(results), len(results))


def test_the_best_hold_follows_the_paytable():
    dealt = cards("Ah Kh Qh 2h Jh")
    assert solver.best_hold(FULL_PAY, dealt) == 0b10111
    assert solver.best_hold((*FULL_PAY[:-1], 50), dealt) == 0b11111
    assert solver.best_hold(FULL_PAY, cards("2h 4c 7d 9s 10h")) == 0


def test_columns_find_the_greatest_in_each_place():
    columns = Columns(length=4, width=2)
    first, second = (
        columns.join(n.to_bytes(2, "little") for n in each) for each in ([0, 32767, 5, 256], [1, 0, 5, 255])
    )
    assert columns.sum(columns.greatest([first, second])) == 1 + 32767 + 5 + 256
