"""Settings one key at a time: listed, written as they would be in the file, compared and changed."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec import inspect as kinds
from msgspec.structs import asdict

from firmware.config.checks import check
from firmware.config.load import default_text, parse_value
from firmware.config.schema import Config, game_sections
from firmware.config.values import Hint, SettingError, arguments, choices, fields, is_amount, is_secret, kind_of, read
from firmware.text import printable, quoted, suggestion

Changes = Mapping[str, str]
"""Values as TOML, by dotted key."""

HIDDEN = "(hidden)"
_HOUSE_RULES = (
    *("money", "visit", "sound.volume", "leds.brightness", "hopper.low_coins"),
    *("service", "bar", "happy_hour", "phone.enabled"),
)


class Entry(NamedTuple):
    """One setting, with its type."""

    key: str
    value: Any
    hint: Hint

    @property
    def text(self) -> str:
        return as_toml(self.value, self.hint)


def entries(value: Any, key: str = "", hint: Hint = None) -> Iterator[Entry]:
    if parts := _parts(value):
        for name, (part, part_hint) in parts.items():
            yield from entries(part, f"{key}.{name}".lstrip("."), part_hint)
    elif value is not None:
        yield Entry(key, value, hint)


def changeable(config: Config) -> tuple[str, ...]:
    """The sections and keys that can change while the cabinet runs. The wiring cannot."""
    return *(game.key for game in game_sections(type(config))), *_HOUSE_RULES


def is_changeable(config: Config, key: str) -> bool:
    return key != "money.cash" and any(f"{key}.".startswith(f"{each}.") for each in changeable(config))


def differences(before: Any, after: Any, key: str = "", hint: Hint = None) -> dict[str, str]:
    """The changes that turn one config into another. A table that only `after` has is one change."""
    if before == after or after is None:
        return {}
    old, new = _parts(before), _parts(after)
    if not (old and new):
        return {key: as_toml(after, hint)}
    found: dict[str, str] = {}
    for name, (part, part_hint) in new.items():
        found |= differences(old[name][0] if name in old else None, part, f"{key}.{name}".lstrip("."), part_hint)
    return found


def text_of(config: Config, key: str) -> str:
    """Empty if there is no such setting."""
    value, hint = config, None
    for name in key.split("."):
        value, hint = _parts(value).get(name, (None, None))
    return "" if value is None else as_toml(value, hint)


def with_changes(config: Config, changes: Changes) -> Config:
    """Raises SettingError for whatever the same lines in the file would be refused for."""
    if not changes:
        return config
    for key in changes:
        if not is_changeable(config, key):
            raise SettingError(printable(key[:60]), "this cannot be changed while the cabinet runs.")
    changed: Config = _changed(config, changes, "", None)
    check(changed)
    return changed


def happy_hour_changes(config: Config) -> dict[str, str]:
    pairs = [line.partition("=") for line in config.happy_hour.changes]
    return {key.strip(): text.strip() for key, _, text in pairs}


def in_happy_hour(config: Config) -> Config:
    changes = happy_hour_changes(config)
    try:
        for key in changes:
            if key.startswith(("happy_hour", "service")):
                raise SettingError(key, "a happy hour cannot change this.")
        return with_changes(config, changes)
    except SettingError as error:
        raise SettingError("happy_hour.changes", str(error)) from None


def as_toml(value: Any, hint: Hint) -> str:
    if value and is_secret(hint):
        return HIDDEN
    hint = next((each for each in choices(hint) if _fits(value, each)), hint)
    if isinstance(value, Struct | dict):
        pairs = _parts(value) if isinstance(value, Struct) else {n: (v, arguments(hint)[1]) for n, v in value.items()}
        inside = [f"{_toml_key(str(n))} = {as_toml(*part)}" for n, part in pairs.items() if part[0] is not None]
        return f"{{ {', '.join(inside)} }}" if inside else "{}"
    if isinstance(value, tuple | list):
        hints = arguments(hint) if isinstance(kind_of(hint), kinds.TupleType) else arguments(hint)[:1] * len(value)
        return f"[{', '.join(map(as_toml, value, hints))}]"
    return f"{value // 100}.{value % 100:02}" if is_amount(hint) else json.dumps(value, ensure_ascii=False)


def as_file(config: Config) -> str:
    """Every setting but the secrets, as a config.toml."""
    public = (entry for entry in entries(config) if not is_secret(entry.hint))
    return "".join(f"{'.'.join(map(_toml_key, entry.key.split('.')))} = {entry.text}\n" for entry in public)


def meaning(key: str) -> str:
    """The comment beside the key in the shipped file. Tables of the same kind share their comments."""
    parts = key.split(".")
    return _meanings().get((parts[0], parts[-1]), "")


@cache
def _meanings() -> dict[tuple[str, str], str]:
    found: dict[tuple[str, str], str] = {}
    section = ""
    for line in default_text().splitlines():
        if header := re.match(r"\[(\w+)", line):
            section = header[1]
        elif setting := re.match(r"(\w+) = .*? # (.*)", line):
            found.setdefault((section, setting[1]), setting[2].strip("."))
    return found


def _parts(value: Any) -> dict[str, tuple[Any, Hint]]:
    """What a section or a table of tables holds. A single setting has no parts."""
    if isinstance(value, Struct):
        return {name: (getattr(value, field.name), field.type) for name, field in fields(type(value)).items()}
    if isinstance(value, dict) and all(isinstance(each, Struct) for each in value.values()):
        return {name: (each, type(each)) for name, each in value.items()}
    return {}


def _changed(value: Any, changes: Changes, key: str, hint: Hint) -> Any:
    """All the changes go in at once, since one alone may break a rule that the next one mends."""
    prefix, parts = f"{key}." if key else "", _parts(value)
    new = {name: part for name, (part, _) in parts.items()}
    for name in dict.fromkeys(each.removeprefix(prefix).partition(".")[0] for each in changes):
        inner = {each: text for each, text in changes.items() if each.startswith(f"{prefix}{name}.")}
        if name not in parts and (prefix + name not in changes or not parts or isinstance(value, Struct)):
            raise SettingError(prefix + quoted(name)[1:-1], f"there is no such setting. {suggestion(name, parts)}")
        if (text := changes.get(prefix + name)) is not None:
            if name in parts:
                new[name] = read(parse_value(text), parts[name][1], prefix + name)
            else:
                new |= read({name: parse_value(text)}, hint, key)
        if inner:
            new[name] = _changed(new[name], inner, prefix + name, parts[name][1] if name in parts else None)
    if not isinstance(value, Struct):
        return new
    try:
        return type(value)(**asdict(value) | new)
    except ValueError as error:
        raise SettingError(key, f"{error}.") from None


def _fits(value: Any, hint: Hint) -> bool:
    """Which member of a union a value belongs to, as far as writing it out depends on that."""
    kind = kind_of(hint)
    if isinstance(value, tuple | list):
        return isinstance(kind, kinds.CollectionType | kinds.TupleType)
    return isinstance(kind, kinds.DictType if isinstance(value, dict) else kinds.IntType) and not isinstance(value, str)


def _toml_key(name: str) -> str:
    return name if re.fullmatch(r"[\w-]+", name, re.ASCII) else json.dumps(name, ensure_ascii=False)
