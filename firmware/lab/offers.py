"""What a cabinet offers its visitors, as its games declare it."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from firmware.config.schema import Config, MoneySettings
from firmware.config.stack import Stack
from firmware.config.values import SettingError
from firmware.controller.flows import GAMES
from firmware.controller.settings import GameTypes
from firmware.games.blackjack.rules import Rules
from firmware.games.odds import Outcomes, Wager
from firmware.lab.solution import Solution
from firmware.lab.solved import result_chances_for, solution_for
from hal.interfaces import Ability

Menu = dict[str, list[Wager]]  # by game


class Offer(Struct, frozen=True):
    """The bets and the terms under one set of settings. A kind of play that is not on offer has an empty menu."""

    money: MoneySettings
    free_play: Menu
    coin_play: Menu


class House(Struct, frozen=True):
    """All that a night depends on, besides its visitors."""

    usual: Offer
    has_hopper: bool = True
    happy_hour: Offer | None = None
    happy_minutes: int = 0


class DirectLab:
    """Answers a game's questions at once, in this process."""

    version = 0

    def __init__(self) -> None:
        self._result_chances = cache(result_chances_for)

    def solved(self, rules: Rules) -> Solution:
        return solution_for(rules)

    def outcomes(self, rules: Rules, bet: int) -> Outcomes:
        chances: dict[int, Fraction] = {}
        for bets, chance in self._result_chances(rules).items():
            net = int(bet * Fraction(bets) // 1)
            chances[net] = chances.get(net, Fraction()) + Fraction(chance)
        return Outcomes(bet, chances)

    def work_out(self, function: Callable[[Any], Any], question: Hashable) -> Any:
        return function(question)

    def close(self) -> None:
        pass


def house_of(config: Config, game_types: GameTypes = GAMES) -> House:
    """Asks each game for its bets. A happy hour counts if it starts by itself on any day."""
    usual, has_hopper, happy = _offer(config, game_types), Ability.PAYS_COINS in config.abilities, config.happy_hour
    if happy.changes and any(astuple(happy.days)):
        with suppress(SettingError):  # the cabinet, too, holds back a happy hour that does not fit the settings
            return House(
                usual, has_hopper, _offer(Stack.of(config).with_happy_hour().config, game_types), happy.minutes
            )
    return House(usual, has_hopper)


def _offer(config: Config, game_types: GameTypes) -> Offer:
    games = [game for game in (each(config) for each in game_types) if game.enabled and game.smallest_stake]

    def menu(coin_play: bool) -> Menu:
        return {game.id: wagers for game in games if (wagers := list(game.wagers(DirectLab(), coin_play)))}

    return Offer(
        config.money,
        free_play=menu(coin_play=False) if config.money.has_bankk else {},
        coin_play=menu(coin_play=True) if Ability.TAKES_COINS in config.abilities else {},
    )
