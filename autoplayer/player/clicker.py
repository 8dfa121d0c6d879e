"""Clicking a tile, and only while it is in sight."""

from autoplayer.game.board import EMPTY, Cell
from autoplayer.player.endings import Surprise
from autoplayer.player.kinship import picture_of
from autoplayer.player.ledger import Ledger
from autoplayer.player.table import Table
from autoplayer.player.touch import Touch
from autoplayer.player.watch import Watch
from autoplayer.vision.tracker import View

_GAP_AFTER_PARKING_SECONDS = 0.04  # A game that samples the pointer must never take a click to be beside the board.
_TILE_SECONDS = 1.0
_HOVER_SECONDS = 0.2


class Clicker:
    def __init__(self, table: Table, watch: Watch, ledger: Ledger) -> None:
        self._table, self._watch, self._ledger = table, watch, ledger
        self._over: Cell | None = None
        self.selection: Touch | None = None
        self.touched: set[Cell] = set()
        """Clicked since the last pair went."""
        self._kinds_clicked: dict[Cell, int] = {}

    @property
    def selected(self) -> Cell | None:
        return self.selection.cell if self.selection else None

    @property
    def untaken(self) -> list[Cell]:
        """The tiles that were clicked at some time, and should still be there."""
        return [cell for cell, kind in self._kinds_clicked.items() if self._ledger.board[cell] == kind]

    def sees(self, view: View, cell: Cell) -> bool:
        """Whether the tile is in sight. Our own selection counts, since a highlight can disguise a blank tile."""
        board = self._ledger.board
        if not view.shows(cell, picture_of(board[cell])):
            return cell == self.selected and cell in self.touched
        # Amid hidden tiles, a likeness is chance: it is the lettering of what covers them.
        hidden = [each for each in self._beside(cell) if not view.shows(each, picture_of(board[each]))]
        return bool(view.plain[cell]) or len(hidden) < 2

    def _beside(self, cell: Cell) -> list[Cell]:
        """The tiles that share a side with it, but for those that we have clicked."""
        board = self._ledger.board
        sides = (Cell(cell.row + down, cell.col + across) for down, across in ((0, 1), (0, -1), (1, 0), (-1, 0)))
        return [each for each in sides if board.holds(each) and board[each] > EMPTY and each not in self.touched]

    def click(self, cell: Cell, *, secondary: bool = False) -> Touch:
        watch, rhythm = self._watch, self._table.rhythm
        if not (self.sees(watch.view, cell) or watch.wait_until(lambda view: self.sees(view, cell), _TILE_SECONDS)):
            raise Surprise
        if not watch.view.plain[cell] and cell != self.selected:
            watch.wait_until_still(cell)
        before = watch.view
        self._table.hand.move(watch.eye.point(cell))
        if approach := max(rhythm.gap_seconds, _GAP_AFTER_PARKING_SECONDS * (self._over is None)):
            self._table.clock.sleep(approach)
            watch.look()
        if cell != self._over and before.plain[cell] and not secondary:
            self._let_hover_show(cell, before)
        highlighted = rhythm.hovers or self.sees(watch.view, cell)
        if not (self._makes_out(watch.view, cell) or (highlighted and self._is_clear_around(cell))):
            raise Surprise  # Something came over it while we waited.
        self._over = cell
        self.touched.add(cell)
        self._kinds_clicked = {each: self._ledger.board[each] for each in (*self.untaken, cell)}
        self._table.hand.click(rhythm.hold_seconds, secondary=secondary)
        return Touch(cell, (before,) if before is watch.view else (before, watch.view))

    def park(self) -> None:
        """Take the pointer off the tiles, so that a highlight means a selection."""
        self._table.hand.move(self._watch.eye.parking)
        self._over = None

    def _makes_out(self, view: View, cell: Cell) -> bool:
        return bool(view.traces[cell][picture_of(self._ledger.board[cell])])

    def _is_clear_around(self, cell: Cell) -> bool:
        """A highlight may disguise a tile, but unlike a popup it leaves the tiles beside it alone."""
        return all(self._watch.view.plain[each] for each in self._beside(cell))

    def _let_hover_show(self, cell: Cell, before: View) -> None:
        """The pointer's own highlight must be there before the press, or it would pass for the game's answer."""
        rhythm, hovered = self._table.rhythm, Touch(cell, (before,)).shows
        if hovered(self._watch.view):
            rhythm.hovers |= self._makes_out(self._watch.view, cell)
        elif rhythm.hovers:
            self._watch.wait_out_pending(unless=hovered)  # A game that is busy may show none.
            rhythm.hovers = self._watch.wait_until(hovered, rhythm.answer_seconds)
        elif rhythm.may_hover and not self._ledger.pending:
            rhythm.may_hover, rhythm.hovers = False, self._watch.wait_until(hovered, _HOVER_SECONDS)
        if rhythm.hovers and rhythm.hover_deceives and self.selection is None:
            self._watch.wait_until_still(cell)
