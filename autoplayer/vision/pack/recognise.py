"""Reading a board with a pack."""

import numpy as np

from autoplayer.devices import Frame
from autoplayer.game.board import EMPTY, Board, Cell
from autoplayer.geometry import Pixel
from autoplayer.vision.discover import read_cells
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.pack.lineup import line_up
from autoplayer.vision.pack.locate import SURE_TILE, Grid, grids
from autoplayer.vision.pack.model import Pack
from autoplayer.vision.pack.strangers import Naming, odd_tiles, suspects, with_lost_twins, with_second_opinion
from autoplayer.vision.pack.survey import Survey, survey
from autoplayer.vision.pack.templates import Places, Templates, templates_of
from autoplayer.vision.patches import Indices, Mask
from autoplayer.vision.reading import Reading

ENOUGH_TILES = 12
"""With fewer, the search goes on: they may be a legend, or a small copy of the board."""
ENOUGH_KINDS = 5
ENOUGH_SURE = 0.8
KNOWN_SHARE, EXACT = 0.3, 1.0
"""A game is the pack's own if the pack knows this part of its tiles, or two kinds to within this distance."""
IN_FRAME = 0.3
"""How far inside the frame, in cells, the centre of a cell must be for it to be read."""
WIDENINGS = 4
MARGIN = 3
"""How many lines further each widening looks."""


def recognise(frame: Frame, pack: Pack, pitch: Places | None = None) -> Reading | None:
    """The pack's tiles in the frame, trimmed to those in sight. With `pitch`, they are looked for at that size."""
    templates, best, best_rank = templates_of(pack), None, (0, 0)
    for grid in grids(frame, templates, pitch):
        found = _whole_survey(frame, templates, grid)
        if found is None or (reading := _reading(frame, templates, found)) is None:
            continue
        if (rank := (int((found.matched & (found.values > EMPTY)).sum()), sure_tiles(reading))) > best_rank:
            best, best_rank = reading, rank
        if best and sure_tiles(best) >= max(ENOUGH_TILES, ENOUGH_SURE * len(best.board.tiles())):
            break
    return best


def sure_tiles(reading: Reading) -> int:
    return len(reading.board.tiles().keys() - reading.doubtful)


def _whole_survey(frame: Frame, templates: Templates, grid: Grid) -> Survey | None:
    """Survey every cell that could share a board with the tiles seen, and further while tiles reach the edge."""
    size, tiles, found = np.array([templates.pack.cols, templates.pack.rows]), grid.seen, None
    for _ in range(WIDENINGS):
        first = np.ceil(IN_FRAME - grid.origin / grid.pitch).astype(int)
        last = np.floor((frame.shape[1::-1] - grid.origin) / grid.pitch - IN_FRAME).astype(int)
        margin = (size - np.ptp(tiles, axis=0) - 1).clip(1 if found is None else MARGIN, None)
        low, high = np.maximum(tiles.min(axis=0) - margin, first), np.minimum(tiles.max(axis=0) + margin, last)
        if (low > high).any():
            return None
        cells = np.mgrid[low[0] : high[0] + 1, low[1] : high[1] + 1].reshape(2, -1).T
        lineup = line_up(frame, templates, grid, cells)
        found = survey(templates, lineup, cells) if lineup else None
        if found is None or not (own := _own(found)).any():
            return None
        grid, tiles = found.grid, cells[own]
        at_edge = ((tiles.min(axis=0) == low) & (low > first)) | ((tiles.max(axis=0) == high) & (high < last))
        if not at_edge.any():
            break
    return found


def _own(found: Survey) -> Mask:
    """The cells that hold a tile or an obstacle of this game, though perhaps not clearly which."""
    # Shape alone is weak evidence. It counts when few tiles match outright, in a poor frame or at the end of a game.
    many = found.alike & (found.likeness.max(axis=1) > SURE_TILE)
    resembles = many if len(set(found.values[many])) >= ENOUGH_KINDS else found.evident & found.busy
    own = found.matched | resembles if resembles.sum() >= found.matched.sum() else found.matched
    return np.asarray(own & (found.values != EMPTY))


def _reading(frame: Frame, templates: Templates, found: Survey) -> Reading | None:
    pack, own = templates.pack, _own(found)
    unknown = suspects(found, own, pack)
    exact_kinds = set(found.values[own & found.busy & (found.far < EXACT)])
    if own.sum() < max(2, KNOWN_SHARE * (own | unknown).sum()) and len(exact_kinds) < 2:
        return None
    naming = with_lost_twins(found, Naming(found.values * found.matched, found.close_call), templates)
    if (naming.unsure | (unknown & (naming.values == EMPTY)) | odd_tiles(naming.values, pack)).any():
        other = _without_pack(frame, found)
        naming = with_lost_twins(found, with_second_opinion(found, own, unknown, other, pack), templates)
        if naming.agrees_with(other):
            naming = Naming(naming.values, naming.unsure & (other.unsure | (naming.values == EMPTY)))
    values, unsure = naming
    if (values > EMPTY).sum() < 2:
        return None

    shown, odd = (values != EMPTY) | unsure, odd_tiles(values, pack)
    lattice, cells = _around(found.grid, found.cells, shown)
    empty = Board(((EMPTY,) * lattice.cols,) * lattice.rows)
    board = empty.with_cells({cells[index]: int(values[index]) for index in np.flatnonzero(shown)})
    doubts = ["some cells match no one picture of the pack"] if unsure.any() else []
    if odd.any():
        kinds = ", ".join(map(str, np.unique(values[odd])))
        doubts.append(f"some kinds have an odd count ({kinds}): a tile is hidden, or they belong in a group")
    doubtful = frozenset(cells[index] for index in np.flatnonzero(unsure | odd))
    return Reading(board, lattice, doubtful, tuple(doubts), pack.groups)


def _without_pack(frame: Frame, found: Survey) -> Naming:
    lattice, cells = _around(found.grid, found.cells, np.ones(len(found.cells), bool))
    other = read_cells(frame, lattice)
    return Naming(np.array([other.board[cell] for cell in cells]), np.array([cell in other.doubtful for cell in cells]))


def _around(grid: Grid, cells: Indices, chosen: Mask) -> tuple[Lattice, list[Cell]]:
    """The least lattice that holds the chosen cells, and the name of every cell on it."""
    low, (cols, rows) = cells[chosen].min(axis=0), (np.ptp(cells[chosen], axis=0) + 1).tolist()
    (x, y), (pitch_x, pitch_y) = grid.centres(low).tolist(), grid.pitch.tolist()
    return Lattice(Pixel(x, y), pitch_x, pitch_y, rows, cols), [Cell(r, c) for c, r in (cells - low).tolist()]
