"""Draws the art ahead of need, a piece in each idle frame, so that nothing stutters the first time."""

import string
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from firmware.controller.view import Key, Mood, Motion, Page
from firmware.ui.registry import declared
from firmware.ui.screen import board
from firmware.ui.screen.art import tokens
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.lettering import sizes_from
from firmware.ui.screen.shaping import render, width
from firmware.ui.screen.typefaces import PLAIN, SCRIPT

_CHARACTERS = string.ascii_letters + string.digits + "$%+-.,:?()'"


def warm_up(first: Canvas, pages: Iterable[Page], compose: Callable[[Canvas], None]) -> Iterator[object]:
    """Draws those pages and the games' art. All that it makes is thrown away, and stays in the caches."""
    visit = replace(first.view, mood=Mood.VISIT, notice="")
    for face, size in ((SCRIPT, 46), *((PLAIN, size) for size in sizes_from(46))):
        yield width(_CHARACTERS, face), render(_CHARACTERS, face, int(size * first.unit))
    for mood in (Mood.SERVICE, Mood.VISIT):  # the whole board, and the narrow one
        board.page(Canvas(first.size, visit, 0, None), (), None, mood)
    for page in pages:
        shown = replace(visit, page=page, keys=_keys_for(page, len(visit.keys)))
        for motion in (None, Motion(0, 1)) if page.scene else (None,):
            canvas = Canvas(first.size, replace(shown, motion=motion), 0.5, None)
            compose(canvas)
            yield canvas
    for turn in range(tokens.TURNS):
        yield from (tokens.coin(first.unit * zoom, turn) for zoom in (1, 1.3))
        yield from (tokens.confetti(first.unit, turn, kind) for kind in range(tokens.CONFETTI_KINDS))
    for look in declared("look").values():
        yield from look.art(first.layout)


def _keys_for(page: Page, count: int) -> tuple[Key, ...]:
    """Returns lit keys, with the ids that the first page of a list of games would have."""
    games = page.table.options[: count - 3] if page.table else ()
    return tuple(Key(name, "", lit=True) for name in (*games, *["more"] * (count - len(games))))
