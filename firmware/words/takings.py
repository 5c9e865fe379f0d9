"""The takings in words."""

from firmware.money.takings import Takings
from firmware.words.words import Words


def opening(takings: Takings, words: Words) -> str:
    """The sentence that an owner wants first."""
    week = takings.this_week
    if not (week.taken or week.paid):
        return words.say("This week the cabinet has taken nothing and paid nothing.")
    shown = amount(abs(week.kept), takings, words)
    if week.kept < 0:
        return words.say("This week the cabinet paid out {amount} more than it took.", amount=shown)
    return words.say("This week the cabinet kept {amount}.", amount=shown)


def amount(figure: int, takings: Takings, words: Words) -> str:
    """Writes one of the takings' amounts, as money or as coins."""
    return words.money(figure) if takings.cash else words.coins(figure)
