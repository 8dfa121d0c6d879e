"""Lattices on which a board may lie, the likeliest first."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from autoplayer.devices import Frame
from autoplayer.geometry import Pixel
from autoplayer.vision.discover.echoes import Echoes, find_echoes
from autoplayer.vision.discover.look import looks
from autoplayer.vision.discover.phase import find_centre
from autoplayer.vision.discover.pitch import find_pitches, fitting
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.patches import Floats, Indices, sample

_SHRINKS = (2, 4, 1)  # Half size suits most tiles; the others suit the largest and the smallest.
_SMALLEST_PITCH = 15
_FEWEST_TWINS = 8
_MOST_ECHOES = 400
_SAME_CELL = 0.75
_GLANCE = np.linspace(-0.35, 0.35, 10)  # Where a cell is sampled, in pitches from its centre.
_HALF_STEPS = np.array([(0.5, 0), (0, 0.5), (0.5, 0.5)], np.float32)
_MULTIPLES = np.array([(1, 1), (2, 1), (1, 2), (2, 2)], np.float32)
_CRISP = 1.5
_LAST_PITCHES = 2
_MARGIN = 5  # Cells beyond the outermost twins.
_MOST_CELLS = 32  # Each way from the middle of the twins.
_OVERHANG = 0.25  # How much of a pitch a cell's centre keeps from the frame's edge.


class _Guess(NamedTuple):
    """In the pixels of the picture that was searched."""

    echoes: Echoes
    pitch: Floats
    centre: Floats
    twins: Indices
    """The cells (column, row) that an echo joins and that look the same throughout."""
    crispness: float
    """How much better such cells agree than they do half a pitch away. Near 1 for text, wallpaper and half tiles."""


def propose(frame: Frame) -> Iterator[Lattice]:
    """Each lattice reaches well beyond its board."""
    if min(frame.shape[:2]) < 2 * _SMALLEST_PITCH:
        return
    searched: list[Echoes] = []
    blurred: list[_Guess] = []
    for shrink in _SHRINKS:
        searched.append(find_echoes(frame, shrink))
        for rank, (pitch, echoes) in enumerate(find_pitches(searched[-1])):
            crisp, others = _by_crispness(pitch, echoes)
            for guess in crisp:
                yield from _around_twins(frame, guess)
            blurred += others if rank == 0 else []
    # A few scattered tiles agree half a pitch away too, since their neighbours are all empty. So the
    # best supported pitch at each size gets a reading whatever its crispness.
    for guess in sorted(blurred, key=_crispness, reverse=True):
        yield from _around_twins(frame, guess)
    # Pages of text can outvote a small board, and use up its echoes.
    for everything in searched:
        for pitch, echoes in islice(find_pitches(everything.of_whole_pictures()), _LAST_PITCHES):
            for guess in chain(*_by_crispness(pitch, echoes)):
                yield from _around_twins(frame, guess)


def _by_crispness(pitch: Floats, echoes: Echoes) -> tuple[list[_Guess], list[_Guess]]:
    """The crisp guesses for a pitch, best first, and the plain guess if it is not one of them."""
    guesses = _guesses(pitch, echoes)
    if (plain := next(guesses, None)) is None:
        return [], []
    doubled = max(guesses, key=_crispness, default=plain) if plain.crispness < 2 * _CRISP else plain
    crisp = [doubled] if doubled.crispness > _CRISP * max(1, plain.crispness) else []
    return ([*crisp, plain], []) if plain.crispness >= _CRISP else (crisp, [plain])


def _crispness(guess: _Guess) -> float:
    return guess.crispness


def _guesses(pitch: Floats, echoes: Echoes) -> Iterator[_Guess]:
    """For the pitch, and for its doubles: a tile may repeat itself, as rows of pips do."""
    for whole in pitch * _MULTIPLES:
        some = fitting(echoes, whole)
        if whole.min() * echoes.shrink < _SMALLEST_PITCH or len(some.here) < _FEWEST_TWINS / 2:
            continue
        some = some.only(np.arange(0, len(some.here), 1 + len(some.here) // _MOST_ECHOES))
        centre = find_centre(some, whole)
        twins, agreement = _twin_cells(some, whole, centre)
        if len(twins) >= _FEWEST_TWINS:
            elsewhere = max(_twin_cells(some, whole, other)[1] for other in centre + _HALF_STEPS * whole)
            yield _Guess(some, whole, centre, twins, agreement / (elsewhere + 0.01))


def _twin_cells(echoes: Echoes, pitch: Floats, centre: Floats) -> tuple[Indices, float]:
    """The twins, and how well the cells at the ends of the echoes agree, leaving out what all the cells share."""
    ends = np.round((np.stack([echoes.here, echoes.there], axis=1) - centre) / pitch)
    here, there = (
        sample(echoes.picture, centre + ends[:, end] * pitch, _GLANCE * pitch[0], _GLANCE * pitch[1]) for end in (0, 1)
    )
    shared = here.mean(axis=0)
    alike = (looks(here - shared) * looks(there - shared)).sum(axis=1)
    twins = np.unique(ends[alike > _SAME_CELL].reshape(-1, 2), axis=0).astype(np.intp)
    return twins, float(np.average(np.maximum(0, alike) ** 8, weights=echoes.weight))


def _around_twins(frame: Frame, guess: _Guess) -> Iterator[Lattice]:
    echoes, pitch, centre, twins, _ = guess
    step = pitch.astype(float) * echoes.shrink
    origin = (centre + 0.5) * echoes.shrink
    middle = np.median(twins, axis=0).round()
    first_in_frame = np.ceil(_OVERHANG - origin / step)
    last_in_frame = np.floor((frame.shape[1::-1] - origin) / step - _OVERHANG)
    low = np.max([twins.min(axis=0) - _MARGIN, middle - _MOST_CELLS, first_in_frame], axis=0)
    high = np.min([twins.max(axis=0) + _MARGIN, middle + _MOST_CELLS, last_in_frame], axis=0)
    cols, rows = (high - low + 1).astype(int).tolist()
    if min(rows, cols) > 1:
        yield Lattice(Pixel(*(origin + low * step).tolist()), float(step[0]), float(step[1]), rows, cols)
