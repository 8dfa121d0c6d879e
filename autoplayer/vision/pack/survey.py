"""What each cell of a lattice holds, as far as a pack's pictures can tell."""

from dataclasses import dataclass

import cv2
import numpy as np

from autoplayer.game.board import EMPTY, OBSTACLE
from autoplayer.vision.pack.compare import correlations, detail, distances, recoloured, stand_alone, untinted
from autoplayer.vision.pack.lineup import SAME_SHAPE, SOME_LIKENESS, Lineup
from autoplayer.vision.pack.locate import Grid
from autoplayer.vision.pack.templates import Templates
from autoplayer.vision.patches import Floats, Indices, Mask, Patches

LIMITS = (1.6, 3.0)
"""The least and the most that the limit on a match's distance can be. Between them, the frame decides."""
USUAL_TO_LIMIT = 2.2
NO_OUTLIER = 1.3
CLEAR_MARGIN = 1.25
"""How many times as far one match must be as another, to be clearly worse."""
SURE_MARGIN = 2.5
"""How many times as far a second kind that matches too must be, for a match to need no second opinion."""
TRUE_COLOUR = 0.8
"""A usual distance past which the frame's colours may be off."""
FEWEST_TO_FIT_COLOUR = 8
OTHER_SHAPE = 0.15
"""How much lower than its best correlation a cell's is with a picture that it cannot be."""
LARGEST_ISLAND = 4
BOLD = 0.6
"""The part of a usual tile's detail that a sprite has, and the corner of a window has not."""
OUTLINED, TWINS, EVIDENT = 0.6, 0.85, 0.92
"""Correlations: with the bare tile's edges, of two unknown tiles, and with a picture past what a background reaches."""


@dataclass(frozen=True)
class Survey:
    """The cells (column, row) of a rectangle on a lattice. Each array has an entry for each cell."""

    grid: Grid
    cells: Indices
    values: Indices
    """What a board holds where the most similar picture shows."""
    likeness: Floats
    """The correlation with each picture."""
    far: Floats
    """The distance from the nearest picture."""
    matched: Mask
    """It is the nearest picture, perhaps under a tint."""
    close_call: Mask
    """It is matched, but another kind is nearly as like it."""
    alike: Mask
    """It is not matched, but has a picture's shape: a look-alike, or a tile with something over it."""
    strange: Mask
    """It is neither, but is outlined, or has a picture on the colours of the pack's bare tile."""
    twinned: Mask
    """It is not matched, and shows the same picture as another such cell."""
    outlined: Mask
    """It has the edges of the pack's bare tile, or stands alone as the pack's sprites do."""
    busy: Mask
    """It has detail enough to be a picture."""
    bold: Mask
    """It has nearly as much detail as a usual tile."""

    @property
    def evident(self) -> Mask:
        """It is alike, and surely a tile."""
        return np.asarray(self.alike & ((self.likeness.max(axis=1) > EVIDENT) | ~self.busy))

    def distance_outside(self, tiles: Mask) -> Indices:
        """By how many columns and rows each cell lies outside the least rectangle that holds `tiles`."""
        return _distance_outside(self.cells, tiles)

    def within(self, tiles: Mask) -> Mask:
        return np.asarray((self.distance_outside(tiles) <= 0).all(axis=1))


def survey(templates: Templates, lineup: Lineup, cells: Indices) -> Survey:
    likeness = lineup.likeness.copy()
    shaped = likeness.max(axis=1) > SAME_SHAPE
    patches, far, limit = _compared(templates, lineup, shaped)
    bare, outlines, details = templates.wear_bare_tile(patches), templates.outlines(patches), detail(patches)
    outlined, busy = bare & (outlines > OUTLINED), lineup.busy
    bold = details > BOLD * np.median(templates.detail)

    nearest, least = far.argmin(axis=1), far.min(axis=1)
    # A patch of background can be as near to a faint picture as its twin is, but lacks its shape.
    blank_colour = templates.plain[nearest] & (least <= limit)
    # Edges are enough: the bare tile's colours include the gaps between tiles, where a backdrop varies.
    blank_face = (outlines > OUTLINED) | _islands(blank_colour, cells)
    shows = np.where(blank_colour, blank_face, likeness.max(axis=1) > SOME_LIKENESS)
    shows |= _islands(blank_colour & (templates.values[nearest] == OBSTACLE), cells, inland=False)
    matched = (least <= limit) & (shows | (templates.values[nearest] == EMPTY))
    matched &= ~_outliers(least, np.where(matched, templates.numbers[nearest], 0))
    rival = np.where(templates.values == templates.values[nearest, None], np.inf, far).min(axis=1)

    # A blank tile is known by its edges. Where those are gone with its neighbours, its colour is a weaker sign.
    blank = np.maximum(outlines, OUTLINED * (far[:, templates.plain] <= limit).any(axis=1))
    likeness[:, templates.plain] = np.where(busy, 0, blank)[:, None]
    alike = ~matched & np.where(busy, shaped, outlined & templates.plain.any())
    rest = ~matched & ~alike
    if templates.bare_sprites and (sprites := ~matched & bold).any():
        outlined[sprites] |= stand_alone(patches[sprites])
    if not templates.bare_sprites:  # Between tiles that touch, a blank face may show no edge of its own.
        outlined |= _islands(rest & bare & ~busy & (_distance_outside(cells, shaped) <= 0).all(axis=1), cells)
    strange = rest & (outlined | (busy & bare))
    twinned = _twinned(patches, busy & (alike | strange), templates) | _twinned(
        patches, busy & rest & ~strange, templates
    )
    values = templates.values[np.where(matched, nearest, likeness.argmax(axis=1))]
    close_call = matched & (rival < np.clip(limit, CLEAR_MARGIN * least, SURE_MARGIN * least))
    return Survey(
        lineup.grid, cells, values, likeness, least, matched, close_call, alike, strange, twinned, outlined, busy, bold
    )


