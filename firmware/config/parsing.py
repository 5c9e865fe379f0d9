"""Reads the TOML of a settings file or of one value, as people really type it."""

import re
import tomllib
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from firmware.errors import UsageError
from firmware.text import printable, quoted

Table = dict[str, Any]

_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
_LIST_OF_NUMBERS = re.compile(r"=[ \t]*+\[[\d\s,.]*+\]")
_THOUSANDS = re.compile(r"(?<![\d.])(\d{1,3})(?:,\d{3})+(?!\d)")
_NUMBER_BEFORE = re.compile(r"(\d+),\s*$")


def default_text() -> str:
    """Returns the shipped config.toml."""
    here = Path(__file__).parent
    in_checkout, in_wheel = here.parents[1] / "config.toml", here / "config.toml"
    return (in_wheel if in_wheel.exists() else in_checkout).read_text(encoding="utf-8")


@cache
def defaults() -> Table:
    return _toml(default_text())


def parse_file(text: str, path: Path) -> Table:
    """Raises UsageError, with the line and the cure."""
    if found := _thousands_in_a_list(text):
        line = found.string.count("\n", 0, found.start()) + 1
        raise UsageError(f"{path}: line {line}: {_thousands_cure(found[0])}")
    try:
        try:
            return _toml(text)
        except tomllib.TOMLDecodeError:
            return _toml(_retyped(text))
    except tomllib.TOMLDecodeError as error:
        cure = 'Write each setting once, as key = value, with words in "quotes" and numbers like 1000 or 0.50.'
        raise UsageError(f"{path}: {printable(str(error)[:200])}.{_place_of(error, text)} {cure}") from None
    except (RecursionError, ValueError, ArithmeticError):
        raise UsageError(
            f"{path}: a key or value is far too long or too deeply nested. Is it the right file?"
        ) from None


def parse_value(text: str) -> Any:
    """Reads a value as TOML, or else as bare words."""
    try:
        return text if _thousands_in_a_list(f"={text}") else _toml(f"value = {text}")["value"]
    except (ValueError, ArithmeticError, RecursionError):
        return text


def parse_option(setting: str, option: str) -> Table:
    """Reads the KEY=VALUE of `--set` or `--rule` as the table that a file would give."""
    key, equals, text = setting.partition("=")
    if not equals or not key.strip() or len(setting) > 1000:
        example = "money.prize_cap=20" if option == "--set" else "decks=2"
        raise UsageError(f"{option} {quoted(setting)} is not KEY=VALUE. For example: {option} {example}")
    if found := _thousands_in_a_list(setting):
        raise UsageError(f"{option} {quoted(key)}: {_thousands_cure(found[0])}")
    *sections, name = key.strip().split(".", 10)
    table = {name: parse_value(text)}
    for section in reversed(sections):
        table = {section: table}
    return table


def merged(base: Table, changes: Table) -> Table:
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = merged(result[key], value) if both_tables else value
    return result


def _toml(text: str) -> Table:
    if _ENDLESS_KEY.search(text):  # tomllib takes time by the square of a key's parts
        raise ValueError("a key has too many parts")
    return tomllib.loads(text, parse_float=Decimal)


def _retyped(text: str) -> str:
    """Undoes what word processors and habit do to a file: curly quotes, hard spaces, `True`, `$1.00`."""
    text = text.translate(str.maketrans("“”‘’\u00a0", "\"\"'' "))
    return re.sub(r"(?im)^([ \t]*[\w.-]+[ \t]*=[ \t]*)(true|false|yes|no|[$€£¥][\d,.]+)(?=\s|$)", r'\1"\2"', text)


def _thousands_in_a_list(text: str) -> re.Match[str] | None:
    """Finds a number such as 1,000 in a list. TOML would refuse that one, and read [200, 1,500] as three."""
    text = re.sub("#.*", "", text)
    for numbers in _LIST_OF_NUMBERS.finditer(text):
        for found in _THOUSANDS.finditer(text, *numbers.span()):
            before = _NUMBER_BEFORE.search(text, max(0, found.start() - 40), found.start())
            would_fall = before is not None and int(before[1]) > int(found[1])
            if would_fall or ",0" in found[0]:
                return found
    return None


def _thousands_cure(number: str) -> str:
    number = number[:20]
    return f"in a list a comma starts the next value, so {number} is not one number. Write {number.replace(',', '')}."


def _place_of(error: tomllib.TOMLDecodeError, text: str) -> str:
    """Quotes the part of the line that leads up to the fault."""
    if not (where := re.search(r"at line (\d+), column (\d+)", str(error))):
        return ""
    line = text.split("\n")[int(where[1]) - 1]
    if "://" in line or "urls" in line:  # an alert's address is a secret
        return ""
    start = max(0, int(where[2]) - 30) if len(line) > 40 else 0
    return f" The line reads {quoted(f'...{line[start:]}' if start else line)}."
