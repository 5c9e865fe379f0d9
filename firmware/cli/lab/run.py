"""`moes lab run`."""

import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer
from msgspec.structs import replace

from firmware.cli.lab import options
from firmware.cli.lab.unused import given
from firmware.cli.options import ConfigOption, JsonOption, SeedOption, SetOption, configure
from firmware.controller.flows.blackjack.settings import BlackjackSettings
from firmware.errors import UsageError
from firmware.lab.experiment import STRATEGIES, Experiment


def run(
    context: typer.Context,
    variant: options.VariantOption = None,
    rule: options.RuleOption = None,
    decks: options.DecksOption = None,
    strategy: options.StrategyOption = None,
    rounds: options.RoundsOption = None,
    betting: options.BettingOption = None,
    bet: options.BetOption = None,
    max_bet: options.MaxBetOption = None,
    bankroll: options.BankrollOption = None,
    session: options.SessionOption = options.DEFAULT_SESSION,
    ramp: options.RampOption = None,
    count: options.CountOption = None,
    pace: options.PaceOption = options.DEFAULT_PACE,
    risk: options.RiskOption = options.DEFAULT_RISK,
    by_count: Annotated[bool, typer.Option("--by-count", help="Give results by the count.")] = False,
    workers: options.WorkersOption = None,
    csv: options.CsvOption = None,
    plot: options.PlotOption = None,
    config: ConfigOption = None,
    overrides: SetOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Play many rounds of blackjack. Each strategy takes a seat, and all share one shoe."""
    settings = configure(config, overrides)
    is_bare = given(context).keys() <= {"--config", "--set"}
    asks = is_bare and bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()
    if asks:
        variants = BlackjackSettings.of(settings)
        variant = _ask(
            "Variant",
            list(variants.variants),
            variants.variant,
            lambda name: options.variant_rules(settings, name),
        )
    variant, rules = options.table_rules(settings, variant, rule, decks)
    stakes = options.read_stakes(
        settings, bet=bet, max_bet=max_bet, pace=pace, risk=risk, bankroll=bankroll, session=session, ramp=ramp
    )
    system = options.chosen_count(count)

    options.compile_meanwhile()

    from firmware.lab.pool import local_cores, local_pool
    from firmware.lab.show import reports
    from firmware.lab.show.progress import play_with_progress
    from firmware.lab.show.solution import describe_dealt
    from firmware.lab.strategies import find_strategy
    from firmware.output import files
    from firmware.output.terminal import say, waiting

    files.check_outputs(csv, picture=plot, inputs=strategy)
    if asks:
        strategy = [_ask("Strategy", STRATEGIES, "basic", lambda name: find_strategy(name, rules))]
    seating = _seating(strategy or ["basic"], options.betting_names(betting))
    with waiting("Solving"):
        players = tuple(options.seat(find_strategy(name, rules, system), bets, stakes) for name, bets in seating)
    total = options.round_count(rounds, [player.strategy for player in players])
    stakes = replace(stakes, session=min(session, total))
    experiment = Experiment(rules, players, total, options.seed_or_new(seed), stakes, by_count, system)
    options.warn_about_stakes(context, [experiment])
    with local_pool(workers or local_cores(), processes=experiment.has_program) as pool:
        played = play_with_progress([experiment], pool)
    seats = played.totals[0].results(experiment)
    title = describe_dealt(variant, rules)
    try:
        if json:
            files.print_json({"variant": variant, "rules": rules, **played.facts(experiment.seed), "seats": seats})
        else:
            say(f"{title}\n{played.summary(experiment.seed)}\n")
            rows = [((seat.strategy, seat.betting), seat) for seat in seats]
            reports.print_results(["Strategy", "Betting"], rows, stakes)
            for player, seat in zip(players, seats, strict=True):
                if by_count or system or player.counts:
                    reports.print_counts(experiment, seat)
    finally:  # the files are wanted even if `| head` has closed the output
        if csv:
            files.write(csv, files.csv_text([reports.result_row(variant, {}, seat) for seat in seats]))
        if plot:
            from firmware.lab.show.plots import run_picture

            files.write(plot, run_picture(title, replace(experiment, rounds=played.rounds), seats, plot.suffix))


def _seating(strategies: list[str], bettings: list[str]) -> list[tuple[str, str]]:
    """Pairs strategies with betting systems. One of either serves every seat."""
    seats = max(len(strategies), len(bettings))
    if not {len(strategies), len(bettings)} <= {1, seats}:
        raise UsageError("Give one --betting for all the seats, or one for each --strategy.")
    return list(zip(strategies * (seats // len(strategies)), bettings * (seats // len(bettings)), strict=True))


def _ask(what: str, choices: Sequence[str], default: str, check: Callable[[str], object]) -> str:
    """Asks until it gets a number from the list, or any name that `check` accepts."""
    numbered = {str(number): choice for number, choice in enumerate(choices, 1)}
    typer.echo("  ".join(f"{number} {choice}" for number, choice in numbered.items()), err=True)
    while True:
        typer.echo(f"{what} [{default}]: ", nl=False, err=True)
        if not (line := sys.stdin.readline()):
            raise typer.Abort
        answer = line.strip() or default
        answer = numbered.get(answer, answer)
        try:
            check(answer)
        except UsageError as error:
            typer.echo(error, err=True)
        else:
            return answer
