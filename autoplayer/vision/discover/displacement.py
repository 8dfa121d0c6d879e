"""Tiles that are drawn off their place, as some games lift the one that is selected."""

from itertools import product

import numpy as np

from autoplayer.vision.discover.look import shapes
from autoplayer.vision.discover.scene import Scene
from autoplayer.vision.patches import Floats

_OFFSETS = np.array(list(product(np.linspace(-3, 3, 5), np.linspace(-6, 6, 9))), np.float32)  # In patch pixels.
_ASTRAY, _AT_HOME = 0.6, 0.75  # How like the nearest other picture a tile is in its cell, and where it is drawn.
_MOST_ASTRAY = 12


def displaced(scene: Scene) -> Floats | None:
    """An offset for each cell of the sheet, if one that has no twin in its place has one a little way off."""
    sheet, tiles = scene.sheet, np.flatnonzero(scene.credible)
    if not len(tiles):
        return None
    bold = np.flatnonzero(scene.bold & sheet.board_around(tiles))
    alike = scene.shape[bold] @ scene.shape[bold].T
    np.fill_diagonal(alike, 0)
    astray = np.flatnonzero(alike.max(axis=1, initial=0) < _ASTRAY)
    astray = astray[np.argsort(-sheet.detail[bold[astray]], kind="stable")]
    offsets = np.zeros((len(sheet.places), 2), np.float32)
    for cell in bold[astray[:_MOST_ASTRAY]]:
        homes = tiles[(tiles != cell) & ~offsets[tiles].any(axis=1)]
        fits = (shapes(sheet.cut(np.full(len(_OFFSETS), cell), _OFFSETS)) @ scene.shape[homes].T).max(axis=1, initial=0)
        if fits.max() > _AT_HOME:
            offsets[cell] = _OFFSETS[fits.argmax()]
    return offsets if offsets.any() else None
