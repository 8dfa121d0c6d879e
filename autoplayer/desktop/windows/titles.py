"""Picking a window by part of its title, and staying with it.

Titles are printed through repr, since any web page can put a terminal's escape codes in one.
"""

import sys
import unicodedata

from autoplayer.devices import Window
from autoplayer.errors import BadInput
from autoplayer.language import _


class Follower:
    """Finds the window once, and then knows it by its handle: titles change, and dialogs borrow them."""

    def __init__(self, wanted: str) -> None:
        self._wanted = wanted
        self._handle: int | None = None

    def find(self, windows: list[Window]) -> Window | None:
        known = next((window for window in windows if window.handle == self._handle), None)
        window = known or self._choose(windows)
        if window and window.area and not window.owner:
            self._handle = window.handle
        return window

    def describe(self, windows: list[Window]) -> str:
        if window := self.find(windows):
            if window.area:
                return _("in the window {title}").format(title=repr(window.title))
            return _("in the window {title}, which is minimised or on another workspace").format(
                title=repr(window.title)
            )
        titles = ", ".join(dict.fromkeys(repr(window.title) for window in windows if not _echoes_us(window.title)))
        if not titles:
            return _("in a window with {wanted} in its title (no window is open)").format(wanted=repr(self._wanted))
        return _("in a window with {wanted} in its title (the open windows are {titles})").format(
            wanted=repr(self._wanted), titles=titles
        )

    def _choose(self, windows: list[Window]) -> Window | None:
        wanted = _folded(self._wanted)
        matches = [window for window in windows if wanted in _folded(window.title) and not _echoes_us(window.title)]
        matches = [window for window in matches if window.area] or matches
        matches = [window for window in matches if not window.owner] or matches
        matches = [window for window in matches if _folded(window.title) == wanted] or matches
        if len(matches) > 1 and matches[0].area:
            places = (_("{title} at {area}").format(title=repr(each.title), area=each.area) for each in matches)
            raise BadInput(
                _(
                    "{count} windows have {wanted} in their title: {places};"
                    " give more of the title, or one of these places as --region"
                ).format(count=len(matches), wanted=repr(self._wanted), places=_(", ").join(places))
            )
        return matches[0] if matches else None


def _folded(text: str) -> str:
    """Without the differences of case, width, composition and spacing, or the marks that do not show."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return " ".join("".join(letter for letter in folded if unicodedata.category(letter) != "Cf").split())


def _echoes_us(title: str) -> bool:
    """Whether this is a terminal that shows our command line, and so the very words that we look for."""
    options = (word.partition("=")[0] for word in sys.argv[1:] if word.startswith("--") and word != "--")
    return any(option in title for option in options)
