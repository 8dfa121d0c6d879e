"""How the tiles close the gaps on this board, as far as the pairs that went have shown it."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from autoplayer.game.board import EMPTY, Board, Move
from autoplayer.game.rules import closed_up
from autoplayer.game.shift import Shift
from autoplayer.game.slide import Slide, slides
from autoplayer.language import _, marked
from autoplayer.player.evidence import pictures, tile_count
from autoplayer.player.learning.groups import as_pictures
from autoplayer.player.learning.obstacles import walled

_REMEMBERED = 8
_PAIRS_BEFORE_TELLING = 4  # One pair under a rare slide can look just like a common shift.
_MISFITS_BEFORE_GIVING_UP = 3
_SHUFFLED_SHARE = 0.6

_WORDS = {
    Shift.NONE: marked("tiles stay where they are"),
    Shift.DOWN: marked("tiles fall"),
    Shift.UP: marked("tiles rise"),
    Shift.LEFT: marked("tiles slide left"),
    Shift.RIGHT: marked("tiles slide right"),
    Shift.SPLIT_H: marked("tiles slide out to both sides"),
    Shift.MERGE_H: marked("tiles slide in from both sides"),
    Shift.SPLIT_V: marked("tiles slide out to the top and the bottom"),
    Shift.MERGE_V: marked("tiles slide in from the top and the bottom"),
}


class Example(NamedTuple):
    with_gaps: Board
    """With the pair gone, and nothing moved."""
    result: Board

    def fits(self, shift: Shift | Slide) -> bool:
        return closed_up(self.with_gaps, shift) == self.result


class ShiftBeliefs:
    def __init__(self, likely: Shift, given: Shift | None, say: Callable[[str], None]) -> None:
        """A `given` shift is the user's word, and never doubted."""
        self._given, self._say = given, say
        self.possible: Sequence[Shift | Slide] = [given] if given else _nine(likely)
        """The likeliest first."""
        self._examples: list[Example] = []
        self._misfits: deque[bool] = deque(maxlen=_REMEMBERED)
        self._told: Shift | Slide | None = given

    @property
    def known(self) -> Shift | None:
        """The shift, when it is settled and has a name."""
        shift = self.possible[0]
        return shift if len(self.possible) == 1 and isinstance(shift, Shift) and not self.by_sight else None

    @property
    def by_sight(self) -> bool:
        """Nothing that we can foresee fits, so the board is read after each pair."""
        return sum(self._misfits) >= _MISFITS_BEFORE_GIVING_UP

    def in_words(self) -> str:
        if self.by_sight:
            return _("tiles move in a way that cannot be foreseen")
        return _(_WORDS[shift]) if isinstance(shift := self.possible[0], Shift) else str(shift)

    def outcomes(self, board: Board, move: Move) -> list[Board]:
        with_gaps = board.without(move)
        return list(dict.fromkeys(closed_up(with_gaps, shift) for shift in self.possible))

    def explains(self, before: Board, move: Move, result: Board) -> bool:
        example = Example(as_pictures(before.without(move)), as_pictures(result))
        return any(map(example.fits, (*self.possible, *Shift)))

    def saw(self, before: Board, move: Move, result: Board, unproven: Collection[int] = ()) -> int | None:
        """Learn from a pair that went. If only an obstacle explains the result, give that `unproven` picture."""
        if self._given or self.by_sight:
            return None
        example = Example(as_pictures(before.without(move)), as_pictures(result))
        earlier = [each for each in self._examples if each.with_gaps != example.with_gaps]
        self._examples = [*earlier[1 - _REMEMBERED :], example]
        if fitting := list(filter(example.fits, self.possible)) or self._fitting(Shift):
            self._misfits.append(False)
            self._believe(fitting)
            return None
        self._examples.pop()
        if _is_a_shuffle(example):
            return None
        if (obstacle := _obstacle_in(example, move, unproven)) is not None:
            self.forget_examples()
            return obstacle
        self._examples.append(example)
        self._refit(example)
        return None

    def forget_examples(self) -> None:
        """They had an obstacle for a tile."""
        self._examples.clear()
        self._misfits.clear()

    def doubt(self) -> None:
        if not (self._given or self.by_sight) and isinstance(likely := self.possible[0], Shift):
            self.possible = _nine(likely)

    def _refit(self, example: Example) -> None:
        fitting = self._fitting(_slides(example.result.rows, example.result.cols))
        self._misfits.append(not fitting)
        if not fitting:  # Either this example is misread, or an earlier one was.
            well_founded = len(self._examples) > _PAIRS_BEFORE_TELLING
            self._examples = self._examples[:-1] if well_founded else [example]
            fitting = list(self.possible) if well_founded else self._fitting(Shift)
        if self.by_sight:
            self.possible = [Shift.NONE]
            self._say(_("The tiles move in a way that cannot be foreseen. Reading the board after each pair."))
        else:
            self._believe(fitting or _nine(Shift.NONE))

    def _fitting(self, shifts: Iterable[Shift | Slide]) -> list[Shift | Slide]:
        return [shift for shift in shifts if all(each.fits(shift) for each in reversed(self._examples))]

    def _believe(self, possible: Sequence[Shift | Slide]) -> None:
        self.possible, shift = possible, possible[0]
        agreed = len({str(each) for each in possible}) == 1
        if agreed and len(self._examples) >= _PAIRS_BEFORE_TELLING and str(shift) != str(self._told):
            self._told = shift
            named = isinstance(shift, Shift)
            message = _("Learned a rule: {rule} (--shift {shift}).") if named else _("Learned a rule: {rule}.")
            self._say(message.format(rule=self.in_words(), shift=shift))


def _nine(likely: Shift) -> list[Shift | Slide]:
    return list(dict.fromkeys([likely, *Shift]))


@lru_cache(maxsize=1)
def _slides(rows: int, cols: int) -> list[Slide]:
    return list(slides(rows, cols))


def _is_a_shuffle(example: Example) -> bool:
    moved = (pictures(example.with_gaps) != pictures(example.result)) & (pictures(example.result) > EMPTY)
    return bool(moved.sum() > _SHUFFLED_SHARE * tile_count(example.result))


def _obstacle_in(example: Example, move: Move, unproven: Collection[int]) -> int | None:
    """The one picture in line with the pair that stayed put while the tiles slid."""
    rows, cols = zip(*move, strict=True)
    in_line = {kind for (row, col), kind in example.with_gaps.tiles().items() if row in rows or col in cols}
    walls = {each: Example(*(walled(board, each) for board in example)) for each in in_line if each in unproven}
    fitting = [picture for picture, walled_example in walls.items() if any(map(walled_example.fits, Shift))]
    return fitting[0] if len(fitting) == 1 else None
