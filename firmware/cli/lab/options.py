"""The options that the lab's commands share, and what they stand for."""

import logging
import re
import secrets
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from firmware.cli.lab.unused import warn_unused
from firmware.config.load import change_rules
from firmware.config.schema import Config
from firmware.controller.flows.blackjack.settings import BlackjackSettings
from firmware.errors import UsageError
from firmware.games.blackjack.rules import Rules
from firmware.lab.count import SYSTEMS, Count, parse_count
from firmware.lab.experiment import BETTING, STRATEGIES, Experiment, Gambler, Stakes, Strategy
from firmware.lab.ramp import USUAL_RAMP, parse_ramp
from firmware.text import parse_cents, quoted, suggestion
from firmware.words import Words

log = logging.getLogger(__name__)

MAX_ROUNDS = 10**12
MAX_SESSION = 10**6
MAX_BET = 1_000_000
MAX_BANKROLL = 10**11
MAX_PACE = 10_000

VariantOption = Annotated[
    str | None,
    typer.Option("--variant", metavar="NAME", help="Default: the one that the cabinet offers first."),
]
RuleOption = Annotated[
    list[str] | None, typer.Option("--rule", metavar="KEY=VALUE", help="Change one rule. Repeatable.")
]
DecksOption = Annotated[str | None, typer.Option("--decks", metavar="N", help="Short for --rule decks=N.")]
StrategyOption = Annotated[
    list[str] | None,
    typer.Option(
        "--strategy",
        metavar="NAME",
        help=f"{', '.join(dict.fromkeys((*STRATEGIES, *SYSTEMS)))}, indices (for --count), FILE.csv or FILE.py. "
        "Repeatable. Default: basic.",
    ),
]
RoundsOption = Annotated[
    str | None,
    typer.Option("--rounds", metavar="N", help="Such as 5000 or 1e8. Default: 1,000,000; slow Python 100,000."),
]
WorkersOption = Annotated[
    int | None, typer.Option("--workers", metavar="N", min=1, max=256, help="Default: one for each core.")
]
CsvOption = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Save the results as CSV.")]
PlotOption = Annotated[Path | None, typer.Option("--plot", metavar="FILE", help="Draw a .png, .svg or .pdf.")]
BettingOption = Annotated[
    list[str] | None,
    typer.Option(
        "--betting", metavar="NAME", help=f"{', '.join(BETTING)}. Repeatable. Default: flat, or a class's own."
    ),
]
BetOption = Annotated[
    str | None,
    typer.Option("--bet", metavar="DOLLARS", help="The least bet. Default: the table's."),
]
MaxBetOption = Annotated[
    str | None,
    typer.Option("--max-bet", metavar="DOLLARS", help="Default: the table's."),
]
BankrollOption = Annotated[
    str | None,
    typer.Option("--bankroll", metavar="DOLLARS", help="Money for a session. Gives the risk of ruin."),
]
SessionOption = Annotated[
    int,
    typer.Option("--session", metavar="N", min=1, max=MAX_SESSION, help="Rounds in a session."),
]
RampOption = Annotated[
    str | None,
    typer.Option(
        "--ramp",
        metavar="N,N,...",
        help=f"Bets at count +1 or less, +2, and so on; or 0,1@-1,4@3. 0 sits out. Default: {USUAL_RAMP} in Hi-Lo.",
    ),
]
CountOption = Annotated[
    str | None,
    typer.Option("--count", metavar="NAME", help=f"{', '.join(SYSTEMS)}, or ten tags from the ace up. Default: hi-lo."),
]
PaceOption = Annotated[
    int, typer.Option("--rounds-per-hour", metavar="N", min=1, max=MAX_PACE, help="Those sat out too.")
]
RiskOption = Annotated[
    str, typer.Option("--risk", metavar="PERCENT", help="The chance of ever losing a bankroll that you will accept.")
]

DEFAULT_SESSION = Stakes().session
DEFAULT_PACE = Stakes().rounds_per_hour
DEFAULT_RISK = str(Stakes().risk_percent)


