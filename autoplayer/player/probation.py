"""Until a pair has gone as a game takes one, what looks like a board may be a gallery or a list of files."""

from dataclasses import dataclass

import numpy as np

from autoplayer.game.board import EMPTY, Cell
from autoplayer.language import _, ngettext
from autoplayer.player.belief import Belief
from autoplayer.player.endings import Cause, NotTheGame
from autoplayer.player.learning.groups import picture_of
from autoplayer.vision.cells import SIZE
from autoplayer.vision.tracker import View

MOST_PRESSES = 6
WATCH_SECONDS = 0.25
"""After the first click of a pair: a thing that it deleted may take so long to fade."""
DOUBLE_CLICK_SECONDS = 0.6

_OPENED_SECONDS = 1.0
_FLAT_SHARE = 0.12
_MIDDLE = slice(SIZE // 5, -SIZE // 5)


@dataclass
class Probation:
    passed: bool = False
    presses: int = 0
    reacted: bool = False
    """A click has changed something."""

    def check(self, belief: Belief, unsettled_seconds: float) -> None:
        """Raise NotTheGame if a single click has done what none does in a game."""
        if self.passed or not self.presses:
            return
        if belief.pairs:
            pair = belief.pairs[0]
            if belief.best and belief.best.board != belief.board and pair.went_singly(belief.view):
                raise NotTheGame(_("each click removed a tile by itself"), harmless=False)
        elif belief.selection.unlit and unsettled_seconds > _OPENED_SECONDS:
            raise NotTheGame(_("a single click opened or moved something"), harmless=False)
        elif belief.seen_at - belief.selection.clicked_at >= WATCH_SECONDS:
            for cell, before in belief.selection.unlit.items():
                if before and _is_removed(belief, cell, before):
                    raise NotTheGame(_("a single click removed a tile"), harmless=False)

    def verdict(self) -> NotTheGame:
        if self.reacted:
            evidence = ngettext("{count} click took no pair", "{count} clicks took no pair", self.presses)
            return NotTheGame(evidence.format(count=self.presses))
        return NotTheGame(_("the game does not react to clicks"), Cause.MACHINE)


def _is_removed(belief: Belief, cell: Cell, before: View) -> bool:
    view = belief.view
    if view.traces[cell][picture_of(belief.board[cell])]:
        return False
    return bool(view.kinds[cell] == EMPTY or _contrast(view, cell) + 1 < _FLAT_SHARE * _contrast(before, cell))


def _contrast(view: View, cell: Cell) -> float:
    return float(np.std(view.crops[cell][_MIDDLE, _MIDDLE], axis=(0, 1)).max())
