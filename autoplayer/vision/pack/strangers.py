"""Naming the cells that match no picture of a pack."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from autoplayer.game.board import EMPTY, OBSTACLE
from autoplayer.game.rules import Rules
from autoplayer.vision.discover.doubts import odd_counts
from autoplayer.vision.pack.lineup import SOME_LIKENESS
from autoplayer.vision.pack.model import Pack
from autoplayer.vision.pack.survey import CLEAR_MARGIN, Survey
from autoplayer.vision.pack.templates import Templates
from autoplayer.vision.patches import Indices, Mask

USUAL_COUNT = 4
AS_LIKE = 0.06
"""Correlations that differ by less cannot be told apart on a tile that is partly hidden."""


class Naming(NamedTuple):
    """For each cell of a survey, what a board holds there, and whether that is in doubt."""

    values: Indices
    unsure: Mask

    def agrees_with(self, other: "Naming") -> bool:
        """Whether both find the same tiles and the same twins, whatever they call them."""
        pairs = set(zip(self.values.tolist(), other.values.tolist(), strict=True))
        same_tiles = ((self.values == EMPTY) == (other.values == EMPTY)).all()
        return bool(same_tiles) and len(pairs) == len(set(self.values)) == len(set(other.values))


def suspects(found: Survey, own: Mask, pack: Pack) -> Mask:
    """The cells that may hold something that the pack cannot name. The weaker the sign, the nearer they must be."""
    outside = found.distance_outside(own)
    room = np.array([pack.cols, pack.rows]) - (np.ptp(found.cells[own], axis=0) + 1)
    near, fits = (outside <= 1).all(axis=1), (outside <= np.where(room < 0, 1, room)).all(axis=1)
    tile_like = found.alike | found.strange
    strong = found.evident | (found.outlined & found.twinned)
    return np.asarray((strong & (fits | near)) | (tile_like & fits & near) | (found.twinned & found.within(own)))


def with_second_opinion(found: Survey, own: Mask, unknown: Mask, other: Naming, pack: Pack) -> Naming:
    """Name the `unknown` cells by their twins in `other`, a read with no pack. New kinds get new numbers."""
    twins, sure = other.values, not other.unsure.any()
    apart = _set_apart(found, twins) & sure
    known = found.matched & (found.values != EMPTY) & ~apart
    values, unsure = found.values * known, found.close_call & known
    guesses = found.values * (found.alike | apart)
    poor_frame = found.alike.sum() > found.matched.sum()
    trusted = sure and bool((twins[known] != EMPTY).all())
    overlooked = (twins != EMPTY) & ~found.matched & found.within(known | unknown)
    unknown = unknown | apart | (overlooked & ((found.busy & trusted) | poor_frame))
    most = 2 * max(USUAL_COUNT, *(kind.count for kind in pack.kinds))  # Any more are a pattern in the background.

    number = pack.next_number
    for twin in dict.fromkeys(twins[unknown & (twins != EMPTY)].tolist()):
        these, named = unknown & (twins == twin), set(values[known & (twins == twin)].tolist())
        guess = Counter(guesses[these].tolist()).most_common(1)[0][0]
        if len(named) == 1:
            values[these] = named.pop()
            unsure |= these & other.unsure & (guesses != values)
        elif named or (these.sum() == 1 and not trusted):
            values[these] = guesses[these]
            unsure |= these & ((guesses != EMPTY) | found.within(own))  # Or it is beside the board.
        elif twin == OBSTACLE or (poor_frame and guess != EMPTY and guess not in values):
            values[these] = OBSTACLE if twin == OBSTACLE else guess
            unsure |= these & other.unsure
        elif these.sum() <= most:
            values[these], number = number, number + 1
            unsure |= these & other.unsure

    # Among a few tiles it finds no twins. A look-alike can do no harm there, if its model is absent.
    missed = unknown & (twins == EMPTY)
    values[missed & found.evident] = guesses[missed & found.evident]
    unsure |= missed & found.evident & np.isin(guesses, values[known])
    inside = found.within(known | (values != EMPTY) | (unknown & found.alike))
    unsure |= missed & ~found.evident & found.twinned & (found.alike | found.strange)
    # Bare tiles that it took for gaps may be blank faces.
    if (framed := missed & ~found.evident & found.outlined & inside).sum() <= most:
        values[framed & ~found.busy] = number
        unsure |= framed

    # A background rarely shows twins. Once the pack is seen to lack kinds, any bold pictures may be one more.
    lacking = number > pack.next_number
    left_over = (values == EMPTY) & ~found.matched & inside
    hints = left_over & ((found.twinned & (lacking or not trusted)) | (found.bold & lacking))
    return Naming(values, unsure | (hints & (2 <= hints.sum() <= most)))


def with_lost_twins(found: Survey, naming: Naming, templates: Templates) -> Naming:
    """A kind that lacks one tile takes the cell most like it, if that cell is as like it as like any other kind.

    A selection, a pointer or a spark can hide that much of a tile. Its shape and the count are two witnesses.
    """
    values, unsure = naming.values.copy(), naming.unsure.copy()
    settled = found.matched | ((values != EMPTY) & ~unsure)
    if not settled.any():
        return naming
    near, best = found.within(settled) | found.alike | found.outlined, found.likeness.max(axis=1)
    families = _families(templates.values, templates.pack)
    for lacking in np.unique(_families(values, templates.pack)[odd_tiles(values * settled, templates.pack)]):
        likeness = np.where(families == lacking, found.likeness, 0)
        claims = np.where(~settled & near & (likeness.max(axis=1) > best - AS_LIKE), likeness.max(axis=1), 0)
        second, first = np.argsort(claims)[-2:]
        if claims[first] > SOME_LIKENESS:
            values[first] = templates.values[likeness[first].argmax()]
            tile_like = (found.bold | found.alike | found.strange)[first]  # Or it may be scenery.
            unsure[first], settled[first] = claims[second] > claims[first] - AS_LIKE or not tile_like, True
    return Naming(values, unsure)


def odd_tiles(values: Indices, pack: Pack) -> Mask:
    """The tiles of each kind, or group of kinds, that has one too few."""
    families, odd = _families(values, pack), np.zeros(len(values), bool)
    for doubt in odd_counts([np.flatnonzero(families == family) for family in np.unique(families[values > EMPTY])]):
        odd[doubt.cells] = True
    return odd


def _families(values: Indices, pack: Pack) -> Indices:
    return np.array(list(map(Rules(groups=pack.groups).family, values.tolist())))


def _set_apart(found: Survey, twins: Indices) -> Mask:
    """Matched cells that are twins of each other alone, and all match their kind worse than the rest of it does."""
    apart = np.zeros_like(found.matched)
    for kind in np.unique(found.values[found.matched & (found.values > EMPTY)]):
        own = found.matched & (found.values == kind) & (twins != EMPTY)
        sets = [own & (twins == twin) for twin in np.unique(twins[own])]
        for cells in sets:
            if any(found.far[cells].min() > CLEAR_MARGIN * found.far[rest].max() for rest in sets if rest is not cells):
                apart |= cells
    return apart
