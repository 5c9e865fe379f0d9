"""Blackjack on the cabinet."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import cast

import msgspec
from msgspec import Struct, field

from firmware.controller.flows.blackjack import wording
from firmware.controller.flows.blackjack.coach import Scorecard
from firmware.controller.flows.blackjack.settings import BlackjackSettings, dealt_variants, lab_of, variant_setting
from firmware.controller.flows.blackjack.table import Before, lay_out
from firmware.controller.game import (
    Advisor,
    Board,
    Game,
    GameContext,
    Pieces,
    RoundRecord,
    Setting,
    Settlement,
    Shortcut,
    net_sentence,
    stake_question,
)
from firmware.controller.machine import Transition
from firmware.controller.states import RESULT
from firmware.controller.view import Page
from firmware.games.blackjack.advice import Dealing, Solved, basic_move
from firmware.games.blackjack.cards import Card, is_natural, names, parse
from firmware.games.blackjack.engine import Hand, Move, Phase, Round, Seat, deal, telling_results
from firmware.games.blackjack.rules import Rules
from firmware.games.blackjack.shoe import Shoe
from firmware.games.coin_rule import Results
from firmware.games.odds import Wager
from firmware.words import Words, phrase

INSURANCE, SURRENDER, PLAYING = "blackjack.insurance", "blackjack.surrender", "blackjack.playing"
BEST_RUN = Board("blackjack.run", phrase("Best blackjack runs"), phrase("Right in a row"))
LEAST_RUN = 2
BET_STEP = 500  # the least that the shortcut raises a bet by
STATES = {Phase.INSURANCE: INSURANCE, Phase.EARLY_SURRENDER: SURRENDER, Phase.PLAYING: PLAYING, Phase.OVER: RESULT}
# Button 4 is Leave, here as everywhere.
BUTTONS = {
    INSURANCE: {Move.INSURE: 1, Move.DECLINE: 2},
    SURRENDER: {Move.DECLINE: 2, Move.SURRENDER: 3},  # a second press of Insure must not give the hand up
    PLAYING: {Move.HIT: 1, Move.STAND: 2, Move.DOUBLE: 3, Move.SPLIT: 5, Move.SURRENDER: 6},
}
LABELS = {
    Move.HIT: phrase("Hit"),
    Move.STAND: phrase("Stand"),
    Move.DOUBLE: phrase("Double"),
    Move.SPLIT: phrase("Split"),
    Move.SURRENDER: phrase("Surrender"),
    Move.DECLINE: phrase("Play on"),
}


class BlackjackMemory(Struct):
    """The shoe, the latest round, and this visitor's decisions."""

    variant: str = ""
    shoe: Shoe | None = None
    round: Round | None = None
    just_shuffled: bool = False
    scorecard: Scorecard = field(default_factory=Scorecard)


def _best_return(solved: Solved | None) -> float | None:
    if solved is None:
        return None
    percent = 100 - solved.optimal_house_edge_percent
    # A table that passes must still pass if the solver is out by all that it could be.
    return percent if percent >= 100 else percent + solved.error_percent


def _results(rules: Rules, bet: int) -> Results:
    return [bets * bet for bets in telling_results(rules)]


