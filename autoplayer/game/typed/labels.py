"""The numbers or letters that count a board's rows and columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from autoplayer.errors import BadInput
from autoplayer.game.typed.cells import BLANK, MARKS, is_word, style
from autoplayer.game.typed.rows import Row, Skipped, excerpt, unpaired_in
from autoplayer.language import _

_PUNCTUATED = re.compile(
    r"\s*(?:(?:row|line|行)\s*(\d+|[a-z])\b\s*[:=.)]?"
    r"|第\s*(\w+?)\s*行\s*:?"
    r"|r?(\d+|[a-z])(?: *[:|]|\)|\.(?=\s))"
    r"|(\d+)(?= +\S{4,}\s*$))[,;\t]?",  # Before a row that has no spaces, a space is punctuation enough.
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(\D*)(\d{1,3})(\D*)")
_CHINESE_NUMBERS = [
    f"{tens}{unit}" for tens in ("", "十", "二十", "三十") for unit in ("", *"一二三四五六七八九") if tens or unit
]
_SPREADSHEET_COLUMNS = [first + last for first in ("", *"ABC") for last in ascii_uppercase]
_BULLETS = {"*", ">", "+", "•"}
# Fewer tiles than this often count up by chance.
_TELLING_COUNT = 3


class _Unlabelled(NamedTuple):
    """The board without its labels: a line of them, a column of them, or both."""

    rows: list[Row]
    lines: list[Row]
    column: list[str]


def counts_up(names: Sequence[str]) -> bool:
    """0 1 2, 1 2 3, A B C, or col1 col2 col3."""
    if len(names) < 2:
        return False
    if all(numbered := [_NUMBERED.fullmatch(name) for name in names]):
        parts = [(found[1], int(found[2]) - place, found[3]) for place, found in enumerate(numbered) if found]
        return len(set(parts)) == 1 and parts[0][1] in (0, 1)
    return [name.upper() for name in names] in (_CHINESE_NUMBERS[: len(names)], _SPREADSHEET_COLUMNS[: len(names)])


def without_punctuated_labels(rows: Sequence[Row], skipped: Skipped) -> list[Row]:
    """Labels such as "1:", "Row 2" or "3 |", which no tile looks like."""
    found = {number: label for number, row in enumerate(rows) if (label := _punctuated(row))}
    counted = [label[label.lastindex or 0] for label in found.values()]
    if not (counts_up(counted) or counts_up(counted[::-1])) or 2 * len(found) < max(found) - min(found) + 2:
        return list(rows)
    _note_column(rows[min(found)], [label[0] for label in found.values()], skipped)
    rows = list(rows)
    for number, label in found.items():
        rows[number] = Row.of(rows[number].line, " " * label.end() + rows[number].text[label.end() :])
    return rows


def without_labels(rows: Sequence[Row], skipped: Skipped) -> list[Row]:
    """Plain labels look like tiles, so they are labels only if the board makes more sense without them."""
    readings = [] if len(rows) < 2 or any(row.bracketed for row in rows) else _readings(rows)
    if not readings:
        return list(rows)
    best = min(readings, key=lambda reading: len(unpaired_in(reading.rows)))
    verdict = _are_labels(best, rows)
    if verdict is None:
        row = (best.lines or rows)[0]
        raise _perhaps_labels(row.line, row.text if best.lines else " ".join(best.column))
    if not verdict:
        return list(rows)
    for row in best.lines:
        skipped.add(row.line, row.text, _("line {line} counts the columns, and was skipped: {text}"))
    if best.column:
        _note_column(best.rows[0], best.column, skipped)
    return best.rows


def refuse_strange_edge(rows: Sequence[Row]) -> None:
    """An outer row or column without which the rest pairs up may be a title, bullets or labels of another sort."""
    if len(rows) < 2 or len(rows[0].names) < 2 or any(row.bracketed for row in rows):
        return
    counts = Counter(name for row in rows for name in row.names)
    edges = [(row.line, row.names) for row in (rows[0], rows[-1])]
    edges += [(rows[0].line, [row.names[side] for row in rows]) for side in (0, -1)]
    odd = unpaired_in(rows)
    for line, names in edges:
        others = counts.keys() - names - MARKS.keys()
        foreign = bool(others) and set(map(style, filter(None, names))).isdisjoint(map(style, others))
        lone = odd == set(names) and all(counts[name] == 1 for name in names)
        bullets = names[0] in _BULLETS and counts[names[0]] == names.count(names[0]) == len(rows) == len(names)
        remarks = odd <= set(names) and bool(odd) and len(rows) == len(names) > 2 and all(map(is_word, names))
        if (foreign and (lone or bullets or remarks)) or (lone and len(names) >= _TELLING_COUNT):
            raise _perhaps_labels(line, " ".join(names))


def _perhaps_labels(line: int, text: str) -> BadInput:
    problem = _("line {line}: {text} may be labels or tiles; remove the labels, or put each row of tiles in [brackets]")
    return BadInput(problem.format(line=line, text=excerpt(text)))


def _are_labels(reading: _Unlabelled, rows: Sequence[Row]) -> bool | None:
    """None if the text has two readings."""
    header = reading.lines[0].names if reading.lines else []
    labels = [name for name in header[bool(reading.column) :] + reading.column if name not in MARKS]
    tiles = {name for row in reading.rows for name in row.names} - MARKS.keys()
    before, after = len(unpaired_in(rows)), len(unpaired_in(reading.rows))
    both = bool(header and reading.column)
    if both and (header[0] == BLANK or len(header) == max(len(row.names) for row in reading.rows)):
        return True  # Only labels leave the corner open.
    if not tiles or after > before or not (before or both):
        return False
    if set(map(style, labels)).isdisjoint(map(style, tiles)):
        return True
    count = max(len(header), len(reading.column))
    if not before:
        return None if count > _TELLING_COUNT else False
    if not after:
        return True if count >= _TELLING_COUNT and min(len(reading.rows), len(reading.rows[0].names)) > 1 else None
    return None if count > _TELLING_COUNT and after < before else False


def _readings(rows: Sequence[Row]) -> list[_Unlabelled]:
    readings = []
    for top, bottom, left in product((1, 0), repeat=3):
        body = list(rows[top : len(rows) - bottom])
        lines = [*rows[:top], *rows[len(rows) - bottom :]]
        column = [row.names[0] for row in body if len(row.names) > 1] if left else []
        if not body or not (lines or left) or not all(_is_header(row, corner=left) for row in lines):
            continue
        if left and not (len(column) == len(body) and (counts_up(column) or counts_up(column[::-1]))):
            continue
        readings.append(_Unlabelled(_without_column(body, column) if left else body, lines, column))
    return readings


def _is_header(row: Row, *, corner: int) -> bool:
    names = [name for name in row.names if name != BLANK]
    return counts_up(names) or bool(corner and counts_up(names[1:]))


def _without_column(rows: Sequence[Row], column: list[str]) -> list[Row]:
    """The same labels may stand on the right too. Spaces take their place, so the other columns stay where they are."""
    twice = len(column) >= _TELLING_COUNT and [row.names[-1] for row in rows] == column and len(rows[0].names) > 2
    texts = [re.sub(r"\S+", lambda label: " " * len(label[0]), row.text, count=1) for row in rows]
    return [
        replace(row, names=row.names[1:-1], text="") if twice else replace(row, names=row.names[1:], text=text)
        for row, text in zip(rows, texts, strict=True)
    ]


def _punctuated(row: Row) -> re.Match[str] | None:
    label = None if row.bracketed else _PUNCTUATED.match(row.text)
    if not label or not (rest := row.text[label.end() :].strip()):
        return None
    # The bar of "1|2|3" and the point of "1. 2. 3." belong to the cells.
    sign = label[0].rstrip(",;\t")[-1]
    repeated = re.search(r"\d\.(\s|$)", rest) if sign == "." else sign in "|:" and sign in rest.rstrip("|")
    return None if repeated or (sign == "|" and len(rest) < 3) else label


def _note_column(first: Row, labels: Sequence[str], skipped: Skipped) -> None:
    note = _("from line {line} on, each row starts with a label, which was skipped: {text}")
    skipped.add(first.line, " ".join(labels), note)
