"""Turns values as people write them into the types of the schema, or says what is wrong with them."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as kinds

from firmware.text import dollars, parse_cents, printable, quoted, suggestion

T = TypeVar("T")

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class SettingError(ValueError):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}" if key else problem)
        self.key = key


def convert(raw: Mapping[str, Any], into: type[T]) -> T:
    result: T = _read(raw, kinds.type_info(into), "")
    return result


def _read(raw: Any, kind: kinds.Type, key: str) -> Any:
    if isinstance(kind, kinds.StructType | kinds.DictType):
        if not isinstance(raw, Mapping):
            raise SettingError(key, f"this is a section, not a value. Start it with a line [{key}].")
        return _read_struct(raw, kind, key) if isinstance(kind, kinds.StructType) else _read_dict(raw, kind, key)
    if isinstance(kind, kinds.TupleType | kinds.VarTupleType):
        return _read_list(raw, kind, key)
    try:
        return _read_scalar(raw, kind)
    except (ValueError, ArithmeticError):
        raise SettingError(key, f"{quoted(str(raw))} will not do. Use {describe(kind)}.") from None


def _read_struct(raw: Mapping[str, Any], kind: kinds.StructType, key: str) -> Any:
    fields = {field.name: field.type for field in kind.fields}
    prefix = f"{key}." if key else ""
    for name in raw.keys() - fields.keys():
        homes = [
            f"{prefix}{section}.{name}"
            for section, inner in fields.items()
            if isinstance(inner, kinds.StructType) and name in (field.name for field in inner.fields)
        ]
        cure = f"Did you mean {' or '.join(homes)}?" if homes else suggestion(name, fields)
        raise SettingError(prefix + printable(name[:40]), f"there is no such setting. {cure}")
    values = {name: _read(raw[name], inner, prefix + name) for name, inner in fields.items()}
    try:
        return kind.cls(**values)
    except ValueError as error:
        raise SettingError(key, f"{error}.") from None


def _read_dict(raw: Mapping[str, Any], kind: kinds.DictType, key: str) -> dict[Any, Any]:
    if kind.max_length is not None and len(raw) > kind.max_length:
        raise SettingError(key, f"there are {len(raw)} entries. Keep at most {kind.max_length}.")
    return {_read(name, kind.key_type, key): _read(raw[name], kind.value_type, f"{key}.{name}") for name in raw}


def _read_list(raw: Any, kind: kinds.TupleType | kinds.VarTupleType, key: str) -> tuple[Any, ...]:
    items = kind.item_types if isinstance(kind, kinds.TupleType) else (kind.item_type,) * (kind.min_length or 0)
    if not isinstance(raw, list) or len(raw) != len(items):
        raise SettingError(key, f"use {len(items)} values in square brackets, with commas between them.")
    return tuple(_read(each, item, key) for each, item in zip(raw, items, strict=True))


def _read_scalar(raw: Any, kind: kinds.Type) -> Any:
    if isinstance(raw, Mapping | list):
        raise ValueError
    text = unicodedata.normalize("NFC", str(raw)).strip()
    match kind:
        case kinds.Metadata(type=inner, extra=extra):
            return _read_scalar(parse_cents(text) if extra else raw, inner)
        case kinds.UnionType(types=choices):
            for choice in choices:
                with suppress(ValueError, ArithmeticError):
                    return _read_scalar(raw, choice)
        case kinds.BoolType() if text.lower() in _TRUTH:
            return _TRUTH[text.lower()]
        case kinds.LiteralType(values=values):
            for value in values:
                if str(value) == text.lower():
                    return value
        case kinds.IntType(ge=int(low), le=int(high), multiple_of=step):
            number = Decimal(text)
            if low <= number <= high and number % (step or 1) == 0:
                return int(number)
        case kinds.FloatType(ge=low, le=high) if low is not None and high is not None:
            if low <= float(text.removesuffix("%")) <= high:
                return float(text.removesuffix("%"))
        case kinds.StrType(min_length=low, max_length=high, pattern=pattern):
            fits = (low or 0) <= len(text) <= (high or len(text)) and re.search(pattern or "", text)
            if fits and printable(text).split() == text.split():
                return text
    raise ValueError


def describe(kind: kinds.Type) -> str:
    match kind:
        case kinds.Metadata(type=kinds.IntType(ge=int(low), le=int(high), multiple_of=step)):
            return f"{'whole dollars' if step else 'an amount'} from {dollars(low)} to {dollars(high)}"
        case kinds.Metadata(extra_json_schema={"description": str(description)}):
            return description
        case kinds.UnionType(types=choices):
            return ", or ".join(map(describe, choices))
        case kinds.BoolType():
            return "true or false"
        case kinds.LiteralType(values=values):
            return " or ".join(msgspec.json.encode(value).decode() for value in values)
        case kinds.IntType(ge=low, le=high):
            return f"a whole number from {low} to {high}"
        case kinds.FloatType(ge=low, le=high):
            return f"a number from {low} to {high}"
        case kinds.StrType(max_length=int(high)):
            return f"plain text of at most {high} characters"
    return "plain text"
