"""Boards with their rules, read from a file: one board as text, or any number as JSON."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import IO, Any

from autoplayer.errors import BadInput
from autoplayer.files import decoded
from autoplayer.game.board import Board
from autoplayer.game.limits import MAX_SIDE, check_size
from autoplayer.game.rules import Rules
from autoplayer.game.shift import shift_named
from autoplayer.game.text import read_typed
from autoplayer.game.typed.rows import comment_note
from autoplayer.language import _

MAX_BYTES = 2**24
"""For one JSON line, or for a file in any other form."""

_REMARKS = ("#", "//", "```")
_LIKE_JSON = re.compile(r"""\{\s*(["']\w+["']\s*:|\}|$)""")
_FIELDS = ("id", "grid", "lane", "shift", "groups")
_EXAMPLE = '{"grid": [[1, 2], [1, 2]]}'


@dataclass(frozen=True)
class Puzzle:
    id: object
    board: Board
    rules: Rules
    names: Mapping[int, str] = field(default_factory=dict)
    """What a text board calls each kind."""


@dataclass(frozen=True)
class BadPuzzle:
    id: object
    error: str


@dataclass(frozen=True)
class Note:
    """Names a part of the file that is on no board."""

    file: str
    text: str


Entry = Puzzle | BadPuzzle | Note


def read_puzzles(stream: IO[bytes], name: str) -> Iterator[Entry]:
    """Each board as soon as its line arrives. A bad one does not stop the rest. `name` is the default id."""
    try:
        first = stream.readline(MAX_BYTES + 1)
        if _is_json_line(first):
            yield from _from_json_lines(first, stream, name)
        else:
            yield from _from_document(_decoded(first + stream.read(MAX_BYTES + 1 - len(first))), name)
    except BadInput as error:
        yield BadPuzzle(name, str(error))


def _decoded(data: bytes) -> str:
    _check_length(data)
    text = decoded(data)
    if text is None or "\0" in text:
        raise BadInput(_("this is not text; save the board as UTF-8, or use `autoplayer dry-run` for a screenshot"))
    return text


def _check_length(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        problem = _("this is over {megabytes} MB; give a board of at most {limit} rows by {limit} columns")
        raise BadInput(problem.format(megabytes=MAX_BYTES >> 20, limit=MAX_SIDE))


def _is_json_line(line: bytes) -> bool:
    """UTF-16 and UTF-32 hold zero bytes, and cannot be cut into lines before they are decoded."""
    with suppress(BadInput):
        return line.endswith(b"\n") and b"\0" not in line and isinstance(_loaded(_decoded(line)), dict)
    return False


def _loaded(text: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text, parse_constant=str, parse_float=_number, object_pairs_hook=_Object)
    except json.JSONDecodeError as error:
        problem = _("line {line}, column {column} is not JSON ({cause}); write a board as {example}")
        line = first_line + error.lineno - 1
        raise BadInput(problem.format(line=line, column=error.colno, cause=error.msg, example=_EXAMPLE)) from None
    except (ValueError, RecursionError):
        problem = _("line {line} is too deep or its numbers too long; write a board as {example}")
        raise BadInput(problem.format(line=first_line, example=_EXAMPLE)) from None


class _Object(dict[str, Any]):
    """A JSON object that remembers a key which stood twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _number(text: str) -> float | str:
    """Data frames write 3 as 3.0. An infinity stays text, since JSON could not give it back as an id."""
    value = float(text)
    if value.is_integer():
        return int(value)
    return text if abs(value) == float("inf") else value


def _from_document(text: str, name: str) -> Iterator[Entry]:
    try:
        document = _loaded(text)
    except BadInput:
        lines = list(io.StringIO(text, newline=None))
        if any(_LIKE_JSON.match(line.lstrip()) and line.rstrip().endswith("}") for line in lines):
            yield from _from_json_lines(lines[0].encode(), io.BytesIO("".join(lines[1:]).encode()), name)
            return
        if _LIKE_JSON.search(text):
            raise
        document = None
    if isinstance(document, dict):
        yield _from_record(document, name)
    elif isinstance(document, list) and document and isinstance(document[0], dict):
        yield from (_from_record(record, f"{name}:{number}") for number, record in enumerate(document, 1))
    elif _is_table(document) and not any(isinstance(cell, str) for row in document for cell in row):
        yield Puzzle(name, _board(document), Rules())
    else:
        typed = read_typed(text)
        yield from (Note(name, note) for note in typed.notes)
        yield Puzzle(name, typed.board, typed.rules, typed.names)


def _from_json_lines(line: bytes, rest: IO[bytes], name: str) -> Iterator[Entry]:
    for number in count(1):
        if not line:
            return
        _check_length(line)
        try:
            text = _decoded(line).rstrip()
            if text.lstrip().startswith(_REMARKS):
                yield Note(name, comment_note(number, text))
            elif text:
                puzzle = _from_record(_loaded(text, number), f"{name}:{number}")
                if isinstance(puzzle, BadPuzzle):
                    puzzle = replace(
                        puzzle, error=_("line {line}: {problem}").format(line=number, problem=puzzle.error)
                    )
                yield puzzle
        except BadInput as error:
            yield BadPuzzle(f"{name}:{number}", str(error))
        line = rest.readline(MAX_BYTES + 1)


def _from_record(record: Any, default_id: str) -> Puzzle | BadPuzzle:
    pairs = record.pairs if isinstance(record, _Object) else []
    given = [(key.strip().lower(), value) for key, value in pairs if value is not None]
    fields = {key: value for key, value in given if key in _FIELDS}
    puzzle_id = record["id"] if pairs and record.get("id") is not None else fields.get("id", default_id)
    try:
        for key, value in given:
            if key != "id" and fields.get(key, value) != value:
                raise BadInput(_('"{field}" is given twice, with different values; keep one').format(field=key))
        return Puzzle(puzzle_id, _board(fields.get("grid")), _rules(fields))
    except BadInput as error:
        return BadPuzzle(puzzle_id, str(error))


def _board(grid: Any) -> Board:
    if not _is_table(grid):
        raise BadInput(_('"grid" must be a list of rows; write a board as {example}').format(example=_EXAMPLE))
    check_size(len(grid), max(map(len, grid), default=0))
    return Board.of(grid)


def _rules(fields: Mapping[str, Any]) -> Rules:
    usual = Rules()
    lane, shift, groups = fields.get("lane", usual.lane), fields.get("shift", usual.shift), fields.get("groups", [])
    if not isinstance(lane, bool):
        raise BadInput(_('"lane" must be true or false, without quotes'))
    if not _is_table(groups) or not all(type(kind) is int and kind > 0 for group in groups for kind in group):
        raise BadInput(_('"groups" must list the pictures that match each other, as [[28, 29], [30, 31]]'))
    return Rules(lane, shift_named(str(shift).strip().lower()), groups)


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)
