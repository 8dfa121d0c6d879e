"""Selecting and deselecting tiles, and seeing that the game noticed."""

from dataclasses import replace

from autoplayer.game.board import EMPTY, Cell
from autoplayer.player.clicker import Clicker
from autoplayer.player.endings import Surprise
from autoplayer.player.ledger import Ledger, Step, compare
from autoplayer.player.table import Table
from autoplayer.player.touch import Touch
from autoplayer.player.watch import Watch
from autoplayer.vision.tracker import View

_MENU_SECONDS = 0.5
_SMALLEST_MENU_TILES = 2


class Selector:
    def __init__(self, table: Table, watch: Watch, ledger: Ledger, clicker: Clicker) -> None:
        self._table, self._watch, self._ledger, self._clicker = table, watch, ledger, clicker
        self._kept: Touch | None = None
        self._drops_with_secondary = self._opens_a_menu = False

    def select(self, cell: Cell) -> bool:
        """Click the tile until it lights up, or until dropped clicks cannot explain why it does not."""
        return self._insist(cell) or (self._force_deselect() and self._insist(cell))

    def deselect(self) -> None:
        selection = self._clicker.selection
        if selection and (self._table.rhythm.shows_selection or not selection.before):
            # Twice: for a dropped click, or for a highlight that was no selection until the first click.
            dropped = any(self._click_off(selection, secondary=self._drops_with_secondary) for _ in range(2))
            self._kept = self._kept_elsewhere(selection.cell) or (None if dropped else selection)
        self._clicker.selection = None

    def shake_loose(self, cell: Cell) -> None:
        """For a selection that holds the game up unseen. A last resort: in a browser it opens a menu."""
        if not self._opens_a_menu:
            self._click_secondary(cell)
        self._clicker.selection = None

    def find_selection(self, untaken: Step | None) -> None:
        """Work out from the picture, with the pointer parked, which tile is selected."""
        view, tiles = self._watch.view, self._ledger.board.tiles()
        touches = [self._clicker.selection]
        if untaken:
            touches += [replace(untaken.second, bold=self._table.rhythm.bold), untaken.first]
            if self._ledger.last:  # A game that samples the pointer can take a click to be where the last one was.
                touches.append(replace(untaken.first, cell=self._ledger.last.second.cell))
                self._clicker.touched.add(self._ledger.last.second.cell)
        ours = [
            each for each in touches if each and each.cell in tiles.keys() & self._clicker.touched and each.shows(view)
        ]
        self._clicker.selection = None
        lit = [cell for cell in tiles if not view.plain[cell] and self._clicker.sees(view, cell)]
        if ours:
            self._clicker.selection = ours[0]
            if ours[0].before:
                self._table.rhythm.saw_selection()
        elif len(lit) == 1:
            self._clicker.selection = Touch(lit[0])

    def _insist(self, cell: Cell) -> bool:
        table, rhythm, watch = self._table, self._table.rhythm, self._watch
        touch = None
        misses: list[float] = []
        while len(misses) < rhythm.tries_to_select:
            hasty = bool(self._ledger.pending)
            latest = self._clicker.click(cell)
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
            self._clicker.selection = touch
            return True
        return False

    def _kept_elsewhere(self, cell: Cell) -> Touch | None:
        """The selection that would not drop, if it is still lit: then what lit `cell` may be only a blinking hint."""
        kept, view = self._kept, self._watch.view
        is_lit = kept and kept.before and kept.cell != cell and self._clicker.sees(view, kept.cell) and kept.shows(view)
        return kept if is_lit else None

    def _lasts(self, touch: Touch) -> bool:
        if touch.shows(self._watch.view):
            self._watch.wait_until_still(touch.cell)
        return touch.shows(self._watch.view)

    def _force_deselect(self) -> bool:
        """Some games ignore all else while a tile is selected, and drop it only for the other button."""
        kept, self._kept = self._kept, None
        if kept is None or self._opens_a_menu:
            return False
        if self._ledger.board[kept.cell] <= EMPTY or not kept.shows(self._watch.view):
            return False
        self._clicker.selection = kept
        self._drops_with_secondary = any(self._click_off(kept, secondary=True) for _ in range(2))
        self._clicker.selection = None
        return True

    def _click_secondary(self, cell: Cell) -> Touch:
        """If that opens a menu over the board, close it by clicking a tile that is still in sight."""
        watch, board = self._watch, self._ledger.board
        covered = compare(watch.view, board)[1].sum() + _SMALLEST_MENU_TILES
        touch = self._clicker.click(cell, secondary=True)
        if self._drops_with_secondary:
            return touch
        start = self._table.clock.now()
        while compare(watch.glance(), board)[1].sum() < covered:
            if (waited := self._table.clock.now() - start) > _MENU_SECONDS:
                return touch
            watch.pause(waited)
        self._opens_a_menu = True
        seen = [other for other in board.tiles() if watch.view.plain[other] and self._clicker.sees(watch.view, other)]
        if seen:  # A menu opens below and to the right.
            self._table.hand.move(watch.eye.point(min(seen, key=sum)))
            self._table.hand.click(self._table.rhythm.hold_seconds)
        raise Surprise

    def _click_off(self, selection: Touch, *, secondary: bool) -> bool:
        watch, touch = self._watch, (self._click_secondary if secondary else self._clicker.click)(selection.cell)
        self._clicker.park()

        def answered(view: View) -> bool:
            # A tile that only seemed selected never turns plain, but it does change.
            return not selection.shows(view) or (not selection.before and touch.shows(view))

        if watch.wait_until(answered, self._table.rhythm.answer_seconds) and selection.shows(watch.view):
            watch.wait_until_still(selection.cell)
        return not selection.shows(watch.view)
