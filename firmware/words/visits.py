"""The names of a past visit's steps, and of the way that it ended."""

from firmware.money.records import Ending, StepKind, VisitStep
from firmware.words.words import Words, phrase

ENDINGS = {
    Ending.OPEN: phrase("in progress"),
    Ending.LEFT: phrase("pressed Leave"),
    Ending.IDLE: phrase("walked away"),
    Ending.ATTENDANT: phrase("ended by staff"),
    Ending.SETTINGS: phrase("ended by settings"),
    Ending.RESTORED: phrase("ended by a restore"),
    Ending.UNKNOWN: phrase("not recorded"),
}
_STEPS = {
    StepKind.COIN: phrase("Coin"),
    StepKind.CREDIT: phrase("Credit"),
    StepKind.CREDIT_UNDONE: phrase("Credit undone"),
    StepKind.TRANSFER: phrase("Transfer"),
    StepKind.ROUND: phrase("Round {number}"),
    StepKind.PRIZE: phrase("Free play ended"),
    StepKind.RESTORE: phrase("Restored"),
    StepKind.LEAVE: phrase("Leave"),
}


def ending_name(ending: Ending, words: Words) -> str:
    return words.say(ENDINGS[ending])


def step_name(step: VisitStep, words: Words) -> str:
    return words.say(_STEPS[step.kind], number=words.number(step.round))
