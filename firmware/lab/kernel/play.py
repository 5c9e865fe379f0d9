"""Plays any round at any table."""

from firmware.lab.count import COUNTS, HIGHEST_COUNT
from firmware.lab.kernel import inlined, part
from firmware.lab.kernel.betting import hand_net, insurance_net, place_bet, settle, tally
from firmware.lab.kernel.layout import (
    ACE,
    AWAITS_DEALER,
    BROKE,
    DRAWN,
    FREE,
    FULL,
    MOST_HANDS,
    SUMMARY_BITS,
    TEN,
    UNFINISHED,
    Record,
    int64,
    uint64,
)
from firmware.lab.kernel.shoe import count_at, extend, random_choice, start_round
from firmware.lab.kernel.walks import leap_hand, walk_counted_hand, walk_dealer
from firmware.lab.shapes import DOUBLE, HIT, SPLIT, STAND, SURRENDER

INSURANCE_TURN, EARLY_SURRENDER_TURN = MOST_HANDS, MOST_HANDS + 1  # numbered after the hands
CARDS_PER_HAND = 4  # seldom more
_COUNTS = len(COUNTS)


@part
def play_rounds(
    table: Record, plans: Record, shoe: Record, seats: Record, players: int, sums: Record, rounds: int, begun: bool
) -> None:
    """Plays rounds. One that was `begun` elsewhere keeps its cards, which starting it again could shuffle away."""
    for number in range(rounds):
        if number > 0 or not begun:
            start_round(table, shoe, CARDS_PER_HAND * (players + 1))
        _play_round(table, plans, shoe, seats, players, sums)


@inlined
def _play_round(table: Record, plans: Record, shoe: Record, seats: Record, players: int, sums: Record) -> None:
    start, usual_round = shoe.dealt, CARDS_PER_HAND * (players + 1)
    count = count_at(table, shoe, start, 0) if table.keeps_count else HIGHEST_COUNT
    for index in range(players):
        place_bet(seats[shoe.first_seat + index], count)
    # Nothing checks for the end of the shuffled cards. A round that passed it is played again, with the
    # same cards up to there and more after them.
    while True:
        dealt, dealer_end = _play_hands(table, plans, shoe, seats, players, start)
        if dealt <= shoe.ready:
            break
        extend(table, shoe, start, usual_round)
    for index in range(players):
        seat = seats[shoe.first_seat + index]
        net = hand_net(table, seat.bet, seat.endings[0], dealer_end) + insurance_net(seat.insurance, dealer_end)
        for hand in range(1, MOST_HANDS):  # a fixed limit keeps the compiler from vectorising so short a loop
            if hand == seat.hands_held:
                break
            net += hand_net(table, seat.bet, seat.endings[hand], dealer_end)
        settle(seat, net)
        tally(sums[index * _COUNTS + count], seat.bet, net, 1)
    shoe.dealt = dealt
    shoe.rounds += 1


@inlined
def _play_hands(table: Record, plans: Record, shoe: Record, seats: Record, players: int, start: int) -> tuple[int, int]:
    """Returns how far the shoe is dealt, and how the dealer finished."""
    cards = shoe.cards
    up, hole = cards[uint64(start + players)], cards[uint64(start + 2 * players + 1)]
    column, hole_step = table.column[up, hole], table.hole_step[hole]
    after_deal = dealt = start + 2 * players + 1 + table.peeks
    awaited = 0
    for index in range(players):
        plan, seat = plans[index], seats[shoe.first_seat + index]
        first, second = cards[uint64(start + index)], cards[uint64(start + players + 1 + index)]
        state, seat.insurance, seat.hands_held = table.opening[first, second], 0, 1
        if plan.ever_insures and up == ACE:
            _offer_insurance(table, plan, shoe, seat, index, after_deal, hole_step)
        if table.surrender_before_peek and _surrenders_early(
            table, plan, shoe, index, state, up, after_deal, hole_step
        ):
            summary = int64(table.summary_after[table.after_row[state, 1 << SURRENDER]])
        elif seat.funds < 3 * seat.bet:
            summary = UNFINISHED
        elif plan.follows_count:
            summary = walk_counted_hand(table, plan, shoe, column, state, dealt, hole_step)
        else:
            summary = leap_hand(plan, shoe, column, state, dealt)
        dealt += summary & DRAWN
        seat.endings[0] = summary >> SUMMARY_BITS
        if summary & UNFINISHED:
            dealt, summary = _play_moves(table, plan, shoe, seat, index, column, first, second, dealt, hole_step)
        awaited |= summary
    if not table.peeks:
        hole, dealt = cards[uint64(dealt)], dealt + 1
    return walk_dealer(table, shoe, up, hole, dealt, awaited)


