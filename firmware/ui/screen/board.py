"""Pages of words and tables, on a slate in a brass frame."""

import math
from itertools import zip_longest
from typing import NamedTuple

from pygame import Rect

from firmware.controller.view import Mood, Table
from firmware.ui.screen import showcase
from firmware.ui.screen.art import tokens
from firmware.ui.screen.layout import grid
from firmware.ui.screen.lettering import CENTRE, LEFT, RIGHT, Style, chopped, sizes_from, wrap
from firmware.ui.screen.palette import BRASS, CREAM, GOLD, RUBY, SLATE, Blend
from firmware.ui.screen.shaping import width
from firmware.ui.screen.sheet import Sheet
from firmware.ui.screen.typefaces import PLAIN

_ROOMY_SIZE = 36
_WRAPPING_SIZE = 32  # a table's cells wrap rather than shrink below this
_FEW_LINES = 5
# In ems:
_NARROWEST_COLUMN = 13
_LEADING = 1.2
_ROW = 1.36
_PARAGRAPH_GAP = 0.3
_CELL_MARGIN = 0.5
_STRIPE = ((255, 236, 190, 16),)


class _Plan(NamedTuple):
    """Where a page's words and stripes would go at one size of type."""

    texts: list[tuple[str, Rect, Style]]
    stripes: list[Rect]
    fits: bool


def page(sheet: Sheet, lines: tuple[str, ...], table: Table | None, mood: Mood) -> None:
    """Draws a page of words. One that says little leaves room for the signs on either side."""
    has_tiles = table is not None and table.tiles
    most_lines = _FEW_LINES if mood is Mood.TILT else _FEW_LINES - 1
    brief = mood is not Mood.SERVICE and not has_tiles and len(lines) <= most_lines
    whole = sheet.layout.board.inflate(0, -8)
    narrow = whole.inflate(-360, 0)
    roomy = brief and not sheet.layout.upright and _best_plan(lines, table, _inside(narrow), _ROOMY_SIZE).fits
    if roomy and mood is Mood.TILT:
        showcase.flank(sheet, "warning", "warning")
    elif roomy:
        showcase.flank(sheet)
    draw(sheet, narrow if roomy else whole, lines, table, RUBY if mood is Mood.TILT else BRASS)


def draw(sheet: Sheet, box: Rect, lines: tuple[str, ...] = (), table: Table | None = None, rim: Blend = BRASS) -> None:
    sheet.panel(box, SLATE, rim, edge=6, radius=20)
    for x in (box.left + 21, box.right - 21):
        for y in (box.top + 21, box.bottom - 21):
            sheet.put(tokens.screw(sheet.unit), (x, y))
    plan = _tiles(lines, table, _inside(box)) if table and table.tiles else _best_plan(lines, table, _inside(box))
    for stripe in plan.stripes:
        sheet.panel(stripe, _STRIPE, ((0, 0, 0, 0),), edge=1, radius=8)
    for text, place, style in plan.texts:
        sheet.write(text, place, style)


def _inside(box: Rect) -> Rect:
    return box.inflate(-60, -30)


