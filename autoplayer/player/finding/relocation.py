"""Finding a game in progress again after its window has moved or changed size."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from autoplayer.game.board import Board, Cell
from autoplayer.player.changes import likeliest
from autoplayer.player.evidence import cells_of, of_own_picture, tile_count
from autoplayer.player.finding.capture import BoardCapture
from autoplayer.player.finding.finder import BOARDS_IN_SIGHT, Finder, Sighting
from autoplayer.player.knowledge import Knowledge
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.reading import Reading

_MOST_HIDDEN_SHARE = 0.25
_SAME_SIZE = 0.01


def find_again(finder: Finder, first: Sighting, capture: BoardCapture, known: Knowledge) -> BoardCapture | None:
    """A capture of a place where the game's tiles lie as the belief can explain."""
    belief = known.belief

    def with_own_pack() -> Iterator[Sighting]:
        yield from finder.sightings(first.pack)  # The last few tiles are too few to show a lattice by themselves.

    for sighting in chain(finder.sightings(most=BOARDS_IN_SIGHT), with_own_pack()):
        resized = not math.isclose(sighting.reading.lattice.pitch_x, capture.lattice.pitch_x, rel_tol=_SAME_SIZE)
        for lattice in _placements(sighting.reading, (belief.expected, belief.board)):
            moved = capture.moved_to(sighting.shot, lattice)
            view = moved.look_in(sighting.shot)
            situation = belief.situation(view, math.inf, known.profile, known.rules)
            best = likeliest(situation, dimmed_too=resized)
            if best and best.cost < 2 + _MOST_HIDDEN_SHARE * tile_count(best.board) and not best.board.cleared:
                if resized:
                    moved.relearn(
                        view, best.board, cells_of(situation.touched | ~of_own_picture(view.fits, best.board))
                    )
                return moved
    return None


def _placements(reading: Reading, boards: Sequence[Board]) -> Iterator[Lattice]:
    """Where the whole board may lie. A read sees only the tiles, but the rules depend on the true bounds."""
    if reading.board.cleared:
        return
    seen = _corners(reading.board)
    origins = {
        Cell(there.row - here.row, there.col - here.col): None
        for board in boards
        if not board.cleared
        for there, here in zip(seen, _corners(board), strict=True)
    }
    for origin in origins:
        yield replace(reading.lattice, first=reading.lattice.centre(origin), rows=boards[0].rows, cols=boards[0].cols)


def _corners(board: Board) -> tuple[Cell, Cell]:
    rows, cols = zip(*(cell for cell in board.cells() if board[cell]), strict=True)
    return Cell(min(rows), min(cols)), Cell(max(rows), max(cols))
