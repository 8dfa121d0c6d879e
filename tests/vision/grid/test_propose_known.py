from dataclasses import replace

import cv2
import numpy as np
import pytest

from autoplayer.vision.grid import propose_known
from tests.support.scenes.boards import Recipe, draw_scene
from tests.support.scenes.lattices import fits

PITCH = 44, 44
GAME = Recipe(rows=5, cols=8, pitch=PITCH[0])


def pictures_of(recipe, seed):
    scene = draw_scene(recipe, seed)
    centres = {kind: scene.lattice.centre(cell) for cell, kind in scene.board.tiles().items()}
    return [cv2.getRectSubPix(scene.frame, PITCH, (x - 0.5, y - 0.5)) for x, y in centres.values()]


def found_first(recipe, seed, **later):
    scene = draw_scene(replace(recipe, **later), seed)
    lattices = propose_known(scene.frame, pictures_of(recipe, seed), PITCH)
    return any(fits(lattice, scene, spare=0) for lattice in lattices[:1])


@pytest.mark.parametrize("pitch", [24, 44, 61, 85])
def test_the_last_pair_is_found_from_half_to_double_the_size(pitch):
    assert all(found_first(GAME, seed, pitch=pitch, left=0) for seed in range(2))


def test_a_few_bare_sprites_are_found_on_a_picture():
    recipe = replace(GAME, face="bare", backdrop="real_photograph")
    assert sum(found_first(recipe, seed, left=0.2) for seed in range(4)) >= 3


def test_a_board_comes_before_a_small_copy_of_it():
    scene = draw_scene(replace(GAME, pitch=60, left=0.5))
    small = cv2.resize(scene.frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    frame = np.hstack([scene.frame, np.pad(small, [(0, len(scene.frame) - len(small)), (0, 0), (0, 0)])])
    assert fits(propose_known(frame, pictures_of(GAME, 0), PITCH)[0], scene)


def test_another_game_gives_nothing():
    assert propose_known(draw_scene(replace(GAME, art="characters")).frame, pictures_of(GAME, 0), PITCH) == []


def test_a_blank_picture_is_never_sighted_and_does_no_harm():
    scene, blank = draw_scene(GAME), np.full((7, 5, 3), 200, np.uint8)
    assert propose_known(scene.frame, [], PITCH) == propose_known(scene.frame, [blank], PITCH) == []
    assert fits(propose_known(scene.frame, [blank, *pictures_of(GAME, 0)], PITCH)[0], scene)


@pytest.mark.parametrize("size", [(1, 1), (23, 500), (44, 44), (300, 400)])
def test_noise_of_any_size_gives_nothing(size):
    frame = np.random.default_rng(0).integers(256, size=(*size, 3), dtype=np.uint8)
    assert propose_known(frame, pictures_of(GAME, 0), PITCH) == []
