"""The only matcher: how well each cell shows each template, plainly or under a highlight."""

from functools import cached_property

import numpy as np

from autoplayer.vision.cells import SIZE, Floats
from autoplayer.vision.features import HALF, Features, dot, smoothed, squared, window
from autoplayer.vision.tileset import Tileset

_RIM = 2  # It belongs to the gap, or to a neighbour's shadow.
_BLOCK = 4  # One stroke fills much of a block, though little of a tile.
_BLOCKS = (SIZE - 2 * _RIM) // _BLOCK
_ERRORS_AT_ONCE = 30_000  # So many fit the cache.
_UNRELATED = 30.0  # The distance between pictures that have nothing in common.
_SAME_COLOUR_LEVELS = 10.0
_FREQUENCIES = np.random.default_rng(0).normal(0, 1 / _SAME_COLOUR_LEVELS, (SIZE, SIZE, 3)).astype(np.float32)
_FEW_PIXELS = 10
_COLOURS_ALONE = 0.85  # The most likeness that colours give without edges.
_POSES = ((1.0, 0.0), (1.12, 0.0), (1.25, 0.0), (1.0, 0.06), (1.0, 0.13))  # How a highlight grows or lifts a tile.


class Matcher:
    """Each answer has the axes cell and template. Each is a few products of matrices, prepared once."""

    def __init__(self, tileset: Tileset) -> None:
        self._tileset = tileset
        self._channels = tileset.noise.channels

    def distances(self, cells: Features) -> Floats:
        """In units of noise: twins lie under about 3, and other tiles beyond 10.

        A cell is far if it contradicts the template anywhere, or if it shows neither its edges nor its colours. The
        first parts look-alikes. The second parts bare sprites, whose masks forgive much.
        """
        colours = cells.colours * self._channels
        shown = np.concatenate([_blocks(squared(colours)), _blocks(colours)], axis=2)
        worst = np.zeros((len(cells), len(self._tileset)), np.float32)
        factors, constants = self._squared_errors
        step = 1 + _ERRORS_AT_ONCE // max(worst.size, 1)
        for some in (slice(start, start + step) for start in range(0, len(shown), step)):
            np.maximum(worst, (shown[some] @ factors[some].mT + constants[some, None]).max(axis=0), out=worst)
        unseen = (1 - self._edges.correlations(cells.edges)) * (1 - waves(colours) @ self._own_colours.T)
        return np.asarray(np.sqrt(worst + np.square(_UNRELATED * unseen)), np.float32)

    def likeness(self, cells: Features) -> Floats:
        """From 1 for a cell that shows the template's picture, however it is tinted, grown or lifted, to about 0."""
        by_edges = self._posed_edges.correlations(cells.edges).reshape(len(cells), len(_POSES), -1).max(axis=1)
        by_colours = waves(cells.colours * self._channels) @ self._inner_colours.T
        return np.asarray(np.maximum(by_edges, _COLOURS_ALONE * by_colours), np.float32)

    @cached_property
    def _squared_errors(self) -> tuple[Floats, Floats]:
        """For each block, the factors of a cell's squares and colours in its mean squared error, and the constant."""
        templates, weights = self._tileset.templates.colours * self._channels, 1 / self._tileset.variances / _BLOCK**2
        factors = np.concatenate([_blocks(weights), _blocks(-2 * weights[..., None] * templates)], axis=2)
        return factors, _blocks(weights * squared(templates)).sum(axis=2)

    @cached_property
    def _edges(self) -> "_Edges":
        return _Edges(self._tileset.templates.edges, self._tileset.focus)

    @cached_property
    def _posed_edges(self) -> "_Edges":
        edges, focus = self._tileset.templates.edges, self._tileset.focus
        if len(edges) > 4:  # The frame that all tiles share says nothing of the kind.
            common = np.minimum(squared(np.median(edges[:: 1 + len(edges) // 12], axis=0)), 1)
            frame = smoothed((common * (window(HALF, 0.6) == 0))[None])
            focus = focus * (1 - common / 2) * np.clip(1 - 4 * frame, 0, 1)
        return _Edges(*(np.concatenate([_posed(stack, *pose) for pose in _POSES]) for stack in (edges, focus)))

    @cached_property
    def _own_colours(self) -> Floats:
        return self._waves_under(self._tileset.masks)

    @cached_property
    def _inner_colours(self) -> Floats:
        """A highlight that turns a dark face bright reverses a picture's outline, but spares its inside."""
        return self._waves_under(smoothed(self._tileset.pictures) ** 4 * window(SIZE, 0.75))

    def _waves_under(self, masks: Floats) -> Floats:
        masks = (masks * window(SIZE, 0.95)).reshape(len(masks), -1)
        masks /= masks.sum(axis=1, keepdims=True) + _FEW_PIXELS
        return waves(self._tileset.templates.colours * self._channels) * np.tile(masks, 2)


def edge_likeness(cells: Features, others: Features) -> Floats:
    """A rough likeness that needs no masks, and forgives a pixel or two of offset."""
    return _Edges(others.edges, window(HALF, 0.85)[None]).correlations(cells.edges)


def waves(colours: Floats) -> Floats:
    """Rows whose product counts the pixels on which two pictures have the same colour.

    The cosine of a difference, at a random frequency for each pixel, is 1 if the colours agree and averages 0 if not.
    """
    phases = dot(colours, _FREQUENCIES).reshape(len(colours), -1)
    return np.hstack([np.cos(phases), np.sin(phases)])


class _Edges:
    """Pictures of edges, each under its own weights."""

    def __init__(self, edges: Floats, focus: Floats) -> None:
        self._weighted = (edges * focus[..., None]).reshape(len(edges), -1)
        self._focus = focus.reshape(len(focus), -1)
        self._energy = (squared(edges) * focus).sum(axis=(1, 2))

    def correlations(self, edges: Floats) -> Floats:
        """Faint edges correlate with nothing."""
        energy = squared(edges).reshape(len(edges), -1) @ self._focus.T
        products = edges.reshape(len(edges), -1) @ self._weighted.T
        return np.asarray(products / np.sqrt((energy + 1) * (self._energy + 1)), np.float32)


def _blocks(stack: Floats) -> Floats:
    """Block, picture, then the block's values."""
    faces = stack[:, _RIM:-_RIM, _RIM:-_RIM].reshape(len(stack), _BLOCKS, _BLOCK, _BLOCKS, -1)
    return faces.transpose(1, 3, 0, 2, 4).reshape(_BLOCKS**2, len(stack), -1)


def _posed(stack: Floats, scale: float, lift: float) -> Floats:
    steps = np.arange(HALF, dtype=np.float32) - (HALF - 1) / 2
    down, across = (np.maximum(0, 1 - np.abs((steps[:, None] + up) / scale - steps)) for up in (lift * HALF, 0))
    rows = down @ stack.reshape(len(stack), HALF, -1)
    return np.asarray(across @ rows.reshape(len(stack), HALF, HALF, -1), np.float32).reshape(stack.shape)
