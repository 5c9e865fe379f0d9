"""The long soak: python -m tests.benchmarks.soak [--cuts N] [--seed N] [--kind KIND] [--faults | --greedy | --offers]

Each seed is one cabinet of each kind, so runs whose seeds differ can be added up.
"""

import argparse
import gc
import json
import logging
import sys
import time
from collections import Counter
from itertools import count

from tests.support import greedy, offers, soak
from tests.support.faults import FAULTS

MOST_CABINETS = 300
CHUNK = 1000  # cuts between reports
NO_TOP_PRIZE = "money.top_prize=none"


def put_faults_in(first_seed):
    for name, (kind, fault) in FAULTS.items():
        for tried, seed in enumerate(range(first_seed, first_seed + MOST_CABINETS), 1):
            try:
                with fault:
                    soak.soak_one(kind, seed)
            except soak.BrokenPromiseError as error:
                soak.soak_one(kind, seed)  # without the fault, the same cabinet must pass
                print(f"{name}: caught in cabinet {tried}: {str(error).partition('. The steps')[0]}.", flush=True)
                break
        else:
            sys.exit(f"Not caught in {MOST_CABINETS} cabinets: {name}.")


def be_greedy(seed, visits=200):
    for visitor in greedy.GREEDY:
        takings = greedy.send(visitor, visits, seed)
        print(
            f"{visitor.__name__}, {visits} visits: prizes of {takings.prizes:,} coins from a budget of "
            f"{takings.budget:,}, and {takings.beyond_prizes:+,} from coin play (chance allows {takings.luck:+,.0f}).",
            flush=True,
        )
    again, expected = greedy.count_cards(visits, seed)
    print(f"The counter saw {again} cards again in the next round. A full deck gives {expected:.0f}.")


def check_offers():
    for check in offers.CHECKS:
        forms = check((NO_TOP_PRIZE,) if check is offers.reels else ())
        returns = [percent for percent in forms.values() if percent]
        spread = f", returning {min(returns):.2f}% to {max(returns):.2f}%" if returns else ""
        print(f"{check.__name__}: {len(forms)} stakes paid as shown{spread}.", flush=True)


def cut_the_power(kinds, first_seed, cuts):
    """Goes on past a failure, so that one run finds every kind."""
    totals, failures, reported = {kind: Counter() for kind in kinds}, 0, 0
    for seed in count(first_seed):
        for kind in kinds:
            try:
                totals[kind] += soak.soak_one(kind, seed)
            except soak.BrokenPromiseError as error:
                again = f"python -m tests.benchmarks.soak --kind '{kind}' --seed {seed} --cuts 1"
                print(f"{error}\nTo run it again: {again}\n", file=sys.stderr, flush=True)
                totals[kind]["promises broken"] += 1
                failures += 1
        done = sum(each["power cuts"] for each in totals.values())
        is_over = done >= cuts or failures > cuts // 1000
        if is_over or done >= reported + CHUNK:
            reported = done
            progress = {"seeds": [first_seed, seed], "cuts": done, "failures": failures}
            print(json.dumps(progress | {"seconds": round(time.process_time())} | totals, sort_keys=True), flush=True)
        if is_over:
            sys.exit(f"Promises broken: {failures}." if failures else 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuts", type=int, default=4_000, help="in all, among the kinds of cabinet")
    parser.add_argument("--seed", type=int, default=1, help="the first; each next cabinet of a kind adds 1")
    parser.add_argument("--kind", choices=soak.CABINETS, action="append")
    parser.add_argument("--faults", action="store_true", help="put each known fault in until it is caught")
    parser.add_argument("--greedy", action="store_true", help="let greedy visitors try to beat the house")
    parser.add_argument("--offers", action="store_true", help="play every result of every stake of coin play")
    options = parser.parse_args()
    logging.disable(logging.ERROR)
    gc.freeze()
    gc.set_threshold(50_000)
    try:
        if options.faults:
            put_faults_in(options.seed)
        elif options.greedy:
            be_greedy(options.seed)
        elif options.offers:
            check_offers()
        else:
            cut_the_power(options.kind or list(soak.CABINETS), options.seed, options.cuts)
    except soak.BrokenPromiseError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
