"""Turns the two purses of a visit that was open in format 2 into one. It is never paid less than it would have been."""

from collections import defaultdict
from typing import Any

State = dict[str, Any]


def upgrade_open_visit(state: State) -> None:
    """Changes the state in place. No money moves in the ledger."""
    accounts = state.setdefault("accounts", {})
    old = defaultdict(int, accounts.pop("purses", {}))
    checked = state.get("visit", {}).pop("checked", False)
    before_pool = accounts.pop("before_pool", False)
    if farewell := state.get("farewell"):
        farewell["receipt"]["mode"] = "free" if farewell.pop("checked") else "coins"

    has_own, has_gift = old["own"] or old["own_staked"], old["gift"] or old["gift_staked"]
    # Format 1 stored no prize cap to raise, so a mixed stake of its own can only be made good as coin play.
    has_no_cap_to_raise = old["put_in"] > old["own"] and not old["gift"] and not state.get("terms")
    if (has_own and not has_gift) or (has_gift and has_no_cap_to_raise):
        staked = old["own_staked"] + old["gift_staked"]
        # Change that an earlier visitor left on a cash meter is no visit.
        mode = "coins" if old["put_in"] or staked else None
        accounts["purse"] = {"mode": mode, "balance": old["own"], "staked": staked}
    elif has_gift or checked:
        money = state.setdefault("terms", {}).setdefault("money", {})
        accounts["purse"] = _as_free_play(old, money)
        if before_pool or old["own_staked"]:
            money["gift_pool"] = "none"
    elif old["put_in"]:
        accounts["purse"] = {"mode": "coins"}


def _as_free_play(old: State, money: State) -> State:
    """Own money waits, as a coin does, for the round to end. `money` is the visit's own copy of the settings."""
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
        "staked": old["own_staked"] + old["gift_staked"],
        # What comes back of an own stake must not go to repay the Bankk.
        "transferred": min(old["transferred"], old["gift"]) if old["own_staked"] else old["transferred"],
        "waiting": waiting,
    }
