import cv2
import numpy as np
import pytest

from autoplayer.buttons.matching import find_picture, is_findable
from autoplayer.buttons.shapes import button_at
from autoplayer.geometry import Pixel
from autoplayer.practice.layout import Button
from tests.support.games import button_picture, screenshot, small_game
from tests.support.practice import play_until


@pytest.fixture(scope="module")
def end_screen():
    """The frame, the picture of its button, and that button's centre."""
    desktop = small_game(levels=2)
    play_until(desktop)
    x, y = desktop.game.layout.button(Button.NEXT).centre
    return screenshot(desktop), button_picture(Button.NEXT), (desktop.window.x + x, desktop.window.y + y)


@pytest.mark.parametrize("scale", [0.5, 0.67, 0.98, 1, 1.02, 1.25, 1.6, 2])
def test_a_button_is_found_from_half_to_double_size(end_screen, scale):
    frame, picture, (x, y) = end_screen
    scaled = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    assert find_picture(scaled, picture).centre == pytest.approx((x * scale, y * scale), abs=3)


def test_a_greyed_button_or_one_with_other_words_is_not_it(end_screen):
    frame, picture, _ = end_screen
    assert find_picture(frame // 2, picture) is None
    assert find_picture(frame, button_picture("Install")) is None
    assert find_picture(screenshot(small_game()), picture) is None
    assert find_picture(picture[:5], picture) is None


def test_a_picture_of_one_colour_cannot_be_found():
    assert not is_findable(np.full((30, 60, 3), 200, np.uint8))


def test_the_button_around_a_point_is_cut_out_whole(end_screen):
    frame, _, (x, y) = end_screen
    box = button_at(frame, Pixel(x - 40, y + 5), 1)
    assert (*box.centre, box.width, box.height) == pytest.approx((x, y, 124, 36), abs=4)
