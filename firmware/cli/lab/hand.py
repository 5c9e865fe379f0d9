"""`moes lab hand`."""

from typing import Annotated

import typer
from msgspec.structs import asdict

from firmware.cli.lab import options
from firmware.cli.options import ConfigOption, JsonOption, SeedOption, SetOption, configure


def hand(
    context: typer.Context,
    cards: Annotated[str, typer.Argument(metavar="HAND", help="Your cards, such as A,7 or 10,4,2.")],
    dealer: Annotated[str, typer.Argument(metavar="DEALER", help="The up card, or both where they are exposed.")],
    seen: Annotated[
        list[str] | None,
        typer.Option("--seen", metavar="CARDS", help="Other cards that have left the shoe, such as 5,5,T. Repeatable."),
    ] = None,
    variant: options.VariantOption = None,
    rule: options.RuleOption = None,
    decks: options.DecksOption = None,
    config: ConfigOption = None,
    overrides: SetOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Find the exact worth of each move for one hand."""
    variant, rules = options.table_rules(configure(config, overrides), variant, rule, decks)
    options.warn_about_exact(context, rule)

    from firmware.lab.hand import answer_hand, read_cards
    from firmware.lab.show.solution import describe, print_hand
    from firmware.output import files
    from firmware.output.terminal import say, waiting

    with waiting("Solving"):
        answer = answer_hand(rules, read_cards(cards), read_cards(dealer), read_cards(",".join(seen or ())))
    if json:
        files.print_json({"variant": variant, "rules": rules, **asdict(answer)})
    else:
        say(describe(variant, rules))
        print_hand(answer)