def _tiles(lines: tuple[str, ...], table: Table, room: Rect) -> _Plan:
    """The words, and under them each value in large type below its name."""
    size = next((size for size in (36, 32, 29, 26) if _words_height(lines, room.width, size) < room.height / 4), 24)
    words = Rect(room.topleft, (room.width, _words_height(lines, room.width, size)))
    count = len(table.rows)
    most = 4 if room.width > 900 else 3 if count > 8 else 2
    across = math.ceil(count / math.ceil(count / most))
    tiles = grid(Rect(room.x, words.bottom + 8, room.w, room.h - words.h - 14), count, across, gap=8)
    texts = _words(lines, words, size, centred=True)
    for tile, (name, value) in zip(tiles, table.rows, strict=True):
        head = min(44, max(29, tile.height // 4))
        texts.append((name, Rect(tile.x + 6, tile.y + 1, tile.w - 12, head), Style(32, GOLD)))
        largest = 76 if _is_figure(value) and " " not in value else 46
        texts.append((value, Rect(tile.x + 6, tile.y + head, tile.w - 12, tile.h - head), Style(largest)))
    return _Plan(texts, tiles, fits=True)


def _best_plan(lines: tuple[str, ...], table: Table | None, room: Rect, smallest: int = 0) -> _Plan:
    """The largest type at which the words fit above the table or, failing that, beside it."""
    for size in (size for size in sizes_from(46) if size >= smallest):
        stacked = _stacked(lines, table, room, size)
        if stacked.fits:
            return stacked
        if lines and table and (beside := _side_by_side(lines, table, room, size)).fits:
            return beside
    # Too much to say: the last line that fits says so.
    texts = [text for text in stacked.texts if text[1].bottom <= room.bottom - size]
    more = ("…", Rect(room.left, room.bottom - size, room.width, size), Style(size))
    return _Plan([*texts, more], [stripe for stripe in stacked.stripes if room.contains(stripe)], fits=False)


def _stacked(lines: tuple[str, ...], table: Table | None, room: Rect, size: int) -> _Plan:
    words_height = _words_height(lines, room.width, size)
    table_height = sum(_row_heights(table, size, room.width)) if table else 0
    spare = room.height - words_height - table_height
    gap = max(size // 4, min(size, spare // 3)) if lines and table else 0
    top = room.top + max(0, (spare - gap) // 2)
    words = _words(lines, Rect(room.left, top, room.width, words_height), size, len(lines) <= _FEW_LINES)
    if table is None:
        return _Plan(words, [], spare >= 0)
    natural = sum(_natural_widths(table, size))
    box = Rect(0, top + words_height + gap, min(room.width, max(natural + 2 * size, 680)), table_height)
    box.centerx = room.centerx
    cells, stripes = _table(table, box, size)
    return _Plan(words + cells, stripes, spare >= gap and (natural <= room.width or size <= _WRAPPING_SIZE))


def _side_by_side(lines: tuple[str, ...], table: Table, room: Rect, size: int) -> _Plan:
    table_width = sum(_natural_widths(table, size)) + size
    right = Rect(0, 0, table_width, sum(_row_heights(table, size, table_width)))
    right.midright = room.midright
    across = room.width - right.width - size
    if across < _NARROWEST_COLUMN * size:
        return _Plan([], [], fits=False)
    left = Rect(0, 0, across, _words_height(lines, across, size))
    left.midleft = room.midleft
    cells, stripes = _table(table, right, size)
    return _Plan(_words(lines, left, size, False) + cells, stripes, max(left.h, right.h) <= room.height)


def _line_count(text: str, ems: float) -> int:
    return 1 if width(text, PLAIN) <= ems else sum(len(chopped(line, ems, PLAIN)) for line in wrap(text, ems))


def _paragraph_height(line: str, across: int, size: int) -> int:
    return int(_line_count(line, across / size) * size * _LEADING) + 1 if line else 0


def _words_height(lines: tuple[str, ...], across: int, size: int) -> int:
    gaps = max(0, len(lines) - 1) * int(size * _PARAGRAPH_GAP)
    return sum(_paragraph_height(line, across, size) for line in lines) + gaps


def _words(lines: tuple[str, ...], box: Rect, size: int, centred: bool) -> list[tuple[str, Rect, Style]]:
    widest = min(box.width, int(max((width(line, PLAIN) for line in lines), default=0) * size) + size)
    texts, top = [], box.top
    for line in lines:
        height = _paragraph_height(line, box.width, size)
        place = Rect(box.centerx - widest // 2, top, widest, height)
        texts.append((line, place, Style(size, CREAM, CENTRE if centred else LEFT)))
        top += height + int(size * _PARAGRAPH_GAP)
    return texts


def _rows(table: Table) -> tuple[tuple[str, ...], ...]:
    return (table.headings, *table.rows) if table.headings else table.rows


def _natural_widths(table: Table, size: int) -> list[int]:
    columns = zip_longest(*_rows(table), fillvalue="")
    return [int((max(width(cell, PLAIN) for cell in cells) + 2 * _CELL_MARGIN) * size) + 2 for cells in columns]


def _column_widths(table: Table, size: int, across: int) -> list[int]:
    """Shares a width among the columns. If it is too little, the widest columns give way."""
    natural = _natural_widths(table, size)
    if sum(natural) <= across:
        return [each * across // sum(natural) for each in natural]
    ordered = sorted(natural)
    widest = max((across - sum(ordered[:kept])) // (len(ordered) - kept) for kept in range(len(ordered)))
    return [min(each, widest) for each in natural]


def _row_heights(table: Table, size: int, across: int) -> list[int]:
    ems = [(each - 2 * int(size * _CELL_MARGIN)) / size for each in _column_widths(table, size, across)]
    return [int(size * (_ROW + _LEADING * (max(map(_line_count, row, ems)) - 1))) for row in _rows(table)]


def _table(table: Table, box: Rect, size: int) -> tuple[list[tuple[str, Rect, Style]], list[Rect]]:
    widths, heights = _column_widths(table, size, box.width), _row_heights(table, size, box.width)
    figures = [all(map(_is_figure, cells)) for cells in zip_longest(*table.rows, fillvalue="")]
    margin = int(size * _CELL_MARGIN)
    cells, stripes, first_row = [], [], 1 if table.headings else 0
    for at, (row, height) in enumerate(zip(_rows(table), heights, strict=True)):
        top = box.top + sum(heights[:at])
        is_heading = at < first_row
        if at % 2 == first_row:
            stripes.append(Rect(box.left, top, box.width, height))
        for column, cell in enumerate(row):
            place = Rect(box.left + sum(widths[:column]) + margin, top, widths[column] - 2 * margin, height)
            align = RIGHT if 0 < column < len(figures) and figures[column] else LEFT
            cells.append((cell, place, Style(size, GOLD if is_heading else CREAM, align)))
    return cells, stripes


def _is_figure(cell: str) -> bool:
    return not cell[:1].isalpha()
