"""`moes lab indices`."""

from pathlib import Path
from typing import Annotated

import typer

from firmware.cli.lab import options
from firmware.cli.options import ConfigOption, JsonOption, SeedOption, SetOption, configure
from firmware.lab.count import HI_LO, ShoeCount
from firmware.lab.ramp import parse_ramp, usual_ramp


def indices(
    context: typer.Context,
    variant: options.VariantOption = None,
    rule: options.RuleOption = None,
    decks: options.DecksOption = None,
    count: options.CountOption = None,
    ramp: options.RampOption = None,
    top: Annotated[
        int | None, typer.Option("--top", metavar="N", min=1, help="Only the N that gain most, insurance included.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE.csv", help="Save them, to edit and use as a --strategy.")
    ] = None,
    config: ConfigOption = None,
    overrides: SetOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Find the count at which each play changes, best first."""
    variant, rules = options.table_rules(configure(config, overrides), variant, rule, decks)
    options.warn_about_exact(context)
    system = options.chosen_count(count) or HI_LO
    counter = ShoeCount(system, rules)
    bets = usual_ramp(counter) if ramp is None else parse_ramp(ramp)

    from firmware.lab.index_file import index_text
    from firmware.lab.show.reports import print_indices
    from firmware.lab.show.solution import describe_dealt
    from firmware.lab.solved import indices_for
    from firmware.output import files
    from firmware.output.terminal import say, waiting

    files.check_outputs(save)
    with waiting("Solving"):
        found = indices_for(rules, system, bets)
    kept = found.top(top) if top else found
    if save:
        files.write(save, index_text(system, kept))
    if json:
        files.print_json(
            {
                "variant": variant,
                "rules": rules,
                "count": system.name,
                "tags": system.tags,
                "balanced": not system.imbalance,
                "starting_count": counter.start,
                "ramp": str(bets),
                "insurance": found.insurance,
                "insurance_gain_percent": found.insurance_gain_percent,
                "plays": kept.plays,
            }
        )
    else:
        say(describe_dealt(variant, rules))
        print_indices(system, kept, bets, counter.start, found)
