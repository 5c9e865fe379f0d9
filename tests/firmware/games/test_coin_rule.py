import random

import pytest
from msgspec.structs import replace

from firmware.controller.flows.blackjack.settings import dealt_variants
from firmware.controller.settings import load_config
from firmware.games.blackjack.cards import parse
from firmware.games.blackjack.engine import Move, Phase, deal, telling_results
from firmware.games.coin_rule import CoinRule

VARIANTS = dealt_variants(load_config())
TABLES = VARIANTS | {
    "no splits": replace(VARIANTS["classic"], split_to_hands=1, player_21_wins=True),
    "no hole card": replace(VARIANTS["spanish-21"], dealer_peeks=False, split_to_hands=2),
}
# Shoes in which the rare results are common.
SHOES = ("5 5 6 6 K", "7s", "7s 7s 7s 7s 7s 7s A K", "A K", "4 4 4 7 K", "A 2 3 4 5 6 7 8 9 K")


@pytest.mark.parametrize("name", TABLES)
def test_the_best_result_of_blackjack_is_reached_and_never_passed(name):
    chance, rules, nets = random.Random(1), TABLES[name], set()
    for shoe in SHOES:
        cards = [parse(each)[0] for each in shoe.split()]
        for _ in range(4000):
            played = deal(rules, [1000], lambda cards=cards: chance.choice(cards))
            liked = Move.INSURE, Move.SPLIT, chance.choice((Move.DOUBLE, Move.HIT))
            is_bold = chance.random() < 0.7
            while played.phase is not Phase.OVER:
                moves = played.moves()
                move = next(each for each in (*liked, *moves) if each in moves) if is_bold else chance.choice(moves)
                played.play(move, lambda cards=cards: chance.choice(cards))
            nets.add(played.net(played.seats[0]))
    results = [1000 * bets for bets in telling_results(rules)]
    assert max(nets) == max(results)
    for coin in (100, 200, 500, 1000):
        assert CoinRule(coin, None, whole_coins=True).allows(results) == all(net % coin == 0 for net in nets)


@pytest.mark.parametrize(
    ("rule", "offered"),
    [
        (CoinRule(100, 30, whole_coins=True), [600, 800, 1000, 1200, 1400, 1600, 1800, 2000]),
        (CoinRule(100, 9, whole_coins=False), [500, 600]),
        (CoinRule(25, 48, whole_coins=True), [500, 600, 700, 800]),
        (CoinRule(300, None, whole_coins=True), [600, 1200, 1800, 2400]),
        (CoinRule(100, 8, whole_coins=True), []),
        (CoinRule(5000, None, whole_coins=True), []),
    ],
)
def test_the_stakes_on_offer_at_three_to_two(rule, offered):
    assert list(rule.stakes(range(500, 2501, 100), lambda stake: [-stake, stake * 3 // 2])) == offered
