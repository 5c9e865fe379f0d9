"""Puts a line of the log, which holds a code and figures, into words."""

from datetime import datetime
from typing import Any

from firmware.cabinet.saved import Entry
from firmware.money.ledger import Note
from firmware.text import printable
from firmware.words import settings
from firmware.words.devices import REASONS
from firmware.words.tilts import MEANINGS, trouble
from firmware.words.words import Words, phrase

# A fact fills the place of its name. One that ends in _cents is written as money, and one in _time as a time.
_BY_CODE = {
    "refill": phrase("{coins} put in the hopper."),
    "removal": phrase("{coins} taken out of the hopper."),
    "count": phrase("{coins} counted in the hopper: {more:+,} on the books."),
    "collection": phrase("Expected {expected_cents}, counted {counted_cents}: a difference of {difference_cents}."),
    "credit": phrase("The visitor was given {coins} of credit."),
    "correction": phrase("{in_tray} in the tray, {counted} counted out."),
    "handpay": phrase("{coins} paid by hand."),
    "unclaimed": phrase("A claim for {coins} was cancelled."),
    "still-owed": phrase("A debt of {coins} from the backup is still owed."),
    "doubt-lapsed": phrase("Nobody counted the tray of visit {visit}, with {coins} in doubt. It has left the list."),
    "hopper-test": phrase("The attendant asked the hopper for {coins}, as a test."),
    "period": phrase("The period meters were reset."),
    "name-removed": phrase("A name was removed from the best scores."),
    "boards": phrase("The attendant emptied the best scores ({period})."),
    "tournament": phrase(
        "A tournament began. Game: {game}. Stack: {stack_cents}. Rounds: {rounds}. Minutes: {minutes}."
    ),
    "tournament-over": phrase("The tournament ended. Entrants: {entrants}."),
    "key": phrase("The key was turned."),
    "pin": phrase("The right PIN was entered."),
    "new-pin": phrase("A new PIN was chosen."),
    "wrong-pin": phrase("A wrong PIN was tried, {tries} in a row."),
    "door-opened": phrase("The door was opened."),
    "door-shut": phrase("The door was shut."),
    "software": phrase("The program went from {before} to {after}."),
    "program-accepted": phrase("The attendant accepted the program {digest}."),
    "self-test": phrase("The random source passed ({rolls} rolls: chi-squared {chi_squared:.2f}, runs {runs:.2f})."),
    "self-test-failed": phrase(
        "The random source FAILED. A fair one does so 1 time in 500: repeat it "
        "({rolls} rolls: chi-squared {chi_squared:.2f}, runs {runs:.2f})."
    ),
    "clock-set": phrase("The menu set the clock from {before_time} to {after_time}."),
    "power": phrase("The attendant asked to switch off."),
    "restart": phrase("The attendant asked to restart."),
    "setup": phrase("The attendant started the set-up."),
    "export": phrase("A copy to a USB stick was asked for."),
    "restore": phrase("A restore was asked for."),
    "restored": phrase("The books were restored from {backup}."),
    "phone-paired": phrase("The phone {name} was paired."),
    "phone-revoked": phrase("The phone {name} was revoked."),
    "phone-order": phrase("That came from the phone {name}."),
}
_FOR_A_CLAIM = {
    "handpay": phrase("{coins} paid by hand for claim {claim}."),
    "unclaimed": phrase("Claim {claim}, for {coins}, was cancelled."),
}
_BY_KIND = {
    "start": phrase("The cabinet started."),
    "unclean": phrase(
        "The last run ended in a power cut or a crash. A coin that was falling just then is not credited."
    ),
    "leave": phrase("Visit {visit}: {balance_cents} came to {coins}."),
    "overrun": phrase("The hopper paid {coins} too many."),
}
_CLEARED_BY = {
    "itself": phrase("It mended itself."),
    "attendant": phrase("The attendant cleared it."),
    "payment": phrase("Nothing is left to pay by hand."),
}
_NAMES_NOT_AMOUNTS = ("claim", "number", "more")


def log_line(note: Note, words: Words) -> str:
    """Returns the note as a sentence. One that was stored as a sentence is shown as it is."""
    if note.text:
        return note.text
    match note.kind, note.code:
        case "tilt", code if code in MEANINGS:
            return trouble(code, words)
        case "cleared", _:
            return words.say(_CLEARED_BY[note.facts["by"]])
        case "doubt" | "device", _:
            return _filled(REASONS[note.facts["reason"]], note.coins, note.facts, words)
        case kind, _ if kind in _BY_KIND:
            return _filled(_BY_KIND[kind], note.coins, note.facts, words)
        case _, "undo":
            return words.say("Undone: {entry}", entry=_by_code(note.facts["entry"], note.coins, note.facts, words))
    return settings.log_line(words, note) or _by_code(note.code, note.coins, note.facts, words)


def entry_line(entry: Entry, words: Words, with_claim: bool = True) -> str:
    """Returns the line that an attendant's entry wrote in the log. A phone is never told a claim's number."""
    return _by_code(entry.kind, entry.coins, entry.facts if with_claim else entry.facts | {"claim": 0}, words)


def _by_code(code: str, coins: int, facts: dict[str, Any], words: Words) -> str:
    if code == "tournament":
        facts = facts | {"game": settings.label(words, facts["game"])}
    return _filled(_FOR_A_CLAIM[code] if facts.get("claim") else _BY_CODE[code], coins, facts, words)


def _filled(sentence: str, coins: int, facts: dict[str, Any], words: Words) -> str:
    written = {name: _written(name, fact, words) for name, fact in facts.items()}
    return words.say(sentence, **written, coins=words.coins(coins))


def _written(name: str, fact: Any, words: Words) -> object:
    if name == "difference_cents":
        return words.signed_money(fact)
    if name.endswith("_cents"):
        return words.money(fact)
    if name.endswith("_time"):
        return words.time(fact and datetime.fromisoformat(fact))
    if isinstance(fact, dict):
        return ", ".join(f"{key} ({printable(value)})" for key, value in fact.items())
    if isinstance(fact, str):
        return printable(fact) or words.say("none on record")
    return words.number(fact) if isinstance(fact, int) and name not in _NAMES_NOT_AMOUNTS else fact
