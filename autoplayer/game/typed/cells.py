"""One row of a board as a person types it, cut into the names of its cells."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from autoplayer.game.board import EMPTY, OBSTACLE

BLANK = ""
"""Nothing between two separators, as a spreadsheet saves an empty cell."""
MARKS = dict.fromkeys((".", "..", "0", BLANK), EMPTY) | dict.fromkeys(("#", "##", "-1"), OBSTACLE)
SEPARATORS = (",", ";", "|", "\t")

_JOINER = "\u200d"
_FULL_WIDTH_OFFSET = 0xFEE0
_PLAIN = str.maketrans(
    {chr(code + _FULL_WIDTH_OFFSET): chr(code) for code in range(ord("!"), ord("~") + 1)}
    | {"、": ",", "−": "-", "。": ".", "·": ".", "【": "[", "】": "]"}
    | dict.fromkeys("│┃║", "|")
    # Marks of no width, and the selectors that only choose how an emoji is drawn.
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\x1a")
)
# Quotes, Markdown's bold, and the two ways in which a spreadsheet marks text.
_QUOTED = re.compile(r"""=?["'“‘`](.*)["'”’`]|\*\*(.+)\*\*|'(.+)""")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,18}")
# As programs write whole numbers: 07, 7.0, 7.00e+00. With no sign, 7e1 may be a name.
_WRITTEN_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{0,20})?([eE]\+[0-9]{1,2})?")
_AMBIGUOUS = re.compile(
    r"[-_–—]+|NaN|nan|-?inf|-?Infinity|None|null|NULL|<NA>|(?i:n/a)|#[A-Z/0]+[!?]"  # Perhaps an empty cell.
    r"|-[0-9]+|\([0-9.]+\)|[0-9.]+-"  # Perhaps an obstacle.
    r"|\.{3,}|…"  # Cells that a program left out.
    r"|.*([\s\x00-\x1f]|\[\[|]]|.[,;|]|[,;|].).*|[\[({][^\])}]+|[^\[({]+[\])}]"  # Two cells, or half a row.
)
# Skin tones, and the tags that spell a regional flag.
_MODIFIER = re.compile("[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
_FLAG_HALVES = re.compile("[\U0001f1e6-\U0001f1ff]{2}")


def plain(text: str) -> str:
    """The same text with one spelling for characters that look the same."""
    return unicodedata.normalize("NFC", text.translate(_PLAIN))


def cell_names(line: str) -> list[str]:
    """Cut at separators, or else at spaces, or else between characters."""
    if is_compact(line):
        return characters(line.strip())
    if separator := separator_of(line):
        return [tidy(name.strip()) for name in line.split(separator)]
    return [tidy(name) for name in line.strip("".join(SEPARATORS) + " ").split()]


def separator_of(line: str) -> str | None:
    """None if spaces part the cells. Tabs may only pad them, and other separators only frame the line."""
    separator = next((mark for mark in SEPARATORS if mark in line), None)
    fields = [field.split() for field in line.split(separator) if field.strip()]
    spaced = any(len(field) > 1 for field in fields)
    return None if spaced and (separator == "\t" or len(fields) == 1) else separator


def is_compact(line: str) -> bool:
    """Whether the line has one character for each cell, with nothing between them."""
    return len(line.split()) == 1 and not any(mark in line for mark in SEPARATORS)


def words(line: str) -> list[str]:
    """Cut at spaces and at every separator alike, as for a line that may be a sentence."""
    return [tidy(word) for word in re.findall(r"[^\s,;|]+", line)]


def unpaired(names: Iterable[str]) -> set[str]:
    return {name for name, count in Counter(names).items() if count % 2 and name not in MARKS}


def is_ambiguous(name: str) -> bool:
    return name not in MARKS and bool(_AMBIGUOUS.fullmatch(name))


def is_word(name: str) -> bool:
    return length(name) > 1 and name not in MARKS and not is_number(name)


def style(name: str) -> str:
    """A number, a word, or the Unicode category of one character: a capital, a Chinese character, an emoji."""
    return "number" if is_number(name) else "word" if is_word(name) else unicodedata.category(name[0])


def is_number(name: str) -> bool:
    return bool(_WHOLE_NUMBER.fullmatch(name))


def length(name: str) -> int:
    return len(characters(name))


def width(name: str) -> int:
    """The columns that a name takes in a terminal."""
    return sum(1 + (unicodedata.east_asian_width(character[0]) == "W") for character in characters(name))


def tidy(name: str) -> str:
    if quoted := _QUOTED.fullmatch(name):
        name = quoted[quoted.lastindex or 0].strip()
    if _WRITTEN_NUMBER.fullmatch(name) and (number := Decimal(name)) == int(number):
        return str(int(number))
    return name


def characters(text: str) -> list[str]:
    """Characters as a reader counts them: an accent, a skin tone or a joined emoji belongs to the one before."""
    found: list[str] = []
    for char in text:
        if found and _continues(found[-1], char):
            found[-1] += char
        else:
            found.append(char)
    return found


def _continues(before: str, char: str) -> bool:
    if _JOINER in (before[-1], char) or unicodedata.category(char).startswith("M"):
        return True
    return bool(_MODIFIER.fullmatch(char) or _FLAG_HALVES.fullmatch(before + char))
