from dataclasses import replace

import pytest

from autoplayer.game.board import OBSTACLE, Board, Cell
from autoplayer.game.rules import Rules
from autoplayer.geometry import Pixel
from autoplayer.player.finding.finder import Finder, Sighting
from autoplayer.player.finding.identity import Identity
from autoplayer.player.options import Options
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.reading import Reading
from tests.support.games import small_game
from tests.support.samples import some_of


def sighting(rows, cols, doubtful, doubts=("in doubt",)):
    board = Board.of([[1] * cols] * rows)
    return Sighting(None, Reading(board, Lattice(Pixel(0, 0), 1, 1, rows, cols), frozenset(doubtful), doubts))


@pytest.mark.parametrize(
    ("rows", "cols", "doubtful", "playable"),
    [(8, 18, 17, True), (8, 18, 18, False), (6, 8, 8, True), (6, 8, 9, False), (4, 4, 5, False), (8, 18, 0, False)],
)
def test_a_doubtful_read_is_played_only_when_the_doubt_lies_in_a_few_tiles(rows, cols, doubtful, playable):
    cells = [Cell(*divmod(index, cols)) for index in range(doubtful)]
    assert sighting(rows, cols, cells).playable == playable


def test_doubtful_tiles_beyond_the_sure_ones_are_never_clicked():
    toolbar, inside = [Cell(0, col) for col in range(8)], Cell(3, 3)
    tiles = sighting(9, 8, [*toolbar, inside]).board.tiles()
    assert (inside in tiles, len(tiles)) == (True, 64)


@pytest.mark.parametrize(("kinds", "playable"), [(12, True), (6, False)])
def test_many_kinds_in_pairs_are_played_though_a_third_of_them_look_alike(kinds, playable):
    board = Board.of([[1 + (row * 12 + col) % kinds for col in range(12)] for row in range(4)])
    doubtful = frozenset(cell for cell in board.cells() if cell.col < 4)
    reading = Reading(board, Lattice(Pixel(0, 0), 1, 1, 4, 12), doubtful, ("too alike",))
    assert Sighting(None, reading).playable == playable


@pytest.mark.parametrize("seed", some_of(range(3), 1))
def test_a_wall_among_bare_sprites_is_suspected_though_it_has_a_tiles_count(seed):
    desktop = small_game(seed=seed, theme="meadow", rows=8, cols=14, obstacles=4)
    opening = next(Finder(desktop, Options()).sightings()).open(desktop)
    wall = next(opening.board[cell] for cell in desktop.board.cells() if desktop.board[cell] == OBSTACLE)
    assert wall in opening.rule_beliefs(Rules(), Options(), print).obstacles.suspects


def test_a_board_that_fills_the_cells_around_a_part_that_was_seen_first_is_in_its_place():
    whole = next(Finder(small_game(), Options()).sightings())
    lattice = whole.reading.lattice

    def identity(**changes):
        return Identity(
            list, None, None, replace(whole, reading=replace(whole.reading, lattice=replace(lattice, **changes)))
        )

    assert identity(cols=lattice.cols - 1).has_place_of(whole)
    assert not identity(first=Pixel(lattice.first.x + 15, lattice.first.y)).has_place_of(whole)
