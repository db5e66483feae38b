"""An admin form made from a msgspec record, the same one that is the body of an API request."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from typing import Any

from django import forms
from msgspec import Meta, Struct, inspect

from casino.adminkit.forms import Form
from casino.adminkit.money import MoneyField
from casino.adminkit.rule_fields import Setting, settings_of
from games.core.parsing import parse
from games.core.refusals import Refused

Choices = list[Any]
# What a field offers for a record and a user. None leaves it an ordinary field.
Offer = Callable[[Any, Any], Choices | None]

_EITHER = "Either fill this in or tick the box below."
_TYPED_IN = (forms.TextInput, forms.Textarea, forms.NumberInput, forms.PasswordInput)


def look(**notes: Any) -> Meta:
    """How a record's field is drawn. Put it in the field's `Annotated`; the API does not see it.

    `label`, `help` and `widget` are as in Django, and `labels` names the choices of an enum.
    `field` is the class of its form field, where the usual one for its type will not do.
    `required=True` is for one that a request may leave out, but a form must not leave blank.
    The next three each add a second field to the form, with a name and what it says:

    - `none=("endless", "With no end")`: a box to tick for null, so a blank is never taken for it;
    - `repeat=("again", "Password again")`: the value, typed once more;
    - `sign=("direction", "Credit", "Debit")`: whether an amount is positive or negative.
    """
    return Meta(extra=notes)


class RecordForm(Form):
    """A field that has `choices` is a list to choose from. With none to offer, it is left out.

    An amount is in the form's own "currency" if it has one, and otherwise in `currency`.
    An optional record inside the record gives its own fields, and is sent if the first is filled.
    """

    def __init__(
        self,
        record_type: type[Struct],
        *,
        choices: Mapping[str, Choices | None],
        currency: str = "",
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._record_type = record_type
        self._inner = {one.name: _settings_within(one) for one in settings_of(record_type)}
        flat = (part for one in settings_of(record_type) for part in self._inner[one.name] or [one])
        self._settings = [one for one in flat if choices.get(one.name) != [] or one.required]
        if any(one.name == "currency" for one in self._settings):
            currency = ""
            self._settings.sort(key=_currency_before_amount(self._settings))
        for setting in self._settings:
            self.fields |= self._fields_of(setting, currency, choices.get(setting.name))
        typed = (one for one in self.fields.values() if isinstance(one.widget, _TYPED_IN))
        if first := next(typed, None):
            first.widget.attrs["autofocus"] = True

    @property
    def sends_only_changes(self) -> bool:
        return any(one.may_be_unset for one in self._settings)

    def record(self) -> Any:
        """Of a valid form. The record's own checks may still raise Malformed."""
        values = dict(self._values())
        for name, parts in self._inner.items():
            inner = {one.name: values.pop(one.name) for one in parts if one.name in values}
            if parts and parts[0].name in inner:
                values[name] = inner
        return parse(values, self._record_type)

    def refuse_overwriting(self) -> None:
        """Where the user has changed a value that somebody else changed after it was shown."""
        for one in (self[name] for name in self.changed_data):
            shown, now = self.data.get(one.html_initial_name), one.initial
            if shown is not None and all(one.field.has_changed(now, v) for v in (shown, one.data)):
                data: Any = copy(self.data)
                data[one.html_initial_name], self.data = "" if now is None else str(now), data
                raise Refused(
                    "changed",
                    f"This has changed to “{data[one.html_initial_name]}” since you opened "
                    "this page, so nothing was done. Send yours again if it still stands.",
                    one.name,
                )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        for one in self._settings:
            value = given.get(one.name)
            if (box := one.notes.get("none")) and given.get(box[0]) and value is not None:
                self.add_error(one.name, _EITHER)
            if (again := one.notes.get("repeat")) and value and given.get(again[0], value) != value:
                self.add_error(again[0], f"The two {one.label.split()[-1].lower()}s differ.")
        return given

    def _fields_of(
        self, setting: Setting, currency: str, choices: Choices | None
    ) -> dict[str, forms.Field]:
        field, notes = setting.field(currency, choices), setting.notes
        field.required = notes.get("required", setting.required and not setting.is_flag)
        field.initial = setting.default or None
        # So that a page left open does not put back a value that has changed meanwhile.
        field.show_hidden_initial = setting.may_be_unset
        if setting.is_flag and self.is_bound and f"initial-{setting.name}" not in self.data:
            field.show_hidden_initial = False  # or a box could be ticked, but never unticked
        fields = {setting.name: field}
        if sign := notes.get("sign"):
            assert isinstance(field, MoneyField)
            field.min_value, options = 1, [(1, sign[1]), (-1, sign[2])]
            direction = forms.TypedChoiceField(
                choices=options, coerce=int, widget=forms.RadioSelect
            )
            fields = {sign[0]: direction} | fields
        if box := notes.get("none"):
            fields[box[0]] = forms.BooleanField(label=box[1], required=False)
            field.required = not self.data.get(box[0])
            field.error_messages["required"] = _EITHER
        if again := notes.get("repeat"):
            fields[again[0]] = forms.CharField(label=again[1], strip=False, widget=field.widget)
        return fields

    def _values(self) -> Iterator[tuple[str, Any]]:
        """A field left blank is left out, unless that would keep a value which was to go."""
        for one in self._settings:
            value = self.cleaned_data[one.name]
            if sign := one.notes.get("sign"):
                value *= self.cleaned_data[sign[0]]
            is_blank = value in (None, "")
            if one.may_be_unset:
                if one.name in self.changed_data:
                    yield one.name, None if is_blank else value
            elif one.required or not is_blank:
                yield one.name, value


def _settings_within(setting: Setting) -> list[Setting]:
    if not (setting.optional and isinstance(setting.kind, inspect.StructType)):
        return []
    return [one._replace(required=False) for one in settings_of(setting.kind.cls)]


def _currency_before_amount(settings: list[Setting]) -> Any:
    names = [one.name for one in settings]
    first = min(i for i, one in enumerate(settings) if one.is_money or one.name == "currency")
    return lambda one: first - 0.5 if one.name == "currency" else names.index(one.name)
