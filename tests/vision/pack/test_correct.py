from dataclasses import replace

import numpy as np
import pytest

from autoplayer.calibration import learned
from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, OBSTACLE, Board, Cell
from autoplayer.geometry import Pixel
from autoplayer.vision.pack import Role, edit, learn
from autoplayer.vision.pack.correct import Correction, corrected
from autoplayer.vision.pack.names import cell_name, lettered
from autoplayer.vision.reading import Reading
from tests.support.packs import pack_of, screenshot, truth


@pytest.fixture
def scene():
    return screenshot()


def misread(scene, changes, doubtful=()):
    """The pack that a calibration makes when it reads these cells wrongly."""
    doubts = ("unsure",) if doubtful else ()
    return learned(
        None, scene.frame, Reading(scene.board.with_cells(changes), scene.lattice, frozenset(doubtful), doubts)
    )


def cells_of(scene, kind):
    return [cell for cell, value in scene.board.tiles().items() if value == kind]


def told(pack, *corrections):
    return corrected(pack, [Correction(list(map(cell_name, cells)), str(label)) for cells, label in corrections])


def kind(pack, number):
    return edit.kind_named(pack, str(number))


def owners(pack, cell):
    """The kinds that have this very cell as a picture."""
    pixels = pack.board.cut(cell)
    return [each.number for each in pack.kinds if any(np.array_equal(p.pixels, pixels) for p in each.pictures)]


def test_the_stored_board_shows_its_cells_and_one_ring_and_nothing_else(scene):
    left, top = np.round(np.subtract(scene.lattice.first, 1.5 * 44)).astype(int)
    picture = misread(scene, {}).board.picture.pixels
    assert picture.shape == (8 * 44, 10 * 44, 3)
    assert np.abs(picture.astype(int) - scene.frame[top : top + 8 * 44, left : left + 10 * 44]).mean() < 8


def test_a_ring_that_the_frame_does_not_show_is_grey(scene):
    top = round(scene.lattice.first.y - 22)
    lattice = replace(scene.lattice, first=Pixel(scene.lattice.first.x, 22))
    board = learned(None, scene.frame[top:], Reading(scene.board, lattice)).board
    assert (board.cut(Cell(-1, 3)) == learn.OFF_FRAME).all()
    assert not (board.cut(Cell(6, 3)) == learn.OFF_FRAME).all()


def test_a_huge_board_is_stored_smaller(scene, monkeypatch):
    monkeypatch.setattr(learn, "MOST_BOARD_PIXELS", 80 * 22 * 22)
    pack = misread(scene, {})
    assert pack.board.cut(Cell(0, 0)).shape == pack.pictures[0].pixels.shape == (22, 22, 3)


def test_a_misread_cell_moves_to_its_kind_and_its_doubt_is_lifted(scene):
    a, b, *_ = scene.board.counts()
    cell, other = cells_of(scene, a)[0], cells_of(scene, b)[0]
    pack = misread(scene, {cell: b}, doubtful=[cell, other])
    assert owners(pack, cell) == [b]
    pack = told(pack, ([cell], a))
    assert owners(pack, cell) == [a]
    assert (kind(pack, a).count, kind(pack, b).count, pack.board.labels[cell]) == (4, 4, a)
    assert (pack.board.doubtful, pack.board.doubts) == ({other}, ("unsure",))
    pack = told(pack, ([other], "same"))
    assert (pack.board.doubtful, pack.board.doubts, owners(pack, other)) == (set(), (), [b])


def test_a_picture_leaves_though_it_was_cut_by_an_earlier_calibration_of_the_board(scene):
    a, b, *_ = scene.board.counts()
    cell = cells_of(scene, a)[0]
    first = misread(scene, {cell: b})
    (stray,) = (each for each in kind(first, b).pictures if np.array_equal(each.pixels, first.board.cut(cell)))
    aside = replace(scene.lattice, first=Pixel(scene.lattice.first.x + 0.05, scene.lattice.first.y))
    again = learned(first, scene.frame, Reading(scene.board.with_cells({cell: b}), aside))
    assert owners(again, cell) == []
    assert set(kind(again, b).pictures) - set(kind(told(again, ([cell], a)), b).pictures) == {stray}


def test_cells_named_together_found_one_new_kind(scene):
    a, b, *_ = scene.board.counts()
    cells = cells_of(scene, b)
    pack = misread(scene, dict.fromkeys(cells, a))
    new, pack = pack.next_number, told(pack, (cells, "new"))
    assert [owners(pack, cell) for cell in cells] == [[new]] * 4
    assert (kind(pack, a).count, kind(pack, new).count, kind(pack, new).role) == (4, 4, Role.TILE)


def test_every_corrected_cell_is_kept_through_a_later_calibration(scene):
    cells = list(scene.board.cells())[:36]
    pack = told(misread(scene, {}), (cells, "new"))
    new = pack.kinds[-1]
    assert all(new.number in owners(pack, cell) for cell in cells)
    assert len(new.pictures) > 26
    assert list(lettered(new))[25:27] == ["z", "aa"]
    assert edit.split(pack, [f"{new.number}aa"]).kinds[-1].pictures == (new.pictures[26],)
    again = Reading(scene.board.with_cells(dict.fromkeys(cells, new.number)), scene.lattice)
    assert kind(learned(pack, scene.frame, again), new.number).pictures == new.pictures


