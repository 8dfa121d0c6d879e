"""Which tiles match each other, beyond those that look the same.

A kind with an odd count must match some other kind: it belongs to a group, or it was misread. When the game refuses
two tiles that look the same, each tile of that picture becomes a kind of its own, and the same reasoning sorts them.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations, product

from autoplayer.game.board import Board, Move
from autoplayer.game.rules import Groups

PICTURES = 10_000
"""A kind's number modulo this is its picture."""

_USUAL_GROUP_SIZE = 4
_MOST_SUSPECTS = 32
_SHUFFLES = 8

Family = frozenset[int]


def picture_of(kind: int) -> int:
    return kind % PICTURES if kind > 0 else kind


def as_pictures(board: Board) -> Board:
    return Board(tuple(tuple(map(picture_of, row)) for row in board.grid))


class MatchGroups:
    def __init__(self, groups: Groups, likeness: Callable[[int, int], float]) -> None:
        self._families = {kind: frozenset(group) for group in groups for kind in group}
        self._likeness = likeness
        self._refused: set[frozenset[int]] = set()
        self._suspects: set[int] = set()
        self._odd: set[int] = set()
        self._guesses: list[Groups] | None = None

    @property
    def groups(self) -> Groups:
        """What is known to match."""
        return _as_groups(self._families.values())

    @property
    def suspects(self) -> tuple[int, ...]:
        return tuple(self._suspects)

    def untried(self, first: int, second: int) -> bool:
        return self._refused.isdisjoint(map(frozenset, product(self._family(first), self._family(second))))

    def match(self, first: int, second: int) -> bool:
        return second in self._family(first)

    def join(self, first: int, second: int) -> None:
        family = self._family(first) | self._family(second)
        self._families |= dict.fromkeys(family, family)
        self._guesses = None

    def part(self, first: int, second: int) -> None:
        if self.match(first, second):  # A pack or the first read was wrong about this group.
            for kind in self._family(first):
                del self._families[kind]
        self._refused.add(frozenset((first, second)))
        self._guesses = None

    def refusals(self, picture: int) -> int:
        return sum(all(picture_of(kind) == picture for kind in pair) for pair in self._refused)

    def forget_refusals(self) -> bool:
        forgot, self._refused, self._guesses = bool(self._refused), set(), None
        return forgot

    def suspect(self, kinds: Iterable[int]) -> bool:
        """Take these kinds into the guesses. Says whether any was new."""
        new = set(kinds) - self._suspects
        if not new or len(self._suspects | new) > _MOST_SUSPECTS:
            return False
        self._suspects |= new
        self._guesses = None
        return True

    def suspect_only_odd_kinds(self) -> None:
        self._suspects, self._guesses = set(self._odd), None

    def guesses(self, board: Board, count: int) -> list[Groups]:
        """Groupings that agree with every answer so far, the likeliest first."""
        counts = board.counts()
        odd = {kind for kind in counts if self._is_odd(self._family(kind), counts)}
        self.suspect(odd)
        if self._guesses is None or odd != self._odd:
            self._odd = odd
            draws = (self._guess(counts, random.Random(seed), blur=0.5 if seed else 0.0) for seed in range(3 * count))
            self._guesses = list(dict.fromkeys(draws))[:count] if self._suspects else [self.groups]
        return self._guesses

    def _guess(self, counts: Counter[int], chance: random.Random, blur: float) -> Groups:
        families = sorted({self._family(kind) for kind in self._suspects}, key=min)
        odd = [family for family in families if self._is_odd(family, counts)]
        tries = (self._pair_off(odd, chance, blur if not number else 1.0) for number in range(_SHUFFLES))
        paired = min(tries, key=len)
        even = [family for family in (*families, *paired) if not self._is_odd(family, counts)]
        while len(merged := self._pair_off(even, chance, blur, _USUAL_GROUP_SIZE)) < len(even):
            even = merged
        guessed = frozenset().union(*even)
        return _as_groups([*even, *(family for family in self._families.values() if not family & guessed)])

    def _pair_off(self, families: list[Family], chance: random.Random, blur: float, most: int = 0) -> list[Family]:
        """Join families two by two, the most alike first."""

        def affinity(pair: tuple[Family, Family]) -> float:
            return self._likeness(*(picture_of(min(family)) for family in pair)) + blur * chance.random()

        left, joined = dict.fromkeys(families), []
        for first, second in sorted(combinations(families, 2), key=affinity, reverse=True):
            fits = first in left and second in left and (not most or len(first | second) <= most)
            if fits and self._refused.isdisjoint(map(frozenset, product(first, second))):
                del left[first], left[second]
                joined.append(first | second)
        return [*joined, *left]

    def _family(self, kind: int) -> Family:
        return self._families.get(kind, frozenset((kind,)))

    @staticmethod
    def _is_odd(family: Family, counts: Counter[int]) -> bool:
        return sum(counts[kind] for kind in family) % 2 == 1


class Partners(MatchGroups):
    """Each picture matches just one other, as a capital its small letter. So both were dealt equally often."""

    def __init__(self, dealt: Counter[int], groups: Groups, likeness: Callable[[int, int], float]) -> None:
        super().__init__(groups, likeness)
        self._dealt = dealt

    def match(self, first: int, second: int) -> bool:
        return first != second and super().match(first, second)

    def guesses(self, board: Board, count: int) -> list[Groups]:
        return [_as_groups(map(self._candidates, self._dealt))]

    def worth_trying(self, board: Board, moves: Iterable[Move]) -> frozenset[Move]:
        """Known partners, or else the pair with the fewest rivals, and of those the most alike."""

        def promise(move: Move) -> tuple[float, float]:
            kinds = board[move.first], board[move.second]
            rivals = sum(self.untried(kinds[0], other) for other in self._candidates(kinds[0]))
            return (0, 0) if self.match(*kinds) else (-rivals, self._likeness(*kinds))

        untried = {
            m: promise(m) for m in moves if board[m.first] != board[m.second] and self.untried(*(board[c] for c in m))
        }
        return frozenset(move for move in untried if untried[move] == max(untried.values()))

    def _candidates(self, kind: int) -> Family:
        single = (other for other, count in self._dealt.items() if count == self._dealt[kind])
        return self._families.get(kind) or frozenset(single) - self._families.keys()


def _as_groups(families: Iterable[Family]) -> Groups:
    return tuple(sorted({tuple(sorted(family)) for family in families if len(family) > 1}))
