"""Runs the right search for a board, to a verdict or until the effort is spent."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from autoplayer.game.board import EMPTY, Board, Move
from autoplayer.game.rules import Rules
from autoplayer.game.shift import Shift
from autoplayer.language import _
from autoplayer.solver import pairs, reasons
from autoplayer.solver.effort import Effort, Spent
from autoplayer.solver.ordering import OrderingSearch
from autoplayer.solver.pairing import PairingSearch
from autoplayer.solver.plan import Verdict

# Steps for each pair on the board.
_STEPS_ON_A_LOST_BOARD = 50
_STEPS_FOR_A_QUICK_WIN = 2
# With this many tiles of a kind, a greedy game usually wins sooner than the tables of pairs are built.
_PLENTY_OF_TWINS = 10


class Outcome(NamedTuple):
    verdict: Verdict
    moves: Sequence[Move]
    reason: str | None = None


def search(board: Board, rules: Rules, random: Random, effort: Effort) -> Outcome:
    if board.cleared:
        return Outcome(Verdict.SOLVED, ())
    board = _by_family(board, rules)
    counts = board.counts().values()
    ceiling = sum(count // 2 for count in counts)
    lost = reasons.simple_loss(board, lane=rules.lane)
    by_pairing = rules.shift is Shift.NONE and pairs.fits(board)
    searcher: PairingSearch | OrderingSearch | None = None

    with suppress(Spent):
        if by_pairing and not lost and sum(counts) >= _PLENTY_OF_TWINS * len(counts):
            searcher = OrderingSearch(board, lane=rules.lane, shift=rules.shift, random=random, effort=effort)
            with suppress(Spent):
                if searcher.win(effort.at_most(_STEPS_FOR_A_QUICK_WIN * ceiling)):
                    return Outcome(Verdict.SOLVED, searcher.longest)
        if by_pairing:
            searcher = PairingSearch(board, lane=rules.lane, random=random, effort=effort)
        else:
            searcher = OrderingSearch(board, lane=rules.lane, shift=rules.shift, random=random, effort=effort)
        if not lost and not searcher.win(effort):
            lost = _(reasons.NO_ORDER if searcher.longest else reasons.NO_PAIR)
            if isinstance(searcher, PairingSearch) and searcher.longest and (cells := searcher.never_freed(effort)):
                lost = reasons.never_freed(cells)
        if lost:
            searcher.lengthen(ceiling, effort.at_most(_STEPS_ON_A_LOST_BOARD * ceiling))

    moves = searcher.longest if searcher else []
    if lost:
        return Outcome(Verdict.UNSOLVABLE, moves, lost)
    if len(moves) == ceiling:
        return Outcome(Verdict.SOLVED, moves)
    return Outcome(Verdict.UNKNOWN, moves, _(reasons.OUT_OF_TIME))


def _by_family(board: Board, rules: Rules) -> Board:
    """The same board with one kind for each family, numbered from 1."""
    families = {kind: group[0] for group in rules.groups for kind in group}
    numbers: dict[int, int] = {}
    renamed = {kind: numbers.setdefault(families.get(kind, kind), len(numbers) + 1) for kind in board.counts()}
    return Board(tuple(tuple(renamed[value] if value > EMPTY else value for value in row) for row in board.grid))
