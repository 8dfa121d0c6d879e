"""What the tiles of one game have in common, so that a tile can be told from what lies behind it."""

import numpy as np

from autoplayer.vision.patches import SIZE, Floats, Mask, Patches, faces, greys, pooled, slopes, unit_rows

_MIDDLE = 6  # The rim to drop to be clear of any border, a tile's own or its neighbour's.
_BORDER = np.pad(np.zeros((SIZE - 2 * _MIDDLE,) * 2, bool), _MIDDLE, constant_values=True)
_CORNERS = [5, 6, 7, -8, -7, -6]
_SAME_COLOUR = 14
_FRAMED = 25


def detail(patches: Patches, rim: int = _MIDDLE) -> Floats:
    """How much the middle of each patch changes in its calmest direction: little for a gradient or a straight edge."""
    across, down = (faces(slope, rim // 2).reshape(len(patches), -1) for slope in slopes(pooled(patches, 2)))
    xx, xy, yy = (np.einsum("ij,ij->i", a, b) for a, b in ((across, across), (across, down), (down, down)))
    calmest = (xx + yy) / 2 - np.hypot((xx - yy) / 2, xy)
    return np.asarray(np.sqrt(np.maximum(calmest, 0) / across.shape[1]), np.float32)


def looks(pictures: Floats) -> Floats:
    """Small pictures as rows whose products are their correlations, whatever their mean colours."""
    return unit_rows(pictures - pictures.mean(axis=(1, 2), keepdims=True))


def likeness(patches: Patches) -> Floats:
    """A rough correlation of each patch's picture with each other's, which forgives a pixel or two of slip."""
    rows = looks(pooled(faces(patches), 3))
    return rows @ rows.T


def shapes(patches: Patches) -> Floats:
    """Each picture as the directions of its edges, which no tint changes. The product of two compares them."""
    across, down = slopes(faces(patches, _MIDDLE - 2))
    xx, xy, yy = ((a * b) @ np.ones(3, np.float32) for a, b in ((across, across), (across, down), (down, down)))
    xx, xy, yy = faces(xx, 1), faces(xy, 1), faces(yy, 1)
    strength = xx + yy
    strength += 0.2 * strength.mean(axis=(1, 2), keepdims=True) + 1
    return unit_rows(np.stack([(xx - yy) / strength, 2 * xy / strength], axis=1))


def face_colours(patches: Patches) -> Floats:
    """The colour around each picture, taken at its corners, which a picture seldom reaches."""
    corners = patches[:, _CORNERS][:, :, _CORNERS].reshape(len(patches), -1, 3)
    return np.asarray(np.median(corners, axis=1), np.float32)


class Look:
    """Learned from a few tiles of each kind."""

    def __init__(self, samples: Patches) -> None:
        self._middles = faces(samples, _MIDDLE)[:, ::3, ::3]
        edges = _border_edges(samples)
        usual = np.median(edges, axis=0)
        spread = np.quantile(np.abs(edges - usual), 0.7, axis=0)
        # An edge counts as far as it is the same on every tile, and a faint one nearly as much as a bold one.
        self._weights = np.maximum(0, np.abs(usual) - 2 * spread - 0.5) / (np.abs(usual) + 3)
        self._edges = usual
        self.detail = float(np.median(detail(samples)))
        self.framed = bool(self._weights.sum() > _FRAMED)
        """Whether the tiles have a border of their own, unlike bare sprites."""

    def outline(self, patches: Patches) -> Floats:
        """How well each patch shows the tiles' border: 1 for the same edges at the same strength."""
        edges = _border_edges(patches)
        agreement = 2 * edges * self._edges / (edges**2 + self._edges**2 + 1e-3)
        return np.asarray(agreement @ self._weights / (self._weights.sum() + 1e-3), np.float32)

    def face_share(self, patches: Patches) -> Floats:
        """How much of each patch's middle has the colour that the tiles have there."""
        middles = faces(patches, _MIDDLE)[:, None, ::3, ::3]
        close: Mask = np.abs(middles - self._middles) < _SAME_COLOUR
        return np.asarray((close[..., 0] & close[..., 1] & close[..., 2]).mean(axis=(1, 2, 3)), np.float32)


def _border_edges(patches: Patches) -> Floats:
    return np.concatenate([slope[:, _BORDER] for slope in slopes(greys(patches))], axis=1)
