from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autoplayer.errors import BadInput
from autoplayer.game.board import OBSTACLE, Board
from autoplayer.game.rules import Rules, after, is_legal
from autoplayer.game.shift import Shift, shifted
from autoplayer.practice.deal import shuffle
from autoplayer.practice.level import Level
from autoplayer.practice.settings import GROUPS, KINDS, Settings
from tests.support.boards import parse_board


def wins(board, solution, rules):
    for move in solution:
        if not is_legal(board, move, rules):
            return False
        board = after(board, move, rules)
    return board.cleared


@st.composite
def games(draw):
    rows, cols = draw(st.integers(3, 7)), draw(st.integers(3, 9))
    return Settings(
        seed=draw(st.integers(0, 999)),
        rows=rows,
        cols=cols,
        lane=draw(st.booleans()),
        shift=draw(st.sampled_from(Shift)),
        obstacles=draw(st.integers(0, rows * cols // 9)),
        groups=draw(st.integers(0, 2)),
    )


@settings(max_examples=150)
@given(games())
def test_a_deal_is_settled_and_can_be_won_under_its_own_rules(game):
    level = Level(game, 1)
    assert shifted(level.board, game.shift) == level.board
    assert len(level.solution) == (game.rows * game.cols - game.obstacles) // 2
    assert wins(level.board, level.solution, level.rules)


@settings(max_examples=60)
@given(games())
def test_a_shuffle_keeps_the_tiles_and_can_be_won(game):
    level = Level(game, 1)
    for move in level.solution[: level.size // 2]:
        level.take(move)
    before = level.board
    level.shuffle()
    assert level.board.counts() == before.counts()
    assert wins(level.board, level.solution, level.rules)


def test_a_shuffle_leaves_the_gaps_where_they_are():
    board = parse_board("A B . C\nB . C A")
    assert shuffle(board, Rules(), Random(1)).board.tiles().keys() == board.tiles().keys()


def test_a_shuffle_moves_tiles_that_no_order_could_link():
    rules = Rules(lane=False)
    assert wins(*shuffle(parse_board("A # .\n# . .\n. . A"), rules, Random(1)), rules)


def test_a_shuffle_ends_when_nothing_can_be_won():
    board = Board.of([[1, OBSTACLE, 1]])
    assert shuffle(board, Rules(lane=False), Random(1)) == (board, ())


def test_a_deal_depends_on_seed_and_level_but_not_on_faults():
    board = Level(Settings(seed=1), 1).board
    assert board == Level(Settings(seed=1, faults=["impostor", "selected-at-start"]), 1).board
    assert board not in (Level(Settings(seed=2), 1).board, Level(Settings(seed=1), 2).board)


def test_the_usual_board_holds_four_of_each_picture_and_one_of_each_in_a_group():
    counts = Level(Settings(rows=8, cols=19, groups=2), 1).board.counts()
    assert counts == dict.fromkeys(range(1, KINDS + 1), 4) | dict.fromkeys(sum(GROUPS, ()), 1)


def test_obstacles_never_touch():
    board = Level(Settings(rows=6, cols=9, obstacles=6), 1).board
    obstacles = [cell for cell in board.cells() if board[cell] == OBSTACLE]
    assert len(obstacles) == 6
    assert all(max(abs(a.row - b.row), abs(a.col - b.col)) > 1 for a, b in combinations(obstacles, 2))


def test_a_changing_shift_goes_through_all_nine():
    game = Settings(rows=2, cols=4, changing_shift=True)
    assert [Level(game, number).rules.shift for number in range(1, 11)] == [*Shift, Shift.NONE]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"rows": 1}, "1 rows; give 2 to 30"),
        ({"tile_size": 5000}, "give 20 to 200"),
        ({"obstacles": 13}, "13 obstacles; give 0 to 12"),
        ({"rows": 2, "cols": 2, "groups": 2}, "2 groups; give 0 to 1"),
        ({"levels": 0}, "0 levels"),
        ({"link_seconds": float("nan")}, "give seconds"),
        ({"theme": "neon"}, "no theme 'neon'; use one of orchard"),
        ({"faults": ["gremlins"]}, "no fault 'gremlins'"),
    ],
)
def test_impossible_settings_are_refused_with_the_remedy(fields, message):
    with pytest.raises(BadInput, match=message):
        Settings(**fields)
