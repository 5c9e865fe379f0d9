"""The long kill test: python -m tests.benchmarks.kills [--kills N] [--seed N]"""

import argparse
import tempfile
from pathlib import Path

from tests.support.kills import kill_repeatedly


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        totals = kill_repeatedly(Path(folder), options.kills, options.seed)
    print(
        "Every coin was credited and paid once, or flagged.",
        *(f"  {count:>6,} {what}" for what, count in totals.items()),
        sep="\n",
    )


if __name__ == "__main__":
    main()
