"""How often a round of blackjack has each result. The solver finds only their mean."""

from collections import Counter
from fractions import Fraction
from functools import partial
from random import Random

from firmware.games.blackjack.engine import Phase, deal
from firmware.games.blackjack.rules import Rules
from firmware.games.blackjack.shoe import Shoe
from firmware.lab.solution import Solution

ROUNDS = 20_000


def result_chances(rules: Rules, solution: Solution) -> dict[str, float]:
    """By the opening bets won, such as "3/2". Some rounds give the shape, and the mean is then made exact."""
    shoe, shuffle, times = Shoe(rules), Random(0).shuffle, Counter[Fraction]()
    draw, bet = partial(shoe.draw, shuffle), 2 * rules.blackjack_odds.denominator
    for _ in range(ROUNDS):
        shoe.start_round(shuffle)
        dealt = deal(rules, [bet], draw)
        while dealt.phase is not Phase.OVER:
            dealt.play(solution.best_move(dealt, dealt.moves()), draw)
        times[Fraction(dealt.net(dealt.seats[0]), bet)] += 1
    chances = {bets: count / ROUNDS for bets, count in sorted(times.items())}
    luck = sum(bets * chance for bets, chance in chances.items()) + solution.house_edge_percent / 100
    chances[Fraction(1)] -= luck / 2
    chances[Fraction(-1)] += luck / 2
    return {str(bets): chance for bets, chance in chances.items()}