class Blackjack(Game[BlackjackMemory]):
    """Blackjack for one player, with a coach."""

    id = "blackjack"
    title = phrase("Blackjack")
    summary = phrase("Beat the dealer to 21, with a coach.")
    stake_setting = "bet"
    memory_type = BlackjackMemory
    section = BlackjackSettings
    phases = (INSURANCE, SURRENDER, PLAYING)
    has_other_tables = True

    _before: Before | None = None
    _coach_asked = False

    @cached_property
    def _settings(self) -> BlackjackSettings:
        return BlackjackSettings.of(self.config)

    @property
    def smallest_stake(self) -> int:
        return self._settings.min_bet

    @cached_property
    def _variants(self) -> dict[str, Rules]:
        return dealt_variants(self.config)

    @cached_property
    def _coin_variants(self) -> dict[str, Rules]:
        return dealt_variants(self.config, coin_play=True)

    @cached_property
    def _coin_bets(self) -> dict[str, range]:
        return {
            name: self.coin_rule.stakes(self._bets, partial(_results, rules)) for name, rules in self._variants.items()
        }

    @property
    def _bets(self) -> range:
        return range(self._settings.min_bet, self._settings.max_bet + 1, 100)

    def best_returns(self, advisor: Advisor) -> Mapping[str, float | None]:
        return {
            f"{self.title}: {name}": _best_return(lab_of(advisor).solved(rules))
            for name, rules in self._variants.items()
        }

    def wagers(self, advisor: Advisor, coin_play: bool) -> list[Wager]:
        """Each bet at the first table that is on offer."""
        tables, lab = self._coin_variants if coin_play else self._variants, cast(Dealing, advisor)
        for name in sorted(tables, key=lambda name: name != self._settings.variant):
            rules, bets = tables[name], self._coin_bets[name] if coin_play else self._bets
            if bets and (not coin_play or (_best_return(lab.solved(rules)) or 100) < 100):
                return [Wager(lab.outcomes(rules, bet), "hands", 1, {"variant": name, "bet": bet}) for bet in bets]
        return []

    def returns_under_100(self, context: GameContext) -> bool:
        percent = _best_return(lab_of(context.advisor).solved(self._rules(context)))
        return percent is not None and percent < 100

    def results(self, context: GameContext, stake: int) -> Results:
        return _results(self._rules(context), stake)

    def stakes(self, context: GameContext) -> range:
        """Those of the chosen table. Whether it returns under 100% is left to `refusal`, which has to ask the lab."""
        return self._coin_bets.get(self._variant(context), range(0)) if context.coin_play else self._bets

    def refusal(self, context: GameContext, stake: int) -> str:
        words, lab = self.words, lab_of(context.advisor)
        if not context.coin_play:
            return ""
        if lab.solved(self._rules(context)) is None and lab.busy:
            return words.say("The odds of this table are still being worked out. Try again in a moment.")
        if not self.returns_under_100(context):
            return words.say("This table is not offered for coins.")
        return super().refusal(context, stake)

    def settings(self, context: GameContext) -> tuple[Setting, ...]:
        words, bets = self.words, self.stakes(context) or self._bets
        bet = Setting("bet", words.say("Bet"), stake_question(words.say("Your bet"), bets, words), bets[0])
        return variant_setting(self.config, self._tables(context), context.advisor, words), bet

    def cost(self, context: GameContext) -> int:
        return int(self.chosen(context, "bet"))

    def play_label(self, context: GameContext) -> str:
        return self.words.say("Deal: {cost}", cost=self.words.short_money(self.cost(context)))

    def next_stake(self, context: GameContext) -> Shortcut | None:
        """One step up, as far as the table and the balance allow, and from there back to the least."""
        bet, bets = self.cost(context), self.stakes(context)
        if not bets:
            return None
        higher = bets[bisect_right(bets, bet) : bisect_right(bets, context.balance)]
        wanted = next((each for each in higher if each >= bet + BET_STEP), higher[-1]) if higher else bets[0]
        label = self.words.say("Bet {amount}", amount=self.words.short_money(wanted))
        return Shortcut(label, "bet", wanted) if wanted != bet else None

    def boards(self) -> tuple[Board, ...]:
        return (BEST_RUN,)

    def transitions(self) -> tuple[Transition[GameContext], ...]:
        moves = (
            Transition(
                (state,),
                move.value,
                button=button,
                label=partial(self._label, move),
                action=partial(self._decide, move),
                targets=(SURRENDER, PLAYING, RESULT) if state == INSURANCE else (PLAYING, RESULT),
                offered=partial(self._is_legal, move),
                refusal=partial(self._refuse_unaffordable, move),
            )
            for state, buttons in BUTTONS.items()
            for move, button in buttons.items()
        )
        coach = Transition(self.phases, "coach", lever=True, label=phrase("Ask the coach"), action=self._ask_coach)
        return *moves, coach

    def draws(self) -> Mapping[str, Callable[[str], object]]:
        return {"cards": parse}

    def start(self, context: GameContext) -> str:
        memory, bet = self.memory(context), self.cost(context)
        memory.variant, rules = self._variant(context), self._rules(context)
        if memory.shoe is None or memory.shoe.rules != rules:
            memory.shoe = Shoe(rules)
        context.stake(bet)
        memory.just_shuffled = memory.shoe.start_round(context.chance.shuffle)
        memory.round = deal(rules, [bet], partial(self._draw, context))
        return self._show_cards(context, Before())

    def finish(self, context: GameContext) -> None:
        played = self._round(context)
        while played.phase is not Phase.OVER:
            free = [move for move in played.moves() if not played.cost(move)]
            solved = lab_of(context.advisor).solved(played.rules)
            self._play(solved.best_move(played, free) if solved else basic_move(played, free), context)

    def farewell(self, context: GameContext) -> tuple[str, ...]:
        memory = self.memory(context)
        scorecard, memory.scorecard = memory.scorecard, Scorecard()
        return scorecard.summary(lab_of(context.advisor), self.words)

    def page(self, context: GameContext) -> Page:
        scene, _ = lay_out(self._round(context), self._before if context.animating else None, self.words)
        return Page(self._heading(self.memory(context).variant), (self._line(context),), scene=scene)

    def rules_page(self, context: GameContext) -> Page:
        words, rules, bets = self.words, self._rules(context), self.stakes(context)
        edge = wording.house_edge(rules, lab_of(context.advisor), words)
        terms = self.refusal(context, self.cost(context)) or stake_question("", bets, words).hint
        lines = f"{words.say('Get nearer 21 than the dealer.')} {terms}", edge
        return Page(self._heading(self._variant(context)), lines, wording.describe(rules, words))

    def attract_pages(self, context: GameContext) -> tuple[Page, ...]:
        words, bets = self.words, self.stakes(context)
        if not bets:
            return ()
        hand, dealer = [*parse("As"), *parse("Kh")], [*parse("9d"), *parse("Qc")]
        scene, _ = lay_out(Round(self._rules(context), [Seat(bets[0], [Hand(hand)])], dealer, Phase.OVER), None, words)
        return (Page(words.say(self.title), (words.say("Under Games. The coach is free."),), scene=scene),)

    @classmethod
    def pieces(cls, played: RoundRecord) -> tuple[Pieces, ...]:
        hands = [("Dealer", played.facts["dealer"]), *(("Visitor", hand["cards"]) for hand in played.facts["hands"])]
        return tuple(Pieces("cards", names(cards).split(), label) for label, cards in hands)

    @classmethod
    def recall(cls, played: RoundRecord, words: Words) -> tuple[str, ...]:
        return tuple(wording.recall(msgspec.convert(played.facts, wording.RoundResult), words))

    def _line(self, context: GameContext) -> str:
        """What the page says of the round."""
        words, played = self.words, self._round(context)
        if played.phase is Phase.OVER:
            return self._result_line(played)
        if self._coach_asked:
            return self._advice(context)
        if played.phase is Phase.INSURANCE:
            return words.say("Insurance? It pays 2:1 if the dealer has blackjack.")
        if played.phase is Phase.EARLY_SURRENDER:
            return words.say("Surrender for half your bet, before the dealer checks for blackjack?")
        return words.say("Fresh shoe. Your move.") if self.memory(context).just_shuffled else words.say("Your move.")

    def _result_line(self, played: Round) -> str:
        words, seat = self.words, played.seats[0]
        net = played.net(seat)
        sentences = [
            self._call(played),
            net_sentence(net, words) if net or not seat.insurance else words.say("You break even."),
        ]
        if seat.insurance and is_natural(played.dealer):
            sentences.append(words.say("The insurance pays."))
        elif seat.insurance:
            sentences.append(words.say("The insurance is lost."))
        return " ".join(filter(None, sentences))

    def _call(self, played: Round) -> str:
        return self.words.say("Blackjack!") if played.seats[0].hands[0].is_blackjack else ""

    def _tables(self, context: GameContext) -> dict[str, Rules]:
        return self._coin_variants if context.coin_play else self._variants

    def _heading(self, variant: str) -> str:
        return f"{self.words.say(self.title)}: {self.words.say(variant)}"

    def _variant(self, context: GameContext) -> str:
        """The chosen table's name. It is read without `chosen`, since the bet's question depends on it."""
        names = context.answers.get("variant"), self._settings.variant, *self._variants
        return next((str(name) for name in names if name in self._variants), self._settings.variant)

    def _rules(self, context: GameContext) -> Rules:
        return self._tables(context)[self._variant(context)]

    def _round(self, context: GameContext) -> Round:
        played = self.memory(context).round
        assert played is not None
        return played

    def _draw(self, context: GameContext) -> Card:
        shoe = self.memory(context).shoe
        assert shoe is not None
        context.chance.stack("cards", shoe.cards)
        return shoe.draw(context.chance.shuffle)

    def _is_legal(self, move: Move, context: GameContext) -> bool:
        return move in self._round(context).moves()

    def _affordable(self, context: GameContext) -> tuple[Move, ...]:
        played = self._round(context)
        return tuple(move for move in played.moves() if context.may_stake(played.cost(move)))

    def _refuse_unaffordable(self, move: Move, context: GameContext) -> str:
        if move in self._affordable(context):
            return ""
        words, cost = self.words, self._round(context).cost(move)
        amounts = {"cost": words.money(cost), "balance": words.money(context.balance)}
        return words.say("That needs {cost} more, and you have {balance}. Choose a lit move.", **amounts)

    def _label(self, move: Move, context: GameContext) -> str:
        words, played = self.words, self._round(context)
        if move is Move.INSURE:
            return words.say("Insure for {cost}", cost=words.short_money(played.cost(move)))
        if move is Move.SURRENDER and played.hand.doubled:
            return words.say("Give up the hand")
        if move is Move.DECLINE and played.phase is Phase.INSURANCE:
            return words.say("No insurance")
        return words.say(LABELS[move])

    def _ask_coach(self, _context: GameContext) -> None:
        self._coach_asked = True

    def _advice(self, context: GameContext) -> str:
        words, played, lab = self.words, self._round(context), lab_of(context.advisor)
        solved = lab.solved(played.rules)
        if solved is None:
            return words.say("The coach is still thinking.") if lab.busy else words.say("The coach is away. Your move.")
        best = solved.best_move(played, self._affordable(context))
        return words.say("The coach says: {move}.", move=self._label(best, context))

    def _decide(self, move: Move, context: GameContext) -> str:
        scorecard, lab = self.memory(context).scorecard, lab_of(context.advisor)
        scorecard.add(lab, self._round(context), self._affordable(context), move, self._coach_asked)
        if scorecard.best_run >= LEAST_RUN:
            context.score(BEST_RUN, scorecard.best_run)
        return self._play(move, context)

    def _play(self, move: Move, context: GameContext) -> str:
        played = self._round(context)
        before = Before.move(played, move)
        context.stake(played.cost(move))
        played.play(move, partial(self._draw, context))
        self.memory(context).just_shuffled = False
        return self._show_cards(context, before)

    def _show_cards(self, context: GameContext, before: Before) -> str:
        played = self._round(context)
        self._before, self._coach_asked = before, False
        if seconds := lay_out(played, before, self.words)[1]:
            context.animate(seconds)
        if played.phase is Phase.OVER:
            seat, solved = played.seats[0], lab_of(context.advisor).solved(played.rules)
            expected = -solved.house_edge_percent / 100 * seat.bet if solved else None
            result = Settlement(
                seat.bet,
                played.net(seat),
                variant=self.memory(context).variant,
                expected_net=expected,
                figures=msgspec.to_builtins(wording.RoundResult.of(played)),
                call=self._call(played),
            )
            context.settle(self.id, result)
        return STATES[played.phase]
