"""The arithmetic of a progressive jackpot, in cents.

The shares of the bets collect in a fund. The jackpot is its start plus the fund, up to the ceiling. A win empties the
fund, but for what overflowed the ceiling, which goes to the next jackpot: every cent of the share returns to players.
"""

from fractions import Fraction

from firmware.games.reels.machine import Jackpot

PARTS = 1_000_000  # of a cent


def amount(jackpot: Jackpot, fund: int, coin: int, unit: int = 1) -> int:
    """What it stands at, rounded down to a multiple of `unit`. The odd cents stay in the fund."""
    return min(jackpot.start * coin + fund - fund % unit, jackpot.ceiling * coin)


def from_fund(jackpot: Jackpot, fund: int, coin: int, unit: int = 1) -> int:
    """What a win takes out of the fund. The house adds the start."""
    return amount(jackpot, fund, coin, unit) - jackpot.start * coin


def share(jackpot: Jackpot, stake: int, carried: int) -> tuple[int, int]:
    """The whole cents that a bet adds to the fund, and the parts of a cent to carry to the next bet."""
    return divmod(carried + int(stake * Fraction(str(jackpot.share_percent)) * PARTS / 100), PARTS)
