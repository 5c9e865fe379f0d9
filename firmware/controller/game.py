"""The contract between a game and the cabinet. docs/adding-a-game.md walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import msgspec

from firmware.config.schema import Config, GameSettings
from firmware.controller.chance import Chance
from firmware.controller.machine import Navigation, Transition
from firmware.controller.presentation import Presentation
from firmware.controller.questions import Answer, Prompt, Question
from firmware.controller.saved import LastRound, Saved
from firmware.controller.scores import BIGGEST_WIN, Board, Scores
from firmware.controller.view import Outcome, Page
from firmware.games.boards import Standing
from firmware.games.odds import Wager
from firmware.money.cashier import Cashier
from firmware.money.jackpots import JackpotFunds
from firmware.money.ledger import Ledger, RoundRecord
from firmware.money.purses import Winnings
from firmware.text import signed_dollars
from firmware.words import Words

Memory = TypeVar("Memory", bound=msgspec.Struct)


class Advisor(Protocol):
    """The lab, in a process of its own. A game that asks it questions declares them in a protocol of its own."""

    @property
    def version(self) -> int:
        """Rises whenever a new answer has arrived."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Settlement:
    """How a round ended."""

    stake: int  # the opening bet
    net: int
    detail: tuple[str, ...]  # for the attendant's recall, at most eight lines
    variant: str = ""
    player: str = ""
    expected_net: float | None = None
    variance: float | None = None
    facts: Mapping[str, int] = field(default_factory=dict)  # added to a script's `last`
    side_returns: int = 0  # how many times over a side bet comes back, as part of `net`


@dataclass
class GameContext:
    """All that a game may do: stake, settle, draw chance, animate, and ask the visitor or the lab."""

    _game: "Game[Any]"
    chance: Chance
    advisor: Advisor
    words: Words
    _now: float
    _saved: Saved
    _ledger: Ledger
    _cashier: Cashier
    _navigation: Navigation
    _presentation: Presentation

    @property
    def balance(self) -> int:
        return self._cashier.purses.balance

    @property
    def jackpots(self) -> JackpotFunds:
        return JackpotFunds(self._saved.jackpots, self._ledger)

    @property
    def scores(self) -> Scores:
        return self._saved.scores

    def score(self, board: Board, score: int, name: str = "") -> Standing | None:
        """Offers a score to the boards. Without a name, the visitor is invited to sign for it."""
        return self.scores.post(self._cashier.visit.number, board, score, name)

    def own_part(self, cents: int) -> int:
        """How much of such an opening stake would be the visitor's own money."""
        return self._cashier.purses.stake(min(cents, self.balance)).own_staked

    @property
    def winnings(self) -> Winnings:
        """What own money wins at this game, as it is set up."""
        if not (self._cashier.settings.cash or self._game.returns_under_100(self)):
            return Winnings.GIFT
        return Winnings.OWN_UNCAPPED if self._game.outside_prize_cap else Winnings.OWN

    def may_stake(self, cents: int) -> bool:
        """Whether the balance covers it, and no own money would play for gifts that are used up.

        The cabinet asks this of an opening stake. A game asks before a double, or the next round of a run.
        """
        if cents > self.balance:
            return False
        purses, limits = self._cashier.purses.stake(cents), self._cashier.limits
        # The first test spares the lab a question.
        at_risk = cents and purses.risks_own_for_nothing(Winnings.GIFT, limits)
        return not (at_risk and purses.risks_own_for_nothing(self.winnings, limits))

    @property
    def animating(self) -> bool:
        return self._presentation.motion is not None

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
        self._navigation.ask(Prompt(question, value, accept))

    def animate(self, seconds: float) -> None:
        """Holds back the result, and the buttons, while something moves."""
        self._presentation.animate(self._now, seconds)

    def forget_result(self) -> None:
        """After a free game is given up, so that a restart does not show it as the latest result."""
        self._saved.visit.has_result = False

    def stake(self, cents: int, *, side_bet: bool = False) -> None:
        """Opens a round, or adds to the stake of the open one. A side bet can win while the round is lost."""
        self._cashier.stake(cents, side_bet)
        self._saved.visit.has_staked |= cents > 0

    def settle(self, game: str, result: Settlement) -> None:
        """Ends the round: pays what comes back, and writes the round into the books."""
        saved, visit, cashier = self._saved, self._saved.visit, self._cashier
        before, wagered = cashier.purses, cashier.purses.staked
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
        )
        winnings = self.winnings if before.own_staked else Winnings.GIFT
        cashier.settle(record, winnings, result.side_returns)
        saved.last, visit.has_result = LastRound(game, result.net, dict(result.facts)), True
        self._presentation.unshown_win = cashier.purses.own - before.own, cashier.purses.gift - before.gift
        adds_nothing = result.net > 0 and not before.can_gain(winnings, cashier.limits)
        self._presentation.outcome = Outcome(result.net, result.stake, self._now, adds_nothing)
        if result.net > 0:
            self.score(BIGGEST_WIN, result.net)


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
    outside_prize_cap: ClassVar[bool] = False
    """Whether what own money wins at it is paid in full, whatever `money.prize_cap` says."""
    for_coins: ClassVar[bool] = False
    """Whether it is there for odd coins. A visitor elsewhere who has only Bankk change left is still sent to Leave."""
    _under_100: bool | None = None

    def __init__(self, config: Config) -> None:
        self.config = config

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
        return f"Play {self.title}"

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

    def upgrade(self, context: GameContext) -> None:
        """At each start, brings up to date what an older version left in its memory."""

    def odds(self) -> Mapping[str, Wager]:
        """The exact odds of each form of the game, by name: its rows of the odds sheet."""
        return {}

    def best_returns(self, advisor: Advisor) -> Mapping[str, float | None]:
        """The percentage that each form of the game returns with best play. Cash mode refuses a None."""
        return {name: float(each.outcomes.return_percent) for name, each in self.odds().items()} or {self.id: None}

    def returns_under_100(self, context: GameContext) -> bool:
        """Whether it is known to, as it is set up. Only then is what own money wins at it the visitor's own."""
        if self._under_100 is None and None not in (returns := self.best_returns(context.advisor).values()):
            self._under_100 = all(percent is not None and percent < 100 for percent in returns)
        return bool(self._under_100)

    def draws(self) -> Mapping[str, range | Callable[[str], object]]:
        """What a script may `rig`, by purpose: the numbers allowed, or a reader that raises ValueError."""
        return {}

    def memory(self, context: GameContext) -> Memory:
        return context.memory(self.memory_type)

    def chosen(self, context: GameContext, setting_id: str) -> Answer:
        """The player's answer, or the default if there is none or the owner has since ruled it out."""
        setting = next(each for each in self.settings(context) if each.id == setting_id)
        answer = context.answers.get(setting_id, setting.default)
        return setting.default if setting.question.problem(answer) else answer


def net_sentence(net: int) -> str:
    if net == 0:
        return "You get your stake back."
    return f"You {'win' if net > 0 else 'lose'} {signed_dollars(net)[1:]}."
