import pytest
from hypothesis import given, strategies

from autoplayer.errors import BadInput
from autoplayer.game.board import Board, Cell, Move
from autoplayer.game.rules import Rules, after, is_legal, legal_moves
from autoplayer.game.shift import Shift, shifted
from tests.support.boards import boards, parse_board, walked_moves

UP, DOWN, LEFT, RIGHT, STAY = (-1, 0), (1, 0), (0, -1), (0, 1), (0, 0)
PULLS_ON_EACH_HALF = {
    "none": (STAY, STAY),
    "down": (DOWN, DOWN),
    "up": (UP, UP),
    "left": (LEFT, LEFT),
    "right": (RIGHT, RIGHT),
    "split-h": (LEFT, RIGHT),
    "merge-h": (RIGHT, LEFT),
    "split-v": (UP, DOWN),
    "merge-v": (DOWN, UP),
}


def nudged_until_still(board, shift):
    def pull(cell):
        second_half = cell.row >= board.rows // 2 if shift.endswith("-v") else cell.col >= board.cols // 2
        return PULLS_ON_EACH_HALF[shift][second_half]

    for cell, kind in board.tiles().items():
        target = Cell(cell.row + pull(cell)[0], cell.col + pull(cell)[1])
        if board.holds(target) and board[target] == 0 and pull(target) == pull(cell):
            return nudged_until_still(board.with_cells({cell: 0, target: kind}), shift)
    return board


@given(boards())
def test_each_shift_agrees_with_moving_one_tile_one_cell_at_a_time(board):
    for shift in Shift:
        assert shifted(board, shift) == nudged_until_still(board, shift)


@given(boards(), strategies.booleans())
def test_the_legal_moves_are_the_twins_that_a_walk_joins(board, lane):
    assert set(legal_moves(board, Rules(lane))) == walked_moves(board, lane)


def test_after_a_pair_the_whole_board_shifts_up_to_the_obstacles():
    move = Move(Cell(0, 0), Cell(0, 1))
    assert after(parse_board("1123\n....\n..#."), move, Rules(shift="down")) == parse_board("....\n..2.\n..#3")


def test_different_kinds_match_only_in_a_group():
    board, move = parse_board("1 2"), Move(Cell(0, 0), Cell(0, 1))
    assert not is_legal(board, move, Rules(groups=[[1, 3]]))
    assert is_legal(board, move, Rules(groups=[[2, 1]]))
    assert list(legal_moves(board, Rules(groups=[[2, 1]]))) == [move]


@pytest.mark.parametrize("cols", [(0, 1), (2, 3), (4, 4), (5, 6), (4, -1)])
def test_gaps_obstacles_one_cell_and_cells_outside_are_no_pair(cols):
    assert not is_legal(parse_board("..##11"), Move(*(Cell(0, col) for col in cols)), Rules())


@pytest.mark.parametrize("grid", [[], [[]], [[1], [1, 1]], [[-2]], [[True]], [["1"]], [1]])
def test_a_bad_grid_is_refused(grid):
    with pytest.raises(BadInput):
        Board.of(grid)


@pytest.mark.parametrize("rules", [{"shift": "sideways"}, {"groups": [[1, 2], [2, 3]]}])
def test_bad_rules_are_refused(rules):
    with pytest.raises(BadInput):
        Rules(**rules)
