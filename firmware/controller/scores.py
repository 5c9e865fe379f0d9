"""A board of best scores, as a table."""

from firmware.cabinet.scores import UNSIGNED, Board, Scores
from firmware.controller.view import Table
from firmware.games.boards import Period
from firmware.words import Words, phrase

_PERIODS = {Period.TONIGHT: phrase("Tonight"), Period.WEEK: phrase("Week"), Period.ALL_TIME: phrase("All time")}


def score_table(scores: Scores, board: Board, period: Period, words: Words) -> Table | None:
    """Returns None while nobody is on the board."""
    rows = []
    for number, place in enumerate(scores.boards.top(board.id, period)[: board.places], 1):
        name = words.say("Someone") if place.name == UNSIGNED else place.name
        rows.append((str(number), name, words.short_money(place.score) if board.money else str(place.score)))
    return Table(tuple(rows), ("", words.say(_PERIODS[period]), words.say(board.heading))) if rows else None
