"""A table's rules, and its hands, in words."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from firmware.controller.view import Table
from firmware.games.blackjack import cards
from firmware.games.blackjack.advice import Lab
from firmware.games.blackjack.engine import Hand, Round, is_charlie
from firmware.games.blackjack.rules import Rules
from firmware.words import Words, phrase

_DOUBLES = {
    "any": phrase("on any total"),
    "9-11": phrase("on hard 9-11"),
    "10-11": phrase("on hard 10-11"),
    "9-11-soft": phrase("on hard 9-11 or soft 19-20"),
}


class HandResult(Struct, frozen=True):
    """A finished hand, as the books keep it."""

    cards: list[int]
    net: int
    doubled: bool
    surrendered: bool
    blackjack: bool
    charlie: bool

    @classmethod
    def of(cls, played: Round, hand: Hand) -> "HandResult":
        net, charlie = played.hand_net(played.seats[0], hand), is_charlie(played.rules, hand)
        return cls(hand.cards, net, hand.doubled, hand.surrendered, hand.is_blackjack, charlie)


class RoundResult(Struct, frozen=True):
    """A finished round, as the books keep it."""

    dealer: list[int]
    hands: list[HandResult]
    insurance: int

    @classmethod
    def of(cls, played: Round) -> "RoundResult":
        seat = played.seats[0]
        return cls(played.dealer, [HandResult.of(played, hand) for hand in seat.hands], seat.insurance)


def house_edge(rules: Rules, lab: Lab, words: Words) -> str:
    solved = lab.solved(rules)
    if solved is None:
        return words.say("House edge: being worked out.") if lab.busy else words.say("House edge: not known.")
    percent = words.percent(solved.house_edge_percent)
    return words.say("House edge {percent} with best play, off a fresh shoe.", percent=percent)


def describe(rules: Rules, words: Words) -> Table:
    """A tile for each rule. Where one has several parts, they are listed."""
    tiles = (*_usual_rules(rules, words), *_rare_rules(rules, words))
    return Table(tiles, tiles=True)


def _usual_rules(rules: Rules, words: Words) -> Iterator[tuple[str, str]]:
    say, not_offered = words.say, words.say("not offered")
    decks = [str(rules.decks)]
    if not rules.pip_tens:
        decks.append(say("no pip tens"))
    if not rules.cards_before_shuffle:
        decks.append(say("shuffled every round"))
    yield say("Decks"), ", ".join(decks)
    yield say("Blackjack"), say("pays {odds}", odds=rules.blackjack_pays)

    dealer = [say("hits soft 17") if rules.dealer_hits_soft_17 else say("stands on soft 17")]
    if rules.dealer_cards_up:
        dealer.append(say("both cards up"))
    yield say("Dealer"), ", ".join(dealer)

    double = (
        say(_DOUBLES[rules.double_on]),
        say("any cards") if rules.double_any_cards else say("two cards"),
        say("after a split too") if rules.double_after_split else say("not after a split"),
    )
    yield say("Double"), ", ".join(double)

    split = [
        words.plural("to {n} hand", "to {n} hands", rules.split_to_hands),
        say("hit aces") if rules.hit_split_aces else say("aces get one card"),
    ]
    if rules.resplit_aces:
        split.append(say("resplit aces"))
    yield say("Split"), ", ".join(split) if rules.split_to_hands > 1 else not_offered
    yield say("Insurance"), say("pays {odds}", odds="2:1") if rules.offers_insurance else not_offered

    surrender = say("early") if rules.early_surrender else say("late")
    yield say("Surrender"), surrender if rules.offers_surrender else not_offered


def _rare_rules(rules: Rules, words: Words) -> Iterator[tuple[str, str]]:
    say = words.say
    if not rules.dealer_peeks:
        yield say("No hole card:"), say("blackjack takes doubles and splits too")
    if rules.dealer_wins_ties:
        yield say("Ties"), say("go to the dealer, but for tied blackjacks")
    if rules.double_rescue:
        yield say("After doubling"), say("you may give up for the opening bet")
    if rules.charlie:
        yield say("{n}-card Charlie", n=rules.charlie), say("{n} cards win unless they bust", n=rules.charlie)
    if rules.player_21_wins:
        yield say("Your 21"), say("always wins")
    if rules.bonus_21:
        yield say("21 in 5, 6, 7+ cards"), say("pays 3:2, 2:1, 3:1, if not doubled")
        yield say("6-7-8 or 7-7-7"), say("mixed 3:2, suited 2:1, spades 3:1, if not doubled")


def note(held: Sequence[int], is_blackjack: bool, words: Words) -> str:
    """Says what a hand's total does not."""
    total, soft = cards.count(held)
    if is_blackjack:
        return words.say("Blackjack")
    if total > 21:
        return words.say("Bust")
    return words.say("Soft") if soft and total < 21 else ""


def points(held: Sequence[int], is_blackjack: bool, words: Words) -> str:
    total, soft = cards.count(held)
    if is_blackjack:
        return words.say("Blackjack")
    if total > 21:
        return words.say("Bust, {total}", total=total)
    return words.say("Soft {total}", total=total) if soft and total < 21 else str(total)


def outcome(hand: HandResult, words: Words) -> str:
    """Says what a hand won or lost, to stand beside a picture of its total."""
    amount = words.short_money(abs(hand.net))
    if hand.net > 0:
        return (
            words.say("Charlie wins {amount}", amount=amount)
            if hand.charlie
            else words.say("Wins {amount}", amount=amount)
        )
    return words.say("Loses {amount}", amount=amount) if hand.net else words.say("Push")


def verdict(hand: HandResult, words: Words) -> str:
    """Says what a hand came to, and what it won or lost."""
    if hand.surrendered:
        held = words.say("Surrendered")
    else:
        held = words.say("Charlie") if hand.charlie else points(hand.cards, hand.blackjack, words)
    if hand.net == 0:
        return words.say("{hand}: push", hand=held)
    sentence = phrase("{hand}: wins {amount}") if hand.net > 0 else phrase("{hand}: loses {amount}")
    return words.say(sentence, hand=held, amount=words.short_money(abs(hand.net)))


def recall(played: RoundResult, words: Words) -> Iterator[str]:
    """Tells the round card by card, for the attendant."""
    dealer = points(played.dealer, cards.is_natural(played.dealer), words)
    yield words.say("Dealer: {cards} ({result})", cards=cards.names(played.dealer), result=dealer)
    for hand in played.hands:
        sentence = (
            phrase("Player: {cards}, doubled ({result})") if hand.doubled else phrase("Player: {cards} ({result})")
        )
        yield words.say(sentence, cards=cards.names(hand.cards), result=verdict(hand, words))
    if played.insurance:
        yield words.say("Insured for {amount}.", amount=words.short_money(played.insurance))
