"""Phrases that several messages share."""

from autoplayer.game.board import Cell
from autoplayer.language import _, ngettext


def cell_in_words(cell: Cell) -> str:
    return _("row {row}, column {col}").format(row=cell.row + 1, col=cell.col + 1)


def size_in_words(rows: int, cols: int) -> str:
    return _("{rows} by {cols}").format(
        rows=ngettext("{count} row", "{count} rows", rows).format(count=rows),
        cols=ngettext("{count} column", "{count} columns", cols).format(count=cols),
    )


def pictures_in_words(count: int) -> str:
    return ngettext("{count} picture", "{count} pictures", count).format(count=count)
