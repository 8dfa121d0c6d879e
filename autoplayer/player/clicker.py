"""Selecting and deselecting tiles, and seeing that the game noticed."""

from dataclasses import replace

from autoplayer.game.board import EMPTY, Cell
from autoplayer.player.endings import Surprise
from autoplayer.player.kinship import picture_of
from autoplayer.player.ledger import Ledger, Step, compare
from autoplayer.player.table import Table
from autoplayer.player.touch import Touch
from autoplayer.player.watch import Watch
from autoplayer.vision.tracker import View

_GAP_AFTER_PARKING_SECONDS = 0.04  # A game that samples the pointer must never take a click to be beside the board.
_TILE_SECONDS = 1.0
_HOVER_SECONDS = 0.2
_MENU_SECONDS = 0.5
_SMALLEST_MENU_TILES = 2


class Clicker:
    def __init__(self, table: Table, watch: Watch, ledger: Ledger) -> None:
        self._table, self._watch, self._ledger = table, watch, ledger
        self._over: Cell | None = None
        self._kept: Touch | None = None
        self._drops_with_secondary = self._opens_a_menu = False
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

    def select(self, cell: Cell) -> bool:
        """Click the tile until it lights up, or until dropped clicks cannot explain why it does not."""
        return self._insist(cell) or (self._force_deselect() and self._insist(cell))

    def deselect(self) -> None:
        selection = self.selection
        if selection and (self._table.rhythm.shows_selection or not selection.before):
            # Twice: for a dropped click, or for a highlight that was no selection until the first click.
            dropped = any(self._click_off(selection, secondary=self._drops_with_secondary) for _ in range(2))
            self._kept = self._kept_elsewhere(selection.cell) or (None if dropped else selection)
        self.selection = None

    def shake_loose(self, cell: Cell) -> None:
        """For a selection that holds the game up unseen. A last resort: in a browser it opens a menu."""
        if not self._opens_a_menu:
            self._click_secondary(cell)
        self.selection = None

    def find_selection(self, untaken: Step | None) -> None:
        """Work out from the picture, with the pointer parked, which tile is selected."""
        view, tiles = self._watch.view, self._ledger.board.tiles()
        touches = [self.selection]
        if untaken:
            touches += [replace(untaken.second, bold=self._table.rhythm.bold), untaken.first]
            if self._ledger.last:  # A game that samples the pointer can take a click to be where the last one was.
                touches.append(replace(untaken.first, cell=self._ledger.last.second.cell))
                self.touched.add(self._ledger.last.second.cell)
        ours = [each for each in touches if each and each.cell in tiles.keys() & self.touched and each.shows(view)]
        self.selection = None
        lit = [cell for cell in tiles if not view.plain[cell] and self.sees(view, cell)]
        if ours:
            self.selection = ours[0]
            if ours[0].before:
                self._table.rhythm.saw_selection()
        elif len(lit) == 1:
            self.selection = Touch(lit[0])

    def _insist(self, cell: Cell) -> bool:
        table, rhythm, watch = self._table, self._table.rhythm, self._watch
        touch = None
        misses: list[float] = []
        while len(misses) < rhythm.tries_to_select:
            hasty = bool(self._ledger.pending)
            latest = self.click(cell)
            touch = Touch(cell, (touch.before[0], latest.before[-1]) if touch else latest.before, rhythm.bold)
            clicked_at = table.clock.now()
            lit = watch.wait_until(touch.shows, rhythm.selection_seconds * (1 + len(misses) / 2))
            if lit:
                rhythm.saw_selection()
                rhythm.answered(table.clock.now() - clicked_at)
            elif touch.bold and self._lasts(faint := replace(touch, bold=False)):
                touch = faint
            elif hasty:
                rhythm.haste_failed()
                watch.wait_out_pending()
                if not touch.shows(watch.view):
                    continue
            elif rhythm.shows_selection or self._kept:
                misses.append(clicked_at - table.last_pair_at)
                rhythm.selection_missed()
                continue
            self._kept = self._kept_elsewhere(cell)
            if not hasty:
                rhythm.selected(clicked_at - table.last_pair_at, misses)
            self.selection = touch
            return True
        return False

    def _kept_elsewhere(self, cell: Cell) -> Touch | None:
        """The selection that would not drop, if it is still lit: then what lit `cell` may be only a blinking hint."""
        kept, view = self._kept, self._watch.view
        is_lit = kept and kept.before and kept.cell != cell and self.sees(view, kept.cell) and kept.shows(view)
        return kept if is_lit else None

    def _makes_out(self, view: View, cell: Cell) -> bool:
        return bool(view.traces[cell][picture_of(self._ledger.board[cell])])

    def _is_clear_around(self, cell: Cell) -> bool:
        """A highlight may disguise a tile, but unlike a popup it leaves the tiles beside it alone."""
        return all(self._watch.view.plain[each] for each in self._beside(cell))

    def _lasts(self, touch: Touch) -> bool:
        if touch.shows(self._watch.view):
            self._watch.wait_until_still(touch.cell)
        return touch.shows(self._watch.view)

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

    def _force_deselect(self) -> bool:
        """Some games ignore all else while a tile is selected, and drop it only for the other button."""
        kept, self._kept = self._kept, None
        if kept is None or self._opens_a_menu:
            return False
        if self._ledger.board[kept.cell] <= EMPTY or not kept.shows(self._watch.view):
            return False
        self.selection = kept
        self._drops_with_secondary = any(self._click_off(kept, secondary=True) for _ in range(2))
        self.selection = None
        return True

    def _click_secondary(self, cell: Cell) -> Touch:
        """If that opens a menu over the board, close it by clicking a tile that is still in sight."""
        watch, board = self._watch, self._ledger.board
        covered = compare(watch.view, board)[1].sum() + _SMALLEST_MENU_TILES
        touch = self.click(cell, secondary=True)
        if self._drops_with_secondary:
            return touch
        start = self._table.clock.now()
        while compare(watch.glance(), board)[1].sum() < covered:
            if (waited := self._table.clock.now() - start) > _MENU_SECONDS:
                return touch
            watch.pause(waited)
        self._opens_a_menu = True
        seen = [other for other in board.tiles() if watch.view.plain[other] and self.sees(watch.view, other)]
        if seen:  # A menu opens below and to the right.
            self._table.hand.move(watch.eye.point(min(seen, key=sum)))
            self._table.hand.click(self._table.rhythm.hold_seconds)
        raise Surprise

    def _click_off(self, selection: Touch, *, secondary: bool) -> bool:
        watch, touch = self._watch, (self._click_secondary if secondary else self.click)(selection.cell)
        self.park()

        def answered(view: View) -> bool:
            # A tile that only seemed selected never turns plain, but it does change.
            return not selection.shows(view) or (not selection.before and touch.shows(view))

        if watch.wait_until(answered, self._table.rhythm.answer_seconds) and selection.shows(watch.view):
            watch.wait_until_still(selection.cell)
        return not selection.shows(watch.view)
