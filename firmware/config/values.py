"""Hands values, as people write them, to msgspec one part at a time, so that a refusal can name the key and the cure.

A setting may have any type that msgspec converts. `Meta(extra={"dollars": True})` marks cents that are written as
dollars, and `Meta(description=...)` says what will do where the type alone cannot.
"""

import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import inspect as kinds

from firmware.text import dollars, parse_cents, printable, quoted, suggestion

T = TypeVar("T")
Hint = Any  # a type annotation

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LARGEST = 10**18


class SettingError(ValueError):
    """A setting that will not do: its dotted key, and the problem with its cure."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}" if key else problem)
        self.key, self.problem = key, problem


def convert(raw: Mapping[str, Any], into: type[T]) -> T:
    result: T = read(raw, into, "")
    return result


def read(raw: Any, hint: Hint, key: str) -> Any:
    if isinstance(raw, msgspec.Struct):  # it has been read already
        return raw
    for choice in choices(hint):
        if (parts := _read_parts(raw, choice, key)) is not None:
            try:
                return msgspec.convert(parts, choice)
            except msgspec.ValidationError as error:
                # Only the count is left to be wrong, unless a struct's __post_init__ objects.
                problem = error.__cause__ or f"it has {len(parts)}. Use {describe(hint)}"
                raise SettingError(key, f"{str(problem).removesuffix('.')}.") from None
        for spelling in _spellings(raw, choice):
            with suppress(msgspec.ValidationError):
                return msgspec.convert(spelling, choice)
    if isinstance(kind_of(hint), kinds.StructType | kinds.DictType):
        raise SettingError(key, f"this is a section, not a value. Start it with a line [{key}].")
    raise SettingError(key, f"{'that' if is_secret(hint) else _shown(raw)} will not do. Use {describe(hint)}.")


def choices(hint: Hint) -> tuple[Hint, ...]:
    """The members of a union, or else the one type."""
    origin: Hint = get_origin(_bare(hint))
    return get_args(_bare(hint)) if origin in (Union, UnionType) else (hint,)


@cache
def fields(hint: Hint) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(_bare(hint))}


def arguments(hint: Hint) -> tuple[Hint, ...]:
    """The types that a list, tuple or dict holds."""
    return get_args(_bare(hint))


def kind_of(hint: Hint) -> kinds.Type:
    kind = _info(hint)
    return kind.type if isinstance(kind, kinds.Metadata) else kind


def is_amount(hint: Hint) -> bool:
    kind = _info(hint)
    return isinstance(kind, kinds.Metadata) and "dollars" in (kind.extra or {})


def is_secret(hint: Hint) -> bool:
    kind = _info(hint)
    return isinstance(kind, kinds.Metadata) and "secret" in (kind.extra or {})


def describe(hint: Hint) -> str:
    """What a setting of this type takes, to follow the word "Use"."""
    info = _info(hint)
    if isinstance(info, kinds.Metadata) and "description" in (info.extra_json_schema or {}):
        return str((info.extra_json_schema or {})["description"])
    match kind_of(hint):
        case kinds.UnionType():
            return ", or ".join(map(describe, choices(hint)))
        case kinds.BoolType():
            return "true or false"
        case kinds.LiteralType(values=values):
            return " or ".join(msgspec.json.encode(value).decode() for value in values)
        case kinds.IntType(ge=int(low), le=int(high), multiple_of=step) if is_amount(hint):
            return f"{'whole dollars' if step else 'an amount'} from {dollars(low)} to {dollars(high)}"
        case kinds.IntType(ge=low, le=high):
            return f"a whole number{_range(low, high)}"
        case kinds.FloatType(ge=low, le=high):
            return f"a number{_range(low, high)}"
        case kinds.StrType(min_length=low, max_length=int(high)):
            return f"plain text of {_count(low, high)}characters"
        case kinds.TupleType(item_types=items):
            return f"{len(items)} values in square brackets, with commas between them"
        case kinds.CollectionType(min_length=low, max_length=high):
            return f"{_count(low, high)}values in square brackets, with commas between them"
        case kinds.DictType(min_length=low, max_length=high):
            return f"{_count(low, high)}entries, each written as name = value"
        case kinds.StructType():
            return f"a table in curly brackets, with {', '.join(fields(hint))}"
    return "plain text"


@cache
def _info(hint: Hint) -> kinds.Type:
    """msgspec would describe all that a struct holds, and again for each struct that holds it."""
    is_struct = isinstance(hint, type) and issubclass(hint, msgspec.Struct)
    return kinds.StructType(hint, ()) if is_struct else kinds.type_info(hint)


def _bare(hint: Hint) -> Hint:
    origin: Hint = get_origin(hint)
    return get_args(hint)[0] if origin is Annotated else hint


def _read_parts(raw: Any, hint: Hint, key: str) -> dict[Any, Any] | list[Any] | None:
    """Each part of a table or a list, converted. None if `hint` takes no such thing."""
    prefix = f"{key}." if key else ""
    match kind_of(hint), raw:
        case kinds.StructType(), Mapping():
            _check_names(raw, hint, prefix)
            return {
                name: read(raw[name], each.type, prefix + name) for name, each in fields(hint).items() if name in raw
            }
        case kinds.DictType(), Mapping():
            names, values = arguments(hint)
            parts = {read(name, names, key): read(raw[name], values, prefix + _short(name)) for name in raw}
            if len(parts) < len(raw):
                raise SettingError(key, "two entries have the same name, spelt in two ways. Keep one.")
            return parts
        case kinds.TupleType(item_types=items), list() | tuple() if len(raw) == len(items):
            hints = arguments(hint)
        case kinds.CollectionType(), list() | tuple():
            hints = arguments(hint)[:1] * len(raw)
        case _:
            return None
    return [read(each, hints[place], f"{key}[{place + 1}]") for place, each in enumerate(raw)]


def _check_names(raw: Mapping[str, Any], hint: Hint, prefix: str) -> None:
    known = fields(hint)
    for name in raw:
        if name not in known:
            sections = (each for each in known.values() if isinstance(kind_of(each.type), kinds.StructType))
            homes = [f"{prefix}{each.name}.{name}" for each in sections if name in fields(each.type)]
            cure = f"Did you mean {' or '.join(homes)}?" if homes else suggestion(name, known)
            raise SettingError(prefix + _short(name), f"there is no such setting. {cure}")
    for name, field in known.items():
        if field.required and name not in raw:
            raise SettingError(prefix + name, f"this setting is missing. Give it {describe(field.type)}.")


def _spellings(raw: Any, hint: Hint) -> Iterator[object]:
    """What a single value may have been meant as, likeliest first."""
    if raw is None:
        yield None
    if raw is None or isinstance(raw, Mapping | list | tuple):
        return
    with suppress(ValueError, ArithmeticError):
        text = unicodedata.normalize("NFC", str(raw)).strip()
        match kind_of(hint):
            case kinds.IntType() if is_amount(hint):
                yield parse_cents(text)
            case kinds.IntType() if abs(number := Decimal(text)) < _LARGEST and number == int(number):
                yield int(number)
            case kinds.FloatType() if abs(real := float(text.removesuffix("%"))) < _LARGEST:
                yield real
            case kinds.BoolType():
                yield _TRUTH.get(text.lower())
            case kinds.LiteralType(values=values):
                yield from (value for value in values if str(value).lower() == text.lower())
            case kinds.StrType() if printable(text).split() == text.split():
                yield from (text, text.lower())


def _shown(raw: Any) -> str:
    try:
        return "a table" if isinstance(raw, Mapping) else "that list" if isinstance(raw, list) else quoted(str(raw))
    except ValueError:  # Python will not write out an integer of thousands of digits
        return "a number so long"


def _short(name: object) -> str:
    return printable(str(name)[:40])


def _range(low: float | None, high: float | None) -> str:
    return ("" if low is None else f" from {low}") + ("" if high is None else f" {'up ' * (low is None)}to {high}")


def _count(low: int | None, high: int | None) -> str:
    if high is None:
        return f"at least {low} " if low else ""
    return f"{high} " if low == high else f"{low} to {high} " if low else f"at most {high} "
