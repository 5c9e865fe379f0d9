"""Settings one key at a time: listed, compared, and written as they would be in the file."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec import inspect as kinds

from firmware.config.parsing import parse_value
from firmware.config.schema import Config, game_sections
from firmware.config.values import Hint, arguments, choices, examples, fields, is_amount, is_secret, kind_of, literals

Changes = Mapping[str, str]
"""Values as TOML, by dotted key."""

HIDDEN, NONE = "(hidden)", '"none"'
_HOUSE_RULES = (
    *("money", "visit", "sound.volume", "leds.brightness", "hopper.low_coins", "service", "bar", "happy_hour"),
    *("phone.enabled", "alerts", "acceptor.min_pulse_ms", "acceptor.max_pulse_ms"),
)


class Entry(NamedTuple):
    """One setting, with its type."""

    key: str
    value: Any
    hint: Hint

    @property
    def text(self) -> str:
        """The value as TOML, fit to show."""
        return HIDDEN if self.value and is_secret(self.hint) else as_toml(self.value, self.hint)

    def __repr__(self) -> str:
        return f"{self.key} = {self.text}"


def entries(value: Any, key: str = "", hint: Hint = None) -> Iterator[Entry]:
    """Yields every single setting within a config, a section or a table."""
    if parts := _parts(value):
        for name, (part, part_hint) in parts.items():
            yield from entries(part, f"{key}.{name}".lstrip("."), part_hint)
    elif value is not None:
        yield Entry(key, value, hint)


def entry_at(config: Config, key: str) -> Entry:
    """Finds a setting or a table by its dotted key. The value is None if there is none."""
    value, hint = config, None
    for name in key.split("."):
        value, hint = _parts(value).get(name, (None, None))
    return Entry(key, value, hint)


def text_of(config: Config, key: str) -> str:
    """Returns a value as TOML, fit to show. It is empty if there is no such setting."""
    entry = entry_at(config, key)
    return "" if entry.value is None else entry.text


def same_value(text: str, other: str) -> bool:
    """Whether two pieces of TOML say the same. A missing value is "none"."""
    return bool(parse_value(text or NONE) == parse_value(other or NONE))


def holds_secret(config: Config, key: str) -> bool:
    """Whether a key is a secret, a part of one, or a table that has one."""
    section = key.partition(".")[0]
    secrets = (each.key for each in entries(entry_at(config, section).value, section) if is_secret(each.hint))
    return any(f"{secret}.".startswith(f"{key}.") or key.startswith(secret) for secret in secrets)


def without_secrets(config: Config, changes: Changes) -> dict[str, str]:
    """Returns the changes as they may be shown or logged."""
    return {key: HIDDEN if holds_secret(config, key) and text != "[]" else text for key, text in changes.items()}


def changeable(config: Config) -> tuple[str, ...]:
    """Lists the sections and keys that can change while the cabinet runs. The wiring cannot."""
    return *(game.key for game in game_sections(type(config))), *_HOUSE_RULES


def is_changeable(config: Config, key: str) -> bool:
    """A whole section is not, since it could carry a key that is not."""
    in_house_rules = any(f"{key}.".startswith(f"{each}.") for each in changeable(config))
    return in_house_rules and "." in key and not f"{key}.".startswith("money.cash.")


def changeable_entries(config: Config) -> list[Entry]:
    return [entry for entry in entries(config) if is_changeable(config, entry.key)]


def options(entry: Entry, config: Config) -> tuple[Any, ...]:
    """Lists the values to pick from, if a setting has such a list. `variant` names one of the `variants` beside it."""
    found = examples(entry.hint)
    if entry.key == "visit.first_game":
        found = tuple(game.key for game in game_sections(type(config)))
    elif isinstance(entry.value, bool):
        found = (True, False)
    elif isinstance(kind_of(entry.hint), kinds.LiteralType):
        found = literals(entry.hint)
    elif isinstance(entry.value, str) and isinstance(siblings := entry_at(config, f"{entry.key}s").value, dict):
        found = tuple(siblings)
    return tuple(dict.fromkeys([*found, entry.value])) if found else ()


def differences(before: Config, after: Config) -> dict[str, str]:
    """Returns what turns one config into another, fit to show. A table that only `after` has is one change."""
    return {entry.key: entry.text for entry in differing(before, after)}


def changes_towards(usual: Config, wanted: Config) -> tuple[dict[str, str], list[str]]:
    """Returns the changes that load another file's settings, and the keys that cannot change while running.

    A secret that the other file leaves empty is kept, since an exported file never holds one.
    """
    given = [entry for entry in differing(usual, wanted) if entry.value or not is_secret(entry.hint)]
    changes = {entry.key: as_toml(entry.value, entry.hint) for entry in given if is_changeable(usual, entry.key)}
    return changes, sorted(entry.key for entry in given if entry.key not in changes)


def happy_hour_changes(config: Config) -> dict[str, str]:
    pairs = [line.partition("=") for line in config.happy_hour.changes]
    return {key.strip(): text.strip() for key, _, text in pairs}


def as_written(value: Any, hint: Hint = None) -> Any:
    """Returns a value as reading it from a file would give it: in tables and lists, with amounts in dollars."""
    hint = next((each for each in choices(hint) if _fits(value, each)), hint)
    if isinstance(value, Struct):
        return {name: as_written(*part) for name, part in _parts(value).items() if part[0] is not None}
    if isinstance(value, dict):
        return {str(name): as_written(part, arguments(hint)[1]) for name, part in value.items()}
    if isinstance(value, tuple | list):
        hints = arguments(hint) if isinstance(kind_of(hint), kinds.TupleType) else arguments(hint)[:1] * len(value)
        return list(map(as_written, value, hints))
    return Decimal(value).scaleb(-2) if isinstance(value, int) and is_amount(hint) else value


def as_toml(value: Any, hint: Hint) -> str:
    """Writes a value as TOML on one line, even if it is a secret."""
    return NONE if value is None else str(toml_item(as_written(value, hint)).as_string())


def toml_item(written: Any) -> Any:
    """Turns a value as written into tomlkit's form, with its tables inline and its amounts' decimals kept."""
    import tomlkit  # late, since a cabinet on the shipped settings starts without it

    if isinstance(written, dict):
        table = tomlkit.inline_table()
        table.update({name: toml_item(part) for name, part in written.items()})
        return table
    if isinstance(written, list):
        array = tomlkit.array()
        array.extend(map(toml_item, written))
        return array
    return tomlkit.value(str(written)) if isinstance(written, Decimal) else tomlkit.item(written)


def as_file(config: Config) -> str:
    """Writes every setting but the secrets as a config.toml."""
    import tomlkit

    public = (entry for entry in entries(config) if not is_secret(entry.hint))
    return "".join(f"{tomlkit.key(entry.key.split('.')).as_string()} = {entry.text}\n" for entry in public)


def differing(before: Any, after: Any, key: str = "", hint: Hint = None) -> Iterator[Entry]:
    """Yields each setting of `after` that is not as in `before`."""
    if before == after:
        return
    old, new = _parts(before), _parts(after)
    if not (old and new):
        yield Entry(key, after, hint)
        return
    for name, (part, part_hint) in new.items():
        yield from differing(old[name][0] if name in old else None, part, f"{key}.{name}".lstrip("."), part_hint)


def _parts(value: Any) -> dict[str, tuple[Any, Hint]]:
    """Returns what a section or a table of tables holds. A single setting has no parts."""
    if isinstance(value, Struct):
        return {name: (getattr(value, field.name), field.type) for name, field in fields(type(value)).items()}
    if isinstance(value, dict) and all(isinstance(each, Struct) for each in value.values()):
        return {name: (each, type(each)) for name, each in value.items()}
    return {}


def _fits(value: Any, hint: Hint) -> bool:
    """Whether a value belongs to this member of a union, as far as writing it out depends on that."""
    kind = kind_of(hint)
    if isinstance(value, tuple | list):
        return isinstance(kind, kinds.CollectionType | kinds.TupleType)
    return isinstance(kind, kinds.DictType if isinstance(value, dict) else kinds.IntType) and not isinstance(value, str)
