"""Turns untrusted JSON values into typed records, or says in a sentence why it cannot."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

import msgspec

from games.core.refusals import Malformed, quoted

T = TypeVar("T")

_TYPE_NAMES = {
    "int": "a whole number",
    "float": "a number with a decimal point",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "null",
}
_BOUNDS = {">=": "at least", "<=": "at most"}
_LONGEST_NAME = 200
_SPACE_BEFORE_OFFSET = re.compile(r"(?<=:\d\d)(\.\d+)? (?=\d\d(:?\d\d)?$)")


def parse(data: Any, record_type: type[T], *, from_text: bool = False) -> T:
    """`from_text` is for query strings, where a number can only arrive as text."""
    if from_text:
        times = _time_fields(cast(type, record_type)) & data.keys()
        data = {**data, **{name: with_its_plus(data[name]) for name in times}}
    try:
        return msgspec.convert(data, record_type, strict=not from_text)
    except msgspec.ValidationError as error:
        if str(error).startswith("Object contains unknown field"):
            check_fields(data, outline_of(record_type))
        raise _explain(str(error), record_type) from None


class Outline(NamedTuple):
    """The names that a JSON value may hold: a record's `fields`, or those of its `items`."""

    fields: dict[str, "Outline | None"] | None = None
    items: "Outline | None" = None


def outline_of(*record_types: Any) -> Outline | None:
    """Of a value that may be any of them."""
    return _outline([msgspec.inspect.type_info(one) for one in record_types])


def check_fields(value: Any, outline: Outline | None, place: str = "") -> None:
    """Refuses a field that the outline lacks, at any depth. All else is for `parse` to judge."""
    if outline is None:
        return
    fields, items = outline
    if fields is not None and isinstance(value, dict):
        for name in value:
            if name not in fields:
                raise unknown_field(name, list(fields), place)
            if fields[name]:
                check_fields(value[name], fields[name], f"{place}{name}.")
    elif items and isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            check_fields(item, items, f"{place}{step}.")


def unknown_field(name: str, known: Sequence[str], place: str = "") -> Malformed:
    """`place` is the path of the record that was given it, such as "wagers.0."."""
    if not known:
        detail = f"{quoted(name)} is not expected: nothing can be given here."
    else:
        nearest = _nearest(name, known)
        hint = f" Did you mean {nearest}?" if nearest else ""
        detail = f"{quoted(name)} is not one of: {', '.join(known)}.{hint}"
    return Malformed("unknown_field", detail, f"{place}{name}"[:_LONGEST_NAME])


def with_its_plus(time: str) -> str:
    """In a query string, the plus of "+05:30" arrives as a space unless it was escaped."""
    return _SPACE_BEFORE_OFFSET.sub(r"\1+", time)


def _nearest(name: str, known: Sequence[str]) -> str | None:
    """Case and punctuation aside, so that `dateOfBirth` is `date_of_birth` exactly."""
    by_letters = {_letters(one): one for one in known}
    close = get_close_matches(_letters(name[:_LONGEST_NAME]), by_letters, n=1, cutoff=0.5)
    return by_letters[close[0]] if close else None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _outline(infos: Iterable[Any]) -> Outline | None:
    options = list(_options(infos))
    records = [one for one in options if isinstance(one, msgspec.inspect.StructType)]
    if len(records) > 1 and all(one.forbid_unknown_fields for one in records):
        return None  # each game's settings: they refuse for themselves, once the game is known
    by_name: dict[str, list[Any]] = {}
    for record in records:
        for field in record.fields:
            by_name.setdefault(field.encode_name, []).append(field.type)
    fields = {name: _outline(types) for name, types in by_name.items()} if records else None
    held = [getattr(one, "item_type", None) or getattr(one, "value_type", None) for one in options]
    items = _outline(filter(None, held)) if any(held) else None
    return Outline(fields, items) if records or items else None


