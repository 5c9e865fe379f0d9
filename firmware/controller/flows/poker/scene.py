"""What video poker shows."""

from msgspec import Struct

from firmware.controller.scenes import Scene
from firmware.games.blackjack import cards
from firmware.games.poker.hands import Hand
from firmware.words import Words, phrase

HAND_NAMES = {
    Hand.ROYAL_FLUSH: phrase("Royal flush"),
    Hand.STRAIGHT_FLUSH: phrase("Straight flush"),
    Hand.FOUR_OF_A_KIND: phrase("Four of a kind"),
    Hand.FULL_HOUSE: phrase("Full house"),
    Hand.FLUSH: phrase("Flush"),
    Hand.STRAIGHT: phrase("Straight"),
    Hand.THREE_OF_A_KIND: phrase("Three of a kind"),
    Hand.TWO_PAIR: phrase("Two pair"),
    Hand.JACKS_OR_BETTER: phrase("Jacks or better"),
}
TURN_SECONDS = 0.25


class PokerCard(Struct, frozen=True):
    """One of the five places."""

    card: int | None = None  # None while it lies face down
    held: bool = False
    advised: bool = False  # the coach would hold it
    turns: float | None = None  # when it starts to turn face up; None if it lay so already


class PokerHand(Scene, frozen=True):
    """Five cards, under the paytable for the bet."""

    cards: tuple[PokerCard, ...]
    bet: int = 0
    pays: tuple[tuple[Hand, int], ...] = ()  # the coins that come back, from the highest hand down
    made: Hand | None = None

    def describe(self, words: Words) -> tuple[str, ...]:
        lines = []
        if faces := [cards.name(each.card) for each in self.cards if each.card is not None]:
            lines.append(" ".join(f"[{face}]" for face in faces))
        if held := [each.card for each in self.cards if each.held and each.card is not None]:
            lines.append(words.say("Held: {cards}", cards=cards.names(held)))
        if self.pays:
            pays = ", ".join(f"{words.say(HAND_NAMES[hand])} {words.number(coins)}" for hand, coins in self.pays)
            lines.append(words.plural("{n} coin bet pays: {pays}.", "{n} coins bet pays: {pays}.", self.bet, pays=pays))
        return tuple(lines)
