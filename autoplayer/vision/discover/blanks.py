"""Cells with a tile's border and no picture: a blank face, or the slot that a taken tile left."""

import math
from collections.abc import Iterator
from enum import Enum, auto

import numpy as np

from autoplayer.vision.discover.doubts import SPARE_PAIR, fair_shares
from autoplayer.vision.discover.neighbours import core_difference, cores
from autoplayer.vision.discover.scene import Scene
from autoplayer.vision.patches import Floats, Indices, Mask

_SOME_OUTLINE = 0.25  # A block on the edge of the board may show its border on two sides only.
_WHOLE_OUTLINE = 0.8
_FEWEST_COPIES = 4
_SHADES = 4, 40  # Levels of colour between a face and a ground that differ, but only by a shade.
_SOME_TEXTURE = 0.5  # A faint picture, such as sand or sky, has more detail than this; a slot has none.


class Blank(Enum):
    TILES = auto()
    EMPTY = auto()
    EITHER = auto()


def blank_sets(scene: Scene, tiles: Indices) -> Iterator[Indices]:
    """The bordered cells with no picture, by colour."""
    sheet = scene.sheet
    bordered = np.where(sheet.board_around(tiles), scene.outline > _SOME_OUTLINE, scene.outlined)
    if not scene.look.framed:  # A hairline border may go unseen.
        bordered = sheet.board_around(tiles) & ~scene.other_face(tiles)
    plain = np.flatnonzero(sheet.board_around(tiles, 1) & ~scene.pictured & ~sheet.mask(tiles))
    left = plain[bordered[plain]]
    while len(left):
        same = _same_colour(scene, left[0], left, tiles)
        # Where the background has another colour, the colour alone gives a blank away.
        alike = plain[_same_colour(scene, left[0], plain, tiles)]
        yield alike if sheet.board_around(tiles)[alike].all() else _with_own_borders(scene, left[same])
        left, plain = left[~same], np.setdiff1d(plain, alike)


def judge_blanks(scene: Scene, cells: Indices, kinds: list[Indices]) -> Blank:
    sheet = scene.sheet
    tiles = np.concatenate(kinds)
    counts = [len(kind) for kind in kinds if len(kind) > 1]
    whole = np.median(scene.outline[cells]) > _WHOLE_OUTLINE
    inside = sheet.board_around(tiles)
    if len(cells) > max(*counts, _FEWEST_COPIES) + SPARE_PAIR:
        return Blank.EMPTY
    if not whole and not (inside[cells].any() and _has_the_face(scene, cells, tiles)):
        return Blank.EMPTY

    vacant = ~sheet.mask(np.concatenate([tiles, cells]))
    around = np.flatnonzero(vacant & sheet.board_around(tiles, 1))
    like_a_hole = _same_colour(scene, cells[0], around, tiles).sum() >= 2
    if not scene.look.framed:
        in_fours = math.gcd(*counts) >= _FEWEST_COPIES or (fair_shares(kinds) and min(counts) >= _FEWEST_COPIES)
        fresh = in_fours and len(cells) >= _FEWEST_COPIES and (vacant & inside).sum() <= 1
        holes = scene.other_face(tiles)[vacant & inside]
        unlike_holes = len(cells) % 2 == 0 and len(holes) > 1 and holes.all()
        return Blank.EITHER if (fresh or unlike_holes) and not like_a_hole and not sheet.all_board else Blank.EMPTY
    if like_a_hole:
        # A hole borrows its neighbours' borders, so only a side with no neighbour can show a border of its own.
        if (sheet.beside(vacant)[cells] & (scene.outline[cells] > _WHOLE_OUTLINE)).any():
            return Blank.TILES
        return Blank.TILES if len(cells) == min(counts) == max(counts) and not (vacant & inside).any() else Blank.EMPTY
    if not _has_the_face(scene, cells, tiles):
        textured = whole and len(cells) % 2 == 0 and sheet.detail[cells].min() > _SOME_TEXTURE
        return Blank.EITHER if len(cells) > 1 and (textured or (vacant & inside).any()) else Blank.EMPTY
    return Blank.TILES if (vacant & inside).any() else _on_a_full_board(len(cells), counts)


def _with_own_borders(scene: Scene, cells: Indices) -> Indices:
    """Among holes of their colour, which borrow parts of their neighbours' borders, the pairs that show a whole one."""
    whole = cells[scene.outline[cells] > _WHOLE_OUTLINE]
    return whole if 0 < len(whole) <= len(cells) / 2 and len(whole) % 2 == 0 else cells


def _same_colour(scene: Scene, cell: int, others: Indices, tiles: Indices) -> Mask:
    core = cores(scene.sheet.patches[np.r_[cell, others]])
    of_the_face = _nearer_the_face(scene, np.median(core, axis=1), tiles)
    return np.asarray((core_difference(core[0], core, 0.9) < 1) & (of_the_face == of_the_face[0]))[1:]


def _nearer_the_face(scene: Scene, colours: Floats, tiles: Indices) -> Mask:
    """On a flat ground of nearly the tiles' colour, which colours are the tiles' and not the ground's."""
    sheet, none = scene.sheet, np.zeros(len(colours), bool)
    holes = sheet.board_around(tiles, 1) & ~sheet.mask(tiles) & ~scene.pictured & (scene.outline < _WHOLE_OUTLINE)
    if holes.sum() < _FEWEST_COPIES:
        return none
    grounds = np.median(cores(sheet.patches[holes]), axis=1)
    ground, face = np.median(grounds, axis=0), scene.usual_face(tiles)
    unevenness = np.median(np.linalg.norm(grounds - ground, axis=1))
    if not _SHADES[0] * (1 + unevenness) < np.linalg.norm(face - ground) < _SHADES[1]:
        return none
    return np.asarray(np.linalg.norm(colours - face, axis=1) < np.linalg.norm(colours - ground, axis=1))


def _has_the_face(scene: Scene, cells: Indices, tiles: Indices) -> bool:
    share = scene.look.face_share
    return bool(share(scene.sheet.patches[cells[:1]])[0] >= np.median(share(scene.sheet.patches[tiles[:20]])) / 2)


def _on_a_full_board(blanks: int, counts: list[int]) -> Blank:
    """A fresh deal has its kinds in equal shares; slots are what the other kinds lack."""
    usual = [count for count in counts if count % 2 == 0 and 2 * count > max(counts)] or counts
    if sum(max(counts) - count for count in counts) == blanks:
        return Blank.EITHER
    return Blank.TILES if math.gcd(*usual) >= _FEWEST_COPIES or blanks >= min(usual) else Blank.EITHER
