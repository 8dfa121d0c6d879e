from autoplayer.app.placement import covers, least_in_the_way
from autoplayer.geometry import Region

DESKTOP, WINDOW = Region(0, 0, 1280, 750), Region(300, 200, 340, 450)


def test_a_window_that_is_clear_of_the_board_stays_where_the_user_put_it():
    assert least_in_the_way(WINDOW, Region(700, 100, 500, 400), DESKTOP) == WINDOW


def test_it_goes_to_the_side_that_has_room():
    for board in (Region(0, 0, 700, 500), Region(500, 0, 780, 700)):
        place = least_in_the_way(WINDOW, board, DESKTOP)
        assert not covers(place, board)
        assert place.overlap(DESKTOP) == place


def test_one_that_has_grown_past_an_edge_comes_back_and_one_on_another_monitor_is_left():
    assert least_in_the_way(WINDOW._replace(x=1200), None, DESKTOP).right == DESKTOP.right
    assert least_in_the_way(WINDOW._replace(x=1500), None, DESKTOP).x == 1500


def test_with_no_room_it_says_so():
    board = Region(100, 100, 1100, 600)
    assert covers(least_in_the_way(WINDOW, board, DESKTOP), board)
