"""The settings as one stack of layers. A higher layer wins, and each value knows which layer it came from."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache, cached_property
from typing import Any, NamedTuple

from firmware.config.changes import Changes, as_written, happy_hour_changes, is_changeable, text_of
from firmware.config.checks import check
from firmware.config.parsing import Table, defaults, parse_value
from firmware.config.schema import Config, KeyPath, game_sections
from firmware.config.values import SettingError, convert, fields, read
from firmware.text import shortened

FIXED_IN_HAPPY_HOUR = ("happy_hour", "service", "phone", "alerts", "acceptor")


class Source(IntEnum):
    """Where a value comes from, lowest layer first."""

    SHIPPED = 0
    FILE = 1
    SETUP = 2
    OPTION = 3  # --set
    OWNER = 4  # changed at the cabinet, or from a stick or a phone
    HAPPY_HOUR = 5
    VISIT = 6  # what the visit in progress began with


class Layer(NamedTuple):
    """What one source says. Each value replaces whatever lies at its path below, and None removes it."""

    source: Source
    values: Mapping[KeyPath, Any]


class Stack:
    """A layer on top of those below it. A stack never changes: adding a layer gives a new one."""

    def __init__(self, kind: type[Config], layer: Layer, below: "Stack | None") -> None:
        self._kind, self._layer, self._below = kind, layer, below
        self._written: Table = below._written if below else {}
        for path, value in layer.values.items():
            self._written = _put(self._written, path, value)
        self._sections: dict[str, Any] = {}
        self._is_checked = False

    @classmethod
    def of(cls, config: "Config | Stack") -> "Stack":
        """Returns the stack in which one file gives these settings. A stack is returned as it is."""
        if isinstance(config, Stack):
            return config
        base = shipped(type(config))
        edited = (name for name in fields(type(config)) if getattr(config, name) != getattr(base.config, name))
        return base.with_layer(Source.FILE, {(name,): as_written(getattr(config, name)) for name in edited})

    @cached_property
    def config(self) -> Config:
        """The settings, each of the right type. Raises SettingError otherwise."""
        return convert({name: self._section(name) for name in self._written}, self._kind)

    def source(self, key: str) -> Source:
        """Returns the highest layer that gives this dotted key, a part of it, or a table that holds it."""
        wanted = tuple(key.partition("[")[0].split("."))
        gives_it = any(path[: len(wanted)] == wanted[: len(path)] for path in self._layer.values)
        return self._layer.source if gives_it or not self._below else self._below.source(key)

    def up_to(self, source: Source) -> "Stack":
        """Returns the stack without the layers above that source."""
        return self._below.up_to(source) if self._below and self._layer.source > source else self

    def checked(self) -> "Stack":
        """Returns this stack. Raises SettingError if a value is wrong, or several are wrong together."""
        if not self._is_checked:
            check(self.config)
            self._is_checked = True
        return self

    def with_layer(self, source: Source, values: Mapping[KeyPath, Any]) -> "Stack":
        assert source >= self._layer.source, "layers are added from the bottom up"
        return Stack(self._kind, Layer(source, values), self) if values else self

    def with_table(self, source: Source, table: Table) -> "Stack":
        """Adds settings as a file gives them: its tables are merged with those below, key by key."""
        table = {name: section for name, section in table.items() if not _same(section, self._written.get(name))}
        values: dict[KeyPath, Any] = {}
        for game in game_sections(self._kind):
            if isinstance(given := table.get(game.key), dict):
                values |= {(game.key, *path): None for path in game.not_inherited(given)}
        return self.with_layer(source, values | dict(_leaves(table, self._written, ())))

    def with_changes(self, source: Source, changes: Changes) -> "Stack":
        """Adds changes that are made while the cabinet runs, and checks the result as it would a file."""
        for key in changes:
            if not is_changeable(self.config, key):
                raise SettingError(shortened(key), "this cannot be changed while the cabinet runs.")
            table = key.rpartition(".")[0]
            if table and table not in changes and not text_of(self.config, table):
                raise SettingError(shortened(table), "there is no such table.")
        values = {tuple(key.split(".")): parse_value(changes[key]) for key in sorted(changes, key=len)}
        return self.with_layer(source, values).checked()

    def with_happy_hour(self) -> "Stack":
        """Adds the changes that the happy hour makes."""
        changes = happy_hour_changes(self.config)
        try:
            for key in changes:
                if key.startswith(FIXED_IN_HAPPY_HOUR):
                    raise SettingError(shortened(key), "a happy hour cannot change this.")
            return self.with_changes(Source.HAPPY_HOUR, changes)
        except SettingError as error:
            raise SettingError(
                "happy_hour.changes", "{key}: {problem}", key=error.key, problem=error.sentence
            ) from None

    def _section(self, name: str) -> Any:
        """Converts one section, or takes it from below if this layer leaves it alone."""
        written = self._written[name]
        if name not in fields(self._kind):
            return written  # `convert` names the mistake
        if self._below and written is self._below._written.get(name):
            return self._below._section(name)
        if name not in self._sections:
            for game in game_sections(self._kind):
                if game.key == name and isinstance(written, dict):
                    written = game.completed(written, defaults()[name])
            self._sections[name] = read(written, fields(self._kind)[name].type, name)
        return self._sections[name]


@cache
def shipped(kind: type[Config]) -> Stack:
    """Returns the bottom of every stack: the project's own config.toml."""
    return Stack(kind, Layer(Source.SHIPPED, {(name,): section for name, section in defaults().items()}), None)


def _put(table: Any, path: KeyPath, value: Any) -> Table:
    """Returns a copy of the table with one value set or, for None, removed."""
    name, copy = path[0], dict(table) if isinstance(table, dict) else {}
    if len(path) > 1:
        copy[name] = _put(copy.get(name), path[1:], value)
    elif value is None:
        copy.pop(name, None)
    else:
        copy[name] = value
    return copy


def _leaves(table: Table, below: Table, path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    """Yields each value with its path, going into the tables that exist below too."""
    for name, value in table.items():
        if isinstance(value, dict) and isinstance(below.get(name), dict):
            yield from _leaves(value, below[name], (*path, name))
        else:
            yield (*path, name), value


def _same(one: Any, other: Any) -> bool:
    return bool(one == other) and repr(one) == repr(other)  # to `==`, true is 1, and order is nothing
