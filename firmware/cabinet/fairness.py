"""Statistical tests of a source of chance. Each passes a fair source 999 times in 1,000."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from firmware.cabinet.chance import Chance
from firmware.money.ledger import Ledger

SIDES, ROLLS = 6, 6000
_CHI_SQUARED = (0.158, 22.105)  # its 0.05% and 99.95% points with five degrees of freedom: too even is suspect too
_MOST_Z = 3.291


class Finding(NamedTuple):
    """One test's result."""

    test: str
    figure: float
    passed: bool


def run_self_test(chance: Chance, ledger: Ledger) -> None:
    """Rolls a die with the cabinet's own source, and logs the verdict."""
    evenness, runs = examine([chance.between("self-test", 1, SIDES) for _ in range(ROLLS)])
    code = "self-test" if evenness.passed and runs.passed else "self-test-failed"
    # JSON has no infinity, which a source that never changes would give.
    ledger.note("audit", code, rolls=ROLLS, chi_squared=evenness.figure, runs=min(runs.figure, ROLLS))


def examine(rolls: Sequence[int]) -> tuple[Finding, Finding]:
    """Whether rolls of a die show each face as often as they should, and whether high and low come in runs."""
    counts, expected = Counter(rolls), len(rolls) / SIDES
    chi_squared = sum((counts[face] - expected) ** 2 / expected for face in range(1, SIDES + 1))
    highs = [roll > SIDES // 2 for roll in rolls]
    runs = 1 + sum(first != second for first, second in pairwise(highs))
    mean = 1 + 2 * sum(highs) * (len(rolls) - sum(highs)) / len(rolls)
    deviation = sqrt((mean - 1) * (mean - 2) / (len(rolls) - 1)) if mean > 2 else 0
    z = (runs - mean) / deviation if deviation else float("inf")
    return (
        Finding("Chi-squared", chi_squared, _CHI_SQUARED[0] < chi_squared < _CHI_SQUARED[1]),
        Finding("Runs", z, abs(z) < _MOST_Z),
    )
