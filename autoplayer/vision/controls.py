"""Finding a button that the user has shown us as a small picture."""

import cv2
import numpy as np

from autoplayer.devices import Frame
from autoplayer.geometry import Pixel

_LEAST_SHAPE = 0.9
_MOST_COLOUR_DIFFERENCE = 0.12  # As a share of the full range. Shape alone takes a greyed button for a live one.
_LEAST_CONTRAST_LEVELS = 4
_LEAST_SIDE = 6


def is_findable(picture: Frame) -> bool:
    """A picture of one colour would match everywhere."""
    return min(picture.shape[:2]) >= _LEAST_SIDE and float(_grey(picture).std()) >= _LEAST_CONTRAST_LEVELS


def find_control(frame: Frame, picture: Frame) -> Pixel | None:
    """The centre of `picture` in the frame, if it is there at its own size."""
    height, width = picture.shape[:2]
    if height > frame.shape[0] or width > frame.shape[1]:
        return None
    _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(_grey(frame), _grey(picture), cv2.TM_CCOEFF_NORMED))
    difference = cv2.absdiff(frame[y : y + height, x : x + width], picture).mean(axis=(0, 1)).max() / 255
    if score < _LEAST_SHAPE or difference > _MOST_COLOUR_DIFFERENCE:
        return None
    return Pixel(x + width / 2, y + height / 2)


def _grey(picture: Frame) -> Frame:
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8)
