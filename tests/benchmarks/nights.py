"""Checks `moes lab night` against the simulated cabinet: python -m tests.benchmarks.nights [--visitors N] [--set K=V]

The lab's visitors press the cabinet's buttons. The lab then plays the same plans many times, which shows how far
luck alone moves each total. A total should lie within about three deviations.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from firmware.controller.settings import load_config
from firmware.games.odds import USUAL_PACE
from firmware.lab.offers import house_of
from firmware.lab.visits import Bets
from firmware.money.forecast import Habits
from tests.firmware.lab.real_night import SolvingLab, visit
from tests.support.visitor import Visitor


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=360)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--set", action="append", default=[])
    arguments = parser.parse_args()
    # A pool would tie each visit to those before it. The tests compare its accounts coin for coin.
    settings, chance = ["money.gift_pool=none", *arguments.set], np.random.default_rng(arguments.seed)
    config = load_config(None, settings)
    bets, coin = Bets(house_of(config).usual, USUAL_PACE), config.money.coin_value
    plans = bets.plan(arguments.visitors, Habits(), chance)
    real = np.zeros((4, arguments.visitors))
    with (
        tempfile.TemporaryDirectory() as books,
        Visitor.arrive(Path(books), settings, arguments.seed, SolvingLab()) as moes,
    ):
        for number in np.flatnonzero(plans.money):
            real[:, number] = visit(moes, bets, plans, number, coin)
            if moes("choose leave").tilt:
                moes("attend")

    def totals(due, rounds):
        free = plans.plays_free
        return rounds.sum(), due[~free].sum(), due[free].sum(), np.count_nonzero(due)

    again = [
        totals(each.credit // coin + each.prize, each.rounds)
        for each in (bets.play(plans, chance) for _ in range(1000))
    ]
    names = ("rounds", "coins paid for coin play", "coins paid for free play", "payouts")
    for name, found, simulated in zip(names, totals(real[3], real[2]), np.array(again).T, strict=True):
        print(f"{name}: cabinet {found:,.0f}, lab {simulated.mean():,.0f} ± {simulated.std():,.0f}")


if __name__ == "__main__":
    main()
