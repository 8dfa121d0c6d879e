"""A ground that alternates between two colours, as a chessboard's does, and would part every kind in two."""

import cv2
import numpy as np

from autoplayer.devices import Frame
from autoplayer.vision.discover.look import face_colours
from autoplayer.vision.discover.sheet import Sheet
from autoplayer.vision.patches import Indices

_LEAST_CONTRAST = 5  # Levels of colour.
_FEWEST_CELLS = 4
_REGULAR = 0.75  # The share of cells whose ground must have the colour of their place.


def without_chequers(frame: Frame, sheet: Sheet, tiles: Indices) -> Frame | None:
    """The frame with one of the two grounds painted as the other, if the tiles lie on two."""
    colours, parity = face_colours(sheet.patches[tiles]), sheet.places[tiles].sum(axis=1) % 2
    if np.bincount(parity, minlength=2).min() < _FEWEST_CELLS:
        return None
    grounds = np.array([np.median(colours[parity == side], axis=0) for side in (0, 1)], float)
    contrast = np.abs(grounds[0] - grounds[1]).max()
    regular = np.abs(colours - grounds[parity]).max(axis=1) < contrast / 3
    if contrast < _LEAST_CONTRAST or regular.mean() < _REGULAR:
        return None
    second = cv2.inRange(frame, grounds[1] - contrast / 2, grounds[1] + contrast / 2)
    return np.asarray(cv2.add(frame, grounds[0] - grounds[1], frame.copy(), second), np.uint8)
