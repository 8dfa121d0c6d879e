"""Correcting a read through the API. The verdict is what a fresh look then reads."""

from dataclasses import replace

import pytest

import autoplayer
from autoplayer import Cell, PackEditor, Screenshot
from autoplayer.vision.pack import load_pack
from tests.support.games import screenshot, small_game
from tests.support.practice import play_until


def found_on(desktop):
    return autoplayer.find_boards([Screenshot(screenshot(desktop), desktop.areas()[0], None, None, desktop.windows())])[
        0
    ]


def cells_of(board, kind):
    """As the editor counts them, with its ring."""
    return [Cell(row + 1, col + 1) for (row, col), each in board.tiles().items() if each == kind]


def sets_of(board):
    return sorted(cells_of(board, kind) for kind in board.counts())


def misread(found, changes):
    return replace(found, reading=replace(found.reading, board=found.reading.board.with_cells(changes)))


@pytest.fixture
def desktop():
    return small_game(rows=4)


def test_two_pictures_that_were_taken_for_one_are_parted_by_one_example_of_each(desktop):
    found = found_on(desktop)
    truth = found.reading.board
    editor = PackEditor(misread(found, {cell: 1 for cell, kind in truth.tiles().items() if kind == 2}))
    editor.different(cells_of(truth, 1)[0], cells_of(truth, 2)[0])
    name = editor.save()
    again = found_on(small_game(rows=4, seed=0))
    assert (again.pack, sets_of(again.reading.board)) == (name, sets_of(truth))


def test_same_joins_all_copies_and_undo_takes_it_back(desktop):
    found = found_on(desktop)
    truth, editor = found.reading.board, PackEditor(found)
    before = editor.reading.board
    editor.same([cells_of(truth, 1)[0], cells_of(truth, 2)[0]])
    assert {editor.reading.board[cell] for cell in cells_of(truth, 1) + cells_of(truth, 2)} == {1}
    editor.undo()
    assert (editor.reading.board, editor.can_undo) == (before, False)


def test_a_tile_that_was_missed_gets_the_picture_of_its_twins(desktop):
    found = found_on(desktop)
    editor = PackEditor(misread(found, {Cell(1, 1): 0}))
    editor.tile([(2, 2)])
    assert editor.reading.board[Cell(2, 2)] == found.reading.board[Cell(1, 1)]


@pytest.mark.parametrize(("way", "value"), [("obstacle", -1), ("empty", 0)])
def test_a_picture_that_is_no_tile_is_read_so_from_then_on(desktop, way, value):
    found = found_on(desktop)
    truth, editor = found.reading.board, PackEditor(found)
    getattr(editor, way)([(2, 2)])
    editor.save()
    board = found_on(desktop).reading.board
    assert {board[cell] for cell, kind in truth.tiles().items() if kind == truth[Cell(1, 1)]} == {value}


def test_another_game_is_not_taken_for_the_saved_one_and_gets_a_pack_of_its_own(desktop):
    first = PackEditor(found_on(desktop)).save()
    other = found_on(small_game(rows=4, theme="ivory"))
    assert other.pack is None
    assert PackEditor(other).save() != first


def test_a_button_is_cut_out_along_its_outline_and_a_plain_place_is_refused():
    desktop = small_game(rows=4, levels=2)
    editor = PackEditor(found_on(desktop))
    play_until(desktop)
    desktop.sleep(2)
    place = desktop.game.layout.button("Next level")
    x, y = desktop.window.x + place.centre.x, desktop.window.y + place.centre.y
    outline = editor.button(screenshot(desktop), (x, y), "next")
    assert abs(outline.width - place.width) < 8
    with pytest.raises(autoplayer.BadInput, match="too plain"):
        editor.button(screenshot(desktop) * 0, (x, y), "next")
    assert [button.role for button in load_pack(editor.save()).buttons] == ["next"]
