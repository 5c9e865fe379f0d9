"""The warnings, and the other things that need doing."""

from collections.abc import Iterator
from typing import Any

import msgspec

from firmware.cabinet.status import Tonight
from firmware.text import Sentence
from firmware.words import settings
from firmware.words.words import Words


def warning_line(code: str, facts: dict[str, Any], words: Words) -> str:
    match code:
        case "debts-held":
            return words.plural(
                "{n} debt from the backup is held. Say if it was paid: Coins, Hand pay.",
                "{n} debts from the backup are held. Say if they were paid: Coins, Hand pay.",
                facts["debts"],
            )
        case "hopper-low" if facts:
            return words.say("The hopper is low: {coins} by the books.", coins=words.coins(facts["coins"]))
        case "hopper-low":
            return words.say("The hopper's own sensor says that it is low.")
        case "coin-values":
            return words.say("The acceptor refuses coins that have no value in acceptor.channel_values.")
        case "return-high":
            return words.say("{game} returns {percent}, which loses money.", **_game_return(facts, words))
        case "return-low":
            return words.say("{game} returns {percent}, which is mean for cash.", **_game_return(facts, words))
        case "settings-held":
            problem = settings.problem(words, facts["key"], msgspec.convert(facts["sentence"], Sentence))
            return f"{words.say('A change from the menu is not in force.')} {problem}"
        case "backup-stale" if facts["failing"]:
            return words.say("Backups are failing. Copy to a stick now, and think of a new card.")
        case "backup-stale":
            return words.say("No backup has left the card for a week. Copy to a stick or a phone.")
        case "program-changed":
            return words.say("The program has changed without an upgrade. See System.")
    raise KeyError(code)


def chores(tonight: Tonight, words: Words) -> Iterator[str]:
    """Says what needs doing, the most pressing first."""
    if tonight.tilts:
        yield words.say("Tilts to clear on the way out: {codes}.", codes=", ".join(tonight.tilts))
    if tonight.doubtful_payouts:
        yield words.plural(
            "{n} payout in doubt: correct the count under Coins.",
            "{n} payouts in doubt: correct the count under Coins.",
            tonight.doubtful_payouts,
        )
    if tonight.test_coins_out:
        yield words.say("Hopper tests have paid out {coins}.", coins=words.coins(tonight.test_coins_out))
    yield from (warning_line(code, facts, words) for code, facts in tonight.warnings.items())
    if tonight.claims:
        yield words.plural(
            "{n} claim waiting: see Hand pay under Coins.",
            "{n} claims waiting: see Hand pay under Coins.",
            tonight.claims,
        )
    if tonight.lapsed_doubts:
        yield words.plural(
            "{n} old payout in doubt was never counted. The log names it.",
            "{n} old payouts in doubt were never counted. The log names them.",
            tonight.lapsed_doubts,
        )
    if tonight.first_day_is_open:
        yield words.say("The first day is not finished. Go on under First day.")
    if tonight.has_hopper and tonight.hopper_level is None:
        yield words.say("Record the hopper's refill, or count it, under Coins.")


def _game_return(facts: dict[str, Any], words: Words) -> dict[str, str]:
    return {"game": settings.game_form(words, facts["game"]), "percent": words.percent(facts["percent"], 1)}
