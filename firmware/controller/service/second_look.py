"""Asks the attendant for a figure, and asks again if it looks like a slip."""

from collections.abc import Callable

from firmware.cabinet.commands import Command, is_far_from_books
from firmware.controller.dialogue import Dialogue
from firmware.controller.questions import Number
from firmware.controller.service.clerk import Clerk


def ask_figure(
    dialogue: Dialogue,
    clerk: Clerk,
    question: Number,
    command: Callable[[int], Command],
    start: int,
    large: int | None = None,
    unit: int = 1,
) -> None:
    """Gives the command for the figure dialled.

    A figure over `large` is asked about. Without `large` it is a count: `start` is what the books expect, one coin
    is `unit`, and a figure far from the books is asked about.
    """
    words = dialogue.words

    def check(figure: int) -> None:
        shown = question.show(figure, words)
        if large is not None and figure > large:
            doubt = words.say("{figure} is a lot. Is it right?", figure=shown)
        elif large is None and is_far_from_books(figure, start, unit):
            expected = question.show(start, words)
            doubt = words.say(
                "You counted {figure}, and the books have {books}. Is it right?", figure=shown, books=expected
            )
        else:
            clerk.give(command(figure))
            return
        clerk.confirm(words.say("Are you sure?"), (question.title, doubt), command(figure))

    dialogue.ask(question, start, check)
