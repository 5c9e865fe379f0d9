"""Cards as the numbers 0 to 51, and what a hand of them counts."""

from collections.abc import Iterable, Sequence

Card = int

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_LETTERS = "shdc"
SUIT_SIGNS = "♠♥♦♣"
SPADES = 0


def rank(card: Card) -> int:
    """1 for an ace, up to 13 for a king."""
    return card % 13 + 1


def suit(card: Card) -> int:
    return card // 13


def value(card: Card) -> int:
    """1 for an ace, 10 for tens and pictures."""
    return min(rank(card), 10)


_VALUES = tuple(map(value, range(52)))  # counting is the engine's inner loop


def count(cards: Iterable[Card]) -> tuple[int, bool]:
    """The best total, and whether an ace counts as 11 in it."""
    values = [_VALUES[card] for card in cards]
    hard = sum(values)
    soft = 1 in values and hard <= 11
    return hard + 10 * soft, soft


def total(cards: Iterable[Card]) -> int:
    return count(cards)[0]


def is_natural(cards: Sequence[Card]) -> bool:
    return len(cards) == 2 and total(cards) == 21


def name(card: Card) -> str:
    return RANKS[rank(card) - 1] + SUIT_SIGNS[suit(card)]


def names(cards: Iterable[Card]) -> str:
    return " ".join(map(name, cards))


def parse(text: str) -> tuple[Card, ...]:
    """The cards that `text` could mean: one for `Kh`, four for `K`."""
    wanted_rank = text.upper()
    suits: Iterable[int] = range(4)
    if len(text) > 1 and text[-1].lower() in SUIT_LETTERS:
        wanted_rank, suits = wanted_rank[:-1], [SUIT_LETTERS.index(text[-1].lower())]
    if wanted_rank == "T":
        wanted_rank = "10"
    if wanted_rank not in RANKS:
        raise ValueError("a card is A, 2 to 10, J, Q or K, then s, h, d or c if the suit matters")
    return tuple(13 * each + RANKS.index(wanted_rank) for each in suits)
