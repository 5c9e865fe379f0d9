"""A table's rules as data. Every variant, built in or the owner's, is one of these."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

from firmware.errors import RuleError

Odds = Annotated[
    str,
    Meta(pattern=r"^[1-9][0-9]?:[1-9][0-9]?$", description='odds such as "3:2"', examples=["3:2", "6:5", "1:1", "2:1"]),
]
ShoeShare = Annotated[
    str,
    Meta(
        pattern=r"^((?i:auto)|(100|[0-9]{1,2}(\.[0-9]{1,3})?) ?%)$",
        description='a share of the shoe such as "75%", or "auto"',
    ),
]


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The rules of one blackjack table. config.toml explains each key."""

    enabled: bool
    decks: Annotated[int, Meta(ge=1, le=8)]
    dealer_hits_soft_17: bool
    dealer_peeks: bool
    double_on: Literal["any", "9-11", "10-11", "9-11-soft"]
    double_after_split: bool
    split_to_hands: Annotated[int, Meta(ge=1, le=4)]
    resplit_aces: bool
    hit_split_aces: bool
    late_surrender: bool
    blackjack_pays: Odds
    cut_card: Annotated[int, Meta(ge=0, le=416)] | ShoeShare
    insurance: bool
    dealer_cards_up: bool
    dealer_wins_ties: bool
    pip_tens: bool
    player_21_wins: bool
    double_any_cards: bool
    double_rescue: bool
    bonus_21: bool
    # Stored books hold rules, so every later key needs a default.
    early_surrender: bool = False
    charlie: Literal[0, 5, 6, 7] = 0

    def __post_init__(self) -> None:
        if self.cards_before_shuffle > self.shoe_size:
            raise RuleError(
                "", "cut_card is {cut}, but the shoe holds {cards} cards.", cut=self.cut_card, cards=self.shoe_size
            )
        if self.dealer_cards_up and not self.dealer_peeks:
            raise RuleError("", "dealer_cards_up needs a second card to show, so dealer_peeks must be true.")
        if self.dealer_cards_up and self.early_surrender:
            raise RuleError("", "early_surrender needs a hidden card, so with dealer_cards_up use late_surrender.")

    @property
    def shoe_size(self) -> int:
        return self.decks * (52 if self.pip_tens else 48)

    @property
    def cards_before_shuffle(self) -> int:
        if isinstance(self.cut_card, int):
            return self.cut_card
        percent = Fraction(self.cut_card[:-1]) if self.cut_card.endswith("%") else 75
        return self.shoe_size * percent // 100

    @property
    def blackjack_odds(self) -> Fraction:
        return Fraction(self.blackjack_pays.replace(":", "/"))

    @property
    def offers_insurance(self) -> bool:
        # There is nothing to insure against when the hole card is showing.
        return self.insurance and not self.dealer_cards_up

    @property
    def offers_surrender(self) -> bool:
        return self.early_surrender or self.late_surrender

    def may_double(self, total: int, soft: bool) -> bool:
        if self.double_on == "any":
            return True
        if soft:
            return self.double_on == "9-11-soft" and total in (19, 20)
        return (10 if self.double_on == "10-11" else 9) <= total <= 11
