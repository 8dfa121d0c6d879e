"""Choosing pairs that share no tile, with at least one out of each demanded set: a small clause-learning search."""

from collections.abc import Sequence
from typing import NamedTuple

from autoplayer.solver.bits import members
from autoplayer.solver.effort import Effort

_MAX_DEMANDS = 20_000
_FADING = 0.95


class _Choice(NamedTuple):
    pair: int
    demand: int
    banned_before: int
    unmet_before: list[int]
    known_before: int


class Demands:
    """Sets of pairs, of each of which every win uses one."""

    def __init__(self, rivals: Sequence[int]) -> None:
        self._rivals = rivals
        self._demands: list[int] = []
        self._demanded = [0.0] * len(rivals)

    def add(self, pairs: int) -> None:
        self._demands.append(pairs)
        self._demanded = [weight * _FADING for weight in self._demanded]
        for pair in members(pairs):
            self._demanded[pair] += 1

    def meet(self, preferred: int, effort: Effort) -> list[int] | None:
        """Pairs that meet every demand, or None when there are none."""
        if len(self._demands) > _MAX_DEMANDS:
            self._demands = sorted(self._demands, key=int.bit_count)[: _MAX_DEMANDS // 2]
        choices: list[_Choice] = []
        banned, unmet = 0, self._demands[::-1]
        while unmet:
            effort.spend()
            free = ~banned
            options = [(demand & free).bit_count() for demand in unmet]
            demand = unmet[options.index(min(options))]
            if demand & free:
                pair = max(members(demand & free & preferred or demand & free), key=self._demanded.__getitem__)
                choices.append(_Choice(pair, demand, banned, unmet, len(self._demands)))
                banned |= self._rivals[pair]
                bit = 1 << pair
                unmet = [demand for demand in unmet if not demand & bit]
                continue
            undone = self._learn(demand, choices)
            if undone is None:
                return None
            chosen = sum(1 << choice.pair for choice in choices)
            learned = [demand for demand in self._demands[undone.known_before :] if not demand & chosen]
            banned, unmet = undone.banned_before, learned[::-1] + undone.unmet_before
            if len(self._demands) > 2 * _MAX_DEMANDS:
                return self.meet(preferred, effort)
        return [choice.pair for choice in choices]

    def _learn(self, failed: int, choices: list[_Choice]) -> _Choice | None:
        """Undo choices up to one that caused the failure and has an alternative, and demand what avoids it."""
        while choices:
            choice = choices.pop()
            rivals = self._rivals[choice.pair]
            if failed & rivals & ~choice.banned_before:
                # A win meets the choice's demand in another way, or else has its pair, and so none of the rivals.
                failed = choice.demand & ~(1 << choice.pair) | failed & ~rivals
                if failed & ~choice.banned_before:
                    self._demands.append(failed)
                    return choice
        return None
