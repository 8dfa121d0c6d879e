"""A pack's pictures and a frame's cells, brought to one size and one sharpness so that they compare."""

import math
from functools import cached_property, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from autoplayer.devices import Frame
from autoplayer.vision.pack.compare import SLIP, correlations, detail, stand_alone, steepness
from autoplayer.vision.pack.model import Pack
from autoplayer.vision.pack.see_through import cores, pixel_weights
from autoplayer.vision.patches import SIZE, Floats, Mask, Patches, faces, sample, shrunk

Places = NDArray[np.float64]
"""One (x, y) in a frame's pixels, or a row for each of several."""

SOFTNESS = 0.85
"""The blur of a comparison, in pixels of the coarsest picture in it. It hides where between pixels a tile was drawn."""
OWN_BLUR = 0.45  # What any picture has already, in its pixels.
PLAIN = 1.5
FAINT = 0.25
"""A face is blank, or a cell empty, with less detail than PLAIN or than this part of a usual tile's."""
MOSTLY, LEAST_COMMON = 0.78, 0.1
COMMON = 10.0
"""Levels within which most kinds agree at a pixel of the bare tile."""


class Cells:
    """Cuts cells of one pitch from the part of a frame around `centres`."""

    def __init__(self, frame: Frame, centres: Places, pitch: Places, softness: Places) -> None:
        size = np.array(frame.shape[1::-1])
        self._start = np.clip(np.floor(centres.min(axis=0) - pitch), 0, size - 1).astype(int)
        stop = np.clip(np.ceil(centres.max(axis=0) + pitch), self._start + 1, size).astype(int)
        crop = frame[self._start[1] : stop[1], self._start[0] : stop[0]]
        self._shrink = max(1, min(math.floor(pitch.min() / SIZE), *crop.shape[:2]))
        self._source = _softened(shrunk(crop, self._shrink), softness * pitch / self._shrink)

    def cut(self, centres: Places, pitch: Places) -> Patches:
        across, down = np.outer(pitch / self._shrink, (np.arange(SIZE) + 0.5) / SIZE - 0.5)
        return sample(self._source, (centres - self._start) / self._shrink - 0.5, across, down)


class Templates:
    """Every picture of a pack, in the order of `pack.pictures`."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.numbers = np.array([kind.number for kind in pack.kinds for _ in kind.pictures])
        self.values = np.array([kind.value for kind in pack.kinds for _ in kind.pictures])
        self.firsts = np.unique(self.numbers, return_index=True)[1]
        self.patches = self.softened(self.softness(np.array(pack.pitch)))
        self.detail = detail(self.patches)
        self.faint = max(PLAIN, FAINT * float(np.median(self.detail)))
        self.plain: Mask = self.detail < self.faint
        self.bare_sprites = bool(stand_alone(self.patches).mean() > 0.5)
        self.weights = pixel_weights(self.patches, self.numbers)
        self.core_weights = cores(self.weights)
        self.face_weights = np.zeros_like(self.weights)
        faces(self.face_weights)[:] = faces(self.weights)

    def softness(self, pitch: Places) -> Places:
        """The blur each way, as a part of a cell, at which cells of this pitch and the pictures look alike."""
        return SOFTNESS / np.minimum(np.minimum(pitch, self.pack.pitch), SIZE)

    def softened(self, softness: Places) -> Patches:
        return np.stack([as_patch(picture.pixels, softness) for picture in self.pack.pictures])

    @property
    def has_bare_tile(self) -> bool:
        return bool(self._bare_tile[1].any())

    def wear_bare_tile(self, cells: Patches) -> Mask:
        """Which cells show what all the pack's tiles have in common, whatever is painted on them."""
        look, common = self._bare_tile
        if not common.any():
            return np.zeros(len(cells), bool)
        pixels = np.flatnonzero(common)[::3]
        near = np.abs(cells.reshape(len(cells), -1, 3)[:, pixels] - look.reshape(-1, 3)[pixels]) < 3 * COMMON
        return np.asarray((near[..., 0] & near[..., 1] & near[..., 2]).mean(axis=1) > MOSTLY)

    def outlines(self, cells: Patches) -> Floats:
        """How well each cell has the edges of the bare tile. A blank tile does, and a page of its colour does not."""
        look, common = self._bare_tile
        if not common.any():
            return np.zeros(len(cells), np.float32)
        return correlations(cells, look[None], common[None].astype(np.float32))[:, 0]

    @cached_property
    def _bare_tile(self) -> tuple[Floats, Mask]:
        tiles = self.patches[self.firsts[self.values[self.firsts] > 0]]
        if not len(tiles):
            return self.patches[0], np.zeros((SIZE, SIZE), bool)
        look = np.median(tiles, axis=0)
        agree = np.abs(tiles - look).max(axis=3) < COMMON + SLIP * np.sqrt(steepness(look[None]))
        common = agree.mean(axis=0) > MOSTLY
        return look, common & (common.mean() > LEAST_COMMON)


@lru_cache(maxsize=4)
def templates_of(pack: Pack) -> Templates:
    return Templates(pack)


def as_patch(picture: Frame, softness: Places) -> Floats:
    if min(picture.shape[:2]) >= 2 * SIZE:
        picture = np.asarray(cv2.resize(picture, (2 * SIZE, 2 * SIZE), interpolation=cv2.INTER_AREA), np.uint8)
    return np.asarray(cv2.resize(_softened(picture, softness * picture.shape[1::-1]), (SIZE, SIZE)), np.float32)


def _softened(picture: Frame, sigma: Places) -> Frame:
    sigma_x, sigma_y = np.sqrt(np.maximum(0.01, np.square(sigma) - OWN_BLUR**2))
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), sigmaX=sigma_x, sigmaY=sigma_y), np.uint8)
