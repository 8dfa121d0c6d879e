"""Reading the cells of a lattice that is known."""

from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pytest

from autoplayer.game.board import Cell
from autoplayer.geometry import Pixel
from autoplayer.vision.boards import read_whole
from autoplayer.vision.survey import read_cells
from tests.support.scenes.boards import Recipe, draw_scene
from tests.support.scenes.scoring import assert_exact, fault
from tests.support.scenes.tiles import FACES


@pytest.mark.parametrize("face", FACES)
def test_the_last_few_pairs_are_read_over_a_photograph(face, sample):
    scenes = [draw_scene(Recipe(face=face, backdrop="photograph", left=4 / 30), seed) for seed in sample(2, 4)]
    assert sum(fault(scene, read_cells(scene.frame, scene.lattice)) is None for scene in scenes) >= len(scenes) - 1


def test_empty_slots_are_no_kind_of_tile():
    scene = draw_scene(Recipe(slots=True, left=0.1))
    assert_exact(scene, read_cells(scene.frame, scene.lattice))


def test_a_lattice_gives_tiles_only_where_the_frame_shows_some():
    scene = draw_scene(Recipe())
    assert_exact(scene, read_cells(scene.frame, scene.lattice))
    assert read_cells(np.full_like(scene.frame, 70), scene.lattice) is None
    assert read_cells(scene.frame, replace(scene.lattice, first=Pixel(5000, 5000))) is None


@pytest.mark.parametrize("short", [{"rows": 4}, {"cols": 8}])
def test_a_lattice_that_is_too_short_grows_to_the_last_tiles(short):
    scene = draw_scene(Recipe())
    assert_exact(scene, read_whole(scene.frame, replace(scene.lattice, **short)))


def test_a_lattice_that_is_off_the_pictures_is_moved_onto_them():
    scene = draw_scene(Recipe())
    off = replace(scene.lattice, first=Pixel(scene.lattice.first.x + 12, scene.lattice.first.y))
    assert_exact(scene, read_whole(scene.frame, off))


def test_buttons_around_a_small_board_put_none_of_its_tiles_in_doubt(sample):
    for seed in sample(2, 4):
        scene = draw_scene(Recipe(rows=4, cols=4, pitch=60, copies=2, art="characters"), seed)
        frame = scene.frame.copy()
        for row, col in product((-1, 4), range(-1, 5)):
            x, y = map(round, scene.lattice.centre(Cell(row, col)))
            cv2.rectangle(frame, (x - 28, y - 20), (x + 28, y + 20), (255, 255, 255), -1)
            cv2.rectangle(frame, (x - 28, y - 20), (x + 28, y + 20), (0, 180, 230), 3)
            cv2.putText(frame, f"{(row + 2) * (col + 7) * 37 % 90 + 10}", (x - 18, y + 8), 0, 0.8, (0, 0, 0), 2)
        assert_exact(scene, read_cells(frame, scene.lattice))
