import pytest

from autoplayer.vision.discover.echoes import find_echoes
from autoplayer.vision.discover.pitch import find_pitches
from tests.support.scenes.boards import random_scene


def test_echoes_of_whole_pictures_give_the_pitch_of_a_small_board_among_text():
    scene = random_scene(1001)
    pitch, _ = next(find_pitches(find_echoes(scene.frame, 2).of_whole_pictures()))
    assert (2 * pitch).tolist() == pytest.approx([scene.lattice.pitch_x, scene.lattice.pitch_y], abs=0.3)
