"""Searching the screen for a board that is safe to play."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, tee

import numpy as np

from autoplayer.devices import Screen, Shot
from autoplayer.errors import BadInput
from autoplayer.game.board import Board, Cell
from autoplayer.game.rules import Rules
from autoplayer.geometry import Point, Region
from autoplayer.player.evidence import compare, tile_count
from autoplayer.player.finding.capture import BoardCapture
from autoplayer.player.learning.groups import MatchGroups, Partners
from autoplayer.player.learning.rule_beliefs import RuleBeliefs, oddities
from autoplayer.player.options import Options
from autoplayer.vision.cells import Cropper, Crops
from autoplayer.vision.deal import has_partners
from autoplayer.vision.pack import Pack, WrongPack
from autoplayer.vision.pack.learn import make_pack
from autoplayer.vision.reader import read_boards
from autoplayer.vision.reading import Reading
from autoplayer.vision.tracker import Tracker, View

BOARDS_IN_SIGHT = 3
"""No more are looked for in one area."""

_MOST_DOUBTFUL_SHARE = 0.12
_TWO_KINDS = 8  # One pair of look-alikes puts this many tiles in doubt, however small the board.
_EVEN_BY_NO_CHANCE = 10  # So many kinds all come out even in one of a thousand other grids.


@dataclass(frozen=True, eq=False)
class Sighting:
    shot: Shot
    reading: Reading

    @property
    def playable(self) -> bool:
        """Which tiles are twins can be left for the game to judge. Whether this is a board at all cannot."""
        reading = self.reading
        counts = reading.board.counts()
        tiles = counts.total()
        few = 0 < len(reading.doubtful) <= max(_MOST_DOUBTFUL_SHARE * tiles, min(_TWO_KINDS, tiles / 4))
        in_pairs = len(counts) >= _EVEN_BY_NO_CHANCE and not any(count % 2 for count in counts.values())
        pairs_off = (in_pairs and len(reading.doubtful) < tiles) or self.has_partners
        return not reading.board.cleared and (reading.confident or few or pairs_off)

    @property
    def has_partners(self) -> bool:
        """And nothing else is in doubt. Flowers and seasons can have such counts too, but they leave no doubt."""
        reading, counts = self.reading, self.reading.board.counts()
        only_odd = all(counts[reading.board[cell]] % 2 for cell in reading.doubtful)
        return has_partners(counts.values()) and only_odd and bool(reading.doubtful or reading.groups)

    @property
    def board(self) -> Board:
        """Without doubtful tiles beyond the sure ones: those may be buttons beside the board."""
        board, doubtful = self.reading.board, frozenset() if self.has_partners else self.reading.doubtful
        sure = [cell for cell in board.tiles() if cell not in doubtful]
        rows, cols = ([cell[axis] for cell in sure] for axis in (0, 1))
        outside = [c for c in doubtful if not (min(rows) <= c.row <= max(rows) and min(cols) <= c.col <= max(cols))]
        return board.without(outside)

    @property
    def centre(self) -> Point:
        return self.point(Cell(self.reading.board.rows // 2, self.reading.board.cols // 2))

    @property
    def area(self) -> Region:
        first, last = self.point(Cell(0, 0)), self.point(Cell(self.reading.board.rows, self.reading.board.cols))
        return Region(*first, last.x - first.x, last.y - first.y)

    def point(self, cell: Cell) -> Point:
        return self.shot.to_point(self.reading.lattice.centre(cell))

    @cached_property
    def _crops(self) -> Crops:
        return Cropper(self.shot.frame, self.reading.lattice).cut(np.array(list(self.reading.board.tiles())))

    @cached_property
    def contrast(self) -> float:
        return float(np.median(self._crops.std(axis=(1, 2)).mean(axis=1)))

    @cached_property
    def brightness(self) -> float:
        """Of the brightest parts of most tiles."""
        return float(np.median(np.quantile(self._crops, 0.98, axis=(1, 2, 3))))

    @cached_property
    def pack(self) -> Pack:
        return make_pack(self.shot.frame, self.reading)

    def open(self, screen: Screen) -> "Opening":
        """A doubtful tile that does not look like its supposed twins gets a kind of its own, for play to sort."""
        frame, reading, board = self.shot.frame, self.reading, self.board
        tracker = Tracker.learn(frame, reading.lattice, board, reading.doubtful)
        view = tracker.look(frame)
        if unlike := [cell for cell, kind in board.tiles().items() if not view.shows(cell, kind)]:
            board = board.with_cells({cell: kind for kind, cell in enumerate(unlike, tracker.labeller.slots)})
            tracker = Tracker.learn(frame, reading.lattice, board, reading.doubtful)
        capture = BoardCapture(screen, self.shot, reading.lattice, tracker.labeller)
        capture.learn_ground(view, board)
        return Opening(self, capture, board, capture.look())


@dataclass(frozen=True, eq=False)
class Opening:
    """All that the play of a board starts from."""

    sighting: Sighting
    capture: BoardCapture
    board: Board
    view: View

    def rule_beliefs(self, likely: Rules, options: Options, say: Callable[[str], None]) -> RuleBeliefs:
        return RuleBeliefs(likely, self.groups(), self._obstacle_suspects(), options, say)

    def groups(self) -> MatchGroups:
        dealt, likeness = self.board.counts(), self.capture.labeller.likeness
        members = (tuple(kind for kind in group if kind in dealt) for group in self.sighting.reading.groups)
        groups = tuple(group for group in members if len(group) > 1)
        return Partners(dealt, groups, likeness) if self.sighting.has_partners else MatchGroups(groups, likeness)

    def _obstacle_suspects(self) -> list[int]:
        """Kinds whose colour or count is out of line. Pictures that show once each and pair off are a group."""
        counts, odd = self.board.counts(), [] if self.sighting.has_partners else oddities(self.board)
        singles = [kind for kind in odd if counts[kind] == 1]
        by_count = odd if len(singles) % 2 else [kind for kind in odd if kind not in singles]
        return list(dict.fromkeys([*self.capture.labeller.standing_out(), *by_count]))

    def still_shows(self) -> bool:
        wrong, hidden = compare(self.capture.look(), self.board)
        return not wrong.any() and bool(hidden.sum() <= _MOST_DOUBTFUL_SHARE * tile_count(self.board))


class Finder:
    def __init__(self, screen: Screen, options: Options) -> None:
        self._screen, self._options = screen, options
        self._previous: dict[tuple[Region, Pack | None], tuple[Shot, Iterator[Reading]]] = {}
        self._own_pack: Pack | None = None
        self.game_is_known = False
        self.misfit: BadInput | None = None
        """Why the user's pack or size did not suit an area. Another area, or a later look, may do."""

    def sightings(self, pack: Pack | None = None, *, most: int = 1) -> Iterator[Sighting]:
        """The best boards that each area of the screen shows now, read with this pack or else the user's."""
        areas = self._screen.areas()
        self._own_pack = pack or self._own_pack
        current = {(area, each) for area in areas for each in (None, self._own_pack)}
        self._previous = {key: read for key, read in self._previous.items() if key in current}
        for area in areas:
            shot = self._screen.grab(area)
            old_shot, readings = self._previous.get((area, pack), (None, iter(())))
            if old_shot is None or not np.array_equal(old_shot.frame, shot.frame):
                readings = self._read(shot, pack)
            kept, readings = tee(readings)
            self._previous[area, pack] = shot, kept
            yield from (Sighting(shot, reading) for reading in islice(readings, most))

    def _read(self, shot: Shot, pack: Pack | None) -> Iterator[Reading]:
        options = self._options
        try:
            yield from read_boards(shot.frame, pack=pack or options.pack, rows=options.rows, cols=options.cols)
        except BadInput as error:
            if isinstance(error, WrongPack) and options.auto and self.game_is_known and not pack:
                # A level may bring new tiles.
                yield from read_boards(shot.frame)
            elif not pack:
                self.misfit = error
