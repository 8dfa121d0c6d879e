"""Telling the game that a run belongs to from whatever else may show a board."""

import re
from dataclasses import dataclass

from autoplayer.devices import Window
from autoplayer.game.board import EMPTY
from autoplayer.player.evidence import pictures
from autoplayer.player.finding.finder import Sighting
from autoplayer.player.finding.game_area import Windows, window_at
from autoplayer.vision.labeller import Labeller
from autoplayer.vision.tracker import Tracker

_KNOWN_SHARE = 0.3
_DIMMED_SHARE = 0.75
_LEAST_DEALT_SHARE, _LEAST_TILE_SHARE = 0.3, 0.4


@dataclass(frozen=True, eq=False)
class Identity:
    windows: Windows
    window: Window | None
    labeller: Labeller
    first: Sighting

    def may_own(self, sighting: Sighting) -> bool:
        """Whether the board is in the game's window, and awake: a dimmed one is a paused game."""
        window = window_at(self.windows, sighting.centre)
        if self.window and (window is None or window.handle != self.window.handle):
            return False
        faded = sighting.contrast < _DIMMED_SHARE * self.first.contrast
        dark = sighting.brightness < _DIMMED_SHARE * self.first.brightness
        return not (faded and (dark or self.has_tiles_of(sighting)))

    def may_deal(self, sighting: Sighting) -> bool:
        """Whether this could be a new level with new tiles. The repeated letters of an end screen are few and small."""
        board, lattice = sighting.reading.board, sighting.reading.lattice
        filled = len(board.tiles()) >= _LEAST_DEALT_SHARE * board.rows * board.cols
        sized = lattice.pitch_x >= _LEAST_TILE_SHARE * self.first.reading.lattice.pitch_x
        return filled and sized and self._has_title_of(sighting)

    def _has_title_of(self, sighting: Sighting) -> bool:
        """A title may count the level or the score."""
        windows = self.window, window_at(self.windows, sighting.centre)
        return len({window and re.sub(r"\d+", "", window.title) for window in windows}) == 1

    def has_tiles_of(self, sighting: Sighting) -> bool:
        view = Tracker(sighting.reading.lattice, self.labeller).look(sighting.shot.frame)
        kinds = view.kinds[pictures(sighting.reading.board) > EMPTY]
        return bool((kinds > EMPTY).mean() >= _KNOWN_SHARE)

    def has_place_of(self, sighting: Sighting) -> bool:
        """Pictures in the same cells, as when a game deals anew. We may have seen only a part of the last deal."""
        ours, new = self.first.reading.lattice, sighting.reading.lattice
        same_cells = sighting.shot.area == self.first.shot.area and abs(new.pitch_x - ours.pitch_x) < 1
        return same_cells and new.holds(ours)
