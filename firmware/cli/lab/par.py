"""`moes lab par`."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from firmware.cli.lab import options
from firmware.cli.lab.standing import standing_settings
from firmware.cli.lab.unused import given, warn_unused
from firmware.cli.options import ConfigOption, DataOption, JsonOption, SeedOption, SetOption
from firmware.controller.flows.reels.settings import ReelsSettings
from firmware.errors import UsageError
from firmware.games.odds import USUAL_PACE
from firmware.games.reels.machine import MAX_PAY
from firmware.text import printable, quoted, suggestion
from firmware.words import Words

_FOR_DESIGN = {"--hit-rate", "--largest-prize", "--top-prize-odds", "--save"}
_ONE_IN = re.compile(r"^\s*1 ?(/|:|in)")


def _per_hour(what: str) -> Any:
    return typer.Option(f"--{what}-per-hour", metavar="N", min=1, max=100_000, help="The pace of play.")


def _design_option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel="Designing a --machine")


def par(
    context: typer.Context,
    wanted_return: Annotated[
        str | None,
        typer.Option("--return", metavar="PERCENT", help="Work out the slots' prizes for it (95), or a --machine."),
    ] = None,
    machine: Annotated[str | None, typer.Option("--machine", metavar="NAME", help="Only this reel machine.")] = None,
    hit_rate: Annotated[str | None, _design_option("--hit-rate", "PERCENT", "Such as 15 or 1/6.")] = None,
    largest_prize: Annotated[
        str | None, _design_option("--largest-prize", "COINS", "Lower any prize above it.")
    ] = None,
    top_odds: Annotated[str | None, _design_option("--top-prize-odds", "N", "One in N. Default: near today's.")] = None,
    save: Annotated[Path | None, _design_option("--save", "FILE", "Put the machine in this settings file.")] = None,
    spins: Annotated[int, _per_hour("spins")] = USUAL_PACE["spins"],
    throws: Annotated[int, _per_hour("throws")] = USUAL_PACE["throws"],
    hands: Annotated[int, _per_hour("hands")] = USUAL_PACE["hands"],
    workers: options.WorkersOption = None,
    config: ConfigOption = None,
    overrides: SetOption = None,
    data: DataOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Print the owner's odds sheet: what each configured game returns, and what it takes in an hour."""
    settings = standing_settings(config, overrides, data)
    percent = None if wanted_return is None else _read_return(wanted_return)
    if machine is None and (stray := given(context).keys() & _FOR_DESIGN):
        raise UsageError(f"{min(stray)} is for one reel machine. Name it with --machine.")

    from firmware.lab.design import Constraints, design
    from firmware.lab.machine_file import machine_text, save_machine
    from firmware.lab.par import odds_sheet
    from firmware.lab.pool import local_cores, local_pool
    from firmware.lab.reels import machine_odds
    from firmware.lab.show.reels import print_machine, print_notes
    from firmware.lab.show.sheet import print_sheet
    from firmware.output.files import check_outputs, print_json
    from firmware.output.terminal import say, waiting

    pace, words = {"spins": spins, "throws": throws, "hands": hands}, Words(currency=settings.bar.currency)
    machines = ReelsSettings.of(settings).machines
    if machine is None:
        options.compile_meanwhile()
        with waiting("Solving"), local_pool(workers or local_cores(), processes=False) as pool:
            sheet = odds_sheet(settings, pace, percent or 95.0, seed or 0, pool)
        if json:
            print_json(sheet)
        else:
            print_sheet(sheet, pace, machines, words)
        return

    if machine not in machines:
        raise UsageError(f"There is no reel machine {quoted(machine)}. {suggestion(machine, machines)}")
    warn_unused(context, "this is one reel machine's page", "--throws-per-hour", "--hands-per-hour", "--workers")
    check_outputs(save)
    wanted = Constraints(
        percent,
        None if hit_rate is None else _read_hit_rate(hit_rate),
        None if largest_prize is None else options.whole_number("--largest-prize", largest_prize, MAX_PAY),
        None if top_odds is None else options.whole_number("--top-prize-odds", _ONE_IN.sub("", top_odds), 10**10),
    )
    is_designed = wanted != Constraints()
    chosen = design(machines[machine], wanted) if is_designed else machines[machine]
    if save:
        save_machine(save, machine, chosen)
    bets = machine_odds(chosen, settings.money, pace, seed or 0)
    if json:
        print_json({"reels": {machine: bets}, "weights": chosen.stops, "machine": chosen})
        return
    print_machine(machine, chosen, bets, words)
    print_notes()
    if save:
        say(f"\nSaved in {printable(str(save))}.")
    elif is_designed:
        say(f"\n# Put this in place of the machine, or add --save FILE.\n{machine_text(machine, chosen)}")


def _read_return(text: str) -> float:
    percent = options.read_percent_as_written("--return", text)
    if percent <= 2 and "%" not in text:  # a share, such as 0.925
        percent = round(100 * percent, 9)
    if not 10 <= percent <= 200:
        raise UsageError("--return is a percentage from 10 to 200, such as 92.5.")
    return percent


def _read_hit_rate(text: str) -> float:
    percent = options.read_percent("--hit-rate", text)
    if not 0 < percent < 100:
        raise UsageError("--hit-rate is a percentage above 0 and under 100, such as 15.")
    return percent
