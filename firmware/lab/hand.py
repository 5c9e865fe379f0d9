"""One decision: the exact worth of each move, from a fresh shoe or one that some cards have left."""

import re

from msgspec import Struct

from firmware.errors import UsageError
from firmware.games.blackjack.cards import is_natural, total
from firmware.games.blackjack.engine import Move
from firmware.games.blackjack.rules import Rules
from firmware.lab.shapes import cards_worth
from firmware.lab.solver.analysis import Analysis, fresh_shoe
from firmware.lab.solver.dealer import Ints, Values, value_counts
from firmware.text import quoted

_CARD = "(10|[2-9atjqk])[shdc♠♥♦♣]?"
# The most points that one hand and the dealer can take from the shoe, with aces as 1.
_MOST_FOR_A_HAND, _MOST_FOR_THE_DEALER = 30, 26


class HandAnswer(Struct, frozen=True):
    """What each move is worth. Cards are values, with 1 for an ace, and nets are in opening bets."""

    hand: Values
    dealer: Values
    seen: Values
    cards_left: int
    dealer_has_peeked: bool  # whether the nets are for a dealer known to have no blackjack
    moves: dict[Move, float]  # the best first
    best: Move
    insurance: float | None  # the net of that bet alone, where it is offered


def read_cards(text: str) -> Values:
    """Reads cards written as `A,7`, `A7`, `10 6` or `Kh,6d`."""
    values = []
    for word in re.findall(r"[^\s,;/+-]+", text.lower()):
        if word in ("1", "11"):
            word = "a"
        if not re.fullmatch(f"(?:{_CARD})+", word):
            raise UsageError(f"{quoted(word)} is not a card. Name each card, as in A,7 or 10,6 or K,4,2.")
        values += [1 if rank == "a" else int(rank) if rank.isdecimal() else 10 for rank in re.findall(_CARD, word)]
    return tuple(values)


def card_names(values: Values) -> str:
    return ",".join("A" if value == 1 else str(value) for value in values)


def answer_hand(rules: Rules, hand: Values, dealer: Values, seen: Values = ()) -> HandAnswer:
    _check_hands(rules, hand, dealer)
    shoe = fresh_shoe(rules) - value_counts([seen])[0]
    left = shoe - value_counts([hand + dealer])[0]
    _check_shoe(rules, hand, dealer, left)
    moves = dict(sorted(Analysis(rules, shoe).moves(hand, dealer).items(), key=lambda move: -move[1]))
    decides_before_peek = rules.early_surrender and len(hand) == 2
    may_insure = rules.offers_insurance and dealer == (1,) and len(hand) == 2
    return HandAnswer(
        hand,
        dealer,
        seen,
        cards_left=int(left.sum()),
        dealer_has_peeked=rules.dealer_peeks and dealer in ((1,), (10,)) and not decides_before_peek,
        moves=moves,
        best=next(iter(moves)),
        insurance=float(3 * left[-1] / left.sum() - 1) / 2 if may_insure else None,
    )


def _check_hands(rules: Rules, hand: Values, dealer: Values) -> None:
    if len(hand) < 2:
        raise UsageError("A hand has at least two cards. Give them with commas, as in 10,6.")
    if sum(hand) > 21:
        raise UsageError(f"That hand is bust, with {total(cards_worth(hand))}. There is nothing to decide.")
    if 0 < rules.charlie < len(hand):
        raise UsageError(f"That hand had already won with {rules.charlie} cards. There is nothing to decide.")
    if len(dealer) != 1 + rules.dealer_cards_up:
        shown = "both cards, as in 10,6" if rules.dealer_cards_up else "one card, as in 9"
        raise UsageError(f"The dealer at this table shows {shown}.")
    if is_natural(cards_worth(dealer)):
        raise UsageError("The dealer has blackjack. There is nothing to decide.")


def _check_shoe(rules: Rules, hand: Values, dealer: Values, left: Ints) -> None:
    for value, (have, spare) in enumerate(zip(fresh_shoe(rules), left, strict=True), 1):
        if spare < 0:
            raise UsageError(
                f"That takes {have - spare} cards of value {card_names((value,))}, but the shoe has {have}."
            )
    hands = rules.split_to_hands if len(hand) == 2 and hand[0] == hand[1] else 1
    points = sum(value * int(count) for value, count in enumerate(left, 1)) + sum(hand + dealer)
    if points < hands * _MOST_FOR_A_HAND + _MOST_FOR_THE_DEALER:
        raise UsageError("The shoe could run out during this round, so it has no exact answer. Leave more cards in it.")
    if rules.dealer_peeks and dealer in ((1,), (10,)) and left[10 - dealer[0]] == left.sum():
        raise UsageError("Every card left gives the dealer blackjack. There is nothing to decide.")
