"""The long soak: python -m tests.benchmarks.soak [--cuts N] [--seed N]"""

import argparse
import logging
import sys

from tests.support import soak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuts", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    logging.disable(logging.ERROR)
    for name, cabinets in (("ccTalk devices", soak.CCTALK_CABINETS), ("Motor hopper", soak.MOTOR_CABINETS)):
        try:
            totals = soak.soak(cabinets, options.seed, options.cuts)
        except soak.BrokenPromiseError as error:
            sys.exit(str(error))
        print(f"{name}: every promise kept.", *(f"  {count:>8,} {what}" for what, count in totals.items()), sep="\n")


if __name__ == "__main__":
    main()
