"""Boards as browsers draw them."""

import cv2
import numpy as np
import pytest

from autoplayer.game.board import Cell
from autoplayer.vision.reader import read_board
from tests.support.scenes.boards import Recipe, draw_scene
from tests.support.scenes.scoring import assert_exact, box, outcome


def test_a_chequered_ground_does_not_part_twins(sample):
    def chequered(seed):
        scene = draw_scene(Recipe(face="bare", copies=10), seed)
        ground = scene.frame[-1, -1].copy()
        for cell in (cell for cell in scene.board.cells() if sum(cell) % 2):
            pixels = scene.frame[box(scene, cell, cell)]
            pixels[(pixels == ground).all(axis=2)] = np.where(ground < 24, ground + 24, ground - 24)
        return scene

    outcomes = [outcome(scene, read_board(scene.frame)) for scene in map(chequered, sample(3, 6))]
    assert outcomes.count("exact") >= len(outcomes) - 1


@pytest.mark.parametrize("face", ["plate", "bare"])
def test_a_selected_tile_that_is_lifted_off_its_place_is_found(face):
    scene = draw_scene(Recipe(face=face))
    rows, cols = box(scene, Cell(2, 3), Cell(2, 3))
    tile = scene.frame[rows, cols].copy()
    scene.frame[rows, cols] = scene.frame[-1, -1]
    scene.frame[rows.start - 6 : rows.stop - 6, cols] = tile
    assert_exact(scene, read_board(scene.frame))


def test_twins_that_are_drawn_a_pixel_wider_are_still_twins():
    scene = draw_scene(Recipe(face="grid", pitch=36, copies=6))
    for cell in scene.board.cells():
        if cell.col % 2:
            inside = scene.frame[box(scene, cell, cell)][3:-3, 3:-3]
            inside[:] = cv2.resize(inside, (32, 31), interpolation=cv2.INTER_CUBIC)[1:, 1:-1]
    assert_exact(scene, read_board(scene.frame))
