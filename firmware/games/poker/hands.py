"""The hands of Jacks or Better, and what each pays."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from firmware.games.blackjack.cards import Card, rank, suit

CARDS = 5
MAX_BET = 5  # coins
BETS = range(1, MAX_BET + 1)
ACE, JACK, QUEEN, KING = 1, 11, 12, 13

Pay = Annotated[int, Meta(ge=0, le=10_000)]
Pays = tuple[int, ...]
"""What each `Hand` pays for a coin, from the lowest hand up. The stake is part of it."""

_ROYAL = {10, JACK, QUEEN, KING, ACE}


class Hand(StrEnum):
    """The hands that pay, from the lowest."""

    JACKS_OR_BETTER = auto()
    TWO_PAIR = auto()
    THREE_OF_A_KIND = auto()
    STRAIGHT = auto()
    FLUSH = auto()
    FULL_HOUSE = auto()
    FOUR_OF_A_KIND = auto()
    STRAIGHT_FLUSH = auto()
    ROYAL_FLUSH = auto()


_BY_GROUPS: dict[tuple[int, ...], Hand] = {
    (2, 2, 1): Hand.TWO_PAIR,
    (3, 1, 1): Hand.THREE_OF_A_KIND,
    (3, 2): Hand.FULL_HOUSE,
    (4, 1): Hand.FOUR_OF_A_KIND,
}


class Paytable(Struct, frozen=True, forbid_unknown_fields=True):
    """The owner's pays, for each coin bet."""

    jacks_or_better: Pay
    two_pair: Pay
    three_of_a_kind: Pay
    straight: Pay
    flush: Pay
    full_house: Pay
    four_of_a_kind: Pay
    straight_flush: Pay
    royal_flush: Pay
    royal_flush_five_coins: Pay

    def pay(self, hand: Hand, bet: int) -> int:
        """What the hand pays for each coin of that bet. The highest bet never gets less for a royal flush."""
        if hand is Hand.ROYAL_FLUSH and bet == MAX_BET:
            return max(self.royal_flush, self.royal_flush_five_coins)
        return int(getattr(self, hand))

    def pays(self, bet: int) -> Pays:
        return tuple(self.pay(hand, bet) for hand in Hand)


def hand_of(cards: Sequence[Card]) -> Hand | None:
    """What five cards make, if it pays."""
    return hand_of_ranks([rank(card) for card in cards], suited=len(set(map(suit, cards))) == 1)


def hand_of_ranks(ranks: Sequence[int], suited: bool) -> Hand | None:
    distinct = set(ranks)
    if len(distinct) < CARDS:
        grouped, groups = zip(*Counter(ranks).most_common(), strict=True)
        high_pair = Hand.JACKS_OR_BETTER if grouped[0] in (JACK, QUEEN, KING, ACE) else None
        return _BY_GROUPS.get(groups, high_pair)
    if distinct == _ROYAL:
        return Hand.ROYAL_FLUSH if suited else Hand.STRAIGHT
    if max(ranks) - min(ranks) == CARDS - 1:
        return Hand.STRAIGHT_FLUSH if suited else Hand.STRAIGHT
    return Hand.FLUSH if suited else None