def variant_rules(config: Config, name: str | None) -> tuple[str, Rules]:
    """A variant's name and rules as the cabinet would deal it, whether or not it is switched on."""
    variants = BlackjackSettings.of(config).variants
    name = BlackjackSettings.of(config).variant if name is None else name if name in variants else name.lower()
    if name not in variants:
        raise UsageError(f"There is no variant {quoted(name)}. {suggestion(name, variants)}")
    return name, replace(variants[name], cut_card=0) if config.money.cash else variants[name]


def rule_changes(rules: Sequence[str] | None, decks: Sequence[str]) -> list[tuple[str, str]]:
    """The key and the value of each `--rule` and `--decks`."""
    changes = []
    for change in (*(rules or ()), *(f"decks={each}" for each in decks)):
        key, equals, value = change.partition("=")
        if not equals:
            raise UsageError(f"--rule {quoted(change)} is not KEY=VALUE. For example: --rule decks=2")
        changes.append((key.strip(), value.strip()))
    return changes


def changed_rules(rules: Rules, changes: Sequence[tuple[str, str]]) -> Rules:
    """Applies changes of rule. A cut card may be a fraction of the shoe, such as 0.75 or 3/4."""
    values: dict[str, str] = {}
    for key, value in changes:
        if values.setdefault(key, value) != value:
            raise UsageError(f"The rule {quoted(key)} is given twice. Keep one, or compare both in `moes lab sweep`.")
    if re.fullmatch(r"0?\.\d{1,20}|1\.0+|\d{1,3}/[1-9]\d{0,2}", values.get("cut_card", "")):
        values["cut_card"] = f"{ceil(100_000 * Fraction(values['cut_card'])) / 1000:g}%"
    return change_rules(rules, [f"{key}={value}" for key, value in values.items()])


def table_rules(
    config: Config, variant: str | None, rules: Sequence[str] | None, decks: str | None
) -> tuple[str, Rules]:
    name, base = variant_rules(config, variant)
    return name, changed_rules(base, rule_changes(rules, [] if decks is None else [decks]))


def warn_about_exact(context: typer.Context, rules: Sequence[str] | None = None) -> None:
    """Names the options that mean nothing to an exact answer. `rules` are for one that is off a fresh shoe."""
    warn_unused(context, "this answer is exact", "--seed")
    if "cut_card" in dict(rule_changes(rules, ())):
        log.warning("cut_card is not used: this answer is off a fresh shoe. `moes lab run` plays to a cut card.")


def betting_names(given: Sequence[str] | None) -> list[str]:
    for name in given or ():
        if name.lower() not in BETTING:
            raise UsageError(f"There is no betting system {quoted(name)}. {suggestion(name, BETTING)}")
    return [name.lower() for name in given or ("",)]


def seat(strategy: Strategy, betting: str, stakes: Stakes) -> Gambler:
    """Seats a strategy. With no betting system named, it takes --ramp if there is one, or else its class's own bets."""
    has_own = strategy.program and strategy.program.bets
    return Gambler(strategy, betting or ("ramp" if stakes.ramp else "own" if has_own else "flat"))


def chosen_count(text: str | None) -> Count | None:
    return None if text is None else parse_count(text)


def warn_about_stakes(context: typer.Context, experiments: Sequence[Experiment]) -> None:
    """Names the options for betting that are not used, or not in full."""
    stakes, money = experiments[0].stakes, experiments[0].stakes.words.short_money
    bettings = {player.betting for each in experiments for player in each.players}
    if "ramp" not in bettings:
        warn_unused(context, "no seat has --betting ramp", "--ramp")
    elif (top := stakes.bet * max(experiments[0].ramp.multiples)) > stakes.max_bet:
        limit = money(stakes.max_bet)
        log.warning("The ramp would reach %s, but stops at %s. --max-bet raises the limit.", money(top), limit)
    if bettings == {"flat"}:
        warn_unused(context, "every bet is flat", "--max-bet")
    if context.params["session"] > stakes.session:
        warn_unused(context, "it is longer than all the --rounds, which are one session", "--session")
    elif bettings <= {"flat", "ramp"} and not (stakes.bankroll or context.params["plot"]):
        warn_unused(context, "there is no --bankroll to last it", "--session")


