"""The fields of a msgspec record, such as a game's settings, as form fields and labelled text."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import msgspec
from django import forms
from django.utils.text import capfirst
from msgspec import Struct, inspect

from casino.adminkit.money import MoneyField
from casino.adminkit.per_currency import PerCurrencyField
from games.core.fields import MAX_AMOUNT
from games.core.money import format_money
from games.core.refusals import Rejection
from games.core.story import in_words


class Setting(NamedTuple):
    name: str
    label: str
    description: str
    kind: inspect.Type
    is_money: bool
    optional: bool
    default: Any
    required: bool
    may_be_unset: bool
    notes: Mapping[str, Any]

    @property
    def is_flag(self) -> bool:
        return isinstance(self.kind, inspect.BoolType)

    def shown(self, value: Any, currency: str) -> str:
        if value is None:
            return "Not set"
        if self.is_money:
            return format_money(value, currency)
        if parts := self._per_currency():
            rows = (
                ", ".join(
                    f"{part.label.lower()} {format_money(amount, code)}"
                    for part in parts
                    if (amount := getattr(row, part.name))
                )
                for code, row in value.items()
            )
            return "; ".join(map(capfirst, rows)) or "None"
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if isinstance(self.kind, inspect.CollectionType) and _choices(self.kind.item_type):
            return ", ".join(in_words(str(one)) for one in value) or "None"
        return in_words(str(value)) if _choices(self.kind) else str(value)

    def field(self, currency: str, choices: list[Any] | None = None) -> forms.Field:
        common: dict[str, Any] = {
            "label": self.label,
            "help_text": self.description,
            "initial": self.default,
            "required": not self.optional,
            **({"widget": self.notes["widget"]} if "widget" in self.notes else {}),
        }
        if "field" in self.notes:
            return self.notes["field"](**common)
        if choices is not None:
            several = isinstance(self.kind, inspect.CollectionType)
            kind = forms.MultipleChoiceField if several else forms.ChoiceField
            return kind(choices=choices, **common)
        if parts := self._per_currency():
            needed = [one.name for one in parts if one.required]
            return PerCurrencyField({one.name: one.label for one in parts}, needed, **common)
        match self.kind:
            case inspect.IntType(ge=least, le=most) if self.is_money:
                least, most = least or 0, most or MAX_AMOUNT
                return MoneyField(currency=currency, min_value=least, max_value=most, **common)
            case inspect.IntType(ge=least, le=most):
                return forms.IntegerField(min_value=least, max_value=most, **common)
            case inspect.BoolType():
                common["required"] = False
                return forms.BooleanField(**common)
            case inspect.StrType(min_length=least, max_length=most):
                common["required"] = bool(least) and not self.optional
                common["strip"] = not isinstance(common.get("widget"), forms.PasswordInput)
                empty = None if self.optional else ""
                return forms.CharField(max_length=most, empty_value=empty, **common)
            case inspect.DateType():
                return forms.DateField(
                    input_formats=["%Y-%m-%d"],  # 03/04/2026 could be either of two days
                    widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
                    **common,
                )
            case inspect.UUIDType():
                return forms.UUIDField(**common)
            case inspect.CollectionType(item_type=item) if _choices(item):
                common |= {"required": self.required, "widget": forms.CheckboxSelectMultiple}
                boxes = [(one, in_words(one)) for one in _choices(item)]
                return forms.MultipleChoiceField(choices=boxes, **common)
        if values := {str(value): value for value in _choices(self.kind)}:
            labels = self.notes.get("labels") or dict(getattr(_enum(self.kind), "choices", ()))
            options = [("", "Not set")] * self.optional
            options += [(text, labels.get(text) or in_words(text)) for text in values]
            return forms.TypedChoiceField(
                choices=options, coerce=values.get, empty_value=None, **common
            )
        return forms.JSONField(**common)

    def _per_currency(self) -> list["Setting"]:
        """Its parts, if it is a record of amounts for each of several currencies."""
        record = getattr(self.kind, "value_type", None)
        parts = settings_of(record.cls) if isinstance(record, inspect.StructType) else []
        return parts if all(one.is_money for one in parts) else []


def settings_of(rules_type: type[Struct]) -> list[Setting]:
    struct: Any = inspect.type_info(rules_type)
    return [*map(_setting, struct.fields, msgspec.structs.fields(rules_type))]


def in_form_words(rejection: Rejection, form: forms.BaseForm, currency: str) -> Rejection:
    """Rules speak as the API does, in field names. The form has labels."""
    if currency:
        rejection.write_amounts(partial(format_money, currency=currency))
    labels = {name: f"“{field.label}”" for name, field in form.fields.items() if "_" in name}
    detail = re.sub(r"\w+", lambda word: labels.get(word[0], word[0]), rejection.detail)
    return type(rejection)(rejection.code, detail, rejection.attr)


def chosen_values(rules_type: type[Struct], cleaned: Mapping[str, Any]) -> dict[str, Any]:
    return {setting.name: cleaned[setting.name] for setting in settings_of(rules_type)}


def _setting(field: inspect.Field, declared: msgspec.structs.FieldInfo) -> Setting:
    kind, optional = field.type, False
    notes: dict[str, Any] = {}
    while isinstance(kind, inspect.Metadata) or _is_optional(kind):
        if isinstance(kind, inspect.Metadata):
            notes = (kind.extra_json_schema or {}) | (kind.extra or {}) | notes
            kind = kind.type
        elif isinstance(kind, inspect.UnionType):
            kind = next(one for one in kind.types if not isinstance(one, inspect.NoneType))
            optional = True
    return Setting(
        name=field.name,
        label=notes.get("label") or notes.get("title") or in_words(field.name),
        description=notes.get("help") or notes.get("description", ""),
        kind=kind,
        is_money=notes.get("money", False),
        optional=optional,
        default=_default_of(field),
        required=field.required,
        may_be_unset=declared.default is msgspec.UNSET,
        notes=notes,
    )


def _default_of(field: inspect.Field) -> Any:
    if field.default_factory is not msgspec.NODEFAULT:
        return field.default_factory()
    return None if field.default is msgspec.NODEFAULT else msgspec.to_builtins(field.default)


def _is_optional(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.UnionType) and kind.includes_none and len(kind.types) == 2


def _enum(kind: inspect.Type) -> Any:
    return getattr(kind, "cls", None)


def _choices(kind: inspect.Type) -> list[Any]:
    if isinstance(kind, inspect.EnumType):
        return [member.value for member in kind.cls]
    return list(kind.values) if isinstance(kind, inspect.LiteralType) else []
