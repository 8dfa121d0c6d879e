"""Choosing pairs that share no tile, with at least one out of each clause: a small clause-learning search."""

from collections.abc import Sequence
from typing import NamedTuple

from autoplayer.solver.bits import members
from autoplayer.solver.effort import Effort

_MAX_CLAUSES = 20_000
_ACTIVITY_DECAY = 0.95


class _Choice(NamedTuple):
    pair: int
    clause: int
    banned_before: int
    unmet_before: list[int]
    known_before: int


class Clauses:
    """Sets of pairs, of each of which every win uses one."""

    def __init__(self, rivals: Sequence[int]) -> None:
        self._rivals = rivals
        self._clauses: list[int] = []
        self._activity = [0.0] * len(rivals)

    def add(self, pairs: int) -> None:
        self._clauses.append(pairs)
        self._activity = [weight * _ACTIVITY_DECAY for weight in self._activity]
        for pair in members(pairs):
            self._activity[pair] += 1

    def meet(self, preferred: int, effort: Effort) -> list[int] | None:
        """Pairs that meet every clause, or None when there are none."""
        if len(self._clauses) > _MAX_CLAUSES:
            self._clauses = sorted(self._clauses, key=int.bit_count)[: _MAX_CLAUSES // 2]
        choices: list[_Choice] = []
        banned, unmet = 0, self._clauses[::-1]
        while unmet:
            effort.spend()
            free = ~banned
            options = [(clause & free).bit_count() for clause in unmet]
            clause = unmet[options.index(min(options))]
            if clause & free:
                pair = max(members(clause & free & preferred or clause & free), key=self._activity.__getitem__)
                choices.append(_Choice(pair, clause, banned, unmet, len(self._clauses)))
                banned |= self._rivals[pair]
                bit = 1 << pair
                unmet = [clause for clause in unmet if not clause & bit]
                continue
            undone = self._learn(clause, choices)
            if undone is None:
                return None
            chosen = sum(1 << choice.pair for choice in choices)
            learned = [clause for clause in self._clauses[undone.known_before :] if not clause & chosen]
            banned, unmet = undone.banned_before, learned[::-1] + undone.unmet_before
            if len(self._clauses) > 2 * _MAX_CLAUSES:
                return self.meet(preferred, effort)
        return [choice.pair for choice in choices]

    def _learn(self, failed: int, choices: list[_Choice]) -> _Choice | None:
        """Undo choices up to one that caused the failure and has an alternative, and add a clause that avoids it."""
        while choices:
            choice = choices.pop()
            rivals = self._rivals[choice.pair]
            if failed & rivals & ~choice.banned_before:
                # A win meets the choice's clause in another way, or else has its pair, and so none of the rivals.
                failed = choice.clause & ~(1 << choice.pair) | failed & ~rivals
                if failed & ~choice.banned_before:
                    self._clauses.append(failed)
                    return choice
        return None
