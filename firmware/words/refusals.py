"""Why the cabinet refused a command, and what to do instead."""

import msgspec

from firmware.cabinet.orders import Refusal, Why
from firmware.text import Sentence
from firmware.words import settings
from firmware.words.phone import page_trouble
from firmware.words.tilts import cure
from firmware.words.words import Words, phrase

_SENTENCES = {
    Why.NEEDS_KEY: phrase("Turn the key first."),
    Why.NOT_FROM_A_PHONE: phrase("That can only be done at the cabinet."),
    Why.OUT_OF_RANGE: phrase("Choose from {low} to {high}."),
    Why.HOPPER_RUNNING: phrase("Wait until the hopper has stopped."),
    Why.NO_HOPPER: phrase("Test coins come only from a hopper, under Tests."),
    Why.DOOR_SHUT: phrase("Open the door first: a test pays coins only while it is open."),
    Why.NO_STICK: phrase("Plug in a USB stick first."),
    Why.NOTHING_OWED: phrase("Nothing is owed."),
    Why.NOT_IN_DOUBT: phrase("That payout is not in doubt."),
    Why.ROUND_OPEN: phrase("A round is in progress. Let the visitor finish it or press Leave first."),
    Why.NO_HAPPY_HOUR: phrase("It changes nothing yet. Press What changes."),
    Why.NO_SUCH_GAME: phrase("That game is not on offer."),
    Why.TOURNAMENT_ON: phrase("A tournament is on already."),
    Why.NO_TOURNAMENT: phrase("No tournament is on."),
    Why.WEAK_PIN: phrase("That is too easy to guess. Use more than one button."),
    Why.NO_SUCH_ENTRY: phrase("That entry has been undone already, or is too old."),
    Why.COINS_HAVE_LEFT: phrase("Coins have been paid out since, so it cannot be undone."),
    Why.CREDIT_SPENT: phrase("That credit is in play or has been cashed out, so it cannot be undone."),
    Why.LATER_ENTRY: phrase("A later entry rests on this one. Undo that first."),
    Why.NOT_INVITED: phrase("That link or code is wrong, used or too old. Choose Pair a phone at the cabinet again."),
    Why.NO_SUCH_PHONE: phrase("That phone is not paired."),
    Why.STALE_PROPOSAL: phrase("That proposal has gone stale. Make it again."),
    Why.TOO_MANY_PROPOSALS: phrase("Too many proposals are waiting. Turn the key at the cabinet first."),
    Why.BOOKS_UNWRITABLE: phrase("The cabinet cannot write its books, so nothing was changed."),
}


def refusal_line(refusal: Refusal, words: Words) -> str:
    facts = refusal.facts
    match refusal.why:
        case Why.TILT_STANDS:
            return f"{words.say('Not yet.')} {cure(facts['code'], words)}"
        case Why.NO_PAGE:
            return page_trouble(facts["trouble"], words)
        case Why.BAD_SETTING:
            return settings.problem(words, facts["key"], msgspec.convert(facts["sentence"], Sentence))
    return words.say(_SENTENCES[refusal.why], **facts)