def _compared(templates: Templates, lineup: Lineup, shaped: Mask) -> tuple[Patches, Floats, float]:
    """The patches in the pack's colours, the distance of each from each picture, and the limit for a match."""
    patches, pictures, weights = lineup.patches, lineup.pictures, templates.core_weights
    by_shape = lineup.likeness.argmax(axis=1)
    far = distances(patches, pictures, weights)
    if shaped.sum() >= FEWEST_TO_FIT_COLOUR and np.median(far[shaped].min(axis=1)) > TRUE_COLOUR:
        patches = recoloured(patches, patches[shaped], pictures[by_shape[shaped]], weights[by_shape[shaped]])
        far = distances(patches, pictures, weights)
    limit = float(np.clip(USUAL_TO_LIMIT * np.median(far[shaped].min(axis=1)), *LIMITS))

    # A tint changes the whole tile. A look-alike of another colour leaves the bare tile as it is.
    tinted = np.flatnonzero(shaped & (far.min(axis=1) > limit) & templates.has_bare_tile)
    if len(tinted) and len(tinted := tinted[~templates.wear_bare_tile(patches[tinted])]):
        plain = untinted(patches[tinted], pictures[by_shape[tinted]], weights[by_shape[tinted]])
        far[tinted] = np.minimum(far[tinted], distances(plain, pictures, weights))

    # A picture that is nearly all background is near to every cell, so shape has a veto.
    unlike = lineup.likeness < lineup.likeness.max(axis=1, keepdims=True) - OTHER_SHAPE
    far[unlike & shaped[:, None] & ~templates.plain] = np.inf
    return patches, far, limit


def _distance_outside(cells: Indices, tiles: Mask) -> Indices:
    return np.asarray(np.maximum(cells[tiles].min(axis=0) - cells, cells - cells[tiles].max(axis=0)))


def _outliers(far: Floats, numbers: Indices) -> Mask:
    """The cells that match their kind much worse than others in this frame do, as a look-alike would."""
    kinds = np.unique(numbers, return_inverse=True)[1]
    best = np.full(kinds.max() + 1, np.inf)
    np.minimum.at(best, kinds, far)
    return np.asarray(far > np.maximum(NO_OUTLIER, USUAL_TO_LIMIT * best[kinds]))


def _islands(chosen: Mask, cells: Indices, *, inland: bool = True) -> Mask:
    """The chosen cells that lie in small patches, as blank tiles do and a white page does not.

    `inland` patches are away from the edge, past which a page may go on.
    """
    picture = np.full(np.ptp(cells, axis=0) + 3, inland, np.uint8)
    places = tuple((cells - cells.min(axis=0) + 1).T)
    picture[places] = chosen
    _, labels, stats, _ = cv2.connectedComponentsWithStats(picture, connectivity=4)
    return np.asarray(chosen & (stats[labels[places], cv2.CC_STAT_AREA] <= LARGEST_ISLAND))


def _twinned(patches: Patches, among: Mask, templates: Templates) -> Mask:
    """Which of the chosen cells are like another of them."""
    twinned = np.zeros(len(patches), bool)
    if among.sum() > 1:
        weights = np.broadcast_to(np.square(templates.face_weights.mean(axis=0)), (among.sum(), *patches.shape[1:3]))
        likeness = correlations(patches[among], patches[among], weights)
        np.fill_diagonal(likeness, 0)
        twinned[among] = likeness.max(axis=1) > TWINS
    return twinned
