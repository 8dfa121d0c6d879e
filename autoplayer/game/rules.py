"""What differs from game to game, and the moves that follow from it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, Board, Cell, Move
from autoplayer.game.link import is_linked
from autoplayer.game.shift import Shift, shift_named, shifted
from autoplayer.game.slide import Slide
from autoplayer.language import _

Groups = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Rules:
    """The defaults are the usual game: a lane, no shift, and only equal pictures match."""

    lane: bool = True
    shift: Shift | Slide = Shift.NONE
    groups: Groups = ()

    def __post_init__(self) -> None:
        # Callers may pass the shift's name, and lists.
        if not isinstance(self.shift, Slide):
            object.__setattr__(self, "shift", shift_named(self.shift))
        if self.lane not in (True, False):
            raise BadInput(_("the lane cannot be {value}; give True or False").format(value=repr(self.lane)))
        try:
            object.__setattr__(self, "groups", tuple(tuple(sorted(set(group))) for group in self.groups))
        except TypeError:
            problem = _("the groups are not lists; list the pictures that match each other, as [[28, 29], [30, 31]]")
            raise BadInput(problem) from None
        members = [kind for group in self.groups for kind in group]
        if len(members) != len(set(members)):
            raise BadInput(_("a picture stands in two groups; join those groups into one"))

    def family(self, kind: int) -> int:
        """The lowest kind that matches `kind`: two tiles match when their families are equal."""
        return next((group[0] for group in self.groups if kind in group), kind)


def odd_families(board: Board, rules: Rules) -> int:
    """How many sets of matching tiles cannot be paired off."""
    families: Counter[int] = Counter()
    for kind, count in board.counts().items():
        families[rules.family(kind)] += count
    return sum(count % 2 for count in families.values())


def is_legal(board: Board, move: Move, rules: Rules) -> bool:
    first, second = move
    if not (board.holds(first) and board.holds(second) and board[first] > EMPTY):
        return False
    return rules.family(board[first]) == rules.family(board[second]) and is_linked(board, *move, lane=rules.lane)


def legal_moves(board: Board, rules: Rules) -> Iterator[Move]:
    families: defaultdict[int, list[Cell]] = defaultdict(list)
    for cell, kind in board.tiles().items():
        families[rules.family(kind)].append(cell)
    for cells in families.values():
        yield from (Move(a, b) for a, b in combinations(cells, 2) if is_linked(board, a, b, lane=rules.lane))


def in_words(rules: Rules) -> str:
    return (_("lane, shift {shift}") if rules.lane else _("no lane, shift {shift}")).format(shift=str(rules.shift))


def after(board: Board, move: Move, rules: Rules) -> Board:
    """The board once the pair is gone and the tiles have shifted. The move is not checked."""
    return closed_up(board.without(move), rules.shift)


def closed_up(board: Board, shift: Shift | Slide) -> Board:
    return shift.applied(board) if isinstance(shift, Slide) else shifted(board, shift)
