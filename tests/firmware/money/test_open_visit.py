"""A visit that is open at the upgrade, against what version 0.2 would have paid it."""

import random

import msgspec

from firmware.config.schema import MoneySettings
from firmware.money.cashier import Accounts, Cashier
from firmware.money.ledger import Ledger, Meters, RoundRecord
from firmware.money.migrations.open_visit import upgrade_open_visit


def released_pay(old, money, pool, returned, wins_own):
    """The rule as version 0.2's manual states it."""
    value = money["coin_value"]
    to_own = returned if wins_own and old["own_staked"] and not old["gift_staked"] else min(returned, old["own_staked"])
    won = max(0, old["gift"] + returned - to_own - old["transferred"])
    coins = (old["own"] + to_own + min(won, pool * value)) // value
    return min(coins, (old["put_in"] + old["uncapped"]) // value + money["prize_cap"])


def upgraded_pay(old, money, pool, returned):
    state = {
        "accounts": {"purses": dict(old), "pool": {"spent": (200 - pool) * 3600}, "visit": {"number": 1}},
        "meters": {"lifetime": {"win": old["own"] + old["gift"]}},
        "terms": {"money": dict(money)},
    }
    upgrade_open_visit(state)
    rest = {"cash": False, "bankk": [0, 9], "gift_per_hour": 0, "top_prize": 500, "handpay_above": 0}
    settings = MoneySettings(**rest, **state["terms"]["money"])
    ledger = Ledger(msgspec.convert(state["meters"], Meters))
    cashier = Cashier(msgspec.convert(state["accounts"], Accounts), ledger, settings, now=0.0)
    staked = cashier.purse.staked
    cashier.settle(RoundRecord(1, "g", "", "", staked, staked, returned - staked, None, None, ""))
    payout = cashier.cash_out("left", 0)
    return payout.due if payout else 0


def test_no_visit_is_paid_less_and_one_with_only_bankk_money_is_paid_the_same():
    chance, bankk_only = random.Random(1), 0
    for _ in range(5000):
        names = "own", "gift", "transferred", "put_in", "uncapped", "own_staked", "gift_staked"
        old = {name: chance.choice((0, 0, chance.randrange(900), chance.randrange(12_000))) for name in names}
        money = {"coin_value": chance.choice((25, 100)), "prize_cap": chance.choice((0, 50, 999)), "gift_pool": 200}
        pool, returned = (
            chance.choice((0, 12, 200)),
            (old["own_staked"] + old["gift_staked"]) * chance.randrange(9) // 2,
        )
        paid = upgraded_pay(old, money, pool, returned)
        assert paid >= max(released_pay(old, money, pool, returned, wins_own) for wins_own in (False, True)), old
        if not any(old[name] for name in ("own", "put_in", "uncapped", "own_staked")):
            assert paid == released_pay(old, money, pool, returned, wins_own=False), old
            bankk_only += 1
    assert bankk_only > 100
