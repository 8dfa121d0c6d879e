"""Making a pack from a board that was read, and adding to one."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from autoplayer.devices import Frame
from autoplayer.game.board import EMPTY, OBSTACLE, Cell
from autoplayer.vision.cells import Floats, crops_of
from autoplayer.vision.features import FAINTEST_PICTURE, Features, detail
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.match import Matcher
from autoplayer.vision.noise import Noise
from autoplayer.vision.pack.bounds import surroundings
from autoplayer.vision.pack.model import Kind, Pack, Picture, Role, StoredBoard, named_picture
from autoplayer.vision.reading import Reading
from autoplayer.vision.tileset import Tileset

LARGEST_SIDE = 96
"""Of a stored picture. More would add to the files and nothing to a match."""
MOST_BOARD_PIXELS = 16_000_000
"""The cells of a huge board are stored smaller, so that its pack still opens quickly."""
OFF_FRAME = 128
"""The grey of a cell in the ring that the frame did not show."""
MOST_PICTURES = 4
"""That calibration gives one kind. A person's corrections may add more."""
DIFFERENT = 3.0
"""The distance from a kind's pictures at which a cell is worth keeping as one more."""
SAME_CELL = DIFFERENT / 3
"""One cell is this near to itself when it is cut again, by a lattice that lies a fraction of a pixel aside."""
RECUT = Noise(anywhere=3.0**2, on_edges=0.35**2)
"""Between cells that were not lined up with each other."""
LEAST_SLOTS = 3
"""So many empty cells with one picture mean that the game draws a slot where a tile was."""


class LookAlike(NamedTuple):
    number: int
    picture: Picture
    too_close: bool
    """The two may be one tile, or be taken for each other."""


def make_pack(frame: Frame, reading: Reading) -> Pack:
    """A pack whose kinds carry the numbers of `reading`."""
    lattice = reading.lattice
    empty = Pack((), (lattice.pitch_x, lattice.pitch_y), rows=0, cols=0)
    return extend_pack(empty, frame, reading)


def extend_pack(pack: Pack, frame: Frame, reading: Reading) -> Pack:
    """Add what `reading`, which was made with `pack`, shows: new kinds, new looks of known ones, a larger board."""
    board, lattice = reading.board, reading.lattice
    size = _cell_size(pack, lattice)
    kinds = {kind.number: kind for kind in pack.kinds}
    shown: defaultdict[int, list[Frame]] = defaultdict(list)
    for cell in board.cells():
        # A doubtful cell may found a kind, for a person to check, but it must not spoil a known one.
        if cell not in reading.doubtful or (board[cell] > EMPTY and board[cell] not in kinds):
            shown[board[cell]].append(_cut(frame, lattice, cell, size))
    shown[EMPTY] = _slots(shown[EMPTY])

    for value in sorted((value for value in shown if shown[value]), key=lambda value: (value <= EMPTY, value)):
        role = {EMPTY: Role.EMPTY, OBSTACLE: Role.OBSTACLE}.get(value, Role.TILE)
        fresh = Kind(value if role is Role.TILE else max(kinds, default=0) + 1, (), role=role)
        same = [kind for kind in kinds.values() if kind.value == value] or [fresh]
        kind, have = same[0], [picture.pixels for kind in same for picture in kind.pictures]
        added = _most_different(shown[value], have)[: max(0, MOST_PICTURES - len(kind.pictures))]
        pictures = (*kind.pictures, *(example(kind.number, pixels) for pixels in added))
        kinds[kind.number] = replace(kind, pictures=pictures, count=max(kind.count, len(shown[value])))

    pack = replace(pack, kinds=tuple(kinds.values()))
    same_size = (lattice.rows, lattice.cols) == (pack.rows, pack.cols)
    if lattice.rows * lattice.cols > pack.rows * pack.cols or (same_size and pack.surroundings is None):
        around = named_picture("surroundings", surroundings(frame, lattice))
        pack = replace(pack, rows=lattice.rows, cols=lattice.cols, surroundings=around)
    return pack


def with_board(pack: Pack, frame: Frame, reading: Reading) -> Pack:
    """The pack, which has learned from `reading`, with that board in place of any that it stored."""
    board, lattice = reading.board, reading.lattice
    size = _cell_size(pack, lattice)
    rows, cols = range(-1, board.rows + 1), range(-1, board.cols + 1)

    def cut(cell: Cell) -> Frame:
        x, y = lattice.centre(cell)
        if board.holds(cell) or (0 <= x < frame.shape[1] and 0 <= y < frame.shape[0]):
            return _cut(frame, lattice, cell, size)
        return np.full((size[1], size[0], 3), OFF_FRAME, np.uint8)

    # Each cell is cut as a kind's pictures are, so a picture's pixels tell which cell it came from.
    pixels = np.vstack([np.hstack([cut(Cell(row, col)) for col in cols]) for row in rows])
    labels = {Cell(row, col): EMPTY for row in rows for col in cols} | {cell: board[cell] for cell in board.cells()}
    stored = StoredBoard(
        named_picture("board", pixels), board.rows, board.cols, labels, reading.doubtful, reading.doubts
    )
    # A reading does not say which kind an obstacle or a slot is, and that kind may yet be marked as a tile.
    for value, within in ((OBSTACLE, math.inf), (EMPTY, DIFFERENT)):
        cells = [cell for cell in board.cells() if board[cell] == value]
        kinds = [kind for kind in pack.kinds if kind.value == value]
        stored = stored.relabelled(nearest_kinds(stored, cells, kinds, within))
    return replace(pack, board=stored)


