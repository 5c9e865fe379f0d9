"""Everything that a transition may read or change."""

from collections import Counter, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from firmware.config.schema import Config
from firmware.controller import states
from firmware.controller.advisor import Advisor
from firmware.controller.chance import Chance
from firmware.controller.questions import Answer, Question
from firmware.controller.saved import LastRound, Saved, Visit
from firmware.controller.view import Cue, Motion, Outcome, Sound
from firmware.money.ledger import Account, Count, Ledger, Movement, Note, RoundRecord
from firmware.money.payout import coins_due
from hal.events import CoinLineEdge

if TYPE_CHECKING:
    from firmware.controller.game import Game


class History(Protocol):
    def round(self, number: int) -> tuple[int, RoundRecord] | None: ...

    def troubles(self, skip: int, most: int) -> list[tuple[int, Note]]: ...


@dataclass
class Prompt:
    question: Question
    value: Answer
    accept: Callable[[Any], None]
    position: int = 0  # of the step, or of the letter to add
    edited: bool = False


@dataclass
class Bench:
    """What the attendant's tests have seen since the key was turned."""

    presses: Counter[str] = field(default_factory=Counter)
    edges: deque[CoinLineEdge] = field(default_factory=lambda: deque(maxlen=8))
    coins_in: int = 0
    coins_to_pay: int = 0
    coins_paid: int = 0


@dataclass
class Context:
    config: Config
    games: Mapping[str, "Game[Any]"]
    chance: Chance
    advisor: Advisor
    history: History
    saved: Saved
    ledger: Ledger
    now: float

    # Nothing below is stored: after a restart it follows from `saved`.
    screen: str = states.ATTRACT
    service: str = ""  # the attendant's screen, which covers the visitor's
    prompt: Prompt | None = None
    conditions: set[str] = field(default_factory=set)  # tilt codes whose cause is still there
    bench: Bench = field(default_factory=Bench)
    entered_at: float = 0.0
    leaf: int = 0  # of a screen that has several
    key_page: int = 0
    notice: str = ""
    cue: Cue | None = None
    motion: Motion | None = None
    deaf_until: float = 0.0  # presses before this are dropped, not queued
    unshown_win: int = 0
    outcome: Outcome | None = None

    @property
    def state(self) -> str:
        if self.saved.tilts and not self.service:
            return states.TILT
        return self.prompt.question.state if self.prompt else self.service or self.screen

    @property
    def visit(self) -> Visit:
        return self.saved.visit

    @property
    def bankk(self) -> int:
        return self.saved.meters.balance(Account.BANKK)

    @property
    def balance(self) -> int:
        """The game balance."""
        return self.saved.meters.balance(Account.GAME)

    @property
    def offered_games(self) -> list["Game[Any]"]:
        return [game for game in self.games.values() if game.enabled]

    @property
    def game(self) -> "Game[Any]":
        """The one that Play starts."""
        chosen = self.games.get(self.visit.game)
        return chosen if chosen and chosen.enabled else self.offered_games[0]

    def leave_coins(self, balance: int) -> int:
        return coins_due(self.config.money, balance, self.visit.transferred, self.visit.inserted)

    def ask(self, question: Question, value: Answer, accept: Callable[[Any], None]) -> None:
        self.prompt = Prompt(question, value, accept)

    def sound(self, sound: Sound) -> None:
        self.cue = Cue(self.cue.number + 1 if self.cue else 1, sound)

    def animate(self, seconds: float) -> None:
        """Holds back the result, and the buttons, while something moves."""
        self.motion, self.deaf_until = Motion(self.now, seconds), self.now + seconds

    def stake(self, cents: int) -> None:
        self.ledger.move(Movement.STAKE, cents)
        self.visit.wagered += cents
        self.visit.has_staked |= cents > 0

    def settle(self, game: str, result: "Settlement") -> None:
        """Ends the round: pays what comes back, and writes the round into the books."""
        wagered, self.visit.wagered = self.visit.wagered, 0
        self.ledger.move(Movement.WIN, wagered + result.net)
        self.saved.meters.add(Count.ROUNDS, 1)
        record = RoundRecord(
            number=self.saved.meters.total(Count.ROUNDS),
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
        self.ledger.journal.rounds.append(record)
        self.saved.last = LastRound(game, result.net, dict(result.facts))
        self.visit.has_result = True
        self.unshown_win, self.outcome = wagered + result.net, Outcome(result.net, result.stake, self.now)


@dataclass(frozen=True)
class Settlement:
    stake: int  # the opening bet
    net: int
    detail: tuple[str, ...]  # for the attendant's recall, at most eight lines
    variant: str = ""
    player: str = ""
    expected_net: float | None = None
    variance: float | None = None
    facts: Mapping[str, int] = field(default_factory=dict)  # added to a script's `last`
