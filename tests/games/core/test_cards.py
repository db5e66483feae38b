import pytest

from games.core.cards import parse_card
from games.core.refusals import Malformed


@pytest.mark.parametrize(("text", "card"), [("10d", "TD"), ("as", "AS"), (" jk ", "JK")])
def test_input_accepts_ten_and_lower_case(text, card):
    assert parse_card(text) == card


@pytest.mark.parametrize("text", ["", "1S", "11S", "AX", "A\N{LATIN SMALL LETTER LONG S}"])
def test_anything_else_is_no_card(text):
    with pytest.raises(Malformed, match="is not a card"):
        parse_card(text)
