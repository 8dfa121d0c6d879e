"""What lies behind the tiles of a board, as far as it has been seen."""

import numpy as np

from autoplayer.devices import Frame
from autoplayer.vision.cells import SIZE, Floats, Mask

_SAME_LEVELS = 6.0  # Root mean square.
_MIDDLE = np.s_[..., SIZE // 4 : -SIZE // 4 : 2, SIZE // 4 : -SIZE // 4 : 2, :]  # Neighbours cast shadows on the rest.


class Ground:
    """Each array of crops, and each mask, starts with the axes row and column."""

    def __init__(self, rows: int, cols: int) -> None:
        self._seen = np.zeros((rows, cols), bool)
        self._middles = np.zeros((rows, cols, SIZE, SIZE, 3), np.float32)[_MIDDLE].copy()
        self._usual: Floats | None = None

    def learn(self, crops: Frame, empty: Mask) -> None:
        self._middles[empty] = crops[_MIDDLE][empty]
        self._seen |= empty
        if self._seen.any():
            self._usual = np.median(self._middles[self._seen][:: 1 + self._seen.sum() // 9], axis=0)

    def shown(self, crops: Frame) -> Mask:
        """The cells that look as they did when they were empty, or as most empty cells do."""
        if self._usual is None:
            return self._seen.copy()
        middles = crops[_MIDDLE].astype(np.float32)
        return (self._seen & _same(middles, self._middles)) | _same(middles, self._usual)


def _same(first: Floats, second: Floats) -> Mask:
    return np.asarray(np.square(first - second).mean(axis=(2, 3, 4)) < _SAME_LEVELS**2)
