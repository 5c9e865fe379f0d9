"""Playing video poker. Its set-up screen is the machine itself, so the bet buttons stay under the hand."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import count, takewhile

from msgspec import Struct, field

from firmware.controller.flows.coach import coach_summary
from firmware.controller.flows.poker.scene import HAND_NAMES, TURN_SECONDS, PokerCard, PokerHand
from firmware.controller.flows.poker.settings import PokerSettings
from firmware.controller.game import Advisor, Game, GameContext, Pieces, RoundRecord, Setting, Settlement, net_sentence
from firmware.controller.machine import Transition
from firmware.controller.questions import Choice, Number
from firmware.controller.view import Page
from firmware.games.blackjack import cards
from firmware.games.blackjack.cards import Card
from firmware.games.coin_rule import Results
from firmware.games.odds import Wager
from firmware.games.poker import solver
from firmware.games.poker.hands import BETS, CARDS, MAX_BET, Hand, Paytable, hand_of
from firmware.games.poker.odds import BestPlay
from firmware.words import Words, phrase

HOLDING = "poker.holding"
HOLD_BUTTONS = (1, 2, 3, 5, 6)  # button 4 is Leave, here as everywhere
DEAL_SECONDS = 0.15  # from one card to the next
CALLS = {
    Hand.ROYAL_FLUSH: phrase("Royal flush!"),
    Hand.STRAIGHT_FLUSH: phrase("Straight flush!"),
    Hand.FOUR_OF_A_KIND: phrase("Four of a kind!"),
}


class Deal(Struct):
    """One hand. The cards to be drawn are not chosen until the draw."""

    bet: int  # coins
    stake: int  # cents
    paytable: Paytable  # as shown before the bet, whatever the owner changes afterwards
    dealt: list[Card]
    hold: int = 0  # a mask, with a bit for each card
    final: list[Card] = field(default_factory=list)  # empty until the draw
    missed: int | None = None  # the best hold, if the player's was worse

    def is_held(self, place: int) -> bool:
        return bool(self.hold >> place & 1)

    @property
    def best_hold(self) -> int:
        return solver.best_hold(self.paytable.pays(self.bet), self.dealt)

    @property
    def made(self) -> Hand | None:
        return hand_of(self.final or self.dealt)

    @property
    def back(self) -> int:
        """The cents that the hand pays."""
        return self.stake * self.paytable.pay(self.made, self.bet) if self.made else 0


class PokerMemory(Struct):
    """The latest hand, and how this visitor's holds compare with the best."""

    deal: Deal | None = None
    result_shows: bool = False  # until the bet is changed
    judged: int = 0
    matched: int = 0