@inlined
def count_insures(table: Record, plan: Record, shoe: Record, dealt: int, hole_step: int) -> bool:
    return bool(table.count_tenths[uint64(shoe.count_key[uint64(dealt)] - hole_step)] >= plan.insures_from)


@part
def _offer_insurance(
    table: Record, plan: Record, shoe: Record, seat: Record, index: int, dealt: int, hole_step: int
) -> None:
    if plan.at_random:
        wanted = random_choice(shoe.choice_key, shoe.rounds, decision_id(dealt, index, INSURANCE_TURN), 2) == 0
    else:
        wanted = count_insures(table, plan, shoe, dealt, hole_step)
    if table.offers_insurance and wanted and seat.funds >= seat.bet + seat.bet // 2:
        seat.insurance = seat.bet // 2


@part
def _surrenders_early(
    table: Record, plan: Record, shoe: Record, index: int, state: int, up: int, dealt: int, hole_step: int
) -> bool:
    count = count_at(table, shoe, dealt, hole_step) if plan.follows_count else 0
    if (up != ACE and up != TEN) or not plan.moves[FREE, uint64(count), table.column[up, up], state] & 1 << SURRENDER:
        return False
    decision = decision_id(dealt, index, EARLY_SURRENDER_TURN)
    return not plan.at_random or random_choice(shoe.choice_key, shoe.rounds, decision, 2) == 0


@part
def _play_moves(
    table: Record,
    plan: Record,
    shoe: Record,
    seat: Record,
    index: int,
    column: int,
    first: int,
    latest: int,
    dealt: int,
    hole_step: int,
) -> tuple[int, int]:
    """Plays a move at a time, for splits, long hands, random moves and players short of money.

    Returns how far the shoe is dealt, and whether any hand awaits the dealer.
    """
    state, spare = table.opening[first, latest], seat.funds - seat.bet - seat.insurance
    done = waiting = awaited = 0
    while True:
        count = count_at(table, shoe, dealt, hole_step) if plan.follows_count else 0
        freedom = BROKE if spare < seat.bet else FULL if seat.hands_held == table.most_hands else FREE
        moves = int64(plan.moves[uint64(freedom), uint64(count), column, state]) or 1 << STAND
        if moves & (moves - 1):
            moves = _one_of(moves, shoe, decision_id(dealt, index, done))
        if moves & (1 << HIT | 1 << DOUBLE):
            latest, dealt = shoe.cards[uint64(dealt)], dealt + 1
            state = table.after[table.after_row[state, uint64(moves)] + latest]
            spare -= seat.bet * (moves == 1 << DOUBLE)
            continue
        if moves == 1 << SPLIT:
            seat.waiting[uint64(waiting)], summary = latest, UNFINISHED
            seat.hands_held += 1
            waiting, spare = waiting + 1, spare - seat.bet
        else:
            summary = int64(table.summary_after[table.after_row[state, uint64(moves)]])
        # Most split hands can be walked like any other, unless money may run short.
        while True:
            if not summary & UNFINISHED:
                seat.endings[uint64(done)] = summary >> SUMMARY_BITS
                done, awaited = done + 1, awaited | summary & AWAITS_DEALER
                if waiting == 0:
                    return dealt, awaited
                waiting -= 1
                first = seat.waiting[uint64(waiting)]
            latest, dealt = shoe.cards[uint64(dealt)], dealt + 1
            state = table.after[table.split_row[first] + latest]
            if spare < 2 * MOST_HANDS * seat.bet:
                break
            if plan.follows_count:
                summary = walk_counted_hand(table, plan, shoe, column, state, dealt, hole_step)
            else:
                summary = leap_hand(plan, shoe, column, state, dealt)
            if summary & UNFINISHED:
                break
            dealt += summary & DRAWN


@part
def decision_id(dealt: int, seat_index: int, hand_index: int) -> int:
    """A number that is different for every decision in a round."""
    return (dealt * 8 + seat_index) * 8 + hand_index


@part
def _one_of(moves: int, shoe: Record, decision: int) -> int:
    choices, rest = 0, moves
    while rest:
        choices, rest = choices + 1, rest & (rest - 1)
    for _ in range(random_choice(shoe.choice_key, shoe.rounds, decision, choices)):
        moves &= moves - 1
    return moves & -moves
