"""Spaces that stand for empty cells, which only the columns of the other rows can reveal."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from autoplayer.errors import BadInput
from autoplayer.game.typed.cells import BLANK, MARKS, characters, is_number, length, separator_of, unpaired, width
from autoplayer.game.typed.rows import Row, is_rectangle, unpaired_in
from autoplayer.language import _

_CODE_INDENT = 4


class _Span(NamedTuple):
    """Where a name stands, in a terminal's columns."""

    start: int
    stop: int


def with_holes(rows: Sequence[Row]) -> list[Row]:
    if any(row.bracketed or separator_of(row.text) or len(row.text.split()) != len(row.names) for row in rows):
        return list(rows)
    _refuse_compact_holes(rows)
    spans = [_spans(row.text) for row in rows]
    places = _places(spans)
    if places is None:
        _refuse_crooked_holes(rows, spans)
        return list(rows)
    cols = max(row[-1] for row in places) + 1
    holed = [row for row, at in zip(rows, places, strict=True) if at != list(range(len(at)))]
    if not holed or _is_indented_string(spans, places):
        return list(rows)
    whole = [at[0] == 0 and at[-1] == cols - 1 for at in places]
    every_column_used = len({place for at in places for place in at}) == cols
    # Rows that are equally long make a board without the holes too, unless their ends rule that out.
    if not every_column_used or not (all(whole) if is_rectangle(rows) else not unpaired_in(rows)):
        raise _unsettled(holed[0])
    cells = [dict(zip(at, row.names, strict=True)) for row, at in zip(rows, places, strict=True)]
    return [
        replace(row, names=[at.get(col, BLANK) for col in range(cols)]) for row, at in zip(rows, cells, strict=True)
    ]


def _spans(text: str) -> list[_Span]:
    spans, column = [], 0
    for space, name in re.findall(r"(\s*)(\S+)", text.expandtabs()):
        start = column + sum(2 if char == "\u3000" else 1 for char in space)
        column = start + width(name)
        spans.append(_Span(start, column))
    return spans


def _places(spans: Sequence[Sequence[_Span]]) -> list[list[int]] | None:
    """The column of each name, if all stand at one pitch by their left or their right ends."""
    widest = max(stop - start for row in spans for start, stop in row)
    for side in (0, 1):
        origin = min(span[side] for row in spans for span in row)
        pitch = math.gcd(*(span[side] - origin for row in spans for span in row))
        if pitch > widest:
            return [[(span[side] - origin) // pitch for span in row] for row in spans]
    return None


def _is_indented_string(spans: Sequence[Sequence[_Span]], places: Sequence[list[int]]) -> bool:
    """A program's string starts at its quotes, and its other lines are indented."""
    first, *others = places
    indented = bool(others) and spans[0][0].start == 0 and spans[1][0].start >= _CODE_INDENT
    return indented and all(at == [place + others[0][0] for place in first] for at in others)


def _refuse_crooked_holes(rows: Sequence[Row], spans: Sequence[Sequence[_Span]]) -> None:
    """Columns of different widths are fine. A gap that could hold a cell, among columns that do not line up, is not."""
    columns = zip(*spans, strict=False)
    if is_rectangle(rows) and all(max(s.start for s in each) < min(s.stop for s in each) for each in columns):
        return
    gaps = [(right.start - left.stop, row) for row, at in zip(rows, spans, strict=True) for left, right in pairwise(at)]
    narrowest = min(stop - start for row in spans for start, stop in row)
    room = 2 * min((gap for gap, _row in gaps), default=0) + narrowest
    if wide := [row for gap, row in gaps if gap >= room]:
        raise _unsettled(wide[0])


def _refuse_compact_holes(rows: Sequence[Row]) -> None:
    """Read by its spaces, "AB D" over "D BA" would have the tiles AB and BA."""
    names = [name for row in rows for name in row.names if name not in MARKS]
    if not unpaired(names) or unpaired(letter for name in names for letter in characters(name)):
        return
    equally_long = len(rows) > 1 and len({length(row.text.strip()) for row in rows}) == 1
    like_words = min(map(length, names)) > 1 and len(set(names)) < len(names)
    if not like_words and (equally_long or not any(map(is_number, names))):
        raise _unsettled(rows[0])


def _unsettled(row: Row) -> BadInput:
    problem = _(
        "line {line} has spaces that may or may not be empty cells;"
        " write '.' for an empty cell, and one space between cells"
    )
    return BadInput(problem.format(line=row.line))