def read_percent(option: str, text: str) -> float:
    """Reads a percentage, and refuses one such as 0.05, which could be a share."""
    percent = read_percent_as_written(option, text)
    if 0 < percent < 1 and not re.search("[/%]|in", text):
        raise UsageError(f"{option} {percent:g} could mean two things. Write {100 * percent:g}% or {percent:g}%.")
    return percent


def read_percent_as_written(option: str, text: str) -> float:
    """Reads 16.67, 16,67, 16.67%, 1/6 or "1 in 6"."""
    if percent := re.fullmatch(r"\s*(\d{1,3}([.,]\d{0,15})?|\.\d{1,15}) ?%?\s*", text):
        return float(percent[1].replace(",", "."))
    if ratio := re.fullmatch(r"\s*(\d{1,9}) ?(?:/|in) ?([1-9]\d{0,8}(\.\d+)?)\s*", text):
        return 100 * int(ratio[1]) / float(ratio[2])
    raise UsageError(f"{option} {quoted(text)} will not do. Use a percentage such as 12.5, or a fraction such as 1/8.")


def round_count(text: str | None, strategies: Sequence[Strategy], usual: int = 1_000_000) -> int:
    """Reads --rounds. The engine, which deals to Python, gets fewer by default."""
    if text is None:
        return 100_000 if any(each.program for each in strategies) else usual
    return whole_number("--rounds", text, MAX_ROUNDS)


def whole_number(option: str, text: str, most: int) -> int:
    """Reads 5000, 5,000 or 5e3."""
    try:
        number = Decimal(text.replace(",", ""))
        if 1 <= number <= most and number % 1 == 0:
            return int(number)
    except ArithmeticError:
        pass
    raise UsageError(f"{option} {quoted(text)} will not do. Use a whole number from 1 to {most:,}.")


def compile_meanwhile() -> None:
    """Starts on the simulator's machine code, if it is not cached, while the command loads and solves."""
    from firmware.lab.kernel import machine_code

    machine_code.compile_meanwhile()


def seed_or_new(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def read_stakes(
    config: Config,
    *,
    bet: str | None,
    max_bet: str | None,
    pace: int,
    risk: str,
    bankroll: str | None = None,
    session: int = DEFAULT_SESSION,
    ramp: str | None = None,
) -> Stakes:
    least = BlackjackSettings.of(config).min_bet if bet is None else _whole_dollars("--bet", bet, 100, MAX_BET)
    most = max(BlackjackSettings.of(config).max_bet, least)
    percent = read_percent("--risk", risk)
    if not 0 < percent < 100:
        raise UsageError(f"--risk {quoted(risk)} will not do. Use a percentage above 0 and below 100, such as 5.")
    return Stakes(
        bet=least,
        max_bet=most if max_bet is None else _whole_dollars("--max-bet", max_bet, least, MAX_BET),
        bankroll=None if bankroll is None else _whole_dollars("--bankroll", bankroll, least, MAX_BANKROLL),
        session=session,
        ramp=None if ramp is None else parse_ramp(ramp),
        rounds_per_hour=pace,
        risk_percent=percent,
        currency=config.bar.currency,
    )


def _whole_dollars(option: str, text: str, least: int, most: int) -> int:
    try:
        cents = parse_cents(text)
    except ValueError as error:
        raise UsageError(f"{option} {quoted(text)}: {error}") from None
    if cents % 100 or not least <= cents <= most:
        span = f"{Words().short_money(least)} to {Words().short_money(most)}"
        raise UsageError(f"{option} {quoted(text)} will not do. Use whole dollars from {span}.")
    return cents
