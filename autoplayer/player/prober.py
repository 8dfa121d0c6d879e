"""Telling obstacles from tiles: a tile lights up when it is clicked."""

from collections import Counter
from dataclasses import dataclass, field

from autoplayer.game.board import OBSTACLE, Cell, Move
from autoplayer.player.bookkeeper import Bookkeeper
from autoplayer.player.clicker import Clicker
from autoplayer.player.endings import Surprise
from autoplayer.player.kinship import picture_of
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.ledger import Ledger
from autoplayer.player.selector import Selector
from autoplayer.player.table import Table
from autoplayer.player.watch import Watch

_MOST_TRIES = 3


@dataclass
class Prober:
    table: Table
    watch: Watch
    ledger: Ledger
    clicker: Clicker
    selector: Selector
    knowledge: Knowledge
    books: Bookkeeper
    suspects: list[int]
    """Kinds to try early, since a plan that counts on clearing obstacles loses the board."""
    _probed: set[int] = field(default_factory=set)
    _tries: Counter[int] = field(default_factory=Counter)
    _given_up: dict[Cell, int] = field(default_factory=dict)

    def suspect(self, picture: int) -> None:
        if self.table.rhythm.shows_selection:
            self.suspects.insert(0, picture)
        else:  # There is no asking.
            self.books.correct(self.knowledge.with_obstacle(self.ledger.board, picture), self.watch.view)

    def probe_next(self) -> None:
        self.watch.wait_out_pending()
        kind, view = self.suspects[0], self.watch.look()
        tiles = self.ledger.board.tiles()
        cell = next((cell for cell in tiles if tiles[cell] == kind and self.clicker.sees(view, cell)), None)
        self._tries[kind] += 1  # A highlight that passes for another tile ends each try in a surprise.
        if cell and kind not in self.knowledge.proven and self._tries[kind] <= _MOST_TRIES and self.select(cell):
            self.selector.deselect()
        self._probed.add(self.suspects.pop(0))
        self.books.excuse_failures()

    def untried_leftover(self, move: Move) -> int | None:
        """The one picture that this pair would leave, if it was never tried: an obstacle outlasts the game."""
        board = self.ledger.board
        left = {picture_of(kind) for cell, kind in board.tiles().items() if cell not in move}
        if len(left) > 1:
            return None
        clicked = {picture_of(step.before[step.first.cell]) for step in self.ledger.pending}
        return next(iter(left - clicked - self._probed - self.knowledge.proven - {picture_of(board[move.first])}), None)

    def relent(self) -> bool:
        """Take single cells that were given up as obstacles for tiles again. Says whether there were any."""
        given_up, self._given_up = self._given_up, {}
        if given_up:
            self.books.correct(self.ledger.board.with_cells(given_up), self.watch.view)
        return bool(given_up)

    def select(self, cell: Cell) -> bool:
        """Select this tile and no other, or find that it is an obstacle."""
        clicker, selector, knowledge, board = self.clicker, self.selector, self.knowledge, self.ledger.board
        if clicker.selected == cell:
            return True
        selector.deselect()
        picture = picture_of(board[cell])
        if selector.select(cell):
            return True
        others = [other for other, kind in board.tiles().items() if picture_of(kind) != picture]
        others.sort(key=lambda other: picture_of(board[other]) not in knowledge.proven)
        witness = next((other for other in others if clicker.sees(self.watch.view, other)), None)
        if witness is None or not selector.select(witness):
            if self.books.about_to_give_up:
                selector.shake_loose(cell)
            raise Surprise  # It is the game that is silent, not the tile.
        selector.deselect()
        if selector.select(cell):
            return True
        if picture in knowledge.proven:
            self._given_up[cell] = board[cell]
            self.books.correct(board.with_cells({cell: OBSTACLE}), self.watch.view)
        else:
            self.books.correct(knowledge.with_obstacle(board, picture), self.watch.view)
        return False