class VideoPoker(Game[PokerMemory]):
    """Jacks or Better, with a coach."""

    id = "poker"
    title = phrase("Video poker")
    summary = phrase("Jacks or Better, from one coin.")
    stake_setting = "coins"
    memory_type = PokerMemory
    section = PokerSettings
    phases = (HOLDING,)
    for_coins = True

    @cached_property
    def _paytable(self) -> Paytable:
        return PokerSettings.of(self.config).pays

    @property
    def smallest_stake(self) -> int:
        return self.config.money.coin_value

    def odds(self) -> Mapping[str, Wager]:
        bets = {phrase("1 to 4 coins"): 1, phrase("5 coins"): MAX_BET}
        return {f"{self.title}: {name}": Wager(self.outcomes(bet), "hands") for name, bet in bets.items()}

    def wagers(self, advisor: Advisor, coin_play: bool) -> list[Wager]:
        wagers = [Wager(self.outcomes(bet), "hands", answers={"coins": bet}) for bet in BETS]
        return [each for each in wagers if not coin_play or self._offers_for_coins(each.outcomes)]

    def outcomes(self, bet: int) -> BestPlay:
        return BestPlay(self._paytable.pays(bet), bet * self.smallest_stake)

    def best_returns(self, advisor: Advisor) -> Mapping[str, float]:
        return {self.id: float(self.outcomes(MAX_BET).return_percent)}

    def returns_under_100(self, context: GameContext) -> bool:
        percent = self._return(context, self._bet(context))
        return percent is not None and percent < 100

    def results(self, context: GameContext, stake: int) -> Results:
        return [-stake, *((pay - 1) * stake for pay in self._paytable.pays(stake // self.smallest_stake))]

    def stakes(self, context: GameContext) -> Sequence[int]:
        """Those within the top prize. Whether one returns under 100% is left to `refusal`, which has to wait for it."""
        stakes = [bet * self.smallest_stake for bet in BETS]
        if not context.coin_play:
            return stakes
        return list(takewhile(lambda stake: self.coin_rule.allows(self.results(context, stake)), stakes))

    def refusal(self, context: GameContext, stake: int) -> str:
        if context.coin_play and self._return(context, self._bet(context)) is None:
            return self.words.say("The odds of this table are still being worked out. Try again in a moment.")
        return super().refusal(context, stake)

    def settings(self, context: GameContext) -> tuple[Setting, ...]:
        words, most = self.words, self._max_bet(context)
        too_high = words.plural("This game takes {n} coin a hand.", "This game takes up to {n} coins a hand.", most)
        coins = Number(words.say("How many coins?"), 1, most, too_high=too_high)
        return (
            Setting("coins", words.say("Coins"), coins, 1, stepped=True),
            Setting(
                "coach",
                words.say("Coach"),
                Choice(words.say("Coach"), ("off", "on"), translated=True),
                "off",
                stepped=True,
            ),
        )

    def cost(self, context: GameContext) -> int:
        return self._bet(context) * self.smallest_stake

    def play_label(self, context: GameContext) -> str:
        return self.words.say("Deal: {cost}", cost=self.words.short_money(self.cost(context)))

    # fmt: off
    def transitions(self) -> tuple[Transition[GameContext], ...]:
        here = (self.setup_state,)
        holds = (
            Transition(self.phases, f"hold-{place + 1}", button=button, label=partial(self._hold_label, place),
                       action=partial(self._toggle_hold, place))
            for place, button in enumerate(HOLD_BUTTONS)
        )
        return (
            Transition(here, "coins", button=1, label=phrase("Bet One"), action=self._bet_one, offered=self._has_bets),
            Transition(here, "bet-max", button=2, label=phrase("Bet Max"), action=self._bet_max,
                       offered=self._has_bets),
            Transition(here, "coach", button=5, label=self._coach_label, action=self._toggle_coach),
            *holds,
            Transition(self.phases, "draw", lever=True, label=self._draw_label, action=self._draw, targets=here),
        )
    # fmt: on

    def draws(self) -> Mapping[str, Callable[[str], object]]:
        return {"cards": cards.parse}

    def start(self, context: GameContext) -> str:
        memory, stake = self.memory(context), self.cost(context)
        context.stake(stake)
        memory.deal = Deal(self._bet(context), stake, self._paytable, _take(context, CARDS, gone=[]))
        memory.result_shows = True
        _animate(context, CARDS)
        return HOLDING

    def finish(self, context: GameContext) -> None:
        deal = self._deal(context)
        deal.hold = deal.best_hold
        self._settle(context, deal)

    def farewell(self, context: GameContext) -> tuple[str, ...]:
        memory = self.memory(context)
        lines = (coach_summary(memory.matched, memory.judged, self.words),) if memory.judged else ()
        memory.result_shows, memory.judged, memory.matched = False, 0, 0
        return lines

    def setup_page(self, context: GameContext) -> Page:
        if not self.memory(context).result_shows:
            return self.rules_page(context)
        # The next deal's pays: a hand that free play left on the screen may be at a bet that coin play does not offer.
        return self._hand_page(context, self._paytable, self._bet(context))

    def page(self, context: GameContext) -> Page:
        deal = self._deal(context)
        return self._hand_page(context, deal.paytable, deal.bet)

    def _hand_page(self, context: GameContext, paytable: Paytable, bet: int) -> Page:
        words, deal = self.words, self._deal(context)
        advice = deal.best_hold if self._is_coached(context) and not deal.final else None
        if deal.final:
            lines = [_verdict(deal.made, deal.stake, deal.back, words)]
            if deal.missed is not None:
                lines.append(_hindsight(deal.dealt, deal.missed, words))
        elif advice is None:
            lines = [words.say("Hold the cards that you want, then draw.")]
        else:
            lines = [_advice(deal.dealt, advice, words)]
        scene = PokerHand(_lay_out(deal, advice or 0), bet, _rows(paytable, bet), deal.made)
        return Page(words.say(self.title), tuple(lines), scene=scene)

    def rules_page(self, context: GameContext) -> Page:
        words, bet = self.words, self._bet(context)
        if refusal := self.refusal(context, self.cost(context)):
            return Page(words.say(self.title), (refusal,), scene=PokerHand((PokerCard(),) * CARDS))
        lines = [words.say("Hold any of five cards, and draw once. Each pay includes the bet.")]
        if (percent := self._return(context, bet)) is not None:
            terms = {"cost": words.short_money(self.cost(context)), "percent": words.percent(float(percent))}
            lines.append(words.say("{cost} a hand. With the best holds it returns {percent}.", **terms))
        scene = PokerHand((PokerCard(),) * CARDS, bet, _rows(self._paytable, bet))
        return Page(words.say(self.title), tuple(lines), scene=scene)

    def attract_pages(self, context: GameContext) -> tuple[Page, ...]:
        if not self.stakes(context):
            return ()
        royal = tuple(PokerCard(cards.parse(name)[0]) for name in ("10h", "Jh", "Qh", "Kh", "Ah"))
        line = self.words.say("Under Games. The coach is free.")
        return (Page(self.words.say(self.title), (line,), scene=PokerHand(royal)),)

    @classmethod
    def recall(cls, played: RoundRecord, words: Words) -> tuple[str, ...]:
        facts = played.facts
        held = cards.names(facts["dealt"][place] for place in facts["held"])
        return (
            words.plural(
                "{n} coin bet. Dealt: {cards}",
                "{n} coins bet. Dealt: {cards}",
                facts["coins"],
                cards=cards.names(facts["dealt"]),
            ),
            words.say("Held: {cards}", cards=held) if held else words.say("Held: none"),
            words.say("After the draw: {cards}", cards=cards.names(facts["cards"])),
            _verdict(hand_of(facts["cards"]), played.stake, played.stake + played.net, words),
        )

    @classmethod
    def pieces(cls, played: RoundRecord) -> tuple[Pieces, ...]:
        rows = {"Dealt": played.facts["dealt"], "After the draw": played.facts["cards"]}
        return tuple(Pieces("cards", [cards.name(card) for card in row], label) for label, row in rows.items())

    def _deal(self, context: GameContext) -> Deal:
        deal = self.memory(context).deal
        assert deal is not None
        return deal

    def _return(self, context: GameContext, bet: int) -> Fraction | None:
        """The percentage that best play returns, once it has been worked out."""
        return context.advisor.work_out(solver.return_percent, self._paytable.pays(bet))

    def _max_bet(self, context: GameContext) -> int:
        return max(1, len(self.stakes(context)))

    def _bet(self, context: GameContext) -> int:
        return int(self.chosen(context, "coins"))

    def _has_bets(self, context: GameContext) -> bool:
        return self._max_bet(context) > 1

    def _bet_one(self, context: GameContext) -> None:
        self._change_bet(context, self._bet(context) % self._max_bet(context) + 1)

    def _bet_max(self, context: GameContext) -> None:
        self._change_bet(context, self._max_bet(context))

    def _change_bet(self, context: GameContext, bet: int) -> None:
        context.keep_answer("coins", bet)
        self.memory(context).result_shows = False

    def _is_coached(self, context: GameContext) -> bool:
        return self.chosen(context, "coach") == "on"

    def _coach_label(self, context: GameContext) -> str:
        return self.words.say("Coach: on") if self._is_coached(context) else self.words.say("Coach: off")

    def _toggle_coach(self, context: GameContext) -> None:
        context.keep_answer("coach", "off" if self._is_coached(context) else "on")

    def _hold_label(self, place: int, context: GameContext) -> str:
        deal = self._deal(context)
        label = phrase("Let go {card}") if deal.is_held(place) else phrase("Hold {card}")
        return self.words.say(label, card=cards.name(deal.dealt[place]))

    def _toggle_hold(self, place: int, context: GameContext) -> None:
        self._deal(context).hold ^= 1 << place

    def _draw_label(self, context: GameContext) -> str:
        wanted = CARDS - self._deal(context).hold.bit_count()
        return self.words.plural("Draw {n} card", "Draw {n} cards", wanted) if wanted else self.words.say("Stand")

    def _draw(self, context: GameContext) -> None:
        memory, deal = self.memory(context), self._deal(context)
        values = solver.hold_values(deal.paytable.pays(deal.bet), deal.dealt)
        memory.judged += 1
        if values[deal.hold] == max(values):
            memory.matched += 1
        else:
            deal.missed = deal.best_hold
        self._settle(context, deal)

    def _settle(self, context: GameContext, deal: Deal) -> None:
        held = [place for place in range(CARDS) if deal.is_held(place)]
        drawn = iter(_take(context, CARDS - len(held), gone=deal.dealt))
        deal.final = [card if place in held else next(drawn) for place, card in enumerate(deal.dealt)]
        percent = self._return(context, deal.bet)
        result = Settlement(
            deal.stake,
            deal.back - deal.stake,
            expected_net=None if percent is None else float((percent / 100 - 1) * deal.stake),
            figures={"coins": deal.bet, "dealt": deal.dealt, "held": held, "cards": deal.final},
            call=self.words.say(CALLS[deal.made]) if deal.made in CALLS else "",
        )
        context.settle(self.id, result)
        _animate(context, CARDS - len(held))


def _take(context: GameContext, wanted: int, gone: Sequence[Card]) -> list[Card]:
    """Shuffles what is left of the deck, and takes cards from its top."""
    deck = [card for card in range(52) if card not in gone]
    context.chance.shuffle(deck)
    taken = []
    for _ in range(wanted):
        context.chance.stack("cards", deck)
        taken.append(deck.pop())
    return taken


def _animate(context: GameContext, new_cards: int) -> None:
    context.animate(new_cards * DEAL_SECONDS + TURN_SECONDS)


def _lay_out(deal: Deal, advice: int) -> tuple[PokerCard, ...]:
    """The cards, with the new ones turning one after another."""
    moments, laid = count(DEAL_SECONDS, DEAL_SECONDS), []
    for place, card in enumerate(deal.final or deal.dealt):
        is_new = not (deal.final and deal.is_held(place))
        laid.append(PokerCard(card, deal.is_held(place), bool(advice >> place & 1), next(moments) if is_new else None))
    return tuple(laid)


def _rows(paytable: Paytable, bet: int) -> tuple[tuple[Hand, int], ...]:
    return tuple((hand, bet * paytable.pay(hand, bet)) for hand in reversed(Hand))


def _verdict(made: Hand | None, stake: int, back: int, words: Words) -> str:
    if made and back:
        pay = words.say("{hand} pays {amount}.", hand=words.say(HAND_NAMES[made]), amount=words.short_money(back))
    else:
        pay = words.say("No pay.")
    return f"{pay} {net_sentence(back - stake, words)}"


def _held_by(hold: int, dealt: Sequence[Card]) -> str:
    return cards.names(card for place, card in enumerate(dealt) if hold >> place & 1)


def _advice(dealt: Sequence[Card], hold: int, words: Words) -> str:
    if hold:
        return words.say("The coach says: hold {cards}.", cards=_held_by(hold, dealt))
    return words.say("The coach says: draw five new cards.")


def _hindsight(dealt: Sequence[Card], hold: int, words: Words) -> str:
    if hold:
        return words.say("The coach would have held {cards}.", cards=_held_by(hold, dealt))
    return words.say("The coach would have drawn five new cards.")
