import numpy as np

from autoplayer.buttons import reading
from autoplayer.buttons.choosing import Need
from autoplayer.buttons.finder import ButtonFinder
from autoplayer.buttons.reading import Button
from autoplayer.buttons.words import load_words
from autoplayer.devices import Shot
from autoplayer.game.button import ButtonRole
from autoplayer.geometry import Point, Region
from autoplayer.vision.pack import KnownButton
from autoplayer.vision.pack.model import named_picture


def test_a_remembered_button_is_not_named_for_the_level_that_it_first_led_to():
    finder = ButtonFinder(None, load_words, ())
    finder.remember(
        Button(ButtonRole.NEXT, "Play level 2", Point(9, 9), np.zeros((9, 9, 3), np.uint8), permanent=False)
    )
    assert [each.name for each in finder.remembered] == ["Play level ..."]


def test_a_missing_button_is_looked_for_again_only_once_the_screen_changes(monkeypatch):
    searches, find_picture = [], reading.find_picture
    monkeypatch.setattr(reading, "find_picture", lambda *both: searches.append(1) or find_picture(*both))
    picture = np.random.default_rng(0).integers(0, 255, (20, 40, 3), np.uint8)
    finder = ButtonFinder(None, load_words, [KnownButton(ButtonRole.NEXT, "on", named_picture("button", picture))])
    blank, dialog = np.zeros((2, 100, 100, 3), np.uint8)
    dialog[30:50, 30:70] = picture
    shots = (Shot(frame, Region(0, 0, 100, 100)) for frame in (blank, blank.copy(), dialog))
    found = [len(finder.buttons(shot, Need.NEXT_BOARD, read=False, thoroughly=False)) for shot in shots]
    assert (found, len(searches)) == ([0, 0, 1], 2)
