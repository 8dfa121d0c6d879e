"""The search for a board that does not shift.

Taking tiles away never closes a path, so order is free and the only choice is how each kind is paired. Play a pairing
out. When it sticks, find the tiles that block each other, and add a clause: every later pairing has one of their
exits. The board is lost when the clauses contradict each other.
"""

from random import Random
from typing import NamedTuple

from autoplayer.game.board import Board, Cell, Move
from autoplayer.solver.bits import members
from autoplayer.solver.blocking import BlockingSet, fewest_exits, tighten
from autoplayer.solver.clauses import Clauses
from autoplayer.solver.effort import Effort
from autoplayer.solver.pairs import Pairs

# Each game copies the longest recent one where it can. The length to beat sinks, so that a dead end is given up.
_SINKING = 0.2
_SHARE_OF_EXITS = 0.75


class _Game(NamedTuple):
    played: list[int]
    left: BlockingSet
    bans: list[int]
    """The pairs that each choice ruled out."""


class PairingSearch:
    def __init__(self, board: Board, *, lane: bool, random: Random, effort: Effort) -> None:
        self._pairs = Pairs(board, lane=lane, effort=effort)
        self._random = random
        self._longest: list[int] = []

    @property
    def longest(self) -> list[Move]:
        return [self._pairs.move(pair) for pair in self._longest]

    def win(self, effort: Effort) -> bool:
        """Whether the board can be won."""
        clauses = Clauses(self._pairs.rivals)
        model, length_to_beat = 0, 0.0
        while (fixed := clauses.meet(model, effort)) is not None:
            game = self._play(fixed, model, effort)
            if not game.left.tiles:
                return True
            length_to_beat -= _SINKING
            if len(game.played) >= length_to_beat:
                model, length_to_beat = _as_set(game.played), len(game.played)
            clauses.add(fewest_exits(self._pairs, game.left, game.bans, effort))
        return False

    def never_freed(self, effort: Effort) -> list[Cell]:
        """The tiles that stay even in the relaxation, in reading order."""
        pairs = self._pairs
        blocking = tighten(pairs, pairs.all_tiles, pairs.all_pairs, effort)
        return sorted(pairs.cells[tile] for tile in members(blocking.tiles if blocking else 0))

    def lengthen(self, ceiling: int, effort: Effort) -> None:
        """On a lost board, change one pair of the longest game at a time, until it reaches `ceiling` pairs."""
        ceiling = min(ceiling, (len(self._pairs.cells) - len(self.never_freed(effort))) // 2)
        game = self._play([], _as_set(self._longest), effort)
        # Only an exit can take a stuck game further, but any other pair may prepare one.
        while len(self._longest) < ceiling and game.bans:
            changes = game.left.exits if self._random.random() < _SHARE_OF_EXITS else self._random.choice(game.bans)
            changed = [self._random.choice(list(members(changes or game.bans[-1])))]
            other = self._play(changed, _as_set(game.played), effort)
            if len(other.played) >= len(game.played):
                game = other

    def _play(self, fixed: list[int], model: int, effort: Effort) -> _Game:
        """Play until stuck, keeping the tiles of each `fixed` pair for each other."""
        pairs, rivals = self._pairs, self._pairs.rivals
        tiles, free = pairs.all_tiles, pairs.all_pairs
        played: list[int] = []
        bans = []
        for pair in fixed:
            bans.append(rivals[pair] & free)
            free &= ~rivals[pair]
        try:
            while True:
                effort.spend()
                _, linked = pairs.look(tiles)
                if not linked & free:
                    return _Game(played, BlockingSet(tiles, linked), bans)
                for pair in self._next_pairs(linked & free, free, model):
                    played.append(pair)
                    tiles ^= pairs.tiles_of[pair]
                    if banned := rivals[pair] & free:
                        bans.append(banned)
                        free ^= banned
        finally:
            if len(played) > len(self._longest):
                self._longest = played

    def _next_pairs(self, playable: int, free: int, model: int) -> list[int]:
        """Pairs that spend no choice, or else one choice."""
        rivals = self._pairs.rivals
        candidates = list(members(playable))
        if safe := [pair for pair in candidates if not rivals[pair] & free]:
            return safe
        # A pair is as good as safe when it leaves two tiles of its kind, and they are playable too.
        leaving = {pair: self._pairs.of_kind[pair] & free & ~rivals[pair] ^ 1 << pair for pair in candidates}
        helpful = [pair for pair, rest in leaving.items() if rest & playable]
        finishing = [pair for pair in helpful if leaving[pair].bit_count() == 1]
        return finishing[:1] or list(members(playable & model)) or [self._random.choice(helpful or candidates)]


def _as_set(pairs: list[int]) -> int:
    return sum(1 << pair for pair in pairs)
