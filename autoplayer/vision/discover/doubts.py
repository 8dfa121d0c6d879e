"""The evidence against a read."""

from typing import NamedTuple

import numpy as np

from autoplayer.vision.discover.kinds import Kinds
from autoplayer.vision.discover.linkage import Link, groups, spanning_links
from autoplayer.vision.discover.scene import Scene
from autoplayer.vision.discover.threshold import SURELY_APART
from autoplayer.vision.patches import Indices

UNSURE_STRAY = "a highlighted or hidden tile could be one of several kinds"
SPARE_PAIR = 2
"""When the pairs do not divide evenly, some kinds get one more."""

_TOO_ALIKE = "some tiles are too alike to tell whether they are twins"
_SAME_SHAPE = 0.8
_CLEAR_MARGIN = 1.4
_SOME_MARGIN = 1.2
_CLEAN_MARGIN = 6
_TWO_KINDS = 1.4
_FEW_STRAYS, _STRAY_SHARE = 4, 0.08
_FAINT, _FAINT_IN_LARGEST = 0.8, 0.6  # The least difference between the halves of a kind that raises a doubt.
_STARK_MARGIN = 3.5
_NEARLY_ALL = 0.8
_GROUP = 4
_MAHJONG_KINDS = 10


class Doubt(NamedTuple):
    cells: Indices
    reason: str


def close_calls(sorting: Kinds, kinds: list[Indices], *, framed: bool) -> list[Doubt]:
    """Kinds that lie hardly further from another kind than their own tiles lie from each other."""
    twinned = [cells for cells in kinds if len(cells) > 1]
    trees = [spanning_links(sorting.between(cells, cells).apart) for cells in twinned]
    lengths = [link.length for links in trees for link in links] or [0]
    clean = _CLEAN_MARGIN * np.quantile(lengths, 0.9)
    floor = min(sorting.floor, 1)
    least_apart = max(_SOME_MARGIN * max(lengths), min(SURELY_APART, clean))
    # The second longest link between sure twins: one tile that is lined up badly proves nothing about the rest.
    proven = sorted([0, 0, *(link.length for links in trees for link in links if not _parts_evenly(links, link))])[-2]
    two_kinds = np.clip(clean, floor, _TWO_KINDS)
    sizes = np.array([len(cells) for cells in twinned])
    doubts = []
    for index, (cells, links) in enumerate(zip(twinned, trees, strict=True)):
        longest, *shorter = sorted((link.length for link in links), reverse=True)
        others = np.concatenate([cells[:0], *twinned[:index], *twinned[index + 1 :]])
        apart, akin, _ = sorting.between(cells, others)
        # Two sets that would together outnumber every kind are not the halves of one.
        could_be_one = len(cells) + np.delete(sizes, index).repeat(np.delete(sizes, index)) <= sizes.max() + SPARE_PAIR
        crowded = (apart < np.maximum(_CLEAR_MARGIN * max(longest, floor), least_apart * could_be_one)).any()
        parted = (akin & could_be_one).any() and (not framed or max(lengths) > _TWO_KINDS)
        faintest = _FAINT_IN_LARGEST if (sizes >= len(cells)).sum() == 1 else _FAINT
        halved = _parts_evenly(links, max(links)) and (
            longest > max(_CLEAR_MARGIN * shorter[0], min(two_kinds, max(_CLEAR_MARGIN * proven, faintest)))
            or longest > max(_STARK_MARGIN * shorter[0], _SOME_MARGIN * proven, _FAINT)
        )
        if crowded or parted or halved or _double_share(len(cells), sizes):
            doubts.append(Doubt(cells, _TOO_ALIKE))
    return doubts


def _double_share(size: int, sizes: Indices) -> bool:
    """Whether a kind has twice the tiles that nearly all others have. A deal may have four to spare, but no more."""
    share = size // _GROUP * 2
    usual = (sizes >= share) & (sizes <= share + SPARE_PAIR)
    return size > 2 * _GROUP and bool(usual.mean() >= _NEARLY_ALL)


