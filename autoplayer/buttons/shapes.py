"""The faces of buttons and the panels of dialogs: areas of one colour, or of a smooth run of colours."""

import cv2
import numpy as np

from autoplayer.devices import Frame, bounds, crop
from autoplayer.geometry import Pixel, Region

_STEP_LEVELS = (5, 5, 5)
_LABEL_SEEDS = ((0.5, 0.12), (0.5, 0.88), (0.02, 0.5), (0.98, 0.5), (0.35, 0.5), (0.65, 0.5))
_OTHER_COLOUR_LEVELS = 24
_SOLID_SHARE = 0.6
_EDGE_LEVELS = (40, 120)
_LARGEST_BUTTON, _SMALLEST_SIDE, _USUAL_BUTTON = (420, 180), 20, (96, 44)  # In points.


def has_face(frame: Frame, label: Region) -> bool:
    """Whether the label lies on a face that ends soon above and below it, as a heading's ground does not."""
    around = label.grown(2 * label.height, round(1.8 * label.height)).overlap(bounds(frame)) or label
    for across, down in _LABEL_SEEDS:
        face = _flooded(frame, around, Pixel(label.x + across * label.width, label.y + down * label.height))
        wide = face.width >= 0.8 * label.width and face.height >= 0.7 * label.height
        if wide and around.y < face.y and face.bottom < around.bottom:
            return True
    return False


def lone_button_below(frame: Frame, heading: Region) -> Region | None:
    """The only button in the panel that has this heading."""
    seed = Pixel(heading.x - heading.height / 4, heading.centre.y)
    panel = _flooded(frame, bounds(frame), seed)
    colour = frame[int(seed.y), max(int(seed.x), 0)].astype(int)
    others = (np.abs(crop(frame, panel) - colour).max(axis=2) > _OTHER_COLOUR_LEVELS).astype(np.uint8)
    blobs = []
    for outline in cv2.findContours(others, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        solid = cv2.contourArea(outline) > _SOLID_SHARE * width * height
        if solid and 1.1 * heading.height < height < min(4 * heading.height, width) and panel.y + y > heading.bottom:
            blobs.append(Region(panel.x + x, panel.y + y, width, height))
    return blobs[0] if len(blobs) == 1 and panel.height < 15 * heading.height else None


def button_at(frame: Frame, pixel: Pixel, scale: float) -> Region:
    """The largest outline of a button's size around the pixel, or else a button's usual size."""
    spot = Region(int(pixel.x), int(pixel.y), 1, 1)
    reach, usual = ([round(side * scale) for side in size] for size in (_LARGEST_BUTTON, _USUAL_BUTTON))
    around = spot.grown(*reach).overlap(bounds(frame)) or spot
    edges = cv2.morphologyEx(cv2.Canny(crop(frame, around), *_EDGE_LEVELS), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    fitting = []
    for outline in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        box = Region(around.x + x, around.y + y, width, height)
        sized = min(width, height) >= _SMALLEST_SIDE * scale and width <= reach[0] and height <= reach[1] / 2
        if sized and box.overlap(spot) and cv2.contourArea(outline) > _SOLID_SHARE * width * height:
            fitting.append(box)
    default = spot.grown(usual[0] // 2, usual[1] // 2).overlap(around) or spot
    return max(fitting, key=lambda box: box.size, default=default)


def _flooded(frame: Frame, within: Region, seed: Pixel) -> Region:
    start = (
        int(np.clip(seed.x - within.x, 0, within.width - 1)),
        int(np.clip(seed.y - within.y, 0, within.height - 1)),
    )
    mask = np.zeros((within.height + 2, within.width + 2), np.uint8)
    part = crop(frame, within).copy()
    x, y, width, height = cv2.floodFill(
        part, mask, start, (0,), _STEP_LEVELS, _STEP_LEVELS, 4 | cv2.FLOODFILL_MASK_ONLY
    )[3]
    return Region(within.x + x, within.y + y, width, height)
