"""The solver's front door."""

import time
from collections.abc import Sequence
from random import Random

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, Board, Move
from autoplayer.game.limits import check_size
from autoplayer.game.rules import Rules, after, is_legal
from autoplayer.game.shift import Shift
from autoplayer.language import _
from autoplayer.solver.caution import cautious, strictest
from autoplayer.solver.effort import Effort
from autoplayer.solver.plan import Plan, Verdict
from autoplayer.solver.search import search

DEFAULT_BUDGET_SECONDS = 2.0

_USUAL_RULES = Rules()
# The rest of the budget is for freeing what the search holds.
_SHARE_FOR_SEARCH = 0.96


def solve(
    board: Board,
    rules: Rules = _USUAL_RULES,
    *,
    budget_seconds: float = DEFAULT_BUDGET_SECONDS,
    seed: int = 0,
    doubts: Sequence[Rules] = (),
    previous: Sequence[Move] = (),
) -> Plan:
    """Plan `board` to its last tile, or prove that it is lost, or give the longest sequence found in the budget.

    `doubts` are other rules that the game may have: a win puts off the pairs that they would refuse.
    `previous` is the rest of an earlier plan. While it still wins, it is the answer, with no search.
    A plan that ends before the budget does is the same for the same `seed`.
    """
    start = time.perf_counter()
    check_size(board.rows, board.cols)
    if not budget_seconds >= 0:
        raise BadInput(_("{value} is not a budget; give seconds, 0 or more").format(value=budget_seconds))
    kept, left = _still_legal(board, rules, previous)
    if left.cleared:
        return Plan(Verdict.SOLVED, kept, None, time.perf_counter() - start)

    random, effort = Random(seed), Effort(start + _SHARE_FOR_SEARCH * budget_seconds)
    verdict, moves, reason = search(board, rules, random, effort)
    if verdict is Verdict.SOLVED and (strict := strictest(rules, doubts)) != rules:
        moves = cautious(board, rules, strict, moves, random, effort)
    return Plan(verdict, max(kept, tuple(moves), key=len), reason, time.perf_counter() - start)


def _still_legal(board: Board, rules: Rules, moves: Sequence[Move]) -> tuple[tuple[Move, ...], Board]:
    """The moves up to the first that fails, and the board that they leave."""
    kept = []
    for move in moves:
        if is_legal(board, move, rules):
            kept.append(move)
            board = after(board, move, rules)
        elif rules.shift is not Shift.NONE or not all(board.holds(cell) and board[cell] == EMPTY for cell in move):
            break  # With no shift, a pair that was played out of turn spoils nothing.
    return tuple(kept), board
