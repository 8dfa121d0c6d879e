"""What all the tiles of one game have in common: the colour of their face, and their frame."""

from dataclasses import dataclass

import numpy as np

from autoplayer.vision.cells import SIZE, Floats, Mask, pooled
from autoplayer.vision.features import HALF, Features, edge_agreement, squared, window

_SAME_COLOUR_LEVELS = 9.0
_FEWEST_KINDS, _MOST_SAMPLES = 3, 24
_MIDDLE = window(HALF, 0.6)
_BAND = window(SIZE, 0.65) == 0
_SOME_OUTLINE, _OUTLINE_ERROR = 40, 0.25
_SOME_COLOUR, _SOME_FRAME = 10.0, 12.0  # In pixels at half size.


@dataclass(frozen=True, eq=False)
class Face:
    colours: Floats
    colour_weights: Floats
    edges: Floats
    edge_weights: Floats
    outline: Floats
    """A usual tile, at full size."""
    outline_weights: Floats
    """The squared contrast with the face, where all tiles have the same line."""

    @classmethod
    def of(cls, tiles: Features, *, see_through: bool) -> "Face":
        """From one template of each kind. Two kinds can share much of their pictures, so they show no face."""
        tiles = tiles[np.arange(0, len(tiles), 1 + len(tiles) // _MOST_SAMPLES)]
        small, enough = pooled(tiles.colours, 2), len(tiles) >= _FEWEST_KINDS
        colours, edges = np.median(small, axis=0), np.median(tiles.edges, axis=0)
        shared_colour = _same_colour(small, colours).mean(axis=0) * (enough and not see_through)
        shared_edge = edge_agreement(tiles.edges, np.broadcast_to(edges, tiles.edges.shape)).mean(axis=0) * enough
        usual = np.median(tiles.colours, axis=0)
        outline = usual - _plain_face(usual)
        steady = np.quantile(squared(tiles.colours - usual), 0.7, axis=0) < 0.1 * squared(outline)
        return cls(
            colours,
            np.clip(2.5 * shared_colour - 1.25, 0, 1) * window(HALF, 1.0),
            edges,
            np.clip(3 * shared_edge - 1.8, 0, 1) * np.minimum(squared(edges), 1) * (1 - _MIDDLE),
            usual,
            (steady & _BAND & (squared(outline) > _SAME_COLOUR_LEVELS**2)) * squared(outline) * enough,
        )

    @property
    def has_frame(self) -> bool:
        return bool(self.edge_weights.sum() > _SOME_FRAME)

    def outlined(self, cells: Features) -> Mask:
        """Which cells have the tiles' outline to the pixel. A hole between tiles has their outlines only nearby."""
        lines = self.outline_weights > 0
        if lines.sum() < _SOME_OUTLINE:
            return np.zeros(len(cells), bool)
        errors = np.minimum(squared(cells.colours[:, lines] - self.outline[lines]), self.outline_weights[lines])
        return np.asarray(errors.sum(axis=1) < _OUTLINE_ERROR * self.outline_weights.sum())

    def edged(self, cells: Features) -> Mask:
        """Which cells have lines where the tiles do, or stronger ones: the background shows beside a lone tile."""
        lines = self.outline_weights > 0
        weights, contrasts = self.outline_weights[lines], squared(cells.colours[:, lines] - _plain_face(self.outline))
        missing = np.square(np.clip(np.sqrt(weights) - np.sqrt(contrasts), 0, None))
        return np.asarray(missing.sum(axis=1) < _OUTLINE_ERROR * weights.sum())

    def blank(self, cells: Features) -> Mask:
        """Which cells have the tiles' outline around the colour of their face."""
        gaps = squared(pooled(cells.colours, SIZE // 3)[:, 1, 1] - _plain_face(self.outline))
        return np.asarray(self.outlined(cells) & (gaps < _SAME_COLOUR_LEVELS**2))

    def shown(self, cells: Features) -> list[Floats]:
        """The share that each cell has of the face's colour, and of its frame, for those of the two that it has."""
        parts = []
        if self.colour_weights.sum() > _SOME_COLOUR:
            parts.append(_weighted_mean(_same_colour(pooled(cells.colours, 2), self.colours), self.colour_weights))
        if self.has_frame:
            agreement = edge_agreement(cells.edges, np.broadcast_to(self.edges, cells.edges.shape))
            parts.append(_weighted_mean(agreement, self.edge_weights))
        return parts


def _plain_face(tile: Floats) -> Floats:
    """The colour between a tile's picture and its frame."""
    return np.asarray(np.median(tile[_BAND & (window(SIZE, 0.8) > 0)], axis=0))


def _same_colour(first: Floats, second: Floats) -> Floats:
    return np.asarray(1 / (1 + np.square(squared(first - second) / _SAME_COLOUR_LEVELS**2)), np.float32)


def _weighted_mean(stack: Floats, weights: Floats) -> Floats:
    return np.asarray((stack * weights).sum(axis=(1, 2)) / (weights.sum() + 1e-3), np.float32)
