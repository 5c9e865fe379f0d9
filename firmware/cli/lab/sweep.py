"""`moes lab sweep`."""

from typing import Annotated

import typer
from msgspec.structs import replace

from firmware.cli.lab import options
from firmware.cli.lab.unused import warn_unused
from firmware.cli.options import ConfigOption, JsonOption, SeedOption, SetOption, configure
from firmware.controller.flows.blackjack.settings import BlackjackSettings
from firmware.lab.experiment import Experiment


def sweep(
    context: typer.Context,
    variant: Annotated[list[str] | None, typer.Option("--variant", metavar="NAME", help="Repeatable.")] = None,
    rule: Annotated[
        list[str] | None,
        typer.Option("--rule", metavar="KEY=VALUE,...", help="The values to try for one rule. Repeatable."),
    ] = None,
    decks: Annotated[
        list[str] | None, typer.Option("--decks", metavar="N,...", help="Short for --rule decks=N,...")
    ] = None,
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
    workers: options.WorkersOption = None,
    scheduler: Annotated[
        str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    csv: options.CsvOption = None,
    plot: options.PlotOption = None,
    config: ConfigOption = None,
    overrides: SetOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Compare every combination of the variants, rules, strategies and betting systems given."""
    settings = configure(config, overrides)
    variants = dict(
        options.variant_rules(settings, name) for name in variant or [BlackjackSettings.of(settings).variant]
    )
    changes = options.rule_changes(rule, decks or ())
    stakes = options.read_stakes(
        settings, bet=bet, max_bet=max_bet, pace=pace, risk=risk, bankroll=bankroll, session=session, ramp=ramp
    )
    system = options.chosen_count(count)
    seed = options.seed_or_new(seed)

    options.compile_meanwhile()

    from firmware.lab.pool import cluster_pool, local_cores, local_pool
    from firmware.lab.show import reports
    from firmware.lab.show.progress import play_with_progress
    from firmware.lab.show.solution import penetration
    from firmware.lab.sweep import find_strategies, grid
    from firmware.output import files
    from firmware.output.terminal import progress_bar, say

    files.check_outputs(csv, picture=plot, inputs=strategy)
    points = grid(variants, changes, options.changed_rules, strategy or ["basic"], options.betting_names(betting))
    if scheduler is not None:
        warn_unused(context, "the cluster has its own", "--workers")
    with local_pool(workers or local_cores(), processes=True) if scheduler is None else cluster_pool(scheduler) as pool:
        with progress_bar() as bar:
            strategies = list(bar.track(find_strategies(points, system, pool), len(points), description="Solving"))
        total = options.round_count(rounds, strategies)
        stakes = replace(stakes, session=min(session, total))
        experiments = [
            Experiment(point.rules, (options.seat(found, point.betting, stakes),), total, seed, stakes, False, system)
            for point, found in zip(points, strategies, strict=True)
        ]
        options.warn_about_stakes(context, experiments)
        played = play_with_progress(experiments, pool)
    results = [totals.results(each)[0] for totals, each in zip(played.totals, experiments, strict=False)]
    done = [(replace(point, betting=result.betting), result) for point, result in zip(points, results, strict=False)]
    rows = [reports.result_row(point.variant, point.changed_rules, result) for point, result in done]
    try:
        if json:
            files.print_json({**played.facts(seed), "results": rows})
        else:
            say(f"{played.summary(seed)}\n")
            headings = ["Variant", *points[0].changed_rules, "Strategy", "Betting", "Shuffled"]
            named = [([*point.names(), penetration(point.rules)], result) for point, result in done]
            reports.print_results(headings, named, stakes)
    finally:  # the files are wanted even if `| head` has closed the output
        if csv:
            files.write(csv, files.csv_text(rows))
        if plot:
            from firmware.lab.show.plots import sweep_picture

            labels = [point.label() for point, _ in done]
            files.write(plot, sweep_picture(f"{total:,} rounds each", labels, results, plot.suffix))
