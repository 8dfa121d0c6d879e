"""Finding a button by its picture, from half to double its size."""

import cv2
import numpy as np

from autoplayer.devices import Frame, bounds, crop
from autoplayer.geometry import Region

_LEAST_SHAPE, _LEAST_SHAPE_OF_THE_MIDDLE = 0.88, 0.8  # A game's buttons share their outline, and differ in the middle.
_MOST_COLOUR_DIFFERENCE = 0.12  # As a share of the full range. Shape alone takes a greyed button for a live one.
_LEAST_CONTRAST_LEVELS = 4
_LEAST_SIDE = 6
_ROUGH_SCALES, _FINE_SCALES = np.geomspace(0.5, 2, 21), np.geomspace(0.95, 1.05, 11)
_ROUGH_PIXELS = 500  # A picture is shrunk to so many for the search over all sizes.
_PLACES_TO_REFINE = 4
_SAME_TEXT = 0.85


def is_findable(picture: Frame) -> bool:
    """A picture of one colour would match everywhere."""
    return min(picture.shape[:2]) >= _LEAST_SIDE and float(_grey(picture).std()) >= _LEAST_CONTRAST_LEVELS


def find_picture(frame: Frame, picture: Frame) -> Region | None:
    grey, pattern = _grey(frame), _grey(picture)
    if _is_there(frame, picture, *(own_size := _best_place(grey, pattern))):
        return own_size[1]
    for scale, place in _rough_places(grey, pattern):
        around = place.grown(place.width // 8 + 4, place.height // 4 + 4).overlap(bounds(frame)) or place
        tries = (_best_place(crop(grey, around), _resized(pattern, scale * fine)) for fine in _FINE_SCALES)
        score, box = max(tries)
        if _is_there(frame, picture, score, box := box._replace(x=around.x + box.x, y=around.y + box.y)):
            return box
    return None


def showed_in(earlier: Frame, picture: Frame) -> bool:
    """Whether a frame has this picture anywhere at its own size, however it has been dimmed or lit since."""
    grey, pattern = _grey(earlier), _grey(picture)
    return _best_place(grey, pattern)[0] > _SAME_TEXT or _best_place(grey, 255 - pattern)[0] > _SAME_TEXT


def _rough_places(grey: Frame, pattern: Frame) -> list[tuple[float, Region]]:
    shrink = min((_ROUGH_PIXELS / pattern.size) ** 0.5, 1.0)
    small, found = _resized(pattern, shrink), []
    for scale in _ROUGH_SCALES.tolist():
        factor = min(shrink / scale, 1.0)
        score, place = _best_place(_resized(grey, factor), small if factor < 1 else _resized(pattern, scale))
        found.append((score, scale, Region(*(round(side / factor) for side in place))))
    return [(scale, place) for _, scale, place in sorted(found, reverse=True)[:_PLACES_TO_REFINE]]


def _best_place(grey: Frame, pattern: Frame) -> tuple[float, Region]:
    height, width = pattern.shape
    if height > grey.shape[0] or width > grey.shape[1] or not pattern.std():
        return -1.0, bounds(grey)
    _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(grey, pattern, cv2.TM_CCOEFF_NORMED))
    return score, Region(x, y, width, height)


def _is_there(frame: Frame, picture: Frame, score: float, box: Region) -> bool:
    if score < _LEAST_SHAPE:
        return False
    seen, wanted = crop(frame, box), np.asarray(cv2.resize(picture, box[2:], interpolation=cv2.INTER_AREA), np.uint8)
    middle = _grey(crop(wanted, bounds(wanted).grown(-(box.width // 6), -(box.height // 5))))
    if middle.std() >= _LEAST_CONTRAST_LEVELS and _best_place(_grey(seen), middle)[0] < _LEAST_SHAPE_OF_THE_MIDDLE:
        return False
    return bool(cv2.absdiff(seen, wanted).mean(axis=(0, 1)).max() / 255 <= _MOST_COLOUR_DIFFERENCE)


def _resized(picture: Frame, factor: float) -> Frame:
    size = [max(round(side * factor), 1) for side in picture.shape[1::-1]]
    return np.asarray(
        cv2.resize(picture, size, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR), np.uint8
    )


def _grey(picture: Frame) -> Frame:
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8)
