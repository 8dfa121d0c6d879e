"""Which pairs are linked on a board that does not shift, for all pairs at once.

A link is two parallel arms and a crossbar, so the row or column of its crossbar fixes it: that is its *route*.
One long number has a field for each route, and in each field a bit for each pair. A cell has such a number for the
links that it blocks. A pair is linked when some route of it is blocked by no tile.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from math import comb
from operator import or_, xor

from autoplayer.game.board import OBSTACLE, Board, Cell, Move
from autoplayer.solver.bits import members, ones, repeated
from autoplayer.solver.effort import Effort

_TABLE_BITS = 2**28
_CACHE_BITS = 2**28
_MAX_PAIRS = 10_000
_TILES_IN_A_BATCH = 12


def fits(board: Board) -> bool:
    """Whether the tables for this board stay within their memory."""
    pairs = sum(comb(count, 2) for count in board.counts().values())
    return pairs <= _MAX_PAIRS and pairs * (board.rows + board.cols) * board.rows * board.cols <= _TABLE_BITS


class Pairs:
    """Every two tiles of one kind. Tiles and pairs are numbered, and a set of either is a number."""

    def __init__(self, board: Board, *, lane: bool, effort: Effort) -> None:
        kinds = board.tiles()
        self.cells = list(kinds)
        twins: defaultdict[int, list[int]] = defaultdict(list)
        for tile, kind in enumerate(kinds.values()):
            twins[kind].append(tile)
        self._ends = [ends for tiles in twins.values() for ends in combinations(tiles, 2)]
        self.all_tiles = ones(len(kinds))
        self.all_pairs = ones(len(self._ends))

        self.tiles_of = [1 << first | 1 << second for first, second in self._ends]
        self.pairs_of = [0] * len(kinds)
        for pair, (first, second) in enumerate(self._ends):
            self.pairs_of[first] |= 1 << pair
            self.pairs_of[second] |= 1 << pair
        self.rivals = [self.pairs_of[first] ^ self.pairs_of[second] for first, second in self._ends]
        """For each pair, the others that want one of its tiles."""
        kind_pairs = {kind: reduce(or_, (self.pairs_of[tile] for tile in tiles)) for kind, tiles in twins.items()}
        self.of_kind = [kind_pairs[kinds[self.cells[first]]] for first, _ in self._ends]
        """For each pair, all the pairs of its kind."""

        self._build_tables(board, lane, effort)

    def move(self, pair: int) -> Move:
        first, second = self._ends[pair]
        return Move(self.cells[first], self.cells[second])

    def look(self, tiles: int) -> tuple[int, int]:
        """With only `tiles` left: the pairs that have a tile among them, and those of these that are linked."""
        blocked = self._always_blocked
        for batch, blocked_by in self._batches:
            blocked |= blocked_by[tiles & batch]
        present = blocked >> self._route_bits
        for distance in self._folds:
            blocked &= blocked >> distance
        return present, present & ~blocked

    def _build_tables(self, board: Board, lane: bool, effort: Effort) -> None:
        width = len(self._ends)
        row_routes, routes = board.rows + 2 * lane, board.rows + board.cols + 4 * lane
        self._route_bits = routes * width
        self._folds = [count * width for count in _halvings(routes)]

        pairs_at = dict(zip(self.cells, self.pairs_of, strict=True))
        rows = [[pairs_at.get(Cell(row, col), 0) for col in range(board.cols)] for row in range(board.rows)]
        by_column, upright = _blocked_crossbars(list(zip(*rows, strict=True)), width, lane, effort)
        by_row, level = _blocked_crossbars(rows, width, lane, effort)

        self._always_blocked = upright | level << row_routes * width
        blocked_by = []
        for row, values in enumerate(board.grid):
            effort.check()
            for col, value in enumerate(values):
                blocked = by_column[col].pop() | by_row[row].pop() << row_routes * width
                if value == OBSTACLE:
                    self._always_blocked |= blocked
                elif value:
                    # One more field, above the routes, says which pairs the tile belongs to.
                    blocked_by.append(blocked | rows[row][col] << self._route_bits)

        starts = range(0, len(self.cells), _TILES_IN_A_BATCH)
        capacity = _CACHE_BITS // (1 + len(starts) * (self._route_bits + 1000))
        self._batches = [(ones(_TILES_IN_A_BATCH) << start, _Unions(blocked_by, capacity)) for start in starts]


class _Unions(dict[int, int]):
    """For a set of tiles, all that they block: worked out when first asked for."""

    def __init__(self, blocked_by: Sequence[int], capacity: int) -> None:
        self._blocked_by = blocked_by
        self._capacity = capacity

    def __missing__(self, tiles: int) -> int:
        if len(self) >= self._capacity:
            self.clear()
        union = self[tiles] = reduce(or_, map(self._blocked_by.__getitem__, members(tiles)), 0)
        return union


def _blocked_crossbars(
    lines: Sequence[Sequence[int]], width: int, lane: bool, effort: Effort
) -> tuple[list[list[int]], int]:
    """For the links whose arms run along `lines`, given the pairs that end in each cell.

    Gives what each cell blocks, last cell of each line first, and the links that cannot be: those within one line.
    """
    routes = len(lines[0]) + 2 * lane
    routes_before = [ones((place + lane) * width) for place in range(len(lines[0]) + 1)]
    table = []
    spanning = within_a_line = 0
    for line in lines:
        effort.check()
        one_end = reduce(xor, line)
        within_a_line |= reduce(or_, line) ^ one_end
        crossing = spanning & ~one_end
        spanning ^= one_end
        earlier, later = 0, repeated(one_end, width, routes)
        blocked = []
        for place, pairs in enumerate(line):
            here = repeated(pairs & one_end, width, routes)
            later ^= here
            # An arm passes this cell when its tile is on one side, and its crossbar here or on the other.
            arms = earlier & ~routes_before[place] | later & routes_before[place + 1]
            blocked.append(arms | crossing << (place + lane) * width)
            earlier |= here
        table.append(blocked[::-1])
    return table, repeated(within_a_line, width, routes)


def _halvings(fields: int) -> Iterator[int]:
    """The shifts that fold so many fields onto the first."""
    while fields > 1:
        yield fields // 2
        fields -= fields // 2
