"""One round of blackjack, a decision at a time. A round is plain data, so it can be stored and resumed."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from firmware.games.blackjack.cards import SPADES, Card, count, is_natural, suit, total, value
from firmware.games.blackjack.rules import Rules

MAX_SEATS = 7

Draw = Callable[[], Card]


class Move(StrEnum):
    """What a player may decide."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"  # also the rescue of a doubled hand
    INSURE = "insure"
    DECLINE = "decline"  # insurance, or early surrender


class Phase(StrEnum):
    """What a round is waiting for. The first two are offers, made to each seat before the dealer peeks."""

    INSURANCE = "insurance"
    EARLY_SURRENDER = "early-surrender"
    PLAYING = "playing"
    OVER = "over"


class Hand(Struct):
    """A player's cards, and what has been done with them."""

    cards: list[Card]
    split: bool = False
    doubled: bool = False
    surrendered: bool = False
    stood: bool = False

    @property
    def is_blackjack(self) -> bool:
        return not self.split and is_natural(self.cards)


class Seat(Struct):
    """One player's bets and hands."""

    bet: int  # the opening bet, in cents
    hands: list[Hand]
    insurance: int = 0

    @property
    def wagered(self) -> int:
        return self.insurance + sum(self.bet * (1 + hand.doubled) for hand in self.hands)


class Round(Struct):
    """One deal, from the first card to the dealer's last. `deal` starts it, and `play` moves it on."""

    rules: Rules
    seats: list[Seat]
    dealer: list[Card]
    phase: Phase = Phase.INSURANCE
    seat_index: int = 0
    hand_index: int = 0

    @property
    def seat(self) -> Seat:
        """The seat whose turn it is."""
        return self.seats[self.seat_index]

    @property
    def hand(self) -> Hand:
        """The hand whose turn it is."""
        return self.seat.hands[self.hand_index]

    @property
    def dealer_showing(self) -> list[Card]:
        return self.dealer[:] if self.phase is Phase.OVER or self.rules.dealer_cards_up else self.dealer[:1]

    def moves(self) -> tuple[Move, ...]:
        """What the rules allow now. What the player can afford is the caller's business."""
        if self.phase is Phase.INSURANCE:
            return Move.INSURE, Move.DECLINE
        if self.phase is Phase.EARLY_SURRENDER:
            return Move.SURRENDER, Move.DECLINE
        if self.phase is Phase.OVER:
            return ()
        return allowed_moves(self.rules, self.hand, len(self.seat.hands))

    def cost(self, move: Move) -> int:
        if move is Move.INSURE:
            return self.seat.bet // 2
        return self.seat.bet if move in (Move.DOUBLE, Move.SPLIT) else 0

    def play(self, move: Move, draw: Draw) -> None:
        """Makes one move, then deals on until someone must decide again or the round is over."""
        if move not in self.moves():
            raise ValueError(f"{move} is not allowed now; the choices are: {', '.join(self.moves())}")
        if self.phase is Phase.INSURANCE:
            self.seat.insurance = self.cost(move)
            self.seat_index = (self.seat_index + 1) % len(self.seats)
            if self.seat_index == 0:
                self._offer_surrender(0, draw)
            return
        hand = self.hand
        if self.phase is Phase.EARLY_SURRENDER:
            hand.stood = hand.surrendered = move is Move.SURRENDER
            self._offer_surrender(self.seat_index + 1, draw)
            return
        if move is Move.SPLIT:
            hand.split = True
            self.seat.hands.insert(self.hand_index + 1, Hand([hand.cards.pop()], split=True))
        elif move in (Move.HIT, Move.DOUBLE):
            hand.doubled = move is Move.DOUBLE
            hand.cards.append(draw())
        else:
            hand.stood, hand.surrendered = True, move is Move.SURRENDER
        self._find_next_decision(draw)

    def net(self, seat: Seat) -> int:
        """What the seat won or lost, in cents, once the round is over."""
        insurance = 2 * seat.insurance if is_natural(self.dealer) else -seat.insurance
        return insurance + sum(self.hand_net(seat, hand) for hand in seat.hands)

    def hand_net(self, seat: Seat, hand: Hand) -> int:
        bets = bets_won(self.rules, hand, self.dealer)
        return seat.bet * bets.numerator // bets.denominator

    def _offer_surrender(self, first_seat: int, draw: Draw) -> None:
        """Turns to the next seat that may surrender before the peek. If there is none, the dealer peeks."""
        if self.rules.early_surrender and self.rules.dealer_peeks and value(self.dealer[0]) in (1, 10):
            for index in range(first_seat, len(self.seats)):
                if not self.seats[index].hands[0].is_blackjack:
                    self.phase, self.seat_index = Phase.EARLY_SURRENDER, index
                    return
        self.seat_index = 0
        if is_natural(self.dealer):
            self.phase = Phase.OVER
        else:
            self.phase = Phase.PLAYING
            self._find_next_decision(draw)

    def _find_next_decision(self, draw: Draw) -> None:
        while True:
            if len(self.hand.cards) == 1:
                self.hand.cards.append(draw())
            if len(self.moves()) > 1:
                return
            if self.hand_index + 1 < len(self.seat.hands):
                self.hand_index += 1
            elif self.seat_index + 1 < len(self.seats):
                self.seat_index, self.hand_index = self.seat_index + 1, 0
            else:
                self._play_dealer(draw)
                return

    def _play_dealer(self, draw: Draw) -> None:
        if len(self.dealer) == 1:
            self.dealer.append(draw())
        if any(awaits_dealer(self.rules, hand) for seat in self.seats for hand in seat.hands):
            while dealer_hits(self.rules, self.dealer):
                self.dealer.append(draw())
        self.phase = Phase.OVER


