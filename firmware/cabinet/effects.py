"""What a change of settings would do, as facts. The cabinet and the phone show the same preview."""

from collections.abc import Iterator, Mapping
from typing import Literal, Protocol

from msgspec import Struct
from msgspec import inspect as kinds

from firmware.config.changes import Entry, entries
from firmware.config.schema import Config, MoneySettings, game_sections
from firmware.config.values import arguments, choices, is_amount, kind_of, literals
from firmware.games.odds import Wager
from firmware.money.forecast import Forecast

LOWEST_CASH_RETURN = 80
NIGHT_HOURS = 6

Form = Literal["amount", "choice", "plain"]


class Odds(Protocol):
    """What the games return under given settings. A game that is off, or takes no stake, has no forms."""

    def wagers(self, game: str, config: Config) -> Mapping[str, Wager]:
        """The exact odds of each form of a game, by name, where it has them."""

    def best_returns(self, game: str, config: Config) -> Mapping[str, float | None]:
        """The percentage that each form returns with best play, or None while that is not known."""

    def forecast(self, config: Config) -> Forecast | None:
        """What the lab's simulated nights come to, or None while that is not known."""


class Difference(Struct, frozen=True):
    """A setting before and after, as TOML. A value is empty where the setting does not exist."""

    key: str
    before: str
    after: str
    form: Form = "plain"


class GameOff(Struct, frozen=True, tag=True):
    """A game would not be offered."""

    game: str


class GameReturn(Struct, frozen=True, tag=True):
    """What the most generous of a game's changed forms would return."""

    name: str
    percent: float | None
    mean_for_cash: bool


class FreePlayBudget(Struct, frozen=True, tag=True):
    """The most coins that free play could win in a night. None is no limit."""

    coins: int | None
    hours: int


class NightCost(Struct, frozen=True, tag=True):
    """The lab's simulated nights, under the present settings and under the changed ones."""

    before: Forecast
    after: Forecast


Effect = GameOff | GameReturn | NightCost | FreePlayBudget


class Preview(Struct, frozen=True):
    """The settings that would change, and what would follow."""

    differences: tuple[Difference, ...]
    effects: tuple[Effect, ...] = ()


def compare(before: Config, after: Config) -> tuple[Difference, ...]:
    sections = [name for name in before.__struct_fields__ if getattr(before, name) != getattr(after, name)]
    old, new = (
        {entry.key: entry for name in sections for entry in entries(getattr(config, name), name)}
        for config in (before, after)
    )
    return tuple(
        Difference(key, old[key].text if key in old else "", new[key].text if key in new else "", form_of(entry))
        for key, entry in (old | new).items()
        if old.get(key) != new.get(key)
    )


def form_of(entry: Entry) -> Form:
    """Says whether a setting is money, one of some fixed words, or neither."""
    hint = arguments(entry.hint)[0] if isinstance(kind_of(entry.hint), kinds.CollectionType) else entry.hint
    if is_amount(choices(hint)[0]):
        return "amount"
    return "choice" if literals(hint) else "plain"


def games_changed(before: Config, after: Config) -> list[str]:
    return [game.key for game in game_sections(type(before)) if game.of(before) != game.of(after)]


def effects(before: Config, after: Config, odds: Odds) -> Iterator[Effect]:
    for game in games_changed(before, after):
        if not getattr(after, game).enabled:
            yield GameOff(game)
        elif returns := _returns(game, after, odds):
            was = _returns(game, before, odds)
            changed = [name for name, percent in returns.items() if percent is None or percent != was.get(name)]
            name = max(changed or returns, key=lambda each: returns[each] or 0)
            percent = returns[name]
            yield GameReturn(name, percent, after.money.cash and percent is not None and percent < LOWEST_CASH_RETURN)
    if after.money != before.money or games_changed(before, after):
        present, changed_night = odds.forecast(before), odds.forecast(after)
        if present and changed_night:
            yield NightCost(present, changed_night)
    if after.money.has_bankk and free_play_budget(after.money) != free_play_budget(before.money):
        yield free_play_budget(after.money)


def free_play_budget(money: MoneySettings) -> FreePlayBudget:
    """A night can spend the full pool, and all that it regains."""
    most = None if money.gift_pool == "none" else money.gift_pool + NIGHT_HOURS * money.gift_per_hour
    return FreePlayBudget(most, NIGHT_HOURS)


def budget_changes(coins: int) -> dict[str, str]:
    """Returns the pool and its refill that come to this many coins a night, in the shipped proportion."""
    per_hour = max(1, coins // 16) if coins > NIGHT_HOURS else 0
    return {"money.gift_pool": str(coins - NIGHT_HOURS * per_hour), "money.gift_per_hour": str(per_hour)}


def exact_returns(game: str, config: Config, odds: Odds) -> dict[str, float]:
    return {name: float(wager.outcomes.return_percent) for name, wager in odds.wagers(game, config).items()}


def _returns(game: str, config: Config, odds: Odds) -> Mapping[str, float | None]:
    return exact_returns(game, config, odds) or odds.best_returns(game, config)
