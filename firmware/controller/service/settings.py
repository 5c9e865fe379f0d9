"""The settings on the buttons, and the happy hour. The pages are drawn from the settings' own types."""

from collections.abc import Iterator
from functools import partial

from firmware.cabinet.effects import compare, form_of
from firmware.config.changes import (
    Entry,
    changeable,
    changeable_entries,
    entries,
    happy_hour_changes,
    same_value,
    text_of,
    toml_item,
)
from firmware.config.schema import Config
from firmware.config.stack import FIXED_IN_HAPPY_HOUR
from firmware.controller.context import Browsing, Context, turn_page
from firmware.controller.machine import ANY_FREE, Transition, TransitionTable
from firmware.controller.questions import Answer
from firmware.controller.service.effects import confirm_changes
from firmware.controller.service.setting_dials import Dial
from firmware.controller.states import SERVICE
from firmware.controller.view import Page, Table
from firmware.words import Words, phrase
from firmware.words import settings as setting_words

SETTINGS, CHANGED, HAPPY_HOUR = "service.settings", "service.changed", "service.happy-hour"
PER_PAGE = 4


def dialable(context: Context) -> dict[str, Entry]:
    """Returns the settings that the pages show: the usual ones, or the happy hour's."""
    browsing, rules = context.browsing, context.house_rules
    if browsing.listed[0] is not rules.usual:  # every label of every view asks
        config = rules.in_happy_hour if browsing.happy_hour else rules.usual
        browsing.listed = rules.usual, _list(config, browsing.happy_hour, context.words)
    return browsing.listed[1]


def _list(config: Config, happy_hour: bool, words: Words) -> dict[str, Entry]:
    fixed = FIXED_IN_HAPPY_HOUR if happy_hour else ()
    found = (entry for entry in changeable_entries(config) if not entry.key.startswith(fixed))
    return {entry.key: entry for entry in found if Dial(entry, config, words).questions}


def items(context: Context) -> list[str]:
    """The keys and groups of keys within the group that is open."""
    path = context.browsing.path
    prefix, order = f"{path}." if path else "", [each.partition(".")[0] for each in changeable(context.config)]
    inside = (key.removeprefix(prefix) for key in dialable(context) if key.startswith(prefix))
    names = list(dict.fromkeys(key.partition(".")[0] for key in inside))
    return [prefix + name for name in (names if path else sorted(names, key=order.index))]


def _page_of(keys: list[str], context: Context) -> list[str]:
    starts = range(0, len(keys) or 1, PER_PAGE)
    first = starts[context.navigation.page_index % len(starts)]
    return keys[first : first + PER_PAGE]


def on_page(context: Context) -> list[str]:
    changed = context.state.service == CHANGED
    return _page_of(list(context.house_rules.changes) if changed else items(context), context)


def _item(place: int, context: Context) -> str:
    return "".join(on_page(context)[place : place + 1])


def _item_label(place: int, context: Context) -> str:
    return setting_words.label(context.words, _item(place, context))


def _settings_page(context: Context) -> Page:
    browsing, rules, settings, words = context.browsing, context.house_rules, dialable(context), context.words
    changes = happy_hour_changes(rules.usual) if browsing.happy_hour else rules.changes

    def rows() -> Iterator[tuple[str, ...]]:
        for key in on_page(context):
            entry = settings.get(key) or settings.get(f"{key}.enabled")
            changed = any(f"{each}.".startswith(f"{key}.") for each in changes)
            value = setting_words.value(words, entry.text, form_of(entry))[:30] if entry else "..."
            yield setting_words.label(words, key), value, words.say("changed") if changed else ""

    title = rules.usual.happy_hour.name if browsing.happy_hour else words.say("Settings")
    place = ", ".join(setting_words.label(words, name) for name in browsing.path.split("."))
    return Page(f"{title}: {place}" if place else title, table=Table(tuple(rows())))


def _open(place: int, context: Context) -> None:
    key = _item(place, context)
    if entry := dialable(context).get(key):
        _ask(context, entry, [])
    else:
        context.browsing.path, context.navigation.page_index = key, 0


def _ask(context: Context, entry: Entry, given: list[Answer]) -> None:
    dial, usual = Dial(entry, context.config, context.words), context.house_rules.usual
    if len(given) < len(dial.questions):
        start = dial.answers(entry.value)[len(given)]
        context.ask(dial.questions[len(given)], start, lambda answer: _ask(context, entry, [*given, answer]))
        return
    text = dial.dialled(given)
    if text == entry.text:
        context.presentation.notice = context.words.say("Nothing was changed.")
    elif context.browsing.happy_hour:
        changes = happy_hour_changes(usual) | {entry.key: text}
        lines = [f"{key}={value}" for key, value in changes.items() if not same_value(value, text_of(usual, key))]
        _set_happy_hour(context, lines)
    else:
        confirm_changes(context, context.words.say("Change it?"), {entry.key: text}, "menu")


def _set_happy_hour(context: Context, lines: list[str]) -> None:
    title = context.words.say("In {name}", name=context.house_rules.usual.happy_hour.name)
    confirm_changes(context, title, {"happy_hour.changes": toml_item(lines).as_string()}, "menu")


def _browse(context: Context, path: str = "", happy_hour: bool = False) -> None:
    context.browsing = Browsing(path, path, happy_hour)


