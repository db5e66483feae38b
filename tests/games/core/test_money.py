import pytest

from games.core.money import format_money


@pytest.mark.parametrize(
    ("amount", "currency", "text"),
    [
        (125050, "INR", "1,250.50 INR"),
        (-5, "USD", "-0.05 USD"),
        (1250, "JPY", "1,250 JPY"),
        (1250, "IQD", "1.250 IQD"),
        (160, "CHIPS", "160 CHIPS"),
    ],
)
def test_amounts_are_shown_in_their_currencys_major_units(amount, currency, text):
    assert format_money(amount, currency) == text
