"""Telling obstacles, and tiles that will not go yet, from the rest: a tile lights up when it is clicked."""

from autoplayer.game.board import OBSTACLE, Board, Cell
from autoplayer.player.learning.groups import picture_of
from autoplayer.vision.tracker import View

_PAIRS_BEFORE_TRYING_AGAIN = 3


class ObstacleBeliefs:
    """Time is counted in the pairs taken on this board."""

    def __init__(self, suspects: list[int]) -> None:
        self.suspects = suspects
        """Pictures to click early, since a plan that counts on clearing obstacles loses the board."""
        self.lit: set[int] = set()
        self.taken: set[int] = set()
        self.pictures: set[int] = set()
        """Those that play has shown to be obstacles."""
        self.set_aside: dict[Cell, int] = {}
        """Tiles that would not light up, each with the time at which to try it again."""
        self._unlit_at: dict[int, int] = {}
        self._doubted_at = 0

    @property
    def tiles(self) -> set[int]:
        """The pictures that have lit up or been taken."""
        return self.lit | self.taken

    def stayed_unlit(self, board: Board, cell: Cell, pairs: int) -> bool:
        """Leave the tile for later. Says whether it is an obstacle: it was the same before the game moved on."""
        picture = picture_of(board[cell])
        if picture in self.taken:
            self.set_aside[cell] = pairs + _PAIRS_BEFORE_TRYING_AGAIN
            return False
        self.set_aside |= dict.fromkeys(cells_showing(board, picture), pairs + 1)
        self.suspects.insert(0, picture)
        self.lit.discard(picture)  # A spark may have lit it.
        # Never the last picture: a game that has stopped answering would pass for won.
        last_chance = len(set(map(picture_of, board.counts()))) == 2
        return self._unlit_at.setdefault(picture, pairs) < pairs or last_chance

    def wall_off(self, board: Board, picture: int) -> Board:
        self.pictures.add(picture)
        return walled(board, picture)

    def time_passed(self, pairs: int) -> None:
        self.set_aside = {cell: until for cell, until in self.set_aside.items() if until > pairs}

    def may_have_thawed(self, view: View, board: Board, pairs: int) -> bool:
        """What took no click earlier, as under ice, may take one now."""
        return bool(self.pictures and pairs > self._doubted_at + 1 and self._in_sight(view, board))

    def doubt(self, view: View, board: Board, pairs: int) -> Board:
        """The board with its obstacles as tiles again, to be clicked once more."""
        tiles = self._in_sight(view, board)
        self.suspects += set(tiles.values())
        self.pictures, self._doubted_at = self.pictures - set(tiles.values()), pairs
        return board.with_cells(tiles)

    def _in_sight(self, view: View, board: Board) -> dict[Cell, int]:
        seen = {cell: int(view.kinds[cell]) for cell in board.cells() if board[cell] == OBSTACLE}
        return {cell: picture for cell, picture in seen.items() if picture in self.pictures or view.plain[cell]}


def walled(board: Board, picture: int) -> Board:
    return board.with_cells(dict.fromkeys(cells_showing(board, picture), OBSTACLE))


def cells_showing(board: Board, picture: int) -> list[Cell]:
    return [cell for cell, kind in board.tiles().items() if picture_of(kind) == picture]
