"""The page on which a person corrects a read by clicking on it."""

import tkinter
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from autoplayer import Cell, PackEditor
from autoplayer.app.widgets import ARROWS, WIDE, Page, close_up, enable
from autoplayer.desktop.drag import OUTLINE
from autoplayer.devices import Frame
from autoplayer.language import _
from autoplayer.render.overlay import cell_box, draw_reading

if TYPE_CHECKING:
    from autoplayer.app.navigation import App

_PICTURE_HEIGHT = 340
_CURSOR = "#0d6efd"


class Correcting(Page):
    def __init__(self, app: "App", image: Frame, editor: PackEditor) -> None:
        super().__init__(app.shell, WIDE)
        self._app, self._image, self._editor = app, image, editor
        self._selected: list[Cell] = []
        self._cursor: Cell | None = None
        self.text(_("Click the cells that are read wrongly, then say what they are"), heading=True)
        self.text(
            _("Tiles with the same number are taken for the same picture. A red box marks a doubt."), style="secondary"
        )
        self._picture = picture = self.picture(_PICTURE_HEIGHT)
        picture.configure(takefocus=True, cursor="hand2")
        picture.bind("<Button-1>", lambda event: self._toggle(self._shown.lattice.cell_at(picture.pixel(event))))
        picture.bind("<space>", lambda _event: self._toggle(self._cursor) if self._cursor else None)
        for key, step in ARROWS.items():
            picture.bind(key, partial(self._move_cursor, step))
        row = self.row()
        self._same = self.button(row, _("Same picture"), partial(self._correct, editor.same))
        self._different = self.button(
            row, _("Different"), partial(self._correct, lambda cells: editor.different(*cells))
        )
        ways = {_("Empty"): editor.empty, _("Tile"): editor.tile, _("Obstacle"): editor.obstacle}
        self._single = [self.button(row, name, partial(self._correct, way)) for name, way in ways.items()]
        self._undo = self.button(row, _("Undo"), self.undo)
        row = self.row()
        self.button(row, _("Cancel"), app.home)
        self.button(row, _("Show it a button"), partial(app.show_a_button, editor))
        self._save = self.button(row, _("Save"), self._save_and_leave, "primary")
        picture.focus_set()
        self._redraw()

    def undo(self) -> None:
        self._correct(lambda _cells: self._editor.undo())

    def _correct(self, way: Callable[[list[Cell]], object]) -> None:
        way(self._selected)
        self._selected = []
        self._picture.focus_set()
        self._redraw()

    def _save_and_leave(self) -> None:
        self._editor.save()
        self._app.home()

    def _toggle(self, cell: Cell) -> None:
        if cell in self._selected:
            self._selected.remove(cell)
        elif self._shown.board.holds(cell):
            self._selected.append(cell)
        self._mark()

    def _move_cursor(self, step: tuple[int, int], _event: "tkinter.Event[tkinter.Misc]") -> None:
        cell = Cell(self._cursor.row + step[0], self._cursor.col + step[1]) if self._cursor else Cell(1, 1)
        self._cursor = cell if self._shown.board.holds(cell) else self._cursor
        self._mark()

    def _redraw(self) -> None:
        picture, self._shown = close_up(self._image, self._editor.reading, self._picture.room, 0)
        self._picture.show(draw_reading(picture, self._shown))
        self._mark()

    def _mark(self) -> None:
        picture, count = self._picture, len(self._selected)
        picture.delete("mark")
        marks = [(cell, OUTLINE, 4) for cell in self._selected] + [(self._cursor, _CURSOR, 2)] * bool(self._cursor)
        for cell, colour, width in marks:
            box = cell_box(self._shown.lattice, cell or Cell(0, 0))
            picture.create_rectangle(box, outline=colour, width=self.shell.px(width), tags="mark")
        picture.move("mark", *picture.corner)
        enable(self._same, count >= 2)
        enable(self._different, count == 2)
        for button in self._single:
            enable(button, count)
        for button in (self._undo, self._save):
            enable(button, self._editor.can_undo)
