"""The next pair: the plan's when the rules are known, and otherwise a safe one that tells the most about them."""

import heapq
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from autoplayer.game.board import Board, Cell, Move
from autoplayer.game.rules import Rules, after, is_legal, legal_moves
from autoplayer.solver import Plan, Verdict, solve

_PLAN_SECONDS = 5.0
_GLANCE_SECONDS = 0.04  # For one question: can this board still be won under these rules?
_LEADING_SECONDS = 1.0
_CHOICE_SECONDS, _CHOICE_SECONDS_AMONG_TRAPS = 0.1, 1.0
_EXPERIMENTS = 8
_PAIRS_TO_LOOK_AHEAD = 24
_MOVES_BEFORE_THINKING_AGAIN = 8
_RISKS = {Verdict.SOLVED: 0.0, Verdict.UNKNOWN: 0.4, Verdict.UNSOLVABLE: 1.0}
_RISK_UNASKED = 0.02
_LIKELIEST_WEIGHT = 4.0
_COST_OF_TELLING_LESS = 0.1


@dataclass(frozen=True)
class Choice:
    move: Move | None
    """None when there is no pair to play just now."""
    lost: str | None = None
    """Why the board cannot be won, when that is proved."""


class Strategy:
    def __init__(self) -> None:
        self._plans: dict[tuple[Board, Rules], Plan] = {}
        self._latest: dict[Rules, Sequence[Move]] = {}
        self._moves_on_faith = 0

    def ready(self, board: Board, rule_sets: Sequence[Rules]) -> bool:
        """Whether `choose` has no thinking to do."""
        return len(rule_sets) == 1 and (board, rule_sets[0]) in self._plans

    def choose(self, board: Board, rule_sets: Sequence[Rules], hidden: Collection[Cell] = ()) -> Choice:
        """`rule_sets` has the likeliest first. No pair is chosen that has a tile in `hidden`."""
        self._plans = {key: plan for key, plan in self._plans.items() if key[0] == board}
        if len(rule_sets) == 1 and not hidden:
            return self._follow(board, rule_sets[0])
        return Choice(self._hedge(board, rule_sets, hidden))

    def bring_forward(self, board: Board, rules: Rules, first: Move, ready: Callable[[Move], bool]) -> Move | None:
        """A later pair of the plan that is `ready`, and that can go before `first` without changing the result."""
        rest = self._plans.get((after(board, first, rules), rules))
        if rest is None:
            return None
        moves = (first, *rest.moves)
        for index, move in enumerate(moves[1:_PAIRS_TO_LOOK_AHEAD], 1):
            if ready(move) and _played(board, rules, (move, *moves[:index])) == _played(
                board, rules, moves[: index + 1]
            ):
                reordered = replace(rest, moves=(*moves[:index], *moves[index + 1 :]))
                self._plans[after(board, move, rules), rules] = reordered
                return move
        return None

    def _follow(self, board: Board, rules: Rules) -> Choice:
        plan = self._plan(board, rules, _PLAN_SECONDS)
        lost = (plan.reason or "no order of play clears it") if plan.verdict is Verdict.UNSOLVABLE else None
        if not plan.moves:
            return Choice(next(legal_moves(board, rules), None), lost)
        self._moves_on_faith += plan.verdict is Verdict.UNKNOWN
        if plan.verdict is not Verdict.UNKNOWN or self._moves_on_faith % _MOVES_BEFORE_THINKING_AGAIN:
            rest = Plan(plan.verdict, plan.moves[1:], plan.reason, 0.0)
            self._plans[after(board, plan.moves[0], rules), rules] = rest
        return Choice(plan.moves[0], lost)

    def _hedge(self, board: Board, rule_sets: Sequence[Rules], hidden: Collection[Cell]) -> Move | None:
        """Best-first search for the candidate that loses under the least weight of rule sets."""
        leading = self._plan(board, rule_sets[0], _LEADING_SECONDS)
        candidates = _candidates(board, rule_sets, leading.moves[:1], hidden)
        if not candidates:
            return None
        weights = [_LIKELIEST_WEIGHT, *(1 / place for place in range(1, len(rule_sets)))]
        start, seconds = time.perf_counter(), _CHOICE_SECONDS
        unasked = _RISK_UNASKED * sum(weights)
        queue = [(unasked + cost, rank, 0, move) for rank, (move, cost) in enumerate(candidates.items())]
        heapq.heapify(queue)
        while True:
            total, rank, asked, move = queue[0]
            if asked == len(rule_sets) or (asked and time.perf_counter() - start > seconds):
                return None if hidden and total >= _LIKELIEST_WEIGHT * _RISKS[Verdict.UNKNOWN] else move
            risk = self._risk(board, move, rule_sets[asked], likeliest=asked == 0)
            if risk == _RISKS[Verdict.UNSOLVABLE]:
                seconds = _CHOICE_SECONDS_AMONG_TRAPS
            heapq.heapreplace(queue, (total + weights[asked] * (risk - _RISK_UNASKED), rank, asked + 1, move))

    def _risk(self, board: Board, move: Move, rules: Rules, *, likeliest: bool) -> float:
        """How much worse the board is after this move, under these rules. A refused pair costs nothing."""
        known = self._plans.get((board, rules))
        if (known and known.verdict is Verdict.UNSOLVABLE) or not is_legal(board, move, rules):
            return 0.0
        if known and known.moves[:1] == (move,) and known.verdict is Verdict.SOLVED:
            self._plans[after(board, move, rules), rules] = Plan(known.verdict, known.moves[1:], None, 0.0)
        earlier = [other for other in self._latest.get(rules, ()) if other != move]
        # The likeliest rules get time to find a win that is as hard as the one that they have.
        seconds = max(2 * _GLANCE_SECONDS, 2 * known.seconds) if likeliest and known else _GLANCE_SECONDS
        then = self._plan(after(board, move, rules), rules, seconds, earlier)
        if then.verdict is Verdict.SOLVED:
            return 0.0
        now = known or self._plan(board, rules, _GLANCE_SECONDS)
        return max(_RISKS[then.verdict] - _RISKS[now.verdict], 0.0)

    def _plan(self, board: Board, rules: Rules, budget_seconds: float, previous: Sequence[Move] = ()) -> Plan:
        plan = self._plans.get((board, rules))
        if plan is None or (plan.verdict is Verdict.UNKNOWN and 0 < plan.seconds < budget_seconds / 2):
            plan = self._plans[board, rules] = solve(board, rules, budget_seconds=budget_seconds, previous=previous)
        if not previous and plan.verdict is Verdict.SOLVED:
            self._latest[rules] = plan.moves
        return plan


