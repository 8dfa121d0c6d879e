"""Finding a board in a frame: reading each lattice that is proposed, until one holds this game."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from autoplayer.devices import Frame
from autoplayer.game.board import Board, Cell
from autoplayer.geometry import Pixel
from autoplayer.vision.discover.centring import centred
from autoplayer.vision.discover.genre import is_this_game, too_few_to_tell
from autoplayer.vision.discover.proposals import propose
from autoplayer.vision.discover.survey import read_cells, read_somewhere
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.reading import Reading

_MOST_DOUBTFUL = 0.5
_FEW_DOUBTFUL = 0.08  # Such doubts lie in the tiles, and no other lattice will lift them.
_CLEARLY_BETTER = 1.02  # In a tie, the lattice that was proposed first lies best on the tiles.
_MOVES = 2
_SAME_PLACE = 0.08  # In pitches.
_FILLED = 0.6, 1.15  # How much of a rough crop its board spans.
_SAME_BOARD = 0.7  # A sure reading with this share of a doubtful one's area is a better read of it, not a small copy.


def discover(frame: Frame, *, rows: int | None = None, cols: int | None = None) -> Reading | None:
    """The board in a frame, trimmed to its tiles, or None if no board of this game shows.

    With `rows` or `cols`, the frame is a rough crop around a board of that size, whatever it looks like.
    """
    if rows is not None or cols is not None:
        return _read_crop(frame, rows, cols)
    best = None
    for reading in _readings(frame):
        plausible = _doubtful_share(reading) <= _MOST_DOUBTFUL and is_this_game(reading.board)
        if plausible and (best is None or _merit(reading) > _CLEARLY_BETTER * _merit(best)):
            best = reading
            if not too_few_to_tell(best.board) and _doubtful_share(best) <= _FEW_DOUBTFUL:
                break
    return best


def _doubtful_share(reading: Reading) -> float:
    return len(reading.doubtful) / len(reading.board.tiles())


def _merit(reading: Reading) -> float:
    """The area of the tiles that are sure."""
    sure = len(reading.board.tiles().keys() - reading.doubtful) * reading.lattice.pitch_x * reading.lattice.pitch_y
    return sure if reading.confident else sure * _SAME_BOARD


def _readings(frame: Frame) -> Iterator[Reading]:
    tried: list[Lattice] = []
    dealt: list[Lattice] = []
    for lattice in propose(frame):
        if not any(_skips_cells(lattice, other) for other in dealt) and (found := _read_centred(frame, lattice, tried)):
            reading = _cautious(_trimmed(found))
            dealt += [lattice] if is_this_game(reading.board) else []
            yield reading


def _read_centred(frame: Frame, lattice: Lattice, tried: list[Lattice], moves_left: int = _MOVES) -> Reading | None:
    """None if the lattice holds no tiles, or is or comes to be one of those `tried`, which it joins."""
    if any(_coincide(lattice, other) for other in tried):
        return None
    tried.append(lattice)
    reading = read_somewhere(frame, lattice)
    if reading.board.cleared:
        return None
    better = moves_left and is_this_game(_trimmed(reading).board) and centred(frame, reading)
    return _read_centred(frame, better, tried, moves_left - 1) if better else reading


def _cautious(reading: Reading) -> Reading:
    if not too_few_to_tell(reading.board):
        return reading
    return replace(reading, doubts=(*reading.doubts, "too few tiles are left to be sure that this is the game"))


def _coincide(lattice: Lattice, other: Lattice) -> bool:
    """Whether the middle half of one lattice has its cells where the other has."""
    for quarter in (1, 3):
        centre = lattice.centre(Cell(lattice.rows * quarter // 4, lattice.cols * quarter // 4))
        place = np.subtract(centre, other.first) / (other.pitch_x, other.pitch_y)
        if np.abs(place - place.round()).max() > _SAME_PLACE or (place < 0).any():
            return False
        if (place > (other.cols, other.rows)).any():
            return False
    return bool(np.allclose((lattice.pitch_x, lattice.pitch_y), (other.pitch_x, other.pitch_y), _SAME_PLACE))


def _skips_cells(lattice: Lattice, other: Lattice) -> bool:
    """Whether each cell of one lattice spans several of the other's, over the same part of the frame."""
    ratio = np.divide((lattice.pitch_x, lattice.pitch_y), (other.pitch_x, other.pitch_y))
    middle = np.subtract(lattice.centre(Cell(lattice.rows // 2, lattice.cols // 2)), other.first)
    within = (middle > 0).all() and (middle < (other.cols * other.pitch_x, other.rows * other.pitch_y)).all()
    return bool(within and ratio.max() > 1.5 and np.allclose(ratio, ratio.round(), 0.02))


def _trimmed(reading: Reading) -> Reading:
    places = np.array([*np.argwhere(reading.board.grid), *reading.doubtful])
    (top, left), (bottom, right) = places.min(axis=0).tolist(), (places.max(axis=0) + 1).tolist()
    wide = reading.lattice
    return Reading(
        Board(tuple(row[left:right] for row in reading.board.grid[top:bottom])),
        Lattice(wide.centre(Cell(top, left)), wide.pitch_x, wide.pitch_y, bottom - top, right - left),
        frozenset(Cell(row - top, col - left) for row, col in reading.doubtful),
        reading.doubts,
    )


def _read_crop(frame: Frame, rows: int | None, cols: int | None) -> Reading | None:
    """Read on a lattice that the tiles show and that nearly fills the crop, or else on the crop cut evenly."""
    height, width = frame.shape[:2]
    lattice = next(filter(None, (_filling(frame, found.lattice, rows, cols) for found in _readings(frame))), None)
    if lattice is None:
        if rows is None or cols is None:
            return None
        lattice = Lattice(Pixel(width / cols / 2, height / rows / 2), width / cols, height / rows, rows, cols)
    reading = read_cells(frame, lattice)
    return None if reading.board.cleared else reading


def _filling(frame: Frame, tiles: Lattice, rows: int | None, cols: int | None) -> Lattice | None:
    """The lattice of the tiles grown to the size given, if it then nearly fills the frame each way that is given."""
    size = np.array([cols or tiles.cols, rows or tiles.rows])
    spare = size - (tiles.cols, tiles.rows)
    pitch = np.array([tiles.pitch_x, tiles.pitch_y])
    filled = (pitch * size / frame.shape[1::-1])[[cols is not None, rows is not None]]
    if spare.min() < 0 or filled.min() <= _FILLED[0] or filled.max() >= _FILLED[1]:
        return None
    first_if_centred = (frame.shape[1::-1] - pitch * (size - 1)) / 2
    left, top = np.clip(np.round((tiles.first - first_if_centred) / pitch), 0, spare).astype(int).tolist()
    return Lattice(tiles.centre(Cell(-top, -left)), tiles.pitch_x, tiles.pitch_y, *size[::-1].tolist())
