"""The fast way to play a lone seat whose bets follow only the count.

Each look-up in a round waits for the one before it. So several shoes, each with a session of its own, are dealt in
turn, and the processor works on them at once. A round only adds one to the times that it has ended so, and the sums
are made at the end. Any round that is out of the ordinary goes to `play_rounds`.
"""

from firmware.lab.count import HIGHEST_COUNT
from firmware.lab.kernel import inlined, part
from firmware.lab.kernel.betting import BOTTOMLESS, hand_net, insurance_net, pay, tally
from firmware.lab.kernel.layout import DRAWN, ENDINGS, OUTCOMES, SHOES, SUMMARY_BITS, UNFINISHED, Record, uint64
from firmware.lab.kernel.play import CARDS_PER_HAND, count_insures, play_rounds
from firmware.lab.kernel.shoe import count_at, start_round
from firmware.lab.kernel.walks import leap_hand, walk_counted_hand, walk_dealer


@inlined
def play(
    table: Record,
    plans: Record,
    shoes: Record,
    seats: Record,
    sums: Record,
    outcomes: Record,
    players: int,
    played: int,
    rounds: int,
) -> None:
    """Deals a lone seat all the shoes in turn; or, given a number of `players`, deals them the first shoe."""
    if players:
        play_rounds(table, plans, shoes[0], seats, players, sums, rounds, False)
        return
    number, stop, limited = played, played + rounds, seats[0].bankroll != BOTTOMLESS
    while True:
        # The loop is compiled for each case, so that none looks at a count or a bankroll that it does not have.
        if limited:
            number = _play_ordinary(table, plans[0], shoes, seats, outcomes, number, stop, table.keeps_count > 0, True)
        elif table.keeps_count:
            number = _play_ordinary(table, plans[0], shoes, seats, outcomes, number, stop, True, False)
        else:
            number = _play_ordinary(table, plans[0], shoes, seats, outcomes, number, stop, False, False)
        if number == stop:
            break
        play_rounds(table, plans, shoes[number % SHOES], seats, 1, sums, 1, True)
        number += 1
    _add_up(table, shoes, seats[0], sums, outcomes)


@inlined
def _play_ordinary(
    table: Record,
    plan: Record,
    shoes: Record,
    seats: Record,
    outcomes: Record,
    played: int,
    stop: int,
    counted: bool,
    limited: bool,
) -> int:
    """Plays up to the first round that is not ordinary, and returns its number."""
    for number in range(played, stop):
        shoe, seat = shoes[number % SHOES], seats[number % SHOES]
        cards, start = shoe.cards, start_round(table, shoe, 2 * CARDS_PER_HAND)
        first, up = cards[uint64(start)], cards[uint64(start + 1)]
        second, hole = cards[uint64(start + 2)], cards[uint64(start + 3)]
        column, state, dealt = table.column[up, hole], table.opening[first, second], start + 3 + table.peeks
        count, insured = HIGHEST_COUNT, False
        if counted:
            count, hole_step = count_at(table, shoe, start, 0), table.hole_step[hole]
            if count_at(table, shoe, dealt, hole_step) >= plan.may_insure_from[up]:
                insured = count_insures(table, plan, shoe, dealt, hole_step)
            summary = walk_counted_hand(table, plan, shoe, column, state, dealt, hole_step)
        else:
            summary = leap_hand(plan, shoe, column, state, dealt)
        if summary & UNFINISHED:
            return number
        dealt += summary & DRAWN
        if not table.peeks:
            hole, dealt = cards[uint64(dealt)], dealt + 1
        dealt, dealer_end = walk_dealer(table, shoe, up, hole, dealt, summary)
        if dealt > shoe.ready:
            return number
        if limited:
            bet = seats[0].ladder[uint64(count), 0]
            if seat.funds < 3 * bet:
                return number
            net = hand_net(table, bet, summary >> SUMMARY_BITS, dealer_end)
            pay(seat, net + insurance_net(bet // 2, dealer_end) if insured else net)
        # A store to an unknown address holds up the loads behind it, so an outcome is added in one round late.
        outcomes[shoe.outcome] += 1
        shoe.outcome = ((count * 2 + insured) * ENDINGS + (summary >> SUMMARY_BITS)) * 8 + dealer_end
        shoe.dealt = dealt
    return stop


@part
def _add_up(table: Record, shoes: Record, seat: Record, sums: Record, outcomes: Record) -> None:
    for number in range(SHOES):
        outcomes[shoes[number].outcome] += 1
        shoes[number].outcome = OUTCOMES
    for outcome in range(OUTCOMES):
        if outcomes[outcome] > 0:
            rest, dealer_end = divmod(outcome, 8)
            rest, ending = divmod(rest, ENDINGS)
            count, insured = divmod(rest, 2)
            bet = seat.ladder[count, 0]
            net = hand_net(table, bet, ending, dealer_end) + insurance_net(insured * (bet // 2), dealer_end)
            tally(sums[count], bet, net, int(outcomes[outcome]))
            outcomes[outcome] = 0
