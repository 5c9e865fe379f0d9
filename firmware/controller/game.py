"""The contract between a game and the cabinet. docs/adding-a-game.md walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from firmware.cabinet.chance import Chance
from firmware.cabinet.saved import LastRound, Saved
from firmware.cabinet.scores import Board as Board
from firmware.cabinet.scores import Scores
from firmware.config.schema import Config, GameSettings
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Transition
from firmware.controller.questions import Answer, Number, Question
from firmware.controller.view import Outcome, Page
from firmware.games.boards import Standing
from firmware.games.coin_rule import CoinRule, Results
from firmware.games.odds import Outcomes, Wager
from firmware.money.cashier import Cashier
from firmware.money.jackpots import JackpotFunds
from firmware.money.ledger import Ledger
from firmware.money.ledger import RoundRecord as RoundRecord
from firmware.money.records import Mode as Mode
from firmware.words import Words, phrase
from hal.interfaces import Ability

Memory = TypeVar("Memory", bound=msgspec.Struct)
Figure = TypeVar("Figure")
_ENGLISH = Words()
VOID = "void"  # the variant of a round whose stake was given back
BIGGEST_WINS = {
    Mode.COINS: Board("win.coins", phrase("Biggest wins with coins"), phrase("Won"), money=True),
    Mode.FREE: Board("win", phrase("Biggest wins in free play"), phrase("Play money"), money=True),
}


class Advisor(Protocol):
    """The lab, in a process of its own. A game that asks it questions declares them in a protocol of its own."""

    @property
    def version(self) -> int:
        """Rises whenever a new answer has arrived."""

    def work_out(self, function: Callable[[Any], Figure], question: Hashable) -> Figure | None:
        """A slow, pure function's answer if it is at hand. If not, sets about it once and returns None."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Settlement:
    """How a round ended."""

    stake: int  # the opening bet
    net: int
    detail: tuple[str, ...] = ()  # for the attendant's recall, where the game stores no `figures`
    variant: str = ""
    player: str = ""
    expected_net: float | None = None
    variance: float | None = None
    facts: Mapping[str, int] = field(default_factory=dict)  # added to a script's `last`
    figures: Mapping[str, Any] = field(default_factory=dict)  # stored as JSON, for `Game.recall`
    jackpot: bool = False
    call: str = ""  # a headline for the screen, such as "Blackjack!"


class Pieces(NamedTuple):
    """A row of a past round's reels, dice or cards, which the owner's phone draws."""

    kind: Literal["reels", "dice", "cards"]
    faces: Sequence[str]  # such as "cherry", "6" or "10♥"
    label: str = ""


