"""Which of the boards in sight a run may play: any at first, and from then on only those of the same game."""

import numpy as np

from autoplayer.devices import Screen
from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, Board
from autoplayer.geometry import Point, Region
from autoplayer.player.finding.capture import BoardCapture
from autoplayer.player.finding.finder import BOARDS_IN_SIGHT, Finder, Opening, Sighting
from autoplayer.player.finding.game_area import GameArea, Windows, window_at
from autoplayer.player.finding.identity import Identity
from autoplayer.player.finding.relocation import find_again
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.learning.groups import as_pictures
from autoplayer.player.options import Chosen, Options
from autoplayer.vision.tracker import Tracker

_ROUNDING_POINTS = 1


class Scout:
    def __init__(self, screen: Screen, options: Options, windows: Windows) -> None:
        self._finder, self._screen, self._windows = Finder(screen, options), screen, windows
        self._chosen = options.chosen
        self._finder.game_is_known = options.chosen is not None
        self._chosen_game: Identity | None = None
        self._game: Identity | None = None
        self._rejected: list[Region] = []
        self._stranger: Board | None = None

    @property
    def misfit(self) -> BadInput | None:
        return self._finder.misfit

    @property
    def title(self) -> str | None:
        return self._game.window.title if self._game and self._game.window else None

    def adopt(self, opening: Opening) -> None:
        window = window_at(self._windows, opening.sighting.centre)
        self._game = Identity(self._windows, window, opening.capture.labeller, opening.sighting)
        self._stranger, self._finder.game_is_known = None, True

    def area_at(self, board: Region) -> GameArea:
        centre = Point(*map(int, board.centre))
        return GameArea(self._screen, self._windows, window_at(self._windows, centre), board)

    def knows(self, sighting: Sighting) -> bool:
        """By its cells or by its tiles."""
        return self._game is not None and (self._game.has_place_of(sighting) or self._game.has_tiles_of(sighting))

    def knows_tiles(self, sighting: Sighting) -> bool:
        return self._game is not None and self._game.has_tiles_of(sighting)

    def candidates(self) -> list[Sighting]:
        """For the first board or the next level, the sure reads first. A level may bring new tiles."""
        game = self._game
        if game:
            in_window = filter(game.may_own, self._sightings())
            sightings = [each for each in in_window if game.may_deal(each) or game.has_tiles_of(each)]
        elif self._chosen:
            sightings = self._of_the_chosen_game(self._chosen)
        else:
            sightings = list(self._finder.sightings())
        return sorted(sightings, key=lambda each: not each.reading.confident)

    def another(self, rejected: Sighting) -> Sighting | None:
        """The best board in sight that has not been tried. None if the user picked the one that was."""
        if self._chosen:
            return None
        self._rejected.append(rejected.area)
        self._finder.game_is_known = False
        return next((each for each in self._sightings() if each.playable), None)

    def look_again(self, capture: BoardCapture, known: Knowledge) -> BoardCapture | Sighting | None:
        """The board in another place, or a fresh read that is to replace ours. None if there is no news."""
        game, belief = self._game, known.belief
        assert game  # A board in play was adopted.
        moved = None if belief.is_settled else find_again(self._finder, game.first, capture, known)
        if moved and np.abs(np.subtract(moved.area, capture.area)).max() > _ROUNDING_POINTS:
            return moved
        before, self._stranger = self._stranger, None
        for sighting in filter(game.may_own, self._sightings()):
            if _tells_more(sighting, capture, known) and self.knows(sighting):
                self._stranger = sighting.reading.board
                return sighting if belief.is_settled or self._stranger == before else None
        return None

    def _of_the_chosen_game(self, chosen: Chosen) -> list[Sighting]:
        """It may have gone on to another level since it was picked. Only a window can vouch for new tiles."""
        game = self._chosen_game = self._chosen_game or _identity_of(chosen, self._windows)
        in_place = (each for each in self._sightings() if each.area.overlap(chosen.area))
        return [each for each in in_place if game.has_tiles_of(each) or (chosen.window and game.may_deal(each))]

    def _sightings(self) -> list[Sighting]:
        sightings = self._finder.sightings(most=BOARDS_IN_SIGHT)
        return [each for each in sightings if not any(map(each.area.overlap, self._rejected))]


def _identity_of(chosen: Chosen, windows: Windows) -> Identity:
    seen = Sighting(chosen.shot, chosen.reading)
    tracker = Tracker.learn(chosen.shot.frame, chosen.reading.lattice, seen.board, chosen.reading.doubtful)
    return Identity(windows, chosen.window, tracker.labeller, seen)


def _tells_more(sighting: Sighting, capture: BoardCapture, known: Knowledge) -> bool:
    """A read that has lost tiles may have lost them to a window, and one that matches ours is no news."""
    belief, fresh = known.belief, sighting.reading.board
    if belief.is_settled:  # A read can take a shadow for a tile, but we saw these cells being cleared.
        bare = {cell for cell in known.dealt.tiles() if belief.view.kinds[cell] == EMPTY}
        just_cleared = {cell for pair in belief.recent for cell in pair.move}  # Their ground may not be known yet.
        cleared = {cell for cell in bare | just_cleared if belief.expected[cell] == EMPTY}
        fresh = fresh.without(cell for cell in fresh.tiles() if capture.cell_at(sighting.point(cell)) in cleared)
    if belief.is_settled and known.taken:  # The rest of a deal has twins on our board. A toolbar has none.
        tiles = fresh.tiles()
        ours = {kind for cell, kind in tiles.items() if known.dealt.holds(capture.cell_at(sighting.point(cell)))}
        fresh = fresh.without(cell for cell, kind in tiles.items() if kind not in ours)
    more = int(np.count_nonzero(fresh.grid) - np.count_nonzero(belief.expected.grid))
    if not sighting.reading.confident:
        return sighting.playable and more > 2
    more_kinds = len(fresh.counts()) > len(as_pictures(belief.expected).counts()) + 2  # A highlight may add one.
    return more > 0 or (more == 0 and (more_kinds or not belief.is_settled))
