"""Boards with their rules, read from a file: one board as text, or any number as JSON."""

import codecs
import io
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import IO, Any

from autoplayer.errors import BadInput
from autoplayer.game.board import Board
from autoplayer.game.limits import MAX_SIDE, check_size
from autoplayer.game.rules import Rules
from autoplayer.game.text import parse_named_board

MAX_BYTES = 2**24
"""For one JSON line, or for a file in any other form."""

_WIDE_ENCODINGS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
# A name only has to differ from the others, so the last two serve for most legacy code pages.
_NARROW_ENCODINGS = ("utf-8-sig", "gb18030", "cp1252")
_REMARKS = ("#", "//", "```")
_LIKE_JSON = re.compile(r"\s*(\{|\[\s*[\[\]{\r\n])")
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


def read_puzzles(stream: IO[bytes], name: str) -> Iterator[Puzzle | BadPuzzle]:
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
    wide = [encoding for marks, encoding in _WIDE_ENCODINGS if data.startswith(marks)]
    for encoding in wide[:1] or _NARROW_ENCODINGS:
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(encoding)):
                return text
    raise BadInput("this is not text; save the board as UTF-8, or use `autoplayer dry-run` for a picture")


def _check_length(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadInput(f"this is over {MAX_BYTES >> 20} MB; a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns")


def _is_json_line(line: bytes) -> bool:
    with suppress(BadInput):
        return line.endswith(b"\n") and isinstance(_loaded(_decoded(line)), dict)
    return False


def _loaded(text: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text, parse_constant=str, parse_float=_number)
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise BadInput(f"{where} is not JSON ({error.msg}); write a board as {_EXAMPLE}") from None
    except (ValueError, RecursionError):
        raise BadInput(f"line {first_line} is too deep or its numbers too long; write a board as {_EXAMPLE}") from None


def _number(text: str) -> float | str:
    """Data frames write 3 as 3.0. An infinity stays text, since JSON could not give it back as an id."""
    value = float(text)
    if value.is_integer():
        return int(value)
    return text if abs(value) == float("inf") else value


def _from_document(text: str, name: str) -> Iterator[Puzzle | BadPuzzle]:
    if not _LIKE_JSON.match(text) and '"grid"' not in text:
        board, names = parse_named_board(text)
        yield Puzzle(name, board, Rules(), names)
        return
    try:
        document = _loaded(text)
    except BadInput:
        lines = [line.encode() for line in io.StringIO(text, newline=None)]
        if not any(line.startswith(b"{") and line.rstrip().endswith(b"}") for line in map(bytes.lstrip, lines)):
            raise
        yield from _from_json_lines(lines[0], io.BytesIO(b"".join(lines[1:])), name)
        return
    if isinstance(document, list) and document and isinstance(document[0], dict):
        yield from (_from_record(record, f"{name}:{number}") for number, record in enumerate(document, 1))
    else:
        yield _from_record({"grid": document} if isinstance(document, list) else document, name)


def _from_json_lines(line: bytes, rest: IO[bytes], name: str) -> Iterator[Puzzle | BadPuzzle]:
    for number in count(1):
        if not line:
            return
        _check_length(line)
        try:
            if (text := _decoded(line).rstrip()) and not text.startswith(_REMARKS):
                puzzle = _from_record(_loaded(text, number), f"{name}:{number}")
                yield puzzle if isinstance(puzzle, Puzzle) else replace(puzzle, error=f"line {number}: {puzzle.error}")
        except BadInput as error:
            yield BadPuzzle(f"{name}:{number}", str(error))
        line = rest.readline(MAX_BYTES + 1)


def _from_record(record: Any, default_id: str) -> Puzzle | BadPuzzle:
    fields = {key: value for key, value in record.items() if value is not None} if isinstance(record, dict) else {}
    puzzle_id = fields.get("id", default_id)
    try:
        return Puzzle(puzzle_id, _board(fields.get("grid")), _rules(fields))
    except BadInput as error:
        return BadPuzzle(puzzle_id, str(error))


def _board(grid: Any) -> Board:
    if not _is_table(grid):
        raise BadInput(f'"grid" must be a list of rows; write a board as {_EXAMPLE}')
    check_size(len(grid), max(map(len, grid), default=0))
    return Board.of(grid)


def _rules(fields: Mapping[str, Any]) -> Rules:
    usual = Rules()
    lane, groups = fields.get("lane", usual.lane), fields.get("groups", [])
    if not isinstance(lane, bool):
        raise BadInput('"lane" must be true or false, without quotes')
    if not _is_table(groups) or not all(type(kind) is int and kind > 0 for group in groups for kind in group):
        raise BadInput('"groups" must list kinds that match each other, as [[28, 29], [30, 31]]')
    return Rules(lane, fields.get("shift", usual.shift), groups)


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)
