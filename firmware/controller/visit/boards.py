"""The best scores as visitors see them: under Games, in attract mode, and to sign at the end of a visit."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from firmware.controller.context import Context, turn_page
from firmware.controller.game import Game
from firmware.controller.machine import ANY_FREE, Transition, TransitionTable
from firmware.controller.questions import Name
from firmware.controller.scores import BIGGEST_WINS, UNSIGNED, Board
from firmware.controller.states import GAMES, GOODBYE
from firmware.controller.view import Page
from firmware.controller.visit.leave import leave_row
from firmware.games.boards import Period, Place, Standing

SCORES = "scores"
LISTING = "Best scores", "Tonight, this week and of all time."


def all_boards(context: Context) -> list[Board]:
    return [*BIGGEST_WINS.values(), *(board for game in context.offered_games for board in game.boards())]


def _pages(context: Context, board: Board) -> list[Page]:
    tables = (context.saved.scores.table(board, period) for period in Period)
    return [Page(board.title, table=table) for table in tables if table]


def slides(context: Context, game: Game[Any] | None) -> Iterator[list[Page]]:
    """For each of a game's boards, or of the cabinet's own, the pages that take turns in attract mode."""
    return filter(None, (_pages(context, board) for board in (game.boards() if game else BIGGEST_WINS.values())))


def _page(context: Context) -> Page:
    pages = [page for board in all_boards(context) for page in _pages(context, board)]
    empty = Page(LISTING[0], ("Nobody is on the boards yet. Be the first!",))
    return pages[context.navigation.page_index % len(pages)] if pages else empty


def _unsigned(context: Context) -> Standing | None:
    """The proudest place that the visitor holds under no name. They may sign until the goodbye has gone."""
    scores, visit = context.saved.scores, context.cashier.visit.number
    if scores.visit != visit and (scores.visit != visit - 1 or context.state.visit != GOODBYE):
        return None
    standings = (
        scores.standing(board, Place("", scores.unsigned[board.id]), ignoring=UNSIGNED)
        for board in all_boards(context)
        if board.id in scores.unsigned
    )
    return min(filter(None, standings), key=lambda standing: standing.place, default=None)


def _sign_label(context: Context) -> str:
    standing = _unsigned(context)
    return f"You're number {standing.place}! Sign" if standing else ""


def _sign(context: Context) -> None:
    context.ask(Name("What's your name?"), UNSIGNED, partial(context.saved.scores.sign, boards=all_boards(context)))


# fmt: off
TABLE = TransitionTable[Context](
    {SCORES: _page},
    (
        Transition((GAMES,), SCORES, button=ANY_FREE, label=LISTING[0], targets=(SCORES,)),
        Transition((SCORES,), "previous", button=1, label="Previous", action=partial(turn_page, pages=-1)),
        Transition((SCORES,), "next", button=2, lever=True, label="Next", action=turn_page),
        Transition((SCORES,), "sign", button=3, label=_sign_label, action=_sign, offered=_unsigned),
        leave_row((SCORES,)),
        Transition((SCORES,), "back", button=6, label="Back", targets=(GAMES,)),
        Transition((GOODBYE,), "sign", button=6, instead_of="help", label=_sign_label, action=_sign,
                   offered=lambda c: c.config.screen.enabled and _unsigned(c)),
    ),
)
# fmt: on
