"""Comments. `//` always starts one, but `#` is also an obstacle, so it starts one only before words."""

import re
from collections import Counter
from collections.abc import Sequence

from autoplayer.game.typed.cells import MARKS, cell_names, is_compact, is_word, length, words
from autoplayer.game.typed.labels import counts_up
from autoplayer.game.typed.rows import Row, Skipped, is_rectangle, unpaired_in

_SLASHES = re.compile(r"(?:^|(?<=[\s,;|]))(?://|/\*|<!--|<-+ |←)")
# Not the start of a spreadsheet's error, such as #N/A.
_HASH = re.compile(r"(?:^|(?<=[\s,;|\"]))#+(?![A-Z/0]+[!?]|N/A|#)")


def without_comments(rows: Sequence[Row], skipped: Skipped) -> list[Row]:
    rows = _cut(rows, [found.start() if (found := _SLASHES.search(row.text)) else None for row in rows], skipped)
    if is_rectangle(rows) and not unpaired_in(rows):
        return list(rows)
    parts = [row.text.rpartition(" #") for row in rows]
    if all(head for head, _hash, _tail in parts) and counts_up([tail.strip() for _head, _hash, tail in parts]):
        return _cut(rows, [len(head) for head, _hash, _tail in parts], skipped)
    tiles = _SureTiles(rows)
    places = [None if row.bracketed else _comment_at(row.text, tiles) for row in rows]
    cut = _cut(rows, places, Skipped())
    # Among tiles that are words, a strange word may as well be a tile with no twin.
    if tiles.are_words and is_rectangle(rows) and (unpaired_in(cut) or not is_rectangle(cut)):
        return list(rows)
    return _cut(rows, places, skipped)


class _SureTiles:
    """What is known of the tiles from the text that no `#` precedes."""

    def __init__(self, rows: Sequence[Row]) -> None:
        heads = [_HASH.split(row.text)[0] for row in rows]
        sure = Counter(name for head in heads for name in cell_names(head))
        everywhere = Counter(word for row in rows for word in words(row.text))
        twins = [name for name in sure.elements() if name not in MARKS and max(sure[name], everywhere[name]) > 1]
        self.are_words = 2 * sum(map(is_word, twins)) >= len(twins)
        self.words = {word for word, count in (everywhere if self.are_words else sure).items() if count > 1}
        self.compact_lengths = {length(head.strip()) for head in heads if is_compact(head)}


def _comment_at(text: str, tiles: _SureTiles) -> int | None:
    """The last `#` before the first word that is no tile."""
    starts = [found.start() for found in _HASH.finditer(text)]
    for start, stop in zip(starts, [*starts[1:], None], strict=False):
        part = text[start:stop].strip()
        if not text[:start].strip() and is_compact(part) and length(part) in tiles.compact_lengths:
            continue  # A row such as #ABA.
        after = words(part.lstrip("#"))
        strange = [word for word in after if is_word(word) and word not in tiles.words]
        if strange and len(strange) >= sum(is_word(word) and word in tiles.words for word in after):
            return start - text[:start].endswith('"')
    return None


def _cut(rows: Sequence[Row], places: Sequence[int | None], skipped: Skipped) -> list[Row]:
    kept = []
    for row, place in zip(rows, places, strict=True):
        if place is None:
            kept.append(row)
        elif row.text[:place].strip(" \t,;|"):
            skipped.comment(row.line, row.text[place:])
            kept.append(Row.of(row.line, row.text[:place].rstrip()))
        else:
            skipped.line(row.line, row.text)
    return kept
