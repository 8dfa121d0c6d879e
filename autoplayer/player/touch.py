"""Whether a tile shows that it was clicked."""

from dataclasses import dataclass

from autoplayer.game.board import Cell
from autoplayer.vision.tracker import View


@dataclass(frozen=True)
class Touch:
    cell: Cell
    before: tuple[View, ...] = ()
    """How it looked before our click: without the pointer, then under it. Empty if the click was not ours."""
    bold: bool = False
    """This game's highlight is unmistakable, so a change that leaves the tile looking plain is only a spark."""

    def shows(self, view: View) -> bool:
        cell = self.cell
        if view.plain[cell] and (self.bold or not self.before):
            return False
        return all(view.changed(cell, before) for before in self.before)
