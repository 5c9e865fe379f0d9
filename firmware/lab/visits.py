"""Simulates many visits at once. Each visitor picks a game and a bet, plays it for a while, and leaves."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware.games.odds import Wager
from firmware.lab.offers import Menu, Offer
from firmware.money.forecast import Habits

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Pace = Mapping[str, int]  # spins, throws and hands in an hour

_LEAST_ROUNDS = 4  # that a visitor's money must cover, unless the bet is the game's least
_NO_GOAL = 2**62


class Plans(NamedTuple):
    """What each visitor means to do. Money is in cents."""

    plays_free: NDArray[np.bool_]
    money: Ints  # put in, or transferred from the Bankk; 0 for someone who can afford no game
    wager: Ints  # a place in `Bets.wagers`
    rounds: Ints  # at most
    goal: Ints  # a balance at which to stop: in free play, the one that wins the whole prize


class Visits(NamedTuple):
    """How each visit went. A free one's prize is within the cap, but the pool has yet to have its say."""

    coins_in: Ints
    credit: Ints  # the cents that coin play ends with
    prize: Ints
    rounds: Ints
    hours: Floats


class Bets:
    """All of an offer's wagers, laid out for choosing among them and drawing their results."""

    def __init__(self, offer: Offer, pace: Pace) -> None:
        self._offer = offer
        self.wagers: list[Wager] = []
        self.games: list[str] = []  # of each wager
        self._free_games, self._coin_games = self._add(offer.free_play), self._add(offer.coin_play)
        self.needs = np.array(list(map(_needs, self.wagers)), np.int64)
        self._hours = np.array([each.actions_a_round / pace[each.action] for each in self.wagers])
        self._nets = np.array([net for each in self.wagers for net in each.outcomes.chances], np.int64)
        # Wager N's results share the span from N to N + 1, so one search draws a result for every visitor.
        sums = (np.cumsum([0, *map(float, each.outcomes.chances.values())])[:-1] for each in self.wagers)
        self._starts = np.array([place + start for place, starts in enumerate(sums) for start in starts])

    def plan(self, visitors: int, habits: Habits, chance: np.random.Generator) -> Plans:
        settings = self._offer.money
        plays_free = chance.random(visitors) >= coin_percent(self._offer, habits) / 100
        least, most = settings.bankk
        gifts = 100 * chance.integers(least // 100, most // 100, visitors, endpoint=True)
        money = np.where(plays_free, gifts, settings.coin_value * _about(habits.coins, visitors, chance))
        wager = np.empty(visitors, np.int64)
        wager[plays_free] = self._choose(self._free_games, money[plays_free], chance)
        wager[~plays_free] = self._choose(self._coin_games, money[~plays_free], chance)
        goal = np.full(visitors, _NO_GOAL)
        if settings.prize_cap not in (0, "none"):
            goal[plays_free] = gifts[plays_free] + settings.coin_value * int(settings.prize_cap)
        return Plans(plays_free, money * (wager >= 0), wager, _about(habits.rounds, visitors, chance), goal)

    def play(self, plans: Plans, chance: np.random.Generator) -> Visits:
        balance, played, hours = plans.money.copy(), np.zeros_like(plans.money), np.zeros(len(plans.money))
        playing = np.flatnonzero(plans.money)
        playing = playing[np.argsort(plans.wager[playing], kind="stable")]  # which makes the search much faster
        while playing.size:
            wager = plans.wager[playing]
            results = np.searchsorted(self._starts, wager + chance.random(len(playing)), side="right") - 1
            left = balance[playing] = np.maximum(balance[playing] + self._nets[results], 0)
            played[playing] += 1
            hours[playing] += self._hours[wager]
            has_time = played[playing] < plans.rounds[playing]
            playing = playing[has_time & (left >= self.needs[wager]) & (left < plans.goal[playing])]
        return self.ended(plans, balance, played, hours)

    def ended(self, plans: Plans, balance: Ints, played: Ints, hours: Floats) -> Visits:
        """What Leave makes of each visitor's last balance."""
        coin, cap, free = self._offer.money.coin_value, self._offer.money.prize_cap, plans.plays_free
        prize = np.clip((balance - plans.money) // coin, 0, None if cap == "none" else cap)
        return Visits(plans.money // coin * ~free, balance * ~free, prize * free, played, hours)

    def _add(self, menu: Menu) -> list[range]:
        """Adds a menu's wagers, each game's from its least. Returns their places, by game."""
        places = []
        for game, wagers in menu.items():
            places.append(range(len(self.wagers), len(self.wagers) + len(wagers)))
            self.wagers += sorted(wagers, key=_needs)
            self.games += [game] * len(wagers)
        return places

    def _choose(self, games: list[range], money: Ints, chance: np.random.Generator) -> Ints:
        """Picks evenly among the games that each visitor can afford, and then among its bets. -1 is none."""
        chosen, affordable = np.full(len(money), -1), np.zeros(len(money))
        for game in games:
            needs = self.needs[game]
            bets = np.searchsorted(needs, np.maximum(money // _LEAST_ROUNDS, needs[0]), side="right")
            can_play = money >= needs[0]
            affordable += can_play
            takes_it = can_play & (chance.random(len(money)) * affordable < 1)  # the Nth game, one time in N
            chosen = np.where(takes_it, game.start + chance.integers(bets), chosen)
        return chosen


def coin_percent(offer: Offer, habits: Habits) -> float:
    """The share of visitors who play with coins. Where there is only one kind of play, all take it."""
    if offer.free_play and offer.coin_play:
        return habits.coin_percent
    return 100 if offer.coin_play else 0


def _needs(wager: Wager) -> int:
    """The balance with which a visitor starts a round: the stake, and as much again where it may be doubled."""
    stake = wager.outcomes.stake
    return 2 * stake if min(wager.outcomes.chances) < -stake else stake


def _about(mean: int, number: int, chance: np.random.Generator) -> Ints:
    return chance.integers(1, 2 * mean, number)
