"""Settings as people read them: their names, values and meanings, their mistakes, and what a change would do."""

import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import Any

from babel import Locale

from firmware.cabinet.effects import (
    LOWEST_CASH_RETURN,
    Difference,
    Effect,
    Form,
    FreePlayBudget,
    GameOff,
    GameReturn,
    NightCost,
)
from firmware.config.changes import HIDDEN, changeable_entries
from firmware.config.parsing import default_text, parse_value
from firmware.config.schema import LANGUAGES, Config, game_sections
from firmware.config.values import literals
from firmware.money.forecast import Forecast
from firmware.money.ledger import Note
from firmware.text import Sentence, printable
from firmware.words.words import Words, phrase

LONGEST_VALUE = 40
_LONGEST_SINGLE = 1100  # no setting's text is longer, and Python will not write out an endless number

_CHANGED_BY = {
    "menu": phrase("{key}: {before} to {after}, from the menu."),
    "file": phrase("{key}: {before} to {after}, from the file."),
    "setup": phrase("{key}: {before} to {after}, from the set-up."),
    "file-over-menu": phrase("{key}: {before} to {after}, from the file, over the menu."),
    "option": phrase("{key}: {before} to {after}, from --set."),
    "stick": phrase("{key}: {before} to {after}, from a stick."),
    "first-day": phrase("{key}: {before} to {after}, from the first day."),
    "phone": phrase("{key}: {before} to {after}, from a phone."),
}
_CHANGED_BY_OTHER = phrase("{key}: {before} to {after}, from {source}.")


def label(words: Words, key: str) -> str:
    """Names a setting or a table by the last part of its key: "Prize cap"."""
    return words.say(_english_label(key.rpartition(".")[2]))


def long_label(words: Words, key: str) -> str:
    """Names a setting with the tables that hold it: "Slots: Triple", or "Blackjack: Classic: Decks"."""
    section, *names = key.split(".")
    if len(names) > 2:
        del names[0]  # such as "variants", which says nothing
    return ": ".join(label(words, name) for name in (section, *names))


def meaning(words: Words, key: str) -> str:
    """Explains a setting, by its comment in the shipped file. Tables of the same kind share their comments."""
    parts = key.split(".")
    return words.say(_meanings().get((parts[0], parts[-1]), ""))


def value(words: Words, text: str, form: Form) -> str:
    """Writes a value, given as TOML, for a screen."""
    if text == HIDDEN:
        return words.say("hidden")
    if len(text) > _LONGEST_SINGLE:
        return printable(text)
    written = parse_value(text)
    if isinstance(written, list) and len(written) == 2 and all(isinstance(end, int | Decimal) for end in written):
        least, most = (_single(words, end, form) for end in written)
        return words.say("{least} to {most}", least=least, most=most)
    return printable(text if isinstance(written, list | dict) else _single(words, written, form))


def row(words: Words, difference: Difference) -> tuple[str, str, str]:
    """Writes the setting's name, the old value and the new."""
    before, after = (value(words, text, difference.form) for text in (difference.before, difference.after))
    return long_label(words, difference.key), before[:LONGEST_VALUE], after[:LONGEST_VALUE]


def problem(words: Words, key: str, sentence: Sentence) -> str:
    """Words a SettingError."""
    return f"{key}: {_said(words, sentence)}" if key else _said(words, sentence)


def effect(words: Words, fact: Effect) -> str:
    match fact:
        case GameOff(game):
            return words.say("{game} is not offered.", game=label(words, game))
        case GameReturn(mean_for_cash=True):
            warning = words.say("Under {percent} is mean for cash.", percent=words.percent(LOWEST_CASH_RETURN))
            return f"{_game_return(words, fact)} {warning}"
        case GameReturn():
            return _game_return(words, fact)
        case NightCost(before, after):
            return words.say(
                "A night's takings: {takings} (now {takings_now}). One night in 100 loses {loss} (now {loss_now}).",
                takings=words.coins(round(after.takings_coins)),
                takings_now=words.number(round(before.takings_coins)),
                loss=words.number(after.bad_night_coins),
                loss_now=words.number(before.bad_night_coins),
            )
        case FreePlayBudget(coins=None):
            return words.say("Nothing limits what free play can win in a night.")
        case FreePlayBudget(coins, hours):
            return words.plural(
                "Free play can win at most {n} coin in a night of {hours} hours.",
                "Free play can win at most {n} coins in a night of {hours} hours.",
                coins or 0,
                hours=hours,
            )


