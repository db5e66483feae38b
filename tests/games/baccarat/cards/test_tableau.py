import pytest

from games.baccarat.cards.tableau import Tableau, lay_out, value

# A row per Banker total from 0 to 7; a column per value of Player's third card from 0 to 9.
GRIDS = {
    Tableau.STANDARD: """
        DDDDDDDDDD
        DDDDDDDDDD
        DDDDDDDDDD
        DDDDDDDD-D
        --DDDDDD--
        ----DDDD--
        ------DD--
        ----------
    """,
    Tableau.INVERTED: """
        DDDDDDDDDD
        DDDDDDDDDD
        DDDDDDDDDD
        DDDDDDDD-D
        DD-----DDD
        DDDD----DD
        DDDDDD--DD
        ----------
    """,
}
WORTH = [f"{rank}S" for rank in "KA23456789"]


def dealt(player, banker, third=0, tableau=Tableau.STANDARD):
    return lay_out(tableau, [WORTH[player], WORTH[banker], "TH", "QH", WORTH[third], "JD", "JC"])


def sizes(hands):
    return len(hands.player.cards), len(hands.banker.cards)


def test_cards_one_and_three_go_to_player_and_two_and_four_to_banker():
    hands = lay_out(Tableau.STANDARD, ["AS", "2H", "3D", "4C", "6S", "7H"])
    assert hands.player.cards == ("AS", "3D", "6S")
    assert hands.banker.cards == ("2H", "4C", "7H")


def test_an_ace_is_one_and_tens_and_faces_are_nothing():
    assert [value(f"{rank}D") for rank in "A23456789TJQK"] == [*range(1, 10), 0, 0, 0, 0]


def test_a_total_drops_its_tens_digit():
    hands = lay_out(Tableau.STANDARD, ["9S", "8H", "7D", "9C"])
    assert (hands.player.total, hands.banker.total) == (6, 7)


@pytest.mark.parametrize("tableau", Tableau)
def test_nobody_draws_if_either_hand_has_eight_or_nine(tableau):
    for natural in (8, 9):
        for other in range(10):
            assert sizes(dealt(natural, other, tableau=tableau)) == (2, 2)
            assert sizes(dealt(other, natural, tableau=tableau)) == (2, 2)


def test_player_draws_on_0_to_5_and_stands_on_6_and_7():
    assert [sizes(dealt(total, 7))[0] for total in range(8)] == [3, 3, 3, 3, 3, 3, 2, 2]


@pytest.mark.parametrize("tableau", Tableau)
@pytest.mark.parametrize("player", [6, 7])
def test_if_player_stood_banker_draws_on_0_to_5_and_stands_on_6_and_7(tableau, player):
    cards = [sizes(dealt(player, total, tableau=tableau))[1] for total in range(8)]
    assert cards == [3, 3, 3, 3, 3, 3, 2, 2]


@pytest.mark.parametrize("tableau", Tableau)
@pytest.mark.parametrize("player", range(6))
def test_if_player_drew_banker_follows_every_cell_of_the_tableau(tableau, player):
    marks = {(3, 3): "D", (3, 2): "-"}
    grid = [
        "".join(marks[sizes(dealt(player, banker, third, tableau))] for third in range(10))
        for banker in range(8)
    ]
    assert grid == GRIDS[tableau].split()


def test_nine_on_three_cards_is_no_natural():
    hands = dealt(4, 0, third=5)
    assert (hands.player.total, hands.player.natural, sizes(hands)) == (9, False, (3, 3))