def _up(context: Context) -> str:
    browsing = context.browsing
    if browsing.path == browsing.top:
        return HAPPY_HOUR if browsing.happy_hour or browsing.top else SERVICE
    browsing.path = browsing.path.rpartition(".")[0]
    return SETTINGS


def _changed_page(context: Context) -> Page:
    rules, words = context.house_rules, context.words
    title = words.say("Changed settings")
    rows = tuple((key, text_of(rules.file, key)[:30], rules.changes[key][:30]) for key in on_page(context))
    if not rows:
        return Page(title, (words.say("Every setting is as the file has it."),))
    line = words.say("Choose one to put it back.")
    if problem := rules.held_back:
        line = setting_words.problem(words, problem.key, problem.sentence)
    return Page(title, (line,), Table(rows, (words.say("Setting"), words.say("The file"), words.say("The menu"))))


def _put_back(place: int | None, context: Context) -> None:
    rules = context.house_rules
    keys = list(rules.changes) if place is None else [_item(place, context)]
    confirm_changes(context, context.words.say("Put back?"), rules.put_back(keys), "menu")


def _happy_page(context: Context) -> Page:
    rules, state, words = context.house_rules, context.saved.owner, context.words
    status = words.say("It is on.") if state.happy else words.say("It is off.")
    if state.happy and state.happy_minutes:
        status = words.plural("On, with {n} minute left.", "On, with {n} minutes left.", state.happy_minutes)
    rows = tuple(setting_words.row(words, each) for each in compare(rules.usual, rules.in_happy_hour)[:PER_PAGE])
    table = Table(rows, (words.say("Setting"), words.say("Usually"), words.say("Then"))) if rows else None
    return Page(rules.usual.happy_hour.name, (f"{status} {_timetable(context)}",), table)


def _timetable(context: Context) -> str:
    happy_hour, words = context.house_rules.usual.happy_hour, context.words
    days = [setting_words.label(words, entry.key) for entry in entries(happy_hour.days) if entry.value]
    if not days:
        return words.say("It has no timetable.")
    if context.host.local_time() is None:
        return words.say("The clock is not set, so it does not start by itself.")
    return words.plural(
        "{days} at {time}, for {n} minute.",
        "{days} at {time}, for {n} minutes.",
        happy_hour.minutes,
        days=", ".join(days),
        time=f"{happy_hour.start_hour:02}:{happy_hour.start_minute:02}",
    )


def _switch_label(context: Context) -> str:
    return context.words.say("Stop") if context.saved.owner.happy else context.words.say("Start now")


def _switch_happy_hour(context: Context) -> None:
    context.house_rules.switch_happy_hour(not context.saved.owner.happy, context.host.local_time())


def _refuse_start(context: Context) -> str:
    rules, words = context.house_rules, context.words
    if context.saved.owner.happy:
        return ""
    if not rules.usual.happy_hour.changes:
        return words.say("It changes nothing yet. Press What changes.")
    problem = rules.problem({})
    return setting_words.problem(words, problem.key, problem.sentence) if problem else ""


# fmt: off
TABLE = TransitionTable[Context](
    {SETTINGS: _settings_page, CHANGED: _changed_page, HAPPY_HOUR: _happy_page},
    (
        Transition((SERVICE,), "settings", button=ANY_FREE, label=phrase("Settings"), action=_browse,
                   targets=(SETTINGS,)),
        Transition((SERVICE,), "happy-hour", button=ANY_FREE, label=phrase("Happy hour"), targets=(HAPPY_HOUR,)),
        *(Transition((screen,), f"item-{place + 1}", button=place + 1, label=partial(_item_label, place),
                     action=partial(action, place), offered=partial(_item, place))
          for screen, action in ((SETTINGS, _open), (CHANGED, _put_back)) for place in range(PER_PAGE)),
        Transition((SETTINGS,), "next", button=5, label=phrase("Next page"), action=turn_page,
                   offered=lambda c: len(items(c)) > PER_PAGE),
        Transition((CHANGED,), "next", button=5, label=phrase("Next page"), action=turn_page,
                   offered=lambda c: len(c.house_rules.changes) > PER_PAGE),
        Transition((CHANGED,), "all", lever=True, label=phrase("Put all back"), action=partial(_put_back, None),
                   offered=lambda c: len(c.house_rules.changes) > 1),
        Transition((SETTINGS,), "back", button=6, label=phrase("Back"), action=_up,
                   targets=(SETTINGS, SERVICE, HAPPY_HOUR)),
        Transition((HAPPY_HOUR,), "switch", button=1, label=_switch_label,
                   action=_switch_happy_hour, refusal=_refuse_start),
        Transition((HAPPY_HOUR,), "changes", button=2, label=phrase("What changes"),
                   action=partial(_browse, happy_hour=True), targets=(SETTINGS,)),
        Transition((HAPPY_HOUR,), "timetable", button=3, label=phrase("Name and timetable"),
                   action=partial(_browse, path="happy_hour"), targets=(SETTINGS,)),
        Transition((HAPPY_HOUR,), "clear", button=4, label=phrase("Clear its changes"),
                   action=lambda c: _set_happy_hour(c, []), offered=lambda c: c.house_rules.usual.happy_hour.changes),
        Transition((CHANGED, HAPPY_HOUR), "back", button=6, label=phrase("Back"), targets=(SERVICE,)),
    ),
)
# fmt: on
