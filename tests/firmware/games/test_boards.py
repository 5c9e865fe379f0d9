from datetime import date

import msgspec
import pytest

from firmware.games.boards import KEPT, Boards, Period, Place, Standing, night_of


def boards_with(*scores, lowest_wins=False):
    boards = Boards()
    for name, score in scores:
        boards.post("win", Place(name, score), lowest_wins)
    return boards


def names(boards, period=Period.TONIGHT):
    return [place.name for place in boards.top("win", period)]


def night(day, hour):
    """In March 2026, whose second day is a Monday."""
    return night_of(date(2026, 3, day).toordinal(), hour)


def test_a_player_has_one_place_with_their_best_score():
    boards = boards_with(("ANN", 5), ("BOB", 7), ("Ann", 9), ("ANN", 8), ("CY", 7))
    assert boards.top("win", Period.ALL_TIME) == [Place("Ann", 9), Place("BOB", 7), Place("CY", 7)]


def test_fewest_can_be_best():
    assert names(boards_with(("ANN", 5), ("BOB", 3), ("ANN", 4), ("CY", 3), lowest_wins=True)) == ["BOB", "CY", "ANN"]


def test_a_board_is_bounded():
    boards = boards_with(*((f"P{score}", score) for score in range(50)))
    assert names(boards) == [f"P{49 - place}" for place in range(KEPT)]
    assert boards.standing("win", Place("LATE", 40), False) is None


def test_a_night_ends_at_six_and_a_week_on_monday_morning():
    boards = boards_with(("ANN", 5))
    for day, hour, kept in [(7, 22, 3), (8, 5, 3), (8, 6, 2), (9, 5, 2), (9, 6, 1)]:
        boards.keep_time(night(day, hour))
        assert sum(bool(names(boards, period)) for period in Period) == kept
    assert names(boards, Period.ALL_TIME) == ["ANN"]


def test_a_new_week_is_a_new_night_too():
    boards = boards_with(("ANN", 5))
    boards.turn_over(Period.WEEK)
    assert [names(boards, period) for period in Period] == [[], [], ["ANN"]]


def test_the_proudest_standing_is_the_highest_place_on_the_longest_board():
    boards = boards_with(("ANN", 9))
    boards.turn_over(Period.TONIGHT)
    assert boards.standing("win", Place("BOB", 5), False) == Standing(Period.TONIGHT, 1)
    assert boards.standing("win", Place("BOB", 10), False) == Standing(Period.ALL_TIME, 1)


def test_a_removed_name_leaves_every_board_that_was_stored():
    boards = msgspec.json.decode(msgspec.json.encode(boards_with(("Rude", 9), ("BOB", 5))), type=Boards)
    boards.remove("RUDE")
    assert boards.names == ["BOB"]


def test_a_standing_goes_by_fewest_and_can_leave_out_one_name():
    boards = boards_with(("ANN", 3), ("BOB", 5), lowest_wins=True)
    assert boards.standing("win", Place("CY", 2), True).place == 1
    assert boards.standing("win", Place("CY", 4), True).place == 2
    assert boards.standing("win", Place("CY", 4), True, ignoring="ANN").place == 1


def test_a_place_is_withdrawn_from_every_period():
    boards = boards_with(("ANN", 3), ("BOB", 5))
    boards.withdraw("win", Place("BOB", 5))
    boards.withdraw("win", Place("ANN", 4))
    assert [names(boards, period) for period in Period] == [["ANN"]] * 3


@pytest.mark.parametrize("wrong_days", [[31], [-31], [1], [31, 365, -2]])
def test_the_boards_are_back_when_a_wrong_clock_is_put_right(wrong_days):
    boards = boards_with(("ANN", 5), ("BOB", 4))
    for days in (0, *wrong_days):
        boards.keep_time(night(4, 22) + days)
    assert names(boards, Period.TONIGHT) == []
    boards.remove("bob")
    boards.keep_time(night(4, 22))
    assert [names(boards, period) for period in Period] == [["ANN"]] * 3