def _options(infos: Iterable[Any]) -> Iterator[Any]:
    for info in infos:
        if isinstance(info, msgspec.inspect.Metadata):
            yield from _options([info.type])
        elif isinstance(info, msgspec.inspect.UnionType):
            yield from _options(info.types)
        else:
            yield info


@cache
def _time_fields(record_type: Any) -> set[str]:
    record: Any = msgspec.inspect.type_info(record_type)
    return {
        field.encode_name
        for field in getattr(record, "fields", ())
        if isinstance(_bare(field.type), msgspec.inspect.DateTimeType)
    }


def _explain(message: str, record_type: type) -> Malformed:
    # The problem can quote the input, so only the last place named is msgspec's own.
    placed = re.fullmatch(r"(.*) - at `\$(.*)`", message, re.DOTALL)
    problem, place = placed.groups() if placed else (message, "")
    attr = re.sub(r"\[(\d+)\]", r".\1", place).lstrip(".")
    name = attr or "The body"

    if match := re.fullmatch(r"Object missing required field `(.*)`", problem):
        attr = f"{attr}.{match[1]}".lstrip(".")
        return Malformed("required", f"{attr} is required.", attr)
    if match := re.fullmatch(r"Expected `(\w+)[^`]*`, got `(\w+)`", problem):
        wanted, sent = (_TYPE_NAMES.get(kind, kind) for kind in match.groups())
        return Malformed("invalid", f"{name} must be {wanted}, not {sent}.", attr or None)
    if match := re.fullmatch(r"Expected `int` (>=|<=) (-?\d+)", problem):
        code = "min_value" if match[1] == ">=" else "max_value"
        must_be, bound = f"{name} must be {_BOUNDS[match[1]]}", int(match[2])
        if _is_money(_type_at(record_type, attr)):
            return Malformed(code, lambda money: f"{must_be} {money(bound)}.", attr)
        return Malformed(code, f"{must_be} {bound}.", attr)
    if match := re.fullmatch(r"Expected `(str|array)` of length (>=|<=) (\d+)", problem):
        code = "min_length" if match[2] == ">=" else "max_length"
        unit = ("character" if match[1] == "str" else "item") + ("" if match[3] == "1" else "s")
        return Malformed(
            code,
            f"{name} must have {_BOUNDS[match[2]]} {match[3]} {unit}.",
            attr,
            length=int(match[3]),
        )
    if problem.startswith("Invalid enum value"):
        choices = ", ".join(_choices(_bare(_type_at(record_type, attr))))
        return Malformed("invalid_choice", f"{name} must be one of: {choices}.", attr)
    if "datetime" in problem:
        return Malformed("invalid", f"{name} must be like 2026-03-17T10:00:00+05:30.", attr or None)
    return Malformed("invalid", f"{name} is not in the right form.", attr or None)


def _type_at(record_type: type, attr: str) -> Any:
    """None where the path leads through anything but lists and records."""
    info: Any = msgspec.inspect.type_info(record_type)
    for step in attr.split("."):
        info = _bare(info)
        if step.isdigit():
            info = getattr(info, "item_type", None)
        else:
            fields = getattr(info, "fields", ())
            info = next((field.type for field in fields if field.encode_name == step), None)
    return info


def _is_money(info: Any) -> bool:
    if isinstance(info, msgspec.inspect.UnionType):
        return any(map(_is_money, info.types))
    return isinstance(info, msgspec.inspect.Metadata) and "money" in (info.extra or {})


def _choices(info: Any) -> list[str]:
    values = info.values if isinstance(info, msgspec.inspect.LiteralType) else list(info.cls)
    return [str(value) for value in values]


def _bare(info: Any) -> Any:
    """A type without its documentation and without the None of an optional field."""
    while isinstance(info, msgspec.inspect.Metadata | msgspec.inspect.UnionType):
        info = info.type if isinstance(info, msgspec.inspect.Metadata) else info.types[0]
    return info
