import numpy as np
import pytest

import autoplayer
from autoplayer.vision.pictures import save_picture
from tests.support.games import screenshot, small_game


def test_the_public_names_are_these():
    assert sorted(autoplayer.__all__) == [
        *("AutoplayerError", "BadEnvironment", "BadInput", "Board", "Cell", "Move", "Outcome", "Plan", "Reading"),
        *("Result", "Rules", "Shift", "Verdict", "play", "read", "solve"),
    ]


def test_a_picture_is_read_from_a_file_or_an_array_and_its_plan_wins_the_game(tmp_path):
    desktop = small_game()
    save_picture(tmp_path / "game.png", screenshot(desktop))
    reading = autoplayer.read(tmp_path / "game.png")
    assert reading.confident
    assert autoplayer.read(screenshot(desktop), region=tuple(desktop.window)).board == reading.board
    level = desktop.game.level
    for move in autoplayer.solve(reading.board).moves:
        assert level.choose(move.first) is None
        assert level.choose(move.second)
        level.take(move)
    assert level.won


@pytest.mark.parametrize("board", ["A B A\nC B C", [[1, 2, 1], [3, 2, 3]]])
def test_a_board_is_text_or_rows(board):
    assert autoplayer.solve(board).verdict == "solved"


@pytest.mark.parametrize(
    "call",
    [
        lambda: autoplayer.read(np.zeros((9, 9), np.uint8)),
        lambda: autoplayer.read(np.zeros((9, 9, 3), np.uint8), region=(0, 0, 0, 5)),
        lambda: autoplayer.read("missing.png"),
        lambda: autoplayer.solve([[1, 1], [2]]),
        lambda: autoplayer.solve("A A", budget_seconds=float("nan")),
        lambda: autoplayer.play(shift="sideways"),
        lambda: autoplayer.play(max_moves=0),
    ],
)
def test_bad_arguments_raise_bad_input(call):
    with pytest.raises(autoplayer.BadInput):
        call()


@pytest.mark.parametrize("rules", [{"lane": None}, {"groups": [1, 2]}])
def test_rules_of_the_wrong_type_are_bad_input(rules):
    with pytest.raises(autoplayer.BadInput):
        autoplayer.Rules(**rules)


def test_a_ragged_board_is_not_called_unsolvable():
    with pytest.raises(autoplayer.BadInput):
        autoplayer.solve(autoplayer.Board(((1, 1), (2,))))
