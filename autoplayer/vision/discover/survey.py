"""Reading every cell of a lattice: which are tiles, and which tiles are twins."""

import numpy as np

from autoplayer.devices import Frame
from autoplayer.game.board import OBSTACLE, Board
from autoplayer.vision.discover.alignment import bend, find_slips
from autoplayer.vision.discover.blanks import Blank, blank_sets, judge_blanks
from autoplayer.vision.discover.chequers import without_chequers
from autoplayer.vision.discover.displacement import displaced
from autoplayer.vision.discover.doubts import (
    UNSURE_STRAY,
    Doubt,
    close_calls,
    freshly_dealt,
    in_groups,
    many_strays,
    odd_counts,
    parted_by_backdrop,
    parted_strays,
)
from autoplayer.vision.discover.holes import false_tiles, overlooked
from autoplayer.vision.discover.kinds import Kinds, sort_into_kinds
from autoplayer.vision.discover.obstacles import find_obstacles, possible_obstacles
from autoplayer.vision.discover.occupancy import choose_tiles, lone_tiles, without_scenery
from autoplayer.vision.discover.scene import Scene, observe
from autoplayer.vision.discover.seeds import find_seeds
from autoplayer.vision.discover.sheet import Sheet
from autoplayer.vision.discover.strays import Adoption
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.patches import Indices, Mask
from autoplayer.vision.reading import Reading

_BENDS = 2
_PLAIN_BACKGROUND = 5  # The most detail that it has.
_MOST_TILES = 1500
_NO_BORDER = 0.1
_TILE_OR_NOT = "some cells could be tiles or background"


def read_cells(frame: Frame, lattice: Lattice) -> Reading:
    """Read a board whose lattice is known. The reading keeps the lattice's full size."""
    return _survey(frame, Sheet(frame, lattice, all_board=True))


def read_somewhere(frame: Frame, lattice: Lattice) -> Reading:
    """Read a board that lies somewhere on a larger lattice."""
    return _survey(frame, Sheet(frame, lattice, all_board=False))


def _survey(frame: Frame, sheet: Sheet) -> Reading:
    seeds = find_seeds(sheet)
    if seeds and (level := without_chequers(frame, sheet, seeds.cells)) is not None:
        sheet = Sheet(level, sheet.lattice, all_board=sheet.all_board)
        seeds = find_seeds(sheet)
    bends_left, moved_strays = _BENDS, False
    while seeds and len(seeds.cells) <= _MOST_TILES:
        scene = observe(sheet, seeds)
        slips = find_slips(sheet.patches[scene.candidates], scene.shape[scene.candidates])
        if bends_left and (offsets := bend(slips, scene.candidates, sheet.places)) is not None:
            bends_left -= 1
        elif not moved_strays and (offsets := displaced(scene)) is not None:
            bends_left, moved_strays = 0, True
        else:
            return _interpret(scene, sort_into_kinds(scene, slips))
        sheet.bend(offsets)
        seeds = find_seeds(sheet)
    return _no_twins(sheet)


def _interpret(scene: Scene, sorting: Kinds) -> Reading:
    sheet = scene.sheet
    kinds = choose_tiles(scene, [cells for cells in sorting.sets if not _is_smoke(scene, sorting, cells)])
    if not kinds:
        return _no_twins(sheet)
    holes = false_tiles(scene, kinds)
    kinds = [cells for cells in kinds if not holes[cells[0]]] or kinds
    doubts = close_calls(sorting, kinds, framed=scene.look.framed)

    adoption = Adoption(scene, kinds, _loose(scene, sorting, np.concatenate(kinds), holes))
    kinds = adoption.kinds
    doubts += [Doubt(cells, UNSURE_STRAY) for cells in adoption.unsure]
    doubts += parted_strays(sorting, kinds) + many_strays(sorting, kinds)

    for cells in blank_sets(scene, np.concatenate(kinds)):
        verdict = judge_blanks(scene, cells, kinds)
        if verdict is not Blank.EMPTY:
            kinds.append(cells)
        if verdict is Blank.EITHER:
            doubts.append(Doubt(cells, "cells with no picture could be blank tiles or empty slots"))

    kinds, more_doubts = _with_holes_settled(scene, kinds, adoption.loose, opaque=sorting.opaque)
    doubts += [] if sorting.opaque else parted_by_backdrop(scene, kinds)
    blocking = find_obstacles(scene, kinds)
    obstacles = None if blocking is None else kinds.pop(blocking)
    return _reading(sheet, kinds, doubts + more_doubts + odd_counts(kinds), obstacles)


