"""The line between twins and look-alikes: where most sets come out even, with clear space around them."""

import math

import numpy as np

from autoplayer.vision.discover.linkage import Link
from autoplayer.vision.patches import Mask

_ALWAYS_TWINS = 0.6, 1.2  # On a clean screen, and on a noisy one.
SURELY_APART = 1.25
"""A difference below which twins may lie on any screen but a very clean one."""

_NEVER_TWINS = 2.5
_ODD_SET = -1.0
_LONE_CELL = -0.4  # Less damning than an odd set: a selected tile or a mahjong flower is alone by right.
_EACH_DOUBLING = -1.0  # Merged kinds stay even, so parity never objects to a line drawn too high. This does.


def noise_floor(links: list[Link], credible: Mask) -> float:
    """The difference that noise and resampling explain here. At least half of the links join twins."""
    lengths = [link.length for link in links if credible[link.new] and credible[link.old]]
    return float(np.clip(2 * np.quantile(lengths or [0], 0.3, method="lower"), *_ALWAYS_TWINS))


def widest_twins(links: list[Link], credible: Mask, floor: float) -> float:
    """The longest link between twins. Only sets with a `credible` cell have a say."""
    ordered = sorted(links)
    lengths = np.log2([floor, *(max(link.length, floor) for link in ordered), math.inf])
    # A set lives from the step that makes it to the one that joins it to another; `gains` sums to each step's merit.
    gains = np.zeros(len(lengths))
    members = {cell: [cell] for cell in range(len(credible))}
    head, born = list(members), dict.fromkeys(members, 0)

    def end(label: int, step: int) -> None:
        if credible[members[label]].any():
            merit = _merit(len(members[label]), lengths[step] - lengths[born[label]])
            gains[born[label]] += merit
            gains[step] -= merit

    for step, link in enumerate(ordered, 1):
        kept, gone = sorted((head[link.old], head[link.new]), key=lambda label: -len(members[label]))
        end(kept, step)
        end(gone, step)
        for cell in members[gone]:
            head[cell] = kept
        members[kept] += members.pop(gone)
        born[kept] = step
    end(head[0], len(lengths) - 1)
    merits = np.where(
        (lengths[1:] > lengths[:-1]) & (lengths[:-1] < math.log2(_NEVER_TWINS)),
        gains.cumsum()[:-1] + _EACH_DOUBLING * lengths[:-1],
        -np.inf,
    )
    step = int(merits.argmax())
    return max(floor, ordered[step - 1].length) if step else floor


def _merit(size: int, clearance: float) -> float:
    """`clearance` is in doublings, from the set's longest link to its shortest link to another set."""
    if size % 2:
        return _LONE_CELL if size == 1 else _ODD_SET
    return min(1.0, clearance)
