"""A second look at the holes in a board: those that pass for tiles, and those that are not empty after all."""

import numpy as np

from autoplayer.vision.discover.doubts import fair_shares
from autoplayer.vision.discover.linkage import groups, spanning_links
from autoplayer.vision.discover.look import looks
from autoplayer.vision.discover.neighbours import core_difference, cores
from autoplayer.vision.discover.scene import Scene
from autoplayer.vision.patches import Indices, Mask, faces, pooled

_FAINTEST = 1.5  # The detail of a wall with thin joints.
_CLEAR_OF_NEIGHBOURS = 8  # The rim that their borders and shadows reach into.
_SAME_TEXTURE, _LIKE_TEXTURE = 0.93, 0.7
_MOST_OF_A_CORE = 0.9
_WHOLE_OUTLINE = 0.8
_OUTNUMBERING = 3


def false_tiles(scene: Scene, kinds: list[Indices]) -> Mask:
    """The sets that are equal only as holes are: by their neighbours' shadows, or by the pattern of a slot."""
    sheet, tiles = scene.sheet, np.concatenate(kinds)
    vacant = sheet.board_around(tiles) & ~sheet.mask(tiles)
    ground = cores(sheet.patches[vacant]) if vacant.sum() > 1 else None
    other_face = scene.other_face(tiles)

    def shadowed(cells: Indices) -> bool:
        if ground is None or scene.centred[cells].any() or not other_face[cells].all():
            return False
        like_ground = core_difference(cores(sheet.patches[cells[:1]]), ground, _MOST_OF_A_CORE) < 1
        return bool(scene.look.framed and scene.outline[cells].max() < _WHOLE_OUTLINE and like_ground.sum() > 1)

    def slots(cells: Indices) -> bool:
        others = [other for other in kinds if other is not cells]
        outnumbering = len(others) > 1 and len(cells) > _OUTNUMBERING * max(map(len, others))
        return outnumbering and ground is None and not scene.bold[cells].any() and not fair_shares(others)

    return sheet.mask(np.concatenate([tiles[:0], *(cells for cells in kinds if shadowed(cells) or slots(cells))]))


def overlooked(scene: Scene, kinds: list[Indices]) -> list[Indices]:
    """Sets of holes that show one faint picture, which no other vacant cell shows: walls, or pale tiles."""
    sheet, tiles = scene.sheet, np.concatenate(kinds)
    holes = sheet.box(tiles) & ~sheet.mask(tiles)
    textured = ~sheet.mask(tiles) & (sheet.detail > _FAINTEST)
    if (holes & textured).sum() < 2:
        return []
    textures = looks(pooled(faces(sheet.patches[textured], _CLEAR_OF_NEIGHBOURS), 2))
    alike = textures[holes[textured]] @ textures.T
    labels = groups(spanning_links(1 - alike[:, holes[textured]]), 1 - _SAME_TEXTURE)
    found = []
    for label in np.flatnonzero(np.bincount(labels) > 1):
        cells = np.flatnonzero(holes & textured)[labels == label]
        shown_elsewhere = (alike[labels == label] > _LIKE_TEXTURE).any(axis=0).sum() > len(cells)
        # Slots are most of the holes, and only where pairs have been taken.
        slots = 2 * len(cells) > holes.sum() and not fair_shares(kinds)
        if not (shown_elsewhere or slots) and _own_colours(scene, cells, sheet.box(tiles, 1) & ~sheet.mask(tiles)):
            found.append(cells)
    return found


def _own_colours(scene: Scene, cells: Indices, vacant: Mask) -> bool:
    """Whether `cells` agree in colour, and are neither the ground under a shadow nor a wallpaper that repeats."""
    sheet = scene.sheet
    others = vacant & ~sheet.mask(cells)
    core = cores(sheet.patches[np.r_[cells, np.flatnonzero(others)]])
    equal = core_difference(core[0], core, _MOST_OF_A_CORE) < 1
    as_rough = others & (sheet.detail > sheet.detail[cells].mean() / 2)
    return bool(
        equal[: len(cells)].all() and not equal[len(cells) :].any() and scene.same_colour(cells, as_rough).sum() < 2
    )
