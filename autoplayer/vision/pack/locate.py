"""From sightings of a pack's tiles to the lattices that they may lie on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from autoplayer.devices import Frame
from autoplayer.vision.pack.compare import correlations, misfits
from autoplayer.vision.pack.sightings import Searcher, Sightings
from autoplayer.vision.pack.templates import Cells, Places, Templates, as_patch
from autoplayer.vision.patches import Indices

SCALES = tuple(2 ** (step / 4) for step in (0, 1, -1, 2, 3, 4, -2, -3, -4))
"""From half to double the pack's size, the likeliest first, and a board before a small copy of it.

A tile is still found a tenth off its size.
"""
SMALLEST_PITCH = 12
TRIES_A_SIZE = 3
MANY_KINDS = 10
MOST_GRIDS = 5
IN_STEP = 0.5
STRETCH = 0.15
"""How far the shape of a tile may differ from the pack's."""
SURE_TILE = 0.85
"""The correlation of a sighting, once lined up, that is worth growing a lattice from."""
STEPS = ((1.8, 4), (1.0, 3))
"""Blur and steps for lining up one tile: blur widens the reach of a step, and sharpness gives precision."""
OFF_LATTICE = 0.2
"""How far from its cell's centre, in cells, a sighting may lie."""
KEEP_SIZE, KEEP_SHAPE = 0.02, 0.1
"""How much a fit trusts the pitch that it starts from. Two neighbouring tiles count 0.5."""
MOST_CONFIRMED = 40
PITCH_ERROR = 0.015
"""How wrong a pitch may be that was measured on a single tile."""


@dataclass(frozen=True)
class Grid:
    """A lattice with no bounds yet, and the cells (column, row) in which tiles were seen."""

    origin: Places
    pitch: Places
    seen: Indices

    def centres(self, cells: Indices) -> Places:
        return np.asarray(self.origin + cells * self.pitch, float)

    def refitted(self, cells: Indices, centres: Places) -> "Grid":
        """The least-squares lattice through these tiles. An axis that they do not span scales with the other."""
        spread = cells - cells.mean(axis=0)
        normal = np.diag(np.square(spread).sum(axis=0) + KEEP_SIZE) + KEEP_SHAPE * np.array([[1, -1], [-1, 1]])
        pitch = self.pitch * np.linalg.solve(normal, (spread * centres).sum(axis=0) / self.pitch + KEEP_SIZE)
        return Grid((centres - cells * pitch).mean(axis=0), pitch, cells)

    def holds(self, tile: "Grid") -> bool:
        steps = (tile.origin - self.origin) / self.pitch
        in_step = np.abs(steps - steps.round()).max() < OFF_LATTICE
        return bool(in_step and np.allclose(self.pitch, tile.pitch, rtol=STRETCH))


class _Seed(NamedTuple):
    likeness: float
    tile: Grid


def grids(frame: Frame, templates: Templates, pitch: Places | None = None) -> Iterator[Grid]:
    """Each lattice on which tiles of the pack seem to lie. With no `pitch` to try, it tries every size."""
    searcher, found, weak = Searcher(frame, templates), list[Grid](), list[Grid]()
    guesses = [np.multiply(templates.pack.pitch, scale) for scale in SCALES] if pitch is None else [pitch]
    for tile in _seeds(frame, templates, searcher, [guess for guess in guesses if guess.min() >= SMALLEST_PITCH]):
        if any(grid.holds(tile) for grid in found + weak):
            continue
        centres = _confirmed(frame, templates, searcher.sightings(tile.pitch), tile.pitch)
        grid = _grown(tile, centres)
        # Parts of large tiles can pass for small ones, but they do not fall in step.
        if len(grid.seen) < IN_STEP * len(centres):
            weak.append(grid)
            continue
        found.append(grid)
        yield grid
        if len(found) == MOST_GRIDS:
            return
    yield from sorted(weak, key=lambda grid: -len(grid.seen))[: MOST_GRIDS - len(found)]