def deal(rules: Rules, bets: Sequence[int], draw: Draw) -> Round:
    """Starts a round. The bets come first, so that none can depend on the cards."""
    if not 1 <= len(bets) <= MAX_SEATS:
        raise ValueError(f"a table seats 1 to {MAX_SEATS} players, not {len(bets)}")
    dealt = Round(rules, [Seat(bet, [Hand([draw()])]) for bet in bets], [draw()])
    for seat in dealt.seats:
        seat.hands[0].cards.append(draw())
    if rules.dealer_peeks:
        dealt.dealer.append(draw())
    if not (rules.offers_insurance and value(dealt.dealer[0]) == 1):
        dealt._offer_surrender(0, draw)
    return dealt


def allowed_moves(rules: Rules, hand: Hand, hands_held: int) -> tuple[Move, ...]:
    points, soft = count(hand.cards)
    # A hand stands by itself on 21, unless one more card is sure to make it a Charlie.
    sure_charlie = soft and len(hand.cards) + 1 == rules.charlie and not hand.doubled
    if hand.stood or is_charlie(rules, hand) or (points >= 21 and not sure_charlie):
        return ()
    if hand.doubled:
        return (Move.STAND, Move.SURRENDER) if rules.double_rescue else ()
    two_cards = len(hand.cards) == 2
    split_ace = hand.split and value(hand.cards[0]) == 1
    may_draw = rules.hit_split_aces or not split_ace
    allowed = {
        Move.HIT: may_draw,
        Move.STAND: True,
        Move.DOUBLE: may_draw
        and (two_cards or rules.double_any_cards)
        and (rules.double_after_split or not hand.split)
        and rules.may_double(points, soft),
        Move.SPLIT: two_cards
        and value(hand.cards[0]) == value(hand.cards[1])
        and hands_held < rules.split_to_hands
        and (rules.resplit_aces or not split_ace),
        Move.SURRENDER: rules.offers_surrender and two_cards and not hand.split,
    }
    return tuple(move for move, is_allowed in allowed.items() if is_allowed)


def is_charlie(rules: Rules, hand: Hand) -> bool:
    """Whether the hand has won by holding so many cards without busting."""
    return 0 < rules.charlie <= len(hand.cards) and total(hand.cards) <= 21


def telling_results(rules: Rules) -> set[Fraction]:
    """A round's best result and its smallest parts, in opening bets. Every result is a sum of such parts."""
    parts = {Fraction(-1), rules.blackjack_odds}
    if rules.offers_insurance or rules.offers_surrender or rules.bonus_21:
        parts.add(Fraction(1, 2))
    best_hand = 3 if rules.bonus_21 else 2
    best_split_hand = best_hand if rules.bonus_21 or rules.double_after_split else 1
    # Insurance pays only against a dealer's blackjack, which a few tables let a player's blackjack beat.
    beats_blackjack = rules.offers_insurance and (rules.player_21_wins or rules.dealer_wins_ties)
    insurance = 1 if beats_blackjack else 0
    best_hands = max(best_hand, rules.split_to_hands * best_split_hand)
    # With no hole card, the 21s of a split can also stand against a blackjack that the dealer draws.
    if rules.player_21_wins and not rules.dealer_peeks:
        best_hands += insurance
    return parts | {Fraction(best_hands), rules.blackjack_odds + insurance}


def dealer_hits(rules: Rules, cards: list[Card]) -> bool:
    points, soft = count(cards)
    return points < 17 or (points == 17 and soft and rules.dealer_hits_soft_17)


def awaits_dealer(rules: Rules, hand: Hand) -> bool:
    points = total(hand.cards)
    already_won = hand.is_blackjack or (points == 21 and rules.player_21_wins) or is_charlie(rules, hand)
    return points <= 21 and not hand.surrendered and not already_won


def bets_won(rules: Rules, hand: Hand, dealer: list[Card]) -> Fraction | int:
    """The hand's result, in opening bets."""
    points, dealer_points, at_risk = total(hand.cards), total(dealer), 1 + hand.doubled
    if hand.is_blackjack:
        pushes = is_natural(dealer) and not (rules.player_21_wins or rules.dealer_wins_ties)
        return 0 if pushes else rules.blackjack_odds
    if points == 21 and rules.player_21_wins:
        return _winnings(rules, hand)
    surrendered_early = hand.surrendered and rules.early_surrender and not hand.doubled
    if points > 21 or (is_natural(dealer) and not surrendered_early):
        return -at_risk
    if hand.surrendered:
        return Fraction(-at_risk, 2)
    if dealer_points > 21 or points > dealer_points or is_charlie(rules, hand):
        return _winnings(rules, hand)
    return 0 if points == dealer_points and not rules.dealer_wins_ties else -at_risk


def _winnings(rules: Rules, hand: Hand) -> Fraction | int:
    if hand.doubled:
        return 2
    if not rules.bonus_21 or total(hand.cards) != 21:
        return 1
    if len(hand.cards) >= 5:
        return {5: Fraction(3, 2), 6: Fraction(2)}.get(len(hand.cards), 3)
    if sorted(map(value, hand.cards)) in ([6, 7, 8], [7, 7, 7]):
        suits = set(map(suit, hand.cards))
        return 3 if suits == {SPADES} else 2 if len(suits) == 1 else Fraction(3, 2)
    return 1
