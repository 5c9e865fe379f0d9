"""Lays a round out on the table, timing the cards that the latest move brought."""

from dataclasses import dataclass
from itertools import count

from firmware.controller.flows.blackjack_words import points, verdict
from firmware.controller.scenes import CardTable, LaidCard, LaidHand
from firmware.games.blackjack.cards import is_natural
from firmware.games.blackjack.engine import Move, Phase, Round

CARD_SECONDS = 0.35
LAST_CARD_SECONDS = 0.15


@dataclass(frozen=True)
class Before:
    """How many cards lay in each place before a move."""

    hands: tuple[int, ...] = (0,)
    dealer: int = 0

    @classmethod
    def move(cls, played: Round, move: Move) -> "Before":
        hands = [len(hand.cards) for hand in played.seat.hands]
        if move is Move.SPLIT:
            hands[played.hand_index : played.hand_index + 1] = 1, 1
        return cls(tuple(hands), len(played.dealer))


def lay_out(played: Round, before: Before | None) -> tuple[CardTable, float]:
    """The scene, and how long it takes to deal. Without `before`, everything is already lying there."""
    seat, over, showing = played.seats[0], played.phase is Phase.OVER, played.dealer_showing
    dealt: dict[tuple[int, int], float] = {}  # by (hand, card); the dealer's hand is -1
    turned = None
    moments = (step * CARD_SECONDS for step in count())
    if before:
        order = [(h, c) for h, hand in enumerate(seat.hands) for c in range(before.hands[h], len(hand.cards))]
        on_table = before.dealer
        if not on_table:
            on_table = 2 if played.rules.dealer_peeks else 1
            order = [(0, 0), (-1, 0), (0, 1), (-1, 1)][: 2 + on_table]
        dealt = dict(zip(order, moments, strict=False))
        if over and played.rules.dealer_peeks and not played.rules.dealer_cards_up:
            turned = next(moments)
        dealt |= zip(((-1, c) for c in range(on_table, len(played.dealer))), moments, strict=False)
    dealer = LaidHand(
        tuple(
            LaidCard(card if c < len(showing) else None, dealt.get((-1, c)), turned if c == 1 else None)
            for c, card in enumerate(played.dealer)
        ),
        points(showing, is_natural(showing)),
    )
    hands = tuple(
        LaidHand(
            tuple(LaidCard(card, dealt.get((h, c))) for c, card in enumerate(hand.cards)),
            verdict(played, hand) if over else points(hand.cards, hand.is_blackjack),
            seat.bet * (1 + hand.doubled),
            active=not over and h == played.hand_index,
        )
        for h, hand in enumerate(seat.hands)
    )
    seconds = next(moments)
    return CardTable(dealer, hands), seconds and seconds + LAST_CARD_SECONDS
