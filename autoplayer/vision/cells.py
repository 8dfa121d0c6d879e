"""The one cropper: cells cut out of a frame as squares of one size, so that tiles of any size can be compared."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from autoplayer.devices import Frame
from autoplayer.geometry import Pixel
from autoplayer.vision.lattice import Lattice

Floats = NDArray[np.floating]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

Crops = Floats
"""A stack of whole cells: crop, row, column, then blue, green and red from 0 to 255."""

SIZE = 36
"""The side of a crop."""

_BLUR = 0.6  # In frame or crop pixels, whichever are larger. It hides where between two pixels a tile was drawn.
_MOST_ROWS = 32_000  # The tallest picture that cv2.remap makes.


class Cropper:
    """Cuts the cells of one lattice out of one frame. Where a cell overhangs the frame, the edge is repeated."""

    def __init__(self, frame: Frame, lattice: Lattice, *, sharp: bool = False, only: Indices | None = None) -> None:
        """It is quicker if told that `only` these places will be cut, with no offset."""
        first = np.array(lattice.first)
        pitch = np.array([lattice.pitch_x, lattice.pitch_y])
        size = np.array(frame.shape[1::-1])
        start = np.clip(np.floor(first - 2 * pitch), 0, size - 1).astype(int)
        stop = np.clip(np.ceil(first + pitch * (lattice.cols + 1, lattice.rows + 1)), start + 1, size).astype(int)
        area = frame[start[1] : stop[1], start[0] : stop[0]]
        shrink = max(1, min(int(pitch.min() / SIZE), *area.shape[:2]))
        self._pitch = pitch / shrink
        self._first = (first - start) / shrink - 0.5
        sigma_x, sigma_y = _BLUR * np.maximum(1, self._pitch / SIZE)
        small = shrunk(area, shrink)
        self._source = small if sharp else np.empty_like(small)
        if not sharp:
            part = np.s_[:, :] if only is None else self._around(only, 3 * max(sigma_x, sigma_y) + 3)
            cv2.GaussianBlur(small[part], (0, 0), sigmaX=sigma_x, sigmaY=sigma_y, dst=self._source[part])

    def _around(self, places: Indices, margin: float) -> tuple[slice, slice]:
        """The part of the source that these cells lie in, or the nearest to it."""
        size, cells = np.array(self._source.shape[1::-1]), places[:, ::-1]
        start = np.clip(self._first + (cells.min(axis=0) - 0.5) * self._pitch, 0, size - 1) - margin
        stop = np.clip(self._first + (cells.max(axis=0) + 0.5) * self._pitch, 0, size - 1) + margin + 1
        (left, top), (right, bottom) = np.maximum(start, 0).astype(int), stop.astype(int)
        return np.s_[top:bottom, left:right]

    def cut(self, places: Indices | Floats, offsets: Floats | None = None) -> Crops:
        """The crop at each place (row, column), moved by its offset (x, y) in crop pixels."""
        centres = places[:, ::-1] + (0 if offsets is None else offsets / SIZE)
        steps = (np.arange(SIZE) + 0.5) / SIZE - 0.5
        return sample(self._source, self._first + centres * self._pitch, steps * self._pitch[0], steps * self._pitch[1])


def places_of(lattice: Lattice) -> Indices:
    """The row and column of each cell."""
    return np.argwhere(np.ones((lattice.rows, lattice.cols)))


def on_lattice(places: Indices, lattice: Lattice) -> Mask:
    return np.asarray(((places >= 0) & (places < (lattice.rows, lattice.cols))).all(axis=1))


def crops_of(pictures: Sequence[Frame], pitch: tuple[float, float], offsets: Floats | None = None) -> Crops:
    """Pictures of whole cells, as the cropper would cut them from a frame that drew them at this pitch."""
    width, height = (min(round(side), 2 * SIZE) for side in pitch)
    cells = [cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA) for picture in pictures]
    column = np.vstack([np.pad(cell, ((height // 4,) * 2, (0, 0), (0, 0)), "edge") for cell in cells])
    lattice = Lattice(Pixel(width / 2, height // 4 + height / 2), width, height, 2 * len(pictures), 1)
    places = np.outer(np.arange(len(pictures)), (1 + 2 * (height // 4) / height, 0))
    return Cropper(column.astype(np.uint8), lattice).cut(places, offsets)


def shrunk(frame: Frame, factor: int) -> Frame:
    """The frame with each square of `factor` pixels averaged to one. Leftover rows and columns are dropped."""
    if factor == 1:
        return frame
    height, width = frame.shape[0] // factor, frame.shape[1] // factor
    whole = frame[: height * factor, : width * factor]
    return np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def sample(picture: cv2.typing.MatLike, centres: Floats, across: Floats, down: Floats) -> Floats:
    """For each centre (x, y), the colours at the given steps from it. Whole numbers are the centres of pixels."""
    samples = np.empty((len(centres), len(down), len(across), 3), np.float32)
    batch = _MOST_ROWS // len(down)
    for start in range(0, len(centres), batch):
        some = centres[start : start + batch].astype(np.float32)
        xs = np.repeat(some[:, :1] + across.astype(np.float32), len(down), axis=0)
        ys = np.repeat((some[:, 1:] + down.astype(np.float32)).reshape(-1, 1), len(across), axis=1)
        strip = cv2.remap(picture, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        samples[start : start + batch] = strip.reshape(-1, *samples.shape[1:])
    return samples


def pooled(stack: Floats, side: int) -> Floats:
    """Each picture of a stack with its squares of `side` pixels averaged. `side` divides its height and width."""
    count, height, width = stack.shape[:3]
    tall = stack.reshape(count * height, width, *stack.shape[3:])
    small = cv2.resize(tall, (width // side, count * height // side), interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.float32).reshape(count, height // side, width // side, *stack.shape[3:])


def unit_rows(stack: Floats) -> Floats:
    """Each item flattened, centred and scaled to length one, so that a product of two is their correlation."""
    rows = stack.reshape(len(stack), -1)
    rows = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3), np.float32)
