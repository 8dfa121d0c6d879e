"""What looks like a board and is not a game gets few clicks, and harmless ones."""

from itertools import pairwise

import cv2
import numpy as np
import pytest

from autoplayer.devices import Shot, Window
from autoplayer.geometry import Region
from autoplayer.player.events import Said
from autoplayer.player.options import Options
from autoplayer.player.session import Session
from tests.support.filtered import Filtered
from tests.support.games import assert_won, play, screenshot, small_game, true_lattice

pytestmark = pytest.mark.usefixtures("without_ocr")


class Page:
    """A still picture of a deal, on which a click marks, selects, deletes or opens."""

    def __init__(self, click_does, **settings):
        source = small_game(**settings)
        self._picture, self._lattice = screenshot(source), true_lattice(source)
        self._click_does, self._clicked = click_does, set()
        self.presses = []

    def press(self, point, now, secondary):
        cell = self._lattice.cell_at(point)
        self.presses.append((cell, now, secondary))
        self._clicked = {cell} if self._click_does == "select" else self._clicked ^ {cell}

    def draw(self):
        frame = self._picture.copy()
        for cell in self._clicked:
            x, y = map(int, self._lattice.centre(cell))
            if self._click_does == "open":
                frame[60:-60, 60:-60] = 30
            elif self._click_does == "delete":
                frame[y - 20 : y + 20, x - 20 : x + 20] = 255
            elif self._click_does == "replace":
                frame[y - 20 : y + 20, x - 20 : x + 20] = np.indices((40, 40)).sum(axis=0)[..., None] // 8 % 2 * 255
            else:
                cv2.rectangle(frame, (x - 17, y - 17), (x + 17, y + 17), (230, 110, 30), 3)
        return frame


class Covering(Filtered):
    """The page takes the game's place once `shows` holds."""

    def __init__(self, desktop, page, shows=lambda _: True):
        super().__init__(desktop)
        self._page, self.page_shows = page, lambda: shows(desktop)

    def repaint(self, frame):
        return self._page.draw() if self.page_shows() else frame

    def press(self, *, secondary=False):
        if self.page_shows():
            self._page.press(self.position(), self.now(), secondary)
        else:
            self._desktop.press(secondary=secondary)


class Beside(Filtered):
    """The page is on a monitor of its own, to the left of the game's."""

    def __init__(self, desktop, page):
        super().__init__(desktop)
        self._page, self._point = page, desktop.position()

    def areas(self):
        return [Region(-720, 0, 720, 540), *self._desktop.areas()]

    def grab(self, area):
        if area.x >= 0:
            return self._desktop.grab(area)
        self.sleep(0.002)
        return Shot(self._page.draw()[area.y : area.bottom, area.x + 720 : area.right + 720], area)

    def position(self):
        return self._point

    def move(self, point):
        self._point = point
        self._desktop.move(point._replace(x=max(point.x, 1)))

    def press(self, *, secondary=False):
        if self._point.x < 0:
            self._page.press(self._point._replace(x=self._point.x + 720), self.now(), secondary)
        else:
            self._desktop.press(secondary=secondary)


@pytest.mark.parametrize(
    ("click_does", "most"), [("mark", 6), ("select", 6), ("delete", 1), ("open", 1), ("replace", 2)]
)
def test_a_page_gets_few_presses_and_is_named(click_does, most):
    page = Page(click_does, seed=1)
    desktop = Covering(small_game(), page)
    result = Session(
        desktop, desktop, desktop, Options(), windows=lambda: [Window(1, "Photos", desktop.areas()[0])]
    ).run()
    assert (result.outcome, result.pairs) == ("stuck", 0)
    assert "'Photos' may not be the game" in result.reason
    assert 0 < len(page.presses) <= most
    assert not any(secondary for _, _, secondary in page.presses)
    assert all(first[0] != second[0] or second[1] - first[1] > 0.5 for first, second in pairwise(page.presses))


@pytest.mark.parametrize("after_pairs", [5, 23])
def test_a_page_behind_a_game_that_was_closed_gets_no_press(after_pairs):
    page = Page("mark", theme="ivory", cols=12)
    desktop = Covering(small_game(), page, lambda game: game.pairs >= after_pairs)
    assert play(desktop).outcome == "stuck"
    assert page.presses == []


@pytest.mark.parametrize("window", [(2, "Level 1"), (1, "Photos")], ids=["another window", "another tab"])
def test_a_page_that_shows_after_a_win_gets_no_press(window):
    page = Page("mark", theme="ivory", cols=12)
    desktop = Covering(small_game(), page, lambda game: game.game.button is not None)
    options = Options(games=None, wait_seconds=2)

    def windows():
        return [Window(*(window if desktop.page_shows() else (1, "Level 1")), desktop.areas()[0])]

    result = Session(desktop, desktop, desktop, options, windows=windows).run()
    assert (result.games, page.presses) == (1, [])


def test_the_game_beside_a_page_is_tried_next(short_game):
    page, events = Page("mark", theme="ivory", cols=12), []
    desktop = Beside(short_game(), page)
    assert_won(desktop, play(desktop, events.append))
    assert 0 < len(page.presses) <= 6
    assert any("Trying another board" in event.text for event in events if isinstance(event, Said))