def game_form(words: Words, name: str) -> str:
    """Translates the name of a row of the odds sheet, such as "Reels: moon"."""
    return ": ".join(map(words.say, name.split(": ")))


def bad_night(words: Words, night: Forecast) -> str:
    loss = words.say("By simulation, one night in 100 loses {coins}.", coins=words.coins(night.bad_night_coins))
    return f"{loss} {hopper_needed(words, night.hopper_needed_coins)}"


def hopper_needed(words: Words, coins: int) -> str:
    return words.say("A hopper of {coins} lasts 99 nights in 100.", coins=words.coins(coins))


def coin_games(words: Words, config: Config, night: Forecast) -> tuple[tuple[str, str], ...]:
    """Names each game that is on, and says how much of it coin play offers."""
    rows = []
    for key in (game.key for game in game_sections(type(config)) if game.of(config).enabled):
        offer, text = night.coin_games.get(key), words.say("not for coins")
        if offer:
            text = words.say("bets up to {stake}", stake=words.short_money(offer.largest_stake))
        name = label(words, key)
        rows.append((words.say("{game}, with a jackpot", game=name) if offer and offer.jackpot else name, text))
    return tuple(rows)


def language_name(code: str) -> str:
    """Names a language in that language."""
    return (Locale.parse(code).get_language_name() or code).capitalize()


def log_line(words: Words, note: Note) -> str:
    """Words a line that the house rules or the timekeeper wrote in the log. It is empty for any other."""
    match note.code, note.facts:
        case "setting", {"key": key, "before": before, "after": after, "source": source}:
            before, after = (text or words.say("none") for text in (before, after))
            sentence = _CHANGED_BY.get(source, _CHANGED_BY_OTHER)
            return words.say(sentence, key=key, before=before, after=after, source=source)
        case "happy-hour-began", {"name": name, "changes": changes}:
            return words.say("{name} began: {changes}.", name=words.say(name), changes=", ".join(changes))
        case "happy-hour-ended", {"name": name}:
            return words.say("{name} ended.", name=words.say(name))
        case "clock-moved", {"before": before, "after": after}:
            before, after = (words.time(time and datetime.fromisoformat(time)) for time in (before, after))
            return words.say("The clock went from {before} to {after}.", before=before, after=after)
    return ""


def phrases(config: Config) -> Iterator[str]:
    """Yields what the catalogue must hold for the settings that the cabinet shows: names, meanings and choices."""
    for entry in changeable_entries(config):
        yield from map(_english_label, entry.key.split("."))
        yield from filter(None, [meaning(Words(), entry.key)])
        yield from (word for word in literals(entry.hint) if isinstance(word, str) and word not in LANGUAGES)


def _english_label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _single(words: Words, written: Any, form: Form) -> str:
    if isinstance(written, bool):
        return words.say("on") if written else words.say("off")
    if isinstance(written, int | Decimal) and abs(Decimal(written).adjusted()) < 18 and Decimal(written).is_finite():
        if form == "amount":
            return words.short_money(int(written * 100))
        return words.number(float(written), len(f"{Decimal(written).normalize():f}".partition(".")[2]))
    return words.say(str(written)) if form == "choice" else str(written)


def _said(words: Words, sentence: Sentence) -> str:
    facts = {name: _said(words, fact) if isinstance(fact, Sentence) else fact for name, fact in sentence.facts.items()}
    return words.say(sentence.template, **facts)


def _game_return(words: Words, fact: GameReturn) -> str:
    name = game_form(words, fact.name)
    if fact.percent is None:
        return words.say("The return of {game} is being worked out.", game=name)
    return words.say("{game} returns {percent}.", game=name, percent=words.percent(fact.percent))


@cache
def _meanings() -> dict[tuple[str, str], str]:
    found: dict[tuple[str, str], str] = {}
    section = ""
    for line in default_text().splitlines():
        if header := re.match(r"\[(\w+)", line):
            section = header[1]
        elif setting := re.match(r"(\w+) = .*? # (.)(.*)", line):
            found.setdefault((section, setting[1]), f"{setting[2].upper()}{setting[3].rstrip('. ')}.")
    return found
