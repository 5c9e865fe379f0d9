"""`moes lab night`."""

from typing import Annotated, Any

import typer

from firmware.cli.lab import options
from firmware.cli.lab.standing import standing_settings
from firmware.cli.lab.unused import warn_unused
from firmware.cli.options import ConfigOption, DataOption, JsonOption, SeedOption, SetOption
from firmware.errors import UsageError
from firmware.money.forecast import Habits

_USUAL = Habits()
_MOST_ROUNDS = 10**9  # in all: a minute or so


def _option(name: str, help: str, least: float, most: float) -> Any:
    return typer.Option(name, metavar="N", min=least, max=most, help=help)


def night(
    context: typer.Context,
    hours: Annotated[float, _option("--hours", "The length of a night.", 0.1, 168)] = _USUAL.hours,
    hopper: Annotated[int, _option("--hopper", "Coins in it at the start.", 0, 10**9)] = _USUAL.hopper,
    visitors: Annotated[float, _option("--visitors-per-hour", "On average.", 0.1, 120)] = _USUAL.visitors_per_hour,
    coin_share: Annotated[
        str, typer.Option("--coin-share", metavar="PERCENT", help="Of visitors, who play with coins and not free.")
    ] = str(_USUAL.coin_percent),
    coins: Annotated[int, _option("--coins", "About what each of those puts in.", 1, 10_000)] = _USUAL.coins,
    rounds: Annotated[int, _option("--rounds", "About how many a visitor plays.", 1, 5000)] = _USUAL.rounds,
    nights: Annotated[int, _option("--nights", "How many to simulate.", 100, 10**6)] = 10_000,
    plot: options.PlotOption = None,
    config: ConfigOption = None,
    overrides: SetOption = None,
    data: DataOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Find what a night can win or cost you, on your settings as they stand."""
    habits = Habits(hours, visitors, options.read_percent("--coin-share", coin_share), coins, rounds, hopper)
    if habits.coin_percent > 100:
        raise UsageError("--coin-share is a percentage from 0 to 100.")
    if not nights * hours * visitors * rounds <= _MOST_ROUNDS:  # which also refuses "nan"
        raise UsageError(f"Those nights must come to at most {_MOST_ROUNDS:,} rounds. Ask for fewer --nights.")
    settings, seed = standing_settings(config, overrides, data), options.seed_or_new(seed)

    from msgspec.structs import asdict

    from firmware.lab.night import play_nights, summary
    from firmware.lab.offers import house_of
    from firmware.lab.show.night import print_assumptions, print_forecast
    from firmware.output import files
    from firmware.output.terminal import waiting

    files.check_outputs(picture=plot)
    with waiting("Playing"):
        house = house_of(settings)
        played = play_nights(house, habits, nights, seed)
    found = summary(played, house, habits)
    if not (house.usual.free_play and house.usual.coin_play):
        warn_unused(context, "this cabinet has only one kind of play", "--coin-share")
    if not (house.usual.coin_play and found.coins_in):
        warn_unused(context, "nobody plays with coins", "--coins")
    if not house.has_hopper:
        warn_unused(context, "this cabinet has none", "--hopper")
    if plot:
        from firmware.lab.show.plots import night_picture

        files.write(plot, night_picture(played, found, plot.suffix))
    if json:
        files.print_json({"seed": seed, **asdict(found)})
    else:
        print_forecast(found)
        print_assumptions(found, house)
