"""The owner's odds sheet."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor, sqrt

from msgspec import Struct, convert
from msgspec.structs import asdict, replace

from firmware.config.schema import Config
from firmware.controller.flows import GAMES
from firmware.controller.flows.blackjack.settings import BlackjackSettings, dealt_variants
from firmware.controller.flows.reels.settings import ReelsSettings
from firmware.controller.flows.slots import SlotsSettings
from firmware.controller.flows.tenzi import TenziSettings
from firmware.controller.settings import GameTypes
from firmware.games.blackjack.rules import Rules
from firmware.games.odds import Outcomes
from firmware.games.reels.machine import Machine
from firmware.games.slots import Paytable
from firmware.games.tenzi import odds as tenzi_odds
from firmware.games.tenzi.dice import NAMES
from firmware.lab.experiment import Experiment, Gambler, Stakes, Strategy
from firmware.lab.pool import WorkerPool
from firmware.lab.reels import BetOdds, bet_odds
from firmware.lab.results import figures
from firmware.lab.simulate import play
from firmware.lab.solved import solution_for

BLACKJACK_ROUNDS = 2_000_000


class Pace(Struct, frozen=True):
    """How much one player gets through in an hour."""

    spins: int
    throws: int
    hands: int


class Odds(Struct, frozen=True):
    """Of one game at its least stake."""

    stake_cents: int
    return_percent: float
    hit_rate_percent: float  # how often any money comes back
    volatility: float  # the standard deviation of a round, in stakes
    rounds_per_hour: float
    take_per_hour_cents: int
    fit_for_cash: bool


class SlotsOdds(Odds, frozen=True):
    """The slots' odds, with the prizes that give them."""

    enabled: bool
    triple_cents: int
    pair_cents: int


class TenziOdds(Struct, frozen=True):
    """Tenzi's odds and prizes, by the number of dice."""

    enabled: bool
    mean_rolls: dict[int, float]
    staked: dict[int, Odds]
    prizes: dict[int, tuple[tenzi_odds.Prize, ...]]


class BlackjackOdds(Odds, frozen=True):
    """A table's odds, with the solver's figures."""

    house_edge_percent: float
    optimal_house_edge_percent: float
    error_percent: float


class Row(Odds, frozen=True):
    """One form of one game."""

    name: str
    enabled: bool


class Sheet(Struct, frozen=True):
    """Every game's odds: a row for each form of each, and then the details of those that have any."""

    cash: bool
    games: list[Row]
    slots: SlotsOdds
    wanted_return_percent: float
    wanted_slots: SlotsOdds | None
    tenzi: TenziOdds
    blackjack: dict[str, BlackjackOdds]
    blackjack_enabled: bool
    reels: dict[str, list[BetOdds]]


def odds_sheet(config: Config, pace: Pace, wanted_return_percent: float, seed: int, pool: WorkerPool) -> Sheet:
    wanted = paytable_returning(SlotsSettings.of(config).paytable, wanted_return_percent)
    blackjack = BlackjackSettings.of(config)
    tables = _blackjack(dealt_variants(config), blackjack.min_bet, pace, seed, pool)
    solved = [_row(name, blackjack.enabled, odds) for name, odds in tables.items()]
    return Sheet(
        cash=config.money.cash,
        games=exact_rows(config, pace) + solved,
        slots=_slots(SlotsSettings.of(config).paytable, SlotsSettings.of(config).enabled, pace),
        wanted_return_percent=wanted_return_percent,
        wanted_slots=_slots(wanted, SlotsSettings.of(config).enabled, pace) if wanted else None,
        tenzi=_tenzi(config, pace),
        blackjack=tables,
        blackjack_enabled=blackjack.enabled,
        reels={name: machine_odds(config, each, pace) for name, each in ReelsSettings.of(config).machines.items()},
    )


