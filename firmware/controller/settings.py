"""The settings of a cabinet that has a given set of games, and what those games return under them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from firmware.cabinet.house_rules import check_return
from firmware.config.load import accepted, read_stack
from firmware.config.schema import Config, config_type
from firmware.config.stack import Stack
from firmware.config.values import SettingError
from firmware.controller.flows import GAMES
from firmware.controller.game import Advisor, Game
from firmware.errors import UsageError
from firmware.games.odds import Wager
from firmware.money.forecast import Forecast, Forecaster, Habits

GameTypes = Sequence[type[Game[Any]]]


class GameOdds:
    """Answers the house rules' questions about a game, by building it under the settings in question."""

    def __init__(self, advisor: Advisor, game_types: GameTypes = GAMES) -> None:
        self._advisor, self._game_types = advisor, game_types

    def wagers(self, game: str, config: Config) -> Mapping[str, Wager]:
        return {name: wager for each in self._staked(game, config) for name, wager in each.odds().items()}

    def best_returns(self, game: str, config: Config) -> Mapping[str, float | None]:
        returns = (each.best_returns(self._advisor) for each in self._staked(game, config))
        return {name: percent for each in returns for name, percent in each.items()}

    def forecast(self, config: Config) -> Forecast | None:
        return cast(Forecaster, self._advisor).forecast(config, Habits())

    def _staked(self, key: str, config: Config) -> list[Game[Any]]:
        games = (kind(config) for kind in self._game_types if _key_of(kind) == key)
        return [game for game in games if game.enabled and game.smallest_stake is not None]


def config_kind(game_types: GameTypes = GAMES) -> type[Config]:
    """Returns the type of the settings that has a section for each of these games."""
    return config_type(*dict.fromkeys(game.section for game in game_types if game.section))


def load_settings(path: Path | None = None, overrides: Sequence[str] = (), game_types: GameTypes = GAMES) -> Stack:
    """Reads and checks the file, if there is one, and `overrides`, which are `section.key=VALUE`."""
    return accepted(read_stack(config_kind(game_types), path, overrides), path)


def load_config(path: Path | None = None, overrides: Sequence[str] = (), game_types: GameTypes = GAMES) -> Config:
    """Returns the values alone, for a caller that need not know their sources."""
    return load_settings(path, overrides, game_types).config


def check_returns(config: Config, advisor: Advisor, game_types: GameTypes = GAMES) -> None:
    """For cash, every enabled game must be known to return under 100%. The advisor must wait for its answers."""
    if not config.money.cash:
        return
    odds, periods = GameOdds(advisor, game_types), {"": config}
    if config.happy_hour.changes:
        periods[" in the happy hour"] = Stack.of(config).with_happy_hour().config
    for when, settings in periods.items():
        for game in map(_key_of, game_types):
            try:
                check_return(game, settings, odds)
            except SettingError as error:
                raise UsageError(
                    f"{error} Lower its prizes{when} or set {game}.enabled = false. "
                    "`moes init --cash` writes settings that pass."
                ) from None


def _key_of(game: type[Game[Any]]) -> str:
    return game.section.key if game.section else game.id
