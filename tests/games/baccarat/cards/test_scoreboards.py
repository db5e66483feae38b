import random

import pytest

from games.baccarat.cards.scoreboards import Bead, scoreboards
from tests.support.memory import DEALER


def boards(winners):
    return scoreboards(tuple(f"{winner}7" for winner in winners))


def places(road):
    return [(cell.column, cell.row) for cell in road.cells]


@pytest.mark.parametrize(
    ("winners", "road", "colours"),
    [
        ("BBPPPBPBB", "big_eye_boy", "red blue blue blue red blue"),
        ("BBPPPBPBB", "small_road", "blue blue blue"),
        ("BBPPPBPBB", "cockroach_pig", "blue red"),
        ("TBPPPTPBB", "big_eye_boy", "blue red red blue red"),
        ("BBBBP", "big_eye_boy", ""),
        ("BBBBBBBPPPPPPPPB", "big_eye_boy", "red red red red red red blue blue"),
    ],
)
def test_derived_roads_compare_a_column_with_the_one_k_back(winners, road, colours):
    derived = getattr(boards(winners), road)
    assert list(derived.sequence) == [cell.colour for cell in derived.cells] == colours.split()


def test_derived_roads_are_laid_out_like_the_big_road():
    marks = boards("BBPPPBPBB").big_eye_boy
    assert places(marks) == [(0, 0), (1, 0), (1, 1), (1, 2), (2, 0), (3, 0)]
    assert places(boards("BP" * 5).big_eye_boy)[5:] == [(0, 5), (1, 5), (2, 5)]


def test_the_bead_plate_holds_every_result_in_columns_of_six():
    plate = boards("BTPPBBTP").bead_plate
    assert plate.sequence[:3] == ("banker", "tie", "player")
    assert places(plate) == [*((0, row) for row in range(6)), (1, 0), (1, 1)]


def test_a_bead_shows_the_winning_total_a_natural_and_pairs(table):
    table.deal("4S 2H 4D 3C")
    table.deal("2S 3H 2D 3C KS")
    assert table.view(DEALER).scoreboards.bead_plate.cells == (
        Bead(0, 0, "player", 8, natural=True, player_pair=True, banker_pair=False),
        Bead(0, 1, "banker", 6, natural=False, player_pair=True, banker_pair=True),
    )


def test_the_big_road_marks_ties_on_the_cell_before_and_opening_ties_on_the_first():
    road = boards("TTBTBPTT").big_road
    assert places(road) == [(0, 0), (0, 1), (1, 0)]
    assert [cell.ties for cell in road.cells] == [3, 0, 2]


def test_a_shoe_of_ties_alone_has_them_in_the_big_roads_first_cell():
    tied = boards("TT")
    [cell] = tied.big_road.cells
    assert (cell.column, cell.row, cell.winner, cell.ties) == (0, 0, "tie", 2)
    assert tied.big_road.sequence == tied.big_eye_boy.cells == boards("").big_road.cells == ()


def test_a_streak_turns_right_after_row_six_or_at_a_taken_cell_and_stays_turned():
    road = places(boards("B" * 7 + "P" * 8 + "B").big_road)
    assert road[5:7] == [(0, 5), (1, 5)]
    assert road[11:] == [(1, 4), (2, 4), (3, 4), (4, 4), (2, 0)]


def test_a_streak_that_turned_in_the_top_row_pushes_the_next_column_along():
    road = places(boards("".join("BP"[n % 2] * (11 - n) for n in range(6)) + "B").big_road)
    assert road[-7:] == [(column, 0) for column in range(5, 12)]


def test_no_two_marks_ever_share_a_cell():
    dice = random.Random(0)
    for _ in range(100):
        board = boards("".join("BP"[n % 2] * dice.randint(1, 12) for n in range(12)))
        for road in (board.big_road, board.big_eye_boy, board.small_road, board.cockroach_pig):
            assert len(set(places(road))) == len(road.sequence)
            assert all(0 <= row < 6 for _, row in places(road))
