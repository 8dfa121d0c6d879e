"""Boards as text, for people and for tests: a line a row, `.` or `0` for an empty cell, `#` for an obstacle."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, SIGNS, Board
from autoplayer.game.limits import MAX_SIDE
from autoplayer.game.rules import Rules
from autoplayer.game.typed.brackets import second_board, unbracketed
from autoplayer.game.typed.cells import MARKS, is_ambiguous, is_number, length, width
from autoplayer.game.typed.comments import without_comments
from autoplayer.game.typed.labels import refuse_strange_edge, without_punctuated_labels
from autoplayer.game.typed.lines import typed_lines, with_rare_separator
from autoplayer.game.typed.rows import Row, Skipped, excerpt, unpaired_in, without_blank_margins
from autoplayer.game.typed.rule_lines import stated_rules
from autoplayer.game.typed.shape import board_rows
from autoplayer.game.typed.titles import without_titles
from autoplayer.language import _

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
    rows = board_rows(rows, skipped)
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
    signs = {**(names or {}), **SIGNS}
    rows = [[signs.get(value, str(value)) for value in row] for row in board.grid]
    widest = max(width(name) for row in rows for name in row)
    # Alone on its line, 12 would be read as two cells.
    end = "," if board.cols == 1 and any(length(name) > 1 for [name] in rows) else ""
    return "\n".join(" ".join(" " * (widest - width(name)) + name for name in row) + end for row in rows)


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
