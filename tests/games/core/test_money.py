import pytest

from games.core.money import format_money


@pytest.mark.parametrize(
    ("amount", "currency", "text"),
    [
        (125050, "INR", "1,250.50 INR"),
        (10_000_000, "INR", "1,00,000.00 INR"),
        (-12_345_678_901, "INR", "-12,34,56,789.01 INR"),
        (10_000_000, "USD", "100,000.00 USD"),
        (0, "USD", "0.00 USD"),
        (10**30 + 1, "JPY", "1" + ",000" * 9 + ",001 JPY"),
        (5, "???", "5 minor units of '???'"),
        (-5, "USD", "-0.05 USD"),
        (1250, "JPY", "1,250 JPY"),
        (1250, "IQD", "1.250 IQD"),
        (160, "CHIPS", "160 CHIPS"),
    ],
)
def test_amounts_are_shown_in_their_currencys_major_units(amount, currency, text):
    assert format_money(amount, currency) == text
