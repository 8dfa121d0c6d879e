"""One row of a board as a person types it, cut into the names of its cells."""

import re
import unicodedata
from decimal import Decimal

BLANK = ""
"""Nothing between two separators, as a spreadsheet saves an empty cell."""

_SEPARATORS = (",", ";", "|", "\t")
_JOINER = "\u200d"
_FULL_WIDTH_OFFSET = 0xFEE0
_PLAIN = str.maketrans(
    {chr(code + _FULL_WIDTH_OFFSET): chr(code) for code in range(ord("!"), ord("~") + 1)}
    | {"、": ",", "−": "-"}
    # Marks of no width, and the selectors that only choose how an emoji is drawn.
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\x1a")
)
_QUOTED = re.compile(r"""["'“‘](.*)["'”’]""")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,18}")
# As programs write whole numbers: 07, 7.0, 7.00e+00. With no sign, 7e1 may be a name.
_WRITTEN_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{1,20})?([eE]\+[0-9]{1,2})?")
# Skin tones, and the tags that spell a regional flag.
_MODIFIER = re.compile("[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
_FLAG_HALVES = re.compile("[\U0001f1e6-\U0001f1ff]{2}")


def plain(text: str) -> str:
    """The same text with one spelling for characters that look the same."""
    return unicodedata.normalize("NFC", text.translate(_PLAIN))


def cell_names(line: str) -> list[str]:
    """Cut at separators, or else at spaces, or else between characters."""
    separator = next((mark for mark in _SEPARATORS if mark in line), None)
    if separator == "\t" and _only_pads(line):
        separator = None
    if separator is None and len(line.split()) == 1:
        return _characters(line.strip())
    return [_tidy(name.strip()) for name in line.split(separator)]


def is_number(name: str) -> bool:
    return bool(_WHOLE_NUMBER.fullmatch(name))


def length(name: str) -> int:
    return len(_characters(name))


def width(name: str) -> int:
    """The columns that a name takes in a terminal."""
    return sum(1 + (unicodedata.east_asian_width(character[0]) == "W") for character in _characters(name))


def _only_pads(line: str) -> bool:
    """Whether the tabs of a line stand for spaces, and not for the borders of a spreadsheet's cells."""
    return any(len(field.split()) > 1 for field in line.split("\t"))


def _tidy(name: str) -> str:
    if quoted := _QUOTED.fullmatch(name):
        name = quoted[1].strip()
    if _WRITTEN_NUMBER.fullmatch(name) and (number := Decimal(name)) == int(number):
        return str(int(number))
    return name


def _characters(text: str) -> list[str]:
    """Characters as a reader counts them: an accent, a skin tone or a joined emoji belongs to the one before."""
    characters: list[str] = []
    for char in text:
        if characters and _continues(characters[-1], char):
            characters[-1] += char
        else:
            characters.append(char)
    return characters


def _continues(before: str, char: str) -> bool:
    if _JOINER in (before[-1], char) or unicodedata.category(char).startswith("M"):
        return True
    return bool(_MODIFIER.fullmatch(char) or _FLAG_HALVES.fullmatch(before + char))
