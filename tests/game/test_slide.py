from itertools import islice
from random import Random

from autoplayer.game.board import Board
from autoplayer.game.rules import Rules, after, is_legal
from autoplayer.game.slide import slides
from autoplayer.solver import Verdict, solve
from tests.support.boards import parse_board


def named(words, rows, cols):
    return next(slide for slide in slides(rows, cols) if str(slide) == words)


def test_two_slides_in_turn_depend_on_their_order():
    board = Board.of([[0, 1], [2, 0]])
    assert named("tiles slide up, and then left", 2, 2).applied(board).grid == ((2, 1), (0, 0))
    assert named("tiles slide left, and then up", 2, 2).applied(board).grid == ((1, 0), (2, 0))


def test_tiles_stop_at_an_obstacle_and_alternate_rows_go_opposite_ways():
    board = Board.of([[0, -1, 0, 1], [2, 0, 0, 0]])
    assert named("alternate rows slide left and right", 2, 4).applied(board).grid == ((0, -1, 1, 0), (0, 0, 0, 2))


def test_the_middle_row_of_an_odd_board_may_stay_still():
    board = parse_board(". A .\n. B .\n. C .")
    results = {slide.applied(board).grid for slide in slides(3, 3) if "top half slides left" in str(slide)}
    assert ((1, 0, 0), (0, 2, 0), (0, 0, 3)) in results


def test_a_plan_under_a_slide_is_legal_and_clears_the_board():
    chance, solved = Random(0), 0
    for slide in islice(slides(5, 6), 0, None, 23):
        tiles = chance.sample([*range(1, 16)] * 2, 30)
        board, rules = Board.of([tiles[row * 6 : row * 6 + 6] for row in range(5)]), Rules(shift=slide)
        plan = solve(board, rules)
        for move in plan.moves:
            assert is_legal(board, move, rules)
            board = after(board, move, rules)
        assert board.cleared == (plan.verdict is Verdict.SOLVED)
        solved += board.cleared
    assert solved >= 5
