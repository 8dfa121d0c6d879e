"""Deals and shuffles. A winnable one is made by clearing blank tiles, then painting each cleared pair alike."""

from itertools import product
from random import Random
from typing import NamedTuple

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, OBSTACLE, Board, Cell, Move
from autoplayer.game.link import is_linked
from autoplayer.game.rules import Rules, after, closed_up
from autoplayer.language import _
from autoplayer.practice.settings import KINDS, Settings

PAIRS_PER_KIND = 2
TRIES = 200
TRIES_IN_PLACE = 20
"""After this many dead ends the tiles' places are blamed, and the tiles move to other cells."""


class Deal(NamedTuple):
    board: Board
    solution: tuple[Move, ...]
    """One way to win it. Empty when none is known."""


def deal(settings: Settings, rules: Rules, random: Random) -> Deal:
    """A full board. With an odd number of free cells, one stays empty."""
    kinds = _supply(settings, rules, random)
    for _try in range(TRIES):
        table = _with_obstacles(Board(((EMPTY,) * settings.cols,) * settings.rows), settings.obstacles, random)
        board = _scattered(table, kinds, rules, random)
        if not settings.winnable:
            return Deal(board, ())
        if dealt := _painted(board, rules, random):
            return dealt
    message = _("no deal with {number} obstacles was found that these rules can win; use fewer")
    raise BadInput(message.format(number=settings.obstacles))


def shuffle(board: Board, rules: Rules, random: Random) -> Deal:
    """The same tiles in an order that can be won, if one is found: on the same cells, or failing that on others."""
    table, kinds = board.without(board.tiles()), list(board.tiles().values())
    for tries in range(1, TRIES):
        if dealt := _painted(board, rules, random):
            return dealt
        if tries >= TRIES_IN_PLACE:
            board = _scattered(table, kinds, rules, random)
    return Deal(board, ())


def numbered(board: Board) -> tuple[Board, dict[int, Cell]]:
    """The board with a number for each tile, so that a tile can be followed as it slides, and where each began."""
    origins = dict(enumerate(board.tiles(), 1))
    return board.with_cells({cell: number for number, cell in origins.items()}), origins


def _supply(settings: Settings, rules: Rules, random: Random) -> list[int]:
    cells = settings.rows * settings.cols - settings.obstacles
    if settings.partners:
        return [kind for partners in random.choices(rules.groups, k=cells // 2) for kind in partners]
    kinds = [kind for group in rules.groups for kind in group]
    pictures = random.sample(range(1, KINDS + 1), KINDS)
    return kinds + 2 * [pictures[pair // PAIRS_PER_KIND % KINDS] for pair in range((cells - len(kinds)) // 2)]


def _with_obstacles(table: Board, number: int, random: Random) -> Board:
    free = list(table.cells())
    for _obstacle in range(number):
        chosen = random.choice(free)
        table = table.with_cells({chosen: OBSTACLE})
        free = [cell for cell in free if max(abs(cell.row - chosen.row), abs(cell.col - chosen.col)) > 1]
    return table


def _scattered(table: Board, kinds: list[int], rules: Rules, random: Random) -> Board:
    cells = random.sample([cell for cell in table.cells() if table[cell] == EMPTY], len(kinds))
    return closed_up(table.with_cells(dict(zip(cells, kinds, strict=True))), rules.shift)


def _painted(board: Board, rules: Rules, random: Random) -> Deal | None:
    """The board's tiles in a winnable order, or None when the blanks came to a dead end."""
    copies = [(kind, copy) for kind, count in board.counts().items() for copy in range(count)]
    # Copy by copy, so that a picture is paired with its partner and not with itself.
    supply = [kind for kind, _ in sorted(copies, key=lambda tile: (rules.family(tile[0]), tile[1], random.random()))]
    pairs = list(zip(supply[::2], supply[1::2], strict=True))
    random.shuffle(pairs)
    blanks, origins = numbered(board)
    kinds: dict[Cell, int] = {}
    solution = []
    for pair in pairs:
        move = _any_link(blanks, rules.lane, random)
        if move is None:
            return None
        kinds.update((origins[blanks[cell]], kind) for cell, kind in zip(move, pair, strict=True))
        solution.append(move)
        blanks = after(blanks, move, rules)
    return Deal(board.with_cells(kinds), tuple(solution))


def _any_link(board: Board, lane: bool, random: Random) -> Move | None:
    """Two linked tiles. Neighbours come last, or the deal would be full of twins side by side."""
    tiles = list(board.tiles())
    random.shuffle(tiles)
    exposed = [cell for cell in tiles if _is_exposed(board, cell, lane)]
    for first, second in product(exposed, exposed[::-1]):
        if second not in _neighbours(first) and is_linked(board, first, second, lane=lane):
            return Move(first, second)
    return next((Move(cell, other) for cell in tiles for other in _neighbours(cell) if other in tiles), None)


def _is_exposed(board: Board, cell: Cell, lane: bool) -> bool:
    row, col = cell
    if row in (0, board.rows - 1) or col in (0, board.cols - 1):
        return lane or any(board.holds(other) and board[other] == EMPTY for other in _neighbours(cell))
    grid = board.grid
    return EMPTY in (grid[row - 1][col], grid[row + 1][col], grid[row][col - 1], grid[row][col + 1])


def _neighbours(cell: Cell) -> tuple[Cell, ...]:
    row, col = cell
    return Cell(row - 1, col), Cell(row + 1, col), Cell(row, col - 1), Cell(row, col + 1)
