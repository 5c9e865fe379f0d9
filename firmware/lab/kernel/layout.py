"""The records that the kernel works on. Fixed sizes let it reach every table from one pointer.

The long sizes are not powers of two, so that the rows in use spread over the whole of the processor's cache.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from firmware.lab.chart import EXPOSED_HANDS
from firmware.lab.count import COUNTS, HIGHEST_TAG

Record = Any  # one of the records below, or an array of them

# Compiled, these casts give machine words, which mix freely with the numbers annotated `int`.
int64 = cast(Callable[[int], int], np.int64)
uint64 = cast(Callable[[int], int], np.uint64)

# A card's kind is its value less one. Where suits earn a bonus, 6, 7 and 8 in other suits are 10 to 18.
KINDS = 19
ACE, TEN = 0, 9
MOST_HANDS = 4
STATES = 17 * 64  # a state is a shape of hand
STUCK, NO_CARDS = 0, 1  # the first is where a walk stays once it meets a split or a choice of moves
ENDINGS = 37  # finished hands that are paid alike share an ending
COLUMNS = len(EXPOSED_HANDS) + 1
PEEKED_BLACKJACK = COLUMNS - 1  # a column in which nobody moves
SHOE_SPACE = 9 * 256  # a shoe, its discards, and the longest round that seven seats could play after that
LARGEST_SHOE = 8 * 52
PAYOFF_BITS = 32  # payoffs are in fixed point, rounded up, so that a shift gives the engine's cents exactly

# How freely a seat can play: it may do anything, it holds all the hands allowed, or it has no more money.
FREE, FULL, BROKE = range(3)

# A trio numbers the values of three cards in a row. A leap is a row with, for each trio, a summary of the hand that
# those cards would finish. So one look-up plays most hands, with no branch to mispredict.
TRIOS = 1000
MOST_LEAPS = 1024  # hands that play alike share one; the first finishes no hand
DEALER_STATES = 256
# A summary is the hand's ending, shifted, with these in the low bits.
DRAWN, AWAITS_DEALER, UNFINISHED, SUMMARY_BITS = 7, 8, 16, 5

# A count key numbers the pairs of running count and cards seen, with a row for each running count. A card moves it
# one place along and as many rows as its tag, so the count after any card is one look-up away.
SPARE_ROWS = 2 * HIGHEST_TAG + 1  # at each end, for keys that are read ahead and never used
_COUNT_KEYS = (LARGEST_SHOE + 2) * (2 * HIGHEST_TAG * LARGEST_SHOE + 1 + 2 * SPARE_ROWS)
NEVER = 2**15 - 1  # a count that is not reached

TABLE = np.dtype(
    [
        ("peeks", "i8"),
        ("offers_insurance", "i8"),
        ("surrender_before_peek", "i8"),
        ("keeps_count", "i8"),
        ("most_hands", "i8"),
        ("shoe_size", "i8"),
        ("cut", "i8"),
        ("kinds", "i8"),
        ("first_key", "i8"),
        ("last_key", "i8"),  # reads as a count of 0
        ("key_step", "i8", KINDS),
        ("hole_step", "i8", KINDS),  # the same if the hole card is hidden, or else 0
        ("fresh", "u1", SHOE_SPACE),
        ("column", "u1", (KINDS, 32)),  # by up card and hole card; 32 makes the multiplication a shift
        ("opening", "u2", (KINDS, 32)),  # the state, by first and second card
        ("dealer_opening", "u1", (KINDS, 32)),  # the dealer's state, by up card and hole card
        ("dealer_leap_row", "u2", (KINDS, 32)),
        ("dealer_leaps", "u1", 64 * TRIOS),
        ("dealer_after", "u1", (DEALER_STATES, 32)),
        ("dealer_summary", "u1", DEALER_STATES),
        ("values", "u4", KINDS),  # less one
        ("split_row", "u2", KINDS),  # of `after`, for one card of a split pair
        ("payoff", "i8", (ENDINGS, 8)),  # by the dealer's end
        ("after", "u2", 2**16),  # a row for each state and move: the state that each kind of card leads to
        ("summary_after", "u2", 2**16),  # the same, as summaries
        ("after_row", "u2", (STATES, 32)),  # by the move's bit
        ("count_place", "u1", _COUNT_KEYS),  # in COUNTS
        ("count_tenths", "i2", _COUNT_KEYS),
    ],
    align=True,
)

# One seat's strategy.
PLAN = np.dtype(
    [
        ("follows_count", "i8"),
        ("at_random", "i8"),
        ("ever_insures", "i8"),
        ("insures_from", "i8"),  # in tenths
        ("may_insure_from", "i8", KINDS),  # a place in COUNTS, by up card
        ("leap_row", "u4", (COLUMNS, STATES)),
        ("leaps", "u2", MOST_LEAPS * TRIOS),
        ("counted_walk", "u2", (len(COUNTS), COLUMNS, STATES)),  # the row of `after` for a free seat's move
        ("moves", "u1", (3, len(COUNTS), COLUMNS, STATES)),  # a bit for each move; several mean any of them
    ],
    align=True,
)

SHOES = 4  # that a lone seat is dealt in turn
SHOE = np.dtype(
    [
        ("generator", "u8", 4),
        ("choice_key", "u8"),
        ("rounds", "i8"),  # that were played a move at a time
        ("dealt", "i8"),
        ("first_seat", "i8"),  # each of a lone player's shoes has a seat, for its own session
        ("outcome", "i8"),  # of a lone player's last round, until it is added in
        ("ready", "i8"),  # the cards before this place are shuffled
        ("end", "i8"),
        ("cards", "u4", SHOE_SPACE),  # whole words, which a processor can store twice as fast as bytes
        ("trios", "u4", SHOE_SPACE),  # from each card on
        ("count_key", "u4", SHOE_SPACE),  # before each card
    ],
    align=True,
)

RUNGS = 16  # enough to double the least bet past the greatest
SEAT = np.dtype(
    [
        ("bankroll", "i8"),
        ("least", "i8"),
        ("session", "i8"),
        ("session_left", "i8"),
        ("funds", "i8"),
        ("ruined", "i8"),
        ("sessions", "i8"),
        ("ruins", "i8"),
        ("rung", "i8"),
        ("bet", "i8"),
        ("insurance", "i8"),
        ("hands_held", "i8"),
        ("endings", "u2", MOST_HANDS),
        ("waiting", "u1", MOST_HANDS),
        ("rung_after", "u1", (RUNGS, 4)),  # by loss, push and win
        ("ladder", "i8", (len(COUNTS), RUNGS)),
    ],
    align=True,
)

# One seat's results at one count. Money is in cents.
SUMS = np.dtype(
    [
        *((name, "i8") for name in ("rounds", "sat_out", "wins", "losses", "net", "bet")),
        *((name, "f8") for name in ("net_squared", "bet_squared", "net_times_bet")),
    ],
    align=True,
)

# A lone player's round has one of these outcomes, by count, insurance, ending and the dealer's end.
# One more stands for none.
OUTCOMES = len(COUNTS) * 2 * ENDINGS * 8
