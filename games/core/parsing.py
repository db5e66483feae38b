"""Turns untrusted JSON values into typed records, or says in a sentence why it cannot."""

import re
from typing import Any, TypeVar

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


def parse(data: Any, record_type: type[T], *, from_text: bool = False) -> T:
    """`from_text` is for query strings, where a number can only arrive as text."""
    try:
        return msgspec.convert(data, record_type, strict=not from_text)
    except msgspec.ValidationError as error:
        raise _explain(str(error), record_type) from None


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
        return Malformed(code, f"{name} must be {_BOUNDS[match[1]]} {match[2]}.", attr)
    if match := re.fullmatch(r"Expected `(str|array)` of length (>=|<=) (\d+)", problem):
        code = "min_length" if match[2] == ">=" else "max_length"
        unit = ("character" if match[1] == "str" else "item") + ("" if match[3] == "1" else "s")
        return Malformed(code, f"{name} must have {_BOUNDS[match[2]]} {match[3]} {unit}.", attr)
    if problem.startswith("Invalid enum value"):
        choices = ", ".join(_choices(record_type, attr.split(".")))
        return Malformed("invalid_choice", f"{name} must be one of: {choices}.", attr)
    return Malformed("invalid", f"{name} is not in the right form.", attr or None)


def _choices(record_type: type, path: list[str]) -> list[str]:
    info: Any = msgspec.inspect.type_info(record_type)
    for step in path:
        info = _bare(info)
        if step.isdigit():
            info = info.item_type
        else:
            info = next(field.type for field in info.fields if field.name == step)
    info = _bare(info)
    values = info.values if isinstance(info, msgspec.inspect.LiteralType) else list(info.cls)
    return [str(value) for value in values]


def _bare(info: Any) -> Any:
    """A type without its documentation and without the None of an optional field."""
    while isinstance(info, msgspec.inspect.Metadata | msgspec.inspect.UnionType):
        info = info.type if isinstance(info, msgspec.inspect.Metadata) else info.types[0]
    return info
