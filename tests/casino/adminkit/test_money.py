import pytest
from django import forms
from hypothesis import given, settings
from hypothesis import strategies as st

from casino.adminkit.forms import Form
from casino.adminkit.money import MoneyField
from games.core.amounts import parse_money
from games.core.fields import MAX_AMOUNT
from games.core.money import major_units
from games.core.refusals import Malformed


@pytest.mark.parametrize(
    ("text", "currency", "amount"),
    [
        ("1,250.50", "INR", 125_050),
        (" 1250.5 ", "INR", 125_050),
        ("1,250", "INR", 125_000),
        ("1,25,000", "INR", 12_500_000),
        ("12,34,56,789.01", "INR", 12_345_678_901),
        ("0.29", "USD", 29),
        ("-0.05", "USD", -5),
        ("1,250", "JPY", 1250),
        ("1.250", "KWD", 1250),
        ("1,250.5", "KWD", 1_250_500),
    ],
)
def test_a_clear_amount_is_read_exactly(text, currency, amount):
    assert parse_money(text, currency) == amount


@pytest.mark.parametrize(
    ("text", "currency"),
    [
        *((text, "INR") for text in ("1.250", "1,25", "1.250,50", "12,5", "0,250", "1,2500")),
        *((text, "INR") for text in ("1 250", "1e3", "NaN", "1.", "1_000", "१२", "9" * 5000)),
        ("1.250", "JPY"),
        ("1.5", "JPY"),
        ("1,250", "KWD"),
        ("1.2500", "KWD"),
    ],
    ids=lambda text: text[:12],
)
def test_an_ambiguous_amount_is_never_guessed_at(text, currency):
    with pytest.raises(Malformed, match="not a clear amount"):
        parse_money(text, currency)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(-MAX_AMOUNT, MAX_AMOUNT), st.sampled_from(["INR", "JPY", "KWD", "CLF"]))
def test_every_amount_can_be_typed_as_it_is_shown(amount, currency):
    assert parse_money(major_units(amount, currency), currency) == amount


class Payment(Form):
    amount = MoneyField(max_value=5000)
    currency = forms.CharField()


def test_an_amount_is_read_in_the_currency_chosen_beside_it():
    for currency, amount in (("JPY", 12), ("INR", 1200)):
        form = Payment({"amount": "12", "currency": currency})
        assert form.is_valid()
        assert form.cleaned_data["amount"] == amount


@pytest.mark.parametrize(
    ("amount", "currency", "message"),
    [
        ("0", "INR", "The least is 0.01 INR."),
        ("50.01", "INR", "The most is 50.00 INR."),
        ("5", "???", "Choose a currency first."),
    ],
)
def test_an_amount_out_of_bounds_is_explained_in_major_units(amount, currency, message):
    assert Payment({"amount": amount, "currency": currency}).errors["amount"] == [message]
