"""The pitch of a board: the steps between twins are whole multiples of it, across and down."""

import numpy as np

from autoplayer.vision.cells import Floats, Mask
from autoplayer.vision.grid.matches import Matches

_PERIODS = np.geomspace(5, 135, 2000, dtype=np.float32)  # In searched pixels. Text is found too, to be set aside.
_NARROWEST = 0.45  # The shorter side of a cell over its longer.
_PEAKS = 60
_FEWEST_STEPS, _MOST_STEPS = 3, 150
_FAVOUR_LARGER = 0.35  # Half the pitch fits every step that the pitch does, and twice the pitch fits half of them.
_CLOSE_LARGER, _CLOSE_SMALLER = 0.65, 0.85  # The merit of a runner-up, as a share of the best.


# With AVX-512, OpenBLAS also adds up stale words of its stack when a vector has five entries. It discards that sum.
@np.errstate(invalid="ignore")
def best_pitches(matches: Matches) -> list[Floats]:
    """The pitch (x, y) that the matches agree on most, beyond chance, and the runner-up if it is close."""
    steps, weights = _distinct_steps(matches)
    if len(steps) < _FEWEST_STEPS:
        return []
    (across, fits_across), (down, fits_down) = (_periods(lengths, weights) for lengths in steps.T)
    # Lines of text fit one way only, so chance is judged among the steps that fit the other way.
    by_chance = np.maximum(
        np.outer(fits_across @ weights, _chance(down)), np.outer(_chance(across), fits_down @ weights)
    )
    # Some pitch fits any one step, so the heaviest proves nothing.
    heaviest = (fits_across[:, None, :10] * fits_down[:, :10] * weights[:10]).max(axis=2)
    merit = ((fits_across * weights) @ fits_down.T - by_chance - heaviest) * np.outer(across, down) ** _FAVOUR_LARGER
    merit[np.abs(np.log(across[:, None] / down)) > -np.log(_NARROWEST)] = 0
    if merit.max(initial=0) <= 0:
        return []
    order = np.argsort(-merit, axis=None)[: np.count_nonzero(merit > _CLOSE_LARGER * merit.max())]
    pitches = np.column_stack([across[order // len(down)], down[order % len(down)]])
    close = (merit.flat[order] > _CLOSE_SMALLER * merit.max()) | (pitches > 0.95 * pitches[0]).all(axis=1)
    others = pitches[close & (np.abs(pitches / pitches[0] - 1).max(axis=1) > 0.05)]
    return [refined(matches.steps, pitch) for pitch in (pitches[0], *others[:1])]


def fits(steps: Floats, pitch: Floats) -> Mask:
    """For each step and each axis, whether it is a whole number of pitches."""
    return np.abs(steps - np.round(steps / pitch) * pitch) < _tolerance(pitch)


def fitting(steps: Floats, pitch: Floats) -> Mask:
    return np.asarray(fits(steps, pitch).all(axis=1))


def support(matches: Matches, pitch: Floats) -> float:
    """How much these matches, which fit the pitch, say for it."""
    return float(_distinct_steps(matches)[1].sum() * (pitch.prod() * matches.shrink**2) ** _FAVOUR_LARGER)


def regularity(matches: Matches, pitch: Floats) -> float:
    """Of the steps that fit one way, the share that fit both ways, beyond chance. Text is regular only downwards."""
    steps, weights = _distinct_steps(matches)
    each = fits(steps, pitch)
    shares = weights @ each.all(axis=1) / (weights @ each + 1e-6)
    chance = 1.5 * _chance(pitch[::-1])
    return float(((shares - chance) / (1 - chance)).min())


def refined(steps: Floats, pitch: Floats) -> Floats:
    """The pitch by least squares over the steps that fit it."""
    agreed = steps[fitting(steps, pitch)]
    cells = np.round(agreed / pitch)
    return np.asarray(((cells * agreed).sum(axis=0) + pitch) / ((cells * cells).sum(axis=0) + 1), np.float32)


def _distinct_steps(matches: Matches) -> tuple[Floats, Floats]:
    """The weightiest first. Many matches with one step are one repeated thing, and count for little more than one."""
    steps, weights = np.abs(matches.steps), matches.weight
    which = np.unique(np.round(steps / 2) @ (1, 1 << 16), return_inverse=True)[1]
    totals = np.bincount(which, weights)
    means = np.column_stack([np.bincount(which, lengths * weights) / totals for lengths in steps.T])
    # Steps along a line are mostly text or a border.
    merit = np.sqrt(totals) * np.where(means.min(axis=1) < 2, 0.3, 1)
    order = np.argsort(-merit, kind="stable")[:_MOST_STEPS]
    return means[order].astype(np.float32), merit[order].astype(np.float32)


def _periods(lengths: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The periods that fit the lengths best, and how well each fits each length, from 0 to 1."""
    turns = np.outer(1 / _PERIODS, lengths)
    misses = (turns - np.rint(turns)) * (_PERIODS / _tolerance(_PERIODS))[:, None]
    fit = np.maximum(0, 1 - misses * misses)
    merit = (fit - _chance(_PERIODS)[:, None]) @ (weights * (lengths > 2)) * _PERIODS**_FAVOUR_LARGER
    peaks = np.flatnonzero((merit[1:-1] > merit[:-2]) & (merit[1:-1] >= merit[2:])) + 1
    best = peaks[np.argsort(-merit[peaks], kind="stable")[:_PEAKS]]
    return _PERIODS[best], fit[best]


def _tolerance(pitch: Floats) -> Floats:
    return np.asarray(np.clip(0.04 * pitch, 0.7, 1.5))


def _chance(periods: Floats) -> Floats:
    """How well a period fits a random length, on average."""
    return np.asarray(4 / 3 * _tolerance(periods) / periods, np.float32)
