"""Ways of closing the gaps that are none of the nine shifts: each part of the board has a direction of its own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, product
from operator import itemgetter

from autoplayer.game.board import Board
from autoplayer.game.shift import Shift, slid
from autoplayer.language import _

Track = tuple[tuple[int, int], ...]
"""Cells in a straight line. Its tiles slide towards the first."""

_WAYS = (Shift.UP, Shift.DOWN, Shift.LEFT, Shift.RIGHT)
_QUARTERS = 4


@dataclass(frozen=True, eq=False)
class Slide:
    """For boards of one size."""

    words: str
    rows: int
    cols: int
    turns: tuple[Callable[[int, int], Shift], ...] = field(repr=False)
    """One after another. Each gives the way that the tile in a row and column slides."""

    def __str__(self) -> str:
        return self.words

    def applied(self, board: Board) -> Board:
        grid = [list(row) for row in board.grid]
        for track in self._tracks:
            line = tuple([grid[row][col] for row, col in track])
            if (packed := slid(line, Shift.LEFT)) != line:
                for (row, col), value in zip(track, packed, strict=True):
                    grid[row][col] = value
        return Board(tuple(map(tuple, grid)))

    @cached_property
    def _tracks(self) -> list[Track]:
        rows = [[(row, col) for col in range(self.cols)] for row in range(self.rows)]
        columns = [list(column) for column in zip(*rows, strict=True)]
        tracks = []
        for way_at in self.turns:
            for lines, back, forth in ((rows, Shift.LEFT, Shift.RIGHT), (columns, Shift.UP, Shift.DOWN)):
                for line in lines:
                    for way, run in groupby(((way_at(*cell), cell) for cell in line), itemgetter(0)):
                        if way in (back, forth):
                            tracks.append(tuple(cell for _, cell in run)[:: 1 if way is back else -1])
        return tracks


def slides(rows: int, cols: int) -> Iterator[Slide]:
    """Those that the player can learn, the simplest first."""
    for ways in ((Shift.LEFT, Shift.RIGHT), (Shift.UP, Shift.DOWN)):
        for even, odd in (ways, ways[::-1]):
            if even.vertical:
                words = _("alternate columns slide {first} and {second}")
            else:
                words = _("alternate rows slide {first} and {second}")
            words = words.format(first=_way(even), second=_way(odd))
            yield Slide(words, rows, cols, (_alternating(even, odd),))
    for upright, level in product(_along(rows, vertical=True), _along(cols, vertical=False)):
        for first, second in ((upright, level), (level, upright)):
            words = _("tiles slide {first}, and then {second}").format(first=first[0], second=second[0])
            yield Slide(words, rows, cols, (first[1], second[1]))
    for quarters in sorted(product(_WAYS, repeat=_QUARTERS), key=_count_borders):
        for row_halves, col_halves in product(_halves(rows), _halves(cols)):
            yield Slide(_in_words(quarters), rows, cols, (_by_quarter(quarters, row_halves, col_halves),))


def _halves(length: int) -> list[list[int | None]]:
    """The half of each place in a line. The middle of an odd line goes with either half, or stays still."""
    half = length // 2
    middles: list[list[int | None]] = [[1], [0], [None]] if length % 2 else [[]]
    return [[*[0] * half, *middle, *[1] * half] for middle in middles]


def _along(length: int, *, vertical: bool) -> Iterator[tuple[str, Callable[[int, int], Shift]]]:
    back, forth = (Shift.UP, Shift.DOWN) if vertical else (Shift.LEFT, Shift.RIGHT)
    inward = _("in from the top and the bottom") if vertical else _("in from both sides")
    outward = _("out to the top and the bottom") if vertical else _("out to both sides")

    def by_half(ways: tuple[Shift, Shift], halves: list[int | None]) -> Callable[[int, int], Shift]:
        return lambda row, col: Shift.NONE if (half := halves[row if vertical else col]) is None else ways[half]

    for way in (back, forth):
        yield _way(way), by_half((way, way), [0] * length)
    for halves in _halves(length):
        yield inward, by_half((forth, back), halves)
        yield outward, by_half((back, forth), halves)


def _alternating(even: Shift, odd: Shift) -> Callable[[int, int], Shift]:
    return lambda row, col: odd if (col if even.vertical else row) % 2 else even


def _by_quarter(ways: tuple[Shift, ...], rows: list[int | None], cols: list[int | None]) -> Callable[[int, int], Shift]:
    def way_at(row: int, col: int) -> Shift:
        """A middle line between two quarters slides only as both of them do."""
        tops, lefts = ((0, 1) if half is None else (half,) for half in (rows[row], cols[col]))
        found = {ways[2 * top + left] for top in tops for left in lefts}
        return found.pop() if len(found) == 1 else Shift.NONE

    return way_at


def _count_borders(ways: tuple[Shift, ...]) -> int:
    return sum(ways[one] != ways[other] for one, other in ((0, 1), (2, 3), (0, 2), (1, 3)))


def _way(way: Shift) -> str:
    return {Shift.UP: _("up"), Shift.DOWN: _("down"), Shift.LEFT: _("left"), Shift.RIGHT: _("right")}.get(
        way, _("none")
    )


def _in_words(ways: tuple[Shift, ...]) -> str:
    if ways[0] == ways[1] and ways[2] == ways[3]:
        words = _("the top half slides {a} and the bottom half {c}")
    elif ways[:2] == ways[2:]:
        words = _("the left half slides {a} and the right half {b}")
    else:
        words = _("the quarters slide {a} (top left), {b} (top right), {c} (bottom left), {d} (bottom right)")
    return words.format(**dict(zip("abcd", map(_way, ways), strict=True)))
