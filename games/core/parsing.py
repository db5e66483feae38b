"""Turns untrusted JSON values into typed records, or says in a sentence why it cannot."""

import re
from functools import cache
from typing import Any, TypeVar, cast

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
_SPACE_BEFORE_OFFSET = re.compile(r"(?<=:\d\d)(\.\d+)? (?=\d\d(:?\d\d)?$)")


def parse(data: Any, record_type: type[T], *, from_text: bool = False) -> T:
    """`from_text` is for query strings, where a number can only arrive as text."""
    if from_text:
        times = _time_fields(cast(type, record_type)) & data.keys()
        data = {**data, **{name: with_its_plus(data[name]) for name in times}}
    try:
        return msgspec.convert(data, record_type, strict=not from_text)
    except msgspec.ValidationError as error:
        raise _explain(str(error), record_type) from None


def with_its_plus(time: str) -> str:
    """In a query string, the plus of "+05:30" arrives as a space unless it was escaped."""
    return _SPACE_BEFORE_OFFSET.sub(r"\1+", time)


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
    if match := re.fullmatch(r"Object contains unknown field `(.*)`", message, re.DOTALL):
        known = ", ".join(field.name for field in msgspec.structs.fields(record_type))
        return Malformed("unknown_field", f"{quoted(match[1])} is not one of: {known}.", match[1])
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
        return Malformed(code, f"{name} must have {_BOUNDS[match[2]]} {match[3]} {unit}.", attr)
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