def _parts_evenly(links: list[Link], cut: Link) -> bool:
    """Whether a kind falls into two even sets without this link. If not, the link surely joins twins."""
    labels = groups([link._replace(length=link == cut) for link in links], 0)
    return not (np.bincount(labels) % 2).any()


def parted_strays(sorting: Kinds, kinds: list[Indices]) -> list[Doubt]:
    """Lone tiles that were paired with each other, though one of them lies close to another kind."""
    lone = [cells for cells in sorting.sets if len(cells) == 1]
    alone = np.concatenate([np.empty(0, np.intp), *lone])
    twinned = np.concatenate([alone[:0], *(cells for cells in sorting.sets if len(cells) > 1)])
    pairs = [cells for cells in kinds if len(cells) == 2 and np.isin(cells, alone).all()]
    by_chance = len(pairs) > 1 and not sorting.opaque  # A backdrop can part all four tiles of a kind.
    return [
        Doubt(cells, UNSURE_STRAY)
        for cells in pairs
        if by_chance or sorting.between(cells, twinned).apart.min(initial=np.inf) < _CLEAR_MARGIN * _TWO_KINDS
    ]


def parted_by_backdrop(scene: Scene, kinds: list[Indices]) -> list[Doubt]:
    """For see-through tiles: lone sprites, which would pass as flowers, and two pairs of a shape in a deal of fours."""
    lone = [cells for cells in kinds if len(cells) == 1 and not scene.look.framed]
    doubts = [Doubt(cells, "some bare tiles have no clear twin") for cells in lone]
    pairs = [cells for cells in kinds if len(cells) == 2]
    halves = len(pairs) == 2 and fair_shares([cells for cells in kinds if len(cells) != 2])
    if halves and (scene.shape[pairs[0]] @ scene.shape[pairs[1]].T).max() > _SAME_SHAPE:
        doubts.append(Doubt(np.concatenate(pairs), _TOO_ALIKE))
    return doubts


def many_strays(sorting: Kinds, kinds: list[Indices]) -> list[Doubt]:
    """A pointer and a hint account for a few tiles without a clear twin. More mean that twins cannot be told."""
    alone = [cells[0] for cells in sorting.sets if len(cells) == 1]
    adopting = [cells for cells in kinds if len(cells) > 1 and np.isin(cells, alone).any()]
    adopted = sum(int(np.isin(cells, alone).sum()) for cells in adopting)
    if adopted <= max(_FEW_STRAYS, _STRAY_SHARE * sum(map(len, kinds))):
        return []
    return [Doubt(np.concatenate(adopting), "many tiles have no clear twin")]


def odd_counts(kinds: list[Indices]) -> list[Doubt]:
    """Kinds with a tile that has no twin, unless they come as mahjong's flowers and seasons do."""
    odd = [cells for cells in kinds if len(cells) % 2]
    if not odd or in_groups(kinds):
        return []
    return [Doubt(np.concatenate(odd), "some kinds have an odd number of tiles")]


def fair_shares(kinds: list[Indices]) -> bool:
    """Whether the kinds that have twins are as many each as a deal makes them, before any pair is taken."""
    sizes = [len(cells) for cells in kinds if len(cells) > 1]
    return bool(sizes) and (min(sizes) == max(sizes) or _GROUP <= min(sizes) == max(sizes) - SPARE_PAIR)


def freshly_dealt(kinds: list[Indices]) -> bool:
    """Whether the even kinds come in fours, but for one that may be obstacles."""
    return sum(len(cells) % _GROUP == 2 for cells in kinds) <= 1


def in_groups(kinds: list[Indices]) -> bool:
    """Whether the odd kinds can be up to two groups of four, each group as many tiles as one plain kind."""
    odd = [len(cells) for cells in kinds if len(cells) % 2]
    even = [len(cells) for cells in kinds if len(cells) % 2 == 0]
    return (
        len(odd) in (4, 6, 8)
        and len(even) >= _MAHJONG_KINDS
        and _GROUP * max(odd) <= max(even)
        and (len(odd) != 6 or max(odd) == 1)
    )
