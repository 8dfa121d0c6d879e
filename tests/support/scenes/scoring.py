"""A reading against the truth of its scene."""

import numpy as np

from autoplayer.game.board import OBSTACLE, Cell

_OFF_CENTRE = 0.2  # In pitches.


def fault(scene, reading):
    """What is wrong with the reading, or None. An obstacle may be read as a kind of its own."""
    truth, found = scene.lattice, {}
    for cell in reading.board.cells():
        if reading.board[cell]:
            place = np.subtract(reading.lattice.centre(cell), truth.first) / (truth.pitch_x, truth.pitch_y)
            if np.abs(place - place.round()).max() > _OFF_CENTRE:
                return "the lattice is off the tiles"
            found[Cell(round(place[1]), round(place[0]))] = reading.board[cell]
    expected = {cell: scene.board[cell] for cell in scene.board.cells() if scene.board[cell]}
    if found.keys() != expected.keys():
        return f"{len(expected.keys() - found.keys())} cells missed, {len(found.keys() - expected.keys())} invented"
    pairs = {(expected[cell], found[cell]) for cell in expected}
    if any(read == OBSTACLE != real for real, read in pairs):
        return "a tile was read as an obstacle"
    merged = len(pairs) - len({read for _, read in pairs})
    tile_pairs = [real for real, _ in pairs if real != OBSTACLE]
    split = len(tile_pairs) - len(set(tile_pairs))
    return f"{merged} kinds merged, {split} split" if merged or split else None


def outcome(scene, reading):
    if reading is None or not reading.confident:
        return "refused"
    return "wrong" if fault(scene, reading) else "exact"


def assert_exact(scene, reading):
    assert reading is not None
    assert fault(scene, reading) is None
    assert reading.doubts == ()


def box(scene, first, last):
    """The pixels of a rectangle of cells."""
    half = np.array([scene.lattice.pitch_x, scene.lattice.pitch_y]) / 2
    left, top = np.round(scene.lattice.centre(first) - half).astype(int)
    right, bottom = np.round(scene.lattice.centre(last) + half).astype(int)
    return np.s_[top:bottom, left:right]
