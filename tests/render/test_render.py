import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageSequence

from autoplayer.calibration import learned
from autoplayer.game.board import Board, Cell
from autoplayer.game.link import Link
from autoplayer.game.rules import Rules
from autoplayer.preview import Preview
from autoplayer.preview.drawing import draw_preview
from autoplayer.render import sheet
from autoplayer.render.film import TABLE, plan_frames
from autoplayer.render.gif import save_gif
from autoplayer.render.overlay import DOUBT, LINK, cell_box, draw_link, draw_reading
from autoplayer.render.terminal import board_text, coloured_board, print_board
from autoplayer.solver import solve
from autoplayer.vision.pack.edit import renamed
from autoplayer.vision.pictures import from_image, load_picture
from tests.support.packs import pack_of, screenshot, truth

BOARD = Board.of([[1, 0, 12], [-1, 12, 1]])


def test_a_board_as_text_shows_gaps_obstacles_and_doubts():
    assert board_text(BOARD, doubtful={Cell(1, 1)}) == " 1  . 12\n # 12? 1"
    assert coloured_board(BOARD).plain.split() == board_text(BOARD).split()


@pytest.mark.skipif(sys.platform == "win32", reason="a legacy console is coloured without escape codes")
@pytest.mark.parametrize(
    ("watched", "no_color", "coloured"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_colour_is_for_a_terminal_that_wants_it(capsys, monkeypatch, watched, no_color, coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: watched)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("NO_COLOR", no_color)
    print_board(BOARD)
    out = capsys.readouterr().out
    assert ("\x1b[" in out) == coloured
    assert out.isascii()


def test_the_overlay_boxes_doubtful_cells_alone_in_red():
    scene = screenshot()
    drawn = draw_reading(scene.frame, replace(truth(scene), doubtful=frozenset({Cell(2, 3)})))
    ys, xs = np.nonzero((drawn == DOUBT[::-1]).all(axis=2))
    assert (xs.min(), ys.min(), xs.max(), ys.max()) == cell_box(scene.lattice, Cell(2, 3))


@pytest.mark.parametrize(("tile_size", "times"), [(20, 3), (30, 2), (44, 1)])
def test_a_picture_of_small_tiles_is_drawn_larger(tmp_path, tile_size, times):
    scene = screenshot(tile_size=tile_size)
    reading = replace(truth(scene), doubtful=frozenset({Cell(2, 3)}))
    draw_preview(tmp_path / "read.png", scene.frame, Preview(reading, Rules(), None))
    drawn = load_picture(tmp_path / "read.png")
    assert drawn.shape == (540 * times, 720 * times, 3)
    ys, xs = np.nonzero((drawn == DOUBT[::-1]).all(axis=2))
    box = np.multiply(cell_box(scene.lattice, Cell(2, 3)), times)
    assert (xs.min(), ys.min(), xs.max(), ys.max()) == pytest.approx(box, abs=times)


def test_the_contact_sheet_boxes_a_doubtful_cell_and_the_card_of_its_kind():
    def red_boxes(doubtful):
        pack = learned(None, scene.frame, replace(truth(scene), doubtful=frozenset(doubtful)))
        red = (sheet.contact_sheet(pack) == DOUBT[::-1]).all(axis=2).astype(np.uint8)
        return sum(cv2.contourArea(each) > 2000 for each in cv2.findContours(red, cv2.RETR_EXTERNAL, 1)[0])

    scene = screenshot()
    assert (red_boxes([]), red_boxes([Cell(2, 3)])) == (0, 2)


def test_a_link_is_drawn_through_its_corners():
    scene = screenshot()
    drawn = draw_link(scene.frame, scene.lattice, Link(Cell(0, 0), (Cell(3, 0),), Cell(3, 4)))
    on_path = [
        tuple(drawn[round(y), round(x)]) == LINK[::-1] for x, y in map(scene.lattice.centre, scene.board.cells())
    ]
    assert np.argwhere(np.reshape(on_path, (6, 8))).tolist() == [[0, 0], [1, 0], [2, 0], *([3, c] for c in range(5))]


def test_the_film_of_a_plan_ends_on_a_bare_table():
    scene, rules = screenshot(shift="down"), Rules(shift="down")
    moves = solve(scene.board, rules, budget_seconds=5).moves
    frames = list(plan_frames(scene.frame, truth(scene), rules, moves))
    assert len(frames) == 24 + 2
    assert (frames[-1] == TABLE).all()
    assert not (frames[-2] == TABLE).all()


def test_a_gif_stores_what_stands_still_once_and_follows_new_colours(tmp_path, monkeypatch):
    scene = screenshot()
    frames = [draw_link(scene.frame, scene.lattice, Link(Cell(0, c), (), Cell(5, c))) for c in range(8)]
    save_gif(tmp_path / "one.gif", frames[:1], 0.1)
    save_gif(tmp_path / "all.gif", iter(frames), 0.1)
    assert (tmp_path / "all.gif").stat().st_size < 3 * (tmp_path / "one.gif").stat().st_size

    monkeypatch.setattr("autoplayer.render.gif.MAX_SIDE", 360)
    save_gif(tmp_path / "cut.gif", [frames[0] // 8, frames[0][::2, ::2]], 0.1)
    with Image.open(tmp_path / "cut.gif") as gif:
        _, last = (from_image(frame) for frame in ImageSequence.Iterator(gif))
    assert np.abs(last.astype(int) - frames[0][::2, ::2]).mean() < 8


@pytest.mark.parametrize("fonts", [sheet.WIDE_FONTS, ()])
def test_the_contact_sheet_takes_any_name_with_or_without_a_font_for_it(monkeypatch, fonts):
    monkeypatch.setattr(sheet, "WIDE_FONTS", fonts)
    sheet._wide_font.cache_clear()
    pack = pack_of(screenshot())
    named = sheet.contact_sheet(renamed(pack, pack.kinds[0].number, "红中 🀄\n\0" + "x" * 999))
    changed = np.argwhere((named != sheet.contact_sheet(pack)).any(axis=2))
    assert (np.ptp(changed, axis=0) > 0).all()
    assert (np.ptp(changed, axis=0) < (30, 200)).all()
