"""The owner's odds sheet."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor, sqrt

from msgspec import Struct
from msgspec.structs import asdict, replace

from firmware.config.schema import Config
from firmware.controller.flows import GAMES
from firmware.controller.flows.blackjack.settings import BlackjackSettings, dealt_variants
from firmware.controller.flows.poker.flow import VideoPoker
from firmware.controller.flows.reels.settings import ReelsSettings
from firmware.controller.flows.slots import SlotsSettings
from firmware.controller.flows.tenzi import TenziSettings
from firmware.controller.settings import GameTypes
from firmware.games.odds import Wager
from firmware.games.poker.hands import BETS as POKER_BETS
from firmware.games.slots import Paytable
from firmware.games.tenzi import odds as tenzi_odds
from firmware.games.tenzi.dice import NAMES
from firmware.lab.experiment import Experiment, Gambler, Stakes, Strategy
from firmware.lab.night import forecast
from firmware.lab.offers import house_of
from firmware.lab.pool import WorkerPool
from firmware.lab.reels import BetOdds, machine_odds
from firmware.lab.results import figures
from firmware.lab.simulate import play
from firmware.lab.solution import Solution
from firmware.lab.solved import solution_for
from firmware.lab.visits import Pace
from firmware.money.forecast import Forecast, Habits

BLACKJACK_ROUNDS = 2_000_000
NIGHTS = 2_000


class GameOdds(Struct, frozen=True):
    """The odds of one form of one game."""

    name: str
    enabled: bool
    stake_cents: int
    return_percent: float
    hit_rate_percent: float  # how often any money comes back
    volatility: float  # the standard deviation of a round, in stakes
    rounds_per_hour: float
    take_per_hour_cents: int
    fit_for_cash: bool


class SlotsPrizes(Struct, frozen=True):
    """What the slots pay."""

    triple_cents: int
    pair_cents: int


class WantedSlots(GameOdds, frozen=True):
    """Other prizes for the slots, and the odds that they would give."""

    triple_cents: int
    pair_cents: int


class TenziPrizes(Struct, frozen=True):
    """Tenzi's mean throws and its prizes, by the number of dice."""

    mean_rolls: dict[int, float]
    prizes: dict[int, tuple[tenzi_odds.Prize, ...]]


class Edges(Struct, frozen=True):
    """The solver's figures for a blackjack table."""

    house_edge_percent: float
    optimal_house_edge_percent: float
    error_percent: float


class OddsSheet(Struct, frozen=True):
    """Every game's odds, the details of those that have any, and a usual night."""

    cash: bool
    games: list[GameOdds]
    slots: SlotsPrizes
    wanted_return_percent: float
    wanted_slots: WantedSlots | None
    tenzi: TenziPrizes
    blackjack: dict[str, Edges]
    reels: dict[str, list[BetOdds]]
    poker: list[GameOdds]  # by coins bet
    night: Forecast


def odds_sheet(config: Config, pace: Pace, wanted_return_percent: float, seed: int, pool: WorkerPool) -> OddsSheet:
    slots, tenzi_return, tables = (
        SlotsSettings.of(config),
        TenziSettings.of(config).return_percent,
        dealt_variants(config),
    )
    solutions = dict(zip(tables, pool.map(solution_for, [(rules,) for rules in tables.values()]), strict=True))
    return OddsSheet(
        cash=config.money.cash,
        games=exact_odds(config, pace) + _blackjack_odds(config, solutions, pace, seed, pool),
        slots=SlotsPrizes(slots.triple, slots.pair),
        wanted_return_percent=wanted_return_percent,
        wanted_slots=_wanted_slots(slots, wanted_return_percent, pace),
        tenzi=TenziPrizes(
            mean_rolls={size: float(tenzi_odds.mean_throws(size)) for size in NAMES},
            prizes={size: tenzi_odds.paytable(size, tenzi_return) for size in NAMES},
        ),
        blackjack={
            name: Edges(each.house_edge_percent, each.optimal_house_edge_percent, each.error_percent)
            for name, each in solutions.items()
        },
        reels={
            name: machine_odds(machine, config.money, pace, seed)
            for name, machine in ReelsSettings.of(config).machines.items()
        },
        poker=_poker_odds(VideoPoker(config), pace),
        night=forecast(house_of(config), Habits(), NIGHTS, seed, pace),
    )


def exact_odds(config: Config, pace: Pace, game_types: GameTypes = GAMES) -> list[GameOdds]:
    """The odds that each game declares."""
    games = (game_type(config) for game_type in game_types)
    return [_odds_of(name, game.enabled, wager, pace) for game in games for name, wager in game.odds().items()]


def paytable_returning(paytable: Paytable, percent: float) -> Paytable | None:
    """The paytable that comes nearest without going over. A pair keeps its prize if a triple can still beat it."""
    for pair in (paytable.pair, 0):
        without_triple = replace(paytable, pair=pair, triple=0)
        short = Fraction(str(percent)) - without_triple.outcomes().return_percent
        triple = floor(short / 100 * paytable.stake * paytable.symbols**2)
        if triple > pair or triple == pair == 0:
            return replace(without_triple, triple=triple)
    return None


def _odds_of(name: str, enabled: bool, wager: Wager, pace: Pace) -> GameOdds:
    outcomes, rounds_per_hour = wager.outcomes, pace[wager.action] / wager.actions_a_round
    return GameOdds(
        name,
        enabled,
        stake_cents=outcomes.stake,
        return_percent=float(outcomes.return_percent),
        hit_rate_percent=float(100 * outcomes.hit_rate),
        volatility=sqrt(outcomes.variance) / outcomes.stake,
        rounds_per_hour=rounds_per_hour,
        take_per_hour_cents=round(-outcomes.mean_net * rounds_per_hour),
        fit_for_cash=outcomes.return_percent < 100,
    )


def _poker_odds(poker: VideoPoker, pace: Pace) -> list[GameOdds]:
    return [_odds_of(poker.title, poker.enabled, Wager(poker.outcomes(bet), "hands"), pace) for bet in POKER_BETS]


def _wanted_slots(slots: SlotsSettings, percent: float, pace: Pace) -> WantedSlots | None:
    if not (wanted := paytable_returning(slots.paytable, percent)):
        return None
    odds = _odds_of("Slots", slots.enabled, Wager(wanted.outcomes()), pace)
    return WantedSlots(**asdict(odds), triple_cents=wanted.triple, pair_cents=wanted.pair)


def _blackjack_odds(
    config: Config, solutions: Mapping[str, Solution], pace: Pace, seed: int, pool: WorkerPool
) -> list[GameOdds]:
    """Each table's odds. The return is exact, but the solver finds only means, so the rest is simulated."""
    settings, tables = BlackjackSettings.of(config), dealt_variants(config)
    stakes = Stakes(settings.min_bet, settings.min_bet)
    experiments = [
        Experiment(tables[name], (Gambler(Strategy("basic", solution.chart)),), BLACKJACK_ROUNDS, seed, stakes)
        for name, solution in solutions.items()
    ]
    simulated = [figures(totals.sums) for totals in dict(play(experiments, pool)).values()]
    return [
        GameOdds(
            name,
            settings.enabled,
            stake_cents=stakes.bet,
            return_percent=100 - solution.house_edge_percent,
            hit_rate_percent=100 - played.loss_percent,
            volatility=played.sd_per_round,
            rounds_per_hour=pace["hands"],
            take_per_hour_cents=round(solution.house_edge_percent / 100 * stakes.bet * pace["hands"]),
            fit_for_cash=solution.house_always_wins,
        )
        for (name, solution), played in zip(solutions.items(), simulated, strict=True)
    ]
