from itertools import combinations, pairwise

from hypothesis import given, strategies

from autoplayer.game.board import Cell
from autoplayer.game.link import find_link, is_linked
from tests.support.boards import boards, fewest_turns, parse_board


def twins_link(text, lane):
    board = parse_board(text)
    return is_linked(board, *(cell for cell, kind in board.tiles().items() if kind == 9), lane=lane)


@given(boards(max_kinds=1), strategies.booleans())
def test_links_agree_with_a_walk_and_their_corners_lie_on_a_clear_path(board, lane):
    for start, end in combinations(board.tiles(), 2):
        link, turns = find_link(board, start, end, lane=lane), fewest_turns(board, start, end, lane)
        assert (link and len(link.corners)) == turns
        assert is_linked(board, end, start, lane=lane) == (turns is not None)
        for a, b in pairwise(link.points if link else ()):
            assert a.row == b.row or a.col == b.col
            rows, cols = (range(min(ends), max(ends) + 1) for ends in zip(a, b, strict=True))
            crossed = {Cell(row, col) for row in rows for col in cols} - {start, end}
            assert all(board[cell] == 0 if board.holds(cell) else lane for cell in crossed)


def test_a_scan_stops_at_the_first_tile():
    assert not twins_link("9 1 . 9", lane=False)
    assert not twins_link(".1..\n1919\n.1..", lane=True)


def test_three_turns_are_too_many():
    assert not twins_link("9.1\n1..\n119", lane=False)
    assert twins_link("9.1\n1.1\n1.9", lane=False)


def test_the_lane_runs_along_the_top_and_the_left_as_well():
    for text in ("919\n111", "91\n11\n91", "111\n919", "19\n11\n19"):
        assert twins_link(text, lane=True)
        assert not twins_link(text, lane=False)


def test_a_cell_does_not_pair_with_itself():
    assert find_link(parse_board("...\n.9.\n..."), Cell(1, 1), Cell(1, 1)) is None


def test_a_corner_must_be_empty():
    assert not twins_link("9.1\n.1.\n1.9", lane=False)
    assert not twins_link("91\n19", lane=True)
    assert twins_link("9.\n19", lane=False)


def test_an_obstacle_blocks_a_path():
    assert not twins_link("9#9", lane=False)