@dataclass
class GameContext:
    """All that a game may do: stake, settle, draw chance, animate, and ask the visitor or the lab."""

    _game: "Game[Any]"
    chance: Chance
    advisor: Advisor
    _dialogue: Dialogue
    _saved: Saved
    _ledger: Ledger
    _cashier: Cashier

    @property
    def words(self) -> Words:
        return self._dialogue.words

    @property
    def balance(self) -> int:
        return self._cashier.purse.balance

    @property
    def mode(self) -> Mode | None:
        return self._cashier.purse.mode

    @property
    def coin_play(self) -> bool:
        """Whether coin play's terms apply. Until a visit has money, a cabinet that takes coins shows those."""
        return self.mode is Mode.COINS or (self.mode is None and self._game.shows_coin_play_first)

    @property
    def jackpots(self) -> JackpotFunds:
        return JackpotFunds(self._saved.jackpots, self._ledger)

    @property
    def scores(self) -> Scores:
        return self._saved.scores

    @property
    def player(self) -> str:
        """The name that this visitor has signed with, if any."""
        return self.scores.name if self.scores.visit == self._cashier.visit.number else ""

    def score(self, board: Board, score: int, name: str = "") -> Standing | None:
        """Offers a score to the boards. Without a name, the visitor is invited to sign for it."""
        return self.scores.post(self._cashier.visit.number, board, score, name)

    def may_stake(self, cents: int) -> bool:
        """Whether the visitor may stake it. A game asks before a double, or the next round of a run."""
        is_out_of_rounds = self._saved.tournaments.rounds_left(self._cashier) == 0
        return cents <= self.balance and not is_out_of_rounds

    @property
    def animating(self) -> bool:
        return self._dialogue.presentation.motion is not None

    @property
    def answers(self) -> Mapping[str, Answer]:
        """How this visitor has set the game up, by `Setting.id`."""
        return self._saved.visit.setups.get(self._game.id, {})

    def keep_answer(self, setting_id: str, answer: Answer) -> None:
        self._saved.visit.setups.setdefault(self._game.id, {})[setting_id] = answer

    def memory(self, kind: type[Memory]) -> Memory:
        stored = self._saved.games.get(self._game.id, {})
        if not isinstance(stored, kind):
            stored = self._saved.games[self._game.id] = msgspec.convert(stored, kind, str_keys=True)
        return stored

    def ask(self, question: Question, value: Answer, accept: Callable[[Any], None]) -> None:
        """Opens a prompt that starts at `value`. `accept` gets the answer, unless the visitor backs out."""
        self._dialogue.ask(question, value, accept)

    def animate(self, seconds: float) -> None:
        """Holds back the result, and the buttons, while something moves."""
        self._dialogue.presentation.animate(self._dialogue.now, seconds)

    def forget_result(self) -> None:
        """After a free game is given up, so that a restart does not show it as the latest result."""
        self._saved.visit.has_result = False

    def stake(self, cents: int) -> None:
        """Opens a round, or adds to the stake of the open one."""
        self._cashier.stake(cents)
        if cents:
            self._saved.visit.has_staked, self._saved.visit.free_prize = True, None

    def settle(self, game: str, result: Settlement) -> None:
        """Ends the round: pays what comes back, and writes the round into the books."""
        saved, visit, cashier = self._saved, self._saved.visit, self._cashier
        before, wagered = cashier.purse, cashier.purse.staked
        assert game == self._game.id, f"{self._game.id} cannot settle a round of {game}"
        assert max(result.stake, -result.net) <= wagered, f"{game} settles more than it staked"
        record = RoundRecord(
            number=cashier.next_round,
            game=game,
            variant=result.variant,
            player=result.player,
            stake=result.stake,
            wagered=wagered,
            net=result.net,
            expected_net=result.expected_net,
            variance=result.variance,
            detail="\n".join(result.detail),
            facts=dict(result.figures),
            mode=before.mode if wagered and before.mode else "",
        )
        cashier.settle(record)
        saved.last, visit.has_result = LastRound(game, result.net, dict(result.facts)), True
        terms, unplayed = cashier.prize_terms, replace(before, balance=before.balance + wagered)
        plays_for_prize = before.mode is Mode.FREE and not saved.tournaments.entrant
        adds_nothing = result.net > 0 and plays_for_prize and unplayed.prize(terms) == terms.limit
        self._dialogue.presentation.outcome = Outcome(
            net=result.net,
            stake=result.stake,
            at=self._dialogue.now,
            adds_nothing=adds_nothing,
            wagered=wagered,
            jackpot=result.jackpot,
            call=result.call,
            coins=result.net // terms.coin_value,
        )
        if result.net > 0 and before.mode:
            self.score(BIGGEST_WINS[before.mode], result.net)


@dataclass(frozen=True)
class Shortcut:
    """One press that answers a setting."""

    label: str
    setting_id: str
    answer: Answer


@dataclass(frozen=True)
class Setting:
    """Something that the player picks before playing. It lasts for the visit."""

    id: str
    label: str
    question: Question
    default: Answer
    asked_first: bool = False  # asked on choosing the game, and has no button
    stepped: bool = False  # has no prompt: the game's own row of the same id steps to the next answer


