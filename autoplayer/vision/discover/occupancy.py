"""Which sets of equal cells are tiles, and which are background, empty slots or parts of the window."""

import numpy as np

from autoplayer.vision.discover.doubts import fair_shares, freshly_dealt
from autoplayer.vision.discover.scene import Scene
from autoplayer.vision.patches import Indices, Mask

_RING = 0.3  # Of the usual detail: a bare sprite that is plain in the middle.
_BUSY = 0.15  # The share of a background's cells that may hold some picture without hiding a faint sprite.
_FAINT_TILE = 0.8
_MOST_FLOWERS = 8
_UNDER_WAY = 0.7  # The share of cells that still hold tiles.
_BORROWED = 0.8
_SOME_SHAPE = 0.45


def choose_tiles(scene: Scene, sets: list[Indices]) -> list[Indices]:
    """The sets that are kinds of tile, blank ones aside."""
    slots = _textured_slots(scene)
    pictures = [cells for cells in sets if scene.pictured[cells].mean() >= 0.5 and not slots[cells].all()]
    evident = scene.outlined if scene.look.framed else scene.bold
    # A hole borrows a border from its neighbours, and a picture from their shadows.
    evident = evident & (scene.centred | scene.bold | (scene.outline > _BORROWED))
    core = [cells for cells in pictures if len(cells) > 1 and evident[cells].mean() > 0.5]
    if not scene.look.framed:  # The parts of a window repeat along a line.
        core = [cells for cells in core if not scene.sheet.in_line(cells)] or core
    if not core:
        return []
    taken = scene.sheet.mask(np.concatenate(core))
    twinned = scene.sheet.mask(np.concatenate([cells for cells in pictures if len(cells) > 1]))
    others = [cells for cells in pictures if not taken[cells[0]] and _belongs(scene, cells, taken, twinned)]
    return _without_surroundings(scene, core + others)


def _without_surroundings(scene: Scene, kinds: list[Indices]) -> list[Indices]:
    """Drop what lies outside the sure tiles with neither their face nor quite their border, such as a caption."""
    tiles = np.concatenate(kinds)
    foreign = scene.other_face(tiles) & (scene.outline < _BORROWED * np.median(scene.outline[tiles]))
    sure = [cells for cells in kinds if not foreign[cells].all()]
    outside = foreign & ~scene.sheet.board_around(np.concatenate(sure or kinds))
    return [cells for cells in kinds if not outside[cells].all()]


def lone_tiles(scene: Scene, kinds: list[Indices], loose: list[Indices]) -> list[Indices]:
    """Pictures on the board, or just off it, with neither twin nor border that may be tiles even so."""
    tiles = np.concatenate(kinds)
    inside = scene.sheet.board_around(tiles)
    lone = [cells for cells in loose if inside[cells].all() or _outlying_pair(scene, cells, tiles)]
    if not scene.look.framed:
        twinned = [cells for cells in lone if len(cells) > 1 and scene.centred[cells].all()]
        gaps = inside & ~scene.sheet.mask(np.concatenate([tiles, *twinned]))
        if twinned and gaps.sum() <= 1 and fair_shares(kinds + twinned):  # They make the deal whole.
            return twinned
        vacant = scene.sheet.board_around(tiles, 1) & ~scene.sheet.mask(tiles) & ~scene.sheet.mask(scene.candidates)
        calm = scene.centred[vacant].sum() <= vacant.sum() * _BUSY
        like_a_faint_tile = scene.sheet.detail > _FAINT_TILE * np.quantile(scene.sheet.detail[tiles], 0.05)
        likely = scene.bold | (scene.centred & (like_a_faint_tile | (scene.sheet.mask(scene.candidates) & calm)))
        lone = [
            cells for cells in lone if likely[cells].all() or (len(cells) > 1 and _stands_out(scene, cells, vacant))
        ]
        spare_cell = sum(map(len, lone)) == 1 and not any(len(cells) % 2 for cells in kinds)
        return [] if spare_cell else lone
    flowers = sum(len(cells) == 1 for cells in kinds)
    vacant = scene.sheet.board_around(tiles, 1) & ~scene.sheet.mask(np.concatenate([tiles, *lone]))
    # A flower may be painted over its border. Other flowers betray it, or its filling the last hole in a fresh deal.
    if freshly_dealt(kinds) and not (vacant & inside).any():
        return lone if flowers + len(lone) in (_MOST_FLOWERS / 2, _MOST_FLOWERS) else []
    if flowers < 2:
        return []
    lone = [cells for cells in lone if scene.centred[cells].all() and _stands_out(scene, cells, vacant)]
    return lone if flowers + len(lone) <= _MOST_FLOWERS else []


