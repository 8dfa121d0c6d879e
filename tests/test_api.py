import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from mss.screenshot import ScreenShot

import autoplayer
from autoplayer.geometry import Point
from autoplayer.vision.pictures import save_picture, to_image
from tests.support.games import screenshot, small_game
from tests.support.practice import click_at

ROOT = Path(__file__).parents[1]


def test_the_public_names_are_those_of_the_manual_and_include_all_that_were_released():
    released = "AutoplayerError BadEnvironment BadInput Board Cell Move Outcome Plan Reading Result Rules Shift Verdict"
    assert {*released.split(), "play", "read", "solve"} <= set(autoplayer.__all__)
    named = re.findall(r"`(\w+)", (ROOT / "docs/api.md").read_text(encoding="utf-8"))
    assert [name for name in autoplayer.__all__ if name not in named or not getattr(autoplayer, name)] == []


def test_importing_it_loads_no_opencv():
    subprocess.run([sys.executable, "-c", "import sys, autoplayer; assert 'cv2' not in sys.modules"], check=True)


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


def test_the_pictures_of_pyautogui_and_mss_are_read_as_they_come():
    desktop = small_game()
    frame = screenshot(desktop)
    bgra = np.dstack([frame, np.zeros(frame.shape[:2], np.uint8)])
    from_mss = ScreenShot.from_size(bytearray(bgra.tobytes()), frame.shape[1], frame.shape[0])
    expected = autoplayer.read(frame)
    assert [autoplayer.read(image) for image in (to_image(frame), bgra, from_mss)] == [expected] * 3
    assert len(expected.board.tiles()) == len(desktop.board.tiles())


def test_a_link_needs_matching_tiles_and_a_path():
    assert autoplayer.link("A B A", ((0, 0), (0, 2))).length == 4
    assert autoplayer.link("A B A", ((0, 0), (0, 2)), autoplayer.Rules(lane=False)) is None
    assert autoplayer.link("lane: no\nA B A", ((0, 0), (0, 2))) is None
    assert autoplayer.link("A B A", ((0, 0), (0, 1))) is None
    assert autoplayer.link("A B A", ((0, 0), (0, -1))) is None


def test_a_move_is_applied_with_its_shift():
    after = autoplayer.apply([[2, 3], [1, 1]], [(1, 0), (1, 1)], autoplayer.Rules(shift="down"))
    assert after.grid == ((0, 0), (2, 3))


def test_the_examples_that_need_no_screen_run(tmp_path):
    def lines_of(example, *arguments):
        command = [sys.executable, ROOT / "examples" / example, *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()

    assert lines_of("own_strategy.py")[-1] == "Won"
    desktop = small_game()
    save_picture(tmp_path / "game.png", screenshot(desktop))
    for line in lines_of("plan_a_screenshot.py", tmp_path / "game.png"):
        x, y, other_x, other_y = map(int, line.split())
        for point in ((x, y), (other_x, other_y)):
            click_at(desktop, Point(*point))
        desktop.sleep(0.5)
    assert desktop.levels_won == 1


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
        lambda: autoplayer.play(games=2, forever=True),
        lambda: autoplayer.play(tap=print),
        lambda: autoplayer.play(games=1.5),
        lambda: autoplayer.play(wait_seconds="3"),
        lambda: autoplayer.play(region=5),
        lambda: autoplayer.play(on_event=3),
        lambda: autoplayer.find_boards(["game.png"]),
        lambda: autoplayer.Controls().keep_out((1, 2, 3)),
        lambda: autoplayer.read([[1, 2], [3]]),
        lambda: autoplayer.link("A A", (0, 1)),
        lambda: autoplayer.apply("A B A B", ((0, 0), (0, 1))),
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
