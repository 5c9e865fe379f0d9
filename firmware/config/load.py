"""Finds the owner's file, and stacks it, the set-up's answers and any `--set` on the shipped settings."""

import logging
from collections.abc import Sequence
from functools import cache, reduce
from pathlib import Path
from typing import TypeVar

import msgspec

from firmware.config.parsing import Table, default_text, defaults, merged, parse_file, parse_option
from firmware.config.schema import Config
from firmware.config.stack import Source, Stack, shipped
from firmware.config.values import SettingError, convert
from firmware.errors import UsageError
from firmware.text import read_text
from hal.drivers import registry
from hal.settings import HardwareSettings

MAX_BYTES = 256 * 1024
SEARCH_PATH = (Path("config.toml"), Path("/etc/moes/config.toml"))

Rules = TypeVar("Rules", bound=msgspec.Struct)

log = logging.getLogger(__name__)


class SettingsRefusedError(UsageError):
    """A mistake in the settings, with the file or the option that it was made in."""

    def __init__(self, origin: object, mistake: SettingError) -> None:
        super().__init__(f"{origin}: {mistake}")
        self.origin, self.mistake = origin, mistake


def find_config(given: Path | None) -> Path | None:
    """Finds the owner's file. An untouched copy of the defaults, as in the project's folder, hides no other."""
    found = [given] if given else [path for path in SEARCH_PATH if path.exists()]
    if len(found) > 1 and read_text(found[0], MAX_BYTES) == default_text():
        return found[1]
    return found[0] if found else None


def read_stack(kind: type[Config], path: Path | None, overrides: Sequence[str], learned: Sequence[str] = ()) -> Stack:
    """Stacks the layers that are known at start, unchecked. `overrides` and `learned` are `section.key=VALUE`."""
    in_file = parse_file(read_text(path, MAX_BYTES), path) if path else {}
    stack = shipped(kind).with_table(Source.FILE, in_file).with_table(Source.SETUP, _table(learned, "--set"))
    return stack.with_table(Source.OPTION, _table(overrides, "--set"))


def accepted(stack: Stack, path: Path | None) -> Stack:
    """Checks a stack, with its happy hour. A mistake is a UsageError that names the file or the option."""
    try:
        stack.checked().with_happy_hour()
    except SettingError as error:
        blamed = path if path and stack.source(error.key) is not Source.OPTION else "--set"
        raise SettingsRefusedError(blamed, error) from None
    if stack.up_to(Source.SHIPPED) is not stack:
        for setting, words in hardware_advice(stack.config):
            log.warning("%s: %s", setting, words)
    return stack


def load(kind: type[Config], path: Path | None, overrides: Sequence[str]) -> Config:
    return accepted(read_stack(kind, path, overrides), path).config


def hardware_advice(config: HardwareSettings) -> list[tuple[str, str]]:
    return [(each.setting, each.problem) for each in registry.advice(config, _shipped_hardware())]


@cache
def _shipped_hardware() -> HardwareSettings:
    return convert({name: defaults()[name] for name in HardwareSettings.__struct_fields__}, registry.hardware_type())


def change_rules(rules: Rules, overrides: Sequence[str]) -> Rules:
    """Applies the lab's `--rule KEY=VALUE` options."""
    try:
        return convert(merged(msgspec.to_builtins(rules), _table(overrides, "--rule")), type(rules))
    except SettingError as error:
        raise UsageError(f"--rule: {error}") from None


def _table(settings: Sequence[str], option: str) -> Table:
    return reduce(merged, (parse_option(setting, option) for setting in settings), {})