def _seeds(frame: Frame, templates: Templates, searcher: Searcher, guesses: list[Places]) -> Iterator[Grid]:
    """Single tiles, placed exactly: at once where many kinds show, and otherwise the best of all sizes first."""
    scattered = []
    for guess in guesses:
        sightings = searcher.sightings(guess)
        firsts = np.sort(np.unique(sightings.pictures, return_index=True)[1])
        if len(firsts) < MANY_KINDS:
            scattered.append((guess, sightings, firsts[:TRIES_A_SIZE]))
            continue
        for first in firsts[:TRIES_A_SIZE]:
            if seed := _lined_up(frame, templates, sightings.centres[first], guess, sightings.pictures[first]):
                yield seed.tile
    seeds = [
        _lined_up(frame, templates, sightings.centres[first], guess, sightings.pictures[first])
        for guess, sightings, firsts in scattered
        for first in firsts
    ]
    yield from (seed.tile for seed in sorted(filter(None, seeds), key=lambda seed: -seed.likeness))


def _lined_up(frame: Frame, templates: Templates, centre: Places, guess: Places, picture: int) -> _Seed | None:
    """The exact place and size of one sighted tile, if it is one."""
    pitch, weights = guess, templates.face_weights[None, picture]
    for blur, steps in STEPS:
        softness = blur * templates.softness(pitch)
        cells = Cells(frame, centre[None], pitch, softness)
        template = as_patch(templates.pack.pictures[picture].pixels, softness)[None]
        for _ in range(steps):
            step = misfits(cells.cut(centre[None], pitch), template, weights, stretch=True)[0]
            centre, pitch = centre + step[:2] * pitch, pitch * (1 + step[2:])
        likeness = float(correlations(cells.cut(centre[None], pitch), template, weights)[0, 0])
        wider, taller = np.log(pitch / guess)
        if likeness < SURE_TILE or abs(wider - taller) > STRETCH or abs(wider + taller) / 2 > 2 * STRETCH:
            return None
    if abs(wider - taller) < 3 * PITCH_ERROR:  # Games nearly always keep the shape of a tile.
        pitch = guess * np.exp((wider + taller) / 2)
    return _Seed(likeness, Grid(centre, pitch, np.zeros((1, 2), np.intp)))


def _confirmed(frame: Frame, templates: Templates, sightings: Sightings, pitch: Places) -> Places:
    """The exact centres of the best sightings that are tiles. On a board with few, one false tile bends the lattice."""
    centres, pictures = sightings.centres[:MOST_CONFIRMED], sightings.pictures[:MOST_CONFIRMED]
    if not len(centres) or len(set(sightings.pictures)) >= 2 * MANY_KINDS:
        return sightings.centres
    softness, weights = templates.softness(pitch), templates.face_weights[pictures]
    cells, patches = Cells(frame, centres, pitch, softness), templates.softened(softness)[pictures]
    for _ in range(3):
        centres = centres + pitch * misfits(cells.cut(centres, pitch), patches, weights)
    likeness = correlations(cells.cut(centres, pitch), patches, weights).diagonal()
    return np.compress(likeness > max(SURE_TILE, likeness.max() - 0.08), centres, axis=0)


def _grown(grid: Grid, centres: Places) -> Grid:
    """Take in the sightings from the seed outward, so that the pitch is known better the farther it must reach."""
    centres = np.vstack([grid.origin, centres])
    # A far twin can lie half a cell off by the seed's pitch. Take the nearest size at which the tiles fall in step.
    errors = np.linspace(-5, 5, 101) * PITCH_ERROR
    places = (centres - grid.origin) / grid.pitch / (1 + errors[:, None, None])
    misses = np.minimum(np.linalg.norm(places - places.round(), axis=2) / OFF_LATTICE, 1)
    cost = np.square(misses).sum(axis=1) + np.square(errors / errors[-1]) * 0.8
    grid = replace(grid, pitch=grid.pitch * (1 + errors[cost.argmin()]))
    for reach in (1, 2, 4, 8, 16, np.inf):
        places = (centres - grid.origin) / grid.pitch
        cells = places.round().astype(np.intp)
        slack = OFF_LATTICE + PITCH_ERROR * np.abs(cells) / np.maximum(1, np.ptp(grid.seen, axis=0))
        taken = ((np.abs(places - cells) < slack) & (np.abs(cells) <= reach)).all(axis=1)
        if taken.any():
            grid = grid.refitted(cells[taken], centres[taken])
    return grid
