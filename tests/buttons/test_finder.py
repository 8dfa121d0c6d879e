import numpy as np

from autoplayer.buttons.finder import ButtonFinder
from autoplayer.buttons.reading import Button
from autoplayer.buttons.words import load_words
from autoplayer.game.button import ButtonRole
from autoplayer.geometry import Point


def test_a_remembered_button_is_not_named_for_the_level_that_it_first_led_to():
    finder = ButtonFinder(None, load_words, ())
    finder.remember(
        Button(ButtonRole.NEXT, "Play level 2", Point(9, 9), np.zeros((9, 9, 3), np.uint8), permanent=False)
    )
    assert [each.name for each in finder.remembered] == ["Play level ..."]
