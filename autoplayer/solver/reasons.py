"""Simple proofs that a board is lost, in words. On these boards two tiles match only when their kinds are equal."""

from collections import Counter
from collections.abc import Mapping

from autoplayer.game.board import OBSTACLE, Board, Cell
from autoplayer.language import _, marked

NO_PAIR = marked("no pair is free")
NO_ORDER = marked("every order of play gets stuck")
OUT_OF_TIME = marked("the budget ran out")


def simple_loss(board: Board, *, lane: bool) -> str | None:
    tiles = board.tiles()
    if odd := _odd_tile(tiles):
        cell, count = odd
        return _about(cell, _("the picture at row {row}, column {col} is on an odd number of tiles ({count})"), count)
    if any(OBSTACLE in row for row in board.grid):
        for room in _rooms(board, lane):
            if odd := _odd_tile({cell: tiles[cell] for cell in sorted(room) if cell in tiles}):
                cell, count = odd
                if count == 1:
                    return _about(cell, _("obstacles wall in the tile at row {row}, column {col} with no twin"))
                reason = _("obstacles wall in an odd number of tiles ({count}) like that at row {row}, column {col}")
                return _about(cell, reason, count)
    return None


def never_freed(cells: list[Cell]) -> str:
    if len(cells) == 1:
        return _about(cells[0], _("the tile at row {row}, column {col} can never reach a twin"))
    return _about(cells[0], _("{count} tiles can never be freed, such as that at row {row}, column {col}"), len(cells))


def _about(cell: Cell, reason: str, count: int = 1) -> str:
    return reason.format(row=cell.row + 1, col=cell.col + 1, count=count)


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
