"""`moes lab ramp`."""

import shlex
from typing import Annotated

import typer
from msgspec.structs import replace

from firmware.cli.lab import options
from firmware.cli.lab.unused import given
from firmware.cli.options import ConfigOption, JsonOption, SeedOption, SetOption, configure
from firmware.errors import MoesError, UsageError
from firmware.lab.experiment import Experiment, Gambler

ROUNDS = 100_000_000


def ramp(
    context: typer.Context,
    bankroll: Annotated[str, typer.Option("--bankroll", metavar="DOLLARS", help="All that you can afford to lose.")],
    spread: Annotated[
        int, typer.Option("--spread", metavar="N", min=1, max=1000, help="The greatest bet over the least.")
    ] = 12,
    sit_out: Annotated[bool, typer.Option("--sit-out", help="Bet nothing at poor counts.")] = False,
    variant: options.VariantOption = None,
    rule: options.RuleOption = None,
    decks: options.DecksOption = None,
    strategy: Annotated[
        str, typer.Option("--strategy", metavar="NAME", help="As for `run`. `indices` is all of --count's.")
    ] = "indices",
    count: options.CountOption = None,
    bet: options.BetOption = None,
    max_bet: Annotated[str, typer.Option("--max-bet", metavar="DOLLARS")] = str(options.MAX_BET // 100),
    pace: options.PaceOption = options.DEFAULT_PACE,
    risk: options.RiskOption = options.DEFAULT_RISK,
    rounds: Annotated[
        str | None, typer.Option("--rounds", metavar="N", help="To find the ramp, and again to try it. Default: 1e8.")
    ] = None,
    workers: options.WorkersOption = None,
    config: ConfigOption = None,
    overrides: SetOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Find the bets that win the most for a bankroll, a spread and a risk of ruin, and try them on new cards."""
    settings = configure(config, overrides)
    variant, rules = options.table_rules(settings, variant, rule, decks)
    limits = options.read_stakes(settings, bet=bet, max_bet=max_bet, pace=pace, risk=risk, bankroll=bankroll)
    money, limits = limits.bankroll or 0, replace(limits, bankroll=None)
    system, seed = options.chosen_count(count), options.seed_or_new(seed)
    written = limits.words.short_money
    if limits.bet * spread > limits.max_bet:
        span = f"{written(limits.bet)} to {written(limits.max_bet)}"
        raise UsageError(f"Bets from {span} leave no room for --spread {spread}. Lower it, or raise --max-bet.")

    options.compile_meanwhile()

    from firmware.lab.best_ramp import best_stakes, risk_percent
    from firmware.lab.pool import local_cores, local_pool
    from firmware.lab.show import reports
    from firmware.lab.show.progress import play_with_progress
    from firmware.lab.show.solution import describe_dealt
    from firmware.lab.strategies import find_strategy
    from firmware.output import files
    from firmware.output.terminal import say, waiting

    with waiting("Solving"):
        player = Gambler(find_strategy(strategy, rules, system))
    total = options.round_count(rounds, [player.strategy], ROUNDS)
    # The search has other cards than the trial, whose figures would otherwise be flattered by its luck.
    search = Experiment(
        rules, (player,), total, seed + 1, replace(limits, session=min(limits.session, total)), True, system
    )
    with local_pool(workers or local_cores(), processes=search.has_program) as pool:
        flat = play_with_progress([search], pool)
        if flat.interrupted:
            raise KeyboardInterrupt
        stakes = best_stakes(flat.totals[0].sums[0], money, spread, sit_out, search.stakes)
        if not stakes:
            raise MoesError(
                f"No ramp with a spread of {spread} is sure to beat this table. "
                "Try more --rounds, a wider --spread, --sit-out, or a deeper cut_card."
            )
        trial = replace(search, players=(replace(player, betting="ramp"),), seed=seed, stakes=stakes)
        played = play_with_progress([trial], pool)
    (seat,) = played.totals[0].results(trial)
    ruin = risk_percent(money, seat.needed_bankroll_cents, stakes.risk_percent)
    command = _run_command(context, strategy, trial)
    if json:
        found = {
            "ramp": str(trial.ramp),
            "bet_cents": stakes.bet,
            "max_bet_cents": stakes.max_bet,
            "risk_percent": ruin,
            "command": command,
        }
        files.print_json({"variant": variant, "rules": rules, **played.facts(seed), **found, "seats": [seat]})
        return
    say(f"{describe_dealt(variant, rules)}\n{played.summary(seed)}\n")
    reports.print_ramp(trial.count, stakes, trial.ramp)
    reports.print_outlook(["Count"], [([trial.count.name], seat)], stakes)
    say(f"\nWith {written(money)}, that risk is {ruin:.1f}%.")
    if stakes.bet == limits.bet and ruin > stakes.risk_percent:
        say(f"The least bet is already {written(stakes.bet)}. For less risk, bring more money or lower --bet.")
    say(f"To play it: {command}")


def _run_command(context: typer.Context, strategy: str, trial: Experiment) -> str:
    """Writes the `moes lab run` that plays the same trial again."""
    stakes = trial.stakes
    own = {"--bankroll", "--spread", "--sit-out", "--workers", "--json"}
    values = {option: value for option, value in given(context).items() if option not in own} | {
        "--strategy": strategy,
        "--bet": stakes.bet // 100,
        "--max-bet": stakes.max_bet // 100,
        "--ramp": trial.ramp,
        "--rounds": trial.rounds,
        "--seed": trial.seed,
    }
    words = ["moes", "lab", "run"]
    for option, value in values.items():
        for each in value if isinstance(value, list | tuple) else [value]:
            words += [option, str(each)]
    return shlex.join(words)
