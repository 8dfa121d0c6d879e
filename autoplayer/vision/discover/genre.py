"""Whether a grid of pictures is this game. A deal is pairs, in fair shares, thrown down at random."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from autoplayer.game.board import Board
from autoplayer.vision.patches import Indices

_FEWEST_KINDS = 4
_MANY_KINDS = 12
_TWINNED = 0.7  # The least share of tiles that have a twin.
_LARGEST_SHARE = 0.4
_LARGEST_SMALL_SHARE = 0.5  # A few pairs that are picked at random vary more.
_FLOWERS = 8
_CHESSMEN = 32
_TINY_BOARD = 16
_PATTERNED = 0.3  # How much oftener than by chance the neighbours of twins may be twins.
_NEARLY_ALWAYS = 0.7  # What it takes among the few tiles of a late game.
_RUNS_PER_EVEN_KIND = 0.6  # About ln 2: a missing run is then as unlikely as an even kind.
_TELLING = 6  # Coincidences enough that their presence, or their absence, is no accident.


def is_this_game(board: Board) -> bool:
    """`board` is trimmed to its tiles."""
    grid, counts = np.maximum(board.grid, 0), list(board.counts().values())
    return (
        _dealt_in_pairs(counts, grid.size)
        and not (_patterned(grid) or _patterned(grid.T))
        and not _spaced_out(grid)
        and not _latin(grid, counts)
        and not _odd_runs(grid, counts)
    )


def too_few_to_tell(board: Board) -> bool:
    """Whether the tiles could have come out in pairs by chance."""
    counts = board.counts()
    return len(counts) < _FEWEST_KINDS + 2 and counts.total() < _TINY_BOARD


def _dealt_in_pairs(counts: list[int], cells: int) -> bool:
    twinned = [count for count in counts if count > 1]
    if len(twinned) < _FEWEST_KINDS or sum(twinned) < _TWINNED * sum(counts):
        return False
    odd = sum(count % 2 for count in counts)
    if max(counts) > (_LARGEST_SHARE if odd or sum(counts) > _CHESSMEN else _LARGEST_SMALL_SHARE) * sum(counts):
        return False
    if (
        counts.count(1) <= _FLOWERS <= len(counts) - odd
        and max(counts) <= 2 * np.median(twinned) + 2
        and cells > _TINY_BOARD
    ):
        odd -= counts.count(1)
    if cells <= _TINY_BOARD:
        return (
            odd == 0
            and cells >= _TINY_BOARD - 1
            and (len(counts) > _FEWEST_KINDS + 1 or counts == [_FEWEST_KINDS] * _FEWEST_KINDS)
        )
    # Anything else has half its kinds odd. So has a board that is partly covered, but its shares stay fair.
    covered = len(twinned) >= _MANY_KINDS and max(counts) <= 2 * np.median(twinned) + 1
    return bool(4 * odd <= len(counts) + 1 or covered)


def _patterned(grid: Indices) -> bool:
    """Whether a tile foretells its right-hand neighbour, as in a sorted display, a wallpaper or half a tile."""
    pairs = [(a, b) for a, b in zip(grid[:, :-1].flat, grid[:, 1:].flat, strict=True) if a and b]
    both = _coincidences(pairs)
    if 2 * both < _TELLING:
        return False
    share = both / _coincidences(a for a, _ in pairs)
    by_chance = _chance_of_twins(Counter(grid[grid > 0].tolist()).values())
    return share > (by_chance + _PATTERNED if both >= _TELLING else _NEARLY_ALWAYS)


def _spaced_out(grid: Indices) -> bool:
    """Whether the tiles keep to every second or third line, or diagonal: the cells are parts of the true ones."""
    rows, cols = np.nonzero(grid)
    return len(rows) >= 2 * _TELLING and any(np.gcd.reduce(line - line[0]) > 1 for line in (rows, cols, rows + cols))


def _latin(grid: Indices, counts: list[int]) -> bool:
    """Whether twins shun each other's rows and columns, as in sudoku."""
    lines = [line[line > 0].tolist() for line in (*grid, *grid.T)]
    expected = sum(len(line) * (len(line) - 1) // 2 for line in lines) * _chance_of_twins(counts)
    return expected > _TELLING and not any(_coincidences(line) for line in lines)


def _odd_runs(grid: Indices, counts: list[int]) -> bool:
    """Whether three in a row are far too many, as with pawns, or shunned on a board of unequal shares: match-three."""
    runs = sum(((g[:, 2:] == g[:, 1:-1]) & (g[:, 2:] == g[:, :-2]) & (g[:, 2:] > 0)).sum() for g in (grid, grid.T))
    expected = 2 * sum(counts) * _chance_of_twins(counts) ** 2
    if len(counts) >= _FLOWERS and sum(counts) > _CHESSMEN and not any(count % 2 for count in counts):
        return False  # Some games shuffle badly, and so many even kinds are no accident.
    if runs:
        return bool(runs >= 3 * expected + _TELLING)
    # Pairs that were picked at random have unequal shares too, and may well have no run on a small board.
    could_be_dealt = max(counts) - min(counts) <= 2 or expected < _RUNS_PER_EVEN_KIND * (len(counts) - 1)
    return bool(grid.all() and expected > 1.5 and not (could_be_dealt and not any(count % 2 for count in counts)))


def _coincidences(items: Iterable[object]) -> int:
    """How many pairs of the items are equal."""
    return sum(count * (count - 1) // 2 for count in Counter(items).values())


def _chance_of_twins(counts: Iterable[int]) -> float:
    sizes = np.fromiter(counts, float)
    return float(sizes @ (sizes - 1) / (sizes.sum() * (sizes.sum() - 1)))
