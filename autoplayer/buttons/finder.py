"""Looking for buttons on the screen, with as little reading as will do."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from autoplayer.buttons.choosing import ROLES, Need
from autoplayer.buttons.matching import find_picture
from autoplayer.buttons.ocr import read_lines
from autoplayer.buttons.reading import Button, Page, find_known, read_page
from autoplayer.buttons.words import Words
from autoplayer.devices import Frame, Screen, Shot
from autoplayer.game.button import ButtonRole
from autoplayer.geometry import Region
from autoplayer.vision.pack import KnownButton
from autoplayer.vision.pack.model import named_picture

_CHANGED_LEVELS = 24
_A_LETTER_PIXELS, _A_SPARK_PIXELS = 40, 1500
_MOST_REMEMBERED = 8
_PAGES_KEPT = 4
_LABEL_MARGINS = (32, 32)


class ButtonFinder:
    def __init__(self, screen: Screen, words: Callable[[], Words], given: Sequence[KnownButton]) -> None:
        self.given = list(given)
        """By the user or the pack."""
        self.remembered: list[KnownButton] = []
        self.in_play: Frame | None = None
        """The game's area while it was played."""
        self._screen, self._words = screen, words
        self._pages: list[Page] = []
        self._may_shuffle: dict[KnownButton, bool] = {}
        self._searched: Frame | None = None
        self._absent: set[KnownButton] = set()

    def buttons(self, shot: Shot, need: Need, *, read: bool, thoroughly: bool) -> list[Button]:
        """A known button for the next level spares us to `read` the words, unless we look `thoroughly`."""
        wanted = (each for each in (*self.given, *self.remembered) if each.role in (None, *ROLES[need]))
        found = [self._with_role(button) for each in wanted if (button := self._find(shot, each))]
        if not read or (not thoroughly and any(_leads_on(button, need) for button in found)):
            return found
        page = self.page(shot)
        return [*map(page.with_topics, found), *page.buttons]

    def page(self, shot: Shot) -> Page:
        page = next((each for each in self._pages if is_same(each.shot, shot, _A_LETTER_PIXELS)), None)
        if page is None:
            page = read_page(shot, self._words(), self.in_play)
            self._pages = [page, *self._pages[: _PAGES_KEPT - 1]]
        return page

    def is_still_there(self, button: Button, within: Region, scale: float) -> bool:
        height, width = (round(side / scale) for side in button.picture.shape[:2])
        around = Region(*button.point, 1, 1).grown(3 * width // 4, height).overlap(within) or within
        return find_picture(self._screen.grab(around).frame, button.picture) is not None

    def remember(self, button: Button) -> None:
        """A button that worked. An OK may stand in any dialog and a shuffle may run out, so they are not kept."""
        if (
            button.known is None
            and button.role in (ButtonRole.NEXT, ButtonRole.START, ButtonRole.RETRY)
            and button.has_face
        ):
            name = re.sub(r"\d+", "...", button.label)  # The picture of "Level 2" finds "Level 3" too.
            known = KnownButton(button.role, name, named_picture("button", button.picture))
            self.remembered = [known, *self.remembered[: _MOST_REMEMBERED - 1]]

    def _find(self, shot: Shot, known: KnownButton) -> Button | None:
        """A search in vain tries every size, so it is not repeated while the screen stands still."""
        if self._searched is None or not np.array_equal(self._searched, shot.frame):
            self._searched, self._absent = shot.frame, set()
        button = None if known in self._absent else find_known(shot, known, self.in_play)
        if button is None:
            self._absent.add(known)
        return button

    def _with_role(self, button: Button) -> Button:
        """A picture with no role that also shows during play is read once: a shuffle must wait for a dead end."""
        if button.role or not (button.permanent and button.known):
            return button
        if button.known not in self._may_shuffle:
            padded = np.pad(button.picture, (_LABEL_MARGINS, _LABEL_MARGINS, (0, 0)), "edge")
            roles = {self._words().role_of(line.text) for line in read_lines(padded)}
            self._may_shuffle[button.known] = ButtonRole.SHUFFLE in roles
        return replace(button, role=ButtonRole.SHUFFLE) if self._may_shuffle[button.known] else button


def _leads_on(button: Button, need: Need) -> bool:
    return need is Need.NEXT_BOARD and button.role is ButtonRole.NEXT and not button.permanent


def is_same(first: Shot, second: Shot, but_for_pixels: int = _A_SPARK_PIXELS) -> bool:
    if first.area != second.area or first.frame.shape != second.frame.shape:
        return False
    changed = cv2.cvtColor(cv2.absdiff(first.frame, second.frame), cv2.COLOR_BGR2GRAY) > _CHANGED_LEVELS
    return bool(changed.sum() < but_for_pixels * first.scale**2)
