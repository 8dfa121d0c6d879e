"""Simple proofs that a board is lost, in words. On these boards two tiles match only when their kinds are equal."""

from collections import Counter
from collections.abc import Mapping

from autoplayer.game.board import OBSTACLE, Board, Cell

NO_PAIR = "no pair is free"
NO_ORDER = "every order of play gets stuck"


def simple_loss(board: Board, *, lane: bool) -> str | None:
    tiles = board.tiles()
    if odd := _odd_tile(tiles):
        cell, count = odd
        return f"the kind of {_named(cell)} has an odd count ({count})"
    if any(OBSTACLE in row for row in board.grid):
        for room in _rooms(board, lane):
            if odd := _odd_tile({cell: tiles[cell] for cell in sorted(room) if cell in tiles}):
                cell, count = odd
                company = "no twin" if count == 1 else f"an odd count of its kind ({count})"
                return f"obstacles wall in {_named(cell)} with {company}"
    return None


def never_freed(cells: list[Cell]) -> str:
    if len(cells) == 1:
        return f"{_named(cells[0])} can never reach a twin"
    return f"{len(cells)} tiles can never be freed, such as {_named(cells[0])}"


def _named(cell: Cell) -> str:
    return f"the tile at {cell.row},{cell.col}"


def _odd_tile(tiles: Mapping[Cell, int]) -> tuple[Cell, int] | None:
    counts = Counter(tiles.values())
    return next(((cell, counts[kind]) for cell, kind in tiles.items() if counts[kind] % 2), None)


def _rooms(board: Board, lane: bool) -> list[list[Cell]]:
    """The parts into which obstacles cut the board, smallest first. No link and no shift leads out of one."""
    unvisited = {(row, col) for row in range(-lane, board.rows + lane) for col in range(-lane, board.cols + lane)}
    unvisited -= {cell for cell in board.cells() if board[cell] == OBSTACLE}
    rooms = []
    while unvisited:
        room = [unvisited.pop()]
        for row, col in room:
            beside = unvisited.intersection(((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)))
            unvisited -= beside
            room.extend(beside)
        rooms.append([Cell(*cell) for cell in room])
    return sorted(rooms, key=len)
