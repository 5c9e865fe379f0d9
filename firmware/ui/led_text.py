"""The words that the LED reels scroll. Where there is no screen, they are all that the cabinet can say."""

from firmware.controller.scenes import Dial, Payout
from firmware.controller.view import Bar, Mood, View
from firmware.text import dollars, printable
from firmware.ui.signals import signals_for
from firmware.ui.words import leave_words, table_lines

PRINTED_LABELS = ("check", "transfer", "play", "leave")
"""The options that are written on the first four buttons, and so need no saying."""


def led_text(view: View, has_screen: bool) -> str:
    """What matters most comes first, since each press starts it again."""
    if view.mood is Mood.ATTRACT and has_screen:
        parts = [] if view.bar == Bar(logo=view.bar.logo) else [view.bar.name, *view.bar.lines]
    elif view.mood is Mood.ATTRACT:
        credit = _balances(view) if view.balances.game else []
        start = [f"{number} {key.label}" for number, key in enumerate(view.keys[:1], 1) if key and key.lit]
        parts = [view.notice, view.bar.name, *view.bar.lines, *credit, *start]
    elif has_screen or view.motion:
        parts = []
    else:
        parts = [view.notice, *_page(view)]
    return " · ".join(filter(None, map(printable, parts)))


def _page(view: View) -> list[str]:
    page, scene = view.page, view.page.scene
    table = table_lines(page.table) if page.table and not page.table.options else []
    if isinstance(scene, Dial):
        return [scene.reading, page.title, *_keys(view), *page.lines]
    words = scene.describe(view.words) if scene and not signals_for(scene) else ()
    if view.mood is not Mood.VISIT:
        return [page.title, *words, *_keys(view), *page.lines, *table]
    if isinstance(scene, Payout):
        return [] if scene.owed else [*words, *page.lines]  # the count of coins to come stays in sight
    title = "" if signals_for(scene) or table else page.title
    return [title, *words, *table, *page.lines, *_balances(view), *_keys(view)]


def _balances(view: View) -> list[str]:
    return [f"Game {dollars(view.balances.game)}", leave_words(view.balances)] if view.balances.known else []


def _keys(view: View) -> list[str]:
    printed = set(enumerate(PRINTED_LABELS, 1))
    lit = [(number, key) for number, key in enumerate(view.keys, 1) if key and key.lit]
    keys = [f"{number} {key.label}" for number, key in lit if (number, key.id) not in printed]
    lever = view.lever if view.lever and view.lever.lit and view.lever.id not in view.options else None
    return [*keys, f"Lever: {lever.label}"] if lever else keys
