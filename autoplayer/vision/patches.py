"""Cells cut to small square patches, so that tiles of any size can be compared."""

import math
from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from autoplayer.devices import Frame
from autoplayer.game.board import Cell
from autoplayer.vision.lattice import Lattice

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

Patches = Floats
"""A stack of whole cells: patch, row, column, then blue, green and red from 0 to 255."""

SIZE = 36
"""The side of a patch, whatever the pitch."""
RIM = 3
"""How much of each side belongs to the gap, the bevel or a neighbour's shadow. Also the slack in a match."""

_BLUR = 0.75  # In frame or patch pixels, whichever are larger: hides where between two pixels a tile was drawn.
_MOST_ROWS = 32_000  # The tallest picture that cv2.remap makes.


class Cutter:
    """Cuts the cells of one lattice out of one frame. Where a cell overhangs the frame, the edge is repeated."""

    def __init__(self, frame: Frame, lattice: Lattice) -> None:
        first = np.array(lattice.first)
        pitch = np.array([lattice.pitch_x, lattice.pitch_y])
        size = np.array(frame.shape[1::-1])
        start = np.clip(np.floor(first - pitch), 0, size - 1).astype(int)
        stop = np.clip(np.ceil(first + pitch * (lattice.cols, lattice.rows)), start + 1, size).astype(int)
        crop = frame[start[1] : stop[1], start[0] : stop[0]]
        shrink = max(1, min(math.floor(pitch.min() / SIZE), *crop.shape[:2]))
        small = shrunk(crop, shrink)
        self._pitch = pitch / shrink
        self._first = (first - start) / shrink - 0.5
        sigma_x, sigma_y = _BLUR * np.maximum(1, self._pitch / SIZE)
        self._source = cv2.GaussianBlur(small, (0, 0), sigmaX=sigma_x, sigmaY=sigma_y)

    def cut(self, cells: Iterable[Cell] | Indices, offsets: Floats | None = None) -> Patches:
        """The patch of each cell, its centre moved by an offset (x, y) in patch pixels."""
        places = np.array(list(cells), np.float32).reshape(-1, 2)[:, ::-1]
        if offsets is not None:
            places += offsets / SIZE
        steps = (np.arange(SIZE) + 0.5) / SIZE - 0.5
        return sample(self._source, self._first + places * self._pitch, steps * self._pitch[0], steps * self._pitch[1])


def shrunk(frame: Frame, factor: int) -> Frame:
    """The frame with each square of `factor` pixels averaged to one. Leftover rows and columns are dropped."""
    if factor == 1:
        return frame
    height, width = frame.shape[0] // factor, frame.shape[1] // factor
    whole = frame[: height * factor, : width * factor]
    return np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def sample(
    picture: cv2.typing.MatLike, centres: NDArray[np.floating], across: NDArray[np.floating], down: NDArray[np.floating]
) -> Floats:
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


def faces(patches: Patches, rim: int = RIM) -> Floats:
    """The patches without their rims."""
    return patches[:, rim:-rim, rim:-rim]


def pooled(stack: Floats, side: int) -> Floats:
    """Each picture of a stack with its squares of `side` pixels averaged. `side` divides its height and width."""
    count, height, width = stack.shape[:3]
    tall = stack.reshape(count * height, width, *stack.shape[3:])
    small = cv2.resize(tall, (width // side, count * height // side), interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.float32).reshape(count, height // side, width // side, *stack.shape[3:])


def greys(stack: Floats) -> Floats:
    """The brightness of each picture of a stack."""
    tall = stack.reshape(-1, *stack.shape[2:])
    return np.asarray(cv2.cvtColor(tall, cv2.COLOR_BGR2GRAY), np.float32).reshape(stack.shape[:3])


def slopes(stack: Floats) -> tuple[Floats, Floats]:
    """The change from pixel to pixel in each picture of a stack, across and down. Zero at the border."""
    tall = np.ascontiguousarray(stack, np.float32).reshape(-1, *stack.shape[2:])
    if not tall.size:
        return tall.reshape(stack.shape), tall.reshape(stack.shape)
    across, down = (
        np.asarray(cv2.Sobel(tall, cv2.CV_32F, dx, 1 - dx, ksize=1, scale=0.5), np.float32).reshape(stack.shape)
        for dx in (1, 0)
    )
    down[:, [0, -1]] = 0
    return across, down


def steepness(patches: Patches) -> Floats:
    """The squared slope at each pixel, averaged over the colours."""
    across, down = slopes(patches)
    return np.asarray((across * across + down * down) @ np.full(3, 1 / 3, np.float32))


def unit_rows(stack: Floats) -> Floats:
    """Each item flattened, centred and scaled to length one, so that a product of two is their correlation."""
    rows = stack.reshape(len(stack), -1)
    rows = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3), np.float32)
