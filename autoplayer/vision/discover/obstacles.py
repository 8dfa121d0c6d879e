"""Cells that block a link and are no tiles."""

import numpy as np

from autoplayer.vision.discover.scene import Scene
from autoplayer.vision.patches import Floats, Indices, Patches

_SOME_OUTLINE, _WHOLE_OUTLINE = 0.25, 0.75
_SAME_COLOUR, _OTHER_COLOUR = 14, 35
_FEWEST_HOLES = 6  # To show what an empty cell looks like.
_CORNERS = [7, -8]
_PLAIN_GROUND = 0.7  # The share of empty cells that must look the same.


def find_obstacles(scene: Scene, kinds: list[Indices]) -> int | None:
    """Which kind is obstacles: it has neither the face of a tile nor quite its border, and it spoils the parity."""
    foreign = scene.other_face(np.concatenate(kinds)) & (scene.outline < _WHOLE_OUTLINE) & scene.look.framed
    odd = [index for index, cells in enumerate(kinds) if len(cells) % 2 and len(cells) > 1]
    return odd[0] if len(odd) == 1 and foreign[kinds[odd[0]]].all() else None


def possible_obstacles(scene: Scene, tiles: Indices) -> Indices:
    """Holes that something fills to the corners, unlike the other empty cells."""
    sheet = scene.sheet
    vacant = sheet.board_around(tiles, 1) & ~sheet.mask(tiles)
    holes = vacant & sheet.box(tiles)
    edged = scene.outline > _SOME_OUTLINE  # Unlike scenery, or a puff of smoke.
    # A board with an odd number of cells has one to spare.
    if holes.sum() == 1 and (scene.centred & edged)[holes].all():
        lone = np.flatnonzero(holes)
        return lone[_nearest_corner(sheet.patches[lone], scene.face[vacant & ~holes]) > _OTHER_COLOUR]
    if holes.sum() < _FEWEST_HOLES:
        return np.empty(0, np.intp)
    ground = np.median(sheet.colour[holes], axis=0)
    plain = (np.abs(sheet.colour - ground).max(axis=1) < _SAME_COLOUR) & ~scene.centred
    if plain[holes].mean() < _PLAIN_GROUND:
        return np.empty(0, np.intp)
    filled = holes & (edged | ~scene.centred) & (_nearest_corner(sheet.patches, ground[None]) > _OTHER_COLOUR)
    # A picture behind the board runs on into the next hole.
    return np.flatnonzero(filled & ~sheet.beside(holes & ~filled & ~plain))


def _nearest_corner(patches: Patches, colours: Floats) -> Floats:
    """How close any corner of each patch's face comes to any of the colours."""
    corners = patches[:, _CORNERS][:, :, _CORNERS].reshape(len(patches), -1, 1, 3)
    return np.asarray(np.abs(corners - colours).max(axis=3).min(axis=(1, 2), initial=255), np.float32)
