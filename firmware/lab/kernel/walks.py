"""Plays most hands in a fixed number of look-ups, with no branch to mispredict."""

from firmware.lab.kernel import inlined
from firmware.lab.kernel.layout import AWAITS_DEALER, DRAWN, SUMMARY_BITS, UNFINISHED, Record, int64, uint64
from firmware.lab.kernel.shoe import count_at


@inlined
def leap_hand(plan: Record, shoe: Record, column: int, state: int, dealt: int) -> int:
    """The summary of two cards played by one chart. An unfinished hand counts as having drawn nothing."""
    return int(int64(plan.leaps[plan.leap_row[column, state] + shoe.trios[uint64(dealt)]]))


@inlined
def walk_counted_hand(
    table: Record, plan: Record, shoe: Record, column: int, state: int, dealt: int, hole_step: int
) -> int:
    """The same, where each move follows the count as it stands after the card before."""
    state = table.after[_counted_step(table, plan, shoe, column, state, dealt, hole_step)]
    step = _counted_step(table, plan, shoe, column, state, dealt + 1, hole_step)
    # Only one hand in twenty has a third decision.
    for ahead in range(2, 4):
        if not table.summary_after[step] & UNFINISHED:
            break
        step = _counted_step(table, plan, shoe, column, table.after[step], dealt + ahead, hole_step)
    return int(int64(table.summary_after[step]))


@inlined
def _counted_step(
    table: Record, plan: Record, shoe: Record, column: int, state: int, dealt: int, hole_step: int
) -> int:
    step: int = plan.counted_walk[count_at(table, shoe, dealt, hole_step), column, state] + shoe.cards[uint64(dealt)]
    return step


@inlined
def walk_dealer(table: Record, shoe: Record, up: int, hole: int, dealt: int, awaited: int) -> tuple[int, int]:
    """Returns how far the shoe is dealt, and how the dealer finished."""
    summary = int64(table.dealer_leaps[table.dealer_leap_row[up, hole] + shoe.trios[uint64(dealt)]])
    drawn = summary & DRAWN
    if summary & UNFINISHED:
        state = table.dealer_opening[up, hole]
        while table.dealer_summary[state] & UNFINISHED:
            state, drawn = table.dealer_after[state, shoe.cards[uint64(dealt + drawn)]], drawn + 1
        summary = int64(table.dealer_summary[state])
    # If nobody awaits the dealer, those cards stay in the shoe, and no payoff depends on them.
    return dealt + drawn * (awaited & AWAITS_DEALER != 0), summary >> SUMMARY_BITS
