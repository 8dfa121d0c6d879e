"""Boards as text, for people and for tests: a line a row, `.` or `0` for an empty cell, `#` for an obstacle."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, OBSTACLE, Board
from autoplayer.game.limits import MAX_SIDE, check_size
from autoplayer.game.typed_row import BLANK, cell_names, is_number, length, plain, width

_MARKS = {".": EMPTY, "0": EMPTY, BLANK: EMPTY, "#": OBSTACLE, "-1": OBSTACLE}
_SIGNS = {EMPTY: ".", OBSTACLE: "#"}
# A dash or a spreadsheet's missing value may mean a gap, and (1) or 1- an obstacle. Inner spaces may part two cells.
_AMBIGUOUS = re.compile(
    r"[-_–—]|-[0-9]+|\([0-9.]+\)|[0-9.]+-|NaN|nan|(?i:n/a)|#[A-Z/0]+[!?]|.*([\s\x00-\x1f]|\[\[|]]).*"
)
_MAX_TITLE_LINES = 10
_MAX_CHARACTERS = 50 * MAX_SIDE**2


class _Row(NamedTuple):
    line: int
    names: list[str]


def parse_board(text: str) -> Board:
    """A number is its own kind. Other names take the free numbers from 1, in reading order."""
    return parse_named_board(text)[0]


def parse_named_board(text: str) -> tuple[Board, dict[int, str]]:
    """The board, and the name that the text gave to each kind."""
    if len(text) > _MAX_CHARACTERS:
        raise BadInput(f"the text is too long for a board, whose limit is {MAX_SIDE} rows and {MAX_SIDE} columns")
    rows = _rows(text)
    if not rows:
        raise BadInput("there is no board in the text; write one line for each row, such as 'A B A'")
    rows = _without_blank_margins(_without_title(_without_remark(rows)))
    _check_shape(rows)
    values = _values(rows)
    board = Board(tuple(tuple(values[name] for name in row.names) for row in rows))
    return board, {kind: name for name, kind in values.items() if kind > EMPTY}


def format_board(board: Board, names: Mapping[int, str] | None = None) -> str:
    """Text that `parse_board` reads back. A kind with no name is written as its number."""
    signs = {**(names or {}), **_SIGNS}
    rows = [[signs.get(value, str(value)) for value in row] for row in board.grid]
    widest = max(width(name) for row in rows for name in row)
    # Alone on its line, 12 would be read as two cells.
    end = "," if board.cols == 1 and any(length(name) > 1 for [name] in rows) else ""
    return "\n".join(" ".join(" " * (widest - width(name)) + name for name in row) + end for row in rows)


def _rows(text: str) -> list[_Row]:
    lines = [
        (number, line)
        for number, line in enumerate(plain(text).splitlines(), 1)
        if line.strip(" ") and not _is_ruled(line)
    ]
    # Tabs alone are an empty row only among rows that tabs divide.
    if not any("\t" in line.strip() for _, line in lines):
        lines = [(number, line.strip()) for number, line in lines if line.strip()]
    rows = [_Row(number, cell_names(line)) for number, line in lines]
    filled = [index for index, row in enumerate(rows) if any(row.names)]
    return rows[filled[0] : filled[-1] + 1] if filled else []


def _is_ruled(line: str) -> bool:
    """A rule under a title, or the fence of a Markdown block."""
    return line.startswith("```") or (("---" in line or "===" in line) and set(line) <= set("-=+|: \t"))


def _without_title(rows: list[_Row]) -> list[_Row]:
    """Several lines may make the title, so look for the last of them."""
    for first in range(min(_MAX_TITLE_LINES, len(rows) - 1), 0, -1):
        if all(_is_title(row, rows[first:]) for row in rows[:first]) and any(rows[first].names):
            return rows[first:]
    return rows


def _without_remark(rows: list[_Row]) -> list[_Row]:
    """A last line such as "# by me", which may have just as many words as a row has cells."""
    *body, last = rows
    words = set(last.names[1:]) - _MARKS.keys() - {name for row in body for name in row.names}
    wordy = last.names[0] == "#" and len(words) == len(last.names) - 1 and not any(map(is_number, words))
    return body if body and words and wordy and max(map(length, words)) > 1 else rows


def _is_title(row: _Row, body: Sequence[_Row]) -> bool:
    """Each tile has a twin, so a title gives itself away by words that stand nowhere else."""
    counts = Counter(name for other in body for name in other.names)
    words = [name for name in row.names if name != BLANK]
    strange = [word for word in words if word not in counts and word not in _MARKS and not is_number(word)]
    if not strange:
        return not words
    longest = max(map(length, counts))
    wordy = any(length(word) > longest and words.count(word) == 1 for word in strange)
    mostly_strange = 3 * len(strange) > 2 * len(words) and len(set(words)) * 2 > len(words)
    if len(words) != len(body[-1].names) and len(row.names) != len(body[-1].names):
        return wordy or mostly_strange
    return wordy and (longest == 1 or mostly_strange or all(name in _MARKS or is_number(name) for name in counts))


def _without_blank_margins(rows: list[_Row]) -> list[_Row]:
    """Separators that open or close every line are not cells. Keeping them would add a lane."""
    filled = [[index for index, name in enumerate(row.names) if name != BLANK] for row in rows]
    start = min(places[0] for places in filled if places)
    stop = max(places[-1] for places in filled if places) + 1
    return [_Row(row.line, row.names[start:stop]) for row in rows]


def _check_shape(rows: Sequence[_Row]) -> None:
    [(cols, _)] = Counter(len(row.names) for row in rows).most_common(1)
    check_size(len(rows), cols)
    usual = next(row for row in rows if len(row.names) == cols)
    for row in rows:
        if len(row.names) != cols:
            cells = "1 cell" if len(row.names) == 1 else f"{len(row.names)} cells"
            raise BadInput(
                f"line {row.line} has {cells}, but line {usual.line} has {cols}; write '.' for an empty cell"
            )


def _values(rows: Sequence[_Row]) -> dict[str, int]:
    values = _MARKS | {name: int(name) for row in rows for name in row.names if is_number(name)}
    taken = set(values.values())
    free: Iterator[int] = (kind for kind in count(1) if kind not in taken)
    for row in rows:
        for name in row.names:
            if name not in _MARKS and _AMBIGUOUS.fullmatch(name):
                raise BadInput(
                    f"line {row.line}: {name[:20]!r} is ambiguous; write '.' for an empty cell, '#' for an obstacle,"
                    " and one word or number for a tile"
                )
            if name not in values:
                values[name] = next(free)
    return values