def _played(board: Board, rules: Rules, moves: Sequence[Move]) -> Board | None:
    for move in moves:
        if not is_legal(board, move, rules):
            return None
        board = after(board, move, rules)
    return board


def _candidates(
    board: Board, rule_sets: Sequence[Rules], planned: Sequence[Move], hidden: Collection[Cell]
) -> dict[Move, float]:
    """The pairs that tell most about the rules, and the planned one, each with the cost of telling less."""

    def worth(move: Move) -> tuple[int, int]:
        """Above all, few shifts should be left in doubt if the likeliest is right."""
        results = [after(board, move, rules) if is_legal(board, move, rules) else None for rules in rule_sets]
        confusable = [rules for rules, result in zip(rule_sets, results, strict=True) if result == results[0]]
        return -len({rules.shift for rules in (confusable if results[0] else rule_sets)}), len(set(results))

    unshifted = dict.fromkeys(Rules(rules.lane, groups=rules.groups) for rules in rule_sets)
    legal = dict.fromkeys([*planned, *(move for rules in unshifted for move in legal_moves(board, rules))])
    told = {move: worth(move) for move in legal if move.first not in hidden and move.second not in hidden}
    ranked = sorted(told, key=told.__getitem__, reverse=True)
    chosen = [*ranked[:_EXPERIMENTS], *(move for move in planned if move in told)]
    return {move: _COST_OF_TELLING_LESS * (told[move][0] < told[ranked[0]][0]) for move in chosen}
