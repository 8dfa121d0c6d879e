"""Finding a game in progress again after its window has moved or changed size."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from autoplayer.game.board import Board, Cell
from autoplayer.player.account import Accountant
from autoplayer.player.eye import Eye
from autoplayer.player.finder import Finder, Sighting
from autoplayer.player.ledger import tile_count
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.reading import Reading

_MOST_HIDDEN_SHARE = 0.25


def find_again(finder: Finder, first: Sighting, eye: Eye, accountant: Accountant, *, fewer_allowed: bool) -> Eye | None:
    """An eye on a place where the game's tiles lie as the accountant can explain."""

    def with_own_pack() -> Iterator[Sighting]:
        yield from finder.sightings(first.pack)  # The last few tiles are too few to show a lattice by themselves.

    for sighting in chain(finder.sightings(), with_own_pack()):
        for lattice in _placements(sighting.reading, accountant.boards):
            moved = eye.moved_to(sighting.shot, lattice)
            view = moved.look_in(sighting.shot)
            account = accountant.expected(view) or accountant.rearranged(view, fewer_allowed=fewer_allowed)
            if account and len(account.hidden) < _MOST_HIDDEN_SHARE * tile_count(account.board):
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
