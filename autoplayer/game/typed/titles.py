"""Text above and below the board. Each tile has a twin, so text gives itself away by names that stand only once."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from autoplayer.errors import BadInput
from autoplayer.game.typed.cells import (
    MARKS,
    characters,
    is_ambiguous,
    is_compact,
    is_number,
    is_word,
    length,
    style,
    words,
)
from autoplayer.game.typed.labels import counts_up
from autoplayer.game.typed.rows import Row, Skipped, excerpt, unpaired_in
from autoplayer.language import _

_TITLE_WORD = re.compile(
    r"\b(?:level|board|puzzle|stage|round|game|grid|size|rows|columns|cols|sep(?==))(?![a-z])"
    r"|第\s*\w{1,6}\s*[关關局题盘]|棋[盘盤]|[关關]卡|[连連]{2}看|\b\d{4}[-/]\d\d?[-/]\d\d?\b",
    re.IGNORECASE,
)
_CAPITALISED = re.compile("[A-Z][a-z]{2,}")
_CHINESE, _CAPITAL = "Lo", "Lu"
_MOSTLY = 0.7


def without_titles(rows: Sequence[Row], skipped: Skipped) -> list[Row]:
    likely = _LikelyBoard(rows)
    texts = [number for number, row in enumerate(rows) if len(rows) > 1 and likely.is_text(row)]
    board = [number for number, row in enumerate(rows) if number not in texts and any(row.names)]
    for number in texts:
        row = rows[number]
        if board and board[0] < number < board[-1] and not row.text.lstrip().startswith("#"):
            problem = _("line {line} is text between two rows: {text}; remove it, or give each board its own file")
            raise BadInput(problem.format(line=row.line, text=excerpt(row.text)))
        skipped.line(row.line, row.text)
    return [row for number, row in enumerate(rows) if number not in texts]


def _is_banner(row: Row) -> bool:
    return is_compact(row.text) and row.text.strip().startswith("###") and set(row.names) == {"#"}


class _LikelyBoard:
    """What the rows in which every tile has a twin show of the board."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._counts = Counter(name for row in rows for name in row.names)
        filled = [row for row in rows if any(row.names) and not _is_banner(row)]
        filled = [row for row in filled if not _TITLE_WORD.search(row.text)] or filled or list(rows)
        best = max(map(self._share_of_twins, filled), default=0)
        likely = [row for row in filled if self._share_of_twins(row) >= min(best, _MOSTLY)]
        widths = Counter(len(row.names) for row in reversed(likely))
        self._width = max(widths, key=lambda width: width * widths[width], default=0)
        likely = [row for row in likely if len(row.names) == self._width]
        self._names = {name for row in likely for name in row.names} - MARKS.keys()
        self._first_line = likely[0].line if likely else 0
        self._styles = set(map(style, self._names))
        self._longest = max(map(length, self._names), default=1)
        self._compact = any(is_compact(row.text) for row in likely)
        self._rows = [row for row in rows if len(row.names) == self._width]
        self._seen = {name for row in self._rows for name in row.names} - MARKS.keys()
        self._unpaired = unpaired_in(self._rows)

    def _share_of_twins(self, row: Row) -> float:
        names = [name for name in row.names if name] or ["."]
        return sum(name in MARKS or self._counts[name] > 1 for name in names) / len(names)

    def is_text(self, row: Row) -> bool:
        fits = len(row.names) == self._width
        if not fits and self._holds_a_row(row):
            return False
        if _is_banner(row):
            return len(row.names) > self._width or not self._compact
        if _TITLE_WORD.search(row.text) and not (fits and self._is_mostly_tiles(row)):
            return True
        names = self._names_in(row, fits)
        lone = [name for name in names if self._is_lone(name, names)]
        if not lone or (fits and (counts_up(names) or all(map(is_ambiguous, lone)))):
            return False
        # A line that holds the twins of other lines' tiles is a row, however badly typed.
        shared = [name for name in names if self._counts[name] > names.count(name) or name in MARKS]
        if not is_compact(row.text) and 2 * sum(not is_word(name) for name in shared) > len(names):
            return False
        lacking = self._unpaired ^ unpaired_in([row]) if fits else self._unpaired
        if 2 * len(lacking.intersection(names)) >= len(names):
            return False
        if self._is_foreign(row, names, lone):
            return True
        if 2 * len(lone) <= len(names):
            return False
        if not fits or is_compact(row.text) != self._compact:
            return True
        if set(map(style, lone)) & {_CHINESE, "word"} and not lacking and len(lone) > 1:
            problem = _(
                "line {line} may be a title, or a row whose tiles have no twins: {text};"
                " start a title with //, or correct the row"
            )
            raise BadInput(problem.format(line=row.line, text=excerpt(row.text)))
        return False

    def _holds_a_row(self, row: Row) -> bool:
        """Whether a whole row of tiles stands among the other words, as in "board = A B A"."""
        if self._compact:
            runs = [characters(word) for word in words(row.text) if word != row.text.strip()]
            runs = [run for run in runs if 2 * len(self._seen.intersection(run)) >= len(set(run))]
        else:
            runs = [list(run) for are_cells, run in groupby(words(row.text), self._may_be_a_cell) if are_cells]
        return self._width > 2 and any(len(run) == self._width and self._seen.intersection(run) for run in runs)

    def _may_be_a_cell(self, name: str) -> bool:
        return name in MARKS or name in self._names or (style(name) in self._styles and not is_word(name))

    def _is_mostly_tiles(self, row: Row) -> bool:
        return self._share_of_twins(row) > _MOSTLY and not is_compact(row.text)

    def _names_in(self, row: Row, fits: bool) -> list[str]:
        if self._compact and length(row.text.strip()) == self._width:
            return characters("".join(row.text.split()))
        if is_compact(row.text):
            return row.names if self._compact or (fits and self._share_of_twins(row) > _MOSTLY) else [row.text.strip()]
        # Tiles with a space missing between them are still tiles.
        glued = [characters(word) if set(characters(word)) <= self._names else [word] for word in words(row.text)]
        return [name for names in glued for name in names]

    def _is_lone(self, name: str, beside: Sequence[str]) -> bool:
        return not (self._is_like_a_tile(name) or name in MARKS or is_number(name)) and beside.count(name) % 2 == 1

    def _is_like_a_tile(self, name: str) -> bool:
        return name in self._names and self._counts[name] > 1

    def _is_foreign(self, row: Row, names: Sequence[str], lone: Sequence[str]) -> bool:
        """Whether the line holds a word unlike the tiles, or is mostly in letters that they do not use."""
        if _CAPITALISED.fullmatch(row.text.strip()) and self._names and _CAPITAL not in self._styles:
            return True
        foreign = [name for name in names if name not in MARKS and style(name) not in self._styles]
        is_sentence = row.text.rstrip().endswith((".", "!", "?")) and is_word(names[-1])
        may_be_a_title = is_sentence or row.line < self._first_line or len(row.names) != self._width
        longer = [name for name in lone if may_be_a_title and length(name) > self._longest]
        if any(is_word(name) and name in foreign + longer for name in lone):
            tiles = [name for name in names if name in self._seen and self._counts[name] > names.count(name)]
            return 2 * len(tiles) <= len(names) and not any(map(is_word, tiles))
        spells_a_word = _CHINESE in map(style, foreign) or (is_compact(row.text) and len(foreign) > 2)
        return spells_a_word and bool(self._names) and 2 * len(foreign) > len(names)