def exact_rows(config: Config, pace: Pace, game_types: GameTypes = GAMES) -> list[Row]:
    """The odds that each game declares."""
    return [
        _row(name, game.enabled, _exact(each.outcomes, getattr(pace, each.action) / each.actions_a_round))
        for game in (game_type(config) for game_type in game_types)
        for name, each in game.odds().items()
    ]


def machine_odds(config: Config, machine: Machine, pace: Pace) -> list[BetOdds]:
    return [bet_odds(machine, bet, config.money.coin_value, pace.spins) for bet in machine.bets]


def paytable_returning(paytable: Paytable, percent: float) -> Paytable | None:
    """As near as cents come without going over. A pair keeps its prize if a triple can still beat it."""
    for pair in (paytable.pair, 0):
        without_triple = replace(paytable, pair=pair, triple=0)
        short = Fraction(str(percent)) - without_triple.outcomes().return_percent
        triple = floor(short / 100 * paytable.stake * paytable.symbols**2)
        if triple > pair or triple == pair == 0:
            return replace(without_triple, triple=triple)
    return None


def _row(name: str, enabled: bool, odds: Odds) -> Row:
    return convert(asdict(odds) | {"name": name, "enabled": enabled}, Row)


def _exact(outcomes: Outcomes, rounds_per_hour: float) -> Odds:
    return Odds(
        stake_cents=outcomes.stake,
        return_percent=float(outcomes.return_percent),
        hit_rate_percent=float(100 * outcomes.hit_rate),
        volatility=sqrt(outcomes.variance) / outcomes.stake,
        rounds_per_hour=rounds_per_hour,
        take_per_hour_cents=round(-outcomes.mean_net * rounds_per_hour),
        fit_for_cash=outcomes.return_percent < 100,
    )


def _slots(paytable: Paytable, enabled: bool, pace: Pace) -> SlotsOdds:
    odds = asdict(_exact(paytable.outcomes(), pace.spins))
    return SlotsOdds(**odds, enabled=enabled, triple_cents=paytable.triple, pair_cents=paytable.pair)


def _tenzi(config: Config, pace: Pace) -> TenziOdds:
    means = {size: float(tenzi_odds.mean_throws(size)) for size in NAMES}
    prizes = {size: tenzi_odds.paytable(size, TenziSettings.of(config).return_percent) for size in NAMES}
    staked = {
        size: _exact(
            tenzi_odds.outcomes(size, prizes[size], TenziSettings.of(config).min_stake), pace.throws / means[size]
        )
        for size in NAMES
    }
    return TenziOdds(TenziSettings.of(config).enabled, means, staked, prizes)


def _blackjack(
    tables: Mapping[str, Rules], bet: int, pace: Pace, seed: int, pool: WorkerPool
) -> dict[str, BlackjackOdds]:
    """The return is exact. The solver finds only means, so the hit rate and volatility are simulated."""
    solutions = list(pool.map(solution_for, [(rules,) for rules in tables.values()]))
    experiments = [
        Experiment(rules, (Gambler(Strategy("basic", solution.chart)),), BLACKJACK_ROUNDS, seed, Stakes(bet, bet))
        for rules, solution in zip(tables.values(), solutions, strict=True)
    ]
    simulated = [figures(totals.sums) for totals in dict(play(experiments, pool)).values()]
    return {
        name: BlackjackOdds(
            stake_cents=bet,
            return_percent=100 - solution.house_edge_percent,
            hit_rate_percent=100 - played.loss_percent,
            volatility=played.sd_per_round,
            rounds_per_hour=pace.hands,
            take_per_hour_cents=round(solution.house_edge_percent / 100 * bet * pace.hands),
            fit_for_cash=solution.house_always_wins,
            house_edge_percent=solution.house_edge_percent,
            optimal_house_edge_percent=solution.optimal_house_edge_percent,
            error_percent=solution.error_percent,
        )
        for name, solution, played in zip(tables, solutions, simulated, strict=True)
    }
