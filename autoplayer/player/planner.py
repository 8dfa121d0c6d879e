"""The next pair: the plan's when the rules are known, and otherwise a safe one that tells the most about them."""

import heapq
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace

from autoplayer.game.board import OBSTACLE, Board, Cell, Move
from autoplayer.game.rules import Rules, after, is_legal, legal_moves
from autoplayer.language import _
from autoplayer.solver import Plan, Verdict, solve

_PLAN_SECONDS, _PLAN_AGAIN_SECONDS = 2.5, 0.6  # A board that gave no verdict in a long search seldom does in a second.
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
_PLANS_KEPT = 400


@dataclass(frozen=True)
class Choice:
    move: Move | None
    """None when there is no pair to play just now."""
    lost: str | None = None
    """Why the board cannot be won, when that is proved."""
    risky: bool = False
    """Only the limits made it choose this pair, which may lose the board."""


@dataclass(frozen=True)
class Limits:
    """What a pair must satisfy, besides the rules."""

    without: frozenset[Cell] = frozenset()
    including: Cell | None = None
    among: frozenset[Move] | None = None

    def admit(self, move: Move) -> bool:
        listed = self.among is None or move in self.among or move[::-1] in self.among
        return listed and self.without.isdisjoint(move) and self.including in (None, *move)


NO_LIMITS = Limits()


