"""Sends the lab's visitors to the simulated cabinet, where they press its buttons."""

from typing import NamedTuple

from firmware.games.blackjack.engine import Move
from firmware.lab.offers import DirectLab
from tests.support.visitor import NoLab


class SolvingLab(DirectLab, NoLab):
    busy = False


class RealVisit(NamedTuple):
    coins_in: int
    balance: int  # in cents, before Leave
    rounds: int
    due: int  # coins


def visit(moes, bets, plans, number, coin=100):
    """Plays one visitor's plan up to Leave."""
    free, money, place, most_rounds, goal = (field[number].item() for field in plans)
    moes(
        f"rig bankk {money // 100}; choose check; choose transfer; enter {money // 100}"
        if free
        else f"coin {money // coin}"
    )
    wager, game = bets.wagers[place], bets.games[place]
    answers = {key: value // 100 if key in ("stake", "bet") else value for key, value in wager.answers.items()}
    moes(f"game {game} " + " ".join(f"{key}={value}" for key, value in answers.items()))
    rounds = 0
    while rounds < most_rounds and bets.needs[place] <= moes.game < goal:
        play_round(moes)
        rounds += 1
    return RealVisit(0 if free else money // coin, moes.game, rounds, moes.leave_pays)


def play_round(moes):
    before = moes.rounds
    for _ in range(500):
        lit = [Move(option) for option in moes.options if option in tuple(Move)]
        if lit:
            dealt = moes.simulation.loop.cabinet.saved.games["blackjack"].round
            moes(f"choose {SolvingLab().solved(dealt.rules).best_move(dealt, lit)}")
        else:
            moes("pull")
        if moes.rounds > before:
            return
    raise AssertionError(f"the round does not end: {moes.text}")
