"""What the cabinet's own rows work with."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from firmware.cabinet.house_rules import HouseRules
from firmware.config.changes import Entry
from firmware.config.schema import Config
from firmware.config.stack import Stack
from firmware.controller.chance import Chance
from firmware.controller.coins.intake import CoinIntake
from firmware.controller.coins.payouts import Payouts
from firmware.controller.coins.tilts import Tilts
from firmware.controller.game import Advisor, Game, GameContext
from firmware.controller.game import Settlement as Settlement  # released games import it from here
from firmware.controller.host import BackupFacts, Host
from firmware.controller.machine import Navigation
from firmware.controller.presentation import Presentation
from firmware.controller.questions import Answer, Prompt, Question
from firmware.controller.saved import Saved, Visit
from firmware.controller.settings import GameOdds
from firmware.controller.states import ATTRACT, State
from firmware.controller.view import Bar
from firmware.money.cashier import Cashier
from firmware.money.history import History
from firmware.money.ledger import Account, Ledger
from firmware.text import use_currency
from firmware.words import Words


@dataclass
class Keypad:
    """The PIN's digits so far, and when the latest wait after a wrong one began."""

    wrong_at: float
    digits: str = ""


@dataclass
class Browsing:
    """Where the attendant is among the settings, or among the backups."""

    path: str = ""  # the open group of keys
    top: str = ""
    happy_hour: bool = False
    listed: tuple[Config | None, dict[str, Entry]] = (None, {})
    backup: BackupFacts | None = None
    backups_skipped: int = 0


@dataclass
class Job:
    """Slow work of the host's, and what follows it."""

    advice: str
    then: Callable[[Any], str | None]
    back: str
    future: Future[Any] | None = None  # until the commit that lets it start


class Context:
    """The parts of a running cabinet, each of which owns its data. A game is given a `GameContext` instead."""

    def __init__(
        self,
        config: Config,
        games: Sequence[Game[Any]],
        chance: Chance,
        advisor: Advisor,
        history: History,
        host: Host,
        saved: Saved,
        now: float,
    ) -> None:
        self.config, self.chance, self.advisor, self.history = config, chance, advisor, history
        self.games = {game.id: game for game in games}
        self.saved, self.now = saved, now
        self.ledger = ledger = Ledger(saved.meters)
        self.navigation, self.presentation = Navigation(), Presentation()
        self.tilts = Tilts(saved, ledger, self.presentation)
        self.cashier = cashier = Cashier(saved.accounts, ledger, config.money, now)
        self.intake = CoinIntake(config, saved, ledger, cashier, self.navigation, self.presentation)
        self.payouts = Payouts(config, saved, ledger, cashier, chance, self.navigation, self.tilts)
        self.keypad = Keypad(wrong_at=now)
        self.visits_back = 0  # on the attendant's page of visits
        self.tested_switches: Counter[str] = Counter()
        self.host, self.browsing = host, Browsing()
        self.job: Job | None = None
        self.after_commit: list[Callable[[], None]] = []
        self.cautions: set[str] = set()
        odds = GameOdds(advisor, [type(game) for game in games])
        self.house_rules = HouseRules(Stack.of(config), saved.owner, ledger, odds)
        self._name_the_bar()

    def apply_settings(self) -> bool:
        """Brings `config`, the cashier and the games up to date, and says whether they changed."""
        saved, rules = self.saved, self.house_rules
        kept = saved.terms if saved.in_visit else {}
        if kept and self.state.visit == ATTRACT:
            # Cash was left on the meter. Whoever comes next gets the latest games, but its coins keep their value.
            kept = {"money": kept["money"]}
        saved.terms = rules.apply(kept)
        before, self.config = self.config, rules.config
        if self.config == before:
            return False
        self.cashier.settings = self.config.money
        self.games = {game.id: type(game)(self.config) for game in self.games.values()}
        self._name_the_bar()
        return True

    def _name_the_bar(self) -> None:
        bar, owner = self.house_rules.config.bar, self.saved.owner
        owner.bar, owner.currency = Bar(bar.name, bar.logo, bar.lines), bar.currency
        use_currency(bar.currency)
        self.words = Words(bar.language, bar.currency)

    @property
    def state(self) -> State:
        return self.navigation.state

    @property
    def visit(self) -> Visit:
        return self.saved.visit

    @property
    def bankk(self) -> int:
        return self.saved.meters.balance(Account.BANKK)

    @property
    def balance(self) -> int:
        """The game balance."""
        return self.cashier.purse.balance

    @property
    def offered_games(self) -> list[Game[Any]]:
        return [game for game in self.games.values() if game.enabled]

    @property
    def game(self) -> Game[Any]:
        """The one that Play starts."""
        chosen = self.games.get(self.visit.game or self.config.visit.first_game)
        return chosen if chosen and chosen.enabled else self.offered_games[0]

    def game_at(self, screen: str) -> Game[Any] | None:
        """The game that is under way on that screen."""
        return next((game for game in self.games.values() if screen in game.screens), None)

    def for_game(self, game: Game[Any]) -> GameContext:
        parts = self.saved, self.ledger, self.cashier, self.navigation, self.presentation
        return GameContext(game, self.chance, self.advisor, self.words, self.now, *parts)

    def refuse_while_paying(self) -> str:
        return "Wait until the hopper has stopped." if self.saved.ticket else ""

    def ask(self, question: Question, value: Answer, accept: Callable[[Any], None]) -> None:
        self.navigation.ask(Prompt(question, value, accept))


def turn_page(context: Context, pages: int = 1) -> None:
    context.navigation.page_index = max(0, context.navigation.page_index + pages)
