"""Settings as a form's fields, and what was typed into them as changes."""

from collections.abc import Mapping

from msgspec import inspect as kinds

from firmware.cabinet.effects import Difference
from firmware.config.changes import Entry, as_toml, changeable, changeable_entries, options, same_value
from firmware.config.parsing import parse_value
from firmware.config.schema import Config
from firmware.config.values import arguments, is_secret, kind_of, read
from firmware.errors import MoesError
from firmware.phone.protocol import Field
from firmware.words import Words
from firmware.words import settings as wording

# The logo has a form of its own. A page that is turned off from a phone could not be turned on from one.
_LEFT_OUT = ("bar.logo", "phone.enabled")


def fields(config: Config, words: Words) -> list[Field]:
    """The games come first, and the devices last."""
    sections = [key.partition(".")[0] for key in changeable(config)]
    entries = sorted(_entries(config).values(), key=lambda entry: sections.index(entry.key.partition(".")[0]))
    return [_field(entry, config, words) for entry in entries]


def typed_changes(typed: Mapping[str, str], config: Config) -> dict[str, str]:
    """The values that differ from the settings, as TOML. Raises SettingError for one that will not do."""
    entries, changes = _entries(config), {}
    for key, text in typed.items():
        if (entry := entries.get(key)) is None:
            raise MoesError("That setting is gone. Load the page again.")
        if _is_lines(entry):
            written: object = [line for line in text.splitlines() if line.strip()]
        else:
            written = text if isinstance(kind_of(entry.hint), kinds.StrType) else parse_value(text)
        if not same_value(new := as_toml(read(written, entry.hint, key), entry.hint), entry.text):
            changes[key] = new
    return changes


def row(difference: Difference, words: Words) -> tuple[str, str, str]:
    """A change in full, where the cabinet's own screen would shorten it."""
    before, after = (wording.value(words, text, difference.form) for text in (difference.before, difference.after))
    return wording.long_label(words, difference.key), before, after


def _entries(config: Config) -> dict[str, Entry]:
    shown = (each for each in changeable_entries(config) if each.key not in _LEFT_OUT)
    return {each.key: each for each in shown if not is_secret(each.hint)}


def _field(entry: Entry, config: Config, words: Words) -> Field:
    name = entry.key, wording.label(words, entry.key), wording.meaning(words, entry.key)
    if choices := options(entry, config):
        return Field(*name, "choice", _choice(entry.value), tuple(map(_choice, choices)))
    if _is_lines(entry):
        return Field(*name, "lines", "\n".join(entry.value))
    if isinstance(kind_of(entry.hint), kinds.IntType | kinds.FloatType):
        return Field(*name, "number", entry.text)
    return Field(*name, "text", entry.value if isinstance(entry.value, str) else entry.text)


def _choice(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def _is_lines(entry: Entry) -> bool:
    is_list = isinstance(kind_of(entry.hint), kinds.CollectionType)
    return is_list and isinstance(kind_of(arguments(entry.hint)[0]), kinds.StrType)
