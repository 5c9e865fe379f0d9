"""Fills the kernel's tables by asking the engine about one example of every shape of hand."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import count as count_from
from itertools import islice
from math import ceil

import numpy as np
from msgspec.structs import replace

from firmware.games.blackjack.cards import RANKS, Card, count, is_natural, suit, value
from firmware.games.blackjack.engine import Hand, Move, awaits_dealer, dealer_hits
from firmware.games.blackjack.rules import Rules
from firmware.games.blackjack.shoe import full_shoe
from firmware.lab.chart import Chart, column_of, columns_for, rows_of
from firmware.lab.count import COUNTS, HIGHEST_COUNT, Count, ShoeCount
from firmware.lab.experiment import Strategy
from firmware.lab.kernel.layout import (
    ACE,
    AWAITS_DEALER,
    COLUMNS,
    DEALER_STATES,
    DRAWN,
    FREE,
    MOST_LEAPS,
    NEVER,
    NO_CARDS,
    PAYOFF_BITS,
    PEEKED_BLACKJACK,
    PLAN,
    SPARE_ROWS,
    STATES,
    STUCK,
    SUMMARY_BITS,
    TABLE,
    TRIOS,
    UNFINISHED,
    Record,
)
from firmware.lab.shapes import (
    BONUS_VALUES,
    LONGEST,
    MOVES,
    cards_worth,
    choices_by_freedom,
    dealer_end,
    payoffs,
    shape,
)

_BITS = {move: 1 << place for place, move in enumerate(MOVES)}
_VALUES = 10


class Tables:
    """One set of rules, as the kernel's look-up tables. With no count, it keeps none."""

    def __init__(self, rules: Rules, system: Count | None = None) -> None:
        self._rules = rules
        self.examples = cards_worth(range(1, 11))  # a card of each kind
        if rules.bonus_21:
            self.examples += [card + len(RANKS) * each for each in (1, 2, 3) for card in cards_worth(BONUS_VALUES)]
        self.table: Record = np.zeros(1, TABLE)[0]
        self._hands = [Hand([])]  # an example of each state; the first only keeps STUCK's place
        self._states: dict[Hashable, int] = {}
        self._choices: list[list[tuple[Move, ...]]] = [[(Move.STAND,)] * 3]  # by state and freedom
        self._fill_rules()
        self._fill_hands()
        self._fill_dealer()
        if system:
            self._fill_counts(system)

    def kind(self, card: Card) -> int:
        same_value = value(card) - 1
        same_suit = same_value + len(RANKS) * suit(card)
        return self.examples.index(same_suit if same_suit in self.examples else same_value)

    def plans(self, strategies: list[Strategy]) -> Record:
        plans: Record = np.zeros(len(strategies), PLAN)
        for plan, strategy in zip(plans, strategies, strict=True):
            index = strategy.indices.insurance if self._rules.offers_insurance else None
            plan["at_random"], plan["follows_count"] = not strategy.chart, bool(strategy.indices.plays)
            plan["ever_insures"] = index is not None or not strategy.chart
            plan["insures_from"] = NEVER if index is None else round(10 * index)
            plan["may_insure_from"], plan["may_insure_from"][ACE] = NEVER, plan["insures_from"] // 10 + HIGHEST_COUNT
            moves = self._moves(strategy)
            plan["moves"][:, : moves.shape[1], :, : len(self._hands)] = moves
            if self.table["keeps_count"] and (len(strategies) == 1 or strategy.indices.plays):
                rows = self.table["after_row"][np.arange(len(self._hands)), moves[FREE]]
                plan["counted_walk"][..., : len(self._hands)] = rows
            self._fill_leaps(plan, moves[FREE, 0])
        return plans

    def _fill_rules(self) -> None:
        rules, table = self._rules, self.table
        table["peeks"], table["surrender_before_peek"] = rules.dealer_peeks, rules.dealer_peeks & rules.early_surrender
        table["offers_insurance"], table["most_hands"] = rules.offers_insurance, rules.split_to_hands
        table["shoe_size"], table["cut"] = rules.shoe_size, rules.cards_before_shuffle
        table["kinds"] = len(self.examples)
        table["values"][: len(self.examples)] = [value(card) - 1 for card in self.examples]
        table["fresh"][: rules.shoe_size] = list(map(self.kind, full_shoe(rules)))

    def _fill_counts(self, system: Count) -> None:
        rules, table = self._rules, self.table
        steps = np.array([system.tags[value(card) - 1] * system.steps_per_point for card in self.examples], int)
        in_shoe = steps[table["fresh"][: rules.shoe_size]]
        running = np.arange(in_shoe[in_shoe < 0].sum() - SPARE_ROWS, in_shoe[in_shoe > 0].sum() + 1 + SPARE_ROWS)
        # Once the discards are back in play the count is 0, as it is in the two places that end each row.
        width, seen = rules.shoe_size + 2, np.arange(rules.shoe_size)
        tenths = np.zeros((len(running), width), np.int16)
        exact = ShoeCount(system, rules).tenths(running[:, None] / system.steps_per_point, seen)
        tenths[:, seen] = np.clip(exact, 10 * COUNTS[0], 10 * COUNTS[-1])
        table["count_tenths"][: tenths.size] = tenths.ravel()
        table["count_place"][: tenths.size] = tenths.ravel() // 10 + HIGHEST_COUNT
        table["keeps_count"], table["first_key"] = True, -running[0] * width
        table["last_key"] = table["first_key"] + width - 1
        table["key_step"][: len(steps)] = steps * width + 1
        table["hole_step"] = table["key_step"] * (rules.dealer_peeks and not rules.dealer_cards_up)

    def _state(self, hand: Hand) -> int:
        """Finished hands that drew as many cards and are paid alike share one, which keeps the tables small."""
        rules, key = self._rules, (shape(self._rules, hand), hand.stood)
        if key not in self._states:
            is_over = choices_by_freedom(rules, hand)[FREE] == (Move.STAND,)
            alike = (
                (min(len(hand.cards), LONGEST), awaits_dealer(rules, hand), *payoffs(rules, hand)) if is_over else key
            )
            self._states[key] = self._states.setdefault(alike, len(self._hands))
            if self._states[key] == len(self._hands):
                self._hands.append(hand)
        return self._states[key]

    def _fill_hands(self) -> None:
        rules, table, kinds = self._rules, self.table, len(self.examples)
        endings: dict[tuple[int, ...], int] = {}
        rows = count_from(kinds, kinds)  # the first row is left as it is, leading to STUCK

        def lead(state: int, move: Move, following: list[int]) -> None:
            row = table["after_row"][state, _BITS[move]] = next(rows)
            table["after"][row : row + kinds] = following

        self._state(Hand([]))
        after_split, summaries = np.zeros(kinds, int), np.full(STATES, UNFINISHED)
        for state, hand in enumerate(islice(self._hands, NO_CARDS, None), NO_CARDS):  # the list grows on the way
            self._choices.append(choices_by_freedom(rules, hand))
            allowed = self._choices[state][FREE]
            if allowed == (Move.STAND,):
                paid = tuple(ceil(bets * 2**PAYOFF_BITS) for bets in payoffs(rules, hand))
                ending = endings.setdefault(paid, len(endings))
                table["payoff"][ending, :-1] = paid
                lead(state, Move.STAND, [state])
                awaits = awaits_dealer(rules, hand) * AWAITS_DEALER
                summaries[state] = ending << SUMMARY_BITS | awaits | min(len(hand.cards) - 2, DRAWN)
                continue
            for move in allowed:
                if move is Move.SPLIT:
                    for card in hand.cards:
                        after_split[self.kind(card)] = self._state(Hand([card], split=True))
                else:
                    lead(state, move, self._states_after(hand, move))
        table["summary_after"] = summaries[table["after"]]
        table["split_row"][:kinds] = table["after_row"][after_split, _BITS[Move.HIT]]
        after_hit = self._after(np.arange(len(self._hands)), _BITS[Move.HIT])
        table["opening"][:kinds, :kinds] = after_hit[after_hit[NO_CARDS]]

    def _after(self, states: Record, moves: Record) -> Record:
        """With one more axis, for the next card."""
        return self.table["after"][self.table["after_row"][states, moves][..., None] + np.arange(len(self.examples))]

    def _states_after(self, hand: Hand, move: Move) -> list[int]:
        """By the next card, or one state for all where the move takes none."""
        if move in (Move.STAND, Move.SURRENDER):
            return [self._state(replace(hand, surrendered=move is Move.SURRENDER, stood=True))]
        return [self._state(Hand([*hand.cards, card], hand.split, move is Move.DOUBLE)) for card in self.examples]

    def _fill_dealer(self) -> None:
        rules, table = self._rules, self.table
        hands: list[list[Card]] = []
        states: dict[Hashable, int] = {}

        def state(cards: list[Card]) -> int:
            if states.setdefault((count(cards), len(cards)), len(hands)) == len(hands):
                hands.append(cards)
            return states[count(cards), len(cards)]

        for up_kind, up in enumerate(self.examples):
            for hole_kind, hole in enumerate(self.examples):
                table["dealer_opening"][up_kind, hole_kind] = state([up, hole])
                table["column"][up_kind, hole_kind] = (
                    PEEKED_BLACKJACK
                    if rules.dealer_peeks and is_natural([up, hole])
                    else columns_for(rules).index(column_of([up, hole] if rules.dealer_cards_up else [up]))
                )
        is_opening = np.arange(DEALER_STATES) < len(hands)
        for place, cards in enumerate(hands):  # the list grows on the way
            hits = dealer_hits(rules, cards)
            following = [state([*cards, card] if hits else cards) for card in self.examples]
            table["dealer_after"][place, : len(following)] = following
            table["dealer_summary"][place] = (
                UNFINISHED if hits else dealer_end(cards) << SUMMARY_BITS | min(len(cards) - 2, DRAWN)
            )
        rows, leaps = _leaps(table["dealer_after"][:, :_VALUES], table["dealer_summary"], is_opening)
        table["dealer_leap_row"], table["dealer_leaps"][: leaps.size] = rows[table["dealer_opening"]], leaps

    def _moves(self, strategy: Strategy) -> Record:
        """By freedom, count, column and state."""
        charts, columns = strategy.charts(), len(columns_for(self._rules))
        moves = np.full((3, len(charts) or 1, COLUMNS, len(self._hands)), _BITS[Move.STAND], np.uint8)
        for state, (hand, by_freedom) in enumerate(zip(self._hands, self._choices, strict=True)):
            for freedom, allowed in enumerate(by_freedom):
                if allowed in by_freedom[:freedom]:
                    moves[freedom, ..., state] = moves[by_freedom.index(allowed), ..., state]
                elif charts and len(allowed) > 1:
                    moves[freedom, :, :columns, state] = _chart_bits(charts, hand, allowed)
                else:
                    moves[freedom, :, :columns, state] = sum(map(_BITS.__getitem__, allowed))
        if self.table["surrender_before_peek"]:
            # No walk can tell whether such a hand was given up, so it offers no move, and the walk is stuck.
            moves[FREE, :, PEEKED_BLACKJACK] = 0
        return moves

    def _fill_leaps(self, plan: Record, moves: Record) -> None:
        """With one chart, each state's move is known, by column. A hand that stops leads back to itself."""
        states = np.arange(len(self._hands))
        stops = np.isin(moves, (_BITS[Move.STAND], _BITS[Move.SURRENDER]))
        summaries = np.where(stops, self.table["summary_after"][self.table["after_row"][states, moves]], UNFINISHED)
        following = np.where(stops[..., None], states[:, None], self._after(states, moves))
        by_value = following[..., :_VALUES].astype(int)
        for kind, less_one in enumerate(self.table["values"][: len(self.examples)]):  # a trio has no suits
            by_value[..., less_one][following[..., kind] != following[..., less_one]] = STUCK
        by_value += len(states) * np.arange(COLUMNS)[:, None, None]
        has_two_cards = np.tile([len(hand.cards) == 2 for hand in self._hands], COLUMNS)
        rows, leaps = _leaps(by_value.reshape(-1, _VALUES), summaries.ravel(), has_two_cards)
        plan["leap_row"][:, : len(states)], plan["leaps"][: leaps.size] = rows.reshape(COLUMNS, -1), leaps