def _with_holes_settled(
    scene: Scene, kinds: list[Indices], loose: list[Indices], *, opaque: bool
) -> tuple[list[Indices], list[Doubt]]:
    """The kinds, with what else the holes between them hold and less what is scenery."""
    sheet, doubts = scene.sheet, []
    lone = lone_tiles(scene, kinds, loose)
    kinds = without_scenery(scene, kinds + lone, opaque=opaque)
    tiles = np.concatenate(kinds)
    lone = [cells for cells in lone if cells[0] in tiles]
    if not (sheet.mask(tiles)[sheet.board_around(tiles)].all() and in_groups(kinds) and freshly_dealt(kinds)):
        doubts += [Doubt(cells, _TILE_OR_NOT) for cells in lone]

    faint = overlooked(scene, kinds)
    doubts += [Doubt(cells, _TILE_OR_NOT) for cells in faint if len(cells) == 2]  # Or what a taken pair leaves.
    kinds += faint
    if len(filled := possible_obstacles(scene, np.concatenate(kinds))):
        doubts.append(Doubt(filled, "some cells could be obstacles or empty"))
    return kinds, doubts


def _is_smoke(scene: Scene, sorting: Kinds, cells: Indices) -> bool:
    """Two pictures that lack the tiles' border and are only roughly alike, as what a taken pair leaves behind."""
    borderless = scene.look.framed and len(cells) == 2 and scene.outline[cells].max() < _NO_BORDER
    return bool(borderless and sorting.between(cells, cells).apart[0, 1] > sorting.floor)


def _loose(scene: Scene, sorting: Kinds, tiles: Indices, holes: Mask) -> list[Indices]:
    """The pictures on and beside the board that are not tiles so far, equal ones together."""
    sheet = scene.sheet
    unused = scene.pictured & sheet.board_around(tiles, 1) & ~sheet.mask(tiles) & ~holes
    unsorted = np.flatnonzero(unused & ~sheet.mask(scene.candidates))
    return [cells for cells in sorting.sets if unused[cells].all()] + list(unsorted[:, None])


def _no_twins(sheet: Sheet) -> Reading:
    """An empty board, which is sure only if no cell shows a picture."""
    pictures = np.flatnonzero(sheet.detail > max(_PLAIN_BACKGROUND, sheet.detail.max() / 2))
    doubts = [Doubt(pictures, "no twins show, but some cells hold a picture")] if len(pictures) else []
    return _reading(sheet, [], doubts)


def _reading(sheet: Sheet, kinds: list[Indices], doubts: list[Doubt], obstacles: Indices | None = None) -> Reading:
    grid = np.zeros(len(sheet.places), int)
    for number, cells in enumerate(sorted(kinds, key=min), 1):
        grid[cells] = number
    if obstacles is not None:
        grid[obstacles] = OBSTACLE
    return Reading(
        Board.of(grid.reshape(sheet.lattice.rows, -1).tolist()),
        sheet.lattice if sheet.all_board or not kinds else sheet.fitted(np.concatenate(kinds)),
        frozenset(sheet.cell(cell) for doubt in doubts for cell in doubt.cells),
        tuple(dict.fromkeys(doubt.reason for doubt in doubts)),
    )
