"""From the lines of the board to a rectangle of cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from autoplayer.errors import BadInput
from autoplayer.game.limits import check_size
from autoplayer.game.typed.cells import characters, is_number
from autoplayer.game.typed.labels import without_labels
from autoplayer.game.typed.rows import Row, Skipped, unpaired_in, without_blank_margins
from autoplayer.game.typed.spaces import with_holes
from autoplayer.language import ngettext

_SIZE = re.compile(r"\W*(\d{1,3})(?:(?:\s*(?:[x×*]|by|行)\s*|[\s,;|]+)(\d{1,3})\s*列?)?[\s,;|]*", re.IGNORECASE)


def board_rows(rows: Sequence[Row], skipped: Skipped) -> list[Row]:
    """Rows of one length, without their labels or a first line that gives their size."""
    return _below_size_line(rows, skipped) or _as_rectangle(rows, skipped)


def _below_size_line(rows: Sequence[Row], skipped: Skipped) -> list[Row]:
    """The board, if the first line gives its size in either order, as "8 12" or "8x12", and is no row of it."""
    first, below, trial = rows[0], without_blank_margins(rows[1:]), Skipped()
    size = _SIZE.fullmatch(first.text)
    if not size or not below or first.bracketed or first.text.lstrip().startswith(("#", ".", "-")):
        return []
    try:
        board = _as_rectangle(below, trial)
    except BadInput:
        return []
    if sorted((int(size[1]), int(size[2] or size[1]))) != sorted((len(board), len(board[0].names))):
        return []
    as_wide_as_a_row = len([name for name in first.names if name]) == len(below[-1].names)
    if as_wide_as_a_row and (len(board) == 1 or len(unpaired_in([first, *board])) <= len(unpaired_in(board))):
        return []
    skipped.line(first.line, first.text)
    skipped.parts += trial.parts
    return board


def _as_rectangle(rows: Sequence[Row], skipped: Skipped) -> list[Row]:
    rows = with_holes(_cut_into_characters(without_blank_margins(without_labels(rows, skipped))))
    _check_shape(rows)
    return rows


def _cut_into_characters(rows: list[Row]) -> list[Row]:
    """In "ABA," or after the label of "1 ABA", what looks like one long name is a row of characters."""
    if any(len(row.names) != 1 for row in rows) or not unpaired_in(rows):
        return rows
    cut = [replace(row, names=characters(row.names[0])) for row in rows]
    lengths = {len(row.names) for row in cut}
    are_kinds = all(is_number(row.names[0]) for row in rows) and (max(lengths) < 3 or unpaired_in(cut))
    return cut if len(lengths) == 1 and not are_kinds else rows


def _check_shape(rows: Sequence[Row]) -> None:
    [(cols, _count)] = Counter(len(row.names) for row in rows).most_common(1)
    check_size(len(rows), cols)
    usual = next(row for row in rows if len(row.names) == cols)
    for row in rows:
        if len(row.names) != cols:
            problem = ngettext(
                "line {line} has {count} cell, but line {other} has {cols}; write '.' for an empty cell",
                "line {line} has {count} cells, but line {other} has {cols}; write '.' for an empty cell",
                len(row.names),
            )
            raise BadInput(problem.format(line=row.line, count=len(row.names), other=usual.line, cols=cols))