@pytest.mark.parametrize(("word", "value"), [("empty", EMPTY), ("Obstacle", OBSTACLE)])
def test_a_kind_whose_only_cell_was_no_tile_is_removed(scene, word, value):
    cell, other = Cell(2, 2), scene.board[Cell(0, 0)]
    pack = told(edit.grouped(misread(scene, {cell: 99}), [99, other]), ([cell], word))
    assert (owners(pack, cell), pack.board_values[cell], pack.groups) == ([100], value, ())
    assert 99 not in [each.number for each in pack.kinds]


def test_a_kind_that_loses_its_last_picture_gets_another_of_its_cells(scene):
    a = scene.board[Cell(0, 0)]
    pack = misread(scene, {})
    pack = replace(pack, kinds=tuple(replace(each, pictures=each.pictures[:1]) for each in pack.kinds))
    pack = told(pack, ([cell for cell in cells_of(scene, a) if owners(pack, cell)], "new"))
    assert [a] in [owners(pack, cell) for cell in pack.board.cells_of([a])]


def test_two_kinds_can_trade_their_cells(scene):
    a, b, *_ = scene.board.counts()
    pack = told(misread(scene, {}), (cells_of(scene, a), b), (cells_of(scene, b), a))
    assert [owners(pack, cell) for cell in cells_of(scene, a) + cells_of(scene, b)] == [[b]] * 4 + [[a]] * 4


def test_a_count_from_a_larger_board_stands(scene):
    a, pack = scene.board[Cell(0, 0)], misread(scene, {})
    pack = replace(pack, kinds=tuple(replace(each, count=8) for each in pack.kinds))
    assert kind(told(pack, ([Cell(0, 0)], "empty")), a).count == 8


def test_a_missed_outer_row_is_named_in_the_ring_and_makes_the_board_larger(scene):
    lattice = replace(scene.lattice, first=scene.lattice.centre(Cell(1, 0)), rows=5)
    pack = learned(None, scene.frame, Reading(Board(scene.board.grid[1:]), lattice))
    pack = told(pack, *(([Cell(-1, col)], number) for col, number in enumerate(scene.board.grid[0])))
    assert {each.number: each.count for each in pack.kinds} == scene.board.counts()
    assert (pack.rows, pack.cols, pack.surroundings) == (6, 8, None)
    assert learned(pack, scene.frame, truth(scene)).surroundings is not None


def test_an_outer_row_that_held_no_tiles_makes_the_board_smaller(scene):
    pack = corrected(misread(scene, {}), [Correction(["R0C7:r0c0"], "empty")])
    assert (pack.rows, pack.cols, kind(pack, pack.next_number - 1).count) == (5, 8, 8)


def test_merging_and_splitting_relabel_the_stored_board(scene):
    a, b, *_ = scene.board.counts()
    pack = misread(scene, {})
    merged = edit.merged(pack, [a, b])
    assert merged.board.cells_of([a]) == sorted(cells_of(scene, a) + cells_of(scene, b))
    letters = list(lettered(kind(merged, a)))[len(kind(pack, a).pictures) :]
    parted = edit.split(merged, [f"{a}{letter}" for letter in letters])
    assert parted.board.cells_of([merged.next_number]) == cells_of(scene, b)
    assert (kind(parted, a).count, parted.kinds[-1].count) == (4, 4)


@pytest.mark.parametrize(("role", "value"), [(Role.OBSTACLE, OBSTACLE), (Role.EMPTY, EMPTY)])
def test_a_mark_shows_on_the_stored_board_and_can_be_undone_after_another_calibration(scene, role, value):
    a = scene.board[Cell(0, 0)]
    cells = cells_of(scene, a)
    pack = edit.marked(misread(scene, {}, doubtful=cells), [a], role)
    assert ({pack.board_values[cell] for cell in cells}, pack.board.doubts) == ({value}, ())
    pack = learned(pack, scene.frame, Reading(scene.board.with_cells(dict.fromkeys(cells, value)), scene.lattice))
    assert {edit.marked(pack, [a], Role.TILE).board_values[cell] for cell in cells} == {a}


@pytest.mark.parametrize(
    ("corrections", "fault"),
    [
        ([(["2"], "new")], "such as r2c5"),
        ([(["r1c1:"], "new")], "such as r2c5"),
        ([(["r7c0"], "new")], "rows r-1 to r6 and columns c-1 to c8"),
        ([(["r0c0:r0c999999999"], "new")], "has no cell"),
        ([(["r0c0"], "wall")], "no picture 'wall'.*new, empty, obstacle or same"),
        ([(["r0c0"], "new"), (["r0c0:r1c1"], "empty")], "r0c0 is corrected in two ways"),
    ],
)
def test_a_correction_that_cannot_be_made_is_refused(scene, corrections, fault):
    with pytest.raises(BadInput, match=fault):
        corrected(misread(scene, {}), [Correction(*each) for each in corrections])


def test_a_pack_with_no_stored_board_says_how_to_get_one(scene):
    with pytest.raises(BadInput, match="calibrate it again"):
        told(pack_of(scene), ([Cell(0, 0)], "new"))
