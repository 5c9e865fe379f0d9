"""Lays a round out on the table, timing the cards that the latest move brought."""

from dataclasses import dataclass
from itertools import count

from msgspec import Struct

from firmware.controller.flows.blackjack.wording import HandResult, note, outcome, points, verdict
from firmware.controller.scenes import Scene
from firmware.games.blackjack import cards
from firmware.games.blackjack.cards import is_natural
from firmware.games.blackjack.engine import Move, Phase, Round
from firmware.words import Words

CARD_SECONDS = 0.35
LAST_CARD_SECONDS = 0.15


class LaidCard(Struct, frozen=True):
    """A card on the table."""

    card: int | None  # None while it lies face down
    dealt: float | None = None  # when it starts to leave the shoe; None if it was on the table already
    turned: float | None = None  # when it starts to turn face up, if it lay face down until then


class LaidHand(Struct, frozen=True):
    """A hand on the table."""

    cards: tuple[LaidCard, ...]
    caption: str = ""  # "Soft 18", "20: wins $10"
    bet: int = 0
    active: bool = False
    note: str = ""  # beside a picture of the total, at rest: "Soft", "Bust", "Wins $10"

    @property
    def total(self) -> int:
        return cards.total(laid.card for laid in self.cards if laid.card is not None)

    @property
    def text(self) -> str:
        faces = " ".join("??" if laid.card is None else cards.name(laid.card) for laid in self.cards)
        return f"{faces}  ({self.caption})" if self.caption else faces


class CardTable(Scene, frozen=True):
    """The dealer's hand and the player's."""

    dealer: LaidHand
    hands: tuple[LaidHand, ...]

    def describe(self, words: Words) -> tuple[str, ...]:
        lines = [words.say("Dealer: {cards}", cards=self.dealer.text)]
        for number, hand in enumerate(self.hands, 1):
            facts = {"number": number, "cards": hand.text, "bet": words.short_money(hand.bet)}
            if len(self.hands) == 1:
                lines.append(words.say("You: {cards}  bet {bet}", **facts))
            elif hand.active:
                lines.append(words.say("Hand {number}: {cards}  bet {bet}  <- to play", **facts))
            else:
                lines.append(words.say("Hand {number}: {cards}  bet {bet}", **facts))
        return tuple(lines)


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


def lay_out(played: Round, before: Before | None, words: Words) -> tuple[CardTable, float]:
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
        points(showing, is_natural(showing), words),
        note=note(showing, is_natural(showing), words),
    )
    hands = tuple(
        LaidHand(
            tuple(LaidCard(card, dealt.get((h, c))) for c, card in enumerate(hand.cards)),
            verdict(HandResult.of(played, hand), words) if over else points(hand.cards, hand.is_blackjack, words),
            seat.bet * (1 + hand.doubled),
            active=not over and h == played.hand_index,
            note=outcome(HandResult.of(played, hand), words) if over else note(hand.cards, hand.is_blackjack, words),
        )
        for h, hand in enumerate(seat.hands)
    )
    seconds = next(moments)
    return CardTable(dealer, hands), seconds and seconds + LAST_CARD_SECONDS
