"""`moes lab solve`."""

from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict

from firmware.cli.lab import options
from firmware.cli.options import ConfigOption, JsonOption, SeedOption, SetOption, configure


def solve(
    context: typer.Context,
    variant: options.VariantOption = None,
    rule: options.RuleOption = None,
    decks: options.DecksOption = None,
    chart: Annotated[Path | None, typer.Option("--chart", metavar="FILE.csv", help="Save the chart.")] = None,
    compare: Annotated[
        Path | None,
        typer.Option("--compare", metavar="FILE", help="Show your own chart or Python class, and what it costs."),
    ] = None,
    config: ConfigOption = None,
    overrides: SetOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Find the best blackjack strategy and the exact house edge."""
    variant, rules = options.table_rules(configure(config, overrides), variant, rule, decks)
    options.warn_about_exact(context, rule)

    from firmware.lab import comparison
    from firmware.lab.chart_file import chart_text
    from firmware.lab.show import solution as show
    from firmware.lab.solved import shoe_facts_for, solution_for
    from firmware.lab.strategies import chart_in
    from firmware.output import files
    from firmware.output.terminal import say, waiting

    files.check_outputs(chart, inputs=[str(compare)] if compare else None)
    theirs = chart_in(compare, rules) if compare else None
    with waiting("Solving"):
        solution = solution_for(rules)
        compared = comparison.compare(rules, theirs.chart, solution.chart) if theirs else None
        facts = None if theirs else shoe_facts_for(rules)
    if chart:
        files.write(chart, chart_text(solution.chart))
    if json:
        found = {"variant": variant, "rules": rules, "fit_for_cash": solution.house_always_wins, **asdict(solution)}
        if theirs and compared:
            found["comparison"] = {"notes": theirs.notes, **asdict(compared)}
        files.print_json(found | (asdict(facts) if facts else {}))
        return
    say(show.describe(variant, rules))
    if theirs and compared:
        show.print_comparison(compared, theirs.notes)
    if facts:
        show.print_solution(solution, facts)
