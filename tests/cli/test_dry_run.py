import json
from pathlib import Path

import pytest
from PIL import Image

from autoplayer.cli.main import run
from autoplayer.cli.screenshots import screenshots
from autoplayer.game.board import Board, Cell, Move
from autoplayer.game.rules import Rules, after, is_legal
from autoplayer.vision.pictures import save_picture
from tests.support.packs import bare_desktop, saved, screenshot


@pytest.fixture
def shot(tmp_path):
    return saved(tmp_path / "连连看 1.png")


def lines(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_the_json_holds_the_board_and_moves_that_clear_it(shot, capsys):
    assert run(["dry-run", shot, "--json", "--shift", "left"]) == 0
    (line,) = lines(capsys)
    assert (line["image"], line["rows"], line["cols"], line["confident"], line["verdict"]) == (
        shot,
        6,
        8,
        True,
        "solved",
    )
    assert line["first_centre"] == pytest.approx(screenshot().lattice.first, abs=4)
    board, rules = Board.of(line["grid"]), Rules(shift="left")
    for move in (Move(Cell(*move[:2]), Cell(*move[2:])) for move in line["moves"]):
        assert is_legal(board, move, rules)
        board = after(board, move, rules)
    assert board.cleared


def test_one_bad_input_stops_no_other_and_the_status_is_the_highest(shot, tmp_path, capsys):
    save_picture(tmp_path / "bare.png", bare_desktop())
    (tmp_path / "none").mkdir()
    assert run(["dry-run", "gone.png", str(tmp_path / "none"), str(tmp_path), "--json", "--budget", "0"]) == 3
    gone, none, bare, board = lines(capsys)
    assert (gone.keys(), none.keys()) == ({"image", "error"}, {"image", "error"})
    assert (bare["grid"], bare["verdict"], bare["confident"]) == (None, None, False)
    assert (board["image"], board["rows"], board["verdict"]) == (shot, 6, None)


def test_a_doubtful_read_exits_1_and_marks_its_cells(tmp_path, capsys):
    scene = screenshot()
    frame, (x, y) = scene.frame.copy(), map(round, scene.lattice.centre(Cell(2, 2)))
    frame[y - 22 : y + 22, x - 22 : x + 22] = 128
    save_picture(tmp_path / "a.png", frame)
    assert run(["dry-run", str(tmp_path / "a.png"), "--templates", "orchard"]) == 1
    out = capsys.readouterr().out
    assert f"{scene.board[Cell(2, 2)]}?" in out
    assert "In doubt: " in out
    assert "Undecided" in out


@pytest.mark.parametrize(("name", "frames"), [("read.PNG", 1), ("plan.gif", 26)])
def test_out_draws_the_read_or_the_plan(shot, tmp_path, name, frames):
    assert run(["dry-run", shot, "--out", str(tmp_path / name)]) == 0
    with Image.open(tmp_path / name) as picture:
        assert picture.n_frames == frames


def test_pictures_of_one_name_get_a_drawing_each(tmp_path):
    shots = [saved(tmp_path / folder / "a.png") for folder in "xy"]
    assert run(["dry-run", *shots, "--budget", "0", "--out", str(tmp_path / "x")]) == 0
    assert sorted(path.name for path in (tmp_path / "x").iterdir()) == ["a-read.png", "a-read2.png", "a.png"]


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        ("--out a.png", "the screenshot itself"),
        ("--out a.pdf", "end a.pdf in .png or .gif"),
        ("a.png --out b.png", "give --out a folder"),
        ("--region drag", "live screen"),
        ("--templates nothing", "there is no pack"),
        ("--templates ivory", "another game"),
    ],
)
def test_a_request_that_cannot_be_met_exits_2_and_writes_nothing(tmp_path, monkeypatch, capsys, flags, fault):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "a.png")
    assert run(["dry-run", "a.png", *flags.split()]) == 2
    assert fault in capsys.readouterr().err
    assert len(list(tmp_path.iterdir())) == 1


def test_a_wildcard_that_the_shell_left_is_expanded_but_brackets_are_part_of_a_name(tmp_path):
    for name in ("game1.png", "game[1].png"):
        (tmp_path / name).touch()
    names = [[Path(name).name for name, _ in screenshots([str(tmp_path / each)])] for each in ("game[1].png", "g*.png")]
    assert names == [["game[1].png"], ["game1.png", "game[1].png"]]