def _leaps(following: Record, summaries: Record, wanted: Record) -> tuple[Record, Record]:
    """From each state's successors by value, makes the leaps of the `wanted` ones. Returns their rows, and those."""
    alike, steps = summaries, []
    for _ in range(3):  # states are alike if each card takes them to states that were alike the time before
        rows = np.ascontiguousarray(alike[following], np.int32)
        _, examples, alike = np.unique(rows.view(f"V{rows[0].nbytes}").ravel(), return_index=True, return_inverse=True)
        steps.append(rows[examples])
    kept = np.unique(alike[wanted])[: MOST_LEAPS - 1]
    numbers = np.zeros(len(steps[-1]), int)
    numbers[kept] = np.arange(1, len(kept) + 1)
    leaps = steps[0][steps[1][steps[2][kept]]]
    return TRIOS * numbers[alike], np.concatenate([np.full(TRIOS, UNFINISHED), leaps.ravel()])


tables_for = lru_cache(maxsize=2)(Tables)


def _chart_bits(charts: list[Chart], hand: Hand, allowed: tuple[Move, ...]) -> list[list[int]]:
    """By chart and column. Most neighbouring charts have the same rows for a hand."""
    rows, bits, last = rows_of(hand), list[list[int]](), None
    for chart in charts:
        cells = [*map(chart.rows.get, rows)]
        bits.append(bits[-1] if cells == last else [_BITS[move] for move in chart.moves(hand, allowed)])
        last = cells
    return bits
