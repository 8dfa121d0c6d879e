"""Among winning plans, one that leans as late as it can on rules that are in doubt."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from autoplayer.game.board import Board, Move
from autoplayer.game.rules import Rules, after, is_legal
from autoplayer.game.shift import Shift
from autoplayer.solver.effort import Effort, Spent
from autoplayer.solver.plan import Verdict
from autoplayer.solver.search import search

_STEPS_PER_PAIR = 10


def strictest(rules: Rules, doubts: Sequence[Rules]) -> Rules:
    """The rules that allow only the pairs that all allow. A shift does not change which pairs a position has."""
    everyone = [rules, *doubts]
    groups = defaultdict(list)
    for kind in (kind for group in rules.groups for kind in group):
        groups[tuple(other.family(kind) for other in everyone)].append(kind)
    return Rules(all(other.lane for other in everyone), rules.shift, tuple(map(tuple, groups.values())))


def cautious(
    board: Board, rules: Rules, strict: Rules, win: Sequence[Move], random: Random, effort: Effort
) -> Sequence[Move]:
    """A win under `rules` that opens with at least as many moves that `strict` allows as `win` does."""
    steps = _STEPS_PER_PAIR * len(win)
    with suppress(Spent):
        win, sure = _sure_moves_first(board, strict, win, effort)
        opening = search(board, strict, random, effort.at_most(steps)).moves if sure < len(win) else ()
        while len(opening) > sure:
            position = board
            for move in opening:
                effort.check()
                position = after(position, move, rules)
            ending = search(position, rules, random, effort.at_most(steps))
            if ending.verdict is Verdict.SOLVED:
                win = [*opening, *ending.moves]
                return _sure_moves_first(board, strict, win, effort)[0]
            opening = opening[: len(opening) // 2]
    return win


def _sure_moves_first(board: Board, strict: Rules, win: Sequence[Move], effort: Effort) -> tuple[list[Move], int]:
    """The win reordered where no shift forbids it, and how many of its first moves `strict` allows."""
    sure: list[Move] = []
    waiting = list(win)
    while True:
        effort.check()
        movable = waiting if strict.shift is Shift.NONE else waiting[:1]
        move = next((move for move in movable if is_legal(board, move, strict)), None)
        if move is None:
            return sure + waiting, len(sure)
        waiting.remove(move)
        sure.append(move)
        board = after(board, move, strict)