class Planner:
    """It remembers its answers, so asking again costs nothing. Long searches run inside `thinking`."""

    def __init__(self, thinking: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
        self._thinking = thinking
        self._plans: dict[tuple[Board, Rules], Plan] = {}
        self._choices: dict[tuple[Board, tuple[Rules, ...], Limits], Choice] = {}
        self._latest: dict[Rules, Sequence[Move]] = {}
        self._moves_on_faith = 0

    def choose(self, board: Board, rule_sets: Sequence[Rules], limits: Limits = NO_LIMITS) -> Choice:
        """`rule_sets` has the likeliest first."""
        question = (board, tuple(rule_sets), limits)
        if question not in self._choices:
            if len(self._plans) + len(self._choices) > _PLANS_KEPT:
                self._plans, self._choices = {key: plan for key, plan in self._plans.items() if key[0] == board}, {}
            if len(rule_sets) == 1 and limits == NO_LIMITS:
                with nullcontext() if (board, rule_sets[0]) in self._plans else self._thinking():
                    self._choices[question] = self._follow(board, rule_sets[0])
            else:
                with self._thinking():
                    self._choices[question] = self._hedge(board, rule_sets, limits)
        return self._choices[question]

    def wins(self, board: Board, rules: Rules) -> bool:
        """As far as a glance can tell."""
        return self._plan(board, rules, _CHOICE_SECONDS).verdict is Verdict.SOLVED

    def bring_forward(self, board: Board, rules: Rules, first: Move, ready: Callable[[Move], bool]) -> Move | None:
        """A later pair of the plan that is `ready`, and that can go before `first` without changing the result."""
        rest = self._plans.get((after(board, first, rules), rules))
        if rest is None:
            return None
        moves = (first, *rest.moves)
        for index, move in enumerate(moves[1:_PAIRS_TO_LOOK_AHEAD], 1):
            if not (is_legal(board, move, rules) and ready(move)):
                continue
            if _played(board, rules, (move, *moves[:index])) == _played(board, rules, moves[: index + 1]):
                reordered = replace(rest, moves=(*moves[:index], *moves[index + 1 :]))
                self._plans[after(board, move, rules), rules] = reordered
                return move
        return None

    def search_on(self, board: Board, rules: Rules, seconds: float) -> None:
        """While no win is in sight, spend time that the game leaves us on a longer line, or a winning one."""
        plan = self._plans.get((board, rules))
        if plan and plan.verdict is Verdict.UNKNOWN and not plan.seconds and seconds >= _GLANCE_SECONDS:
            with self._thinking():
                seed = self._moves_on_faith
                self._plans[board, rules] = solve(board, rules, budget_seconds=seconds, seed=seed, previous=plan.moves)

    def _follow(self, board: Board, rules: Rules) -> Choice:
        """With no win in sight it follows the longest line, which leaves the fewest tiles for a shuffle."""
        if self._moves_on_faith % _MOVES_BEFORE_THINKING_AGAIN == _MOVES_BEFORE_THINKING_AGAIN - 1:
            self.search_on(board, rules, _PLAN_AGAIN_SECONDS)
        plan = self._plans.get((board, rules))
        if not (plan and plan.moves and self._moves_on_faith):
            plan = self._plan(board, rules, _PLAN_AGAIN_SECONDS if self._moves_on_faith else _PLAN_SECONDS)
        lost = (plan.reason or _("no order of pairs clears it")) if plan.verdict is Verdict.UNSOLVABLE else None
        if not plan.moves:
            return Choice(next(legal_moves(board, rules), None), lost)
        self._moves_on_faith += plan.verdict is Verdict.UNKNOWN
        self._plans[after(board, plan.moves[0], rules), rules] = Plan(plan.verdict, plan.moves[1:], plan.reason, 0.0)
        return Choice(plan.moves[0], lost)

    def _hedge(self, board: Board, rule_sets: Sequence[Rules], limits: Limits) -> Choice:
        """Best-first search for the candidate that loses under the least weight of rule sets."""
        leading = self._plan(board, rule_sets[0], _CHOICE_SECONDS if self._moves_on_faith else _LEADING_SECONDS)
        candidates = _candidates(board, rule_sets, leading.moves[:1], limits)
        if not candidates:
            return Choice(None)
        weights = [_LIKELIEST_WEIGHT, *(1 / place for place in range(1, len(rule_sets)))]
        start, seconds = time.perf_counter(), _CHOICE_SECONDS
        unasked = _RISK_UNASKED * sum(weights)
        queue = [(unasked + cost, rank, 0, move) for rank, (move, cost) in enumerate(candidates.items())]
        heapq.heapify(queue)
        while True:
            total, rank, asked, move = queue[0]
            if asked == len(rule_sets) or (asked and time.perf_counter() - start > seconds):
                return Choice(move, risky=limits != NO_LIMITS and total >= _LIKELIEST_WEIGHT * _RISKS[Verdict.UNKNOWN])
            risk = self._risk(board, move, rule_sets[asked], likeliest=asked == 0)
            if risk == _RISKS[Verdict.UNSOLVABLE]:
                seconds = _CHOICE_SECONDS_AMONG_TRAPS
            heapq.heapreplace(queue, (total + weights[asked] * (risk - _RISK_UNASKED), rank, asked + 1, move))

    def _risk(self, board: Board, move: Move, rules: Rules, *, likeliest: bool) -> float:
        """How much worse the board is after this move, under these rules. A refused pair costs nothing."""
        known = self._plans.get((board, rules))
        if (known and known.verdict is Verdict.UNSOLVABLE) or not is_legal(board, move, rules):
            return 0.0
        if likeliest and known and known.verdict is Verdict.UNKNOWN and known.moves[:1] == (move,):
            self._moves_on_faith += 1
            self._plans[after(board, move, rules), rules] = Plan(known.verdict, known.moves[1:], known.reason, 0.0)
            return 0.0
        if known and known.moves[:1] == (move,) and known.verdict is Verdict.SOLVED:
            self._plans[after(board, move, rules), rules] = Plan(known.verdict, known.moves[1:], None, 0.0)
        earlier = [other for other in self._latest.get(rules, ()) if other != move]
        # The likeliest rules get time to find a win that is as hard as the one that they have.
        won = likeliest and known and known.verdict is Verdict.SOLVED
        seconds = (
            min(2 * max(_GLANCE_SECONDS, known.seconds), _PLAN_AGAIN_SECONDS) if won and known else _GLANCE_SECONDS
        )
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


def _candidates(board: Board, rule_sets: Sequence[Rules], planned: Sequence[Move], limits: Limits) -> dict[Move, float]:
    """The pairs that tell most about the rules, and the planned one, each with the cost of telling less."""

    def worth(move: Move) -> tuple[int, int]:
        """Above all, few shifts should be left in doubt if the likeliest is right."""
        results = [after(board, move, rules) if is_legal(board, move, rules) else None for rules in rule_sets]
        confusable = [rules for rules, result in zip(rule_sets, results, strict=True) if result == results[0]]
        return -len({rules.shift for rules in (confusable if results[0] else rule_sets)}), len(set(results))

    unshifted = dict.fromkeys(Rules(rules.lane, groups=rules.groups) for rules in rule_sets)
    among = board
    if planned and limits == NO_LIMITS and len({(rules.lane, rules.shift) for rules in rule_sets}) == 1:
        grouped = {kind for rules in rule_sets for group in rules.groups for kind in group}  # No other pair tells.
        among = board.with_cells({cell: OBSTACLE for cell, kind in board.tiles().items() if kind not in grouped})
    legal = dict.fromkeys([*planned, *(move for rules in unshifted for move in legal_moves(among, rules))])
    told = {move: worth(move) for move in legal if limits.admit(move)}
    ranked = sorted(told, key=told.__getitem__, reverse=True)
    chosen = [*ranked[:_EXPERIMENTS], *(move for move in planned if move in told)]
    return {move: _COST_OF_TELLING_LESS * (told[move][0] < told[ranked[0]][0]) for move in chosen}
