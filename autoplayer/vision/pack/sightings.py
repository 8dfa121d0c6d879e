"""Finding a pack's tiles anywhere in a frame, roughly, at one size.

Sliding every picture over the frame is slow. So the frame is shrunk until a tile is a thumbnail, and only its
blobs are compared with the blobs of the pictures. Each likeness says where a tile would lie, and is then checked.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from autoplayer.devices import Frame
from autoplayer.game.board import EMPTY
from autoplayer.vision.pack.compare import colour_gaps, correlations
from autoplayer.vision.pack.templates import Places, Templates
from autoplayer.vision.patches import SIZE, Floats, Indices, pooled, sample, shrunk, unit_rows

THUMB = SIZE // 2
"""The side of a tile in the shrunken frame."""
BLOB_SIGMAS = (1.0, 2.2)
FAINTEST_BLOB = 3
AROUND_BLOB = np.linspace(-4, 4, 5)
"""Where the colours around a blob are taken."""
OVER_FACE = np.linspace(-6.5, 6.5, 9)
BLOBS_A_PICTURE = 6
MOST_CHECKED = 700
SAME_SIZE = 0.04
LIKE_BLOB, LIKE_TILE = 0.7, 0.68
LEVELS_TO_A_LIKENESS = 400
"""Another colour counts against a sighting, but not so much that night light hides a board."""


class Sightings(NamedTuple):
    """Likely tiles, the likeliest first."""

    centres: Places
    pictures: Indices


class _Index(NamedTuple):
    looks: Floats
    """The colours around each blob of the pack's pictures."""
    to_centre: Floats
    pictures: Indices
    faces: Floats
    weights: Floats


class Searcher:
    """Looks for the tiles of one pack in one frame."""

    def __init__(self, frame: Frame, templates: Templates) -> None:
        self._index = _index(templates)
        self._halvings = [frame]
        self._searched: list[tuple[Places, Sightings]] = []

    def sightings(self, pitch: Places) -> Sightings:
        for earlier, sightings in self._searched:
            if np.allclose(earlier, pitch, rtol=SAME_SIZE):
                return sightings
        self._searched.append((pitch, self._search(pitch)))
        return self._searched[-1][1]

    def _search(self, pitch: Places) -> Sightings:
        index, nothing = self._index, Sightings(np.empty((0, 2)), np.empty(0, np.intp))
        if not len(index.looks) or (self._halvings[0].shape[1::-1] < pitch).any():
            return nothing
        small, step = self._thumbnail(pitch)
        blobs, _ = _blobs(small)
        if not len(blobs):
            return nothing
        likeness = _looks(small, blobs) @ index.looks.T
        nearest = likeness.argmax(axis=1)
        scores = likeness[np.arange(len(blobs)), nearest]
        chosen = np.argsort(-scores)[: min(MOST_CHECKED, int((scores > LIKE_BLOB).sum()))]
        if not len(chosen):
            return nothing
        centres = blobs[chosen] + index.to_centre[nearest[chosen]]
        faces = sample(small, centres, OVER_FACE, OVER_FACE)
        fits = correlations(faces, index.faces, index.weights)
        fits -= colour_gaps(faces, index.faces, index.weights) / LEVELS_TO_A_LIKENESS
        kept = _strongest(centres, fits.max(axis=1))
        return Sightings((centres[kept] + 0.5) * step, index.pictures[fits[kept].argmax(axis=1)])

    def _thumbnail(self, pitch: Places) -> tuple[Frame, Places]:
        """The frame at the size where `pitch` becomes THUMB, and the frame pixels in each of its own."""
        level = max(0, math.floor(math.log2(pitch.min() / THUMB) + 0.25))
        while len(self._halvings) <= level:
            self._halvings.append(shrunk(self._halvings[-1], 2))
        scale_x, scale_y = THUMB * 2**level / pitch
        return _blurred(cv2.resize(self._halvings[level], None, fx=scale_x, fy=scale_y)), pitch / THUMB


@lru_cache(maxsize=4)
def _index(templates: Templates) -> _Index:
    pictures = templates.firsts[(templates.values[templates.firsts] != EMPTY) & ~templates.plain[templates.firsts]]
    middle = np.full((1, 2), (THUMB - 1) / 2)
    looks, to_centre, faces, weights = [], [], [], []
    for picture in pictures:
        thumb = _blurred(pooled(templates.patches[None, picture], 2)[0].astype(np.uint8))
        weight = pooled(templates.weights[None, picture], 2)[0]
        blobs, strengths = _blobs(thumb)
        inner = np.abs(blobs - middle).max(axis=1) <= THUMB / 2 - AROUND_BLOB[-1]
        blobs = blobs[inner][np.argsort(-strengths[inner])[:BLOBS_A_PICTURE]]
        if len(blobs):
            looks.append(_looks(thumb, blobs))
            to_centre.append(middle - blobs)
        faces.append(sample(thumb, middle, OVER_FACE, OVER_FACE)[0])
        weights.append(sample(np.dstack([weight] * 3), middle, OVER_FACE, OVER_FACE)[0, :, :, 0])
    stacks = (
        np.concatenate(rows, dtype=np.float32) if rows else np.empty(0, np.float32) for rows in (looks, to_centre)
    )
    return _Index(next(stacks), next(stacks), pictures, np.array(faces), np.array(weights))


def _blurred(picture: cv2.typing.MatLike) -> Frame:
    return np.asarray(cv2.GaussianBlur(picture, (5, 5), BLOB_SIGMAS[0]), np.uint8)


def _blobs(blurred: Frame) -> tuple[Places, Floats]:
    """The spots that are lighter or darker than all around them, and by how much."""
    grey = cv2.cvtColor(blurred, cv2.COLOR_BGR2GRAY).astype(np.float32)
    strength = np.abs(grey - cv2.GaussianBlur(grey, (9, 9), BLOB_SIGMAS[1]))
    peaks = (strength >= cv2.dilate(strength, np.ones((3, 3), np.uint8))) & (strength > FAINTEST_BLOB)
    # Along a straight edge every pixel ties with the next, and none marks a place.
    peaks[:, 1:] &= strength[:, 1:] != strength[:, :-1]
    peaks[1:] &= strength[1:] != strength[:-1]
    flat = np.flatnonzero(peaks)
    places, levels = np.column_stack(np.divmod(flat, grey.shape[1])[::-1]).astype(float), strength.ravel()
    for axis, step in enumerate((1, grey.shape[1])):  # To the top of the parabola through each peak.
        before, after = levels.take(flat - step, mode="clip"), levels.take(flat + step, mode="clip")
        places[:, axis] += ((after - before) / (2 * (2 * levels[flat] - before - after) + 1e-3)).clip(-0.5, 0.5)
    return places, levels[flat]


def _looks(blurred: Frame, blobs: Places) -> Floats:
    around = sample(blurred, blobs, AROUND_BLOB, AROUND_BLOB).reshape(len(blobs), -1, 3)
    return unit_rows(around - np.einsum("bpc->bc", around)[:, None] / around.shape[1])


def _strongest(centres: Places, scores: Floats) -> Indices:
    """Of the sightings that pass, the best of each tile."""
    order = np.argsort(-scores)[: int((scores > LIKE_TILE).sum())]
    x, y = centres[order].T.astype(np.float32)
    near = (np.abs(x - x[:, None]) < THUMB * 0.6) & (np.abs(y - y[:, None]) < THUMB * 0.6)
    return np.compress(~np.tril(near, -1).any(axis=1), order)
