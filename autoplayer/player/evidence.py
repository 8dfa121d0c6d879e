"""Holding what the screen shows against a board."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from autoplayer.game.board import EMPTY, OBSTACLE, Board, Cell
from autoplayer.player.learning.groups import PICTURES, picture_of
from autoplayer.vision.cells import Indices, Mask
from autoplayer.vision.labeller import COVERED
from autoplayer.vision.tracker import View

_HIDDEN_SHARE = 1 / 3  # Sparks and combo text hide some tiles; more is a window.
_FEW_TILES = 8
_LEAST_PLAIN_SHARE = 0.2
_ENOUGH_TO_TELL_DIMMING = 4


class Fit(NamedTuple):
    wrong: Mask
    """The cells that plainly show another tile, or bare ground in place of a tile."""
    hidden: Mask
    """The tiles of which nothing can be made out."""


@lru_cache(maxsize=16)  # Most looks show what the last one did.
def compare(view: View, board: Board) -> Fit:
    expected = pictures(board)
    tiles = expected > EMPTY
    unseen = tiles & ~of_own_picture(view.possible, board)
    another = view.plain & ~of_own_picture(view.fits, board) & (expected != OBSTACLE)
    wrong = another | (unseen & (view.kinds == EMPTY))
    return Fit(wrong, unseen & ~wrong)


def of_own_picture(by_picture: Mask, board: Board) -> Mask:
    """From a view's `fits` or `possible`, each cell's entry for the picture that the board has there."""
    return np.take_along_axis(by_picture, np.maximum(pictures(board), EMPTY)[..., None], axis=-1)[..., 0]


def hidden_allowed(board: Board) -> int:
    """The last few tiles must all show, or one that the game has taken by itself would outlast the board."""
    count = tile_count(board)
    return int(_HIDDEN_SHARE * count) if count > _FEW_TILES else 0


def is_dimmed(view: View, tiles: Mask) -> bool:
    """A highlight changes a tile or two. When hardly any looks as usual, the game is paused."""
    return bool(tiles.sum() >= _ENOUGH_TO_TELL_DIMMING and view.plain[tiles].mean() < _LEAST_PLAIN_SHARE)


def in_sight(view: View, board: Board, cell: Cell, *, faint: bool = False) -> bool:
    """Whether the tile may be clicked. One that does not look as usual may be half covered."""
    picture = picture_of(board[cell])
    blank = view.possible[cell][picture] and not view.traces[cell][picture]
    if not (blank or (view.traces if faint else view.fits)[cell][picture]):
        return False
    return bool(view.plain[cell]) or covered_around(view, board, cell) <= faint


def covered_around(view: View, board: Board, cell: Cell) -> int:
    """A highlight may disguise a tile, but unlike a popup it leaves the cells around it alone."""
    covered, empty = compare(view, board).hidden.copy(), pictures(board) == EMPTY
    if (view.kinds[empty] == EMPTY).sum() > empty.sum() / 2:  # Otherwise the ground moves, and tells nothing.
        covered |= empty & (view.kinds == COVERED)
    covered[cell] = False
    return int(covered[max(cell.row - 1, 0) : cell.row + 2, max(cell.col - 1, 0) : cell.col + 2].sum())


def is_lit(view: View, cell: Cell, unlit: View | None) -> bool:
    """Whether the tile has changed since it was seen `unlit`, other than by turning plain."""
    if unlit is None or not unlit.plain[cell]:
        return not view.plain[cell] and (unlit is None or view.changed(cell, unlit))
    return view.changed(cell, unlit)


def tile_count(board: Board) -> int:
    return int((pictures(board) > EMPTY).sum())


def cells_of(mask: Mask) -> list[Cell]:
    return [Cell(row, col) for row, col in np.argwhere(mask).tolist()]


@lru_cache(maxsize=64)
def pictures(board: Board) -> Indices:
    grid = np.array(board.grid)
    return np.where(grid > EMPTY, grid % PICTURES, grid)
