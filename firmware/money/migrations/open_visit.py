"""Turns the two purses of a visit that was open in format 2 into one. It is never paid less than it would have been."""

from collections import defaultdict
from typing import Any

import msgspec

from firmware.money.ledger import Count, Entry, Movement
from firmware.money.pool import Pool

State = dict[str, Any]


def upgrade_open_visit(state: State) -> list[Entry]:
    """Changes the state in place. Returns the entries to append, which are already in its meters."""
    accounts = state.setdefault("accounts", {})
    old = defaultdict(int, accounts.pop("purses", {}))
    checked = state.get("visit", {}).pop("checked", False)
    if farewell := state.get("farewell"):
        farewell["receipt"]["mode"] = "free" if farewell.pop("checked") else "coins"
    has_terms, has_gift = bool(state.get("terms")), old["gift"] or old["gift_staked"]
    if accounts.pop("before_pool", False) and old["transferred"]:
        _money(state)["gift_pool"] = "none"

    # Format 1 stored no prize cap that `_as_free_play` could raise for coins that have been lost.
    cannot_raise_cap = not has_terms and old["put_in"] > old["own"] and not old["gift"]
    if old["own_staked"] or (old["own"] and not has_gift) or (has_gift and cannot_raise_cap):
        return _as_coin_play(old, state)
    if has_gift or checked:
        accounts["purse"] = _as_free_play(old, _money(state))
    elif old["put_in"]:
        accounts["purse"] = {"mode": "coins"}
    return []


def _money(state: State) -> State:
    """The visit's own copy of the money's settings. A key that it lacks comes from the owner's."""
    money: State = state.setdefault("terms", {}).setdefault("money", {})
    return money


def _as_coin_play(old: State, state: State) -> list[Entry]:
    """The round goes on with the visitor's own money. Any play money gives way to its prize so far."""
    accounts, staked = state["accounts"], old["own_staked"] + old["gift_staked"]
    prize = _take_prize(old, state) if old["gift"] > old["transferred"] else 0
    # Change that an earlier visitor left on a cash meter is no visit.
    mode = "coins" if old["put_in"] or staked else None
    accounts["purse"] = {"mode": mode, "balance": old["own"] + prize, "staked": staked}
    play_money = old["gift"] - prize
    if not play_money:
        return []
    _add(state["meters"]["lifetime"], Movement.FORFEIT.meter, play_money)
    return [Entry(Movement.FORFEIT, play_money)]


def _take_prize(old: State, state: State) -> int:
    """Returns the cents that Leave would have paid for the gift, and takes them from the pool."""
    accounts, money = state["accounts"], _money(state)
    coin_value, prize = money["coin_value"], old["gift"] - old["transferred"]
    if money["prize_cap"] != "none":
        most = old["put_in"] + old["uncapped"] + money["prize_cap"] * coin_value
        prize = min(prize, max(0, most - old["own"]))
    if money["gift_pool"] != "none":
        pool = msgspec.convert(accounts.get("pool", {}), Pool)
        prize = min(prize, pool.coins(money["gift_pool"]) * coin_value)
        pool.spend(prize // coin_value)
        accounts["pool"] = msgspec.to_builtins(pool)
    _add(state["meters"]["lifetime"], Count.GIFT_COINS, prize // coin_value)
    _add(accounts["visit"], "gift_coins", prize // coin_value)
    return int(prize)


def _as_free_play(old: State, money: State) -> State:
    """Own money waits, as a coin does, for the round to end."""
    coin_value = money.get("coin_value", 1)
    # Odd cents of own money used to make up a coin with those of the winnings.
    odd_cents = old["own"] % coin_value
    waiting = old["own"] - odd_cents
    if isinstance(money.get("prize_cap"), int):
        # The cap used to count on top of all that was put in, lost or not.
        money["prize_cap"] += max(0, (old["put_in"] + old["uncapped"] - waiting) // coin_value)
    return {
        "mode": "free",
        "balance": old["gift"] + odd_cents,
        "staked": old["gift_staked"],
        "transferred": old["transferred"],
        "waiting": waiting,
    }


def _add(totals: State, name: str, amount: int) -> None:
    totals[name] = totals.get(name, 0) + amount
