"""What a night may cost the owner. The lab works it out; the cabinet only holds the answer."""

from typing import Protocol

from msgspec import Struct

from firmware.config.schema import Config


class Habits(Struct, frozen=True):
    """All that a simulated night assumes. A figure that is "about N" is drawn evenly from 1 to 2N - 1."""

    hours: float = 6
    visitors_per_hour: float = 6
    coin_percent: float = 50  # of visitors, who play with coins; the rest play free
    coins: int = 20  # about what each of those puts in
    rounds: int = 30  # about how many a visitor plays, if the money lasts
    hopper: int = 500  # the coins in it at the start


class CoinGame(Struct, frozen=True):
    """What coin play offers of one game."""

    bets: int  # how many different ones
    largest_stake: int  # cents
    jackpot: bool


class Forecast(Struct, frozen=True, omit_defaults=True):
    """What many nights came to. Amounts are coins, and a night's unless they say otherwise."""

    habits: Habits
    nights: int
    visits: float
    rounds: float
    coins_in: float
    takings_coins: float  # the mean of the coins in, less all that is paid
    takings_sd_coins: float
    takings_percentiles: dict[int, int]
    house_loses_percent: float
    bad_night_coins: int  # the loss of one night in 100, or 0 if even that night gains
    free_play_coins: float  # the mean cost of its prizes
    runs_dry_percent: float
    hopper_needed_coins: int  # lasts 99 nights in 100
    hand_pays: float  # payouts that need the attendant
    coin_games: dict[str, CoinGame] = {}  # by id


class Forecaster(Protocol):
    """The lab, as the cabinet asks it about a night."""

    def forecast(self, config: Config, habits: Habits) -> Forecast | None:
        """The forecast if it is at hand. If not, asks for it once and returns None."""
