"""Questions that any panel may ask of the cabinet. The answers are facts, and asking changes nothing."""

from collections.abc import Container
from typing import Any

from msgspec import Struct

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import FirstDayStep
from firmware.cabinet.house_rules import HouseRules
from firmware.cabinet.saved import Saved
from firmware.money.ledger import Count
from firmware.money.records import Method
from hal.events import Caution
from hal.interfaces import Ability

Warnings = dict[str, dict[str, Any]]
"""What the staff should know of, though it does not stop play: each warning's facts, by its code."""


class Tonight(Struct, frozen=True):
    """The figures since the cash box was last emptied, and what needs doing."""

    coins_in: int
    coins_out: int  # by the hopper and by hand, tests included
    test_coins_out: int
    given_away: int
    in_doubt: int
    tilt_count: int
    has_hopper: bool
    hopper_level: int | None  # None until a refill or a count has been recorded
    tilts: tuple[str, ...]
    warnings: Warnings
    doubtful_payouts: int
    lapsed_doubts: int
    claims: int
    first_day_is_open: bool = False  # it has been begun, and not finished


def tonight(cabinet: Cabinet) -> Tonight:
    meters = cabinet.ledger.meters
    since = meters.since_collection
    paid = since(Count.COINS_OUT) - since(Count.COINS_SHORT) + since(Count.COINS_HANDPAID)
    return Tonight(
        coins_in=since(Count.COINS_IN),
        coins_out=paid + since(Count.TEST_COINS_OUT),
        test_coins_out=since(Count.TEST_COINS_OUT),
        given_away=since(Count.GIFT_COINS),
        in_doubt=since(Count.COINS_IN_DOUBT),
        tilt_count=since(Count.TILTS),
        has_hopper=Ability.PAYS_COINS in cabinet.config.abilities,
        hopper_level=meters.hopper_level if meters.has_hopper_level and meters.hopper_level >= 0 else None,
        tilts=tuple(cabinet.tilts.codes),
        warnings=warnings(cabinet),
        doubtful_payouts=len(cabinet.payouts.doubtful),
        lapsed_doubts=since(Count.DOUBTS_LAPSED),
        claims=len(cabinet.payouts.book.owing(Method.CLAIM)),
        first_day_is_open=cabinet.saved.owner.first_day not in (None, FirstDayStep.DONE),
    )


def warnings(cabinet: Cabinet) -> Warnings:
    return warnings_of(cabinet.saved, cabinet.house_rules, cabinet.cautions)


def warnings_of(saved: Saved, rules: HouseRules, cautions: Container[str] = ()) -> Warnings:
    """Returns the warnings of a cabinet that need not be running."""
    meters, config = saved.meters, rules.config
    found: Warnings = {}
    if held := sum(each.method is Method.HELD and each.owed > 0 for each in saved.accounts.payouts):
        found["debts-held"] = {"debts": held}
    has_level = Ability.PAYS_COINS in config.abilities and meters.has_hopper_level
    if has_level and meters.hopper_level <= config.hopper.low_coins:
        found["hopper-low"] = {"coins": meters.hopper_level}
    elif Caution.HOPPER_LOW in cautions:
        found["hopper-low"] = {}
    if Caution.COIN_VALUES in cautions:
        found["coin-values"] = {}
    # The oddest of each kind comes last, and so is the one that stays.
    for name, percent in sorted(rules.odd_returns.items(), key=lambda each: abs(each[1] - 90)):
        found["return-high" if percent >= 100 else "return-low"] = {"game": name, "percent": percent}
    if problem := rules.held_back:
        found["settings-held"] = {"key": problem.key, "sentence": problem.sentence}
    if saved.backups.is_stale:
        found["backup-stale"] = {"failing": saved.backups.failing}
    if saved.owner.program_changed:
        found["program-changed"] = {}
    return found
