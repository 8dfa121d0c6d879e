"""The rule sets that agree with everything seen so far."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median

from autoplayer.game.board import OBSTACLE, Board, Move
from autoplayer.game.link import is_linked
from autoplayer.game.rules import Rules, legal_moves, odd_families
from autoplayer.game.shift import Shift
from autoplayer.player.kinship import PICTURES, Kinship, picture_of

_GROUPINGS = 4
_REFUSALS_OF_AN_OBSTACLE = 4
_MOST_ODDITIES = 12
_EVEN_DEAL_SHARE = 0.75

# The chance, before any evidence, that a refused pair of each sort was really refused and not a dropped click.
_SURE_OF_STRANGERS, _SURE_OF_NO_LANE, _SURE_OF_MISREAD = 0.03, 0.004, 0.0001

_SLIDES = {
    Shift.NONE: "tiles stay where they are",
    Shift.DOWN: "tiles fall",
    Shift.UP: "tiles rise",
    Shift.LEFT: "tiles slide left",
    Shift.RIGHT: "tiles slide right",
    Shift.SPLIT_H: "tiles slide out to both sides",
    Shift.MERGE_H: "tiles slide in from both sides",
    Shift.SPLIT_V: "tiles slide out to the top and the bottom",
    Shift.MERGE_V: "tiles slide in from the top and the bottom",
}


class Knowledge:
    def __init__(
        self, likely: Rules, kinship: Kinship, say: Callable[[str], None], *, lane: bool | None, shift: Shift | None
    ) -> None:
        """`lane` and `shift` are the user's word, and never doubted. `likely` is only where to start."""
        self.kinship = kinship
        self._say = say
        self._given_lane, self._given_shift = lane, shift
        self._likely_lane = likely.lane
        self._lane_proofs = 0
        self._lane_refused = self._lane_told = False
        self._shifts = [likely.shift]
        self.doubt_shift()
        self.obstacles: set[int] = set()
        """Pictures that turned out not to be tiles."""
        self.proven: set[int] = set()
        """Pictures that have been taken."""

    @property
    def lane(self) -> bool | None:
        if self._given_lane is not None:
            return self._given_lane
        return True if self._lane_proofs else False if self._lane_refused else None

    @property
    def shift(self) -> Shift | None:
        return self._shifts[0] if len(self._shifts) == 1 else None

    @property
    def likely(self) -> Rules:
        """What the next board is likely to follow."""
        return Rules(self._likely_lane if self.lane is None else self.lane, self._shifts[0])

    @property
    def shifts(self) -> Sequence[Shift]:
        return self._shifts

    def rule_sets(self, board: Board) -> list[Rules]:
        """The likeliest rules, then those that differ from them in one open question, or in the lane too."""
        groups, *other_groups = self.kinship.guesses(board, _GROUPINGS)
        likeliest = replace(self.likely, groups=groups)
        shifts = [replace(likeliest, shift=shift) for shift in self._shifts[1:]]
        # A shift with no lane leaves so few pairs that the first one is often fatal.
        lanes = [replace(rules, lane=not rules.lane) for rules in (likeliest, *shifts[:1]) if self.lane is None]
        return [likeliest, *shifts[:1], *lanes, *(replace(likeliest, groups=g) for g in other_groups), *shifts[1:]]

    def doubt_shift(self) -> None:
        self._shifts = [self._given_shift] if self._given_shift else list(dict.fromkeys([self._shifts[0], *Shift]))

    def saw_shifts(self, shifts: Sequence[Shift]) -> None:
        """These explain what the last pair did. What was seen last counts, since a level can change the shift."""
        if self._given_shift:
            return
        before = self.shift
        self._shifts = [shift for shift in self._shifts if shift in shifts] or list(shifts)
        if self.shift not in (None, before):
            self._say(f"Learned that {_SLIDES[self._shifts[0]]} (--shift {self.shift}).")

    def accepted(self, board: Board, move: Move) -> None:
        """The game seems to have taken this pair. `retract` undoes it."""
        self._lane_proofs += _needs_lane(board, move)

    def retract(self, board: Board, move: Move) -> None:
        self._lane_proofs -= _needs_lane(board, move)

    def taken(self, board: Board, move: Move) -> None:
        first, second = (board[cell] for cell in move)
        if not self._lane_told and self._given_lane is None and _needs_lane(board, move):
            self._lane_told = True
            self._say("Learned that links may run outside the board (--lane).")
        self.proven |= {picture_of(first), picture_of(second)}
        if not self.kinship.match(first, second):
            self.kinship.join(first, second)
            if picture_of(first) != picture_of(second):
                self._say(f"Learned that the pictures {picture_of(first)} and {picture_of(second)} match each other.")

    def doubt_allowed(self, board: Board, move: Move) -> float:
        """How unlikely dropped clicks must be before a refusal of this pair is believed."""
        if _needs_lane(board, move) and self.lane is None:
            return _SURE_OF_NO_LANE
        return _SURE_OF_MISREAD if self.kinship.match(*(board[cell] for cell in move)) else _SURE_OF_STRANGERS

    def refused(self, board: Board, move: Move, *, lit_up: bool) -> Board:
        """Explain why the game will not take this pair, and give the board as corrected."""
        first, second = (board[cell] for cell in move)
        if _needs_lane(board, move) and self.lane is None and self.kinship.match(first, second):
            self._lane_refused = True
            self._say("Learned that links must stay inside the board (--no-lane).")
            return board
        if first == second:
            self._say(f"The game refuses two tiles that were both read as picture {picture_of(first)}: sorting them.")
            twins = [cell for cell, kind in board.tiles().items() if kind == first]
            free = max(board.counts()) // PICTURES + 1
            board = board.with_cells({c: picture_of(first) + PICTURES * n for n, c in enumerate(twins, free)})
        self.kinship.part(*(board[cell] for cell in move))
        picture = picture_of(first)
        if not lit_up and picture not in self.proven and self.kinship.refusals(picture) >= _REFUSALS_OF_AN_OBSTACLE:
            return self.with_obstacle(board, picture)
        return board

    def with_obstacle(self, board: Board, picture: int) -> Board:
        if picture not in self.obstacles:
            self.obstacles.add(picture)
            self._say(f"Learned that picture {picture} is an obstacle.")
        return walled(board, picture)

    def long_shot(self, board: Board) -> Move | None:
        """A pair of odd tiles that no guess at the groups has tried."""
        rules = Rules(self.lane is not False, groups=(self.kinship.suspects,))
        return next(
            (move for move in legal_moves(board, rules) if self.kinship.untried(*(board[c] for c in move))), None
        )

    def why_stuck(self, board: Board) -> str:
        left = f"no pair is left among the last {len(board.tiles())} tiles"
        if odd := odd_families(board, Rules(groups=self.kinship.groups)):
            return f"{left}, and {odd} pictures have no twin; check how the game is read with `autoplayer calibrate`"
        return f"{left}; if the game has a shuffle button, show it with --next"

    def forget_refusals(self) -> bool:
        """Second thoughts before giving up: a run of dropped clicks can pass for a rule."""
        forgot, self._lane_refused = self._lane_refused, False
        return self.kinship.forget_refusals() or forgot


def walled(board: Board, picture: int) -> Board:
    return board.with_cells({cell: OBSTACLE for cell, kind in board.tiles().items() if picture_of(kind) == picture})


def oddities(board: Board) -> list[int]:
    """Kinds whose count is odd or out of line with the rest: they may be obstacles, or members of a group."""
    counts = board.counts()
    even = Counter(count for count in counts.values() if count % 2 == 0)
    usual, kinds_with_it = even.most_common(1)[0] if even else (0, 0)
    even_deal = kinds_with_it >= _EVEN_DEAL_SHARE * even.total()
    odd = [kind for kind, count in counts.items() if count % 2 or (even_deal and count != usual)]
    return sorted(odd, key=counts.__getitem__, reverse=True)[:_MOST_ODDITIES]


def rarities(board: Board) -> list[int]:
    """The oddities that may be members of a group. A kind with a pair to spare only fills up the deal."""
    counts = board.counts()
    usual = median(counts.values() or [0])
    return [kind for kind in oddities(board) if counts[kind] % 2 or counts[kind] < usual]


def _needs_lane(board: Board, move: Move) -> bool:
    return not is_linked(board, *move, lane=False)
