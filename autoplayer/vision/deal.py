"""What a deal looks like: pairs, in fair shares, thrown down at random.

Evidence is the natural logarithm of how much likelier one explanation is than another.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from autoplayer.game.board import Board
from autoplayer.vision.cells import Indices

_UNSEEN_EVEN, _UNSEEN_ODD = 0.5, 0.01
_ODD_WEIGHT = 0.3
_RAREST_SIZE = -4.5
_HIDDEN_TILE = math.log(0.01)
_FLOWERS = math.log(0.05)
_FULL_BOARD = 1.5
_PATTERN_PRIOR = 3.0


def size_prior(size: int, counts: Counter[int]) -> float:
    """How usual a kind of this size is, where `counts` are the sizes of the board's kinds. Size 0 is no kind."""
    if not size:
        return 0.0
    others = max(counts[size] - 1, 0)
    flowers = size == 1 and others >= 3
    weight = _UNSEEN_ODD + (1 if flowers else _ODD_WEIGHT) * others if size % 2 else _UNSEEN_EVEN + others
    return max(math.log(weight / (counts.total() + 1)), _RAREST_SIZE)


def has_flowers(counts: Iterable[int]) -> bool:
    """Whether the odd kinds are such as mahjong's flowers and seasons, which match within their groups."""
    sizes = Counter(counts)
    odd = sum(count for size, count in sizes.items() if size % 2)
    return odd in (4, 6, 8) and sizes.total() - odd >= 10


def has_partners(counts: Iterable[int]) -> bool:
    """Whether many kinds are odd, yet each has another of its count, as when capitals match small letters."""
    sizes = Counter(counts)
    odd = sum(kinds for size, kinds in sizes.items() if size % 2)
    return len(sizes) >= 3 and odd >= max(6, sizes.total() / 4) and not any(kinds % 2 for kinds in sizes.values())


def are_fair_shares(counts: list[int]) -> bool:
    """A game that deals in pairs, or in fours, gives some kinds one helping more than the others."""
    return max(counts) - min(counts) <= 2 or (len(set(counts)) == 2 and max(counts) - min(counts) == 4)


def is_two_kinds(size: int, counts: Counter[int]) -> bool:
    """Whether a kind stands alone above an even deal, with as many tiles as two of its kinds have."""
    alone = size > 4 and counts[size] == 1 and size == max(counts) and len(counts) <= 3
    return alone and any(counts[part] >= 3 and counts[size - part] >= 3 for part in counts)


def evidence_of_a_deal(board: Board) -> float:
    """For this game against any other grid of pictures. `board` is trimmed to its tiles."""
    grid, counts = np.maximum(board.grid, 0), list(board.counts().values())
    if len(counts) < 2:
        return -math.inf
    full = _FULL_BOARD * (np.count_nonzero(board.grid) >= grid.size - grid.size % 2)
    return _evidence_of_pairs(counts) + full - max(0.0, *_evidence_of_patterns(grid, counts))


def _evidence_of_pairs(counts: list[int]) -> float:
    odd = sum(count % 2 for count in counts)
    if has_flowers(counts) and counts.count(1) == odd:
        return _evidence_of_pairs([count for count in counts if count > 1]) + _FLOWERS
    if has_partners(counts):
        return 0.0  # Too many other grids have such counts for them to prove anything.
    pairs = [(count + 1) // 2 for count in counts]
    kinds, total = len(pairs), sum(pairs)
    equal = -_log_choose(kinds, total % kinds) if max(pairs) - min(pairs) <= 1 else -math.inf
    ways = np.array([equal, _drawn_fairly(pairs), _drawn_anyhow(pairs)])
    dealt = np.logaddexp.reduce(np.log([0.5, 0.45, 0.05]) + ways)
    # A kind shows an odd count when a tile is hidden. That costs most for the first: a window hides many at once.
    hidden = (_HIDDEN_TILE + math.log(kinds)) * (odd > 0) - _log_choose(kinds, odd) - math.log(2) * odd
    usual, alike = Counter(counts).most_common(1)[0]
    misread = kinds - alike
    mostly_equal = (
        -math.inf if usual % 2 else _HIDDEN_TILE - _log_choose(kinds, misread) - misread * math.log(4 * usual)
    )
    return float(max(dealt + hidden, mostly_equal) - max(_drawn_fairly(counts), _drawn_anyhow(counts)))


def _drawn_fairly(counts: list[int]) -> float:
    """The log probability of the counts, if each of the kinds is there and the rest are drawn with equal chances."""
    rest = [count - 1 for count in counts]
    ways = math.lgamma(sum(rest) + 1) - sum(math.lgamma(count + 1) for count in rest)
    return ways - sum(rest) * math.log(len(counts))


def _drawn_anyhow(counts: list[int]) -> float:
    """The same, if all counts with this total are equally likely."""
    return -_log_choose(sum(counts) - 1, len(counts) - 1)


def _evidence_of_patterns(grid: Indices, counts: list[int]) -> Iterator[float]:
    """For each way in which other grids are arranged, against a shuffle."""
    total = sum(counts)
    twins = sum(count * (count - 1) for count in counts) / (total * (total - 1))
    runs = places = in_lines = line_pairs = 0
    for lines in (grid, grid.T):
        pairs = [(int(a), int(b)) for a, b in zip(lines[:, :-1].flat, lines[:, 1:].flat, strict=True) if a and b]
        # A tile foretells its neighbour: a sorted display, a wallpaper, or the halves of larger tiles.
        seen, foretold, chances = dict[int, int](), 0, 0
        for first, second in pairs:
            chances, foretold = chances + (first in seen), foretold + (seen.get(first) == second)
            seen[first] = second
        yield _surprise(foretold, chances, twins + 1 / total) * (foretold > chances * twins) - _PATTERN_PRIOR
        equal = sum(a == b for a, b in pairs)  # Twins lie together, as pawns do.
        yield _surprise(equal, len(pairs), twins) * (equal > len(pairs) * twins) - _PATTERN_PRIOR
        left, right = lines[:, : lines.shape[1] // 2], lines[:, ::-1][:, : lines.shape[1] // 2]
        facing, mirrored = int(((left > 0) & (right > 0)).sum()), int(((left > 0) & (left == right)).sum())
        yield _surprise(mirrored, facing, twins) * (mirrored > facing * twins) - _PATTERN_PRIOR  # As in chess.
        triples = lines[:, 2:], lines[:, 1:-1], lines[:, :-2]
        runs += int(((triples[0] == triples[1]) & (triples[1] == triples[2]) & (triples[0] > 0)).sum())
        places += int(np.all(triples, axis=0).sum())
        in_lines += sum(math.comb(count, 2) for line in lines for count in Counter(line[line > 0].tolist()).values())
        line_pairs += sum(math.comb(int(np.count_nonzero(line)), 2) for line in lines)
    yield 0 if runs else places * twins**2  # Never three in a row: match-three.
    yield 0 if in_lines else line_pairs * twins - _PATTERN_PRIOR  # Never twice in a line: sudoku.


def _surprise(hits: int, tries: int, chance: float) -> float:
    """The evidence for the rate that was seen against `chance`."""
    outcomes = ((hits, chance), (tries - hits, 1 - chance))
    return sum(count * math.log(count / tries / max(odds, 1e-9)) for count, odds in outcomes if count)


def _log_choose(total: int, chosen: int) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)
