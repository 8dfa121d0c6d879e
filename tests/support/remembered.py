"""The dearest steps of a game, done once for each frame. Many tests play the same seeded deal."""

from collections import defaultdict
from hashlib import sha256
from itertools import chain, islice, takewhile

from autoplayer.buttons import ocr
from autoplayer.vision import reader

_lines = {}
_readings = defaultdict(dict)
"""By their rank, as far as anyone has asked. None follows the last."""


def read_lines(frame):
    if (key := _digest(frame)) not in _lines:
        _lines[key] = ocr.read_lines(frame)
    return list(_lines[key])


def read_boards(frame, *, pack=None, rows=None, cols=None):
    if pack:
        return reader.read_boards(frame, pack=pack, rows=rows, cols=cols)
    return takewhile(lambda reading: reading is not None, _ranked(frame, rows, cols))


def _ranked(frame, rows, cols):
    known = _readings[_digest(frame), rows, cols]
    yield from (given := list(known.values()))
    fresh = enumerate(chain(reader.read_boards(frame, rows=rows, cols=cols), [None]))
    for rank, reading in islice(fresh, len(given), None):
        known[rank] = reading
        yield reading


def _digest(frame):
    return frame.shape, sha256(frame.tobytes()).digest()
