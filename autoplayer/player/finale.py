"""Seeing the end screen of a game that opens it before it erases the last pair, as a browser's alert does."""

import cv2
import numpy as np

from autoplayer.devices import Screen, Shot
from autoplayer.geometry import Region

_LEAST_DIALOG_POINTS = (200, 80)
_CHANGED_LEVELS = 16


class Finale:
    """Remembers the screen as it was before the last pair."""

    def __init__(self, screen: Screen, board: Region) -> None:
        self._screen = screen
        self._before = [screen.grab(area) for area in screen.areas() if area.overlap(board)]

    def dialog_opened(self) -> bool:
        return any(_has_new_window(shot, self._screen.grab(shot.area)) for shot in self._before)


def _has_new_window(before: Shot, now: Shot) -> bool:
    if before.frame.shape != now.frame.shape:
        return False
    changed = (cv2.absdiff(before.frame, now.frame).max(axis=2) > _CHANGED_LEVELS).astype(np.uint8)
    boxes = cv2.connectedComponentsWithStats(changed)[2][1:]
    width, height = (points * now.scale for points in _LEAST_DIALOG_POINTS)
    return bool(((boxes[:, cv2.CC_STAT_WIDTH] >= width) & (boxes[:, cv2.CC_STAT_HEIGHT] >= height)).any())
