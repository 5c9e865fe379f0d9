"""The words that the LED reels scroll. Where there is no screen, they are all that the cabinet can say."""

from firmware.controller.scenes import Dial, Payout
from firmware.controller.states import LOBBY
from firmware.controller.view import Bar, Mood, View
from firmware.text import printable
from firmware.ui.signals import signals_for
from firmware.ui.words import meter_readings, table_lines

PRINTED_LABELS = ("check", "transfer", "play", "leave")
"""The options that are written on the first four buttons, and so need no saying."""


def led_text(view: View, has_screen: bool) -> str:
    """Returns the words to scroll. What matters most comes first, since each press starts them again."""
    if view.mood is Mood.ATTRACT and view.state != LOBBY:
        parts = _attract(view, has_screen)
    elif has_screen or view.motion:
        parts = []
    else:
        parts = [view.notice, *_page(view)]
    return " · ".join(filter(None, map(printable, parts)))


def _attract(view: View, has_screen: bool) -> list[str]:
    bar = view.bar
    if has_screen:
        has_own_words = bar.name != Bar().name or bar.lines
        return [bar.name, *bar.lines] if has_own_words else []
    parts = [view.notice, bar.name, *bar.lines]
    if view.balances.game:
        parts += meter_readings(view.balances, view.words)
    if (first := view.keys[0]) and first.lit:
        parts.append(f"1 {first.label}")
    return parts


def _page(view: View) -> list[str]:
    page, scene = view.page, view.page.scene
    if isinstance(scene, Dial):
        return [scene.reading, page.title, *_keys(view), *page.lines]
    has_picture = signals_for(scene) is not None
    description = scene.describe(view.words) if scene and not has_picture else ()
    table = table_lines(page.table) if page.table and not page.table.options else []
    if view.mood is not Mood.VISIT:
        return [page.title, *description, *_keys(view), *page.lines, *table]
    if isinstance(scene, Payout):
        return [] if scene.owed else [*description, *page.lines]  # the count of coins to come stays in sight
    title = "" if has_picture or table else page.title
    return [title, *description, *table, *page.lines, *meter_readings(view.balances, view.words), *_keys(view)]


def _keys(view: View) -> list[str]:
    """Names each lit button that does not do what is printed on it, and the lever if no button does its work."""
    printed, lever = set(enumerate(PRINTED_LABELS, 1)), view.lever
    lit = [(number, key) for number, key in enumerate(view.keys, 1) if key and key.lit]
    keys = [f"{number} {key.label}" for number, key in lit if (number, key.id) not in printed]
    if lever and lever.lit and not {lever.id, "play"} & set(view.options):
        keys.append(view.words.say("Lever: {label}", label=lever.label))
    return keys
