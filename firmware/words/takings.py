"""The takings in words."""

from firmware.money.takings import Takings
from firmware.words.words import Words


def opening(takings: Takings, words: Words) -> str:
    """What an owner wants to know first."""
    if not takings.owed:
        return _this_week(takings, words)
    debts = words.say("It still owes visitors {amount}.", amount=amount(takings.owed, takings, words))
    return f"{_this_week(takings, words)} {debts}"


def _this_week(takings: Takings, words: Words) -> str:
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
