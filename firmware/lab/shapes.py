"""Hands that the rules treat alike. The solver and the kernel ask the engine about one of each."""

from collections.abc import Hashable, Iterable
from fractions import Fraction

from firmware.games.blackjack.cards import Card, count, is_natural, total, value
from firmware.games.blackjack.engine import Hand, Move, allowed_moves, bets_won
from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import is_pair

MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
HIT, STAND, DOUBLE, SPLIT, SURRENDER = range(len(MOVES))

BONUS_VALUES = (6, 7, 8)
LONGEST = 7  # no rule or chart tells longer hands apart


def cards_worth(values: Iterable[int]) -> list[Card]:
    return [worth - 1 for worth in values]


# One hand for each way that the dealer can finish: 17 to 21, bust, and blackjack.
DEALER_ENDS = [cards_worth((10, 5, last)) for last in range(2, 8)] + [cards_worth((1, 10))]
DEALER_BLACKJACK = len(DEALER_ENDS) - 1


def dealer_end(cards: list[Card]) -> int:
    """The hand's place in DEALER_ENDS."""
    return DEALER_BLACKJACK if is_natural(cards) else min(total(cards), 22) - 17


def shape(rules: Rules, hand: Hand) -> Hashable:
    """A key that is equal for hands with the same moves, chart rows and payoffs, now and after any further cards."""
    cards = hand.cards
    points, soft = count(cards)
    size = min(len(cards), LONGEST)
    if points > 21:
        return size, hand.doubled
    if hand.doubled or hand.surrendered:
        return size, hand.doubled, hand.surrendered, points
    split_ace = hand.split and size <= 2 and value(cards[0]) == 1
    suited = tuple(sorted(cards)) if suits_matter(rules, cards) else ()
    return size, points, soft, hand.split, split_ace, is_pair(cards), suited


def suits_matter(rules: Rules, cards: list[Card]) -> bool:
    """Whether these cards are, or may become, a 6-7-8 or a 7-7-7 that earns a bonus."""
    in_time = len(cards) < 3 or total(cards) == 21
    return rules.bonus_21 and in_time and all(value(card) in BONUS_VALUES for card in cards)


def payoffs(rules: Rules, hand: Hand) -> list[Fraction | int]:
    """Opening bets won against each of DEALER_ENDS."""
    return [bets_won(rules, hand, dealer) for dealer in DEALER_ENDS]


def choices_by_freedom(rules: Rules, hand: Hand) -> list[tuple[Move, ...]]:
    """A hand's moves for a seat that is free, for one that holds all the hands allowed, and for one with no money."""
    if len(hand.cards) < 2:
        return [(Move.HIT,)] * 3
    free, full = (allowed_moves(rules, hand, held) or (Move.STAND,) for held in (1, rules.split_to_hands))
    return [free, full, tuple(move for move in full if move is not Move.DOUBLE)]