class Game(ABC, Generic[Memory]):
    """A game's flow: its settings, its screens, and what they say."""

    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    memory_type: type[Memory]
    """What the game must remember through a power cut. Every field needs a default."""
    section: ClassVar[type[GameSettings] | None] = None
    """Its part of config.toml."""
    phases: ClassVar[tuple[str, ...]] = ()
    """The screens of a round in progress, each named `ID.something`."""
    pauses: ClassVar[tuple[str, ...]] = ()
    """Its screens between rounds, where nothing is at stake."""
    takes_over_play: ClassVar[bool] = True
    """Whether choosing it makes it the main menu's Play."""
    for_coins: ClassVar[bool] = False
    """Whether it is there for odd coins. A visitor elsewhere who has only Bankk change left is still sent to Leave."""
    has_other_tables: ClassVar[bool] = False
    """Whether it may be chosen with no stake on offer, since a setting of its own can change that."""
    stake_setting: ClassVar[str] = ""
    """The id of a setting to which `cost` is proportional. The lever lowers it when the money runs short."""
    _under_100: bool | None = None

    def __init__(self, config: Config) -> None:
        self.config = config

    @cached_property
    def words(self) -> Words:
        return Words(self.config.bar.language, self.config.bar.currency)

    @cached_property
    def coin_rule(self) -> CoinRule:
        money = self.config.money
        return CoinRule(money.coin_value, None if money.top_prize == "none" else money.top_prize, not money.cash)

    @cached_property
    def shows_coin_play_first(self) -> bool:
        return Ability.TAKES_COINS in self.config.abilities or not self.config.money.has_bankk

    @property
    def enabled(self) -> bool:
        return self.section is None or self.section.of(self.config).enabled

    @property
    def screens(self) -> tuple[str, ...]:
        return self.phases + self.pauses

    @property
    def setup_state(self) -> str:
        return f"{self.id}.setup"

    @property
    @abstractmethod
    def smallest_stake(self) -> int | None:
        """None if it is never played for money."""

    @abstractmethod
    def cost(self, context: GameContext) -> int:
        """The cents that Play needs up front, as it is set up now."""

    @abstractmethod
    def start(self, context: GameContext) -> str:
        """Starts a round. Returns one of `screens`; or, if it is settled already, RESULT or `setup_state`."""

    @abstractmethod
    def page(self, context: GameContext) -> Page:
        """The round in progress, or just finished."""

    @abstractmethod
    def rules_page(self, context: GameContext) -> Page:
        """The rules and prizes, as it is set up now."""

    def setup_page(self, context: GameContext) -> Page:
        return self.rules_page(context)

    def play_label(self, context: GameContext) -> str:
        """What the lever says."""
        return self.words.say("Play {game}", game=self.words.say(self.title))

    def settings(self, context: GameContext) -> tuple[Setting, ...]:
        return ()

    def transitions(self) -> tuple[Transition[GameContext], ...]:
        """The ways out of `screens`. Leave is added for you, on button 4."""
        return ()

    def finish(self, context: GameContext) -> None:
        """Settles the round in progress without asking anything, because the visitor is leaving."""

    def farewell(self, context: GameContext) -> tuple[str, ...]:
        """Forgets the visitor. Returns any lines for the Leave report."""
        return ()

    def attract_pages(self, context: GameContext) -> tuple[Page, ...]:
        return ()

    def next_stake(self, context: GameContext) -> Shortcut | None:
        """Offered on the main menu after its round."""
        return None

    def boards(self) -> tuple[Board, ...]:
        """Its own kinds of best score. The cabinet keeps the biggest wins."""
        return ()

    @classmethod
    def recall(cls, played: RoundRecord, words: Words) -> tuple[str, ...]:
        """Tells a round from the `figures` that it was settled with, in at most eight lines."""
        return ()

    @classmethod
    def pieces(cls, played: RoundRecord) -> tuple[Pieces, ...]:
        """What the visitor saw of that round. A game that gives none is shown in the words of `recall`."""
        return ()

    def odds(self) -> Mapping[str, Wager]:
        """The exact odds of each form of the game, by name: its rows of the odds sheet."""
        return {}

    def wagers(self, advisor: Advisor, coin_play: bool) -> Sequence[Wager]:
        """Every bet on offer in free play or in coin play, for the lab's nights. By default, those of `odds`."""
        wagers = list(self.odds().values())
        return [each for each in wagers if self._offers_for_coins(each.outcomes)] if coin_play else wagers

    def _offers_for_coins(self, outcomes: Outcomes) -> bool:
        return outcomes.return_percent < 100 and self.coin_rule.allows(outcomes.chances)

    def best_returns(self, advisor: Advisor) -> Mapping[str, float | None]:
        """The percentage that each form of the game returns with best play. Cash mode refuses a None."""
        return {name: float(each.outcomes.return_percent) for name, each in self.odds().items()} or {self.id: None}

    def returns_under_100(self, context: GameContext) -> bool:
        """Whether it is known to, as it is set up. Coin play offers no other game."""
        if self._under_100 is None and None not in (returns := self.best_returns(context.advisor).values()):
            self._under_100 = all(percent is not None and percent < 100 for percent in returns)
        return bool(self._under_100)

    def results(self, context: GameContext, stake: int) -> Results | None:
        """The net results that a stake of coin play can have: by default, those of `odds` in proportion."""
        outcomes = [wager.outcomes for wager in self.odds().values()]
        return {Fraction(net * stake, each.stake) for each in outcomes for net in each.chances} or None

    def stakes(self, context: GameContext) -> Sequence[int]:
        """The stakes on offer to this visitor, from the smallest. By default only that one is listed."""
        stake = self.smallest_stake
        return (stake,) if stake and not self.refusal(context, stake) else ()

    def refusal(self, context: GameContext, stake: int) -> str:
        """Why this visitor is not offered that stake, as the game is set up; or nothing."""
        if not (stake and context.coin_play):
            return ""
        words, rule, results = self.words, self.coin_rule, self.results(context, stake)
        if results and rule.wins_too_much(results):
            most = words.coins(rule.top_prize or 0)
            return words.say("That could win more than {coins}, so it is not offered for coins.", coins=most)
        if results and not rule.is_whole(results):
            return words.say("That could win part of a coin, so it is not offered for coins.")
        if not (rule.allows(results) and self.returns_under_100(context)):
            return words.say("{game} is not offered for coins.", game=words.say(self.title))
        return ""

    def draws(self) -> Mapping[str, range | Callable[[str], object]]:
        """What a script may `rig`, by purpose: the numbers allowed, or a reader that raises ValueError."""
        return {}

    def memory(self, context: GameContext) -> Memory:
        return context.memory(self.memory_type)

    def chosen(self, context: GameContext, setting_id: str) -> Answer:
        """The player's answer, or the default if there is none or the owner has since ruled it out."""
        setting = next(each for each in self.settings(context) if each.id == setting_id)
        answer = context.answers.get(setting_id, setting.default)
        return setting.default if setting.question.problem(answer, self.words) else answer


def net_sentence(net: int, words: Words = _ENGLISH) -> str:
    """Says how a round ended."""
    if net > 0:
        return words.say("You win {amount}.", amount=words.money(net))
    if net < 0:
        return words.say("You lose {amount}.", amount=words.money(-net))
    return words.say("You get your stake back.")


def stake_question(title: str, stakes: range, words: Words, zero: str = "") -> Number:
    """Asks for one of the stakes on offer. `zero` names a stake of nothing, where that is allowed too."""
    if not stakes:
        return Number(title, 0, 0, money=True, zero=zero, too_high=words.say("No stake is offered for coins."))
    low, high = stakes[0], stakes[-1]
    limits = {"low": words.short_money(low), "high": words.short_money(high), "step": words.short_money(stakes.step)}
    if stakes.step == 100:
        hint = words.say("Bets are {low} to {high}.", **limits)
    else:
        hint = words.say("Bets are {low} to {high}, in steps of {step}.", **limits)
    return Number(title, low, high, (5 * stakes.step, stakes.step), money=True, hint=hint, zero=zero)
