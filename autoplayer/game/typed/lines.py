"""The lines of a text, without those that can be told from a row by themselves."""

import re
from collections import Counter
from collections.abc import Sequence

from autoplayer.game.typed.cells import SEPARATORS, plain
from autoplayer.game.typed.rows import Row, Skipped
from autoplayer.game.typed.rule_lines import is_rule_line

_RULED = re.compile(r"(?=.*(---|===|:-|-:|\|--?\|))[-=+|: \t]+|\s*(```|~~~).*|(?=.*[─━═])[\u2500-\u257f|\s]+")
_TRIPLE_QUOTES = re.compile(r"""^\s*(\w+\s*=\s*)?("{3}|'{3})\\?|("{3}|'{3})\s*$""")
_FRAMED_ROW = re.compile(r"""\s*(?:["']([^"']{2,})["']|\|([^|]{4,})\|)""")
_RARE_SEPARATORS = ":/~^&"


def typed_lines(text: str, skipped: Skipped) -> list[Row]:
    lines = []
    for number, line in enumerate(plain(text).splitlines(), 1):
        bare = line if '",' in line else _TRIPLE_QUOTES.sub("", line)
        if _RULED.fullmatch(line) or is_rule_line(line) or (line.strip() and not bare.strip()):
            skipped.line(number, line)
        elif bare.strip(" "):
            lines.append((number, bare))
    # Tabs alone are an empty row only among rows that tabs divide.
    if not any("\t" in line.strip() for _number, line in lines):
        lines = [(number, line.expandtabs()) for number, line in lines if line.strip()]
    return [Row.of(number, line) for number, line in lines]


def with_rare_separator(rows: Sequence[Row]) -> list[Row]:
    """A sign such as ':' may be a tile, so it separates only if it stands between all the cells of most lines."""
    rows = [_without_frame(row) for row in rows]
    for sign in _RARE_SEPARATORS:
        parted = {number: row.text.split(sign) for number, row in enumerate(rows) if _is_parted(row.text, sign)}
        if 2 * max(Counter(map(len, parted.values())).values(), default=0) > len(rows):
            return [
                Row.of(row.line, ",".join(parted[number])) if number in parted else row
                for number, row in enumerate(rows)
            ]
    return rows


def _without_frame(row: Row) -> Row:
    framed = None if row.bracketed else _FRAMED_ROW.fullmatch(row.text.rstrip().removesuffix(","))
    return Row.of(row.line, framed[1] or framed[2].strip()) if framed else row


def _is_parted(text: str, sign: str) -> bool:
    fields = [field.split() for field in text.split(sign)]
    one_name_each = all(len(field) <= 1 for field in fields) and 2 * sum(map(len, fields)) > len(fields)
    return len(fields) > 2 and one_name_each and not any(mark in text for mark in SEPARATORS)
