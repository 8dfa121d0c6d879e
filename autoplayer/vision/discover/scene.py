"""The cells in and around a board, each measured against the look of its tiles."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from autoplayer.vision.discover.look import Look, detail, face_colours, shapes
from autoplayer.vision.discover.seeds import Seeds
from autoplayer.vision.discover.sheet import Sheet
from autoplayer.vision.patches import Floats, Indices, Mask, Patches

_REACH = 4  # Cells beyond the outermost seeds in which a lone tile is still looked for.
_PICTURED = 0.1  # Of the detail of a usual tile.
_NOISE_DETAIL = 1.8
_BOLD = 0.5
_VERY_MIDDLE = 10
_OUTLINED = 0.5
_SAME_COLOUR, _OTHER_FACE = 14, 20  # Levels of colour.
_COMMON_FACE = 0.7
_SAME_SHAPE = 0.6


@dataclass(frozen=True)
class Scene:
    """Each array has an entry for every cell of the sheet."""

    sheet: Sheet
    look: Look
    pictured: Mask
    centred: Mask
    """Pictured to the very middle, unlike a slot or the side of a neighbour."""
    bold: Mask
    """Nearly as detailed as a usual tile."""
    outline: Floats
    """Zero throughout when the tiles have no border."""
    face: Floats
    shape: Floats
    candidates: Indices
    """The cells that may be tiles."""
    credible: Mask
    """The cells that very likely are."""

    @property
    def outlined(self) -> Mask:
        return self.outline > _OUTLINED

    def same_colour(self, cells: Indices, others: Mask) -> Mask:
        """Which of `others` have the mean colour of `cells`."""
        colour = self.sheet.colour
        return np.asarray(np.abs(colour[others] - colour[cells].mean(axis=0)).max(axis=1) < _SAME_COLOUR)

    def usual_face(self, tiles: Indices) -> Floats:
        return np.asarray(np.median(self.face[tiles], axis=0), np.float32)

    def other_face(self, tiles: Indices) -> Mask:
        """The cells that lack the face which most of `tiles` have or, with no such face, that of their neighbours."""
        other = np.abs(self.face - self.usual_face(tiles)).max(axis=1) > _OTHER_FACE
        if 1 - other[tiles].mean() >= _COMMON_FACE:
            return np.asarray(other)
        grid = self.face.reshape(-1, self.sheet.lattice.cols, 3)
        local = np.abs(grid - cv2.medianBlur(grid, 3)).max(axis=2).ravel() > _OTHER_FACE
        return np.asarray(local & (1 - local[tiles].mean() >= _COMMON_FACE))


def observe(sheet: Sheet, seeds: Seeds) -> Scene:
    look = Look(sheet.patches[seeds.samples])
    near = sheet.board_around(seeds.cells, _REACH)
    faintest = max(_PICTURED * look.detail, min(_NOISE_DETAIL, look.detail / 3))
    pictured = near & (sheet.detail > faintest)

    def measure(how: Callable[[Patches], Floats], where: Mask) -> Floats:
        values = how(sheet.patches[where])
        everywhere = np.zeros((len(where), *values.shape[1:]), np.float32)
        everywhere[where] = values
        return everywhere

    outline = measure(look.outline, near) * look.framed
    shape, face = (
        measure(shapes, pictured | (outline > _OUTLINED) | sheet.mask(seeds.cells)),
        measure(face_colours, near),
    )
    bold = pictured & (sheet.detail > _BOLD * look.detail)
    centred = (
        measure(lambda patches: detail(patches, _VERY_MIDDLE), near) > (_PICTURED * look.detail + _NOISE_DETAIL) / 2
    )
    wallpaper = seeds.wallpaper & ~(bold & (outline > _OUTLINED))
    pictured, bold, outline = pictured & ~wallpaper, bold & ~wallpaper, outline * ~wallpaper

    alike = shape[pictured] @ shape[pictured].T
    np.fill_diagonal(alike, 0)
    twinned = sheet.mask(seeds.cells) | sheet.mask(np.flatnonzero(pictured)[alike.max(axis=1, initial=0) > _SAME_SHAPE])
    candidates = np.flatnonzero(twinned | (outline > _OUTLINED))
    credible = (twinned & bold & sheet.box(seeds.samples, 1)) | (outline > _OUTLINED)
    return Scene(sheet, look, pictured, pictured & centred, bold, outline, face, shape, candidates, credible)
