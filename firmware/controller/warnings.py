"""What the staff should know of, though it does not stop play."""

from collections.abc import Container

from firmware.cabinet.house_rules import HouseRules
from firmware.controller.context import Context
from firmware.controller.saved import Saved
from firmware.money.ledger import Count
from firmware.text import plural
from hal.events import Caution
from hal.interfaces import Ability


def warnings(context: Context) -> dict[str, str]:
    """In words, by code."""
    return warnings_of(context.saved, context.house_rules, context.cautions)


def warnings_of(saved: Saved, rules: HouseRules, cautions: Container[str] = ()) -> dict[str, str]:
    meters, config = saved.meters, rules.config
    found = {}
    filled = any(map(meters.total, (Count.COINS_REFILLED, Count.COINS_FOUND)))
    if filled and Ability.PAYS_COINS in config.abilities and meters.hopper_level <= config.hopper.low_coins:
        found["hopper-low"] = f"The hopper is low: {plural(meters.hopper_level, 'coin')} by the books."
    elif Caution.HOPPER_LOW in cautions:
        found["hopper-low"] = "The hopper's own sensor says that it is low."
    if Caution.COIN_VALUES in cautions:
        found["coin-values"] = "The acceptor refuses coins that have no value in acceptor.channel_values."
    for name, percent in sorted(rules.odd_returns.items(), key=lambda each: abs(each[1] - 90)):
        code, verdict = ("return-high", "loses money") if percent >= 100 else ("return-low", "is mean for cash")
        found[code] = f"{name} returns {percent:.1f}%, which {verdict}."
    if rules.held_back:
        found["settings-held"] = f"A change from the menu is not in force. {rules.held_back}"
    if saved.owner.program_changed:
        found["program-changed"] = "The program has changed without an upgrade. See System."
    return found
