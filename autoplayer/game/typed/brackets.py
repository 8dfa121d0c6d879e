"""Rows as programs write them: Python lists and tuples, printed numpy arrays, C arrays."""

import re
from collections.abc import Iterator, Sequence

from autoplayer.errors import BadInput
from autoplayer.game.typed.cells import is_compact, is_number, is_word, length, unpaired, words
from autoplayer.game.typed.rows import Row, Skipped
from autoplayer.language import _

# What may stand before the first bracket: `board =`, `int board[2][3] =`, `np.array(`, `row 1:`, YAML's dash.
_OPENING = re.compile(r"\s*(?:- |[A-Za-z_一-鿿][\w .:,\[\]]{0,60}=\s*|\w[\w ]{0,20}:\s*)?(?:[\w.]+\()*(?=[\[({])")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_TYPE = re.compile(r"\b(?:dtype|shape)\s*=\s*(?:\([^()]*\)|[\w.'\"<]+)")
_NUMPY_SCALAR = re.compile(r"\bnp\.(?:u?int|float|str_)\d*\(([^()]*)\)")
_COMMENT = re.compile(r"""//|(?<!["'#])#""")
_CELL_IN_BRACKETS = re.compile(r"\[\s*([^\s\[\],]*)\s*\]")
_STRING = re.compile(r"""["']([^"']+)["']""")
_PUNCTUATION = "[](){},; \t\n"


def unbracketed(rows: Sequence[Row], skipped: Skipped) -> list[Row]:
    """A row for each innermost pair of brackets. Lines outside brackets stay as they are."""
    result: list[Row] = []
    has_board, rest = False, iter(rows)
    alone = sum(bool(_OPENING.match(row.text)) for row in rows) == 1
    for row in rest:
        cells = _CELL_IN_BRACKETS.findall(row.text)
        if len(cells) > 1 and not _CELL_IN_BRACKETS.sub("", row.text).strip():
            result.append(Row.of(row.line, "|".join(cell or "." for cell in cells)))
        elif (opening := _OPENING.match(row.text)) and (found := _expression(row, opening.end(), rest, skipped, alone)):
            if has_board and len(found) > 1:
                raise second_board(row.line)
            has_board |= len(found) > 1
            result += found
        else:
            result.append(row)
    return result


def second_board(line: int) -> BadInput:
    problem = _("line {line} seems to start a second board; give each board its own file, or join the rows of one")
    return BadInput(problem.format(line=line))


def _expression(first: Row, start: int, rest: Iterator[Row], skipped: Skipped, alone: bool) -> list[Row]:
    """The rows up to the closing bracket, or none if the line only happens to start with a bracket."""
    opened = first.text[:start].count("(")
    lines = {first.line: _code(first.line, first.text[start:], skipped)}
    depth = opened + _depth(lines[first.line])
    while depth > 0:
        if (row := next(rest, None)) is None:
            raise BadInput(_("line {line} opens a bracket that is never closed; close it").format(line=first.line))
        lines[row.line] = _code(row.line, row.text, skipped)
        depth += _depth(lines[row.line])
    text = "\n".join(lines.get(line, "") for line in range(first.line, max(lines) + 1))
    groups = list(_INNERMOST.finditer(text))
    if not groups or (len(lines) == 1 and _INNERMOST.sub("", text).strip(_PUNCTUATION)):
        return []
    for line, code in lines.items():
        if not code.strip(_PUNCTUATION):
            skipped.line(line, first.text if line == first.line else code)
    _check_between(text, groups, first.line)
    if len(groups) == 1 and _depth(text[: groups[0].start()]) == 0:
        return _flat(groups[0][1], first.line, alone)
    return [_row(first.line + text.count("\n", 0, group.start()), group[1]) for group in groups]


def _code(line: int, text: str, skipped: Skipped) -> str:
    if comment := next((found for found in _COMMENT.finditer(text) if _is_comment(text, found.start())), None):
        skipped.comment(line, text[comment.start() :])
        text = text[: comment.start()]
    return _NUMPY_SCALAR.sub(r"\1", _TYPE.sub("", text))


def _is_comment(text: str, start: int) -> bool:
    """Among the cells of a row, `#` is an obstacle. Before a row or after one, it starts a comment."""
    before, after = text[:start], text[start + 1 :]
    if after.startswith("/") or before.rstrip(",; \t").endswith(tuple("])}\"'")):
        return not before.count('"') % 2
    closes_a_row = any(_depth(after[: found.end()]) < 0 for found in re.finditer(r"[\])}]", after))
    return not before.strip("[({ \t") and not closes_a_row and after.startswith(" ") and any(map(is_word, words(after)))


def _depth(text: str) -> int:
    return sum(map(text.count, "[({")) - sum(map(text.count, "])}"))


def _check_between(text: str, groups: Sequence[re.Match[str]], first_line: int) -> None:
    """Between two rows stands a comma at most, so no cell is lost and no two boards are joined."""
    for number, start in enumerate([0, *(group.end() for group in groups)]):
        between = text[start : groups[number].start() if number < len(groups) else None]
        if stray := between.lstrip(_PUNCTUATION):
            line = first_line + text.count("\n", 0, start + len(between) - len(stray))
            raise BadInput(_("line {line} has text outside the brackets of a row; remove it").format(line=line))
        if 0 < number < len(groups) and between.strip(",; \t\n"):
            raise second_board(first_line + text.count("\n", 0, groups[number].start()))


def _flat(inside: str, first_line: int, alone: bool) -> list[Row]:
    """One pair of brackets may hold a whole board: a row on each line, in each string, or before each semicolon."""
    strings = _STRING.findall(inside)
    only_strings = len(strings) > 1 and not _STRING.sub("", inside).strip(_PUNCTUATION)
    strings_are_rows = alone and only_strings and _are_rows(strings, inside)
    rows = []
    for line, text in enumerate(inside.split("\n"), first_line):
        if strings_are_rows:
            rows += [Row.of(line, string, bracketed=True) for string in _STRING.findall(text)]
        else:
            parts = text.split(";") if any(len(words(part)) > 1 for part in text.split(";")) else [text]
            rows += [_row(line, part) for part in parts if part.strip(_PUNCTUATION)]
    return rows


def _are_rows(strings: Sequence[str], inside: str) -> bool:
    """["ABA", "CBC"] is two rows, and ["cat", "cat"] one."""
    one_on_each_line = len(inside.strip().splitlines()) == len(strings)
    if one_on_each_line or not all(map(is_compact, strings)):
        return True
    return len(set(map(length, strings))) == 1 and bool(unpaired(strings)) and not unpaired("".join(strings))


def _row(line: int, inside: str) -> Row:
    text = " ".join(inside.split()).removesuffix(",")
    is_one_cell = is_compact(text) and (is_number(text) or bool(_STRING.fullmatch(text)))
    return Row(line, text, words(text), True) if is_one_cell else Row.of(line, text, bracketed=True)