def without_scenery(scene: Scene, kinds: list[Indices], *, opaque: bool) -> list[Indices]:
    """Drop the lone pictures if all are a busy background in the holes of a board whose tiles pair up without them."""
    twinned = [cells for cells in kinds if len(cells) > 1]
    lone = np.array([cells[0] for cells in kinds if len(cells) == 1], np.intp)
    if not (len(lone) and twinned) or any(len(cells) % 2 for cells in twinned):
        return kinds
    tiles = np.concatenate(twinned)
    alike = scene.shape[lone] @ scene.shape[np.r_[lone, tiles]].T
    np.fill_diagonal(alike, 0)
    other_face = scene.other_face(tiles)
    if scene.look.framed:  # A hole borrows some of its neighbours' borders.
        foreign = other_face & (scene.outline < _BORROWED * np.quantile(scene.outline[tiles], 0.1))
    else:
        foreign = (other_face | (not other_face.any())) & opaque
    around = scene.sheet.board_around(tiles, 1) & ~scene.sheet.mask(np.r_[lone, tiles])
    busy = scene.centred[around].sum() > _BUSY * around.sum()
    return twinned if busy and foreign[lone].all() and alike.max() < _SOME_SHAPE else kinds


def _outlying_pair(scene: Scene, cells: Indices, tiles: Indices) -> bool:
    """Whether two bold twins may be all that is left of the outer line of a borderless board well under way."""
    if scene.look.framed or len(cells) != 2 or not scene.bold[cells].all():
        return False
    return bool(scene.sheet.mask(tiles)[scene.sheet.box(tiles)].mean() < _UNDER_WAY)


def _textured_slots(scene: Scene) -> Mask:
    """Cells with a border that are faint, lack the tiles' face, and fill most holes of a game well under way."""
    tiles = np.flatnonzero(scene.outlined & scene.bold)
    if not len(tiles):
        return np.zeros_like(scene.bold)
    slots = scene.outlined & scene.pictured & ~scene.bold & scene.other_face(tiles)
    holes = scene.sheet.board_around(tiles) & ~scene.outlined
    return np.asarray(slots & (slots.sum() > max(holes.sum(), len(tiles) / 5)))


def _belongs(scene: Scene, cells: Indices, taken: Mask, twinned: Mask) -> bool:
    """Whether a set with less to show for itself than the `taken` cells is a kind of tile."""
    sheet = scene.sheet
    inside, near = (sheet.board_around(np.flatnonzero(taken), margin) for margin in (0, 1))
    if not near[cells].all():
        return False
    if len(cells) == 1:
        return bool(scene.outlined[cells[0]])
    if sheet.in_line(cells) and not inside[cells].any():
        return False
    detail = sheet.detail[cells].mean()
    ring = not scene.look.framed and detail > _RING * scene.look.detail
    if not (ring or scene.centred[cells].mean() >= 0.5):
        return False
    vacant = near & ~(inside & twinned) & ~sheet.mask(cells) & ~scene.outlined
    alike = scene.same_colour(cells, vacant) & (sheet.detail[vacant] > detail / 2)
    faint_among_its_like = not scene.bold[cells].all() and alike[inside[vacant]].sum() >= 2
    return bool(alike.sum() < max(2, vacant.sum() / 4) and not faint_among_its_like)


def _stands_out(scene: Scene, cells: Indices, others: Mask) -> bool:
    return not scene.same_colour(cells, others).any()
