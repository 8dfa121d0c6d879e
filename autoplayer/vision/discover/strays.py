"""Tiles that miss their twins: selected, hinted, under the pointer, or over a busy part of the background."""

from itertools import product

import numpy as np

from autoplayer.vision.discover.neighbours import core_difference, cores
from autoplayer.vision.discover.scene import Scene
from autoplayer.vision.matching import pixel_errors
from autoplayer.vision.patches import RIM, Floats, Indices, Mask, faces, steepness

# How alike in shape a stray and its kind must be.
_WITH_PARITY = 0.45  # When it also makes the kind's count even.
_WITHOUT_PARITY = 0.6
_WEAK_CLAIM = 0.7  # When it is a pair in itself, or may be no tile at all.
_SAME_SHAPE = 0.8  # When it has no border, and another colour.
_TIE = 0.05
_CLEAR_LEAD = 0.1
# How much of its kind's picture a tile under the pointer must show.
_PARTLY_SHOWN, _MOSTLY_SHOWN, _NEARLY_ALL_SHOWN, _ALL_SHOWN = 0.4, 0.65, 0.8, 0.97
_NOISE = 100  # A squared error.
_KINDS_FOR_A_BORDER = 5
_TRACE = 0.03


class Adoption:
    """Joins each stray to the kind that has its shape. Parity and colour only choose between kinds that fit."""

    def __init__(self, scene: Scene, kinds: list[Indices], loose: list[Indices]) -> None:
        """`loose` sets are pictures that are not known to be tiles."""
        tiles = np.concatenate(kinds)
        self._framed = scene.look.framed
        self._sets = kinds + loose
        self._sizes = np.array([len(cells) for cells in self._sets])
        self._is_tile = np.arange(len(self._sets)) < len(kinds)
        firsts = np.array([cells[0] for cells in self._sets])
        self._patches = scene.sheet.patches[firsts]
        self._cores = cores(self._patches)
        # The border is the same on every tile, and says nothing of its kind.
        border = self._framed and len(kinds) >= _KINDS_FOR_A_BORDER
        common = np.median(self._patches[: len(kinds)], axis=0) * border
        self._steep = faces(steepness(self._patches), 2 * RIM)
        self._own_edges = np.sqrt(np.minimum(self._steep, faces(steepness(self._patches - common), 2 * RIM)))

        other_face = scene.other_face(tiles)
        self._lit = np.array([len(cells) <= 2 and other_face[cells].all() for cells in self._sets])
        bare_face = pixel_errors(faces(self._patches, 2 * RIM) - scene.usual_face(tiles)) < _NOISE
        self._tinted = self._lit & (bare_face.mean(axis=(1, 2)) < _TRACE) & self._framed

        starts = np.cumsum(self._sizes) - self._sizes
        self._alike = np.maximum.reduceat(scene.shape[firsts] @ scene.shape[np.concatenate(self._sets)].T, starts, 1)
        np.fill_diagonal(self._alike, -1)
        # Two bare sprites can both be astray, and then each is the other's only home.
        on_board = scene.sheet.board_around(tiles)[firsts] & scene.bold[firsts] & (self._sizes == 1)
        self._alike[:, ~(self._is_tile | (on_board & (not self._framed)))] = -1

        self.unsure: list[Indices] = []
        """Strays that were given a kind, though another fits as well."""
        best = self._alike.max(axis=1)
        order = [index for index in np.argsort(-best, kind="stable").tolist() if best[index] >= _WITH_PARITY]
        # Parity has the first word, and the last: a stray that joins an even kind makes an odd home for its twin.
        for by_parity, stray in product((True, False, True), order):
            if self._sizes[stray] == 1 or (self._sizes[stray] == 2 and self._lit[stray]):
                self._place(stray, by_parity=by_parity)

    @property
    def kinds(self) -> list[Indices]:
        return [self._sets[index] for index in np.flatnonzero(self._is_tile & (self._sizes > 0))]

    @property
    def loose(self) -> list[Indices]:
        return [self._sets[index] for index in np.flatnonzero(~self._is_tile & (self._sizes > 0))]

    def _place(self, stray: int, *, by_parity: bool) -> None:
        colours = core_difference(self._cores[stray], self._cores, 0.4)
        fits = self._alike[stray].copy()
        if not self._framed:  # A highlight may tint a sprite; a background cannot.
            only_match = (fits > _SAME_SHAPE) & (self._sizes % 2 == 1)
            only_match &= only_match.sum() == 1 and (self._sizes[self._is_tile] % 2).sum() <= 1
            fits[(colours >= 1) & ~(self._lit[stray] & self._is_tile) & ~only_match] = -1
        homes = self._odd_homes(stray, fits)
        if not (homes.any() or by_parity):
            homes = self._even_homes(stray, fits)
        if not homes.any():
            return
        home, *rivals = np.flatnonzero(homes)[np.argsort(colours[homes], kind="stable")]
        if rivals and colours[rivals[0]] < max(1, 2 * colours[home]):
            self.unsure.append(self._sets[stray])
        # A whole tile fits its twin best. If a full kind fits as well as a lone home, that home is astray too.
        as_good = (fits >= fits[home] - _TIE / 5) & (colours < 2 * colours[home] + 1)
        if self._framed and not self._lit[[stray, home]].any():  # One pointer can lie across both.
            as_good |= np.minimum(self._shown(stray), self._shown(home)) > _NEARLY_ALL_SHOWN
        kindred = as_good & (self._sizes > 1) & (self._sizes[home] == 1)
        self._join(stray, home)
        if kindred.any():
            kind = int(np.where(kindred, fits, -1).argmax())
            if kindred.sum() > 1 or max(self._shown(stray)[kind], self._shown(home)[kind]) < _NEARLY_ALL_SHOWN:
                self.unsure.append(self._sets[home])
            self._join(home, kind)

    def _odd_homes(self, stray: int, fits: Floats) -> Mask:
        odd = self._sizes % 2 == 1
        least = np.where(self._is_tile, _WITH_PARITY, _WITHOUT_PARITY)
        if self._framed and self._lit[stray] and not self._is_tile[stray]:  # Neither has the face: both may be scenery.
            least = np.where(self._lit, _SAME_SHAPE, least)
        homes = odd & odd[stray] & (fits >= np.maximum(least, fits.max() - _TIE))
        if homes.any() and self._framed and self._is_tile[stray] and not self._tinted[stray]:
            # Among many odd kinds, which may be flowers, parity says nothing.
            many = (odd & self._is_tile).sum() > 2
            shown = self._shown(stray) > (_NEARLY_ALL_SHOWN if many else _PARTLY_SHOWN)
            homes &= shown | self._tinted | ((self._lit | self._lit[stray]) & (not many))
        return np.asarray(homes)

    def _even_homes(self, stray: int, fits: Floats) -> Mask:
        """Where a stray goes when its twin is astray too."""
        weak_claim = self._sizes[stray] == 2 or (self._framed and not self._is_tile[stray])
        least = max(_WEAK_CLAIM if weak_claim else _WITHOUT_PARITY, fits.max() - _CLEAR_LEAD)
        homes = fits >= least
        if homes.any() and (self._framed or self._sizes[stray] == 2):
            # A picture that reaches the corners of its face looks lit too, but a highlight tints it or leaves it whole.
            whole = self._shown(stray, nothing_added=True) > _ALL_SHOWN
            covered = (self._sizes[stray] == 1) & (self._shown(stray) > _MOSTLY_SHOWN) & (homes.sum() == 1)
            homes &= ~self._lit & (self._sizes > 1) & (self._tinted[stray] | (whole & self._lit[stray]) | covered)
        return np.asarray(homes)

    def _shown(self, stray: int, *, nothing_added: bool = False) -> Floats:
        """How much of each set's picture the stray shows unchanged, as it would around a pointer."""
        edges = self._own_edges + nothing_added * self._own_edges[stray]
        same = faces(pixel_errors(self._patches - self._patches[stray]), 2 * RIM) < _NOISE + self._steep
        return np.asarray((edges * same).sum(axis=(1, 2)) / (edges.sum(axis=(1, 2)) + 1), np.float32)

    def _join(self, stray: int, home: int) -> None:
        self._sets[home] = np.concatenate([self._sets[home], self._sets[stray]])
        self._sizes[home], self._sizes[stray] = len(self._sets[home]), 0
        self._is_tile[home], self._lit[home] = True, False
        self._alike[:, home] = np.maximum(self._alike[:, home], self._alike[:, stray])
        self._alike[:, stray] = self._alike[home, home] = -1