def nearest_kinds(
    board: StoredBoard, cells: Sequence[Cell], kinds: Sequence[Kind], within: float = math.inf
) -> dict[Cell, int]:
    """For each cell, which of `kinds` has the picture nearest to it, if that is `within` a distance."""
    numbers = [kind.number for kind in kinds for _ in kind.pictures]
    if not cells or not numbers:
        return {}
    pictures = [picture.pixels for kind in kinds for picture in kind.pictures]
    far = _distances_between([*pictures, *map(board.cut, cells)])[len(pictures) :, : len(pictures)]
    return {cell: numbers[gaps.argmin()] for cell, gaps in zip(cells, far, strict=True) if gaps.min() < within}


def source_cells(board: StoredBoard, kind: Kind) -> dict[Picture, Cell]:
    """The cell that each picture of the kind was cut from, by this calibration or an earlier one of the same board."""
    cells, count = board.cells_of([kind.number]), len(kind.pictures)
    if not cells:
        return {}
    far = _distances_between([*(picture.pixels for picture in kind.pictures), *map(board.cut, cells)])[:count, count:]
    nearest = zip(kind.pictures, far, strict=True)
    return {picture: cells[gaps.argmin()] for picture, gaps in nearest if gaps.min() < SAME_CELL}


def most_typical(cells: list[Frame]) -> Frame:
    return _most_different(cells, [])[0]


def example(number: int, pixels: Frame) -> Picture:
    """A cell as a picture of the kind with this number."""
    return named_picture(f"{number:02}", pixels)


def look_alikes(pack: Pack) -> dict[int, LookAlike]:
    """For each kind, the picture of another kind that is nearest to one of its own."""
    pictures, numbers = pack.pictures, np.array([kind.number for kind in pack.kinds for _ in kind.pictures])
    far = _distances_between([picture.pixels for picture in pictures])
    nearest = {}
    for kind in pack.kinds if len(pack.kinds) > 1 else ():
        gaps = np.where(numbers == kind.number, np.inf, far[numbers == kind.number].min(axis=0))
        other = int(gaps.argmin())
        nearest[kind.number] = LookAlike(int(numbers[other]), pictures[other], bool(gaps[other] < DIFFERENT))
    return nearest


def _distances_between(pictures: list[Frame]) -> Floats:
    features = _features(pictures)
    far = Matcher(Tileset.of_pictures(features, RECUT)).distances(features)
    return np.minimum(far, far.T) * (1 - np.eye(len(far), dtype=np.float32))


def _features(pictures: list[Frame]) -> Features:
    height, width = pictures[0].shape[:2]
    return Features.of(crops_of(pictures, (width, height)))


def _most_different(cells: list[Frame], have: list[Frame]) -> list[Frame]:
    """The cells that add a look to those we have: the most typical first, then each farthest from all before it."""
    pictures = [*have, *cells]
    far = _distances_between(pictures)
    chosen = list(range(len(have))) or [int(far.sum(axis=1).argmin())]
    while (gaps := far[chosen].min(axis=0)).max() > DIFFERENT and len(chosen) < len(have) + MOST_PICTURES:
        chosen.append(int(gaps.argmax()))
    return [pictures[index] for index in chosen[len(have) :]]


def _slots(empty_cells: list[Frame]) -> list[Frame]:
    """The empty cells that show one and the same picture, if many do."""
    details = detail(_features(empty_cells).colours) if empty_cells else np.empty(0)
    drawn = [cell for cell, amount in zip(empty_cells, details, strict=True) if amount > FAINTEST_PICTURE]
    if len(drawn) < LEAST_SLOTS:
        return []
    twins = _distances_between(drawn) < DIFFERENT
    slots = [drawn[index] for index in np.flatnonzero(twins[twins.sum(axis=1).argmax()])]
    return slots if len(slots) >= max(LEAST_SLOTS, len(empty_cells) / 2) else []


def _cell_size(pack: Pack, lattice: Lattice) -> tuple[int, int]:
    board_pixels = (lattice.rows + 2) * (lattice.cols + 2) * pack.pitch[0] * pack.pitch[1]
    scale = min(1, LARGEST_SIDE / max(pack.pitch), math.sqrt(MOST_BOARD_PIXELS / board_pixels))
    return round(pack.pitch[0] * scale), round(pack.pitch[1] * scale)


def _cut(frame: Frame, lattice: Lattice, cell: Cell, size: tuple[int, int]) -> Frame:
    """A cell at its own size, then scaled to the pack's."""
    (x, y), width, height = lattice.centre(cell), round(lattice.pitch_x), round(lattice.pitch_y)
    step_x, step_y = lattice.pitch_x / width, lattice.pitch_y / height
    left, top = x - (lattice.pitch_x - step_x + 1) / 2, y - (lattice.pitch_y - step_y + 1) / 2
    to_frame, flags = np.array([[step_x, 0, left], [0, step_y, top]]), cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    whole = cv2.warpAffine(frame, to_frame, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    method = cv2.INTER_AREA if size[0] < width else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(whole, size, interpolation=method), np.uint8)
