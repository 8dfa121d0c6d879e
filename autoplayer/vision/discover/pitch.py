"""The pitch of a board: the steps between twins are whole multiples of it, across and down."""

from collections.abc import Iterator

import numpy as np

from autoplayer.vision.discover.echoes import Echoes
from autoplayer.vision.patches import Floats, Mask

_SHORTEST, _LONGEST = 4, 130  # In pixels of the searched picture. Text is found too, to be set aside.
_NARROWEST = 0.45  # The shorter side of a cell over its longer.
_PEAKS = 8
_BINS_A_PIXEL = 2
_FEWEST_STEPS = 4
_MOST_PITCHES = 5
# Half the pitch fits every step that the pitch does, and twice the pitch fits half of them.
_FAVOUR_LARGER = 0.45
_FAVOUR_RARE = 0.75


def find_pitches(echoes: Echoes) -> Iterator[tuple[Floats, Echoes]]:
    """Each pitch (x, y) that many echoes agree on, with those echoes. The best supported comes first."""
    for _ in range(_MOST_PITCHES):
        steps = np.abs(echoes.steps)
        if len(steps) < _FEWEST_STEPS:
            return
        weights = _weights(steps) * echoes.weight**_FAVOUR_RARE
        pitches = list(_proposals(steps, weights))
        if not pitches:
            return
        pitch = max(pitches, key=lambda pitch: _support(steps, weights, pitch))
        for _ in range(2):
            pitch = _refined(steps, pitch)
        agreed = _fit_both_ways(steps, pitch)
        if len(np.unique(np.round(steps[agreed] / pitch), axis=0)) >= _FEWEST_STEPS:
            yield pitch, echoes.only(agreed)
        echoes = echoes.only(~agreed)


def fitting(echoes: Echoes, pitch: Floats) -> Echoes:
    return echoes.only(_fit_both_ways(echoes.steps, pitch))


def _weights(steps: Floats) -> Floats:
    """Many echoes with one step are one repeated thing, and steps along a line are mostly text or a border."""
    _, which, repeats = np.unique(np.round(steps / 2) @ (1, 1 << 16), return_inverse=True, return_counts=True)
    along_a_line = steps.min(axis=1) < 2
    return np.asarray(np.where(along_a_line, 0.3, 1) / np.sqrt(repeats[which]), np.float32)


def _proposals(steps: Floats, weights: Floats) -> Iterator[Floats]:
    for across in _comb_peaks(steps[:, 0], weights):
        agreed = _fits(steps[:, 0], across)
        for down in _comb_peaks(steps[agreed, 1], weights[agreed]):
            if _NARROWEST < across / down < 1 / _NARROWEST:
                yield np.array([across, down], np.float32)


def _comb_peaks(lengths: Floats, weights: Floats) -> Floats:
    """The periods whose cosine comb best fits the lengths."""
    moved = lengths >= _SHORTEST
    histogram = np.bincount(np.round(lengths[moved] * _BINS_A_PIXEL).astype(int), weights[moved], minlength=256)
    size = 16 << len(histogram).bit_length()
    bins = np.arange(size // (_LONGEST * _BINS_A_PIXEL), size // (_SHORTEST * _BINS_A_PIXEL))
    periods = size / _BINS_A_PIXEL / bins
    comb = np.fft.rfft(histogram, size).real[bins]
    peaks = np.flatnonzero((comb[1:-1] > comb[:-2]) & (comb[1:-1] >= comb[2:]) & (comb[1:-1] > 0)) + 1
    merit = comb[peaks] * periods[peaks] ** (_FAVOUR_LARGER / 2)
    return periods[peaks[np.argsort(-merit, kind="stable")[:_PEAKS]]].astype(np.float32)


def _tolerance(pitch: Floats) -> Floats:
    return np.asarray(np.clip(0.04 * pitch, 0.7, 1.5))


def _fits(steps: Floats, pitch: Floats) -> Mask:
    return np.abs(steps - np.round(steps / pitch) * pitch) < _tolerance(pitch)


def _fit_both_ways(steps: Floats, pitch: Floats) -> Mask:
    return np.asarray(_fits(steps, pitch).all(axis=1))


def _support(steps: Floats, weights: Floats, pitch: Floats) -> float:
    """The weight of the steps that fit, beyond those that would by chance."""
    fits = _fits(steps, pitch)
    chance = 2 * _tolerance(pitch) / pitch
    # Lines of text fit one way only, so chance is judged among the steps that fit the other way.
    by_chance = (weights @ fits * chance[::-1]).max()
    return float((weights @ (fits[:, 0] & fits[:, 1]) - by_chance) * pitch.prod() ** _FAVOUR_LARGER)


def _refined(steps: Floats, pitch: Floats) -> Floats:
    """The pitch by least squares over the steps that fit it."""
    agreed = steps[_fit_both_ways(steps, pitch)]
    cells = np.round(agreed / pitch)
    return np.asarray(((cells * agreed).sum(axis=0) + pitch) / ((cells * cells).sum(axis=0) + 1), np.float32)
