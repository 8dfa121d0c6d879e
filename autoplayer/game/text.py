"""Boards as text, for people and for tests: a line a row, `.` or `0` for an empty cell, `#` for an obstacle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import NamedTuple

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, OBSTACLE, Board
from autoplayer.game.limits import MAX_SIDE, check_size
from autoplayer.game.rules import Rules
from autoplayer.game.typed.brackets import second_board, unbracketed
from autoplayer.game.typed.cells import MARKS, characters, is_ambiguous, is_number, length, width
from autoplayer.game.typed.comments import without_comments
from autoplayer.game.typed.labels import refuse_strange_edge, without_labels, without_punctuated_labels
from autoplayer.game.typed.lines import typed_lines, with_rare_separator
from autoplayer.game.typed.rows import Row, Skipped, excerpt, unpaired_in, without_blank_margins
from autoplayer.game.typed.rule_lines import stated_rules
from autoplayer.game.typed.spaces import with_holes
from autoplayer.game.typed.titles import is_size, states_size, without_titles
from autoplayer.language import _, ngettext

_SIGNS = {EMPTY: ".", OBSTACLE: "#"}
_ROW_BREAKS = {"/", "\\"}
_MAX_CHARACTERS = 50 * MAX_SIDE**2


class TypedBoard(NamedTuple):
    board: Board
    names: dict[int, str]
    """What the text calls each kind."""
    rules: Rules
    """The usual ones, but for what the text states."""
    notes: list[str]
    """A sentence for each part of the text that is not on the board."""


def parse_board(text: str) -> Board:
    """A number is its own kind. Other names take the free numbers from 1, in reading order."""
    return read_typed(text).board


def read_typed(text: str) -> TypedBoard:
    if len(text) > _MAX_CHARACTERS:
        problem = _("the text is too long for a board; give one of at most {limit} rows by {limit} columns")
        raise BadInput(problem.format(limit=MAX_SIDE))
    skipped = Skipped()
    rows = with_rare_separator(unbracketed(typed_lines(text, skipped), skipped))
    for step in (without_punctuated_labels, without_comments, without_titles):
        rows = step(rows, skipped)
    rows = without_blank_margins(rows)
    if not rows:
        raise BadInput(_("there is no board in the text; write one line for each row, such as 'A B A'"))
    rows = _below_size_line(rows, skipped) or _cells(rows, skipped)
    _check_one_board(rows)
    values = _values(rows)
    refuse_strange_edge(rows)
    board = Board(tuple(tuple(values[name] for name in row.names) for row in rows))
    rules, rule_lines = stated_rules(skipped.parts, values)
    rule_note = _("line {line} was read as a rule: {text}")
    notes = [
        rule_note.format(line=line, text=excerpt(part)) if line in rule_lines else note
        for line, part, note in sorted(skipped.parts)
    ]
    return TypedBoard(board, {kind: name for name, kind in values.items() if kind > EMPTY}, rules, notes)


def format_board(board: Board, names: Mapping[int, str] | None = None) -> str:
    """A kind with no name is written as its number."""
    signs = {**(names or {}), **_SIGNS}
    rows = [[signs.get(value, str(value)) for value in row] for row in board.grid]
    widest = max(width(name) for row in rows for name in row)
    # Alone on its line, 12 would be read as two cells.
    end = "," if board.cols == 1 and any(length(name) > 1 for [name] in rows) else ""
    return "\n".join(" ".join(" " * (widest - width(name)) + name for name in row) + end for row in rows)


def _below_size_line(rows: Sequence[Row], skipped: Skipped) -> list[Row]:
    """The board, if the first line gives its size."""
    first, below, trial = rows[0], without_blank_margins(rows[1:]), Skipped()
    if not below or not is_size(first):
        return []
    try:
        board = _cells(below, trial)
    except BadInput:
        return []
    if not states_size(first, board, len(below[-1].names)):
        return []
    skipped.line(first.line, first.text)
    skipped.parts += trial.parts
    return board


def _cells(rows: Sequence[Row], skipped: Skipped) -> list[Row]:
    rows = with_holes(_unframed(without_blank_margins(without_labels(rows, skipped))))
    _check_shape(rows)
    return rows


def _unframed(rows: list[Row]) -> list[Row]:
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


def _check_one_board(rows: Sequence[Row]) -> None:
    """Blocks of rows that stand apart, and whose tiles pair up within each block, may be several boards."""
    starts = [number for number in range(1, len(rows)) if rows[number].line > rows[number - 1].line + 1]
    blocks = [rows[start:stop] for start, stop in pairwise([0, *starts, len(rows)])]
    if starts and all(len(block) > 1 and not unpaired_in(block) for block in blocks):
        raise second_board(blocks[1][0].line)
    if len(rows) == 1 and _ROW_BREAKS.intersection(rows[0].names):
        problem = _("line {line} seems to hold several rows; write each row on its own line")
        raise BadInput(problem.format(line=rows[0].line))


def _values(rows: Sequence[Row]) -> dict[str, int]:
    values = MARKS | {name: int(name) for row in rows for name in row.names if is_number(name)}
    taken = set(values.values())
    free: Iterator[int] = (kind for kind in count(1) if kind not in taken)
    glued_comments = {name for name in unpaired_in(rows) if "#" in name}
    for row in rows:
        for name in row.names:
            if is_ambiguous(name) or name in glued_comments:
                problem = _(
                    "line {line}: {name} is ambiguous; write '.' for an empty cell, '#' for an obstacle,"
                    " and one word or number for a tile"
                )
                raise BadInput(problem.format(line=row.line, name=excerpt(name)))
            if name not in values:
                values[name] = next(free)
    return values
