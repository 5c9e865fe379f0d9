"""Hands values, as people write them, to msgspec one part at a time, so that a refusal can name the key and the cure.

A setting may have any type that msgspec converts. `Meta(extra={"dollars": True})` marks cents that are written as
dollars, and `Meta(description=...)` says what will do where the type alone cannot.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cache, reduce
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import inspect as kinds

from firmware.errors import RuleError
from firmware.text import Sentence, parse_cents, printable, quoted, shortened, suggest

T = TypeVar("T")
Hint = Any  # a type annotation

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LARGEST = 10**18
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.000")  # 2.000 is two thousand in German and Spanish


class SettingError(ValueError):
    """A setting that will not do: its dotted key, and a sentence of the catalogue that gives the cause and the cure."""

    def __init__(self, key: str, problem: str, /, **facts: str | Sentence) -> None:
        self.key, self.sentence = key, Sentence(problem, facts)
        super().__init__(f"{key}: {self.sentence}" if key else str(self.sentence))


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
                if isinstance(mistake := error.__cause__, RuleError):
                    raise SettingError(key, mistake.problem, **mistake.facts) from None
                if error.__cause__:
                    raise SettingError(key, f"{str(error.__cause__).removesuffix('.')}.") from None
                raise SettingError(
                    key, "it has {count}. Use {wanted}.", count=str(len(parts)), wanted=describe(hint)
                ) from None
        for spelling in _spellings(raw, choice):
            with suppress(msgspec.ValidationError):
                return msgspec.convert(spelling, choice)
    if isinstance(kind_of(hint), kinds.StructType | kinds.DictType):
        raise SettingError(key, "this is a section, not a value. Start it with a line [{key}].", key=key)
    raise _will_not_do(raw, hint, key)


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


def literals(hint: Hint) -> tuple[Any, ...]:
    """Returns the fixed values that a type allows, such as "none"."""
    return tuple(
        value for kind in map(kind_of, choices(hint)) if isinstance(kind, kinds.LiteralType) for value in kind.values
    )


def examples(hint: Hint) -> tuple[Any, ...]:
    info = _info(hint)
    return tuple((info.extra_json_schema or {}).get("examples", ())) if isinstance(info, kinds.Metadata) else ()


def is_amount(hint: Hint) -> bool:
    kind = _info(hint)
    return isinstance(kind, kinds.Metadata) and "dollars" in (kind.extra or {})


def is_secret(hint: Hint) -> bool:
    kind = _info(hint)
    return isinstance(kind, kinds.Metadata) and "secret" in (kind.extra or {})


def describe(hint: Hint) -> Sentence:
    """Says what a setting of this type takes, to follow the word "Use"."""
    info = _info(hint)
    if isinstance(info, kinds.Metadata) and "description" in (info.extra_json_schema or {}):
        return Sentence(str((info.extra_json_schema or {})["description"]))
    match kind_of(hint):
        case kinds.UnionType():
            either = [describe(choice) for choice in choices(hint)]
            return reduce(lambda one, other: Sentence("{one}, or {other}", {"one": one, "other": other}), either)
        case kinds.BoolType():
            return Sentence("true or false")
        case kinds.NoneType():
            return _one_of(["none"])
        case kinds.LiteralType(values=values):
            return _one_of(values)
        case kinds.IntType(ge=int(low), le=int(high), multiple_of=step) if is_amount(hint):
            ends = _ends(f"${low / 100:,.2f}", f"${high / 100:,.2f}")
            return (
                Sentence("whole dollars from {low} to {high}", ends)
                if step
                else Sentence("an amount from {low} to {high}", ends)
            )
        case kinds.IntType(ge=int(low), le=int(high)):
            return Sentence("a whole number from {low} to {high}", _ends(low, high))
        case kinds.IntType():
            return Sentence("a whole number")
        case kinds.FloatType(ge=int() | float() as least, le=int() | float() as most):
            return Sentence("a number from {low} to {high}", _ends(least, most))
        case kinds.FloatType():
            return Sentence("a number")
        case kinds.StrType(min_length=fewest, max_length=int(high)):
            return Sentence("plain text of {count} characters", {"count": _count(fewest, high)})
        case kinds.TupleType(item_types=items):
            return _list_of(_count(len(items), len(items)))
        case kinds.CollectionType(min_length=fewest, max_length=longest):
            return _list_of(_count(fewest, longest))
        case kinds.DictType(min_length=fewest, max_length=longest):
            return Sentence("{count} entries, each written as name = value", {"count": _count(fewest, longest)})
        case kinds.StructType():
            return Sentence("a table in curly brackets, with {keys}", {"keys": ", ".join(fields(hint))})
    return Sentence("plain text")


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
            given = {name: field for name, field in fields(hint).items() if name in raw}
            kept = (name for name, field in given.items() if field.required or not _is_removed(raw[name], field.type))
            return {name: read(raw[name], given[name].type, prefix + name) for name in kept}
        case kinds.DictType(), Mapping():
            names, values = arguments(hint)
            written = [name for name in raw if not _is_removed(raw[name], values)]
            parts = {read(name, names, key): read(raw[name], values, prefix + shortened(str(name))) for name in written}
            if len(parts) < len(written):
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
            cure = Sentence("Did you mean {choice}?", {"choice": " / ".join(homes)}) if homes else suggest(name, known)
            raise SettingError(prefix + shortened(name), "there is no such setting. {cure}", cure=cure)
    for name, field in known.items():
        if field.required and name not in raw:
            raise SettingError(prefix + name, "this setting is missing. Give it {wanted}.", wanted=describe(field.type))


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
            case kinds.IntType() if _DOTTED_THOUSANDS.fullmatch(text):
                return
            case kinds.IntType() if abs(number := Decimal(text)) < _LARGEST and number == int(number):
                yield int(number)
            case kinds.FloatType() if abs(real := float(text.removesuffix("%"))) < _LARGEST:
                yield real
            case kinds.NoneType() if text.lower() == "none":
                yield None
            case kinds.BoolType():
                yield _TRUTH.get(text.lower())
            case kinds.LiteralType(values=values):
                yield from (value for value in values if str(value).lower() == text.lower())
            case kinds.StrType() if printable(text).split() == text.split():
                yield from (text, text.lower())


def _is_removed(raw: Any, hint: Hint) -> bool:
    """Whether "none" stands where a table or a list would."""
    holds_parts = isinstance(kind_of(hint), kinds.DictType | kinds.CollectionType)
    return holds_parts and isinstance(raw, str) and raw.strip().lower() == "none"


def _will_not_do(raw: Any, hint: Hint, key: str) -> SettingError:
    wanted = describe(hint)
    if not (is_secret(hint) or isinstance(raw, Mapping | list)):
        with suppress(ValueError):  # Python will not write out an integer of thousands of digits
            return SettingError(key, "{value} will not do. Use {wanted}.", value=quoted(str(raw)), wanted=wanted)
    return SettingError(key, "that will not do. Use {wanted}.", wanted=wanted)


def _one_of(values: Iterable[object]) -> Sentence:
    written = [Sentence(msgspec.json.encode(value).decode()) for value in values]
    return reduce(lambda one, other: Sentence("{one} or {other}", {"one": one, "other": other}), written)


def _list_of(count: Sentence) -> Sentence:
    return Sentence("{count} values in square brackets, with commas between them", {"count": count})


def _ends(low: object, high: object) -> dict[str, str | Sentence]:
    return {"low": str(low), "high": str(high)}


def _count(low: int | None, high: int | None) -> Sentence:
    if high is None:
        return Sentence("at least {low}", _ends(low or 0, high))
    if low == high:
        return Sentence(str(high))
    return Sentence("{low} to {high}", _ends(low, high)) if low else Sentence("at most {high}", _ends(low, high))
